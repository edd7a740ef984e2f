//! The ways to get a new document: from a file or pasted text, blank, or from the generator.

use crate::document::Document;
use crate::play::Play;
use crate::run;
use anyhow::{Context, Result, anyhow, bail};
use nonet::formats::{ReadError, Reader, RecordView};
use nonet::grid::{Alphabet, BoxShape, LayoutBuilder, Rule, Shape};
use nonet::{Layout, Puzzle};
use nonet_jobs::explain::Explain;
use nonet_jobs::output::{AUTHOR_COLUMNS, TITLE_COLUMNS};
use nonet_jobs::source::read_serially;
use nonet_jobs::{Entry, Message, Repeats, generate};
use serde::Deserialize;
use serde_json::{Value, json};

/// A file, with the flags of the command that say how to read it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Input {
    pub(crate) name: String,
    symbols: String,
    column: String,
    member: String,
    ignore_unknown: bool,
}

impl Input {
    /// Shows `visit` each record of `file`. Returns the reader's warnings and the messages of `visit`, but
    /// only the first few of each kind.
    pub(crate) fn each_record(
        &self,
        file: &[u8],
        visit: &mut dyn FnMut(Entry<'_>) -> Option<Message>,
    ) -> Result<Vec<String>> {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let options = nonet::read_options()
            .symbols(given(&self.symbols).map(|text| text.parse::<Alphabet>()).transpose()?)
            .column(given(&self.column))
            .member(given(&self.member))
            .ignore_unknown(self.ignore_unknown);
        let located = |error: ReadError| anyhow!(error.located(&self.name));
        let (mut repeats, mut shown) = (Repeats::default(), String::new());
        read_serially(Reader::new(file, &options).map_err(located)?, &self.name, &mut |share| {
            let mut messages = share.warnings("");
            messages.extend(share.entries().filter_map(&mut *visit));
            shown += &repeats.filter(&messages);
            Ok(())
        })
        .map_err(located)?;
        Ok(shown.lines().map(str::to_owned).chain(repeats.left_out()).collect())
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Read {
    input: Input,
    /// Which of its puzzles to open, from 0.
    index: usize,
}

impl Read {
    /// An unreadable record is no error, so that the page can go on to the next one.
    pub(crate) fn run(&self, file: &[u8]) -> Result<Value> {
        let (mut count, mut chosen) = (0, None);
        let warnings = self.input.each_record(file, &mut |entry| {
            if count == self.index {
                chosen =
                    Some(document(entry.record()).map_err(|cause| format!("{entry}: {cause}")));
            }
            count += 1;
            None
        })?;
        let chosen = chosen.with_context(|| format!("{}: found no puzzle", self.input.name))?;
        let (document, cause) = (chosen.as_ref().ok(), chosen.as_ref().err());
        Ok(json!({ "document": document, "cause": cause, "count": count, "warnings": warnings }))
    }
}

fn document(record: RecordView<'_>) -> Result<Document> {
    let puzzle = record.puzzle().map_err(Clone::clone)?;
    let columns = record.columns();
    let column = |names: &[&str]| {
        let named = |name: &&str| columns.iter().find(|one| one.name().eq_ignore_ascii_case(name));
        names.iter().filter_map(named).find_map(|one| one.value().to_text()).unwrap_or_default()
    };
    let symbols = record.alphabet().map_or(&[][..], Alphabet::symbols);
    let is_usual = symbols.iter().copied().eq((b'1'..=b'9').take(symbols.len()));
    let written = [record.notes(), Explain::entries(&record.state()?.unwrap_or_default())].concat();
    let document = Document {
        puzzle: String::new(),
        symbols: if is_usual { String::new() } else { String::from_utf8_lossy(symbols).into() },
        title: column(TITLE_COLUMNS),
        author: column(AUTHOR_COLUMNS),
        ruleset: column(&["ruleset"]),
        play: Play::from_notes(puzzle, &written).text(puzzle.layout()),
    };
    Ok(document.with_puzzle(puzzle))
}

/// `grid` is a side such as `9`, a rectangle such as `6x9`, or the name of a shape.
fn builder(grid: &str) -> Result<LayoutBuilder> {
    Ok(match (grid.trim().parse(), grid.trim().parse::<BoxShape>()) {
        (Ok(side), _) => Layout::builder(side),
        (_, Ok(size)) => Shape::new(size.height(), size.width()).builder(),
        _ => grid.parse::<Shape>()?.builder(),
    })
}

pub(crate) fn blank(grid: &str) -> Result<Value> {
    Ok(json!(Document::default().with_puzzle(Puzzle::empty(builder(grid)?.build()?).view())))
}

/// Some of the flags of `nonet generate`.
#[derive(Debug, Deserialize)]
pub(crate) struct Generate {
    grid: String,
    rules: Vec<Rule>,
    rating: Option<String>,
    symmetry: String,
    killer: bool,
    jigsaw: bool,
    seed: u64,
}

impl Generate {
    pub(crate) fn run(self) -> Result<Value> {
        let Self { grid, rules, rating, symmetry, killer, jigsaw, seed } = self;
        let layout = rules.into_iter().fold(builder(&grid)?, LayoutBuilder::rule).build()?;
        let ratings = Vec::from_iter(rating.map(|text| text.parse()).transpose()?);
        let symmetry = symmetry.parse()?;
        let job = generate::Generate {
            count: 1,
            seed,
            symmetry,
            ratings,
            killer,
            jigsaw,
            ..Default::default()
        };
        let mut document = None;
        let made = job.run(&run::driver(), layout, &mut |puzzles| {
            document = Some(Document::default().with_puzzle(puzzles[0].puzzle().view()));
            Ok(())
        })?;
        match made.error {
            Some(error) => bail!(error),
            None => Ok(json!(document)),
        }
    }
}
