//! Turns records and puzzles into what a file's format needs: text, or the grids of a document.

use super::FileFormat;
use super::array::Rows;
use super::drawing::{Pictures, caption_columns};
use super::item::Item;
use crate::source::Files;
use crate::{Entry, Failure, Input, NewPuzzle, Row, Solution};
use nonet::formats::{Columns, Format, Losses, NoLink, RecordView, Site, Value, Writer};
use nonet::grid::{Alphabet, PuzzleView};
use nonet::runner::parallel::Product;
use nonet::strategy::CancelFlag;
use std::sync::OnceLock;

/// The bytes at which a part must be handed on. The solutions of a whole chunk take fewer, so a thread
/// seldom has to wait for earlier parts in the middle of one.
const FULL: usize = 2 << 20;

/// A part of a file.
#[derive(Debug, Default)]
pub struct Encoded {
    /// Its text, to which a front may add lines of its own.
    pub text: Vec<u8>,
    pub(super) pictures: Pictures,
    pub(super) rows: Rows,
    pub(super) losses: Losses,
    pub(super) lost_columns: Vec<String>,
    /// The rules in its links that f-puzzles has only through user scripts.
    pub(super) scripted: Vec<String>,
    pub(super) refusal: Option<NoLink>,
}

impl Encoded {
    /// Why the puzzle that was just added got a status word in the place of its link. A front that
    /// reports this may go on. Otherwise the [`Sink`](super::Sink) refuses the part.
    #[inline]
    pub fn take_refusal(&mut self) -> Option<NoLink> {
        self.refusal.take()
    }
}

impl Product for Encoded {
    fn footprint(&self) -> usize {
        self.text.capacity() + self.pictures.size() + self.rows.size()
    }

    fn clear(&mut self) {
        self.text.clear();
        self.rows.clear();
        self.lost_columns.clear();
        (self.pictures, self.losses, self.scripted, self.refusal) = Default::default();
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.text.len() + self.pictures.size() + self.rows.size() >= FULL
    }
}

/// Encodes what comes from one input.
#[derive(Clone, Debug)]
pub struct Encoder {
    format: FileFormat,
    pub(super) writer: Writer,
    added: Vec<String>,
}

impl Encoder {
    /// `writer` must have the format's [text](FileFormat::text). A table gets the `input`'s columns,
    /// and then the `added` ones.
    pub fn new(format: FileFormat, writer: Writer, input: Columns, added: &[&str]) -> Self {
        let writer = writer.columns(input, added);
        Self { format, writer, added: added.iter().map(|&name| name.to_owned()).collect() }
    }

    #[inline]
    fn is_table(&self) -> bool {
        self.writer.format().is_table()
    }

    #[inline]
    fn is_plain_text(&self) -> bool {
        matches!(self.format, FileFormat::Text(format) if !format.is_table())
    }

    fn makes_document(&self) -> bool {
        !matches!(self.format, FileFormat::Text(_) | FileFormat::Parquet | FileFormat::Link(_))
    }

    /// Adds a result: to a table as a row, and to any other format as its grid or its line.
    #[inline]
    pub fn row(&self, out: &mut Encoded, entry: Entry<'_>, row: &impl Row) {
        match row.solution() {
            // A solution need not say what its rules were, so nothing counts as lost.
            Some(Solution { cells, layout, alphabet }) if self.is_plain_text() => {
                let _ = self.writer.write_cells(&mut out.text, layout, cells, alphabet);
            }
            None if !self.is_table() && row.new_puzzle().is_none() => {
                _ = row.write_line(entry, &mut out.text)
            }
            _ => self.whole_row(out, entry, row),
        }
    }

    fn whole_row(&self, out: &mut Encoded, entry: Entry<'_>, row: &dyn Row) {
        let record = entry.record();
        if let (FileFormat::Link(site), Some(solved)) = (self.format, row.solution()) {
            self.record_link(out, site, record, None, Some(solved.cells));
        } else if let Some(Solution { cells, .. }) =
            row.solution().filter(|_| self.makes_document())
        {
            self.record_item(out, record, Item { solution: Some(cells), ..Item::of(record) });
        } else if row.is_in_table() {
            let names = if self.is_table() { &self.added[..] } else { &[] };
            let value = |name: &String| row.value(entry, name);
            // The usual two, a result and its status, are not worth an allocation.
            let values: &[_] = match names {
                [first, second] => &[value(first), value(second)],
                _ => &Vec::from_iter(names.iter().map(value)),
            };
            match row.is_further() {
                true => self.writer.write_further_row(&mut out.text, record, values),
                false => self.record_with(out, record, row.new_puzzle(), values),
            }
        }
    }

    /// Adds a record as it is.
    pub fn record(&self, out: &mut Encoded, record: RecordView<'_>) {
        self.record_with(out, record, None, &[]);
    }

    /// Adds a status word in the place of a record's result.
    pub fn status(&self, out: &mut Encoded, record: RecordView<'_>, failure: &Failure) {
        let status = failure.status;
        if self.is_table() {
            let value = |name: &String| match name.as_str() {
                "status" => status.as_str().into(),
                "solutions" => failure.solutions.into(),
                _ => Value::Empty,
            };
            self.record_with(out, record, None, &Vec::from_iter(self.added.iter().map(value)));
        } else if self.makes_document() {
            self.record_item(out, record, Item { status: Some(status), ..Item::of(record) });
        } else {
            self.writer.write_word(&mut out.text, status.as_str());
        }
    }

