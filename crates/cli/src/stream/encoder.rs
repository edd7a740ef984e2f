//! Turns records and puzzles into what the output's format needs: text, or items of a document.

use super::document::Item;
use super::sink::Printed;
use crate::input::Source;
use crate::interrupt;
use nonet::formats::{
    Chunk, Columns, GridChange, Losses, ReadOptions, Reader, RecordView, Records, Value, Writer,
};
use nonet::frontend::{self, FileFormat};
use nonet::grid::PuzzleView;

/// The encoder for one input.
#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    format: FileFormat,
    pub(crate) writer: Writer,
}

impl Encoder {
    /// `writer` must have the format's [text](FileFormat::text).
    pub(crate) fn new(format: FileFormat, writer: Writer) -> Self {
        Self { format, writer }
    }

    /// Whether grids must go through [`item`](Self::item).
    pub(crate) fn makes_document(&self) -> bool {
        !matches!(self.format, FileFormat::Text(_))
    }

    /// Adds a grid to the document.
    pub(crate) fn item(&self, printed: &mut Printed, item: Item<'_>) {
        printed.trouble.losses |= printed.items.add(self.format, item);
    }

    /// Adds the record with values for the added columns if the format is a table, and otherwise
    /// its puzzle.
    pub(crate) fn record(
        &self,
        printed: &mut Printed,
        record: RecordView<'_>,
        added: &[Value<'_>],
    ) {
        match record.puzzle() {
            Ok(puzzle) => self.changed_record(printed, record, puzzle, None, added),
            Err(_) if self.makes_document() => self.item(printed, Item::of(record)),
            Err(_) => {
                let losses = self.writer.write_record(&mut printed.results, record, added);
                self.lose(printed, record, losses);
            }
        }
    }

    /// The same, with `puzzle` for the record's own and any `change` applied to its other grids.
    pub(crate) fn changed_record(
        &self,
        printed: &mut Printed,
        record: RecordView<'_>,
        puzzle: PuzzleView<'_>,
        change: Option<GridChange<'_>>,
        added: &[Value<'_>],
    ) {
        let losses = if self.makes_document() {
            self.item(printed, Item { puzzle: Some(puzzle), ..Item::of(record) });
            Losses::COLUMNS
        } else {
            self.writer.write_changed_record(&mut printed.results, record, puzzle, change, added)
        };
        self.lose(printed, record, losses);
    }

    fn lose(&self, printed: &mut Printed, record: RecordView<'_>, losses: Losses) {
        let trouble = &mut printed.trouble;
        trouble.losses |= losses;
        // Naming the columns is slow, so one record speaks for those that are printed with it.
        if losses.contains(Losses::COLUMNS) && trouble.columns.is_empty() {
            trouble.columns = self.writer.lost_columns(record);
            if matches!(self.format, FileFormat::Svg | FileFormat::Booklet) {
                let title = frontend::title_column(&trouble.columns, String::as_str).cloned();
                trouble.columns.retain(|name| Some(name) != title.as_ref());
            }
        }
    }
}

/// Makes the encoder for each input in turn.
pub(crate) struct Encoders<'a> {
    sources: &'a [Source],
    options: &'a ReadOptions,
    make: Box<dyn Fn(Columns) -> Encoder + Send + 'a>,
    /// The one for all the inputs, if they share a header.
    shared: Option<Encoder>,
}

impl<'a> Encoders<'a> {
    /// `make` gives the encoder for some columns.
    pub(crate) fn new(
        sources: &'a [Source],
        options: &'a ReadOptions,
        make: impl Fn(Columns) -> Encoder + Send + 'a,
    ) -> Self {
        Self { sources, options, make: Box::new(make), shared: None }
    }

    /// The encoder for the next input, whose start shows these `columns`.
    pub(crate) fn next(&mut self, columns: Columns) -> Encoder {
        if let Some(shared) = &self.shared {
            return shared.clone();
        }
        let own = (self.make)(columns.clone());
        if !own.writer.format().has_header() {
            return own;
        }
        // The header comes first, and must have room for whatever follows. So each input that can
        // be read twice is read through once before.
        let others = self.sources.iter().filter_map(|source| all_columns(source, self.options));
        self.shared.insert((self.make)(others.fold(columns, Columns::with_input))).clone()
    }
}

/// The columns that all the records of `source` need, unless it is a pipe. An error is passed over,
/// since it is reported in its place when the records are read again.
fn all_columns(source: &Source, options: &ReadOptions) -> Option<Columns> {
    source.size()?;
    let mut reader = Reader::new(source.open().ok()?, options).ok()?;
    let (mut columns, mut chunk, mut records) = (reader.columns(), Chunk::new(), Records::new());
    while !interrupt::happened() && reader.read_chunk(&mut chunk).unwrap_or(false) {
        chunk.parse_into(&mut records);
        columns = columns.with_records(&records);
    }
    Some(columns)
}
