//! Finds a table's header, and what its columns hold.
//!
//! The delimiter is a comma, semicolon, tab or bar, and titles may stand above the header. Numbered
//! columns such as `c0`…`c80` hold a cell each, and a second run of them is the solution.

use super::Table;
use crate::read::appearance::is_cell_header;
use crate::read::format::Finding;
use crate::read::format::plain::Place;
use crate::read::format::rows::{FirstRows, Rows};
use crate::read::format::vote::{SampleLine, Vote};
use crate::read::keys::Key;
use crate::read::kind::Kind;
use crate::read::names::{self, Content};
use crate::read::rules::Stated;
use crate::read::spelling::Context;
use crate::read::text::{Token, most_common, numbers, side_of, tidy, wording, words};
use crate::read::thresholds::*;
use crate::read::usual::Usual;
use crate::read::{csv, limits, prompt};
use crate::value::unused_name;
use crate::{ColumnError, InputFormat, ReadError, ReadOptions};
use nonet_escape::csv::unguarded;
use std::collections::HashSet;
use std::ops::Range;

pub(crate) const DELIMITERS: [u8; 4] = *b",;\t|";

pub(crate) fn is_title(line: &SampleLine) -> bool {
    line.kind == Kind::Title || is_cell_header(&line.text)
}

/// Whether `line` is a header of single letters, such as `a,b`. Alone it looks like a row of a
/// large grid, so it takes a `next` line with a whole puzzle in as many fields to tell.
pub(crate) fn is_lettered(line: &str, next: &SampleLine) -> bool {
    let is_letter =
        |word: &str| matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let fits = |delimiter| {
        let count = csv::fields(line, delimiter).len();
        count >= words(line).count().max(2) && count == csv::fields(&next.text, delimiter).len()
    };
    matches!(next.vote, Vote::Puzzle)
        && words(line).all(is_letter)
        && (2..FEWEST_CELLS).contains(&words(line).count())
        && DELIMITERS.into_iter().any(fits)
}

/// A line that may be a header.
#[derive(Clone)]
pub(crate) struct Header {
    index: usize,
    delimiter: u8,
    titles: Vec<String>,
    /// Whether each line starts with the delimiter, as in Markdown.
    is_framed: bool,
}

impl Header {
    /// The last of the lines `before` the first `record` that names a puzzle's column, or else the
    /// last title if it has the shape of that record.
    pub(crate) fn find(
        before: &[SampleLine],
        record: Option<&str>,
        options: &ReadOptions,
    ) -> Option<Self> {
        options.format.is_none_or(|format| format == InputFormat::Csv).then_some(())?;
        let lines = (0..before.len()).rev().filter(|&index| is_title(&before[index]));
        let last = lines.clone().next()?;
        let split = |index: usize, delimiter: u8| {
            let titles = csv::fields(&before[index].text, delimiter);
            let titles = titles.iter().map(|title| unguarded(tidy(title).trim()).to_owned());
            let is_framed = delimiter == b'|' && before[index].text.trim_start().starts_with('|');
            Self { index, delimiter, titles: titles.skip(is_framed.into()).collect(), is_framed }
        };
        let fields = |header: &Self| {
            let fields = record.map_or(Vec::new(), |row| csv::fields(row, header.delimiter));
            Vec::from_iter(fields.into_iter().skip(header.is_framed.into()))
        };
        let mut headers = (lines.take(MOST_ROWS))
            .flat_map(|index| DELIMITERS.map(|delimiter| split(index, delimiter)))
            .filter(|header| (2..=limits::COLUMNS).contains(&header.titles.len()))
            // Cells with no titles of their own are a line of numbers.
            .filter(|header| {
                let cells = fields(header).into_iter().filter(|text| Token::is_cell(text.trim()));
                cells.count() < LONGEST_BRACKETED_ROW || !cell_runs(&header.titles).is_empty()
            });
        let is_named = |header: &Self| {
            let has = |test: &dyn Fn(&str) -> bool| header.titles.iter().any(|title| test(title));
            let fits = fields(header).len() != 1
                || has(&|title| names::is_solution_name(title) || Key::of(title).is_rule());
            fits && has(&|title| {
                options.column.as_deref() == Some(title)
                    || names::is_puzzle_name(title) && !title.contains(' ')
            })
        };
        let has_shape = |header: &Self| {
            let filled = header.titles.iter().filter(|title| !title.is_empty()).count();
            let extra = fields(header).len().checked_sub(header.titles.len());
            header.index == last && filled > 1 && extra.is_some_and(|extra| extra <= 1)
        };
        headers.clone().find(is_named).or_else(|| headers.find(has_shape))
    }

