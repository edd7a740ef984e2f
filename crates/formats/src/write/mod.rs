//! Writers. They append to a buffer and keep no state, so that any thread can write any record.

mod drawing;
mod format;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod plain;
mod shaped;
mod spelling;
mod table;
mod template;

pub use drawing::write_framed;
pub use format::Format;

use crate::read::prompt;
use crate::record::Details;
use crate::{Column, Columns, Losses, RecordView, Unreadable, Value};
use nonet_grid::{Alphabet, Layout, PuzzleView};
use plain::Grid;
use spelling::Spelling;
use table::{Row, Table};
use template::Template;

/// Appends puzzles to a buffer in one [`Format`], and says what the format [lost](Losses).
///
/// ```
/// use nonet_formats::{Columns, Format, Writer, grid::Puzzle};
///
/// let puzzle: Puzzle = "1..4.4.....1.1..".parse()?;
/// let writer = Writer::new(Format::Csv).columns(Columns::default(), &["givens"]);
/// let mut out = Vec::new();
/// writer.write_header(&mut out);
/// writer.write_puzzle(&mut out, puzzle.view(), None, &[5.into()]);
/// assert_eq!(out, b"puzzle,givens\n1..4.4.....1.1..,5\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    /// How a puzzle is written that needs no row.
    plain: Format,
    table: Table,
}

/// Moves a grid's cells as a puzzle's were moved. It gives `None` for cells that it cannot move.
pub type GridChange<'a> = &'a dyn Fn(&[u8]) -> Option<Vec<u8>>;

/// A `value` that holds the cells `old`, after `change`, and spelled as it was.
fn changed(
    value: &Value<'_>,
    old: &[u8],
    change: GridChange<'_>,
    spelling: Spelling<'_>,
) -> Value<'static> {
    let like_old = |new: &[u8]| match value {
        _ if matches!(spelling, Spelling::Shaped(_)) => None,
        Value::Text(text) | Value::Json(text) => Template::new(text, old, spelling)?.fill(new),
        _ => None,
    };
    // A grid that cannot be changed must not stay, as a label for another puzzle.
    change(old).map_or(Value::Empty, |new| {
        template::value_of(like_old(&new).unwrap_or_else(|| spelling.text(&new)))
    })
}

impl RecordView<'_> {
    /// What a column `name` with this `text` becomes once the record's puzzle has undergone
    /// `change`. `None` if it holds no grid that belongs to the puzzle, and so stays as it is.
    pub fn changed_column(
        self,
        name: &str,
        text: &str,
        change: GridChange<'_>,
    ) -> Option<Value<'static>> {
        let (column, layout) = (Column::new(name, text), self.puzzle().ok()?.layout());
        let Some(old) = self.grid_in(&column) else { return self.changed_prompt(&column, change) };
        Some(changed(&column.value, &old, change, Spelling::of(layout, self.alphabet())))
    }

    /// The same for a prompt that holds the puzzle. If it cannot be rewritten it is emptied, since
    /// the solution beside it will be another puzzle's.
    fn changed_prompt(self, column: &Column<'_>, change: GridChange<'_>) -> Option<Value<'static>> {
        let (Value::Text(text) | Value::Json(text)) = &column.value else { return None };
        let old = self.puzzle().ok()?.givens();
        (text.len() > old.len() && prompt::is_name(&column.name) && prompt::holds(text, old))
            .then_some(())?;
        let new = change(old).and_then(|new| prompt::with_cells(text, old, &new));
        Some(match (new, &column.value) {
            (None, _) => Value::Empty,
            (Some(new), Value::Json(_)) => Value::Json(new.into()),
            (Some(new), _) => new.into(),
        })
    }
}

impl Writer {
    /// A writer whose tables have the one column `puzzle`.
    pub fn new(format: Format) -> Self {
        Self { format, plain: format, table: Table::new(format) }
    }

    /// Sets a table's columns: the input's, then `added`. An added name that the input already
    /// has gets the prefix `nonet_`. [`Format::Auto`] adds none.
    #[must_use]
    pub fn columns(mut self, input: Columns, added: &[&str]) -> Self {
        self.table.set_columns(input, if self.format.is_table() { added } else { &[] });
        self
    }

    /// Sets whether the output goes to a terminal, where CSV spells out control characters.
    #[must_use]
    pub fn terminal(mut self, terminal: bool) -> Self {
        self.table.terminal = terminal;
        self
    }

    /// Sets whether [`Format::Auto`] draws a grid where it would write a line.
    #[must_use]
    pub fn drawn(mut self, is_drawn: bool) -> Self {
        self.plain =
            if is_drawn && self.format == Format::Auto { Format::Grid } else { self.format };
        self
    }

