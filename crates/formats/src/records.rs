use crate::read::text::{decode, line_end};
use crate::read::{Block, SharedRows, ValuePattern, is_solution_name};
use crate::record::Details;
use crate::symbols::Symbols;
use crate::{Columns, ReadOptions, RecordView, Unreadable, Warning};
use nonet_grid::{Alphabet, Batch, BatchView, DigitSet, Layout, Puzzle, PuzzleView};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, mem};

/// A record's line, and where its details are.
pub(crate) type Location = (u64, Kept);

/// Where a record's details are. Most are left in its text, and read only when they are wanted.
#[derive(Clone, Copy)]
pub(crate) enum Kept {
    /// It has none.
    Nowhere,
    /// They have been read, and have this index.
    Stored(u32),
    /// Its line starts at this offset in the chunk's text, and has only the puzzle.
    Alone(u32),
    /// Its row starts there, and may have more.
    Row(u32),
    /// It fits the pattern of this index, and starts at this offset in the patterns' text.
    Value(u16, u32),
}

/// The records of one [`Chunk`](crate::Chunk), in order. Parsing into it again reuses its memory.
///
/// Puzzles that come from no file can be [pushed](Self::push_puzzle) instead.
#[derive(Clone, Default)]
pub struct Records {
    locations: Vec<Location>,
    runs: Vec<StoredRun>,
    /// The last run while it grows. Its cells are checked once, when it is sealed.
    open: Option<(usize, Layout, Symbols)>,
    open_givens: Vec<u8>,
    given_alphabet: Option<Alphabet>,
    /// The chunk's text, and how to read a record's details from it on demand.
    pub(crate) text: Block,
    pub(crate) rows: Option<Arc<SharedRows>>,
    /// The patterns that JSON records fitted, and the text of those records, for the same purpose.
    pub(crate) patterns: Vec<Arc<ValuePattern>>,
    pub(crate) pattern_text: Vec<u8>,
    /// The details of the other records that were read in order on one thread.
    details: Vec<Details<'static>>,
    /// Players' notes, each after the index of its record, in order.
    pub(crate) notes: Vec<(usize, (usize, DigitSet))>,
    pub(crate) warnings: Vec<Warning>,
    /// How many records that were pushed come before these.
    earlier: u64,
    /// Their stored solutions, and the width of each one's row.
    solutions: Option<(Vec<u8>, usize)>,
}

#[derive(Clone, Debug)]
struct StoredRun {
    first: usize,
    content: Result<Batch, Unreadable>,
    symbols: Symbols,
    /// What [`Symbols::Given`] stands for, if the puzzles were pushed.
    alphabet: Option<Box<Alphabet>>,
}

impl StoredRun {
    fn new(first: usize, content: Result<Batch, Unreadable>, symbols: Symbols) -> Self {
        Self { first, content, symbols, alphabet: None }
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("runs", &self.runs).finish_non_exhaustive()
    }
}

impl Records {
    /// Storage with no record yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many records it holds, readable or not.
    pub fn len(&self) -> usize {
        self.locations.len()
    }

    /// Whether it holds no record, as after a chunk of comments.
    pub fn is_empty(&self) -> bool {
        self.locations.is_empty()
    }

    pub(crate) fn has_record_or_warning(&self) -> bool {
        !self.is_empty() || !self.warnings.is_empty()
    }

