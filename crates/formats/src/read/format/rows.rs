//! What lines and tables share: after the first records, any thread can read any chunk of them.
//!
//! The first [`OPENING_RECORDS`] are read in order, and fix the usual side and spelling. Lines that
//! are followed by solutions or rules stay on one thread, as the other formats do.

use super::drawing::Drawings;
use super::lines::Lines;
use super::pattern::GridPattern;
use super::plain::{self, Place};
use super::table::Table;
use super::{Format, lists};
use crate::read::areas::has_runs;
use crate::read::csv;
use crate::read::rules::Stated;
use crate::read::sink::Sink;
use crate::read::text::{count_lines, decode, is_object, line_end, tidy_line, whole_lines};
use crate::read::thresholds::{CLASSIC_CELLS, CLASSIC_SIDE};
use crate::record::Details;
use crate::symbols::Symbols;
use crate::variants;
use crate::{Column, InputFormat, ReadError, Records, Unreadable};
use nonet_grid::Layout;
use std::borrow::Cow;
use std::mem;

#[derive(Clone)]
pub(crate) enum Rows {
    Lines(Lines),
    Table(Table),
}

impl Rows {
    pub(crate) fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// The record that starts `text`, with its line end. `None` if a quoted field may go on.
    fn first<'a>(&self, text: &'a [u8], ended: bool) -> Option<&'a [u8]> {
        let Self::Table(table) = self else { return Some(&text[..line_end(text)]) };
        Some(&text[..csv::row_end(text, table.place.delimiter, ended)?])
    }
}

/// Reads the first rows. Among lines, some of the puzzles may be drawn.
pub(crate) struct FirstRows {
    rows: Rows,
    drawings: Drawings,
}

impl FirstRows {
    pub(crate) fn new(rows: Rows) -> Self {
        Self { rows, drawings: Drawings::default() }
    }
}

impl Format for FirstRows {
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        let (text, mut at) = (&text[..whole_lines(text, ended)], 0);
        while at < text.len()
            && !(self.rows().is_some() && sink.is_settled())
            && let Some(record) = self.rows.first(&text[at..], ended)
        {
            if matches!(&self.rows, Rows::Lines(lines) if !lines.is_column) {
                match self.drawings.read_areas(&text[at..], ended, sink) {
                    None => break,
                    Some(0) => {}
                    Some(length) => {
                        at += length;
                        continue;
                    }
                }
            }
            match &mut self.rows {
                Rows::Table(table) => table.read(&decode(record), sink),
                Rows::Lines(_) if self.drawings.read_other(record, false, sink) => {}
                Rows::Lines(lines) => {
                    lines.read_opening(&tidy_line(record), &mut self.drawings, sink)
                }
            }
            sink.line += count_lines(record) as u64;
            at += record.len();
        }
        Ok(at)
    }

    fn finish(&mut self, sink: &mut Sink) {
        self.drawings.finish(sink);
    }

    fn has_later_lines(&self) -> bool {
        self.rows.table().is_none()
    }

    fn rows(&self) -> Option<&Rows> {
        self.drawings.is_unused().then_some(&self.rows)
    }
}

/// Reads the rest.
pub(crate) struct SharedRows {
    pub(crate) rows: Rows,
    pub(crate) sink: Sink,
}

impl SharedRows {
    /// How much of `text` is whole records.
    pub(crate) fn whole(&self, text: &[u8], ended: bool) -> usize {
        let lines = &text[..whole_lines(text, ended)];
        let table = self.rows.table().filter(|_| !ended);
        table.map_or(lines.len(), |table| csv::whole_rows(lines, table.place.delimiter))
    }

    pub(crate) fn has_header(&self) -> bool {
        self.rows.table().is_some()
    }

