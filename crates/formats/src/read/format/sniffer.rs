//! Takes an input's lines one by one, and asks the formats about them until one is found.
//!
//! Brackets and tags show a document at once. Otherwise each line [votes](super::vote) for being a
//! whole puzzle or one row of a grid.

use super::drawing::Drawings;
use super::table::header::{self, DELIMITERS, Header};
use super::vote::{SampleLine, Vote};
use super::{BY_SAMPLE, Finding, Found, by_first_line, items, triples};
use crate::read::areas::{self, Hints};
use crate::read::csv::row_end;
use crate::read::kind::Kind;
use crate::read::limits;
use crate::read::overlapping;
use crate::read::spelling::Context;
use crate::read::text::{Start, decode, is_object, line_end, tidy_line, whole_lines};
use crate::read::thresholds::*;
use crate::read::usual::Usual;
use crate::variants::{Notation, constraint_string};
use crate::{ReadError, ReadOptions};
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Sniffer {
    seen: Vec<SampleLine>,
    /// The bytes of those lines.
    pub(crate) length: usize,
    /// Which of them would be records, if the input has one a line.
    records: Vec<usize>,
    /// Whether any of them is more than a comment.
    has_text: bool,
    /// The delimiters in the titles before the first record, any of which may be a header.
    title_delimiters: BTreeSet<u8>,
    /// How many such titles there are.
    titles: usize,
    header: Option<Header>,
    triples: triples::Run,
    /// Whether the records so far are constraint strings, which may yet make one puzzle.
    has_items: bool,
}

impl Sniffer {
    /// Looks at the lines of `text` that it has not seen yet. `None` if it needs more.
    pub(crate) fn look(
        &mut self,
        text: &[u8],
        ended: bool,
        options: &ReadOptions,
    ) -> Result<Option<Found>, ReadError> {
        let context = Context::new(options, Usual::default());
        loop {
            let line = &text[self.length..][..line_end(&text[self.length..])];
            let is_whole = (ended || line.ends_with(b"\n")) && line.len() <= limits::LINE;
            if !is_whole && line.len() < OPENING_BYTES {
                return Ok(None);
            }
            if self.length < OPENING_BYTES {
                check_is_text(&text[..OPENING_BYTES.min(self.length + line.len())])?;
            }
            // Only the whole of a line shows whether it is a row, or an object among other lines.
            let may_be_record = self.may_have_header()
                && (line.contains(&b'"') || self.is_markdown() && line.contains(&b'|'))
                || !self.records.is_empty() && line.trim_ascii_start().starts_with(b"{");
            let row = match may_be_record {
                true if !is_whole => return Ok(None),
                true => match self.record(&text[self.length..], ended, context) {
                    Some(length) => &text[self.length..][..length],
                    None => return Ok(None),
                },
                false => &[],
            };
            let starts_block =
                self.records.is_empty() || self.seen.last().is_some_and(SampleLine::abstains);
            if is_whole
                && starts_block
                && self.header.is_none()
                && options.format.is_none()
                && options.symbols.is_none()
            {
                match overlapping::at_start(&text[self.length..], ended, options) {
                    Start::Other => {}
                    Start::Unknown => return Ok(None),
                    Start::Found(..) => return Ok(Some(Found::new(Box::<Drawings>::default()))),
                }
                match areas::at_start(&text[self.length..], ended, Hints::default()) {
                    Start::Other => {}
                    Start::Unknown => return Ok(None),
                    Start::Found(_) => return Ok(Some(Found::new(Box::<Drawings>::default()))),
                }
            }
            let abstains = |line: &SampleLine| line.abstains() || line.text.starts_with("c ");
            let start = || tidy_line(&line[..line.len().min(OPENING_BYTES)]);
            if row.is_empty()
                && self.records.iter().all(|&index| abstains(&self.seen[index]))
                && let Some(format) = by_first_line(&start(), !self.has_text, options)
            {
                return Ok(Some(Found::new(format)));
            }
            if !is_whole {
                return Ok(None);
            }
            self.length += line.len().max(row.len());
            let is_last = line.is_empty()
                || self.length > limits::PREAMBLE
                || self.seen.len() >= limits::PREAMBLE_LINES
                || self.records.len() >= MOST_ROWS;
            let text = if row.is_empty() { tidy_line(line) } else { decode(row) };
            let is_item = self.has_items && constraint_string::goes_on(&text);
            let seen = match is_item || !row.is_empty() {
                true => SampleLine { text: text.into(), kind: Kind::Row, vote: Vote::Puzzle },
                false => SampleLine::new(&text, context),
            };
            if self.records.is_empty() && options.format.is_none() {
                self.has_items = seen.text.trim_start().starts_with('.')
                    && Notation::of(&seen.text) == Some(Notation::ConstraintString)
                    && !self.seen.iter().any(|line| line.text == "puzzle")
                    && !items::is_whole(&seen.text, context);
            } else if self.has_items && !is_item && seen.is_record() {
                self.end_items();
            }
            if (self.add(seen, options) || is_last)
                && let Some(found) = self.decide(is_last, context)?
            {
                return Ok(Some(found));
            }
        }
    }