    /// Sets whether the output is to stand in for the input, as a cleaned copy does. Lines then
    /// keep the input's spelling, and CSV keeps its semicolons and any column for each cell. Grids
    /// that go from CSV to CSV, or from JSON to JSON, always keep their spelling.
    #[must_use]
    pub fn like_input(mut self, is_like_input: bool) -> Self {
        self.table.is_like_input = is_like_input;
        self
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The input's columns, as [`columns`](Self::columns) set them.
    pub fn input_columns(&self) -> &Columns {
        &self.table.input
    }

    /// Appends what comes before the first record, if the format [has that](Format::has_header).
    pub fn write_header(&self, out: &mut Vec<u8>) {
        if self.format.has_header() {
            self.table.header(out);
        }
    }

    /// Appends a record. A table keeps its other columns and appends `added`. In the other
    /// formats an unreadable record is the word `unreadable`.
    pub fn write_record(
        &self,
        out: &mut Vec<u8>,
        record: RecordView<'_>,
        added: &[Value<'_>],
    ) -> Losses {
        let cause = match record.puzzle() {
            Ok(puzzle) => return self.write_changed_record(out, record, puzzle, None, added),
            Err(cause) if self.format.is_table() => cause,
            Err(_) => {
                self.write_word(out, "unreadable");
                return Losses::NONE;
            }
        };
        let details = record.records.details(record.index);
        // Sound cells must not read back as a puzzle without the rules that they came with.
        let is_sound = matches!(
            cause,
            Unreadable::Layout(_)
                | Unreadable::UnknownRule { .. }
                | Unreadable::MissingRegions
                | Unreadable::Constraints { .. }
                | Unreadable::ConstraintsNotAllowed { .. }
        );
        let text = match details.source.trim() {
            "" => "unreadable".to_owned(),
            source if is_sound => format!("unreadable: {source}"),
            source => source.to_owned(),
        };
        self.write_text_row(out, &text, &details.columns, added)
    }

    /// Appends a record with `puzzle` in the place of its own. Any `change` is applied to the
    /// stored solution and to the record's other grids, so that they still belong to the puzzle.
    pub fn write_changed_record(
        &self,
        out: &mut Vec<u8>,
        record: RecordView<'_>,
        puzzle: PuzzleView<'_>,
        change: Option<GridChange<'_>>,
        added: &[Value<'_>],
    ) -> Losses {
        let (start, alphabet) = (out.len(), record.alphabet());
        let plain = self.write_without_row(out, puzzle.into(), alphabet).map(|losses| {
            let has_columns = self.table.input.names.len() > 1
                || !record.records.is_alone(record.index) && !record.columns().is_empty();
            losses | Losses::COLUMNS.when(has_columns)
        });
        let is_line = matches!(self.plain, Format::Auto | Format::Line);
        if let Some(losses) = plain.filter(|_| !(is_line && self.table.is_like_input)) {
            return losses;
        }

        let mut details = match record.records.is_alone(record.index) && !self.table.is_like_input {
            true => Details::default(),
            false => record.records.details(record.index),
        };
        let side = puzzle.layout().side();
        let as_read = Spelling::of(puzzle.layout(), alphabet);
        let template = (record.puzzle().ok())
            .filter(|old| old.marks().is_none() && old.layout().shape().is_none())
            .filter(|_| self.table.keeps_spelling(details.name.is_some()))
            .and_then(|old| Template::new(&details.source, old.givens(), as_read));
        if let Some(losses) = plain {
            let line = template.and_then(|template| template.fill(puzzle.givens()));
            if let Some(line) = line.filter(|line| !line.contains('\n')) {
                out.truncate(start);
                self.write_word(out, &line);
            }
            return losses;
        }
        if let Some(change) = change {
            let spelling = as_read.made_recognisable(side, puzzle.givens()).0;
            self.change_grids(record, &mut details.columns, change, spelling);
        }
        self.write_row(out, puzzle.into(), alphabet, template.as_ref(), &details.columns, added)
    }

    /// Applies `change` to each of the record's `columns` that holds a grid.
    fn change_grids(
        &self,
        record: RecordView<'_>,
        columns: &mut [Column<'_>],
        change: GridChange<'_>,
        spelling: Spelling<'_>,
    ) {
        for column in columns {
            let is_solution = self.table.input.solution() == Some(column.name());
            let stored = || record.solution().filter(|_| is_solution)?.ok();
            if let Some(old) = record.grid_in(column).or_else(stored) {
                column.value = changed(&column.value, &old, change, spelling);
            } else if let Some(prompt) = record.changed_prompt(column, change) {
                column.value = prompt;
            }
        }
    }

    /// The names of the record's columns that were not written, after [`Losses::COLUMNS`].
    pub fn lost_columns(&self, record: RecordView<'_>) -> Vec<String> {
        let has_room = |name: &String| self.format.has_header() && self.table.has_column(name);
        let filled = record.columns().into_iter().filter(|column| column.value != Value::Empty);
        filled.map(|column| column.name.into_owned()).filter(|name| !has_room(name)).collect()
    }

    /// Appends a puzzle that comes from no input. A table appends `added`.
    #[inline]
    pub fn write_puzzle(
        &self,
        out: &mut Vec<u8>,
        puzzle: PuzzleView<'_>,
        alphabet: Option<&Alphabet>,
        added: &[Value<'_>],
    ) -> Losses {
        self.write_without_row(out, puzzle.into(), alphabet)
            .unwrap_or_else(|| self.write_row(out, puzzle.into(), alphabet, None, &[], added))
    }

    /// Appends any number of grids that are stored end to end, such as a batch's solutions. This
    /// is the fastest way to write lines. Only a table states their rules.
    #[inline]
    pub fn write_cells(
        &self,
        out: &mut Vec<u8>,
        layout: &Layout,
        cells: &[u8],
        alphabet: Option<&Alphabet>,
    ) -> Losses {
        let is_decimal = alphabet.is_none_or(|alphabet| alphabet.symbols() == b"123456789");
        if matches!(self.plain, Format::Auto | Format::Line)
            && layout.side() == 9
            && is_decimal
            && layout.shape().is_none()
        {
            Spelling::new(9, None).lines(out, 81, cells);
            return Losses::of_layout(layout);
        }
        cells.chunks_exact(layout.cell_count()).fold(Losses::NONE, |losses, cells| {
            let grid = Grid { layout, cells, marks: None };
            losses
                | match self.format.is_table() {
                    true => self.write_row(out, grid, alphabet, None, &[], &[]),
                    false => grid.write(out, self.plain, alphabet),
                }
        })
    }

    /// Appends a further row about the record before it, such as a step of its solution. It has
    /// only the `added` columns, since repeating the record's own would multiply the size of the
    /// file.
    pub fn write_further_row(
        &self,
        out: &mut Vec<u8>,
        record: RecordView<'_>,
        added: &[Value<'_>],
    ) {
        let layout = record.puzzle().ok().map(PuzzleView::layout);
        let spelling = layout.map_or(Spelling::Numbers, |one| Spelling::of(one, record.alphabet()));
        let _ = self.table.row(
            out,
            &Row { puzzle: (Value::Empty, spelling), layout: None, spelling, kept: &[], added },
        );
    }

    /// Appends a status word, or other text, in the place of a grid.
    pub fn write_word(&self, out: &mut Vec<u8>, word: &str) {
        if self.format.is_table() {
            self.write_text_row(out, word, &[], &[]);
        } else {
            out.extend_from_slice(word.as_bytes());
            out.extend_from_slice(if self.plain == Format::Grid { b"\n\n" } else { b"\n" });
        }
    }

    /// Appends the grid alone. It appends nothing and gives `None` if the grid needs a row.
    fn write_without_row(
        &self,
        out: &mut Vec<u8>,
        grid: Grid<'_>,
        alphabet: Option<&Alphabet>,
    ) -> Option<Losses> {
        /// A shorter line could be anything, so a reader does not take it for a puzzle.
        const SMALLEST_SIDE: usize = 4;
        if self.format.is_table() {
            return None;
        }
        let start = out.len();
        let losses = grid.write(out, self.plain, alphabet);
        let is_whole = losses.rules().is_empty() && grid.layout.side() >= SMALLEST_SIDE;
        if self.format == Format::Auto && !is_whole {
            out.truncate(start);
            return None;
        }
        Some(losses)
    }

    fn write_row(
        &self,
        out: &mut Vec<u8>,
        Grid { layout, cells, marks }: Grid<'_>,
        alphabet: Option<&Alphabet>,
        template: Option<&Template<'_>>,
        kept: &[Column<'_>],
        added: &[Value<'_>],
    ) -> Losses {
        let side = layout.side();
        let as_read = Spelling::of(layout, alphabet);
        let (spelling, alphabet_loss) = match marks {
            Some(_) => (as_read, Losses::NONE),
            None => as_read.made_recognisable(side, cells),
        };
        let marks_text = marks.and_then(|marks| spelling::marks(layout, marks));
        let losses = alphabet_loss | Losses::MARKS.when(marks.is_some() && marks_text.is_none());
        let (text, own) = match (marks_text, template) {
            (None, Some(&Template::Line(line))) => (None, line),
            (marks_text, _) => (marks_text.or_else(|| template?.fill(cells)), spelling),
        };
        let puzzle = (text.map_or(Value::Grid(cells), template::value_of), own);
        losses | self.table.row(out, &Row { puzzle, layout: Some(layout), spelling, kept, added })
    }

    fn write_text_row(
        &self,
        out: &mut Vec<u8>,
        text: &str,
        kept: &[Column<'_>],
        added: &[Value<'_>],
    ) -> Losses {
        let spelling = Spelling::Numbers;
        self.table
            .row(out, &Row { puzzle: (text.into(), spelling), layout: None, spelling, kept, added })
    }
}
