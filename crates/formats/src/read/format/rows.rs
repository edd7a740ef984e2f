//! What lines and tables share: after the first records, any thread can read any chunk of them.
//!
//! The first [`OPENING_RECORDS`] are read in order, and fix the usual side and spelling. Lines that
//! are followed by solutions or rules stay on one thread, as the other formats do.

use super::drawing::Drawings;
use super::lines::Lines;
use super::plain::{self, Place};
use super::table::Table;
use super::{Format, lists};
use crate::read::cells::Spelling;
use crate::read::csv;
use crate::read::rules::Stated;
use crate::read::sink::Sink;
use crate::read::text::{count_lines, decode, is_object, line_end, tidy_line, whole_lines};
use crate::read::thresholds::{CLASSIC_CELLS, CLASSIC_SIDE};
use crate::record::Details;
use crate::symbols::Symbols;
use crate::{InputFormat, ReadError, Records, Unreadable};
use std::mem;

#[derive(Clone, Debug)]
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
#[derive(Debug)]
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
#[derive(Debug)]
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
        let (options, stated) = (&self.sink.options, &self.sink.stated);
        let has_form =
            matches!(options.format, Some(InputFormat::Numbers | InputFormat::Pencilmarks));
        (options.symbols.is_none() && stated.is_empty() && !has_form).then_some(())?;
        match &self.rows {
            Rows::Lines(lines) => {
                (lines.place.field <= 1 && options.column.is_none()).then_some(lines.place)
            }
            Rows::Table(table) => table.cell_runs.is_empty().then_some(table.place),
        }
    }

    /// Appends the records of `text`, whose first line has the number `line`.
    pub(crate) fn parse(&self, text: &[u8], line: u64, records: &mut Records) {
        let (mut sink, place, mut next) = (self.sink.settled(), self.plain_place(), (line, 0));
        mem::swap(&mut sink.records, records);
        let layout = |side| self.sink.layouts.get(side, Stated::default(), &self.sink.options).ok();
        let classic = place.and_then(|place| Some((place, layout(CLASSIC_SIDE)?)));
        let is_bare = place.is_some_and(|place| place.field == 0 && !place.is_table);
        let other = sink.usual.plain().filter(|usual| is_bare && usual.side != CLASSIC_SIDE);
        let bare = other.and_then(|Spelling { side, symbols, blank, .. }| {
            Some((layout(side)?, symbols, plain::digits(symbols.alphabet(side, None)?, blank?)))
        });
        let ruled = self.rows.table().filter(|table| !table.rules.is_empty());
        let mut seen = Vec::new();
        while next.1 < text.len() {
            let (records, left) = (&mut sink.records, text.len() - next.1);
            if let Some((layout, symbols, digits)) = &bare {
                let count = layout.cell_count();
                records.extend(layout, *symbols, left, |givens, found| {
                    let read = |rest: &[u8]| plain::read_bare(rest, count, digits, givens);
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
            (sink.line, sink.offset) = (next.0, Some(next.1));
            match &self.rows {
                Rows::Lines(_) if is_object(record) => sink.push(lists::read_object(record, &sink)),
                Rows::Lines(lines) => lines.read(&tidy_line(record), &mut sink),
                Rows::Table(table) => table.read(&decode(record), &mut sink),
            }
            next = (next.0 + count_lines(record) as u64, next.1 + record.len());
        }
        mem::swap(&mut sink.records, records);
    }

    /// The stored solution of the record that starts `text`.
    pub(crate) fn solution(
        &self,
        text: &[u8],
        side: usize,
        symbols: Symbols,
    ) -> Option<Result<Vec<u8>, Unreadable>> {
        let (record, context, cells) = (self.first(text), self.sink.context(), side * side);
        let read = |text: &str| context.read_solution(text, side, symbols);
        match &self.rows {
            Rows::Table(table) => read(table.fields(&decode(record)).get(table.solution?)?),
            Rows::Lines(_) if is_object(record) => {
                lists::read_object(record, &self.sink).details.solution
            }
            // Most lines have no room for even half a solution.
            Rows::Lines(_) if record.len() < cells + cells.min(CLASSIC_CELLS) / 2 => None,
            Rows::Lines(lines) => read(lines.fields(&tidy_line(record), context).solution_text()?),
        }
    }

    /// Whether `text` starts with a line that is one word of `cell_count` symbols.
    pub(crate) fn is_bare(&self, text: &[u8], cell_count: usize) -> bool {
        let is_symbol = |byte: &u8| byte.is_ascii_alphanumeric() | (*byte == b'.');
        let are_symbols = |bytes: &[u8]| bytes.iter().fold(true, |all, byte| all & is_symbol(byte));
        // Blocks of a fixed length compile to vector instructions.
        let is_word = |(blocks, rest): (&[[u8; 16]], &[u8])| {
            blocks.iter().all(|block| are_symbols(block)) && are_symbols(rest)
        };
        matches!(self.rows, Rows::Lines(_))
            && text.get(cell_count..).and_then(plain::line_end).is_some()
            && is_word(text[..cell_count].as_chunks())
    }

    /// All but the solution's cells, for the record that starts `text`.
    pub(crate) fn details(&self, text: &[u8]) -> Details {
        let record = self.first(text);
        match &self.rows {
            Rows::Table(table) => table.details(&table.fields(&decode(record))),
            Rows::Lines(_) if is_object(record) => lists::read_object(record, &self.sink).details,
            Rows::Lines(lines) => lines.fields(&tidy_line(record), self.sink.context()).details(),
        }
    }
}
