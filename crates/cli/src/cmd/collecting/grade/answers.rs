//! Matches a file of answers to the puzzles, by their order. If the numbers of answers and puzzles
//! differ, or the file shows that its order is another, that is an error.

use crate::cmd::collecting::place_of;
use crate::input::Source;
use crate::terminal;
use anyhow::{Context, Result, anyhow, ensure};
use nonet::formats::{RecordView, Replies, Value, find_grid_of};
use nonet_jobs::source::File;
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

struct Answers {
    table: Replies,
    count: usize,
    /// The places of the columns of replies, of puzzles and of ids.
    replies: usize,
    puzzles: Option<usize>,
    ids: Option<usize>,
}

impl<'a> AnswerFile<'a> {
    pub(super) fn open(
        source: &Source,
        column: Option<&'a str>,
        has_one_input: bool,
    ) -> Result<Self> {
        let (name, mut bytes) = (source.name(), Vec::new());
        source.open()?.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        let other_ids = Default::default();
        Ok(Self { name, bytes, column, has_one_input, answers: None, taken: 0, other_ids })
    }

    /// The next reply, which is the one for `record`.
    pub(super) fn next(&mut self, record: RecordView<'_>) -> Result<Value<'_>> {
        let row = self.taken;
        self.taken += 1;
        let Ok(puzzle) = record.puzzle() else { return Ok(Value::Empty) };
        if self.answers.is_none() {
            (self.answers, self.bytes) = (Some(self.split(record, row)?), Vec::new());
        }
        let Some(Answers { table, count, replies, puzzles, ids }) = &self.answers else {
            return Ok(Value::Empty);
        };
        let (name, layout, alphabet) = (&self.name, puzzle.layout(), record.alphabet());
        ensure!(row < *count, "{name} has only {count} answers, and there are more puzzles");
        let stated =
            puzzles.and_then(|column| find_grid_of(table.field(row, column), layout, alphabet));
        ensure!(
            stated.is_none_or(|givens| givens == puzzle.givens() || !givens.contains(&0)),
            "{name}: row {} has another puzzle than the one on line {} of the input; \
             to grade a file that holds its own puzzles, run `nonet grade {name}`",
            row + 1,
            record.line()
        );
        if let Some(own) = ids.map(|column| table.field(row, column))
            && let Some(id) = record.column("id").to_text().filter(|id| id != own)
        {
            self.other_ids.0.push(own.to_owned());
            self.other_ids.1.push(id);
        }
        Ok(table.reply(row, *replies))
    }

    pub(super) fn finish(self) -> Result<()> {
        let (Some(answers), name, puzzles) = (self.answers, self.name, self.taken) else {
            return Ok(());
        };
        let (_, used) = answers.table.counts();
        ensure!(
            used <= puzzles,
            "{name} has {used} answers for {puzzles} puzzles, so they may not belong together; \
             replies of several lines need CSV or JSON, and a lone header --answer-column"
        );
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
        let is_only_puzzle = self.has_one_input && row == 0 && record.onward().nth(1).is_none();
        let table = Replies::read(&self.bytes, self.column, record, is_only_puzzle)
            .map_err(|cause| anyhow!("{}: {cause}", self.name))?;
        let replies = match self.column {
            _ if table.names().is_empty() => 0,
            Some(column) => place_of(column, table.names()).with_context(|| self.name.clone())?,
            None => choose(&table, &self.name, record, row, false)?,
        };
        let puzzles = (0..table.names().len())
            .find(|&column| column != replies && table.has_puzzles(column, record, row));
        let ids = place_of("id", table.names()).ok();
        Ok(Answers { count: table.counts().0, table, replies, puzzles, ids })
    }
}

/// Finds the column of replies in the table `name`, and says which it is. `first` is the puzzle of
/// the row `start`.
pub(super) fn choose(
    table: &Replies,
    name: &str,
    first: RecordView<'_>,
    start: usize,
    has_puzzles: bool,
) -> Result<usize> {
    let column = table.find_column(first, start, has_puzzles).map_err(|cause| {
        let or = if has_puzzles { ", or their file with --answers" } else { "" };
        anyhow!("{name}: {cause}; name the replies' column with --answer-column{or}")
    })?;
    terminal::message(format_args!("{name}: grading the column {:?}", table.names()[column]));
    Ok(column)
}