    /// The rows under it.
    pub(crate) fn rows<'a>(&self, seen: &'a [SampleLine]) -> Vec<&'a str> {
        let lines = seen[self.index + 1..].iter().filter(|line| {
            line.is_record() || !matches!(line.kind, Kind::Gap | Kind::Delimiters | Kind::Border)
        });
        lines.map(|line| line.text.as_str()).collect()
    }

    /// Whether `row`, which ends where it would with this `delimiter`, is surely one of its rows.
    pub(crate) fn has_row(&self, row: &str, delimiter: u8, context: Context<'_>) -> bool {
        let is_named = || {
            delimiter == b'|'
                || self
                    .titles
                    .iter()
                    .any(|title| names::is_puzzle_name(title) || prompt::is_name(title))
        };
        let has_lines = row.trim_end().contains('\n');
        delimiter == self.delimiter
            && csv::fields(row, delimiter).len() > 1
            && (has_lines || is_named() && self.is_proven(&[row], context))
    }

    /// Whether one of `rows` has a puzzle where the header promises one, however odd the row looks
    /// on its own.
    pub(super) fn is_proven(&self, rows: &[&str], context: Context<'_>) -> bool {
        let Ok(table) = self.table(rows, context) else { return false };
        let is_named = names::is_puzzle_name(&table.names[table.place.field])
            || context.options.column.is_some();
        let proves = |row: &&str| match table.cells(&table.fields(row), context) {
            // Sixteen cells may as well be one row of a sheet.
            Ok(cells) if !table.cell_runs.is_empty() => cells.repeats() > 0,
            Ok(cells) if is_named => cells.side() > 1,
            Ok(cells) => cells.side() >= SMALLEST_SIDE && cells.givens.contains(&0),
            Err(_) => false,
        };
        rows.iter().any(proves)
    }

    pub(crate) fn settle(
        &self,
        seen: &[SampleLine],
        context: Context<'_>,
    ) -> Result<Finding, ReadError> {
        let (rows, mut usual) = (self.rows(seen), Usual::default());
        let table = Table { header: seen[self.index].text.clone(), ..self.table(&rows, context)? };
        let cells = rows.iter().map(|row| table.cells(&table.fields(row), context));
        cells.flatten().for_each(|cells| usual.learn(&cells));
        Ok(Finding::after(self.index, usual, FirstRows::new(Rows::Table(table))))
    }

    fn table(&self, rows: &[&str], context: Context<'_>) -> Result<Table, ColumnError> {
        let place = Place { field: 0, delimiter: self.delimiter, is_table: true };
        let mut table = Table { place, is_framed: self.is_framed, ..Table::default() };
        // Beside a column of puzzles, numbered ones are features or a model's scores.
        let has_grid = |at: usize| {
            rows.iter().any(|row| {
                table.fields(row).get(at).is_some_and(|text| context.is_grid(text.trim()))
            })
        };
        let has_own =
            (0..self.titles.len()).any(|at| is_own_puzzle_name(&self.titles[at]) && has_grid(at));
        table.cell_runs = cell_runs(&self.titles);
        table
            .cell_runs
            .retain(|(run, _)| !has_own || names::is_solution_name(&self.titles[run.start]));
        let mut titles = self.titles.clone();
        for (number, (run, _)) in table.cell_runs.iter().enumerate().rev() {
            let is_solution = names::is_solution_name(&titles[run.start]);
            let follows_puzzle = number > 0 && !names::is_puzzle_name(&titles[run.start]);
            let name = if is_solution || follows_puzzle { "solution" } else { "puzzle" };
            titles.splice(run.clone(), [name.to_owned()]);
        }
        let rows: Vec<_> = rows.iter().map(|row| table.fields(row)).collect();
        let values = |column: usize| rows.iter().filter_map(move |row| row.get(column));
        let content = |column: usize| {
            let name = titles.get(column).map_or("", String::as_str);
            let contents = values(column).map(|text| context.content(name, text));
            let grids = contents.filter(|&content| content != Content::Other);
            most_common(grids).unwrap_or(Content::Other)
        };
        let contents = Vec::from_iter((0..=titles.len()).map(content));
        let content = |column: usize| contents.get(column).copied().unwrap_or(Content::Other);
        let is_unused = |column: usize| values(column).all(|text| text.trim().is_empty());
        let is_used = |&at: &usize| !titles[at].is_empty() || !is_unused(at);
        titles.truncate((0..titles.len()).rfind(is_used).unwrap_or(0) + 1);
        // R writes each row's name first, with no title above it.
        if let Some(named) = titles.iter().position(|title| names::is_puzzle_name(title))
            && rows.iter().all(|row| row.len() == titles.len() + 1)
            && (content(named), content(named + 1)) == (Content::Other, Content::OpenGrid)
        {
            titles.insert(0, String::new());
        }
        let names = distinct_names(titles);
        let mut merged = 0;
        for (run, order) in &table.cell_runs {
            let titles = order.iter().map(|&at| self.titles[at].clone()).collect();
            table.cell_titles.extend(names.get(run.start - merged).cloned().zip(Some(titles)));
            merged += run.len() - 1;
        }
        let columns: Vec<_> = names.iter().map(String::as_str).zip((0..).map(content)).collect();
        let puzzle = match names::choose_puzzle(&columns, context.options.column.as_deref()) {
            // A table of solutions alone is a table of full puzzles.
            Err(error @ ColumnError::NoPuzzle { .. }) => {
                columns.iter().position(|&(_, content)| content != Content::Other).ok_or(error)?
            }
            chosen => chosen?,
        };
        (table.place.field, table.solution) = (puzzle, names::choose_solution(&columns, puzzle));
        table.has_prompts = columns[puzzle].1 == Content::Prompt;
        let rule = |index: usize| {
            let (name, mut texts) = (&names[index], values(index).map(|text| text.trim()));
            let (key, mut stated) = (Key::of(name), Stated::default());
            texts.clone().for_each(|text| _ = stated.take(key, name, text));
            // A column of numbers or grids stays one, and need not slow the reading of every row.
            let is_number = |text: &str| text.parse::<f64>().is_ok();
            let is_settled = columns[index].1 != Content::Other || texts.clone().any(is_number);
            let is_watched =
                key.is_rule() || !stated.is_empty() || key != Key::Harmless && !is_settled;
            let states = |text: &str| text.is_empty() || Stated::default().take(key, name, text);
            is_watched.then(|| (index, key, key.is_ours() && texts.all(states)))
        };
        table.rules = (0..names.len()).filter(|&index| index != puzzle).filter_map(rule).collect();
        Ok(Table { names, ..table })
    }
}