    fn first<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        self.rows.first(text, true).unwrap_or(text)
    }

    /// Where a run of symbols can only be a plain puzzle, if anywhere.
    fn plain_place(&self) -> Option<Place> {
        let options = &self.sink.options;
        let has_form =
            matches!(options.format, Some(InputFormat::Numbers | InputFormat::Pencilmarks));
        (self.sink.takes_plain_grids() && !has_form).then_some(())?;
        match &self.rows {
            Rows::Lines(lines) => {
                (lines.place.field <= 1 && options.column.is_none()).then_some(lines.place)
            }
            Rows::Table(table) => {
                (table.cell_runs.is_empty() && !table.is_framed && !table.has_prompts)
                    .then_some(table.place)
            }
        }
    }

    /// Appends the records of `text`, whose first line has the number `line`.
    pub(crate) fn parse(&self, text: &[u8], line: u64, records: &mut Records) {
        let (mut sink, place, mut next) = (self.sink.settled(), self.plain_place(), (line, 0));
        mem::swap(&mut sink.records, records);
        let layout = |side| self.sink.layouts.get(side, Stated::default(), &self.sink.options).ok();
        let classic = place.and_then(|place| Some((place, layout(CLASSIC_SIDE)?)));
        let ruled = self.rows.table().filter(|table| !table.rules.is_empty());
        let (mut seen, mut pattern) = (Vec::new(), None::<(Layout, GridPattern)>);
        while next.1 < text.len() {
            let (records, left) = (&mut sink.records, text.len() - next.1);
            if let Some((layout, pattern)) = &pattern {
                records.extend(layout, pattern.symbols, left, |givens, found| {
                    let read = |rest: &[u8]| Some((pattern.read(rest, givens)?, true));
                    next = plain::each_line(text, next, found, read);
                });
            }
            if let &Some((place, ref layout)) = &classic {
                records.extend(layout, Symbols::Standard, left, |givens, found| {
                    next = match ruled {
                        None => place.read(text, next, givens, found, |_| true),
                        Some(table) => place
                            .read(text, next, givens, found, |row| table.is_plain(row, &mut seen)),
                    };
                });
            }
            let record = self.first(&text[next.1..]);
            let count = sink.count;
            (sink.line, sink.offset) = (next.0, Some(next.1));
            match &self.rows {
                Rows::Lines(_) if is_object(record) => sink.push(lists::read_object(record, &sink)),
                Rows::Lines(lines) => lines.read(&tidy_line(record), &mut sink),
                Rows::Table(table) => table.read(&decode(record), &mut sink),
            }
            if sink.count > count && GridPattern::is_due(count) {
                pattern = self.pattern(record, &sink.records).or(pattern);
            }
            next = (next.0 + count_lines(record) as u64, next.1 + record.len());
        }
        mem::swap(&mut sink.records, records);
    }

    /// The layout and the pattern of a `line` that has the last of the `records`, and nothing else.
    fn pattern(&self, line: &[u8], records: &Records) -> Option<(Layout, GridPattern)> {
        let is_plain = !self.has_header() && self.sink.stated.is_empty() && line.ends_with(b"\n");
        let (layout, symbols, cells) =
            records.last_grid().filter(|(layout, ..)| is_plain && layout.shape().is_none())?;
        let pattern = GridPattern::new(line, cells, symbols, self.sink.context())?;
        let Details { columns, source, .. } = self.details(line);
        (columns.is_empty() && source.as_bytes() == line.trim_ascii() && !pattern.has_words())
            .then(|| (layout.clone(), pattern))
    }

    /// The stored solution of the record that starts `text`.
    pub(crate) fn solution(
        &self,
        text: &[u8],
        layout: &Layout,
        symbols: Symbols,
    ) -> Option<Result<Vec<u8>, Unreadable>> {
        let (record, context, cells) = (self.first(text), self.sink.context(), layout.cell_count());
        let read = |text: &str| match layout.shape() {
            Some(_) => crate::read::shaped::read_solution(text, layout),
            None => context.read_solution(text, layout.side(), symbols),
        };
        match &self.rows {
            Rows::Table(table) => read(table.fields(&decode(record)).get(table.solution?)?),
            Rows::Lines(_) if is_object(record) => {
                lists::read_object(record, &self.sink).details.solution
            }
            // Most lines have no room for even half a solution.
            Rows::Lines(_) if record.len() < cells + cells.min(CLASSIC_CELLS) / 2 => None,
            Rows::Lines(lines) => match pair(record).filter(|_| context.options.column.is_none()) {
                Some((_, solution)) => read(solution),
                None => {
                    let line = tidy_line(record);
                    let fields = lines.fields(&line, context);
                    let within = || variants::solution(fields.puzzle_text()).map(Ok);
                    fields.solution_text().map_or_else(within, read)
                }
            },
        }
    }

    /// All but the solution's cells, for the record that starts `text`.
    pub(crate) fn details<'a>(&'a self, text: &'a [u8]) -> Details<'a> {
        let (record, context) = (self.first(text), self.sink.context());
        match &self.rows {
            Rows::Table(table) => match decode(record) {
                Cow::Borrowed(row) => table.details(table.fields(row)),
                Cow::Owned(row) => table.details(table.fields(&row)).into_owned(),
            },
            Rows::Lines(_) if is_object(record) => lists::read_object(record, &self.sink).details,
            Rows::Lines(lines) => match pair(record).filter(|_| context.options.column.is_none()) {
                Some((puzzle, solution)) => {
                    let columns = vec![Column::new("solution", solution)];
                    Details { source: puzzle.into(), columns, ..Details::default() }
                }
                None => lines.fields(&tidy_line(record), context).details().into_owned(),
            },
        }
    }
}

/// The two grids of a `line` that has a 9×9 and its solution, and nothing else.
fn pair(line: &[u8]) -> Option<(&str, &str)> {
    let (puzzle, rest) = line.trim_ascii_end().split_first_chunk::<CLASSIC_CELLS>()?;
    let [b',' | b';' | b' ' | b'\t', solution @ ..] = rest else { return None };
    let count = |grid: &[u8], test: fn(u8) -> bool| grid.iter().filter(|&&byte| test(byte)).count();
    let is_digit = |byte: u8| matches!(byte, b'1'..=b'9');
    let blanks = count(puzzle, |byte| byte == b'.' || byte == b'0');
    let is_pair = blanks > 0
        && blanks + count(puzzle, is_digit) == CLASSIC_CELLS
        && (solution.len(), count(solution, is_digit)) == (CLASSIC_CELLS, CLASSIC_CELLS)
        && !has_runs(solution, CLASSIC_SIDE);
    str::from_utf8(puzzle).ok().zip(str::from_utf8(solution).ok()).filter(|_| is_pair)
}
