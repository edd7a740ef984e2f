//! The first stage, which makes every guess. [`thresholds`] holds the numbers that it goes by.
//!
//! The [`Sniffer`] takes an input's lines one by one, and stops at the first that settles the
//! family. Brackets and tags show a document at once. Otherwise each line votes for being a whole
//! puzzle or one row of a grid.

pub(super) mod elements;
mod fields;
mod items;
pub(super) mod kind;
pub(super) mod names;
pub(super) mod nested;
mod openings;
pub(super) mod shapes;
mod spelling;
pub(super) mod style;
mod table;
pub(super) mod thresholds;
pub(super) mod triples;
mod vote;

pub(super) use {elements::Games, fields::Fields, shapes::Label, spelling::Context};

use super::dialect::{Dialect, Family, Lines, Rows, Usual};
use super::limits;
use super::syntax::Kind;
use super::syntax::csv::{line_end, row_end};
use super::syntax::text::{decode, is_object, tidy_line, unwrap, whole_lines, wording};
use crate::variants::{Notation, constraint_string};
use crate::{ColumnError, ReadError, ReadOptions, Unreadable};
use std::collections::BTreeSet;
use table::{DELIMITERS, Header};
use thresholds::*;
use vote::{Seen, Vote};

pub(super) struct Sniffer<'a> {
    context: Context<'a>,
    seen: Vec<Seen>,
    /// The bytes of those lines.
    pub(super) length: usize,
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

