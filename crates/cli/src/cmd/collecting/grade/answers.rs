//! Answers that come in a file of their own. They are matched to the puzzles by their order, so
//! nothing may be skipped: an empty line or a refusal is an answer too. If the numbers of answers
//! and puzzles differ, or the file shows that its order is another, that is an error.

use super::json;
use super::table::{SAMPLE, Table, place_of};
use crate::input::{Source, column_text};
use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use nonet::formats::{ReadOptions, Reader, Record, RecordView, Value, find_grid};
use serde_json::Value as Json;
use std::io::Read;

pub(super) struct AnswerFile<'a> {
    name: String,
    bytes: Vec<u8>,
    column: Option<&'a str>,
    has_one_input: bool,
    /// `None` until a readable puzzle shows what size of grid to look for.
    answers: Option<Answers>,
    taken: usize,
    /// The `id` of each answer so far that is not its puzzle's, and the puzzle's.
    other_ids: (Vec<String>, Vec<String>),
}

enum Answers {
    Texts(Vec<String>),
    /// No cells stand for an unreadable grid.
    Grids(Vec<Vec<u8>>),
    /// The places are those of the columns of replies, of puzzles and of ids.
    Table {
        table: Table,
        replies: usize,
        puzzles: Option<usize>,
        ids: Option<usize>,
    },
}

impl<'a> AnswerFile<'a> {
    pub(super) fn open(
        source: &Source,
        column: Option<&'a str>,
        has_one_input: bool,
    ) -> Result<Self> {
        let (name, mut bytes) = (source.name(), Vec::new());
        source.open()?.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        if bytes.starts_with(b"\x1F\x8B") {
            let packed = std::mem::take(&mut bytes);
            let unpacked = MultiGzDecoder::new(packed.as_slice()).read_to_end(&mut bytes);
            unpacked.with_context(|| format!("cannot unpack {name}"))?;
        }
        let other_ids = Default::default();
        Ok(Self { name, bytes, column, has_one_input, answers: None, taken: 0, other_ids })
    }

    /// The final answer in the next reply, which is the one for `record`.
    pub(super) fn next(&mut self, record: RecordView<'_>) -> Result<Option<Vec<u8>>> {
        let row = self.taken;
        self.taken += 1;
        let Ok(puzzle) = record.puzzle() else { return Ok(None) };
        let answers = match &mut self.answers {
            Some(answers) => answers,
            None => {
                let answers = self.split(record, row)?;
                self.bytes = Vec::new();
                self.answers.insert(answers)
            }
        };
        let (name, count) = (&self.name, answers.len());
        ensure!(row < count, "{name} has only {count} answers, and there are more puzzles");
        let reply = match &*answers {
            Answers::Texts(texts) => Value::from(texts[row].as_str()),
            Answers::Grids(grids) => Value::Grid(&grids[row]),
            Answers::Table { table, replies, puzzles, ids } => {
                let stated = puzzles.and_then(|column| grid_in(table.field(row, column), record));
                ensure!(
                    stated.is_none_or(|givens| givens == puzzle.givens() || !givens.contains(&0)),
                    "{name}: row {} has another puzzle than the one on line {} of the input; \
                     to grade a file that holds its own puzzles, run `nonet grade {name}`",
                    row + 1,
                    record.line()
                );
                if let Some(own) = ids.map(|column| table.field(row, column))
                    && let Some(id) = column_text(record, "id").filter(|id| id != own)
                {
                    self.other_ids.0.push(own.to_owned());
                    self.other_ids.1.push(id);
                }
                Value::from(table.field(row, *replies))
            }
        };
        Ok(reply.final_answer(puzzle, record.alphabet()))
    }

    pub(super) fn finish(self) -> Result<()> {
        let (Some(answers), name, puzzles) = (self.answers, self.name, self.taken) else {
            return Ok(());
        };
        if let Some(last) = (puzzles..answers.len()).rfind(|&row| !answers.is_blank(row)) {
            bail!(
                "{name} has {} answers for {puzzles} puzzles, so they may not belong together; \
                 replies of several lines need CSV or JSON, and a lone header --answer-column",
                last + 1
            );
        }
        // Ids that merely differ may be numbered another way. The same ids were put out of order.
        let (mut own, mut theirs) = self.other_ids;
        own.sort_unstable();
        theirs.sort_unstable();
        ensure!(
            own.is_empty() || own != theirs,
            "{name} has the puzzles' ids in another order; sort it as the puzzles are"
        );
        Ok(())
    }