    /// The records, grouped for batch solving.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run<'_>> + Clone {
        self.runs.iter().map(|stored| Run { records: self, stored })
    }

    /// The records, one by one.
    pub fn iter(&self) -> impl Iterator<Item = RecordView<'_>> + Clone {
        self.runs().flat_map(Run::iter)
    }

    /// The runs that have any of the records in `range`, each with the index of its first record.
    pub fn runs_in(&self, range: Range<usize>) -> impl Iterator<Item = (usize, Run<'_>)> {
        let start = self.runs.partition_point(|run| run.first <= range.start).saturating_sub(1);
        let runs = self.runs[start..].iter().take_while(move |run| run.first < range.end);
        runs.map(|stored| (stored.first, Run { records: self, stored }))
    }

    /// The record at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<RecordView<'_>> {
        let stored = self.runs[..self.runs.partition_point(|run| run.first <= index)].last()?;
        Run { records: self, stored }.get(index - stored.first)
    }

    /// The reader's doubts about this part of the input. A program should show them to its user.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Appends a puzzle that comes from no file. Its line is its number, from 1.
    pub fn push_puzzle(&mut self, puzzle: PuzzleView<'_>, alphabet: Option<&Alphabet>) {
        if let Some(StoredRun { content: Ok(batch), alphabet: last, .. }) = self.runs.last_mut()
            && last.as_deref() == alphabet
            && batch.push(puzzle).is_ok()
        {
            return self.number(1);
        }
        let mut batch = Batch::new(puzzle.layout().clone());
        batch.push(puzzle).expect("an empty batch takes any puzzle of its layout");
        self.push_batch(batch, alphabet);
    }

    /// Appends many such puzzles at once.
    pub fn push_batch(&mut self, batch: Batch, alphabet: Option<&Alphabet>) {
        let (first, count, alphabet) = (self.len(), batch.len(), alphabet.cloned().map(Box::new));
        if count > 0 {
            self.runs.push(StoredRun {
                first,
                content: Ok(batch),
                symbols: Symbols::Given,
                alphabet,
            });
            self.number(count);
        }
    }

    /// Keeps the place of something that is not a puzzle.
    pub fn push_unreadable(&mut self, cause: impl Into<String>) {
        self.runs.push(StoredRun::new(self.len(), Err(Unreadable::syntax(cause)), Symbols::Given));
        self.number(1);
    }

    fn number(&mut self, count: usize) {
        let first = self.earlier + self.len() as u64 + 1;
        self.locations.extend((first..first + count as u64).map(|line| (line, Kept::Nowhere)));
    }

    /// Drops the records, and numbers the next ones as if so many `earlier` ones were still there.
    /// It returns an empty buffer with room for as many cells as there were.
    pub fn restart_after(&mut self, earlier: usize) -> Vec<u8> {
        self.clear();
        self.earlier = earlier as u64;
        mem::take(&mut self.open_givens)
    }

    /// Gives each record the stored solution that starts its row, of `width` cells, in `rows`.
    pub fn set_solutions(&mut self, rows: Vec<u8>, width: usize) {
        self.solutions = Some((rows, width));
    }

    #[inline]
    pub(crate) fn line(&self, index: usize) -> u64 {
        self.locations[index].0
    }

    pub(crate) fn solution(&self, record: RecordView<'_>) -> Option<Result<Vec<u8>, Unreadable>> {
        let (layout, symbols) = (record.puzzle.ok()?.layout(), record.symbols);
        if let Some((rows, width)) = &self.solutions {
            return Some(Ok(rows
                .get(record.index * width..)?
                .get(..layout.cell_count())?
                .to_vec()));
        }
        match self.locations[record.index].1 {
            Kept::Nowhere | Kept::Alone(_) => None,
            Kept::Stored(index) => self.details[index as usize].solution.clone(),
            Kept::Row(at) => {
                self.rows.as_ref()?.solution(&self.text[at as usize..], layout, symbols)
            }
            Kept::Value(pattern, at) => {
                self.patterns[usize::from(pattern)].solution(&self.pattern_text[at as usize..])
            }
        }
    }

    /// The details of the record at `index`, which may lack the solution's cells.
    #[inline]
    pub(crate) fn details(&self, index: usize) -> Details<'_> {
        match (self.locations[index].1, &self.rows) {
            (Kept::Nowhere, _) | (Kept::Row(_), None) => Details::default(),
            (Kept::Stored(index), _) => self.details[index as usize].borrowed(),
            (Kept::Alone(at), _) => {
                let text = &self.text[at as usize..];
                Details {
                    source: decode(text[..line_end(text)].trim_ascii()),
                    ..Details::default()
                }
            }
            (Kept::Row(at), Some(rows)) => rows.details(&self.text[at as usize..]),
            (Kept::Value(pattern, at), _) => {
                self.patterns[usize::from(pattern)].details(&self.pattern_text[at as usize..])
            }
        }
    }

    /// Whether the record at `index` is known to have no column, without a look at its text.
    #[inline]
    pub(crate) fn is_alone(&self, index: usize) -> bool {
        matches!(self.locations[index].1, Kept::Nowhere | Kept::Alone(_))
    }

    /// The names of each record's columns, less those of records that are sure to add no other.
    pub(crate) fn column_names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let is_new = |&index: &usize| match self.locations[index.saturating_sub(1)..=index] {
            [(_, Kept::Value(before, _)), (_, Kept::Value(own, _))] => before != own,
            [.., (_, Kept::Row(_))] => !self.has_header(),
            _ => !self.is_alone(index),
        };
        let columns = (0..self.len()).filter(is_new).flat_map(|index| self.details(index).columns);
        columns.map(|column| column.name)
    }

    /// The layout, the symbols and the cells of the last record, if it is a plain grid.
    pub(crate) fn last_grid(&self) -> Option<(&Layout, Symbols, &[u8])> {
        let (_, layout, symbols) = self.open.as_ref()?;
        Some((layout, *symbols, self.open_givens.rchunks(layout.cell_count()).next()?))
    }

    /// Whether they are rows under a header, which names their columns.
    fn has_header(&self) -> bool {
        self.rows.as_ref().is_some_and(|rows| rows.has_header())
    }

    /// The columns that a table of these records needs, given those that a `header` has fixed.
    pub(crate) fn columns(&self, header: Option<Columns>) -> Columns {
        const SAMPLE: usize = 1000;
        let mut columns = header.unwrap_or_else(|| {
            let first = self.iter().find(|record| record.puzzle.is_ok());
            let Details { columns, name, position, .. } =
                first.map(|record| self.details(record.index)).unwrap_or_default();
            let mut names = Vec::from_iter(columns.iter().map(|column| column.name().to_owned()));
            names.insert(position, name.as_deref().unwrap_or("puzzle").to_owned());
            Columns { names, puzzle: position, ..Columns::default() }
        });
        let first_columns = self.iter().take(SAMPLE).flat_map(RecordView::columns);
        first_columns.for_each(|column| columns.add(column.name()));
        let stored = self.iter().take(SAMPLE).find_map(|record| {
            let solution = record.solution()?.ok()?;
            let copies = record.grids().into_iter().filter(|(_, cells)| *cells == solution);
            copies.map(|(name, _)| name).min_by_key(|name| !is_solution_name(name))
        });
        let named = |name: &&String| is_solution_name(name) && *name != columns.puzzle();
        columns.solution = stored.or_else(|| columns.names.iter().find(named).cloned());
        let batches = self.runs().filter_map(|run| run.batch().ok());
        batches.fold(columns, |columns, batch| columns.with_layout(batch.layout()))
    }

    /// Drops the records, and keeps the memory of the longest run.
    pub(crate) fn clear(&mut self) {
        let buffers = self.runs.drain(..).filter_map(|run| Some(run.content.ok()?.into_givens()));
        let buffers = buffers.chain([mem::take(&mut self.open_givens)]);
        self.open_givens = buffers.max_by_key(Vec::capacity).unwrap_or_default();
        self.open_givens.clear();
        (self.open, self.rows, self.given_alphabet) = (None, None, None);
        (self.earlier, self.solutions) = (0, None);
        self.locations.clear();
        self.details.clear();
        self.patterns.clear();
        self.pattern_text.clear();
        self.notes.clear();
        self.warnings.clear();
    }

    /// Lets `fill` append the cells and the locations of puzzles in `symbols`, which come from at
    /// most `bytes` of text.
    #[inline]
    pub(crate) fn extend(
        &mut self,
        layout: &Layout,
        symbols: Symbols,
        bytes: usize,
        fill: impl FnOnce(&mut Vec<u8>, &mut Vec<Location>),
    ) {
        if self.runs.is_empty() {
            self.open_givens.reserve(bytes);
            self.locations.reserve(bytes / layout.cell_count());
        }
        if self.continues(layout, symbols) {
            return fill(&mut self.open_givens, &mut self.locations);
        }
        // The open run ends only if there is something to follow it.
        let first = self.len();
        let mut givens =
            if self.open.is_none() { mem::take(&mut self.open_givens) } else { Vec::new() };
        fill(&mut givens, &mut self.locations);
        if !givens.is_empty() {
            self.seal();
            self.open = Some((first, layout.clone(), symbols));
        } else if self.open.is_some() {
            return;
        }
        self.open_givens = givens;
    }

    fn continues(&self, layout: &Layout, symbols: Symbols) -> bool {
        self.open.as_ref().is_some_and(|open| (&open.1, open.2) == (layout, symbols))
    }

    pub(crate) fn push(
        &mut self,
        location: Location,
        puzzle: Result<(Puzzle, Symbols), Unreadable>,
        options: &ReadOptions,
    ) {
        let first = self.len();
        self.locations.push(location);
        if self.given_alphabet.is_none() {
            self.given_alphabet.clone_from(&options.symbols);
        }
        let (puzzle, symbols) = match puzzle {
            Ok(puzzle) => puzzle,
            Err(cause) => {
                self.seal();
                self.runs.push(StoredRun::new(first, Err(cause), Symbols::Numbers));
                return;
            }
        };
        if puzzle.view().marks().is_none() {
            if !self.continues(puzzle.layout(), symbols) {
                self.seal();
                self.open = Some((first, puzzle.layout().clone(), symbols));
            }
            return self.open_givens.extend_from_slice(puzzle.givens());
        }
        self.seal();
        if let Some(StoredRun { content: Ok(batch), symbols: last, .. }) = self.runs.last_mut()
            && *last == symbols
            && batch.push(puzzle.view()).is_ok()
        {
            return;
        }
        let mut batch = Batch::new(puzzle.layout().clone());
        let content = batch.push(puzzle.view()).map(|()| batch).map_err(Unreadable::from);
        self.runs.push(StoredRun::new(first, content, symbols));
    }

    pub(crate) fn push_with_details(
        &mut self,
        line: u64,
        puzzle: Result<(Puzzle, Symbols), Unreadable>,
        options: &ReadOptions,
        details: Details<'static>,
    ) {
        self.push((line, Kept::Stored(self.details.len() as u32)), puzzle, options);
        self.details.push(details);
    }

    /// Closes the open run, which makes its records visible.
    pub(crate) fn seal(&mut self) {
        if let Some((first, layout, symbols)) = self.open.take() {
            let batch = Batch::from_givens(layout, mem::take(&mut self.open_givens));
            self.runs.push(StoredRun::new(first, batch.map_err(Unreadable::from), symbols));
        }
    }
}

