//! Finds the puzzle on a line that has no header to explain it.
//!
//! It is the first field that looks like a grid, or else a run of separated cells, or else a 9×9
//! inside a field such as a link. A second grid is the stored solution, unless the first is full
//! and completes it: then the solution came first. A map of regions or a constraint string beside
//! the puzzle is part of it.

use crate::read::appearance::{
    has_other_blank, is_common_side, is_grid_like, is_numeric, is_scientific,
};
use crate::read::areas::are_regions;
use crate::read::cells::Cells;
use crate::read::keys::Key;
use crate::read::overlapping;
use crate::read::rules::{Stated, may_state};
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::read::text::{self, Token, is_candidate_list, is_delimiter, side_of, unwrap};
use crate::read::thresholds::*;
use crate::read::{csv, diagnose};
use crate::record::Details;
use crate::symbols::is_blank;
use crate::{Column, InputFormat, Unreadable, Value, variants};
use std::borrow::Cow;
use std::ops::Range;

/// A line, taken apart.
#[derive(Default)]
pub(crate) struct Fields<'a> {
    pub(crate) text: &'a str,
    pub(crate) puzzle: Range<usize>,
    pub(crate) solution: Option<Range<usize>>,
    /// Where the notes start, past any fields that state the layout.
    pub(crate) notes: usize,
    pub(crate) stated: Stated,
    /// What stands on the other side of a constraint string, and so outside `text`.
    pub(crate) rest: &'a str,
    /// Whether anything on the line looks like a whole grid.
    pub(crate) has_grid: bool,
    /// How many fields come before the puzzle.
    pub(crate) position: usize,
}

impl<'a> Fields<'a> {
    /// `usual` is the puzzle's position, in an input whose lines carry solutions.
    pub(crate) fn new(text: &'a str, context: Context<'_>, usual: Option<usize>) -> Self {
        let beside = variants::items_beside(text).and_then(|[before, items, after]| {
            let mut line =
                [(before, after), (after, before)].into_iter().find_map(|(own, rest)| {
                    let line = Self { rest, ..Self::divide(own, context, usual) };
                    line.cells(context).is_ok().then_some(line).filter(|line| line.has_grid)
                })?;
            line.stated.notations.push(items.to_owned());
            Some(line)
        });
        let mut line = beside.unwrap_or_else(|| Self::divide(text, context, usual));
        let notes = &line.text[line.notes..];
        let solution = line.solution_text().filter(|_| may_state(notes.as_bytes()));
        let notes = solution.map_or(notes.into(), |text| Cow::from(notes.replace(text, "")));
        if line.stated.take(Key::Note, "", notes.trim_matches([' ', ',', ';', '\t'])) {
            line.notes = line.text.len();
        }
        line
    }