    /// Divides the file into answers. `record` is the first readable one, and is answered in `row`.
    fn split(&self, record: RecordView<'_>, row: usize) -> Result<Answers> {
        let (text, name) = (decode(&self.bytes), || self.name.clone());
        // Puzzles of several sizes may be mixed.
        let mut sizes = Vec::from_iter(record.onward().take(SAMPLE).filter(|r| r.puzzle().is_ok()));
        sizes.sort_by_key(|one| one.puzzle().map(|puzzle| puzzle.givens().len()).ok());
        sizes.dedup_by_key(|one| one.puzzle().map(|puzzle| puzzle.givens().len()).ok());
        let has_grid = |text: &str| sizes.iter().any(|&like| grid_in(text, like).is_some());
        let is_only_puzzle = self.has_one_input && row == 0 && record.onward().nth(1).is_none();

        let table = if self.bytes.starts_with(b"\x93NUMPY") {
            return Ok(Answers::Grids(self.grids().with_context(name)?.1));
        } else if let Some(items) =
            json::items(&text, is_only_puzzle, &has_grid).with_context(name)?
        {
            let is_row = |item: &Json| item.is_object() && item.get("role").is_none();
            if !items.iter().any(is_row) {
                let texts = items.into_iter().map(|item| json::text(item).unwrap_or_default());
                return Ok(Answers::Texts(texts.collect()));
            }
            Table::of_json(items)
        } else if let Some(table) =
            Table::of_csv(&text, self.column, &has_grid).with_context(name)?
        {
            table
        } else if let Some(column) = self.column {
            let first = String::from_iter(text.chars().take_while(|&c| c != '\n').take(200));
            bail!("{}: there is no column {column:?}; its first line is {first:?}", self.name);
        } else {
            let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE);
            let with_grid = lines().filter(|line| has_grid(line)).count();
            // As in `c0,c1,c2`, above a column for each cell.
            let first = text.lines().next().filter(|line| !line.contains(' ') && !has_grid(line));
            let has_cell_titles = first.is_some_and(|line| line.split(',').count() >= 16);
            let has_words = text.contains(char::is_lowercase);
            return Ok(if is_only_puzzle && has_words && 2 * with_grid <= lines().count() {
                Answers::Texts(vec![text])
            } else if (with_grid == 0 || has_cell_titles)
                && let Ok(grids) = self.grids()
            {
                drawn(&text, grids, &has_grid)
            } else {
                Answers::Texts(text.lines().map(str::to_owned).collect())
            });
        };
        let replies = match self.column {
            Some(column) => place_of(column, &table.names).with_context(name)?,
            None => table.choose(&self.name, record, row, false)?,
        };
        // A column of the puzzles has one of the sample's in any order, and no full grid.
        let sample = || record.onward().take(SAMPLE).filter_map(|one| one.puzzle().ok());
        let holds_puzzles = |&column: &usize| {
            let grids = || {
                (row..table.len()).take(SAMPLE).map(|at| grid_in(table.field(at, column), record))
            };
            column != replies
                && grids().flatten().all(|grid| grid.contains(&0))
                && grids().flatten().any(|grid| sample().any(|puzzle| puzzle.givens() == grid))
        };
        let puzzles = (0..table.names.len()).find(holds_puzzles);
        let ids = place_of("id", &table.names).ok();
        Ok(Answers::Table { table, replies, puzzles, ids })
    }

    /// The grids of an array, or those drawn over several lines, and the lines where they start.
    fn grids(&self) -> Result<(Vec<u64>, Vec<Vec<u8>>)> {
        let records = Reader::new(self.bytes.as_slice(), &ReadOptions::new())?.records();
        let cells = |puzzle: &nonet::Puzzle| puzzle.givens().to_vec();
        let grid = |record: Record| (record.line(), record.puzzle().map(cells).unwrap_or_default());
        Ok(records.map(|record| record.map(grid)).collect::<Result<_, _>>()?)
    }
}

/// Each drawn grid with the text up to the next, since that may take it back.
fn drawn(
    text: &str,
    (starts, grids): (Vec<u64>, Vec<Vec<u8>>),
    has_grid: &dyn Fn(&str) -> bool,
) -> Answers {
    let mut texts = vec![String::new(); starts.len()];
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        texts[starts.partition_point(|&start| start <= number).saturating_sub(1)].push_str(line);
    }
    // The reader knows drawings that no reply has, such as those with empty cells.
    let is_found = |(text, grid): (&String, &Vec<u8>)| grid.is_empty() || has_grid(text);
    if texts.iter().zip(&grids).all(is_found) {
        Answers::Texts(texts)
    } else {
        Answers::Grids(grids)
    }
}

impl Answers {
    fn len(&self) -> usize {
        match self {
            Self::Texts(texts) => texts.len(),
            Self::Grids(grids) => grids.len(),
            Self::Table { table, .. } => table.len(),
        }
    }

    fn is_blank(&self, row: usize) -> bool {
        match self {
            Self::Texts(texts) => texts[row].trim().is_empty(),
            Self::Grids(_) => false,
            Self::Table { table, .. } => table.is_blank(row),
        }
    }
}

/// A grid in `text` of the size and symbols of the puzzle in `like`.
fn grid_in(text: &str, like: RecordView<'_>) -> Option<Vec<u8>> {
    find_grid(text, like.puzzle().ok()?.layout().side(), like.alphabet())
}

/// UTF-16 is known by its byte-order mark. In any other encoding, the grids are ASCII.
fn decode(bytes: &[u8]) -> String {
    let pairs = bytes.as_chunks().0.iter().copied();
    let text = match bytes {
        [0xFF, 0xFE, ..] => {
            String::from_utf16_lossy(&Vec::from_iter(pairs.map(u16::from_le_bytes)))
        }
        [0xFE, 0xFF, ..] => {
            String::from_utf16_lossy(&Vec::from_iter(pairs.map(u16::from_be_bytes)))
        }
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
