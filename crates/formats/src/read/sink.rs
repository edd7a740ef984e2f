//! Where every format puts its records. It builds their layouts, pairs a puzzle with the
//! solution that follows it, gives rules that stand between puzzles to their own, and warns.

use super::areas::{self, Areas, Hints, Section, Start};
use super::cells::Cells;
use super::layouts::Layouts;
use super::rules::Stated;
use super::shaped;
use super::shapes::{self, Label, Usual};
use super::spelling::Context;
use super::text::{count_lines, tidy_line};
use super::thresholds::{FEWEST_CELLS, FEWEST_ROWS, OPENING_RECORDS};
use crate::error::excerpt;
use crate::record::Details;
use crate::records::Kept;
use crate::{Column, ReadOptions, Records, Unreadable, Warning};
use nonet_grid::{Layout, Puzzle, Shape};

/// All that one record holds.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(super) line: u64,
    pub(super) cells: Result<Cells, Unreadable>,
    pub(super) stated: Stated,
    pub(super) details: Details<'static>,
    /// Whether lines of cages or regions belong to it, and whether it has only those so far.
    has_areas: bool,
    lacks_givens: bool,
    /// The text of its stored solution, which a shape that is stated later reads again.
    solution_text: Option<String>,
}

impl Reading {
    pub(super) fn new(line: u64, cells: Result<Cells, Unreadable>) -> Self {
        let (stated, details) = Default::default();
        Self {
            line,
            cells,
            stated,
            details,
            has_areas: false,
            lacks_givens: false,
            solution_text: None,
        }
    }

    pub(super) fn stating(self, stated: Stated) -> Self {
        Self { stated, ..self }
    }

    fn add_areas(&mut self, areas: Result<Areas, Unreadable>) {
        self.has_areas = true;
        match areas {
            Ok(areas) => {
                if self.lacks_givens && areas.are_cages() {
                    self.cells = Ok(Cells::empty(areas.side));
                }
                self.stated.take_areas(areas);
            }
            Err(cause) => self.cells = Err(cause),
        }
    }

    fn store_solution(&mut self, cells: &Cells, options: &ReadOptions) {
        self.details.columns.push(Column::new("solution", cells.to_text(options.symbols.as_ref())));
        self.details.solution = Some(Ok(cells.givens.clone()));
    }

    pub(super) fn read_solution(&mut self, text: Option<&str>, context: Context<'_>) {
        // In this order, the text is read only once.
        self.apply_shape(context.options);
        self.solution_text = text.map(str::to_owned);
        if let (Ok(cells), Some(text)) = (&self.cells, text) {
            self.details.solution = match cells.shaped_layout() {
                Some(layout) => shaped::read_solution(text, layout),
                None => context.read_solution(text, cells.side(), cells.spelling.symbols),
            };
        }
    }

    /// Reads the grid and its solution again, if they were not read in the shape that the caller or
    /// the record states.
    fn apply_shape(&mut self, options: &ReadOptions) {
        let stated = self.stated.shape.take();
        // Most formats have already read their text in the caller's shape, but not those that
        // give a side themselves, such as arrays and triples.
        let is_square = self.cells.as_ref().is_ok_and(|cells| cells.variant.is_none());
        let demanded = |shape: &Shape| is_square.then(|| Ok(shape.clone()));
        let Some(shape) = options.shape.as_ref().map_or(stated, demanded) else { return };
        let own = self.cells.as_ref().ok().and_then(|cells| cells.shaped_layout()?.shape());
        if own.is_some() && own == shape.as_ref().ok() {
            return;
        }
        let shape = shape.map_err(|cause| Unreadable::Constraints { cause });
        self.cells = shape.and_then(|shape| shaped::layout(&shape)).and_then(|layout| {
            self.details.solution =
                self.solution_text.as_ref().and_then(|text| shaped::read_solution(text, &layout));
            match (&*self.details.source, &self.cells) {
                ("", Ok(cells)) if cells.given_count() == 0 => {
                    Ok(Cells::in_shape(Puzzle::empty(layout)))
                }
                ("", Ok(cells)) => shaped::read_text(&cells.to_text(None), &layout),
                ("", Err(cause)) => Err(cause.clone()),
                (text, _) => shaped::read_text(text, &layout),
            }
        });
    }
}

