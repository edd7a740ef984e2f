//! A table of replies, from CSV or JSON, and the choice of its column.

use super::json;
use crate::terminal;
use anyhow::{Context, Result, anyhow, ensure};
use nonet::formats::{Column, RecordView};
use serde_json::Value as Json;
use std::collections::HashMap;

/// How many rows show what a file holds.
pub(super) const SAMPLE: usize = 300;

/// How many lines of titles or comments may stand above a header.
const MOST_TITLES: usize = 10;

#[derive(Default)]
pub(super) struct Table {
    pub(super) names: Vec<String>,
    /// The fields that each row has, with their columns' places among the names.
    rows: Vec<Vec<(usize, String)>>,
}

impl Table {
    /// A table whose rows name their own fields.
    pub(super) fn of_members(rows: impl Iterator<Item = Vec<(String, Option<String>)>>) -> Self {
        let (mut names, mut places) = (Vec::new(), HashMap::new());
        let mut field = |(name, text): (String, Option<String>)| {
            let place = *places.entry(name).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() - 1
            });
            Some((place, text?))
        };
        let rows = rows.map(|row| row.into_iter().filter_map(&mut field).collect()).collect();
        Self { names, rows }
    }

    pub(super) fn of_json(items: Vec<Json>) -> Self {
        Self::of_members(items.into_iter().map(|item| match item {
            Json::Object(members) => {
                members.into_iter().map(|(key, value)| (key, json::text(value))).collect()
            }
            _ => Vec::new(),
        }))
    }

    /// The table in `text`, unless its lines are replies, which may have commas too.
    pub(super) fn of_csv(
        text: &str,
        wanted: Option<&str>,
        has_grid: &dyn Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        let mut rest = text;
        for line in text.split_inclusive('\n').take(MOST_TITLES) {
            for delimiter in *b",\t;| " {
                let reader = || {
                    let mut builder = csv::ReaderBuilder::new();
                    builder.delimiter(delimiter).flexible(true).has_headers(false);
                    builder.from_reader(rest.as_bytes()).into_records()
                };
                let sample: Vec<_> = reader().take(MOST_TITLES).collect::<Result<_, _>>()?;
                let Some((first, others)) = sample.split_first() else { return Ok(None) };
                let (names, skip) =
                    if delimiter != b' ' && is_header(first, others, wanted, has_grid) {
                        (first.iter().map(|name| name.trim().to_owned()).collect(), 1)
                    } else if has_grid_columns(&sample, delimiter, has_grid) {
                        let width = sample.iter().map(csv::StringRecord::len).max().unwrap_or(0);
                        ((1..=width).map(|number| format!("column_{number}")).collect(), 0)
                    } else {
                        continue;
                    };
                return Self::of_rows(names, reader().skip(skip)).map(Some);
            }
            if has_grid(line) {
                break;
            }
            rest = &rest[line.len()..];
        }
        Ok(None)
    }

    fn of_rows(
        names: Vec<String>,
        rows: impl Iterator<Item = csv::Result<csv::StringRecord>>,
    ) -> Result<Self> {
        let fields = |(row, number): (csv::Result<csv::StringRecord>, usize)| {
            let fields = Vec::from_iter(row?.iter().map(str::to_owned).enumerate());
            // The fields have moved, so that a stored solution may stand in the replies' column.
            ensure!(
                fields.iter().skip(names.len()).all(|(_, text)| text.trim().is_empty()),
                "row {number} has more fields than there are columns; put its text in quotes"
            );
            Ok(fields)
        };
        let mut rows: Vec<_> = rows.zip(1..).map(fields).collect::<Result<_>>()?;
        // A line of spaces is no row, unless the table has only one column.
        rows.retain(|row| {
            names.len() == 1 || row.len() > 1 || row[0].1.contains(char::is_alphanumeric)
        });
        Ok(Self { names, rows })
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn is_blank(&self, row: usize) -> bool {
        self.rows[row].iter().all(|(_, text)| text.trim().is_empty())
    }

    pub(super) fn field(&self, row: usize, column: usize) -> &str {
        let fields = self.rows.get(row).map_or(&[][..], Vec::as_slice);
        fields.iter().find(|field| field.0 == column).map_or("", |field| &field.1)
    }

    /// Finds the column of replies in the table `name`, and says which it is. `first` is the
    /// puzzle of the row `start`.
    pub(super) fn choose(
        &self,
        name: &str,
        first: RecordView<'_>,
        start: usize,
        has_puzzles: bool,
    ) -> Result<usize> {
        let rows = first.onward().zip(self.rows.iter().skip(start)).filter_map(|(record, row)| {
            let mut fields = vec![""; self.names.len()];
            for (column, text) in row.iter().filter(|field| field.0 < self.names.len()) {
                fields[*column] = text;
            }
            Some((record.puzzle().ok()?, record.alphabet(), fields))
        });
        let column = Column::of_replies(&self.names, rows, has_puzzles).map_err(|cause| {
            let or = if has_puzzles { ", or their file with --answers" } else { "" };
            anyhow!("{name}: {cause}; name the replies' column with --answer-column{or}")
        })?;
        terminal::message(format_args!("{name}: grading the column {:?}", self.names[column]));
        Ok(column)
    }
}

