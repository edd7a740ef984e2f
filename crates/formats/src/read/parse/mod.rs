//! The second stage: a parser for each family, which follows the [`Dialect`].
//!
//! A record that does not fit the dialect is handled in one way. It is sniffed on its own, and if
//! that fails too, it keeps its place as unreadable.
//!
//! The first [`OPENING_RECORDS`] are read in order on one thread, and fix the usual side and
//! spelling. After that, lines and table rows no longer depend on each other, and go to
//! [`SharedRows`]. The other families, and lines that are followed by solutions, stay on one
//! thread. Every parser puts its records into a [`Sink`].

mod document;
mod drawings;
mod items;
mod lines;
mod lists;
mod plain;
mod satdoku;
mod shared;
mod sink;
mod table;
mod triples;
mod xml;

pub(crate) use shared::SharedRows;

use super::dialect::{Dialect, Family, Rows};
use super::rules::Stated;
use super::sniff::thresholds::{FEWEST_CELLS, OPENING_RECORDS};
use super::syntax::csv;
use super::syntax::text::{count_lines, decode, is_object, tidy_line, whole_lines};
use crate::variants::constraint_string::is_rule_line;
use crate::{Columns, ReadError, ReadOptions};
use drawings::Drawings;
use sink::Sink;

/// Parses an input in order, on one thread.
#[derive(Debug)]
pub(super) struct Parser {
    state: State,
    preamble: u64,
    pub(super) sink: Sink,
}

#[derive(Debug)]
enum State {
    /// Some of the puzzles may be drawn.
    Rows(Rows, Drawings),
    Drawings(Drawings),
    Triples(Box<triples::Parser>),
    Satdoku(satdoku::Parser),
    Items(items::Parser),
    Lists(lists::Parser),
    Xml(xml::Parser),
}

impl Parser {
    pub(super) fn new(Dialect { family, preamble, usual }: Dialect, options: &ReadOptions) -> Self {
        let state = match family {
            Family::Rows(rows) => State::Rows(rows, Drawings::default()),
            Family::Drawings => State::Drawings(Drawings::default()),
            Family::Triples(triples) => State::Triples(triples::Parser::new(triples).into()),
            Family::Satdoku => State::Satdoku(satdoku::Parser::default()),
            Family::Items => State::Items(items::Parser::default()),
            Family::Lists { is_data } => State::Lists(lists::Parser::new(is_data)),
            Family::Xml => State::Xml(xml::Parser::default()),
        };
        let mut sink = Sink::new(options, usual);
        sink.follows_grid = matches!(state, State::Drawings(_));
        Self { state, preamble: preamble as u64, sink }
    }

    /// Parses as much of `text` as it can and must, and returns the length of that.
    pub(super) fn feed(&mut self, text: &[u8], ended: bool) -> Result<usize, ReadError> {
        match &mut self.state {
            State::Lists(lists) => return lists.feed(text, ended, &mut self.sink),
            State::Xml(xml) => return xml.feed(text, ended, &mut self.sink),
            _ => {}
        }
        let (text, mut at) = (&text[..whole_lines(text, ended)], 0);
        while at < text.len() && !self.is_settled() {
            let (rest, sink) = (&text[at..], &mut self.sink);
            let mut end = csv::line_end(rest);
            let line = tidy_line(&rest[..end]);
            match &mut self.state {
                // The header's names are taken with their values, a row at a time.
                State::Rows(Rows::Table(_), _) if sink.line == self.preamble => {}
                _ if sink.line <= self.preamble => sink.skip(&line),
                State::Rows(Rows::Lines(_), drawings) | State::Drawings(drawings)
                    if is_object(&rest[..end]) =>
                {
                    drawings.finish(sink);
                    sink.push(lists::read_object(&rest[..end], sink));
                }
                State::Rows(Rows::Lines(_), drawings) | State::Drawings(drawings)
                    if (sink.follows_grid || drawings.is_open()) && is_rule_line(&line) =>
                {
                    drawings.finish(sink);
                    sink.skip(&line);
                }
                State::Rows(Rows::Lines(lines), drawings) => {
                    lines.read_opening(&line, drawings, sink)
                }
                State::Rows(Rows::Table(table), _) => {
                    let Some(row) = csv::row_end(rest, table.place.delimiter, ended) else { break };
                    end = row;
                    table.read(&decode(&rest[..end]), sink);
                }
                State::Drawings(drawings) => drawings.read(&line, sink),
                State::Triples(triples) => triples.read(&line, sink)?,
                State::Satdoku(satdoku) => satdoku.read(&line, sink),
                State::Items(items) => items.read(&line, sink)?,
                State::Lists(_) | State::Xml(_) => {}
            }
            sink.line += count_lines(&rest[..end]) as u64;
            at += end;
        }
        if ended {
            self.finish();
        } else if self.is_settled() {
            self.sink.flush();
        }
        Ok(at)
    }

    /// Whether a line that has arrived, such as the `unfinished` one, may belong to the last record.
    pub(super) fn may_add_to_newest(&self, unfinished: &[u8]) -> bool {
        let may_belong = || {
            let line = tidy_line(unfinished);
            let may_be_solution = line.len() >= FEWEST_CELLS && !line.contains(['.', '0']);
            may_be_solution || !Stated::of_line(&line).0.is_empty()
        };
        matches!(self.state, State::Rows(Rows::Lines(_), _) | State::Drawings(_) | State::Items(_))
            && !self.is_settled()
            && (self.sink.has_later_line() || may_belong())
    }

    fn finish(&mut self) {
        let sink = &mut self.sink;
        match &mut self.state {
            State::Rows(_, drawings) | State::Drawings(drawings) => drawings.finish(sink),
            State::Triples(triples) => triples.finish(sink),
            State::Satdoku(satdoku) => satdoku.finish(sink),
            State::Items(items) => items.finish(sink),
            State::Lists(_) | State::Xml(_) => {}
        }
        sink.finish();
    }

    /// Whether the first records have shown that each line or row can be read without the others.
    fn is_settled(&self) -> bool {
        let are_apart = matches!(&self.state, State::Rows(_, drawings) if drawings.is_unused());
        are_apart && !self.sink.needs_order() && self.sink.count >= OPENING_RECORDS
    }

    /// The way for other threads to read the rest of the input, once there is one.
    pub(super) fn shared_rows(&self) -> Option<SharedRows> {
        let State::Rows(rows, _) = &self.state else { return None };
        self.is_settled().then(|| SharedRows { rows: rows.clone(), sink: self.sink.settled() })
    }

    /// A table's columns, which its header fixes.
    pub(super) fn columns(&self) -> Option<Columns> {
        if let State::Rows(rows, _) = &self.state { Some(rows.table()?.columns()) } else { None }
    }
}