    /// Takes note that a puzzle in another form follows the constraint strings. If they are only
    /// rules, they are a heading for it.
    fn end_items(&mut self) {
        self.has_items = false;
        if self.records.iter().all(|&at| constraint_string::is_rule_line(&self.seen[at].text)) {
            for at in self.records.drain(..) {
                (self.seen[at].kind, self.seen[at].vote) = (Kind::Gap, Vote::Abstain);
            }
        }
    }

    /// Whether a title so far could be the header of a table. After many titles none is taken to
    /// be, since testing each row against them all would take quadratic time.
    fn may_have_header(&self) -> bool {
        !self.title_delimiters.is_empty() && self.titles <= MOST_TITLES
    }

    /// Whether the last title has the line under it that makes it the header of a table in
    /// Markdown.
    fn is_markdown(&self) -> bool {
        let above = &self.seen[..self.records.first().copied().unwrap_or(self.seen.len())];
        let is_rule = |line: &SampleLine| {
            line.kind == Kind::Border && line.text.contains('|') && !line.text.contains('+')
        };
        above
            .windows(2)
            .rev()
            .take(MOST_TITLES)
            .any(|pair| header::is_title(&pair[0]) && is_rule(&pair[1]))
    }

    /// The length of the record that starts `text`, if its syntax shows it to be one: a JSON object
    /// on one line, or a row with a quoted field under a header. What such a field holds, such as
    /// draft grids, must not vote. 0 for any other line, and `None` if it takes more text to tell.
    fn record(&self, text: &[u8], ended: bool, context: Context<'_>) -> Option<usize> {
        let (text, line) = (&text[..whole_lines(text, ended)], line_end(text));
        if is_object(&text[..line]) {
            return Some(if self.records.is_empty() { 0 } else { line });
        }
        for delimiter in self.title_delimiters.iter().copied() {
            let end = row_end(text, delimiter, ended).filter(|&end| end <= limits::LINE)?;
            let row = decode(&text[..end]);
            let header = match self.records[..] {
                [] => &Header::find(&self.seen, Some(&row), context.options),
                _ => &self.header,
            };
            if header.as_ref().is_some_and(|header| header.has_row(&row, delimiter, context)) {
                return Some(end);
            }
        }
        Some(0)
    }

    /// Adds a line to the sample, and returns whether it is worth asking the formats again.
    fn add(&mut self, line: SampleLine, options: &ReadOptions) -> bool {
        if let [first] = self.records[..]
            && header::is_lettered(&self.seen[first].text, &line)
        {
            (self.seen[first].kind, self.seen[first].vote) = (Kind::Title, Vote::Abstain);
            self.records.clear();
        }
        self.triples.add(&line, self.seen.last());
        if line.is_record() {
            if self.records.is_empty() {
                self.header = Header::find(&self.seen, Some(&line.text), options);
            }
            self.records.push(self.seen.len());
        } else if self.records.is_empty() && header::is_title(&line) {
            self.titles += 1;
            self.title_delimiters
                .extend(line.text.bytes().filter(|byte| DELIMITERS.contains(byte)));
        }
        self.has_text |= line.kind != Kind::Gap;
        // Each asking goes through every line so far, so a long run of titles would take quadratic
        // time.
        let is_near =
            self.records.last().is_some_and(|last| self.seen.len() - last < OPENING_RECORDS);
        let matters = line.kind != Kind::Gap && is_near || self.triples.is_sure();
        self.seen.push(line);
        matters
    }

