//! Results as a table or a file of grids takes them, and those that several jobs give.

use crate::Entry;
use nonet::formats::{GridChange, Value};
use nonet::grid::{Alphabet, Layout, PuzzleView};
use nonet::strategy::StatusWord;
use std::fmt;
use std::io::{self, Write};

/// A result as a row of a table, and as plain text.
pub trait Row {
    /// What it has in one of the job's [columns](crate::Job::columns).
    fn value<'a>(&'a self, entry: Entry<'a>, column: &str) -> Value<'a>;

    /// Appends it as plain text, with its line end. A result that is a grid needs none.
    ///
    /// # Errors
    /// None, since `out` is memory. The result lets it end in `writeln!`.
    fn write_line(&self, _entry: Entry<'_>, _out: &mut Vec<u8>) -> io::Result<()> {
        Ok(())
    }

    /// Whether a table shows it at all.
    fn is_in_table(&self) -> bool {
        true
    }

    /// Whether an earlier row has the entry's own columns, so that a table leaves them out of this one.
    fn is_further(&self) -> bool {
        false
    }

    /// The puzzle that takes the place of the entry's own, if one does.
    fn new_puzzle(&self) -> Option<NewPuzzle<'_>> {
        None
    }

    /// The solution that a file of grids has in the place of the entry's puzzle, if it is one.
    fn solution(&self) -> Option<Solution<'_>> {
        None
    }

    /// What is amiss although there is a result, in words. A front reports each as it does a failure.
    fn faults(&self) -> Vec<String> {
        Vec::new()
    }

    /// What the user should know of a result that is sound. A front reports it, but as no failure.
    fn note(&self) -> Option<String> {
        None
    }
}

/// A puzzle that was made from another.
#[derive(Clone, Copy)]
pub struct NewPuzzle<'a> {
    /// The new puzzle.
    pub puzzle: PuzzleView<'a>,
    /// How its cells were moved, if they were, so that the record's other grids can follow.
    pub change: Option<GridChange<'a>>,
}

impl NewPuzzle<'_> {
    pub(crate) const COLUMNS: [&'static str; 2] = ["original", "status"];
}

impl Row for NewPuzzle<'_> {
    fn value<'a>(&'a self, entry: Entry<'a>, column: &str) -> Value<'a> {
        match (column, entry.record().puzzle()) {
            ("status", _) => "ok".into(),
            // A row has one set of rules, the new puzzle's. An original with other rules would be misread.
            (_, Ok(original)) if original.layout() == self.puzzle.layout() => {
                Value::Puzzle(original)
            }
            _ => Value::Empty,
        }
    }

    fn new_puzzle(&self) -> Option<NewPuzzle<'_>> {
        Some(*self)
    }
}

impl fmt::Debug for NewPuzzle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NewPuzzle").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

/// One solution.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    /// Its digits, in reading order.
    pub cells: &'a [u8],
    /// The puzzle's layout.
    pub layout: &'a Layout,
    /// The symbols that the puzzle was written in, unless it was in numbers.
    pub alphabet: Option<&'a Alphabet>,
}

impl Row for Solution<'_> {
    fn value<'a>(&'a self, _: Entry<'a>, column: &str) -> Value<'a> {
        match column {
            "solution" => Value::Grid(self.cells),
            _ => StatusWord::Solved.as_str().into(),
        }
    }

    #[inline]
    fn solution(&self) -> Option<Solution<'_>> {
        Some(*self)
    }
}

/// Text for another program, which has no columns to tell apart.
impl Row for String {
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        out.write_all(self.as_bytes())
    }

    fn value<'a>(&'a self, _: Entry<'a>, _: &str) -> Value<'a> {
        self.as_str().into()
    }
}
