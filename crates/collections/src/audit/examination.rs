//! The part of an audit that looks at each puzzle alone.

use super::Fingerprint;
use super::equivalence::{Class, Equivalence};
use nonet_grid::{BatchView, Layout, PuzzleView};
use nonet_strategy::{Answers, Limits, Solutions, SolveError, Solver};

/// Whether unrelated puzzles often have equivalent solutions. A 6×6 has only 49 that are not (Russell
/// and Jarvis), and a 7×7 without regions a few hundred.
fn shares_solutions_by_chance(layout: &Layout) -> bool {
    layout.side() < if layout.box_shape().is_some() { 8 } else { 7 }
}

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
    Found(Class),
}

impl Solution {
    pub(super) fn class(self) -> Option<Class> {
        if let Self::Found(class) = self { Some(class) } else { None }
    }
}

/// Why a puzzle could not be compared with others in full, and so could hide a leak.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecided {
    /// Its solution was not found.
    #[error(transparent)]
    Search(SolveError),
    /// It or its solution is [too regular](Fingerprint::is_decided).
    #[error("the puzzle or its solution is too large and regular to compare with others")]
    TooRegular,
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
    /// Solutions are compared as bare grids. In the usual square with boxes they match as plain
    /// puzzles do, whatever other rules there are. With regions or a shape, they match up to rotating,
    /// reflecting and relabelling. Those with a side under 8, or under 7 with regions, are never compared,
    /// since they match by chance.
    pub fn of_batch_with_solutions(
        solver: &mut dyn Solver,
        batch: BatchView<'_>,
        limits: &Limits,
    ) -> Vec<Self> {
        if shares_solutions_by_chance(batch.layout()) {
            return Self::of_batch(solver, batch, limits);
        }
        let mut answers = Answers::with_solutions();
        solver.search_batch(batch, &limits.clone().with_solutions(2), &mut answers);
        let (layout, classic) = (batch.layout(), Layout::classic());
        let equivalence = Equivalence::of_solutions(layout);
        // Only a grid in the classic layout takes the quick way to its class, and all that fit it must
        // take the same way.
        let fits_classic = layout.shape().is_none()
            && layout.side() == 9
            && layout.box_shape() == classic.box_shape();
        let layout = if fits_classic { &classic } else { layout };
        let searches = answers.outcomes().iter().enumerate().map(|(index, outcome)| {
            let solutions = Solutions::of(outcome);
            let solution = match solutions {
                Ok(Solutions::Unique) => {
                    let cells = answers.solution(index).unwrap_or_default();
                    PuzzleView::new(layout, cells).map_or(Solution::NotCompared, |grid| {
                        Solution::Found(equivalence.class(grid))
                    })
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

    /// Why the puzzle could not be compared with others, or its solution if that was asked for.
    pub fn undecided(&self) -> Option<Undecided> {
        if let (Solution::Undecided, Err(error)) = (self.solution, &self.solutions) {
            return Some(Undecided::Search(error.clone()));
        }
        let is_decided = self.fingerprint.is_decided()
            && self.solution.class().is_none_or(|class| class.is_decided);
        (!is_decided).then_some(Undecided::TooRegular)
    }

    /// How many solutions the puzzle has, or why that is not known.
    pub fn solutions(&self) -> &Result<Solutions, SolveError> {
        &self.solutions
    }
}
