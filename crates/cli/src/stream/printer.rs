//! What a command prints for its puzzles. It is gathered in memory, and written in input order.

use super::document::Item;
use super::feed::Origin;
use super::group::Entry;
use super::{Encoder, Printed, Prints, Stream};
use crate::status;
use nonet::formats::{Columns, Format, GridChange, RecordView, Value, Writer};
use nonet::grid::{Alphabet, Layout, PuzzleView};
use nonet::runner::parallel::Outlet;
use nonet::strategy::{CancelFlag, SolveError, StatusWord};
use nonet_escape::terminal::safe;
use std::fmt::{Display, Write as _};
use std::io::Write as _;
use std::ops::ControlFlow;

/// More than a chunk of solved lines, so that only unusual output ever waits for its turn.
const FULL: usize = 2 << 20;

/// The columns that [`Printer::new_puzzle`] fills.
pub(super) const NEW_PUZZLE_COLUMNS: &[&str] = &["original", "status"];

#[derive(Debug)]
pub(crate) struct Printer<'a> {
    outlet: Outlet<'a, Printed>,
    origin: &'a Origin<Encoder>,
    encoder: &'a Encoder,
    writer: &'a Writer,
    stream: &'a Stream<'a>,
    cancel: &'a CancelFlag,
}

impl<'a> Printer<'a> {
    pub(super) fn new(
        outlet: Outlet<'a, Printed>,
        origin: &'a Origin<Encoder>,
        stream: &'a Stream<'a>,
        cancel: &'a CancelFlag,
    ) -> Self {
        Self {
            outlet,
            origin,
            encoder: &origin.about,
            writer: &origin.about.writer,
            stream,
            cancel,
        }
    }

    pub(crate) fn format(&self) -> Format {
        self.writer.format()
    }

    /// Whether grids must go through [`item`](Self::item).
    pub(crate) fn makes_document(&self) -> bool {
        self.encoder.makes_document()
    }

    /// Adds a grid to the document.
    pub(crate) fn item(&mut self, item: Item<'_>) {
        self.encoder.item(self.outlet.product(), item);
    }

    /// The input's columns. For CSV they are those of all the inputs.
    pub(crate) fn input_columns(&self) -> &'a Columns {
        self.writer.input_columns()
    }

    /// The `FILE` of `FILE:LINE`, safe for a terminal.
    pub(crate) fn input_name(&self) -> &'a str {
        &self.origin.name
    }

    /// The input's place on the command line, from 0.
    pub(crate) fn input_index(&self) -> usize {
        self.origin.index
    }

    /// The buffer that the results are appended to.
    #[inline]
    pub(crate) fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.outlet.product().results
    }

    /// Prints `text` and a newline, whatever the format.
    pub(crate) fn line(&mut self, text: impl Display) {
        let _ = writeln!(self.bytes(), "{text}");
    }

    /// Prints the record with values for the added columns if the format is a table, and
    /// otherwise its puzzle.
    pub(crate) fn record(&mut self, record: RecordView<'_>, added: &[Value<'_>]) {
        self.encoder.record(self.outlet.product(), record, added);
    }

    /// Prints `puzzle`, which was made from the entry's by a `change` to its cells, if by any.
    pub(crate) fn new_puzzle(
        &mut self,
        entry: Entry<'_>,
        puzzle: PuzzleView<'_>,
        change: Option<GridChange<'_>>,
    ) {
        // A row states one set of rules, so it has no room for an original with others.
        let original = Some(entry.puzzle).filter(|original| original.layout() == puzzle.layout());
        let added = [original.map_or(Value::Empty, Value::Puzzle), "ok".into()];
        self.encoder.changed_record(self.outlet.product(), entry.record, puzzle, change, &added);
    }

    /// Prints a solution. It need not say what its rules were, so nothing counts as lost.
    #[inline]
    pub(crate) fn solution(&mut self, layout: &Layout, cells: &[u8], alphabet: Option<&Alphabet>) {
        let _ = self.writer.write_cells(self.bytes(), layout, cells, alphabet);
    }

    /// Prints a status word in the record's place, and [fails](Self::fail) it.
    pub(crate) fn status(
        &mut self,
        record: RecordView<'_>,
        status: StatusWord,
        cause: impl Display,
    ) {
        if self.format().is_table() {
            let value =
                |name: &&str| if *name == "status" { status.as_str().into() } else { Value::Empty };
            self.record(record, &self.stream.columns.iter().map(value).collect::<Vec<_>>());
        } else if self.makes_document() {
            self.item(Item { status: Some(status), ..Item::of(record) });
        } else if matches!(self.stream.prints, Prints::Code { is_sql: true }) {
            // A bare word would become the start of the next query.
            self.line(format_args!("/* {} */", status.as_str()));
        } else {
            self.writer.write_word(self.bytes(), status.as_str());
        }
        self.fail(record, cause);
    }

    /// Prints the status word for a search that gave no answer.
    pub(crate) fn no_answer(&mut self, entry: Entry<'_>, error: &SolveError) {
        let cause = error.describe(entry.puzzle) + status::advice(error);
        self.status(entry.record, StatusWord::of_error(error), cause);
    }

    /// The same, where neither another strategy nor more time would help.
    pub(crate) fn no_answer_without_advice(&mut self, entry: Entry<'_>, error: &SolveError) {
        self.status(entry.record, StatusWord::of_error(error), error.describe(entry.puzzle));
    }

    /// Prints `FILE:LINE: cause` on standard error, and makes the exit status 1.
    pub(crate) fn fail(&mut self, record: RecordView<'_>, cause: impl Display) {
        self.message(record, cause);
        self.outlet.product().trouble.has_status_word = true;
    }

    /// Prints `FILE:LINE: text` on standard error.
    pub(crate) fn message(&mut self, record: RecordView<'_>, text: impl Display) {
        let (name, line, text) = (&self.origin.name, record.line(), text.to_string());
        let _ = writeln!(self.outlet.product().messages, "{name}:{line}: {}", safe(&text));
    }

    /// Keeps memory constant however much is printed. Breaks once the command should stop.
    #[inline]
    pub(crate) fn flush_if_full(&mut self) -> ControlFlow<()> {
        if self.cancel.is_cancelled() {
            return ControlFlow::Break(());
        }
        if self.is_full() { self.flush() } else { ControlFlow::Continue(()) }
    }

    #[inline]
    pub(crate) fn is_full(&mut self) -> bool {
        let printed = self.outlet.product();
        printed.results.len() + printed.messages.len() + printed.items.size() >= FULL
    }

    /// Whether the earlier puzzles are written, so that a flush would not wait.
    pub(crate) fn is_due(&self) -> bool {
        self.outlet.is_due()
    }

    /// Waits until the earlier puzzles are written, and writes what has been printed.
    pub(crate) fn flush(&mut self) -> ControlFlow<()> {
        self.outlet.flush()
    }

    pub(super) fn count_records(&mut self, records: usize) {
        self.outlet.product().records += records as u64;
    }
}
