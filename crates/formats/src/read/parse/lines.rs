//! A puzzle a line.
//!
//! Titles and a count may come before the first puzzle. Later, a sentence, a link or a line such as
//! `Level: easy` is skipped with one warning, and any other line is a record. Sides may be mixed.
//! Ids, ratings and remarks are kept as the columns `id` and `note`. A remark may state a rule.

use super::drawings::Drawings;
use super::sink::{Reading, Sink};
use crate::read::dialect::Lines;
use crate::read::sniff::shapes::is_ruler;
use crate::read::sniff::{Context, Fields, Label, kind};
use crate::read::syntax::text::{is_comment, is_delimiter, is_empty_row, wording};
use crate::read::syntax::{Kind, csv};
use crate::record::Details;
use crate::{Column, Value, variants};
use std::ops::Range;

impl Lines {
    pub(super) fn fields<'a>(&self, line: &'a str, context: Context<'_>) -> Fields<'a> {
        Fields::new(line, context, self.has_solutions.then_some(self.place.field))
    }

    /// Reads one of the first lines, which may yet show a drawing among the puzzles.
    pub(super) fn read_opening(&mut self, line: &str, drawings: &mut Drawings, sink: &mut Sink) {
        if drawings.is_unused() && sink.fits_as_regions(line) {
            return sink.take_regions(line.trim());
        }
        let fields = self.fields(line, sink.context());
        if !self.is_column && kind::is_drawn(&fields, sink.context()) {
            return drawings.read(line, sink);
        }
        drawings.finish(sink);
        self.learn(&fields);
        self.read_fields(&fields, sink);
    }

    pub(super) fn read(&self, line: &str, sink: &mut Sink) {
        self.read_fields(&self.fields(line, sink.context()), sink);
    }

    fn read_fields(&self, fields: &Fields<'_>, sink: &mut Sink) {
        let (line, context) = (fields.text, sink.context());
        let is_comment = is_comment(line) && !line.starts_with(|c| context.is_given_symbol(c));
        if is_empty_row(line) || is_comment || is_ruler(line, context) {
            return;
        }
        let mut reading = fields.reading(sink.line, sink);
        reading.stated.is_andoku |= self.is_andoku;
        let is_text = reading.cells.is_err() && !fields.has_grid && !self.is_column;
        if is_text && self.title.as_ref().is_some_and(|title| *title == wording(line)) {
            sink.skip(line);
        } else if is_text && kind::of(line, context) == Kind::Title && kind::is_remark(line) {
            sink.confirm_pairs();
            if !sink.has_remarks && !sink.is_paired {
                sink.warn(sink.line, "this is text and no puzzle, so lines like it are skipped");
            }
            // What one chunk has met must not change how another is read.
            sink.has_remarks |= sink.offset.is_none();
            sink.skip(line);
        } else if self.is_column {
            sink.push(reading);
        } else {
            sink.push_or_pair(reading, Label::of(line));
        }
    }
}

impl Fields<'_> {
    pub(super) fn reading(&self, line: u64, sink: &Sink) -> Reading {
        let mut reading = Reading::new(line, self.cells(sink.context()));
        reading.stated = self.stated.clone();
        if sink.needs_details(&reading) {
            reading.details = self.details();
            reading.read_solution(self.solution_text(), sink.context());
        }
        reading
    }

    /// All but the solution's cells.
    pub(super) fn details(&self) -> Details {
        let mut columns = self.columns("id", 0..self.puzzle.start);
        let position = columns.len();
        let solution = self.solution_text().map(|text| text.to_owned().into());
        columns.extend(solution.map(|value| Column { name: "solution".to_owned(), value }));
        columns.extend(self.columns("note", self.notes..self.text.len()));
        let rest = Some(self.rest).filter(|rest| !rest.is_empty()).map(Value::from_field);
        columns.extend(rest.map(|value| Column { name: "comment".to_owned(), value }));
        columns.extend(variants::columns(self.puzzle_text()));
        let end = if self.stated.is_empty() { self.puzzle.end } else { self.notes };
        let source = self.text[self.puzzle.start..end].to_owned();
        Details { columns, source, position, ..Details::default() }
    }

    /// The fields in `span`, less the solution, as `name`, `name_2` and so on. Text that white
    /// space sets off is prose, and stays whole.
    fn columns(&self, name: &str, span: Range<usize>) -> Vec<Column> {
        let solution = self.solution.clone().unwrap_or(span.end..span.end);
        let within = |at: usize| at.clamp(span.start, span.end);
        let mut values = Vec::new();
        for part in [span.start..within(solution.start), within(solution.end)..span.end] {
            let text = self.text[part].trim_matches(' ');
            let mut ends = [text.chars().next(), text.chars().next_back()].into_iter().flatten();
            match ends.find(|&end| is_delimiter(end) || matches!(end, ':' | '|')) {
                Some(delimiter) => {
                    let inner =
                        text.strip_prefix(delimiter).unwrap_or(text).trim_end_matches(delimiter);
                    let fields = csv::fields(inner, delimiter as u8);
                    values.extend(fields.iter().map(|field| Value::from_field(field.trim())));
                }
                None => values.push(Value::from_field(text.trim_start_matches(['#', '=', ' ']))),
            }
            while values.pop_if(|value| *value == Value::Empty).is_some() {}
        }
        let name = |number| if number == 1 { name.to_owned() } else { format!("{name}_{number}") };
        (1..).map(name).zip(values).map(|(name, value)| Column { name, value }).collect()
    }
}
