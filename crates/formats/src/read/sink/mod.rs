//! Where every format puts its records. The sink builds their layouts and collects the warnings.
//!
//! It holds the newest record back, because later lines may belong to it: a solution ([`pairs`]),
//! cages or regions ([`areas`]), or a rule ([`statements`]).

mod areas;
mod pairs;
mod reading;
mod statements;

pub(crate) use pairs::Label;
pub(crate) use reading::Reading;

use super::appearance;
use super::areas::{at_start, says_column_first};
use super::cells::Cells;
use super::layouts::Layouts;
use super::rules::Stated;
use super::spelling::Context;
use super::text::{Start, count_lines, tidy_line};
use super::thresholds::{FEWEST_CELLS, FEWEST_ROWS, OPENING_RECORDS};
use super::usual::{Usual, is_doubtful};
use crate::records::Kept;
use crate::{ReadOptions, Records, Unreadable, Warning};
use areas::Order;
use nonet_grid::Layout;
use statements::Statement;

#[derive(Clone, Default)]
pub(crate) struct Sink {
    pub(crate) records: Records,
    /// The number of the line being read.
    pub(crate) line: u64,
    /// That line's offset in its chunk, if this sink reads a chunk apart from the others. A
    /// record's details then stay in the text until they are wanted. `None` while the input is read
    /// in order.
    pub(super) offset: Option<usize>,
    /// How many records it has taken.
    pub(super) count: usize,
    pub(super) options: ReadOptions,
    pub(super) usual: Usual,
    pub(super) layouts: Layouts,
    /// What the last heading states about the records under it.
    pub(super) stated: Stated,
    /// How many headings have stated rules. There are none unless one stood before the first
    /// record.
    headings: usize,
    /// What the lines since the last record state.
    statement: Option<Statement>,
    /// The last record, until the text at hand is used up. A line after it may still belong to it.
    newest: Option<Reading>,
    /// Whether the last readable record was a plain grid, to which a line of constraints may be
    /// added. `None` before the first.
    pub(super) follows_grid: Option<bool>,
    /// Whether the last record was unreadable and had no cages or regions. Any that follow may then
    /// belong to it, and must not become a puzzle of their own.
    follows_fault: bool,
    /// The line and the side of each early puzzle that may be a cut line. It gets a warning if
    /// later puzzles show that the usual side is another.
    doubtful: Vec<(u64, usize)>,
    /// How many lines in a row were skipped although they hold cells.
    skipped_rows: usize,
    /// Whether text among the puzzles has been skipped, which gets only one warning.
    pub(super) has_remarks: bool,
    /// Whether a puzzle has been followed by its solution.
    pub(super) is_paired: bool,
    order: Order,
    /// Whether a title or a comment has named a cell's column before its row.
    is_column_first: bool,
    /// The last puzzle's cells, against which a full grid is tested for being its solution. Its
    /// record is here too while it waits for a solution or for givens, and has otherwise been
    /// pushed.
    last: Option<(Cells, Option<Reading>)>,
    /// A full grid that may be the first of the solutions.
    possible_solution: Option<Reading>,
}

impl Sink {
    pub(super) fn new(options: &ReadOptions, usual: Usual) -> Self {
        Self { line: 1, options: options.clone(), usual, ..Self::default() }
    }

    /// A sink with no records that reads as this one has learnt to.
    pub(super) fn settled(&self) -> Self {
        let (layouts, stated) = (self.layouts.clone(), self.stated.clone());
        let (has_remarks, offset) = (self.has_remarks, Some(0));
        Self { layouts, stated, has_remarks, offset, ..Self::new(&self.options, self.usual) }
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context::new(&self.options, self.usual)
    }

    /// Whether the first records have shown that no line depends on those before it.
    pub(super) fn is_settled(&self) -> bool {
        let has_headings = self.headings > usize::from(self.stated.is_empty());
        let needs_order = self.is_paired || has_headings || self.statement.is_some();
        self.count >= OPENING_RECORDS && !needs_order
    }

    /// Whether a grid's usual symbols say all about it: no heading states a rule, and the caller
    /// has set neither symbols nor a shape.
    pub(super) fn takes_plain_grids(&self) -> bool {
        self.stated.is_empty() && self.options.symbols.is_none() && self.options.shape.is_none()
    }

    /// Hands on the records that wait, and returns the layout of a plain grid of the usual side, if
    /// such grids can now go straight into [`records`](Self::records).
    pub(super) fn start_plain_run(&mut self, stated: Stated) -> Option<Layout> {
        (stated.shape.is_none() && self.is_settled() && self.takes_plain_grids()).then_some(())?;
        let layout = self.layouts.get(self.usual.side?, stated, &self.options).ok()?;
        self.flush();
        self.commit();
        Some(layout)
    }

