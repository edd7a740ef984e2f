//! The open puzzle, or its solution, as a file or a link.

use crate::document::{Document, Open};
use crate::run::driver;
use crate::solve::only_solution;
use anyhow::{Result, anyhow};
use nonet::formats::{self, Columns, Writer};
use nonet::grid::PuzzleView;
use nonet_jobs::output::{Contents, Encoder, FileFormat, Finished, FormatChoice, Sink};
use serde_json::{Value, json};

/// `format` is a name as in `--format`. One that would lose a rule is refused.
pub(crate) fn export(open: &Open, format: &str, is_solved: bool) -> Result<Value> {
    let (format, Document { title, author, ruleset, .. }) =
        (format.parse::<FileFormat>()?, &open.document);
    let solution = is_solved.then(|| only_solution(open)).transpose()?;
    let solution = solution.transpose().map_err(|failure| anyhow!(failure.cause))?;

    let mut columns = Vec::from_iter(
        [("title", title), ("author", author), ("ruleset", ruleset)]
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| (name, formats::Value::from(text.as_str()))),
    );
    let mut puzzle = open.puzzle.view();
    match (&solution, format) {
        (Some(cells), FileFormat::Text(text)) if text.is_table() => {
            columns.push(("solution", formats::Value::Grid(cells)));
        }
        (Some(cells), FileFormat::Text(_)) => puzzle = PuzzleView::new(open.layout(), cells)?,
        _ => {}
    }
    let (names, values): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let header = Columns::default().with_layout(open.layout());
    let encoder = Encoder::new(format, Writer::new(format.text()), header, &names);
    let choice = FormatChoice { format, is_given: false };
    let mut sink = Sink::new(Vec::new(), choice, &encoder, Contents::default())?;
    sink.add(|out| {
        encoder.puzzle(out, puzzle, open.alphabet.as_ref(), solution.as_deref(), &values)
    })?;
    let Finished { output, warnings, .. } = sink.finish(&driver())?;
    Ok(json!({ "text": String::from_utf8(output)?, "warnings": warnings }))
}
