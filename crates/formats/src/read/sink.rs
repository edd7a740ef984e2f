//! Where every format puts its records. It builds their layouts, pairs a puzzle with the
//! solution that follows it, gives rules that stand between puzzles to their own, and warns.

use super::cells::Cells;
use super::layouts::Layouts;
use super::rules::{Stated, are_regions};
use super::shapes::{self, Label, Usual};
use super::spelling::Context;
use super::text::tidy_line;
use super::thresholds::{FEWEST_CELLS, FEWEST_ROWS, OPENING_RECORDS};
use crate::error::excerpt;
use crate::record::Details;
use crate::{Column, ReadOptions, Records, Unreadable, Warning};

/// All that one record holds.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(super) line: u64,
    pub(super) cells: Result<Cells, Unreadable>,
    pub(super) stated: Stated,
    pub(super) details: Details,
}

impl Reading {
    pub(super) fn new(line: u64, cells: Result<Cells, Unreadable>) -> Self {
        Self { line, cells, stated: Stated::default(), details: Details::default() }
    }

    fn store_solution(&mut self, cells: &Cells, options: &ReadOptions) {
        let value = cells.to_text(options.symbols.as_ref()).into();
        self.details.columns.push(Column { name: "solution".to_owned(), value });
        self.details.solution = Some(Ok(cells.givens.clone()));
    }

    pub(super) fn read_solution(&mut self, text: Option<&str>, context: Context<'_>) {
        if let (Ok(cells), Some(text)) = (&self.cells, text) {
            self.details.solution =
                context.read_solution(text, cells.side(), cells.spelling.symbols);
        }
    }
}

/// Lines that state rules outside any record.
#[derive(Clone, Debug)]
struct Statement {
    /// The first of them, and its number.
    text: String,
    line: u64,
    stated: Stated,
    /// Whether any is surely about rules, and does not just mention one.
    is_sure: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sink {
    pub(crate) records: Records,
    /// The number of the line being read.
    pub(crate) line: u64,
    /// That line's offset in its chunk, once details are left in the text until they are wanted.
    pub(super) offset: Option<usize>,
    /// How many records it has taken.
    pub(super) count: usize,
    pub(super) options: ReadOptions,
    pub(super) usual: Usual,
    pub(super) layouts: Layouts,
    /// What the last heading states about the records under it.
    pub(super) stated: Stated,
    /// How many headings have stated rules. There are none unless one stood before the first record.
    headings: usize,
    /// What the lines since the last record state.
    statement: Option<Statement>,
    /// The last record, until the text at hand is used up. A line after it may still belong to it.
    newest: Option<Reading>,
    /// Whether that record was a plain grid, and not in a format that has its own rules.
    pub(super) follows_grid: Option<bool>,
    /// The lines and sides of first puzzles that only the later ones can show to be odd.
    doubtful: Vec<(u64, usize)>,
    /// How many lines in a row were skipped although they hold cells.
    skipped_rows: usize,
    /// Whether text among the puzzles has been skipped, which gets only one warning.
    pub(super) has_remarks: bool,
    /// Whether a puzzle has been followed by its solution.
    pub(super) is_paired: bool,
    /// The last puzzle, and its record if that waits for a solution.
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

    /// Whether a rule or a solution that may belong to the newest record has been read, or is on
    /// the `unfinished` line.
    pub(super) fn has_later_line(&self, unfinished: &[u8]) -> bool {
        let line = tidy_line(unfinished);
        self.statement.is_some() && self.headings == 0
            || self.possible_solution.is_some()
            || line.len() >= FEWEST_CELLS && !line.contains(['.', '0'])
            || !Stated::of_line(&line).0.is_empty()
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
            self.check_side(reading.line, cells);
            self.follows_grid = Some(cells.variant.is_none());
        }
        (self.newest, self.count, self.skipped_rows) = (Some(reading), self.count + 1, 0);
        if self.offset.is_some() {
            self.commit();
        }
    }

