//! How hard a puzzle is: its rating by logic and, on request, the search that it needs.

use crate::{Effort, EffortError, EffortMeter, Rater, Rating, Ratings, Shortfall, Technique};
use nonet_grid::PuzzleView;
use nonet_strategy::{Limits, Solutions, SolveError, Solver};

/// The techniques rated below this assume nothing, so a puzzle that they finish needs no search.
const NEEDS_ONE_SOLUTION: Rating = Technique::UniqueRectangle.rating();

/// The difficulty of a puzzle that has exactly one solution.
#[derive(Clone, Debug, PartialEq)]
pub struct Difficulty {
    /// Its rating, which is only a lower bound if it has a [`shortfall`](Ratings::shortfall).
    pub ratings: Ratings,
    /// The effort, if it was asked for and the rating was not stopped first.
    pub effort: Option<Result<Effort, EffortError>>,
}

/// Why a puzzle has no difficulty.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum DifficultyError {
    #[error("the puzzle has more than one solution")]
    Multiple,
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Measures [`Difficulty`]. Reuse one, as it keeps what it has worked out about the last layout.
///
/// A [`Rater`] must know that a hard puzzle has exactly one solution, so this searches first.
///
/// ```
/// use nonet_logic::grid::Puzzle;
/// use nonet_logic::strategy::Strategy;
/// use nonet_logic::{DifficultyError, DifficultyMeter};
///
/// let mut solver = nonet_propagate::Propagate::default().solver();
/// let mut meter = DifficultyMeter::default();
/// let [easy, open]: [Puzzle; 2] = ["12.43..22.4141.3".parse()?, "1234............".parse()?];
/// assert_eq!(meter.measure(&mut *solver, easy.view())?.ratings.rating.to_string(), "1.0");
/// assert_eq!(meter.measure(&mut *solver, open.view()), Err(DifficultyError::Multiple));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct DifficultyMeter {
    rater: Rater,
    effort: Option<EffortMeter>,
    limits: Limits,
}

/// With no effort, and no time limit.
impl Default for DifficultyMeter {
    fn default() -> Self {
        Self { rater: Rater::new(), effort: None, limits: Limits::solutions(2) }
    }
}

impl DifficultyMeter {
    /// Also measures each puzzle's effort.
    pub fn with_effort(self, meter: impl Into<Option<EffortMeter>>) -> Self {
        Self { effort: meter.into(), ..self }
    }

    /// Gives each puzzle the cancel flag of `limits`, and its time limit for all the work together.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits: limits.with_solutions(2), ..self }
    }

    /// The difficulty of one puzzle. If the limits end the work once it is known to have one
    /// solution, the rating is a lower bound, and its [`shortfall`](Ratings::shortfall) says so.
    ///
    /// # Errors
    /// Unless it is shown in time to have exactly one solution.
    pub fn measure(
        &mut self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'_>,
    ) -> Result<Difficulty, DifficultyError> {
        let (limits, deadline) = (&self.limits, self.limits.deadline());
        let must_stop = || limits.is_cancelled() || deadline.has_passed();
        // Logic met a contradiction, which is either in the givens or follows from them.
        let refusal =
            |_| if puzzle.is_consistent() { SolveError::Unsolvable } else { SolveError::Invalid };
        let mut rate =
            |ceiling| self.rater.rate_unique(puzzle, ceiling, &must_stop).map_err(refusal);
        let mut ratings = rate(Rating::from_tenths(NEEDS_ONE_SOLUTION.tenths() - 1))?;
        match ratings.shortfall {
            None => {}
            Some(Shortfall::Stopped) if limits.is_cancelled() => Err(SolveError::Cancelled)?,
            Some(Shortfall::Stopped) => Err(SolveError::Timeout)?,
            Some(Shortfall::Stalled | Shortfall::TooLarge) => {
                prove_unique(&mut deadline.bound(solver), puzzle, limits)?;
                ratings = rate(Rating::MAX)?;
                // Every easier technique has failed, so this much is known even if the limits cut
                // the second rating short.
                ratings.rating = ratings.rating.max(NEEDS_ONE_SOLUTION);
            }
        }
        let meter = self.effort.clone().filter(|_| ratings.shortfall != Some(Shortfall::Stopped));
        let effort = meter.map(|meter| {
            let meter = meter.with_limits(limits.clone()).with_total_timeout(deadline.time_left());
            meter.measure(solver, puzzle)
        });
        Ok(Difficulty { ratings, effort })
    }
}

fn prove_unique(
    solver: &mut dyn Solver,
    puzzle: PuzzleView<'_>,
    limits: &Limits,
) -> Result<(), DifficultyError> {
    match Solutions::of(&solver.search(puzzle, limits, None))? {
        Solutions::None => Err(SolveError::Unsolvable.into()),
        Solutions::Multiple => Err(DifficultyError::Multiple),
        Solutions::Unique => Ok(()),
    }
}
