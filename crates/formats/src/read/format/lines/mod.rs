//! A puzzle a line.
//!
//! Titles and a count may come before the first puzzle. Later, a sentence, a link or a line such as
//! `Level: easy` is skipped with one warning, and any other line is a record. Sides may be mixed.
//! Ids, ratings and remarks are kept as the columns `id` and `note`. A remark may state a rule.

mod fields;

pub(super) use fields::Fields;

use super::drawing::Drawings;
use super::plain::Place;
use super::rows::{FirstRows, Rows};
use super::sniffer::Sample;
use super::vote::SampleLine;
use super::{Finding, Format};
use crate::read::appearance::{self, is_ruler, longest_cell_run};
use crate::read::kind::{self, Kind};
use crate::read::names::is_puzzle_name;
use crate::read::sink::{Label, Sink};
use crate::read::spelling::Context;
use crate::read::text::{self, is_comment, is_empty_row, is_object, sole_blank, unwrap, wording};
use crate::read::thresholds::FEWEST_CELLS;
use crate::read::usual::Usual;
use crate::{ColumnError, ReadError, Unreadable};

/// It takes whatever the other formats leave.
pub(crate) fn detect(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    let (records, context) = (&sample.records, sample.context);
    if !sample.is_enough() && !is_clear(records, context) {
        return Ok(Finding::Wait);
    }
    let wanted = context.options.column.as_deref();
    let before = sample.preamble;
    let is_name = |line: &SampleLine| [Some("puzzle"), wanted].contains(&Some(unwrap(&line.text)));
    let name = before.iter().rposition(is_name);
    if let Some(wanted) = wanted.filter(|text| name.is_none() && text.parse::<usize>().is_err()) {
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
    let is_numbered = |title: &&SampleLine| title.text.contains(|c: char| c.is_ascii_digit());
    let mut lines = Lines {
        is_column: name.is_some(),
        is_andoku: before.iter().any(|line| line.text.contains("Andoku")),
        has_letter_labels: title.is_some_and(|title| kind::is_letter_label(&title.text)),
        title: title.filter(is_numbered).map(|title| wording(&title.text)),
        ..Lines::default()
    };
    let mut usual = Usual::default();
    for line in records.iter().filter(|line| !is_object(line.text.as_bytes())) {
        let fields = Fields::new(&line.text, context, None);
        lines.learn(&fields);
        fields.cells(context).iter().for_each(|cells| usual.learn(cells));
    }
    // What looked like a ruler is an empty grid if the puzzles have its mark as their blank.
    let is_empty_grid = |line: &SampleLine| {
        let is_ruler = |context| appearance::is_ruler(&line.text, context);
        is_ruler(context) && !is_ruler(Context::new(context.options, usual))
    };
    let is_whole =
        |line: &SampleLine| usual.side.is_some_and(|side| side * side == line.text.len());
    let first = before[..preamble].iter().position(|line| is_whole(line) && is_empty_grid(line));
    Ok(Finding::after(first.unwrap_or(preamble), usual, FirstRows::new(Rows::Lines(lines))))
}

/// Whether the last of these lines shows how to read them all. It does not if its alphabet is
/// in doubt, or if it is the first and may be the solution of a lost puzzle.
fn is_clear(records: &[&SampleLine], context: Context<'_>) -> bool {
    let Some(last) = records.last() else { return false };
    let fields = Fields::new(&last.text, context, None);
    match fields.cells(context) {
        Ok(cells) => records.len() > 1 || fields.position == 0 || cells.givens.contains(&0),
        Err(cause) => !matches!(cause, Unreadable::AmbiguousAlphabet { .. }),
    }
}

/// What the first lines have shown, with no header to name their fields.
#[derive(Clone, Default)]
pub(crate) struct Lines {
    pub(crate) place: Place,
    pub(crate) has_solutions: bool,
    /// Whether the lines are the one column of a table, so that each of them is a record.
    pub(crate) is_column: bool,
    pub(crate) is_andoku: bool,
    /// The wording of a numbered title, such as `Grid`, which may recur between puzzles.
    pub(crate) title: Option<String>,
    /// Whether a letter stood over the first puzzle, so that one over another is no remnant.
    pub(crate) has_letter_labels: bool,
}

impl Lines {
    /// Takes one of the input's first lines as a pattern for the rest.
    fn learn(&mut self, line: &Fields<'_>) {
        if line.has_grid && !self.has_solutions {
            let delimiter = line.text.bytes().find(|byte| b" \t,;:".contains(byte)).unwrap_or(b' ');
            self.place = Place { field: line.position, delimiter, is_table: false };
            self.has_solutions = line.solution.is_some();
        }
    }

    pub(crate) fn fields<'a>(&self, line: &'a str, context: Context<'_>) -> Fields<'a> {
        Fields::new(line, context, self.has_solutions.then_some(self.place.field))
    }

    /// Reads one of the first lines, which may yet show a drawing among the puzzles.
    pub(super) fn read_opening(&mut self, line: &str, drawings: &mut Drawings, sink: &mut Sink) {
        let fields = self.fields(line, sink.context());
        if !self.is_column && is_drawn(&fields, sink.context()) {
            return drawings.read(line, sink);
        }
        drawings.finish(sink);
        self.learn(&fields);
        self.read_fields(&fields, sink);
    }

    pub(crate) fn read(&self, line: &str, sink: &mut Sink) {
        self.read_fields(&self.fields(line, sink.context()), sink);
    }

    fn read_fields(&self, fields: &Fields<'_>, sink: &mut Sink) {
        let (line, context) = (fields.text, sink.context());
        if is_comment(line) && !line.starts_with(|c| context.is_given_symbol(c)) {
            return sink.skip(line);
        } else if is_empty_row(line) || is_ruler(line, context) {
            return;
        }
        let mut reading = fields.reading(sink.line, sink);
        reading.stated.is_andoku |= self.is_andoku;
        let is_text = reading.cells.is_err() && !fields.has_grid && !self.is_column;
        let is_label = || {
            self.title.as_ref().is_some_and(|title| *title == wording(line))
                || self.has_letter_labels && kind::is_letter_label(line)
        };
        if is_text && is_label() {
            sink.skip(line);
        } else if is_text && kind::of(line, context) == Kind::Title && is_remark(line) {
            sink.confirm_pairs();
            sink.skip_remark(line);
        } else if self.is_column {
            sink.push(reading);
        } else {
            let is_variant = reading.cells.as_ref().is_ok_and(|cells| cells.variant.is_some());
            sink.push_or_pair(reading, if is_variant { Label::Bare } else { Label::of(line) });
        }
    }
}

/// Whether a title among puzzles is a statistic, a link or a footer. Any other is more likely what
/// is left of a puzzle.
pub(super) fn is_remark(title: &str) -> bool {
    let title = title.trim();
    let is_statistic =
        text::label(title).is_some_and(|(name, value)| value.is_empty() || !is_puzzle_name(name));
    // A few plain words in lower case are more likely a placeholder than a sentence.
    let is_plain = title.chars().all(|c| c.is_lowercase() || c == ' ');
    let is_sentence = title.contains(' ') && text::first_word(title).len() > 1 && !is_plain;
    let is_end = ["end", "eof"].iter().any(|word| title.eq_ignore_ascii_case(word));
    let is_link = title.contains("://") || title.starts_with("www.");
    let has_cells =
        longest_cell_run(title) >= FEWEST_CELLS || title.trim_end_matches('.').contains("..");
    (is_statistic || is_sentence || is_end || is_link) && !has_cells
}

/// Whether `line`, in an input with a puzzle a line, belongs to a drawing instead.
fn is_drawn(line: &Fields<'_>, context: Context<'_>) -> bool {
    let words = text::words(line.text);
    let widths = [Some(words.clone().count()), Some(words.map(str::len).sum())];
    let blank = context.usual.spelling.and_then(|spelling| spelling.blank);
    let is_drawn = match kind::of(line.text, context) {
        Kind::Border => sole_blank(line.text).is_none_or(|sole| Some(sole) != blank),
        Kind::Row => context.options.format.is_none() && widths.contains(&context.expected_side()),
        kind => kind == Kind::Gap,
    };
    is_drawn && line.cells(context).is_err() || is_ruler(line.text, context)
}