    /// Adds the newest record to the others, which ends the time in which it can change.
    pub(crate) fn commit(&mut self) {
        let Some(Reading { line, cells, stated, details }) = self.newest.take() else { return };
        let stored = details.solution.as_ref().and_then(|stored| stored.as_deref().ok());
        let puzzle = cells.and_then(|cells| {
            let record = self.records.len();
            self.records.notes.extend(cells.notes.iter().map(|&note| (record, note)));
            let symbols = cells.spelling.symbols;
            Ok((self.layouts.puzzle(cells, stated, stored, &self.options)?, symbols))
        });
        match self.offset {
            Some(offset) => self.records.push((line, offset), puzzle, &self.options),
            None => self.records.push_with_details(line, puzzle, &self.options, details),
        }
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
        if (is_opening || usual != cells.side()) && shapes::is_doubtful(cells) {
            self.doubtful.push((line, cells.side()));
        }
        for (line, side) in self.doubtful.extract_if(.., |&mut (_, side)| side != usual) {
            let message = format!(
                "read as {side}x{side}, but other puzzles here are {usual}x{usual}; check that no cells were lost or added"
            );
            self.records.warnings.push(Warning { line, message });
        }
    }

    /// Like [`push`](Self::push), but the grid may be the solution of the puzzle before it.
    ///
    /// A puzzle is answered as soon as it arrives, so it waits for a solution only if its label or
    /// an earlier pair has led us to expect one. One bare pair is not enough, since nonet may have
    /// written the two as puzzles: the full grid waits for a remark or a second pair.
    pub(super) fn push_or_pair(&mut self, reading: Reading, label: Label) {
        let (Ok(cells), None, None) = (&reading.cells, self.offset, &reading.details.solution)
        else {
            return self.push(reading);
        };
        let Some((_, waiting)) =
            self.last.take_if(|(puzzle, _)| shapes::is_solution(cells, puzzle, label))
        else {
            let (cells, waits) = (cells.clone(), self.is_paired || label == Label::Puzzle);
            if self.last.is_some() || self.possible_solution.is_none() {
                self.flush();
            }
            if !waits && self.possible_solution.is_none() {
                self.push(reading);
                return self.last = Some((cells, None));
            }
            return self.last = Some((cells, Some(reading)));
        };
        if let Some(mut puzzle) = waiting {
            puzzle.store_solution(cells, &self.options);
            self.confirm_pairs();
            self.is_paired = true;
            self.push(puzzle);
        } else {
            self.possible_solution = Some(reading);
            if label != Label::Bare || self.has_remarks {
                self.confirm_pairs();
            }
        }
    }

    /// Settles an input that is one bare pair and no more. nonet may have written it as two
    /// puzzles, unless it has another blank than nonet's.
    pub(super) fn finish(&mut self) {
        if let (1, None, Some(full)) = (self.count, &self.last, &self.possible_solution) {
            if self.usual.spelling.is_some_and(shapes::is_foreign) {
                self.confirm_pairs();
            } else {
                self.warn(full.line, "this completes the puzzle before it, but is read as a puzzle; to make it the solution, start its line with \"solution:\"");
            }
        }
        self.flush();
        self.place_statement(None);
    }

    /// Takes the full grid that waits as a solution, and expects one after each later puzzle.
    pub(super) fn confirm_pairs(&mut self) {
        let Some(solution) = self.possible_solution.take() else { return };
        self.is_paired = true;
        match (&mut self.newest, &solution.cells) {
            (Some(puzzle), Ok(cells)) => puzzle.store_solution(cells, &self.options),
            _ => self.warn(solution.line, "this solution arrived after its puzzle was answered, so it is skipped; later solutions are kept with their puzzles"),
        }
    }

    /// Whether `line` is a map of regions for the grid before it.
    pub(super) fn fits_as_regions(&self, line: &str) -> bool {
        self.last.as_ref().is_some_and(|(cells, _)| {
            cells.variant.is_none() && are_regions(line.trim(), cells.givens.len())
        })
    }

