//! Rows of CSV and JSON Lines.

use super::Format;
use super::spelling::{self, Spelling};
use crate::read::is_puzzle_name;
use crate::text::json_string;
use crate::value::unused_name;
use crate::variants::stored;
use crate::{Column, Columns, Losses, Value};
use nonet_escape::{csv, terminal};
use nonet_grid::Layout;
use std::borrow::Cow;
use std::iter;

const LAYOUT_COLUMNS: [&str; 5] = ["shape", "box", "regions", "rules", "constraints"];

/// One record, ready to be written.
pub(super) struct Row<'a> {
    /// The puzzle may keep a spelling of its own.
    pub(super) puzzle: (Value<'a>, Spelling<'a>),
    pub(super) layout: Option<&'a Layout>,
    pub(super) spelling: Spelling<'a>,
    pub(super) kept: &'a [Column<'a>],
    pub(super) added: &'a [Value<'a>],
}

/// The text of a value. A number's is the same in CSV and JSON.
fn text<'v>(value: &'v Value<'_>, spelling: Spelling<'_>) -> Option<Cow<'v, str>> {
    Some(match value {
        Value::Text(text) | Value::Json(text) => Cow::from(&**text),
        Value::Grid(cells) => spelling.text(cells).into(),
        Value::Puzzle(puzzle) => (puzzle.marks())
            .and_then(|marks| spelling::marks(puzzle.layout(), marks))
            .unwrap_or_else(|| spelling.text(puzzle.givens()))
            .into(),
        Value::Integer(number) => number.to_string().into(),
        Value::Decimal(number) if number.is_finite() => format!("{number:?}").into(),
        Value::Decimal(_) | Value::Empty => return None,
        Value::Cell(cell, None) => cell.to_string().into(),
        Value::Cell(cell, Some(digit)) => format!("{cell}={}", spelling.text(&[*digit])).into(),
        Value::List(items) => {
            Vec::from_iter(items.iter().filter_map(|item| text(item, spelling))).join(" ").into()
        }
    })
}

/// The cells of a value that is a grid of numerals and blanks. Nearly every row has some, and they
/// can go into the output as they are.
#[inline]
fn plain_cells<'v>(value: &'v Value<'_>, spelling: Spelling<'_>) -> Option<&'v [u8]> {
    let cells = match value {
        Value::Grid(cells) => cells,
        Value::Puzzle(puzzle) if puzzle.marks().is_none() => puzzle.givens(),
        _ => return None,
    };
    spelling.decimal_blank().filter(|_| spelling::are_numerals(cells)).and(Some(cells))
}

fn json_member(out: &mut Vec<u8>, name: &str, value: &Value<'_>, spelling: Spelling<'_>) {
    json_string(out, name);
    out.push(b':');
    json_value(out, value, spelling);
}

/// Appends `value`, and a comma.
fn json_value(out: &mut Vec<u8>, value: &Value<'_>, spelling: Spelling<'_>) {
    match (value, plain_cells(value, spelling)) {
        (_, Some(cells)) => {
            out.push(b'"');
            spelling.cells(out, cells);
            out.push(b'"');
        }
        (&Value::Cell(cell, digit), _) => {
            let value = |digit: u8| match spelling {
                Spelling::Shaped(layout) => layout.value(digit) as usize,
                Spelling::FromZero(_) => digit.saturating_sub(1).into(),
                _ => digit.into(),
            };
            out.push(b'[');
            for number in [cell.row() + 1, cell.column() + 1].into_iter().chain(digit.map(value)) {
                match u8::try_from(number) {
                    Ok(small) => spelling::number(out, small),
                    Err(_) => out.extend(number.to_string().bytes()),
                }
                out.push(b',');
            }
            out.pop();
            out.push(b']');
        }
        (Value::List(items), _) => {
            out.push(b'[');
            items.iter().for_each(|item| json_value(out, item, spelling));
            out.pop_if(|last| *last == b',');
            out.push(b']');
        }
        (Value::Text(_) | Value::Grid(_) | Value::Puzzle(_), _) => {
            json_string(out, &text(value, spelling).unwrap_or_default())
        }
        _ => out.extend_from_slice(text(value, spelling).as_deref().unwrap_or("null").as_bytes()),
    }
    out.push(b',');
}

/// A table's columns: the input's, then the layout's, then the added ones.
#[derive(Clone, Debug)]
pub(super) struct Table {
    format: Format,
    pub(super) input: Columns,
    layout: [String; 5],
    added: Vec<String>,
    pub(super) terminal: bool,
    pub(super) is_like_input: bool,
}

impl Table {
    pub(super) fn new(format: Format) -> Self {
        let (input, layout) = (Columns::default(), LAYOUT_COLUMNS.map(String::from));
        Self { format, input, layout, added: Vec::new(), terminal: false, is_like_input: false }
    }