    fn divide(text: &'a str, context: Context<'_>, usual: Option<usize>) -> Self {
        let (puzzle, notes) = (0..text.len(), text.len());
        let mut line = Self { text, puzzle, notes, has_grid: true, ..Self::default() };
        if overlapping::is_line(text) && context.options.column.is_none() || has_other_blank(text) {
            return line;
        } else if let Some(notation) = variants::Notation::of(text) {
            let end = notation.end(text);
            let later = split(&text[end..], context).into_iter();
            let solution = later.map(|span| end + span.start..end + span.end).find(|span| {
                is_grid_like(&text[span.clone()]) && is_most(span.len(), CLASSIC_CELLS)
            });
            return Self { puzzle: 0..end, solution, notes: end, ..line };
        }
        let spans = split(text, context);
        let words = Vec::from_iter(spans.iter().map(|span| unwrap(&text[span.clone()])));
        let grids = Vec::from_iter((0..words.len()).filter(|&at| context.is_grid(words[at])));
        let chosen = context.options.column.as_ref().and_then(|text| text.parse::<usize>().ok());
        let expected = context.expected_side().map(|side| side * side);
        // A grid that is much shorter than another on its line is a numeric id.
        let longest = grids.iter().map(|&at| words[at].len()).max().unwrap_or(0);
        let full = longest.min(expected.unwrap_or(CLASSIC_CELLS));
        let is_full = |&at: &usize| is_most(words[at].len(), full) || is_scientific(words[at]);
        let first = grids.iter().copied().find(is_full);
        let is_whole = |at: usize| words[at].contains(',') || side_of(words[at].len()).is_some();
        let is_jigsaw = |at: usize| {
            words[at]
                .split_at_checked(words[at].len() / 2)
                .is_some_and(|(givens, regions)| are_regions(regions, givens.len()))
        };
        if chosen.is_none() && !first.is_some_and(|at| is_whole(at) || is_jigsaw(at)) {
            if let Some(run) = run_of_cells(text, &spans, &words, context) {
                line.take_run(&spans[run.clone()], &words[run.clone()]);
                return Self { position: run.start, notes: line.puzzle.end, ..line };
            } else if let Some(puzzle) = embedded_grid(text, &spans) {
                return Self { position: spans.len(), notes: puzzle.end, puzzle, ..line };
            }
        }
        let grid = chosen.map(|number| number.saturating_sub(1)).or(first);
        line.has_grid = grid.is_some_and(|index| grids.contains(&index));
        // With no grid, take a field of just the right length, or else what is left of a first one.
        let tiny = words.iter().position(|word| Some(word.len()) == expected);
        let is_remnant =
            |word: &&&str| words.len() < FEWEST_CELLS && is_numeric(&word.replace(',', ""));
        let remnant = words.first().filter(is_remnant).map(|_| 0);
        let Some(mut index) = grid.or(tiny).or(remnant) else { return line };
        let next = grids.iter().copied().find(|&next| next > index);
        match (next, usual) {
            _ if chosen.is_some() => {}
            (Some(next), _) if completes(words[index], words[next]) => {
                (line.solution, index) = (Some(spans[index].clone()), next)
            }
            // A full grid alone, further along than puzzles stand, is the solution of a lost
            // puzzle.
            (None, Some(usual)) if usual < index && !words[index].contains(is_blank) => {
                index = usual
            }
            _ => {}
        }
        line.puzzle = spans.get(index).cloned().unwrap_or(text.len()..text.len());
        (line.position, line.notes) = (index, line.puzzle.end);
        line.notes += line.stated.take_andoku_fields(&text[line.notes..], line.puzzle.len());
        // Interactive Sudoku Solver takes a jigsaw's regions after its givens, with or without a
        // gap.
        let (middle, end) = (line.puzzle.start + line.puzzle.len() / 2, line.puzzle.end);
        let is_regions = |span: &Range<usize>, cells: usize| {
            text.get(span.clone()).is_some_and(|word| are_regions(word, cells))
        };
        let mut later = spans.iter().skip(index + 1).filter(|_| line.notes == end);
        let regions = later.find(|span| is_regions(span, line.puzzle.len()));
        if let Some(span) = regions {
            line.stated.regions = Some(text[span.clone()].to_owned());
            line.notes = if regions == spans.get(index + 1) { span.end } else { end };
        } else if is_regions(&(middle..end), middle - line.puzzle.start) {
            (line.stated.regions, line.puzzle.end) = (Some(text[middle..end].to_owned()), middle);
        }
        let is_solution = |span: &Range<usize>| {
            span.start >= line.notes
                && Some(span) != regions
                && is_most(span.len(), line.puzzle.len().min(CLASSIC_CELLS))
                && variants::Notation::of(&text[span.clone()]).is_none()
        };
        let later = grids.iter().map(|&index| spans[index].clone()).find(is_solution);
        Self { solution: line.solution.or(later), ..line }
    }

    /// Takes these fields as the puzzle, or as the puzzle and then its solution.
    fn take_run(&mut self, spans: &[Range<usize>], words: &[&str]) {
        let are_groups = words.iter().all(|word| word.len() >= LONGEST_CELL);
        let cells = if are_groups { words.concat().len() } else { words.len() };
        let half = words.len() / 2;
        let is_pair = words.len().is_multiple_of(2)
            && cells.is_multiple_of(2)
            && side_of(cells / 2).is_some_and(|side| side >= SMALLEST_SIDE)
            && words[half..].iter().all(|word| !word.contains('.') && !matches!(*word, "" | "0"));
        let end = spans[spans.len() - 1].end;
        self.puzzle = spans[0].start..if is_pair { spans[half - 1].end } else { end };
        (self.solution, self.has_grid) =
            (is_pair.then(|| spans[half].start..end), cells >= FEWEST_CELLS);
    }

