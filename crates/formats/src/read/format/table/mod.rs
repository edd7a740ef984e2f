//! Tables with a header and a puzzle a row.

pub(super) mod header;

use super::Finding;
use super::lines::is_remark;
use super::plain::Place;
use super::sniffer::Sample;
use crate::error::excerpt;
use crate::read::appearance::{is_grid_like, is_ruler, longest_cell_run};
use crate::read::cells::Cells;
use crate::read::csv;
use crate::read::keys::Key;
use crate::read::kind::{self, Kind};
use crate::read::rules::Stated;
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::read::text::{self, decode, tidy};
use crate::read::thresholds::{FEWEST_CELLS, LONGEST_CELL, OPENING_RECORDS};
use crate::record::Details;
use crate::value::unused_name;
use crate::{Column, Columns, ReadError, Unreadable, Value};
use nonet_escape::csv::unguarded;
use std::borrow::Cow;
use std::mem;
use std::ops::Range;

/// The values that are remembered as stating nothing. Looking through more costs more than it
/// saves.
const KNOWN_FIELDS: usize = 16;

type Field<'a> = Cow<'a, str>;

/// A header with a puzzle under it, where it promises one, comes before any other evidence.
pub(super) fn detect_proven(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    let Sample { seen, context, .. } = *sample;
    let header = sample.header.filter(|header| {
        sample.records.len() <= OPENING_RECORDS && header.is_proven(&header.rows(seen), context)
    });
    header.map_or(Ok(Finding::No), |header| header.settle(seen, context))
}

pub(crate) fn detect(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    match sample.header {
        Some(header) if sample.is_enough() => header.settle(sample.seen, sample.context),
        Some(_) => Ok(Finding::Wait),
        None => Ok(Finding::No),
    }
}

/// What the header and the first rows have shown.
#[derive(Clone, Default)]
pub(crate) struct Table {
    pub(crate) place: Place,
    pub(crate) header: String,
    /// Whether each line starts with the delimiter, as in Markdown.
    pub(crate) is_framed: bool,
    /// Whether each puzzle stands inside a prompt, which stays a column beside it.
    pub(crate) has_prompts: bool,
    /// Runs of fields that hold a cell each, with the fields in the order of the cells. A run
    /// counts as one column.
    pub(crate) cell_runs: Vec<(Range<usize>, Vec<usize>)>,
    /// Each run's name, and its titles in the order of the cells.
    pub(crate) cell_titles: Vec<(String, Vec<String>)>,
    pub(crate) names: Vec<String>,
    pub(crate) solution: Option<usize>,
    /// The columns that may state a rule, and whether a layout is all that each holds.
    pub(crate) rules: Vec<(usize, Key, bool)>,
}

impl Table {
    pub(crate) fn read(&self, row: &str, sink: &mut Sink) {
        let (line, fields, context) = (tidy(row), self.fields(row), sink.context());
        let field = |index: usize| fields.get(index).map_or("", |text| text.trim());
        let later_puzzle = if self.place.field == 0 { "" } else { field(self.place.field) };
        // The header states no rule itself: its names are taken with their values.
        if line == self.header || is_filler(&line, later_puzzle, context) {
            return;
        }
        let mut reading = Reading::new(sink.line, self.cells(&fields, context));
        if reading.cells.is_err()
            && !self.has_prompts
            && Self::is_footer(&fields, field(self.place.field), context)
        {
            return sink.skip_remark(&line);
        }
        for &(index, key, is_layout) in &self.rules {
            let (name, text) = (&self.names[index], field(index));
            let must_state =
                is_layout && matches!(key, Key::Box | Key::Regions) && !text.is_empty();
            if !reading.stated.take(key, name, text) && must_state {
                let cause = format!("holds {:?}, which states no layout", excerpt(text));
                reading.cells = Err(Unreadable::syntax(format!("the column {name:?} {cause}")));
            }
        }
        if sink.needs_details(&reading) {
            reading.details = self.details(fields.clone()).into_owned();
            reading.read_solution(self.solution.map(field), context);
        }
        sink.push(reading);
    }

