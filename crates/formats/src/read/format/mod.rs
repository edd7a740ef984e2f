//! A module for each format. Its `detect` says whether an input is in it, and gives the [`Format`]
//! that parses it. A new format is one module, and a line in [`BY_FIRST_LINE`] or [`BY_SAMPLE`].
//!
//! A record that does not fit what was detected is looked at on its own. If that fails too, it
//! keeps its place as unreadable.

mod document;
mod drawing;
mod items;
mod lines;
pub(super) mod lists;
pub(crate) mod npy;
mod pattern;
pub(super) mod plain;
pub(super) mod rows;
mod satdoku;
pub(super) mod sniffer;
mod table;
mod triples;
mod vote;
mod xml;

pub use table::header::has_cell_titles;

use super::sink::Sink;
use super::text::{is_comment, whole_lines};
use crate::read::usual::Usual;
use crate::{InputFormat, ReadError, ReadOptions};
use rows::Rows;
use sniffer::Sample;

/// Parses an input in order, on one thread.
pub(super) trait Format: Send + Sync {
    /// Parses as much of `text` as it can into `sink`, and returns the length of that.
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError>;

    /// Hands on the record that is still open at the end of the input.
    fn finish(&mut self, _sink: &mut Sink) {}

    /// Whether a record's rule or solution may stand on a line after it.
    fn has_later_lines(&self) -> bool {
        false
    }

    /// The way to read each record apart from the others, if there is one.
    fn rows(&self) -> Option<&Rows> {
        None
    }
}

/// It gets the start of a line before any record, and whether only comments came before it.
type DetectByLine = fn(&str, bool) -> Option<Box<dyn Format>>;

/// The formats that one line shows.
const BY_FIRST_LINE: &[DetectByLine] = &[xml::detect, lists::detect, triples::detect_dimacs];

type DetectBySample = fn(&Sample<'_>) -> Result<Finding, ReadError>;

/// The other formats, in the order in which they are asked.
const BY_SAMPLE: &[DetectBySample] = &[
    items::detect,
    table::detect_proven,
    triples::detect,
    satdoku::detect,
    drawing::detect,
    table::detect,
    lines::detect,
];

/// What a format makes of a [`Sample`].
pub(crate) enum Finding {
    No,
    /// It takes more lines to tell, and no later format may be asked until then.
    Wait,
    Yes(Found),
}

impl Finding {
    fn of(format: impl Format + 'static) -> Self {
        Self::Yes(Found::new(Box::new(format)))
    }

    fn after(preamble: usize, usual: Usual, format: impl Format + 'static) -> Self {
        Self::Yes(Found { format: Box::new(format), preamble, usual })
    }
}

pub(crate) struct Found {
    pub(super) format: Box<dyn Format>,
    /// How many lines of titles come before those that the format parses.
    pub(super) preamble: usize,
    pub(super) usual: Usual,
}

impl Found {
    pub(super) fn new(format: Box<dyn Format>) -> Self {
        Self { format, preamble: 0, usual: Usual::default() }
    }
}

/// The format that the caller names, or that `line` alone shows.
fn by_first_line(line: &str, is_first: bool, options: &ReadOptions) -> Option<Box<dyn Format>> {
    let line = Some(line.trim()).filter(|line| !line.is_empty() && !is_comment(line))?;
    match options.format {
        None => BY_FIRST_LINE.iter().find_map(|detect| detect(line, is_first)),
        Some(InputFormat::Grid) => Some(Box::<drawing::Drawings>::default()),
        Some(InputFormat::Satdoku) => Some(Box::<satdoku::Satdoku>::default()),
        Some(InputFormat::Xml) => Some(Box::<xml::Xml>::default()),
        Some(InputFormat::Json) => Some(lists::Lists::opened_by(line, is_first)),
        // These have a puzzle a line, and the sample shows where it stands.
        Some(_) => None,
    }
}

/// [`Format::parse`] for a format that can `read` a line at a time.
fn each_line(
    text: &[u8],
    ended: bool,
    sink: &mut Sink,
    mut read: impl FnMut(&[u8], &mut Sink) -> Result<(), ReadError>,
) -> Result<usize, ReadError> {
    let whole = whole_lines(text, ended);
    for line in text[..whole].split_inclusive(|&byte| byte == b'\n') {
        read(line, sink)?;
        sink.line += u64::from(line.ends_with(b"\n"));
    }
    Ok(whole)
}