    /// Whether a rule or a solution that may belong to the newest record has been read, or is on
    /// the `unfinished` lines.
    pub(super) fn has_later_line(&self, unfinished: &[u8]) -> bool {
        let line = tidy_line(unfinished);
        self.statement.is_some() && self.headings == 0
            || self.possible_solution.is_some()
            || line.len() >= FEWEST_CELLS && !line.contains(['.', '0'])
            || !Stated::of_line(&line).0.is_empty()
            || self.last.is_some()
                && (count_lines(unfinished) > 1
                    || matches!(at_start(unfinished, true, self.hints()), Start::Found(_)))
    }

    /// Whether `reading` needs its details now. A record in doubt is held to its stored solution.
    pub(super) fn needs_details(&self, reading: &Reading) -> bool {
        let is_variant = reading.cells.as_ref().is_ok_and(|cells| cells.variant.is_some());
        self.offset.is_none() || is_variant || !reading.stated.is_empty() || !self.stated.is_empty()
    }

    pub(super) fn push(&mut self, mut reading: Reading) {
        self.flush();
        self.place_statement(Some(&mut reading));
        self.commit();
        reading.stated.add(&self.stated);
        if let Ok(cells) = &reading.cells {
            // A grid that comes with constraints is no cut line, so its side needs no warning.
            if reading.stated.constraints.is_empty() || self.usual.side.is_none() {
                self.check_side(reading.line, cells);
            }
            self.follows_grid = Some(cells.variant.is_none());
        }
        self.follows_fault = reading.cells.is_err() && !reading.has_areas;
        (self.newest, self.count, self.skipped_rows) = (Some(reading), self.count + 1, 0);
        if self.offset.is_some() {
            self.commit();
        }
    }

    /// Builds the newest record and adds it to the others. No later line can change it after this.
    pub(crate) fn commit(&mut self) {
        let Some(mut reading) = self.newest.take() else { return };
        reading.apply_shape(&self.options);
        let Reading { line, cells, stated, mut details, .. } = reading;
        let within = || cells.as_ref().ok()?.variant.as_ref()?.solution.clone().map(Ok);
        details.solution = details.solution.or_else(within);
        let stored = details.solution.as_ref().and_then(|stored| stored.as_deref().ok());
        let puzzle = cells.and_then(|cells| {
            let record = self.records.len();
            self.records.notes.extend(cells.notes.iter().map(|&note| (record, note)));
            let symbols = cells.spelling.symbols;
            Ok((self.layouts.puzzle(cells, stated, stored, &self.options)?, symbols))
        });
        match self.offset {
            Some(at) => self.records.push((line, Kept::Row(at as u32)), puzzle, &self.options),
            None => self.records.push_with_details(line, puzzle, &self.options, details),
        }
    }

    /// Hands on all that still waits at the end of the input.
    pub(super) fn finish(&mut self) {
        self.settle_lone_pair();
        self.flush();
        self.place_statement(None);
    }

    pub(super) fn push_fault(&mut self, line: u64, cause: Unreadable) {
        self.push(Reading::new(line, Err(cause)));
    }

    pub(super) fn warn(&mut self, line: u64, message: impl Into<String>) {
        self.records.warnings.push(Warning { line, message: message.into() });
    }

    /// Warns of puzzles that may be cut or glued lines, as soon as the usual side shows it.
    fn check_side(&mut self, line: u64, cells: &Cells) {
        let is_opening =
            self.offset.is_none() && (self.count < OPENING_RECORDS || self.usual.side.is_none());
        if is_opening {
            self.usual.learn(cells);
        }
        let usual = self.usual.side.unwrap_or(cells.side());
        if (is_opening || usual != cells.side()) && is_doubtful(cells) {
            self.doubtful.push((line, cells.side()));
        }
        for (line, side) in self.doubtful.extract_if(.., |&mut (_, side)| side != usual) {
            let message = format!(
                "read as {side}x{side}, but other puzzles here are {usual}x{usual}; check that no cells were lost or added"
            );
            self.records.warnings.push(Warning { line, message });
        }
    }

    /// Passes over a sentence or a footer among the puzzles, and warns of the first.
    pub(super) fn skip_remark(&mut self, line: &str) {
        if !self.has_remarks && !self.is_paired {
            // A line that states rules is not lost.
            if Stated::of_line(line).1 {
                return self.skip(line);
            }
            self.warn(self.line, "this is text and no puzzle, so lines like it are skipped");
        }
        // What one chunk has met must not change how another is read.
        self.has_remarks |= self.offset.is_none();
        self.skip(line);
    }

    /// Passes over a line of text, unless it states a rule or is one of several rows of cells.
    pub(super) fn skip(&mut self, line: &str) {
        self.take_statement(line);
        self.is_column_first |= self.count == 0 && says_column_first(line);
        self.skipped_rows = if appearance::hides_row(line) { self.skipped_rows + 1 } else { 0 };
        if self.skipped_rows == FEWEST_ROWS && self.offset.is_none() {
            let cause = "these lines hold rows of cells, but with text among them";
            self.push_fault(self.line + 1 - FEWEST_ROWS as u64, Unreadable::syntax(cause));
            self.skipped_rows = FEWEST_ROWS;
        }
    }
}