impl<'a> Sniffer<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        let context = Context::new(options, Usual::default());
        let (seen, records, title_delimiters, header, triples) = Default::default();
        Self {
            context,
            seen,
            length: 0,
            records,
            has_text: false,
            title_delimiters,
            titles: 0,
            header,
            triples,
            has_items: false,
        }
    }

    /// Looks at the lines of `text` that it has not seen yet. `None` if it needs more.
    pub(super) fn look(&mut self, text: &[u8], ended: bool) -> Result<Option<Dialect>, ReadError> {
        loop {
            let line = &text[self.length..][..line_end(&text[self.length..])];
            let is_whole = (ended || line.ends_with(b"\n")) && line.len() <= limits::LINE;
            if !is_whole && line.len() < OPENING_BYTES {
                return Ok(None);
            }
            if self.length < OPENING_BYTES {
                openings::check_is_text(&text[..OPENING_BYTES.min(self.length + line.len())])?;
            }
            // Only the whole of a line shows whether it is a row, or an object among other lines.
            let may_be_record = self.may_have_header() && line.contains(&b'"')
                || !self.records.is_empty() && line.trim_ascii_start().starts_with(b"{");
            let row = match may_be_record {
                true if !is_whole => return Ok(None),
                true => match self.record(&text[self.length..], ended) {
                    Some(length) => &text[self.length..][..length],
                    None => return Ok(None),
                },
                false => &[],
            };
            let abstains = |line: &Seen| line.abstains() || line.text.starts_with("c ");
            let start = || tidy_line(&line[..line.len().min(OPENING_BYTES)]);
            if row.is_empty()
                && self.records.iter().all(|&index| abstains(&self.seen[index]))
                && let Some(family) =
                    openings::family(&start(), !self.has_text, self.context.options)
            {
                return Ok(Some(dialect(family)));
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
                true => Seen { text: text.into(), kind: Kind::Row, vote: Vote::Puzzle },
                false => Seen::new(&text, self.context),
            };
            if self.records.is_empty() && self.context.options.format.is_none() {
                self.has_items = seen.text.trim_start().starts_with('.')
                    && Notation::of(&seen.text) == Some(Notation::ConstraintString)
                    && !self.seen.iter().any(|line| line.text == "puzzle")
                    && !items::is_whole(&seen.text, self.context);
            } else if self.has_items && !is_item && seen.is_record() {
                self.end_items();
            }
            if (self.add(seen) || is_last)
                && let Some(dialect) = self.decide(is_last)?
            {
                return Ok(Some(dialect));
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

    /// Whether a quoted field is worth looking at whole. In a long text it is not, since each look
    /// goes through all the titles.
    fn may_have_header(&self) -> bool {
        !self.title_delimiters.is_empty() && self.titles <= MOST_TITLES
    }

    /// The lines before the first record.
    fn preamble(&self) -> &[Seen] {
        &self.seen[..self.records.first().copied().unwrap_or(self.seen.len())]
    }

    /// The length of the record that starts `text`, if its syntax shows it to be one: a JSON object
    /// on one line, or a row with a quoted field under a header. What such a field holds, such as
    /// draft grids, must not vote. 0 for any other line, and `None` if it takes more text to tell.
    fn record(&self, text: &[u8], ended: bool) -> Option<usize> {
        let (text, line) = (&text[..whole_lines(text, ended)], line_end(text));
        if is_object(&text[..line]) {
            return Some(if self.records.is_empty() { 0 } else { line });
        }
        for delimiter in self.title_delimiters.iter().copied() {
            let end = row_end(text, delimiter, ended).filter(|&end| end <= limits::LINE)?;
            let row = decode(&text[..end]);
            let header = match self.records[..] {
                [] => &Header::find(&self.seen, Some(&row), self.context.options),
                _ => &self.header,
            };
            if header.as_ref().is_some_and(|header| header.has_row(&row, delimiter, self.context)) {
                return Some(end);
            }
        }
        Some(0)
    }

    /// Returns whether the line can settle anything.
    fn add(&mut self, line: Seen) -> bool {
        self.triples.add(&line, self.seen.last());
        if line.is_record() {
            if self.records.is_empty() {
                self.header = Header::find(&self.seen, Some(&line.text), self.context.options);
            }
            self.records.push(self.seen.len());
        } else if self.records.is_empty() && table::is_title(&line) {
            self.titles += 1;
            self.title_delimiters
                .extend(line.text.bytes().filter(|byte| DELIMITERS.contains(byte)));
        }
        self.has_text |= line.kind != Kind::Gap;
        // Deciding looks at every line so far, so a long run of titles must not ask for it again.
        let is_near =
            self.records.last().is_some_and(|last| self.seen.len() - last < OPENING_RECORDS);
        let matters = line.kind != Kind::Gap && is_near || self.triples.is_sure();
        self.seen.push(line);
        matters
    }

    /// With `is_last`, it must settle for what it has seen.
    fn decide(&mut self, is_last: bool) -> Result<Option<Dialect>, ReadError> {
        let (seen, context) = (&self.seen, self.context);
        let records: Vec<&Seen> = self.records.iter().map(|&index| &seen[index]).collect();
        if self.has_items && !is_last {
            return Ok(None);
        } else if self.has_items && items::are_one_puzzle(&records, context) {
            return Ok(Some(Dialect { preamble: self.preamble().len(), ..dialect(Family::Items) }));
        } else if records.is_empty() {
            self.header = Header::find(seen, None, context.options);
        }
        let is_enough = is_last || records.len() >= OPENING_RECORDS;
        if let Some(header) = self.header.as_ref().filter(|_| records.len() <= OPENING_RECORDS)
            && header.is_proven(&header.rows(seen), context)
        {
            return header.settle(seen, context).map(Some);
        }
        let is_named = |line: &Seen| line.text == "puzzle";
        let is_column = seen.iter().any(is_named) && records.iter().all(|line| !line.is_row());
        if context.options.format.is_none() && (!is_column || records.is_empty()) {
            if let Some(triples) = self.triples.family(is_last) {
                return Ok(Some(dialect(Family::Triples(triples))));
            }
            if openings::is_satdoku(seen, context) {
                return Ok(Some(dialect(Family::Satdoku)));
            }
            match vote::are_rows(seen, is_last)?.filter(|_| is_last || !self.triples.goes_on()) {
                Some(true) => return Ok(Some(dialect(Family::Drawings))),
                Some(false) => {}
                None => return Ok(None),
            }
        }
        match &self.header {
            Some(header) if is_enough => header.settle(seen, context).map(Some),
            None if is_enough || self.is_clear(&records) => self.lines(&records).map(Some),
            _ => Ok(None),
        }
    }

    /// Whether the last of these lines shows how to read them all. It does not if its alphabet is
    /// in doubt, or if it is the first and may be the solution of a lost puzzle.
    fn is_clear(&self, records: &[&Seen]) -> bool {
        let Some(last) = records.last() else { return false };
        let fields = Fields::new(&last.text, self.context, None);
        match fields.cells(self.context) {
            Ok(cells) => records.len() > 1 || fields.position == 0 || cells.givens.contains(&0),
            Err(cause) => !matches!(cause, Unreadable::AmbiguousAlphabet { .. }),
        }
    }

    /// Settles an input with a puzzle a line, and no header to name its fields.
    fn lines(&self, records: &[&Seen]) -> Result<Dialect, ReadError> {
        let wanted = self.context.options.column.as_deref();
        let before = self.preamble();
        let is_name = |line: &Seen| [Some("puzzle"), wanted].contains(&Some(unwrap(&line.text)));
        let name = before.iter().rposition(is_name);
        if let Some(wanted) = wanted.filter(|text| name.is_none() && text.parse::<usize>().is_err())
        {
            return Err(ColumnError::NoHeader { wanted: wanted.to_owned() }.into());
        }
        // One number is a count of the puzzles. Another is what is left of a puzzle.
        let is_padded = |index: usize| before[index].text.trim_start().starts_with('0');
        let mut numbers = (0..before.len()).filter(|&index| before[index].kind == Kind::Heading);
        let remnant = match numbers.next() {
            Some(first) if is_padded(first) != records.is_empty() => Some(first),
            _ => numbers.next(),
        };
        let preamble = match name.map(|name| name + 1).or(remnant) {
            Some(preamble) => preamble,
            None if records.is_empty() && before.iter().any(|line| line.kind != Kind::Gap) => {
                return Err(ReadError::NoPuzzle);
            }
            None => before.len(),
        };
        let title = before[..preamble].iter().rfind(|line| line.kind == Kind::Title);
        let is_numbered = |title: &&Seen| title.text.contains(|c: char| c.is_ascii_digit());
        let mut lines = Lines {
            is_column: name.is_some(),
            is_andoku: before.iter().any(|line| line.text.contains("Andoku")),
            title: title.filter(is_numbered).map(|title| wording(&title.text)),
            ..Lines::default()
        };
        let mut usual = Usual::default();
        for line in records.iter().filter(|line| !is_object(line.text.as_bytes())) {
            let fields = Fields::new(&line.text, self.context, None);
            lines.learn(&fields);
            fields.cells(self.context).iter().for_each(|cells| usual.learn(cells));
        }
        // What looked like a ruler is an empty grid if the puzzles have its mark as their blank.
        let is_empty_grid = |line: &Seen| {
            let is_ruler = |context| shapes::is_ruler(&line.text, context);
            is_ruler(self.context) && !is_ruler(Context::new(self.context.options, usual))
        };
        let is_whole = |line: &Seen| usual.side.is_some_and(|side| side * side == line.text.len());
        let first =
            before[..preamble].iter().position(|line| is_whole(line) && is_empty_grid(line));
        Ok(Dialect {
            family: Family::Rows(Rows::Lines(lines)),
            preamble: first.unwrap_or(preamble),
            usual,
        })
    }
}

fn dialect(family: Family) -> Dialect {
    Dialect { family, preamble: 0, usual: Usual::default() }
}