fn distinct_names(titles: Vec<String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(title, number): (String, usize)| {
        let name = match title.as_str() {
            "" => format!("column_{number}"),
            name if taken.contains(name) => format!("{name}_{number}"),
            _ => title,
        };
        let name = unused_name(&name, |name| taken.contains(name)).into_owned();
        taken.insert(name.clone());
        name
    };
    titles.into_iter().zip(1..).map(name).collect()
}

/// Whether a table with these `titles` has a column for each cell of its puzzles.
pub fn has_cell_titles(titles: &[String]) -> bool {
    !cell_runs(titles).is_empty() && !titles.iter().any(|title| is_own_puzzle_name(title))
}

/// Whether `title` names the puzzle's column, and is not one of a run such as `puzzle_7`.
fn is_own_puzzle_name(title: &str) -> bool {
    names::is_puzzle_name(title) && !title.contains(|c: char| c.is_ascii_digit())
}

/// The runs of numbered titles, such as `c0`…`c80` or `A1`…`I9`, that make one grid or two.
fn cell_runs(titles: &[String]) -> Vec<(Range<usize>, Vec<usize>)> {
    let stem = |title: &String| {
        let stem = Some(wording(title)).filter(|stem| stem.len() < title.len())?;
        Some(if stem.len() == 1 { "A".to_owned() } else { stem })
    };
    let is_grid = |count: usize| count >= FEWEST_CELLS && side_of(count).is_some();
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in titles.chunk_by(|one, next| stem(one).is_some() && stem(one) == stem(next)) {
        let size = if is_grid(run.len()) { run.len() } else { run.len().div_ceil(2) };
        if is_grid(size) && run.len().is_multiple_of(size) {
            for first in (start..start + run.len()).step_by(size) {
                let mut order = Vec::from_iter(first..first + size);
                // Sorted as text, `c10` comes before `c2`. Two coordinates show no sure order.
                let is_index = |&at: &usize| {
                    numbers(&titles[at]).len() == 1
                        && wording(&titles[at]) == wording(&titles[first])
                };
                if order.iter().all(is_index) {
                    order.sort_by_cached_key(|&at| numbers(&titles[at])[0]);
                }
                runs.push((first..first + size, order));
            }
        }
        start += run.len();
    }
    runs
}
