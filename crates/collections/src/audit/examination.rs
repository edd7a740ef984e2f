//! The part of an audit that looks at each puzzle alone.

use super::fingerprint::{Digest, Fingerprint};
use nonet_grid::{BatchView, PuzzleView};
use nonet_strategy::{Answers, Limits, Solutions, SolveError, Solver};

/// Smaller grids share solutions by chance: a 6×6 has only 49 that are not equivalent (Russell and
/// Jarvis).
const SMALLEST_SIDE_TO_COMPARE: usize = 7;

/// What an audit learns from one puzzle alone. This is the slow part, and any thread can do it.
#[derive(Clone, Debug)]
pub struct Examination {
    pub(super) fingerprint: Fingerprint,
    pub(super) solutions: Result<Solutions, SolveError>,
    pub(super) wrong_solution: Option<String>,
    pub(super) solution: Solution,
}

/// What is known of a puzzle's solution, for comparing it with other puzzles' solutions.
#[derive(Clone, Copy, Debug)]
pub(super) enum Solution {
    /// It was not asked for, the grid is too small, or the puzzle lacks exactly one solution.
    NotCompared,
    /// The search did not reach its end.
    Undecided,
    Found(Digest),
}

impl Examination {
    /// Examines each puzzle. Each search has the time limit and cancel flag of `limits`.
    pub fn of_batch(solver: &mut dyn Solver, batch: BatchView<'_>, limits: &Limits) -> Vec<Self> {
        let mut answers = Answers::counts_only();
        solver.search_batch(batch, &limits.clone().with_solutions(2), &mut answers);
        let counts = answers.outcomes().iter().map(Solutions::of);
        Self::of_searches(batch, counts.map(|solutions| (solutions, Solution::NotCompared)))
    }

    /// Like [`of_batch`](Self::of_batch), and also identifies each puzzle's one solution, which takes
    /// longer. Examine both collections so to find a [shared solution](super::Fault::SharedSolution).
    ///
    /// Solutions match up to equivalence in the classic 9×9, and up to relabelling in any other
    /// layout. Those with a side under 7 are never compared, since they match by chance.
    pub fn of_batch_with_solutions(
        solver: &mut dyn Solver,
        batch: BatchView<'_>,
        limits: &Limits,
    ) -> Vec<Self> {
        if batch.layout().side() < SMALLEST_SIDE_TO_COMPARE {
            return Self::of_batch(solver, batch, limits);
        }
        let mut answers = Answers::with_solutions();
        solver.search_batch(batch, &limits.clone().with_solutions(2), &mut answers);
        let searches = answers.outcomes().iter().enumerate().map(|(index, outcome)| {
            let solutions = Solutions::of(outcome);
            let solution = match solutions {
                Ok(Solutions::Unique) => {
                    let cells = answers.solution(index).unwrap_or_default();
                    let grid = PuzzleView::new(batch.layout(), cells);
                    grid.map(Fingerprint::of_full_grid)
                        .map_or(Solution::NotCompared, Solution::Found)
                }
                Ok(_) | Err(SolveError::Invalid) => Solution::NotCompared,
                Err(_) => Solution::Undecided,
            };
            (solutions, solution)
        });
        Self::of_searches(batch, searches)
    }

    fn of_searches(
        batch: BatchView<'_>,
        searches: impl Iterator<Item = (Result<Solutions, SolveError>, Solution)>,
    ) -> Vec<Self> {
        let examination = |(fingerprint, (solutions, solution))| Self {
            fingerprint,
            solutions,
            wrong_solution: None,
            solution,
        };
        Fingerprint::of_batch(batch).into_iter().zip(searches).map(examination).collect()
    }

    /// Adds what is wrong with the solution that is stored with the puzzle, if anything is.
    #[must_use]
    pub fn with_wrong_solution(self, cause: Option<String>) -> Self {
        Self { wrong_solution: cause, ..self }
    }

    /// Why the puzzle's solution could not be compared with others, if it should have been.
    pub fn undecided(&self) -> Option<&SolveError> {
        self.solutions.as_ref().err().filter(|_| matches!(self.solution, Solution::Undecided))
    }

    /// How many solutions the puzzle has, or why that is not known.
    pub fn solutions(&self) -> &Result<Solutions, SolveError> {
        &self.solutions
    }
}
