//! What sniffing decides about an input. These are plain values, which parsing obeys.
//!
//! Drawings and documents show little in their first line, so the rest of their dialect comes from
//! their first record: a [`Style`](super::syntax::Style) for drawn rows, and [`Roles`] for the keys
//! of an object or the attributes of an element. A later record that does not fit is sniffed, and
//! sets it anew. A bare list is always judged by its own shape.

use super::keys::Key;
use crate::ColumnError;
use crate::symbols::Symbols;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub(crate) family: Family,
    /// How many lines of titles and headers come before the first record.
    pub(crate) preamble: usize,
    pub(crate) usual: Usual,
}

#[derive(Clone, Debug)]
pub(crate) enum Family {
    Rows(Rows),
    Drawings,
    Triples(Triples),
    Satdoku,
    /// One constraint string over many lines.
    Items,
    /// Either data, in which every value is a record, or a program, whose other lists mean nothing.
    Lists {
        is_data: bool,
    },
    Xml,
}

/// The families whose records can be read apart from each other.
#[derive(Clone, Debug)]
pub(crate) enum Rows {
    Lines(Lines),
    Table(Table),
}

impl Rows {
    pub(crate) fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }
}

/// What the named values of an object or an element are for.
#[derive(Clone, Debug)]
pub(crate) struct Roles {
    pub(crate) names: Vec<String>,
    /// The rule that each name may state.
    pub(crate) keys: Vec<Key>,
    pub(crate) puzzle: Result<usize, ColumnError>,
    pub(crate) solution: Option<usize>,
}

/// A puzzle a line, with no header to name the fields.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    pub(crate) place: Place,
    pub(crate) has_solutions: bool,
    /// Whether the lines are the one column of a table, so that each of them is a record.
    pub(crate) is_column: bool,
    pub(crate) is_andoku: bool,
    /// The wording of a numbered title, such as `Grid`, which may recur between puzzles.
    pub(crate) title: Option<String>,
}

/// A puzzle a row, under a header.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) place: Place,
    pub(crate) header: String,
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

/// Only the givens, each as a row, a column and a digit.
#[derive(Clone, Debug)]
pub(crate) enum Triples {
    /// Three numbers, perhaps after a name as in `given(1,4,7)`. `order` says which is which.
    Numbers { name: String, order: [usize; 3] },
    /// Clauses of one variable each, out of so many variables.
    Dimacs { variables: usize },
}

/// Where the puzzle stands on a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    /// How many fields come before it, and the byte that ends each.
    pub(crate) field: usize,
    pub(crate) delimiter: u8,
    /// Whether only the delimiter ends a field, and quotes matter.
    pub(crate) is_table: bool,
}

/// What the input's first puzzles are like.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usual {
    pub(crate) side: Option<usize>,
    /// Whether that side comes from lines that may have been cut.
    pub(crate) is_doubtful: bool,
    /// Unknown until a puzzle has a given.
    pub(crate) spelling: Option<Spelling>,
}

/// How the cells of a grid are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) side: usize,
    pub(crate) form: Form,
    pub(crate) symbols: Symbols,
    /// The one blank, or `None` for any of the usual ones.
    pub(crate) blank: Option<char>,
}

impl Spelling {
    pub(crate) fn new(side: usize, form: Form, symbols: Symbols) -> Self {
        Self { side, form, symbols, blank: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// One symbol a cell.
    Symbols,
    /// One number a cell.
    Numbers,
    /// A place for every candidate of every cell, which holds its digit or a blank.
    Places,
    /// One list of candidates a cell, such as `1289`.
    Candidates,
}