    /// Adds a puzzle that has no record, with `values` for the added columns. A booklet gets its
    /// `solution`, if that is known.
    pub fn puzzle(
        &self,
        out: &mut Encoded,
        puzzle: PuzzleView<'_>,
        alphabet: Option<&Alphabet>,
        solution: Option<&[u8]>,
        values: &[Value<'_>],
    ) {
        let columns = || self.added.iter().map(String::as_str).zip(values);
        if let FileFormat::Link(site) = self.format {
            let item = Item { puzzle: Some(puzzle), solution, status: None, alphabet };
            return out.add_link(site, item, false, columns().collect(), Some("solution"));
        } else if self.makes_document() {
            self.item(
                out,
                Item { puzzle: Some(puzzle), solution, status: None, alphabet },
                columns(),
            );
        } else {
            out.losses |= self.writer.write_puzzle(&mut out.text, puzzle, alphabet, values);
        }
        if !self.is_table() {
            let filled = columns().filter(|(_, value)| **value != Value::Empty);
            self.lose(out, || filled.map(|(name, _)| name.to_owned()).collect());
        }
    }

    fn record_with(
        &self,
        out: &mut Encoded,
        record: RecordView<'_>,
        new: Option<NewPuzzle<'_>>,
        values: &[Value<'_>],
    ) {
        if let FileFormat::Link(site) = self.format {
            return self.record_link(out, site, record, new, None);
        }
        let puzzle = new.map(|new| new.puzzle).or(record.puzzle().ok());
        let losses = match puzzle {
            _ if self.makes_document() => {
                self.record_item(out, record, Item { puzzle, ..Item::of(record) });
                Losses::COLUMNS
            }
            Some(puzzle) => {
                let change = new.and_then(|new| new.change);
                self.writer.write_changed_record(&mut out.text, record, puzzle, change, values)
            }
            None => self.writer.write_record(&mut out.text, record, values),
        };
        out.losses |= losses;
        if losses.contains(Losses::COLUMNS) {
            self.lose(out, || self.writer.lost_columns(record));
        }
    }

    /// Adds the link to a record, or to the `new` puzzle in its place. It has the solution that was
    /// `found`, or else the stored one.
    fn record_link(
        &self,
        out: &mut Encoded,
        site: Site,
        record: RecordView<'_>,
        new: Option<NewPuzzle<'_>>,
        found: Option<&[u8]>,
    ) {
        let stored = record.solution().and_then(Result::ok).and_then(|cells| {
            match new.and_then(|new| new.change) {
                Some(change) => change(&cells),
                None => Some(cells),
            }
        });
        let (puzzle, columns) =
            (new.map(|new| new.puzzle).or(record.puzzle().ok()), record.columns());
        let item = Item { puzzle, solution: found.or(stored.as_deref()), ..Item::of(record) };
        let columns = columns.iter().map(|column| (column.name(), column.value())).collect();
        let name = self.writer.input_columns().solution().or(Some("solution"));
        out.add_link(site, item, found.is_some(), columns, name);
    }

    fn record_item(&self, out: &mut Encoded, record: RecordView<'_>, item: Item<'_>) {
        let columns = if self.format == FileFormat::Array { Vec::new() } else { record.columns() };
        self.item(out, item, columns.iter().map(|column| (column.name(), column.value())));
    }

    fn item<'a>(
        &self,
        out: &mut Encoded,
        item: Item<'_>,
        columns: impl Iterator<Item = (&'a str, &'a Value<'a>)>,
    ) {
        if self.format == FileFormat::Array {
            return out.losses |= out.rows.add(item);
        }
        out.pictures.add(self.format, item, columns);
    }

    /// Notes the columns that the format loses. Finding their names is slow, so it is done only for the
    /// first record of each part that loses any.
    fn lose(&self, out: &mut Encoded, names: impl FnOnce() -> Vec<String>) {
        if !out.lost_columns.is_empty() {
            return;
        }
        let names = names();
        let shown = caption_columns(self.format, &names);
        let lost = names.into_iter().enumerate().filter(|&(at, _)| !shown.contains(&Some(at)));
        out.lost_columns = lost.map(|(_, name)| name).collect();
    }
}

/// The encoder for each of some [`Files`].
pub struct Encoders<'a> {
    make: Box<dyn Fn(Columns) -> Encoder + Send + Sync + 'a>,
    /// One for each input, or one for all if they share a header.
    made: Vec<OnceLock<Encoder>>,
}

impl<'a> Encoders<'a> {
    /// `make` gives the encoder for an input's columns, and must write `format`.
    ///
    /// A header comes first, and must have room for whatever follows. So for a format that has one,
    /// this reads through each file that can be read twice, or until `cancel` is raised.
    pub fn new(
        files: &Files<'_>,
        format: Format,
        cancel: &CancelFlag,
        make: impl Fn(Columns) -> Encoder + Send + Sync + 'a,
    ) -> Self {
        let made = match format.has_header() {
            true => vec![make(files.all_columns(cancel)).into()],
            false => vec![OnceLock::new(); files.count()],
        };
        Self { make: Box::new(make), made }
    }

    /// The one for `input`.
    #[inline]
    pub fn get(&self, input: &Input) -> &Encoder {
        let place = self.made.get(input.file).unwrap_or(&self.made[0]);
        place.get_or_init(|| (self.make)(input.columns.clone()))
    }
}

impl std::fmt::Debug for Encoders<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Encoders").field(&self.made).finish()
    }
}