    pub(crate) fn puzzle_text(&self) -> &'a str {
        &self.text[self.puzzle.clone()]
    }

    pub(crate) fn solution_text(&self) -> Option<&'a str> {
        self.solution.clone().map(|span| unwrap(&self.text[span]))
    }

    pub(crate) fn cells(&self, context: Context<'_>) -> Result<Cells, Unreadable> {
        let status = text::status_word(self.text);
        if let Some(word) = status.filter(|&word| !self.has_grid || word == "unreadable") {
            return Err(Unreadable::Status { word });
        }
        let cells = context.read_text(self.puzzle_text())?;
        // HoDoKu's library has `:technique:digits:grid:removed candidates:` and more.
        let is_hodoku =
            self.text.starts_with(':') && self.text[..self.puzzle.start].matches(':').count() == 3;
        match self.text[self.puzzle.end..].split(':').nth(1) {
            Some(removed) if is_hodoku => cells.without_candidates(removed),
            _ if cells.side() == 1 && context.options.format.is_none() => {
                Err(diagnose::other_side(1, context.expected_side()))
            }
            _ => Ok(cells),
        }
    }
}

/// Whether `full` has no blank, and is `open` with its blanks filled in.
fn completes(full: &str, open: &str) -> bool {
    let fits = |(digit, given)| !is_blank(digit) && (digit == given || is_blank(given));
    let agree = full.len() == open.len() && full.chars().zip(open.chars()).all(fits);
    agree && full != open && !open.chars().all(is_blank)
}

/// The fields before any `#`. Two delimiters in a row enclose an empty field; spaces do not.
fn split(text: &str, context: Context<'_>) -> Vec<Range<usize>> {
    let is_gap = |c: char| {
        (is_delimiter(c) || matches!(c, ' ' | ':' | '|' | '=' | '#')) && !context.is_given_symbol(c)
    };
    let (mut spans, mut at, mut awaits_field) = (Vec::new(), 0, true);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if !is_gap(first) {
            let quoted = rest.strip_prefix('"').and_then(|inside| Some(inside.find('"')? + 2));
            let length = quoted.or_else(|| rest.find(is_gap)).unwrap_or(rest.len());
            spans.push(at..at + length);
            (at, awaits_field) = (at + length, false);
        } else if first == '#' && !text[..at].contains("://") {
            return spans;
        } else {
            let is_empty = is_delimiter(first) && std::mem::replace(&mut awaits_field, true);
            spans.extend(is_empty.then_some(at..at));
            at += 1;
        }
    }
    spans.extend((awaits_field && !spans.is_empty()).then_some(at..at));
    spans
}

/// A 9×9 inside a field that has a word too, such as a link or a call in a program.
fn embedded_grid(text: &str, spans: &[Range<usize>]) -> Option<Range<usize>> {
    spans.iter().find_map(|span| {
        let field = &text[span.clone()];
        let mut pieces = field.split(|c: char| !c.is_alphanumeric() && !is_blank(c));
        let grid = pieces.find(|piece| piece.len() == CLASSIC_CELLS && is_numeric(piece))?;
        let start = span.start + field.find(grid)?;
        (field.len() > grid.len() + 1).then_some(start..start + grid.len())
    })
}

