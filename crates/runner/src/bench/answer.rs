//! Judging one answer by itself. Comparing answers is the job of the cross-check.

use super::stored_solution::StoredSolution;
use crate::records::{PuzzleRow, Status};
use nonet_escape::terminal;
use nonet_grid::PuzzleView;
use nonet_strategy::{End, Outcome, StatusWord};

const LONGEST_NOTE: usize = 200;

/// A solver's answer to one puzzle, as far as it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Answer {
    pub(super) status: Status,
    pub(super) solutions: Option<u64>,
    pub(super) note: String,
}

impl Answer {
    /// Starts the note of a program that wrote a stack trace in place of an answer. Some do so for
    /// a puzzle with no solution, so it counts as an error only once a solution is known.
    pub(super) const CRASHED: &str = "it crashed";

    pub(super) fn plain(status: Status) -> Self {
        Self { status, solutions: None, note: String::new() }
    }

    pub(super) fn counted(solutions: u64) -> Self {
        let status = status_of(StatusWord::of_count(solutions));
        Self { solutions: Some(solutions), ..Self::plain(status) }
    }

    pub(super) fn wrong(note: impl AsRef<str>) -> Self {
        Self::plain(Status::Wrong).with_note(note)
    }

    pub(super) fn error(note: impl AsRef<str>) -> Self {
        Self::plain(Status::Error).with_note(note)
    }

    /// A note may quote a program's output, so it is cut to one short, harmless line.
    pub(super) fn with_note(self, note: impl AsRef<str>) -> Self {
        let printable = |symbol: char| if terminal::is_unsafe(symbol) { ' ' } else { symbol };
        Self {
            note: note.as_ref().trim().chars().take(LONGEST_NOTE).map(printable).collect(),
            ..self
        }
    }

    /// What a search's outcome claims, unless the claim is impossible on its face.
    pub(super) fn of_outcome(puzzle: PuzzleView<'_>, limit: u64, outcome: &Outcome) -> Self {
        let found = outcome.solutions();
        match outcome.end() {
            End::Exhausted | End::Enough if limit != 0 && found > limit => {
                Self::wrong(format!("it counted {found} solutions with a limit of {limit}"))
            }
            End::Enough if limit == 0 || found < limit => {
                Self::wrong(format!("it stopped at {found} solutions, before the limit"))
            }
            End::Exhausted if found == 0 && !puzzle.is_consistent() => Self::plain(Status::Invalid),
            End::Exhausted | End::Enough => Self::counted(found),
            End::Invalid if puzzle.is_consistent() => Self::wrong("the givens do not clash"),
            End::Unsupported(reason) if reason.is_from_wrong_solution() => {
                Self::wrong(reason.to_string())
            }
            End::Error(reason) => Self::error(reason),
            _ => match status_of(StatusWord::of(outcome)) {
                Status::Error => Self::error("it left the puzzle unanswered"),
                status => Self::plain(status),
            },
        }
    }

    /// Keeps the answer if `grid` solves the puzzle.
    pub(super) fn verified(self, puzzle: PuzzleView<'_>, grid: &[u8]) -> Self {
        let Err(fault) = puzzle.verify(grid) else { return self };
        let mut wrong = Self::wrong(fault.to_string());
        name_puzzle(&mut wrong.note, puzzle);
        wrong.note += PuzzleRow::EVIDENCE[1];
        wrong.note += &PuzzleView::new(puzzle.layout(), grid)
            .map_or_else(|_| format!("{grid:?}"), |grid| grid.to_string());
        wrong
    }

    /// Keeps the answer unless it calls `grid` unique while the input has another solution.
    pub(super) fn checked_against_stored(
        self,
        limit: u64,
        grid: &[u8],
        stored: Option<StoredSolution<'_>>,
    ) -> Self {
        let unique = self.status == Status::Solved && limit != 1;
        if unique && stored.is_some_and(|stored| !stored.matches(grid)) {
            return Self::wrong("it found one solution, but the stored solution is another");
        }
        self
    }

    /// The fault in a throughput pass's answer, given the count from the latency pass.
    pub(super) fn fault_given(self, expected: u64) -> Option<Self> {
        match (self.status, self.solutions) {
            (_, Some(found)) if found == expected => None,
            (_, Some(found)) => {
                Some(Self::wrong(format!("it counted {found} solutions, but {expected} before")))
            }
            (Status::Wrong | Status::Error, _) => Some(self),
            (status, _) => Some(Self::error(format!("it answered {status}, but not so before"))),
        }
    }
}

/// Adds `puzzle` to a fault's note, unless that names one. The input's line would not be enough to
/// reproduce the fault, since the solver may have been sent a scrambled copy.
pub(super) fn name_puzzle(note: &mut String, puzzle: PuzzleView<'_>) {
    if !note.contains(PuzzleRow::EVIDENCE[0]) {
        *note += &format!("{}{puzzle}", PuzzleRow::EVIDENCE[0]);
    }
}

/// A result file has the same words, and adds `wrong`.
fn status_of(word: StatusWord) -> Status {
    match word {
        StatusWord::Solved => Status::Solved,
        StatusWord::Multiple => Status::Multiple,
        StatusWord::Unsolvable => Status::Unsolvable,
        StatusWord::Invalid => Status::Invalid,
        StatusWord::Timeout => Status::Timeout,
        StatusWord::Unsupported => Status::Unsupported,
        _ => Status::Error,
    }
}
