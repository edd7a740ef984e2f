use crate::read::is_puzzle_name;
use crate::{Losses, Records};
use nonet_grid::Layout;

/// Records that each have keys of their own would otherwise make a table of quadratic size.
const MOST_COLUMNS: usize = 1000;

/// The columns of a table, which a [`Writer`](crate::Writer) must know before its first row.
///
/// The default is one column, `puzzle`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub(crate) names: Vec<String>,
    /// Which of `names` holds the puzzle.
    pub(crate) puzzle: usize,
    /// The name of the one that holds their stored solutions.
    pub(crate) solution: Option<String>,
    /// Whether the puzzles need a column for their shapes.
    pub(crate) shapes: bool,
    /// Whether the puzzles need columns for their boxes, regions and rules.
    pub(crate) layouts: bool,
    /// Whether they need one for their constraints and extra houses.
    pub(crate) constraints: bool,
    /// What the input has between its fields, or 0 if it has no header.
    pub(crate) delimiter: u8,
    /// The grids that the input spreads over a column for each cell, and the titles of those.
    pub(crate) cell_titles: Vec<(String, Vec<String>)>,
    /// Whether the puzzles' column is to be written under the name `puzzle`.
    pub(crate) renames_puzzle: bool,
    /// Their types, if the input is Parquet.
    #[cfg(feature = "parquet")]
    pub(crate) kinds: crate::parquet_kind::Kinds,
}

impl Columns {
    /// The names in order, with the puzzle's among them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The name of the one that holds the puzzles.
    pub fn puzzle(&self) -> &str {
        &self.names[self.puzzle]
    }

    /// The name of the one that holds their stored solutions, or is named as if it did.
    pub fn solution(&self) -> Option<&str> {
        self.solution.as_deref()
    }

    /// The grids that the input spreads over a column for each cell: each one's name, and its
    /// titles in the order of the cells.
    pub fn cell_titles(&self) -> &[(String, Vec<String>)] {
        &self.cell_titles
    }

    /// Makes room to state `layout`, unless the side alone implies it.
    #[must_use]
    pub fn with_layout(mut self, layout: &Layout) -> Self {
        let needs = Losses::of_layout(layout);
        self.shapes |= needs.contains(Losses::SHAPE);
        self.layouts |= !needs.without(Losses::CONSTRAINTS).without(Losses::SHAPE).is_empty();
        self.constraints |= needs.contains(Losses::CONSTRAINTS) || needs.contains(Losses::HOUSES);
        self
    }

    /// Makes room for all that `records` hold.
    #[must_use]
    pub fn with_records(mut self, records: &Records) -> Self {
        records.column_names().for_each(|name| self.add(&name));
        let batches = records.runs().filter_map(|run| run.batch().ok());
        batches.fold(self, |columns, batch| columns.with_layout(batch.layout()))
    }

    /// Makes room for the columns of another input too. Its puzzles join this one's.
    #[must_use]
    pub fn with_input(mut self, mut other: Self) -> Self {
        other.names.remove(other.puzzle);
        other.names.iter().for_each(|name| self.add(name));
        self.solution = self.solution.or(other.solution);
        self.shapes |= other.shapes;
        self.layouts |= other.layouts;
        self.constraints |= other.constraints;
        self.cell_titles.retain(|titles| other.cell_titles.contains(titles));
        self
    }

    /// Makes sure that a reader will find the puzzles in their column, with another column of
    /// puzzles beside it. If the name leaves doubt, as it does if the user `had_to_pick` the
    /// column, it is written as `puzzle`, and any rival gets the suffix `_original`.
    #[must_use]
    pub fn with_plain_puzzle_name(mut self, had_to_pick: bool) -> Self {
        self.renames_puzzle = had_to_pick || !is_puzzle_name(self.puzzle());
        self
    }

    /// Whether the input is a table of text, such as CSV, whose fields have no types.
    pub fn has_header(&self) -> bool {
        self.delimiter != 0
    }

    /// Whether the input is a table with tabs between its fields.
    pub fn has_tabs(&self) -> bool {
        self.delimiter == b'\t'
    }

    pub(crate) fn add(&mut self, name: &str) {
        if self.names.len() < MOST_COLUMNS && !self.names.iter().any(|known| known == name) {
            self.names.push(name.to_owned());
        }
    }
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            names: vec!["puzzle".to_owned()],
            puzzle: 0,
            solution: None,
            shapes: false,
            layouts: false,
            constraints: false,
            delimiter: 0,
            cell_titles: Vec::new(),
            renames_puzzle: false,
            #[cfg(feature = "parquet")]
            kinds: Vec::new(),
        }
    }
}