/// The fields that make a grid together: separated cells, or groups of symbols. Groups must be
/// regular or long, so that a rating beside a short puzzle never completes it.
fn run_of_cells(
    text: &str,
    spans: &[Range<usize>],
    words: &[&str],
    context: Context<'_>,
) -> Option<Range<usize>> {
    let run_from = |start: usize, belongs: &dyn Fn(&str) -> bool| {
        start..start + words[start..].iter().take_while(|word| belongs(word)).count()
    };
    let separator = |index: usize| text[spans[index - 1].end..spans[index].start].trim_matches(' ');
    let is_group = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || is_blank(c));
    let length = |run: &Range<usize>| words[run.clone()].concat().len();
    let starts = 0..words.len().min(MOST_OTHER_FIELDS);
    let is_likely = |side: usize| side >= CLASSIC_SIDE && is_common_side(side);
    let fits = |side| context.expected_side().map_or(is_likely(side), |usual| usual == side);
    let groups = starts.clone().filter(|&at| words[at].len() >= LONGEST_CELL).find_map(|start| {
        let regular = run_from(start, &|word| is_group(word) && word.len() == words[start].len());
        let long = run_from(start, &|word| is_group(word) && word.len() >= CLASSIC_SIDE);
        let are_marks = words[regular.clone()].iter().all(|word| is_candidate_list(word));
        let is_regular = regular.len() >= SMALLEST_SIDE && length(&regular) > LONGEST_SYMBOL_ROW;
        let is_joined = long.clone().skip(1).all(|index| matches!(separator(index), "" | "|"));
        let is_split = long.len() > 1 && is_joined && side_of(length(&long)).is_some_and(fits);
        is_regular.then_some(regular).or(is_split.then_some(long)).filter(|_| !are_marks)
    });
    if groups.is_some() && context.options.format != Some(InputFormat::Numbers) {
        return groups;
    }
    let is_cell = |word: &str| Token::is_cell(word.trim_matches(['[', ']', '(', ')']));
    let mut run = starts.map(|at| run_from(at, &is_cell)).find(|run| run.len() >= SMALLEST_SIDE)?;
    // A rating or a count may follow the cells, set off by another separator.
    let is_alike = |&index: &usize| separator(index) == separator(run.start + 1);
    let alike = 1 + run.clone().skip(1).take_while(is_alike).count();
    if alike >= FEWEST_CELLS && side_of(alike).is_some() && run.len() - alike < MOST_OTHER_FIELDS {
        run.end = run.start + alike;
    }
    // An id may come before them, if it is too large to be a cell.
    let side = side_of(run.len() - 1).filter(|&side| side >= SMALLEST_SIDE);
    run.start +=
        usize::from(side.zip(words[run.start].parse().ok()).is_some_and(|(side, id)| side < id));
    let is_main =
        run.len() >= FEWEST_CELLS && words.iter().all(|word| word.len() <= LONGEST_SYMBOL_ROW);
    (length(&run) > 0 && (run.len() == words.len() || is_main)).then_some(run)
}

impl<'a> Fields<'a> {
    pub(crate) fn reading(&self, line: u64, sink: &Sink) -> Reading {
        let mut reading = Reading::new(line, self.cells(sink.context()));
        reading.stated = self.stated.clone();
        if sink.needs_details(&reading) {
            reading.details = self.details().into_owned();
            reading.read_solution(self.solution_text(), sink.context());
        }
        reading
    }

    /// All but the solution's cells.
    pub(crate) fn details(&self) -> Details<'a> {
        let mut columns = self.columns("id", 0..self.puzzle.start);
        let position = columns.len();
        columns.extend(self.solution_text().map(|text| Column::new("solution", text)));
        columns.extend(self.columns("note", self.notes..self.text.len()));
        let rest = Some(self.rest).filter(|rest| !rest.is_empty()).map(Value::from_field);
        columns.extend(rest.map(|value| Column::new("comment", value)));
        variants::add_columns(self.puzzle_text(), &mut columns);
        let end = if self.stated.is_empty() { self.puzzle.end } else { self.notes };
        let source = self.text[self.puzzle.start..end].into();
        Details { columns, source, position, ..Details::default() }
    }

    /// The fields in `span`, less the solution, as `name`, `name_2` and so on. Text that white
    /// space sets off is prose, and stays whole.
    fn columns(&self, name: &str, span: Range<usize>) -> Vec<Column<'a>> {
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
                    values.extend(
                        fields.iter().map(|field| Value::from_field(field.trim().to_owned())),
                    );
                }
                None => values.push(Value::from_field(text.trim_start_matches(['#', '=', ' ']))),
            }
            while values.pop_if(|value| *value == Value::Empty).is_some() {}
        }
        let name = |number| if number == 1 { name.to_owned() } else { format!("{name}_{number}") };
        (1..).map(name).zip(values).map(|(name, value)| Column::new(name, value)).collect()
    }
}