    /// The fields of `row`, with each run of cells as one.
    pub(crate) fn fields<'a>(&self, row: &'a str) -> Vec<Field<'a>> {
        let mut fields = csv::fields(row, self.place.delimiter);
        if self.place.delimiter == b'|' {
            // The spaces and the backticks are layout.
            let bare = |text: Field<'a>| match text {
                Cow::Borrowed(text)
                    if self.is_framed || text.starts_with(' ') || text.ends_with(' ') =>
                {
                    text.trim().trim_matches('`').into()
                }
                text => text,
            };
            let is_framed = self.is_framed && row.trim_start().starts_with('|');
            fields = fields.into_iter().skip(is_framed.into()).map(bare).collect();
        }
        for (run, order) in self.cell_runs.iter().rev() {
            let cells = Vec::from_iter(order.iter().filter_map(|&at| Some(fields.get(at)?.trim())));
            let text = if cells.concat().is_empty() { String::new() } else { cells.join(",") };
            fields.splice(run.start.min(fields.len())..run.end.min(fields.len()), [text.into()]);
        }
        fields
    }

    pub(crate) fn cells(
        &self,
        row: &[Field<'_>],
        context: Context<'_>,
    ) -> Result<Cells, Unreadable> {
        let text = row.get(self.place.field).map_or("", |text| text);
        // With a column a cell, one field too many has moved all the later cells.
        let extra = row.iter().skip(self.names.len()).filter(|text| !text.trim().is_empty());
        match (self.cell_runs.first().map(|(run, _)| run.len()), extra.count()) {
            _ if self.has_prompts => context.read_field(text),
            (Some(expected), extra @ 1..) if self.has_cell_columns() => {
                Err(Unreadable::CellCount { found: expected + extra, expected })
            }
            (Some(_), _) if text.contains(',') && self.has_cell_columns() => {
                context.read_cells(&Vec::from_iter(tidy(text).split(',')))
            }
            _ => context.read_text(text),
        }
    }

    /// Whether the puzzle is a run of fields with a cell each.
    fn has_cell_columns(&self) -> bool {
        self.cell_titles.iter().any(|(name, _)| Some(name) == self.names.get(self.place.field))
    }

    /// Whether a row that holds no puzzle is a sentence or a line of totals. `own` is its field in
    /// the puzzles' column.
    fn is_footer(fields: &[Field<'_>], own: &str, context: Context<'_>) -> bool {
        let mut filled = fields.iter().map(|text| text.trim()).filter(|text| !text.is_empty());
        let Some(first) = filled.next() else { return false };
        let word = text::first_word(first).to_ascii_lowercase();
        let is_total = first.to_ascii_lowercase().starts_with(&word)
            && text::is_among("total totals sum average avg mean median", &word);
        let is_text =
            |text: &str| !context.is_grid(text) && longest_cell_run(text) < 2 * FEWEST_CELLS;
        let is_prose = |text: &str| text.contains(' ') && kind::of(text, context) == Kind::Title;
        let are_texts = filled.clone().all(is_text);
        // A spreadsheet adds up the solutions too.
        let is_total =
            is_total && !word.is_empty() && (are_texts || own.is_empty() || own == first);
        let is_sentence = is_prose(first) && is_remark(first) && are_texts;
        is_text(first) && (is_total || is_sentence && (own == first || filled.all(is_prose)))
    }

    /// What a column states, if a layout is all that it holds.
    fn layout_key(&self, column: usize) -> Option<Key> {
        self.rules
            .iter()
            .find_map(|&(index, key, is_layout)| (index == column && is_layout).then_some(key))
    }

    /// Whether a row, which has no quotes, states nothing. `plain` lists fields known not to.
    pub(super) fn is_plain(&self, row: &[u8], plain: &mut Vec<(usize, Vec<u8>)>) -> bool {
        let ends = memchr::memchr_iter(self.place.delimiter, row).chain([row.len()]);
        let mut fields =
            ends.scan(0, |at, end| Some(&row[mem::replace(at, end + 1)..end])).enumerate();
        self.rules.iter().all(|&(index, key, is_layout)| {
            let text = fields
                .find(|field| field.0 == index)
                .map_or(&[][..], |(_, text)| text.trim_ascii());
            if text.is_empty() || plain.iter().any(|known| (known.0, &*known.1) == (index, text)) {
                return true;
            }
            let mut stated = Stated::default();
            stated.take(key, &self.names[index], decode(text).trim());
            let is_plain = stated.is_empty() && !is_layout;
            plain.extend((is_plain && plain.len() < KNOWN_FIELDS).then(|| (index, text.to_vec())));
            is_plain
        })
    }

    pub(crate) fn columns(&self) -> Columns {
        let kept = (0..self.names.len()).filter(|&index| self.layout_key(index).is_none());
        let mut keys = (0..self.names.len()).filter_map(|index| self.layout_key(index));
        let mut names = Vec::from_iter(kept.clone().map(|index| self.names[index].clone()));
        let puzzle =
            kept.take_while(|&index| self.has_prompts || index != self.place.field).count();
        if self.has_prompts {
            names.push(
                unused_name("puzzle", |name| self.names.iter().any(|own| own == name)).into_owned(),
            );
        }
        Columns {
            names,
            puzzle,
            shapes: keys.clone().any(|key| key == Key::Shape),
            layouts: keys.clone().any(|key| !matches!(key, Key::Constraints | Key::Shape)),
            constraints: keys.any(|key| key == Key::Constraints),
            delimiter: self.place.delimiter,
            cell_titles: self.cell_titles.clone(),
            ..Columns::default()
        }
    }

    /// All but the solution's cells.
    pub(crate) fn details<'a>(&'a self, fields: Vec<Field<'a>>) -> Details<'a> {
        let name = self.names.get(self.place.field).filter(|_| !self.has_prompts).map(Cow::from);
        let mut details = Details { name, ..Details::default() };
        for (index, text) in fields.into_iter().enumerate() {
            let is_empty = || text.trim().is_empty();
            let is_applied = |&(at, key, is_layout): &(usize, Key, bool)| {
                let is_taken = || Stated::default().take(key, &self.names[at], &text);
                at == index
                    && (is_layout && is_empty() || (is_layout || !key.is_ours()) && is_taken())
            };
            let name: Cow<'_, str> = match self.names.get(index) {
                _ if index == self.place.field && !self.has_prompts => {
                    let is_guarded = unguarded(&text).len() < text.len();
                    details.source = if is_guarded { text[1..].to_owned().into() } else { text };
                    continue;
                }
                Some(name) if !self.rules.iter().any(is_applied) => name.into(),
                None if !is_empty() => format!("column_{}", index + 1).into(),
                _ => continue,
            };
            let value = match Value::from_field(text) {
                Value::Json(grid) if Some(index) == self.solution && grid.len() > LONGEST_CELL => {
                    Value::Text(grid)
                }
                value => value,
            };
            details.columns.push(Column { name, value });
        }
        details
    }
}

/// Whether a line of a table is empty, a border or a comment. An id may start with `#` too, so it
/// is no comment if it has a `later_puzzle`.
fn is_filler(line: &str, later_puzzle: &str, context: Context<'_>) -> bool {
    let dashes = || line.split(['|', '+']).filter(|column| column.contains('-')).count();
    let is_border = line.chars().all(|c| "-|+: ".contains(c)) && dashes() > 1;
    let is_comment = text::is_comment(line) && !is_grid_like(later_puzzle);
    text::is_empty_row(line) || is_border || is_comment || is_ruler(line, context)
}
