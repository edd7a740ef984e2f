//! Why a puzzle has no result.

use nonet::SolveError;
use nonet::grid::PuzzleView;
use nonet::strategy::StatusWord;
use std::fmt::Display;

/// What stands in the place of a puzzle's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The word for it.
    pub status: StatusWord,
    /// The cause, in words.
    pub cause: String,
    /// What could help. Each front has its own way to ask for it.
    pub remedy: Option<Remedy>,
    /// How many solutions a count had found when its time ran out.
    pub solutions: Option<u64>,
}

/// What could get a puzzle a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// A longer time limit.
    MoreTime,
    /// A strategy that supports the puzzle.
    OtherStrategy,
    /// More work for an estimate.
    MoreEffort,
}

impl Remedy {
    pub(crate) fn of(error: &SolveError) -> Option<Self> {
        match error {
            SolveError::Timeout => Some(Self::MoreTime),
            SolveError::Unsupported(_) => Some(Self::OtherStrategy),
            _ => None,
        }
    }
}

impl Failure {
    /// One that nothing would help.
    pub fn new(status: StatusWord, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string(), remedy: None, solutions: None }
    }

    /// A search for `puzzle` gave no answer.
    #[cold]
    pub fn of(error: &SolveError, puzzle: PuzzleView<'_>) -> Self {
        let (status, cause) = (StatusWord::of_error(error), error.describe(puzzle));
        Self { status, cause, remedy: Remedy::of(error), solutions: None }
    }

    #[cold]
    pub(crate) fn multiple() -> Self {
        Self::new(StatusWord::Multiple, "the puzzle has more than one solution")
    }
}
