use crate::{Outcome, SolveError};
use nonet_grid::PuzzleView;
use std::fmt;

/// What became of a puzzle, in the one word that commands and result files use for it.
///
/// ```
/// use nonet_strategy::{Counters, End, Outcome, StatusWord};
///
/// let word = |end, solutions| StatusWord::of(&Outcome::new(end, solutions, Counters::UNKNOWN));
/// assert_eq!(word(End::Exhausted, 0).as_str(), "unsolvable");
/// assert_eq!(word(End::Exhausted, 1), StatusWord::Solved);
/// assert_eq!(word(End::Enough, 2), StatusWord::Multiple);
/// // A search that was cut short proves nothing, whatever it had found.
/// assert_eq!(word(End::Timeout, 1), StatusWord::Timeout);
/// assert_eq!(word(End::Cancelled, 0), StatusWord::Error);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StatusWord {
    /// It has a solution, and no second one as far as the search was asked to look.
    Solved,
    /// It has more than one solution.
    Multiple,
    /// No givens clash, but it has no solution.
    Unsolvable,
    /// The givens clash or break a constraint.
    Invalid,
    /// The text is not a puzzle.
    Unreadable,
    /// The time limit passed before the answer was known.
    Timeout,
    /// The strategy cannot handle it.
    Unsupported,
    /// The solver failed or was cancelled. This says nothing about the puzzle.
    Error,
}

impl StatusWord {
    /// The word for a search's outcome.
    #[inline]
    pub fn of(outcome: &Outcome) -> Self {
        match outcome.count() {
            Ok(_) => Self::of_count(outcome.solutions()),
            Err(error) => Self::of_error(&error),
        }
    }

    /// The word for a search that ran its course, and found so many `solutions`.
    #[inline]
    pub const fn of_count(solutions: u64) -> Self {
        match solutions {
            0 => Self::Unsolvable,
            1 => Self::Solved,
            _ => Self::Multiple,
        }
    }

    /// The word for a question that got no answer.
    pub const fn of_error(error: &SolveError) -> Self {
        match error {
            SolveError::Unsolvable => Self::Unsolvable,
            SolveError::Invalid => Self::Invalid,
            SolveError::Timeout => Self::Timeout,
            SolveError::Unsupported(_) => Self::Unsupported,
            SolveError::Cancelled | SolveError::Failed(_) => Self::Error,
        }
    }

    /// The word itself, in lower case.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Unreadable => "unreadable",
            Self::Timeout => "timeout",
            Self::Unsupported => "unsupported",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for StatusWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl SolveError {
    /// The message, with the place in `puzzle` where there is one: the first clash of its givens,
    /// or else the first constraint that they break.
    pub fn describe(&self, puzzle: PuzzleView<'_>) -> String {
        if *self != Self::Invalid {
            return self.to_string();
        }
        let clashes = puzzle.clashes().into_iter().map(|clash| clash.to_string());
        let faults: Vec<String> =
            clashes.chain(puzzle.breaches().iter().map(ToString::to_string)).collect();
        match faults.as_slice() {
            [] => self.to_string(),
            [fault] => format!("{self}: {fault}"),
            [fault, rest @ ..] => format!("{self}: {fault}, and {} more", rest.len()),
        }
    }
}