    fn decide(&mut self, is_last: bool, context: Context<'_>) -> Result<Option<Found>, ReadError> {
        let seen = &self.seen;
        let records: Vec<&SampleLine> = self.records.iter().map(|&index| &seen[index]).collect();
        if records.is_empty() {
            self.header = Header::find(seen, None, context.options);
        }
        let is_named = |line: &SampleLine| line.text == "puzzle";
        let is_column = seen.iter().any(is_named) && records.iter().all(|line| !line.is_row());
        let sample = Sample {
            context,
            seen,
            preamble: &seen[..self.records.first().copied().unwrap_or(seen.len())],
            may_be_any: context.options.format.is_none() && (!is_column || records.is_empty()),
            records,
            is_last,
            header: self.header.as_ref(),
            triples: &self.triples,
            has_items: self.has_items,
        };
        for detect in BY_SAMPLE {
            match detect(&sample)? {
                Finding::No => {}
                Finding::Wait => break,
                Finding::Yes(found) => return Ok(Some(found)),
            }
        }
        Ok(None)
    }
}

/// The lines so far, as each format's `detect` sees them.
pub(crate) struct Sample<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) seen: &'a [SampleLine],
    /// Those before the first record.
    pub(crate) preamble: &'a [SampleLine],
    /// Those that would be records, if the input has one a line.
    pub(crate) records: Vec<&'a SampleLine>,
    /// Whether no more will be looked at, so that a format must settle for these.
    pub(crate) is_last: bool,
    /// False if the caller, or a lone title `puzzle`, has said that there is a puzzle a line.
    pub(crate) may_be_any: bool,
    pub(crate) header: Option<&'a Header>,
    pub(crate) triples: &'a triples::Run,
    pub(crate) has_items: bool,
}

impl Sample<'_> {
    /// Whether there are enough records to show what is usual.
    pub(super) fn is_enough(&self) -> bool {
        self.is_last || self.records.len() >= OPENING_RECORDS
    }
}

fn check_is_text(start: &[u8]) -> Result<(), ReadError> {
    const SIGNATURES: [(&[u8], &str); 19] = [
        (b"%PDF-", "a PDF document"),
        (b"\x89PNG", "a picture"),
        (b"\xFF\xD8\xFF", "a picture"),
        (b"GIF8", "a picture"),
        (b"<svg ", "a picture"),
        (b"<!DOCTYPE html", "a web page"),
        (b"<!doctype html", "a web page"),
        (b"\xFD7zXZ", "an xz archive"),
        (b"\x28\xB5\x2F\xFD", "a zstd archive"),
        (b"BZh91AY", "a bzip2 archive"),
        (b"7z\xBC\xAF", "a 7z archive"),
        (b"Rar!", "a RAR archive"),
        (b"\xD0\xCF\x11\xE0", "an old or a locked Office file, such as .xls"),
        (b"\x89HDF", "an HDF5 file"),
        (b"ARROW1", "an Arrow or Feather file"),
        (b"\xFF\xFF\xFF\xFF", "an Arrow stream"),
        (b"SQLite format", "an SQLite database"),
        (b"\x80\x04\x95", "a Python pickle"),
        (b"\x80\x05\x95", "a Python pickle"),
    ];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    let is_binary = controls > ROW_TYPOS && CONTROLS.is_met(controls - ROW_TYPOS, start.len());
    let signed = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature));
    let tar = start.get(257..262).filter(|&mark| mark == b"ustar").and(Some("a tar archive"));
    let kind = signed.map(|&(_, kind)| kind).or(tar).or(is_binary.then_some("a binary file"));
    kind.map_or(Ok(()), |kind| Err(ReadError::NotText { kind }))
}