    /// Gives that grid its `regions`, and expects the same after each later one.
    pub(super) fn take_regions(&mut self, regions: &str) {
        self.flush();
        self.is_paired = true;
        let Some(puzzle) = &mut self.newest else {
            let cause =
                "these regions arrived after their puzzle was answered; put both on one line";
            return self.push_fault(self.line, Unreadable::Constraints { cause: cause.to_owned() });
        };
        puzzle.stated.regions = Some(regions.to_owned());
    }

    /// The cells of the puzzle that waits for what may follow it.
    pub(super) fn waiting_cells(&mut self) -> Option<&mut Cells> {
        self.last.as_mut()?.1.as_mut()?.cells.as_mut().ok()
    }

    /// Hands on the grids that wait for the next.
    pub(crate) fn flush(&mut self) {
        let waiting =
            [self.possible_solution.take(), self.last.take().and_then(|(_, waiting)| waiting)];
        waiting.into_iter().flatten().for_each(|reading| self.push(reading));
    }

    /// Passes over a line of text, unless it states a rule or is one of several rows of cells.
    pub(super) fn skip(&mut self, line: &str) {
        self.take_statement(line);
        self.skipped_rows = if shapes::hides_row(line) { self.skipped_rows + 1 } else { 0 };
        if self.skipped_rows == FEWEST_ROWS && self.offset.is_none() {
            let cause = "these lines hold rows of cells, but with text among them";
            self.push_fault(self.line + 1 - FEWEST_ROWS as u64, Unreadable::syntax(cause));
            self.skipped_rows = FEWEST_ROWS;
        }
    }

    fn take_statement(&mut self, text: &str) {
        let (stated, is_sure) = Stated::of_line(text);
        // Under headings, one that states nothing ends the last one's rules.
        if stated.is_empty() && !(is_sure && (self.headings > 0 || self.count == 0)) {
            return;
        } else if let (Some((_, Some(waiting))), 0) = (&mut self.last, self.headings) {
            return waiting.stated.add(&stated);
        } else if self.last.as_ref().is_some_and(|(_, waiting)| waiting.is_some()) {
            self.flush();
        }
        let (text, line) = (excerpt(text.trim()), self.line);
        let all = self.statement.get_or_insert(Statement {
            text,
            line,
            stated: Stated::default(),
            is_sure,
        });
        all.stated.add(&stated);
        all.is_sure |= is_sure;
        // What one chunk has met must not change how another is read.
        if self.offset.is_some() {
            self.place_statement(None);
        }
    }

    /// Gives the lines since the last record to their puzzles, now that the `next` is known.
    ///
    /// Rules before the first puzzle are a heading, and those after the only one are its own.
    /// Between two puzzles they could belong to either, so both are in doubt.
    fn place_statement(&mut self, next: Option<&mut Reading>) {
        let Some(Statement { text, line, mut stated, is_sure }) = self.statement.take() else {
            return;
        };
        if self.count == 0 && self.offset.is_none()
            || self.headings > 0 && is_sure && next.is_some()
        {
            (self.stated, self.headings) = (stated, self.headings + usize::from(is_sure));
            return;
        }
        // After the last of several puzzles, they may be meant for all.
        let is_placed = !is_sure || next.is_some() || self.count == 1;
        if let Some(next) = next {
            stated = if is_sure { Stated::doubting(&text) } else { stated };
            next.stated.add(&stated);
        }
        match &mut self.newest {
            Some(newest) if is_placed => newest.stated.add(&stated),
            _ if stated.is_empty() => {}
            // Among many puzzles, a mention is a remark like any other.
            _ if !is_sure && self.offset.is_some() => {}
            _ if !is_sure => {
                self.warn(line, "this may state a rule, but arrived after its puzzle was answered")
            }
            _ => {
                let cause = format!(
                    "{text:?} states a rule, but not for which puzzles; put it before them"
                );
                self.push_fault(line, Unreadable::Constraints { cause });
            }
        }
    }
}