/// Whether an input has each puzzle's cages or regions after its grid, or before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Unknown,
    GridFirst,
    AreasFirst,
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
    /// Whether it was unreadable and had no areas, so that those which follow may be its own.
    follows_fault: bool,
    /// The lines and sides of first puzzles that only the later ones can show to be odd.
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

    /// Hands on the records that wait, and returns the layout of a plain grid of the usual side, if
    /// such grids can now go straight into [`records`](Self::records).
    pub(super) fn start_plain_run(&mut self, stated: Stated) -> Option<Layout> {
        stated.shape.is_none().then_some(())?;
        (self.is_settled()
            && self.stated.is_empty()
            && self.options.symbols.is_none()
            && self.options.shape.is_none())
        .then_some(())?;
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
                    || matches!(areas::at_start(unfinished, true, self.hints()), Start::Section(_)))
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
            // Constraints that come with a grid vouch for its size.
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

    /// Adds the newest record to the others, which ends the time in which it can change.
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
        if self.follows_areas(cells) {
            return;
        }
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

    /// What a [`Section`] that starts on the next line may rely on.
    pub(super) fn hints(&self) -> Hints {
        let follows_grid = self.last.as_ref().is_some_and(|(cells, _)| cells.variant.is_none());
        Hints { is_column_first: self.is_column_first, follows_grid }
    }

    /// Gives cages or regions to the grid before them. If there is none, or it has its own, they
    /// start a puzzle, and wait for the givens that may follow.
    pub(super) fn take_areas(&mut self, Section { areas, givens, .. }: Section) {
        self.confirm_pairs();
        self.is_paired = true;
        let (side, are_cages) =
            areas.as_ref().map_or((0, false), |one| (one.side, one.are_cages()));
        if !givens.is_empty() {
            let cells =
                self.context().read_cells(&Vec::from_iter(givens.iter().map(String::as_str)));
            self.order = Order::GridFirst;
            self.push_or_pair(Reading::new(self.line, cells), Label::Puzzle);
        }
        let may_own =
            self.last.as_ref().map_or(self.follows_fault, |(_, waiting)| waiting.is_none());
        let is_late = may_own && self.newest.is_none();
        let waiting = self.last.as_mut().and_then(|(_, waiting)| waiting.as_mut());
        let has_room = |Reading { cells, stated, has_areas, .. }: &&mut Reading| match cells {
            Ok(cells)
                if cells.variant.is_some() || side > 0 && cells.side() != side && *has_areas =>
            {
                false
            }
            _ if are_cages => {
                stated.cages.is_none() && (cells.is_ok() || stated.regions.is_some() || !has_areas)
            }
            _ => {
                !has_areas
                    || side > 0
                        && stated.regions.is_none()
                        && cells.is_ok()
                        && stated.cages.is_some()
                        && self.order != Order::GridFirst
            }
        };
        let owner = waiting.or(self.newest.as_mut()).filter(has_room);
        if let Some(reading) =
            owner.filter(|reading| self.order != Order::AreasFirst || reading.lacks_givens)
        {
            self.order = if reading.lacks_givens { self.order } else { Order::GridFirst };
            return reading.add_areas(areas);
        } else if is_late {
            let cause =
                "these cages or regions arrived after their puzzle was answered; put it in a file";
            return self.push_fault(self.line, Unreadable::Constraints { cause: cause.to_owned() });
        }
        self.flush();
        let cause = "these lines are a jigsaw's regions, but no puzzle comes with them";
        let mut reading =
            Reading::new(self.line, Err(Unreadable::Constraints { cause: cause.to_owned() }));
        reading.lacks_givens = self.order != Order::GridFirst || are_cages;
        reading.add_areas(areas);
        self.last = Some((Cells::empty(side), Some(reading)));
    }

    /// Takes a `grid` as the givens or the solution of the areas before it, and returns whether it did.
    fn follows_areas(&mut self, grid: &Cells) -> bool {
        let Some((cells, Some(reading))) = &mut self.last else { return false };
        // A side of 0 stands for damaged areas, which spoil their grid.
        let (is_damaged, is_full) = (cells.side() == 0, !grid.givens.contains(&0));
        let fits = grid.variant.is_none() && (is_damaged || cells.side() == grid.side());
        if !(reading.lacks_givens && fits) || self.order == Order::GridFirst && !is_full {
            return false;
        }
        if is_full {
            reading.store_solution(grid, &self.options);
        } else if !is_damaged {
            (reading.cells, *cells, self.order) =
                (Ok(grid.clone()), grid.clone(), Order::AreasFirst);
        }
        reading.lacks_givens = false;
        true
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

    /// Passes over a sentence or a footer among the puzzles, and warns of the first.
    pub(super) fn skip_remark(&mut self, line: &str) {
        if !self.has_remarks && !self.is_paired {
            self.warn(self.line, "this is text and no puzzle, so lines like it are skipped");
        }
        // What one chunk has met must not change how another is read.
        self.has_remarks |= self.offset.is_none();
        self.skip(line);
    }

    /// Passes over a line of text, unless it states a rule or is one of several rows of cells.
    pub(super) fn skip(&mut self, line: &str) {
        self.take_statement(line);
        self.is_column_first |= self.count == 0 && areas::says_column_first(line);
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