pub(super) fn place_of(name: &str, names: &[String]) -> Result<usize> {
    (names.iter().position(|other| other == name))
        .or_else(|| names.iter().position(|other| other.eq_ignore_ascii_case(name)))
        .with_context(|| format!("there is no column {name:?}; it has {}", names.join(", ")))
}

/// Whether `first` names the columns of the `others`, and is not a reply such as "Sorry, I cannot".
fn is_header(
    first: &csv::StringRecord,
    others: &[csv::StringRecord],
    wanted: Option<&str>,
    has_grid: &dyn Fn(&str) -> bool,
) -> bool {
    let names = Vec::from_iter(first.iter().map(str::trim));
    if let Some(wanted) = wanted.filter(|wanted| !wanted.starts_with("column_")) {
        return names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
    }
    let is_name = |name: &&str| {
        name.split(' ').count() <= 4
            && !name.contains([',', '\t', ';', '|', '!', '='])
            && !has_grid(name)
    };
    // A lone name could as well be a reply such as "unsolvable", unless it is a usual one.
    let is_usual = |name: &&str| {
        let name = name.to_ascii_lowercase();
        let is_word = name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        is_word && USUAL_NAMES.iter().any(|usual| name.contains(usual))
    };
    // A title is padded with empty fields, and a sentence has a space after its comma.
    let is_title = 2 * names.iter().filter(|name| name.is_empty()).count() > names.len();
    let is_sentence = first.iter().any(|name| name.starts_with(' '));
    let fits = |row: &csv::StringRecord| row.len() >= names.len();
    let has_grids = || others.iter().any(|row| row.iter().any(has_grid));
    names.iter().all(is_name)
        && !is_title
        && (names[0].is_empty() || names.iter().any(|name| name.contains(char::is_alphabetic)))
        && match names.len() {
            // "Solution" may also be the heading of a drawn grid.
            1 => is_usual(&names[0]) && (has_grids() || !names[0].starts_with(char::is_uppercase)),
            _ if 2 * others.iter().filter(|row| fits(row)).count() <= others.len() => false,
            _ => names.iter().any(is_usual) || has_grids() && !is_sentence,
        }
}

const USUAL_NAMES: [&str; 7] =
    ["pred", "answer", "response", "reply", "output", "completion", "solution"];

/// Whether rows with no header have a column of bare grids, and grids in another too. Read as
/// lines, they would give the stored solution wherever the reply has no grid.
fn has_grid_columns(
    rows: &[csv::StringRecord],
    delimiter: u8,
    has_grid: &dyn Fn(&str) -> bool,
) -> bool {
    let is_bare = |text: &str| !text.contains(char::is_lowercase) && has_grid(text);
    let is_column = |column| rows.iter().all(|row| row.get(column).is_some_and(is_bare));
    let has_two = |row: &csv::StringRecord| row.iter().filter(|text| has_grid(text)).count() > 1;
    // Spaces also part a reply's grids, so there the first must be a puzzle, with blanks.
    let is_puzzle = |row: &csv::StringRecord| row[0].contains(['.', '0']);
    (0..rows[0].len()).any(is_column)
        && rows.iter().any(has_two)
        && (delimiter != b' ' || is_column(0) && rows.iter().all(is_puzzle))
}
