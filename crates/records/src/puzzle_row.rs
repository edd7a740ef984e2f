use super::{Name, RowKey, text_field};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What became of one puzzle under one strategy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// A verified solution, and no second one as far as the strategy was asked to look.
    #[default]
    Solved,
    /// More than one solution.
    Multiple,
    /// No solution.
    Unsolvable,
    /// The givens clash.
    Invalid,
    /// The time ran out, so the row's time is a lower bound.
    Timeout,
    /// The strategy does not take this kind of puzzle.
    Unsupported,
    /// The answer was shown to be false.
    Wrong,
    /// The solver failed, panicked or crashed.
    Error,
}

impl Status {
    /// Whether a search ran to its end: solved, multiple or unsolvable.
    pub const fn is_answered(self) -> bool {
        matches!(self, Self::Solved | Self::Multiple | Self::Unsolvable)
    }

    /// Whether the puzzle counts towards times: it was answered, or it timed out.
    pub const fn is_timed(self) -> bool {
        self.is_answered() || matches!(self, Self::Timeout)
    }
}

/// The word in the `status` column.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A row of `puzzles.csv`: one puzzle under one strategy and thread count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PuzzleRow {
    /// The dataset.
    #[serde(with = "text_field")]
    pub dataset: Name,
    /// The puzzle's place in the whole dataset, from 1. Unreadable puzzles keep their places.
    pub index: u64,
    /// The line of the input on which it starts.
    pub line: Option<u64>,
    /// The strategy or outside solver.
    #[serde(with = "text_field")]
    pub strategy: Name,
    /// How many threads were solving.
    pub threads: usize,
    /// How many cells are given.
    pub clues: usize,
    /// What became of it.
    pub status: Status,
    /// Solutions found, up to the limit.
    pub solutions: Option<u64>,
    /// The time for this puzzle alone. A lower bound for a time-out.
    pub ns: Option<u64>,
    /// Steps taken while another alternative was untried.
    pub guesses: Option<u64>,
    /// Dead ends met.
    pub backtracks: Option<u64>,
    /// Why the answer is wrong, what the error was, or what an outside solver wrote for no grid.
    #[serde(with = "text_field")]
    pub note: String,
    /// The side of its grid, if it is one square grid.
    pub grid_side: Option<u64>,
    /// The input's text for each of the run's [carried columns](super::Run::carried_columns).
    #[serde(skip)]
    pub carried: Vec<String>,
}

impl PuzzleRow {
    /// Starts the note of a count that could be neither proved nor refuted in time.
    pub const UNCONFIRMED: &str = "unconfirmed";

    /// In the note of a wrong answer or an error, these come before the givens that the solver was
    /// sent, and before any grid that it gave.
    pub const EVIDENCE: [&str; 2] = ["; puzzle: ", "; answer: "];

    /// The [carried](Self::carried) column that names each puzzle's file, if the dataset is a
    /// folder.
    pub const FILE_COLUMN: &str = "input_file";

    /// Whether the answer is wrong, an error, or a count that could not be confirmed: one that
    /// was disputed, or that rests on an outside solver's word alone.
    pub fn is_suspect(&self) -> bool {
        matches!(self.status, Status::Wrong | Status::Error)
            || self.note.starts_with(Self::UNCONFIRMED)
    }

    /// The key of the summary row that it belongs to.
    pub fn key(&self) -> RowKey {
        (self.dataset.clone(), self.strategy.clone(), self.threads)
    }

    /// Whether this is its [key](Self::key), without making one.
    pub fn has_key(&self, (dataset, strategy, threads): &RowKey) -> bool {
        (self.threads, &self.strategy, &self.dataset) == (*threads, strategy, dataset)
    }
}