/// Neighbouring puzzles that share a layout and an alphabet, or one unreadable record.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    records: &'a Records,
    stored: &'a StoredRun,
}

impl<'a> Run<'a> {
    /// The puzzles, or why the run's one record is not a puzzle.
    #[inline]
    pub fn batch(self) -> Result<BatchView<'a>, &'a Unreadable> {
        self.stored.content.as_ref().map(Batch::view)
    }

    /// The symbols that the puzzles were written in, or `None` if they were written in numbers from 1.
    #[inline]
    pub fn alphabet(self) -> Option<&'a Alphabet> {
        self.get(0)?.alphabet()
    }

    /// The record at `index` in this run.
    #[inline]
    pub fn get(self, index: usize) -> Option<RecordView<'a>> {
        let puzzle = match self.batch() {
            Ok(batch) => Ok(batch.get(index)?),
            Err(cause) => Err((index == 0).then_some(cause)?),
        };
        let index = self.stored.first + index;
        let given_alphabet =
            self.stored.alphabet.as_deref().or(self.records.given_alphabet.as_ref());
        let symbols = self.stored.symbols;
        Some(RecordView { records: self.records, index, puzzle, symbols, given_alphabet })
    }

    /// Its records in order. There is at least one.
    pub fn iter(self) -> impl Iterator<Item = RecordView<'a>> + Clone {
        (0..).map_while(move |index| self.get(index))
    }
}
