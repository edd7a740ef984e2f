//! Divides a file into replies. They are matched to the puzzles by their order, so nothing may be
//! skipped: an empty line or a refusal is a reply too.

use super::{find_grid_of, json, table};
use crate::read::read_text;
use crate::{Column, ReadOptions, Reader, Record, RecordView, Value};
use serde_json::Value as Json;
use std::collections::{HashMap, HashSet};

/// How many rows show what a file holds.
const SAMPLE: usize = 300;

/// What a model or a solver has answered, with a row for each puzzle. Unless it is a table, it has
/// no names, and the replies are in column 0.
#[derive(Clone, Debug, Default)]
pub struct Replies {
    names: Vec<String>,
    /// The fields that each row has, with their columns' places among the names.
    rows: Vec<Vec<(usize, String)>>,
    /// They take the place of the rows where there is no text. An unreadable one has no cells.
    grids: Vec<Vec<u8>>,
    /// The columns whose fields may be lists of [several replies](Value::replies).
    lists: Vec<usize>,
}

impl Replies {
    /// Reads a file of lines, drawn grids, CSV, JSON or `.npy`. `first` is the first readable
    /// puzzle, and `column` the name of the replies' column, if the caller knows it.
    ///
    /// # Errors
    /// If the file is damaged. The text says how.
    pub fn read(
        bytes: &[u8],
        column: Option<&str>,
        first: RecordView<'_>,
        is_only_puzzle: bool,
    ) -> Result<Self, String> {
        let Some(text) = read_text(bytes).map_err(|error| error.to_string())? else {
            return Ok(Self { grids: grids(bytes)?.1, ..Self::default() });
        };
        // Puzzles of several sizes may be mixed.
        let mut sizes = Vec::from_iter(first.onward().take(SAMPLE).filter(|r| r.puzzle().is_ok()));
        let size = |one: &RecordView<'_>| one.puzzle().map_or(0, |puzzle| puzzle.givens().len());
        sizes.sort_by_cached_key(size);
        sizes.dedup_by_key(|one| size(one));
        let has_grid = |text: &str| sizes.iter().any(|&like| grid_in(text, like).is_some());

        if let Some(items) = json::items(&text, is_only_puzzle, &has_grid)? {
            return Ok(Self::of_json(items));
        } else if let Some((names, rows)) = table::find(&text, column, &has_grid) {
            return Self::of_table(names, rows);
        } else if let Some(column) = column {
            let first = String::from_iter(text.chars().take_while(|&c| c != '\n').take(200));
            return Err(format!("there is no column {column:?}; its first line is {first:?}"));
        }
        let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE);
        let with_grid = lines().filter(|line| has_grid(line)).count();
        // As in `c0,c1,c2`, above a column for each cell.
        let first = text.lines().next().filter(|line| !line.contains(' ') && !has_grid(line));
        let has_cell_titles = first.is_some_and(|line| line.split(',').count() >= 16);
        let has_words = text.contains(char::is_lowercase);
        Ok(if is_only_puzzle && has_words && 2 * with_grid <= lines().count() {
            Self::of_texts([text])
        } else if (with_grid == 0 || has_cell_titles)
            && let Ok((starts, grids)) = grids(bytes)
        {
            Self::of_drawings(&text, &starts, grids, &has_grid)
        } else {
            Self::of_texts(text.lines().map(str::to_owned))
        })
    }

    /// The columns beside `first` and the puzzles that were read with it.
    pub fn beside(first: RecordView<'_>) -> Self {
        let member = |Column { name, value }: Column<'_>| (name.into_owned(), value.to_text());
        Self::of_members(
            first.onward().take(SAMPLE).map(|one| one.columns().into_iter().map(member)),
        )
    }

    fn of_texts(texts: impl IntoIterator<Item = String>) -> Self {
        Self { rows: texts.into_iter().map(|text| vec![(0, text)]).collect(), ..Self::default() }
    }

    /// Each drawn grid with the text up to the next, since that may take it back.
    fn of_drawings(
        text: &str,
        starts: &[u64],
        grids: Vec<Vec<u8>>,
        has_grid: &dyn Fn(&str) -> bool,
    ) -> Self {
        let mut texts = vec![String::new(); starts.len()];
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            texts[starts.partition_point(|&start| start <= number).saturating_sub(1)]
                .push_str(line);
        }
        // The reader knows drawings that no reply has, such as those with empty cells.
        match texts.iter().zip(&grids).all(|(text, grid)| grid.is_empty() || has_grid(text)) {
            true => Self::of_texts(texts),
            false => Self { grids, ..Self::default() },
        }
    }

    fn of_json(items: Vec<Json>) -> Self {
        if !items.iter().any(|item| item.is_object() && item.get("role").is_none()) {
            let lists = Vec::from_iter(items.iter().any(Json::is_array).then_some(0));
            let texts = items.into_iter().map(|item| json::text(item).unwrap_or_default());
            return Self { lists, ..Self::of_texts(texts) };
        }
        let members = items.iter().filter_map(Json::as_object).flatten();
        let lists: HashSet<_> =
            members.filter(|one| one.1.is_array()).map(|one| one.0.clone()).collect();
        let table = Self::of_members(items.into_iter().map(|item| {
            let members =
                if let Json::Object(members) = item { members } else { Default::default() };
            members.into_iter().map(|(key, value)| (key, json::text(value)))
        }));
        let lists = (0..table.names.len()).filter(|&at| lists.contains(&table.names[at])).collect();
        Self { lists, ..table }
    }

    /// A table whose rows name their own fields.
    fn of_members(rows: impl Iterator<Item: Iterator<Item = (String, Option<String>)>>) -> Self {
        let (mut names, mut places) = (Vec::new(), HashMap::new());
        let mut field = |(name, text): (String, Option<String>)| {
            let place = *places.entry(name).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() - 1
            });
            Some((place, text?))
        };
        let rows = rows.map(|row| row.filter_map(&mut field).collect()).collect();
        Self { names, rows, ..Self::default() }
    }

    fn of_table(names: Vec<String>, mut rows: Vec<table::Row>) -> Result<Self, String> {
        // The fields have moved, so that a stored solution may stand in the replies' column.
        let is_long =
            |row: &table::Row| row.iter().skip(names.len()).any(|text| !text.trim().is_empty());
        if let Some(number) = rows.iter().position(is_long).map(|row| row + 1) {
            return Err(format!(
                "row {number} has more fields than there are columns; put its text in quotes"
            ));
        }
        // A line of spaces is no row, unless the table has only one column.
        rows.retain(|row| {
            names.len() == 1 || row.len() > 1 || row[0].contains(char::is_alphanumeric)
        });
        let rows = rows.into_iter().map(|row| row.into_iter().enumerate().collect()).collect();
        let lists =
            (0..names.len()).filter(|&at| Column::names_several_replies(&names[at])).collect();
        Ok(Self { names, rows, lists, ..Self::default() })
    }

    /// The names of its columns.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How many rows it has, with and without the blank ones at its end.
    pub fn counts(&self) -> (usize, usize) {
        let is_used =
            |row: &Vec<(usize, String)>| row.iter().any(|(_, text)| !text.trim().is_empty());
        let used = self.rows.iter().rposition(is_used).map_or(0, |last| last + 1);
        (self.rows.len() + self.grids.len(), used + self.grids.len())
    }

    /// The text of a field, which is empty if there is none.
    pub fn field(&self, row: usize, column: usize) -> &str {
        let fields = self.rows.get(row).map_or(&[][..], Vec::as_slice);
        fields.iter().find(|field| field.0 == column).map_or("", |field| &field.1)
    }

    /// A field as a reply, whose [final answer](Value::final_answer) can be graded.
    pub fn reply(&self, row: usize, column: usize) -> Value<'_> {
        match self.grids.get(row) {
            Some(grid) => Value::Grid(grid),
            None if self.lists.contains(&column) => Value::Json(self.field(row, column).into()),
            None => self.field(row, column).into(),
        }
    }

    /// The column of replies. `first` is the puzzle of the row `start`.
    ///
    /// # Errors
    /// As for [`Column::of_replies`].
    pub fn find_column(
        &self,
        first: RecordView<'_>,
        start: usize,
        has_puzzles: bool,
    ) -> Result<usize, String> {
        let rows = first.onward().zip(self.rows.iter().skip(start)).filter_map(|(record, row)| {
            let mut fields = vec![""; self.names.len()];
            for (column, text) in row.iter().filter(|field| field.0 < self.names.len()) {
                fields[*column] = text;
            }
            Some((record.puzzle().ok()?, record.alphabet(), fields))
        });
        Column::of_replies(&self.names, rows, has_puzzles)
    }

    /// Whether a column holds the puzzles: it has one of the first in any order, and no full grid.
    pub fn has_puzzles(&self, column: usize, first: RecordView<'_>, start: usize) -> bool {
        let puzzles = || first.onward().take(SAMPLE).filter_map(|one| one.puzzle().ok());
        let grids =
            || (start..start + SAMPLE).filter_map(|row| grid_in(self.field(row, column), first));
        grids().all(|grid| grid.contains(&0))
            && grids().any(|grid| puzzles().any(|puzzle| puzzle.givens() == grid))
    }
}

/// The lines where the grids of an array or of drawings start, and their cells.
fn grids(bytes: &[u8]) -> Result<(Vec<u64>, Vec<Vec<u8>>), String> {
    // What a reply says about rules changes none.
    let reader = Reader::new(bytes, &ReadOptions::new().ignore_unknown(true));
    let grid = |record: Record| {
        (record.line(), record.puzzle().map(|puzzle| puzzle.givens().to_vec()).unwrap_or_default())
    };
    let grids = reader.and_then(|reader| reader.records().map(|record| record.map(grid)).collect());
    grids.map_err(|error| error.to_string())
}

/// A grid in `text` of the size and symbols of the puzzle in `like`.
fn grid_in(text: &str, like: RecordView<'_>) -> Option<Vec<u8>> {
    find_grid_of(text, like.puzzle().ok()?.layout(), like.alphabet())
}