    pub(super) fn set_columns(&mut self, input: Columns, added: &[&str]) {
        let mut taken = input.names.clone();
        let mut claim = |name: &str| {
            let is_taken = |name: &str| taken.iter().any(|other| other.eq_ignore_ascii_case(name));
            let name = match is_taken(name) {
                true => unused_name(&format!("nonet_{name}"), is_taken).into_owned(),
                false => name.to_owned(),
            };
            taken.push(name.clone());
            name
        };
        self.added = added.iter().map(|name| claim(name)).collect();
        (self.layout, self.input) = (LAYOUT_COLUMNS.map(claim), input);
    }

    /// Whether the header has a place for a record's column `name`.
    pub(super) fn has_column(&self, name: &str) -> bool {
        name != self.input.puzzle() && self.input.names.iter().any(|own| own == name)
    }

    /// Whether a puzzle is written as the input had it. It `has_name` if it was in a column or a
    /// key.
    pub(super) fn keeps_spelling(&self, has_name: bool) -> bool {
        let is_same_format = self.format.has_header() == (self.input.delimiter != 0);
        self.is_like_input || has_name && is_same_format && self.input.cell_titles.is_empty()
    }

    /// The name that is written for the puzzle's column.
    fn puzzle_title(&self) -> &str {
        if self.input.renames_puzzle { "puzzle" } else { self.input.puzzle() }
    }

    /// The name that is written for one of a record's other columns.
    fn title<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let is_rival = self.input.renames_puzzle && is_puzzle_name(name);
        if is_rival { format!("{name}_original").into() } else { name.into() }
    }

    /// The titles of the input's column `name`, if it is to be written as a column for each cell.
    fn cell_titles(&self, name: &str) -> Option<&[String]> {
        let mut spread = self.input.cell_titles.iter().filter(|_| self.is_like_input);
        spread.find_map(|(own, titles)| (own == name).then_some(titles.as_slice()))
    }

    /// Those of the five items, one for each of the [`LAYOUT_COLUMNS`], that the header has.
    fn in_header<'a, T>(&self, items: &'a [T; 5]) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let Columns { shapes, layouts, constraints, .. } = self.input;
        let is_there = [shapes, layouts, layouts, layouts, constraints];
        items.iter().zip(is_there).filter_map(|(item, is_there)| is_there.then_some(item))
    }

    pub(super) fn header(&self, out: &mut Vec<u8>) {
        for (index, name) in self.input.names.iter().enumerate() {
            match self.cell_titles(name) {
                Some(titles) => titles.iter().for_each(|title| self.field(out, title)),
                None if index == self.input.puzzle => self.field(out, self.puzzle_title()),
                None => self.field(out, &self.title(name)),
            }
        }
        self.in_header(&self.layout).chain(&self.added).for_each(|name| self.field(out, name));
        end_with(out, b"\n");
    }

    pub(super) fn row(&self, out: &mut Vec<u8>, row: &Row<'_>) -> Losses {
        if self.format.has_header() {
            return self.csv_row(out, row);
        }
        self.json_row(out, row);
        Losses::NONE
    }

    fn csv_row(&self, out: &mut Vec<u8>, row: &Row<'_>) -> Losses {
        let mut placed = 0;
        for (index, name) in self.input.names.iter().enumerate() {
            let (mut value, mut spelling) = (&row.puzzle.0, row.puzzle.1);
            if index != self.input.puzzle {
                // Looking in the likely place first keeps a wide table from taking quadratic time.
                let likely = row.kept.get(index - usize::from(index > self.input.puzzle));
                let column = likely.into_iter().chain(row.kept).find(|column| column.name == *name);
                (value, spelling) = (column.map_or(&Value::Empty, Column::value), row.spelling);
                placed += usize::from(!matches!(value, Value::Empty));
            }
            match self.cell_titles(name) {
                Some(titles) => {
                    self.cell_fields(out, &text(value, spelling).unwrap_or_default(), titles.len())
                }
                None => self.value(out, value, spelling),
            }
        }
        if self.input.shapes || self.input.layouts || self.input.constraints {
            let layout = layout_values(row.layout);
            self.in_header(&layout).for_each(|value| self.value(out, value, row.spelling));
        }
        let added = row.added.iter().chain(iter::repeat(&Value::Empty)).take(self.added.len());
        added.for_each(|value| self.value(out, value, row.spelling));
        end_with(out, b"\n");

        let filled = row.kept.iter().filter(|column| !matches!(column.value, Value::Empty)).count();
        let layout = row.layout.map_or(Losses::NONE, Losses::of_layout);
        let held = (Losses::BOXES | Losses::REGIONS | Losses::RULES).when(self.input.layouts)
            | Losses::SHAPE.when(self.input.shapes)
            | (Losses::CONSTRAINTS | Losses::HOUSES).when(self.input.constraints);
        Losses::COLUMNS.when(placed < filled) | layout.without(held)
    }

    /// Spreads a grid over `count` fields. Its `text` has commas between the cells, or a symbol
    /// each.
    fn cell_fields(&self, out: &mut Vec<u8>, text: &str, count: usize) {
        let cells: Vec<&str> = match text.contains(',') || text.len() != count {
            true => text.splitn(count, ',').collect(),
            false => text.matches(|_| true).collect(),
        };
        cells
            .into_iter()
            .chain(iter::repeat(""))
            .take(count)
            .for_each(|cell| self.field(out, cell));
    }

    /// Appends a value as a field of CSV, and the delimiter.
    #[inline]
    fn value(&self, out: &mut Vec<u8>, value: &Value<'_>, spelling: Spelling<'_>) {
        let Some(cells) = plain_cells(value, spelling) else {
            return self.field(out, &text(value, spelling).unwrap_or_default());
        };
        spelling.cells(out, cells);
        out.push(self.delimiter());
    }

    /// Appends text as a field of CSV, and the delimiter.
    fn field(&self, out: &mut Vec<u8>, text: &str) {
        let text = csv::guarded(text);
        let text = if self.terminal { terminal::safe(&text) } else { Cow::from(&*text) };
        csv::write_field(out, &text);
        out.push(self.delimiter());
    }

    fn delimiter(&self) -> u8 {
        match self.format {
            Format::Tsv => b'\t',
            _ if self.is_like_input && self.input.delimiter == b';' => b';',
            _ => b',',
        }
    }

    fn json_row(&self, out: &mut Vec<u8>, row: &Row<'_>) {
        let (before, after) = row.kept.split_at(self.input.puzzle.min(row.kept.len()));
        let layout =
            row.layout.filter(|layout| !layout.is_classic()).map(|one| layout_values(Some(one)));
        let stated = self.layout.iter().zip(layout.iter().flatten());
        let ours = (stated.filter(|(_, value)| !matches!(value, Value::Empty)))
            .chain(self.added.iter().zip(row.added));
        // A key that the first records lacked may be one of ours.
        let is_ours =
            |name: &str| name == self.puzzle_title() || ours.clone().any(|(ours, _)| ours == name);
        let kept = |out: &mut Vec<u8>, columns: &[Column<'_>]| {
            for Column { name, value } in columns {
                json_member(out, &unused_name(&self.title(name), is_ours), value, row.spelling);
            }
        };
        out.push(b'{');
        kept(out, before);
        if !matches!(row.puzzle.0, Value::Empty) {
            json_member(out, self.puzzle_title(), &row.puzzle.0, row.puzzle.1);
        }
        kept(out, after);
        ours.clone().for_each(|(name, value)| json_member(out, name, value, row.spelling));
        end_with(out, b"}\n");
    }
}

/// Replaces the delimiter after the last field.
fn end_with(out: &mut Vec<u8>, end: &[u8]) {
    out.pop();
    out.extend_from_slice(end);
}

/// The values for [`LAYOUT_COLUMNS`], each empty where the default holds.
fn layout_values(layout: Option<&Layout>) -> [Value<'static>; 5] {
    let mut values = [const { Value::Empty }; 5];
    let Some(layout) = layout else { return values };
    let special = Losses::of_layout(layout);
    if let Some(shape) = layout.shape() {
        let json =
            || Value::Json(serde_json::to_string(shape).expect("a shape is plain data").into());
        values[0] = shape.name().map_or_else(json, Value::from);
    }
    if let Some(shape) = layout.box_shape().filter(|_| special.contains(Losses::BOXES)) {
        values[1] = shape.to_string().into();
    }
    if special.contains(Losses::REGIONS) {
        let regions = (0..layout.cell_count()).filter_map(|cell| layout.box_of(cell));
        // Letters, because a spreadsheet would round a long run of numerals.
        let letters = regions.clone().map(|region| ('a'..='z').nth(region));
        let numbers = || regions.map(|region| region.to_string()).collect::<Vec<_>>().join(",");
        values[2] = letters.collect::<Option<String>>().unwrap_or_else(numbers).into();
    }
    if special.contains(Losses::RULES) {
        let names: Vec<String> = layout.rules().iter().map(ToString::to_string).collect();
        values[3] = names.join(",").into();
    }
    if special.contains(Losses::CONSTRAINTS) || special.contains(Losses::HOUSES) {
        values[4] = stored::write(layout).map_or(Value::Empty, |list| Value::Json(list.into()));
    }
    values
}
