//! How much search a puzzle needs.

use nonet_grid::{Batch, BatchView, PuzzleView, Random};
use nonet_strategy::{Answers, Deadline, End, Limits, Outcome, SolveError, Solver};
use std::fmt;
use std::time::Duration;

/// Scrambled copies are solved about this many cells at a time: enough to fill a vector solver's
/// lanes many times over, and few enough to stay in cache.
const CELLS_PER_CALL: usize = 81 * 2048;

/// The mean number of guesses that a solver needs to settle whether a puzzle is unique. Displays
/// with one decimal.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Effort(f64);

impl Effort {
    /// Guesses per scrambled copy.
    pub fn mean_guesses(self) -> f64 {
        self.0
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", f.precision().unwrap_or(1), self.0)
    }
}

/// Why a puzzle's effort is unknown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum EffortError {
    #[error("the strategy does not count its guesses")]
    NoCounter,
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Measures [`Effort`].
///
/// One search says little: a solver breaks ties by position, so equivalent puzzles can differ
/// tenfold. The meter averages over seeded scrambles. Every puzzle gets the same scrambles, so its
/// effort depends on the seed and the strategy, and not on its place in a collection.
///
/// - Efforts compare only within one strategy and one layout. With regions or extra houses a
///   scramble can only relabel the digits, so the copies vary less.
/// - The `simd` strategy may count a search of over 1,024 guesses differently at another vector
///   width. `propagate` counts the same on every machine.
/// - Effort follows difficulty for a person only loosely. On the 9,645 puzzles rated over 4.4 in
///   Denis Berthier's controlled-bias collection 001, its rank correlation with the published rating
///   is 0.44. Between the efforts from seeds 0 and 1 it is 0.998.
#[derive(Clone, Debug)]
#[must_use]
pub struct EffortMeter {
    scrambles: usize,
    seed: u64,
    limits: Limits,
    total_timeout: Option<Duration>,
}

/// 32 scrambles from seed 0, with no time limit.
impl Default for EffortMeter {
    fn default() -> Self {
        Self { scrambles: 32, seed: 0, limits: Limits::solutions(2), total_timeout: None }
    }
}

impl EffortMeter {
    /// Replaces the number of scrambles. At least one is always made.
    pub fn with_scrambles(self, scrambles: u16) -> Self {
        Self { scrambles: usize::from(scrambles.max(1)), ..self }
    }

    /// Replaces the seed of the scrambles.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives each search the time limit and cancel flag of `limits`.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits: limits.with_solutions(2), ..self }
    }

    /// Bounds the searches of all of one puzzle's copies together.
    pub fn with_total_timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { total_timeout: timeout.into(), ..self }
    }

    /// The effort of one puzzle.
    ///
    /// # Errors
    /// If a search ends without an answer, the solver counts no guesses, or the puzzle has
    /// constraints.
    pub fn measure(
        &self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'_>,
    ) -> Result<Effort, EffortError> {
        if puzzle.layout().has_constraints() {
            let reason = "a puzzle with constraints has too few scrambles to measure its effort";
            return Err(SolveError::Unsupported(nonet_strategy::Unsupported::new(reason)).into());
        }
        let deadline = Deadline::after(self.total_timeout);
        let per_call = (CELLS_PER_CALL / puzzle.layout().cell_count()).max(1);
        let (mut copies, mut answers) =
            (Batch::new(puzzle.layout().clone()), Answers::counts_only());
        let (mut random, mut total) = (Random::new(self.seed), 0);
        for done in (0..self.scrambles).step_by(per_call) {
            copies.clear();
            push_copies(&mut copies, puzzle, per_call.min(self.scrambles - done), &mut random);
            deadline.trial().bound(solver).search_batch(copies.view(), &self.limits, &mut answers);
            for (copy, outcome) in copies.view().iter().zip(answers.outcomes()) {
                total += match deadline.is_set() && *outcome.end() == End::Timeout {
                    true => guesses(&deadline.bound(solver).search(copy, &self.limits, None))?,
                    false => guesses(outcome)?,
                };
            }
        }
        Ok(Effort(total as f64 / self.scrambles as f64))
    }

    /// The effort of each puzzle, in order. It gives what [`measure`](Self::measure) gives, sooner.
    pub fn measure_batch(
        &self,
        solver: &mut dyn Solver,
        batch: BatchView<'_>,
    ) -> Vec<Result<Effort, EffortError>> {
        let per_call = CELLS_PER_CALL / batch.layout().cell_count() / self.scrambles;
        if per_call == 0 || batch.layout().has_constraints() || self.total_timeout.is_some() {
            return batch.iter().map(|puzzle| self.measure(solver, puzzle)).collect();
        }
        let mut copies = Batch::new(batch.layout().clone());
        let mut answers = Answers::counts_only();
        let mut efforts = Vec::with_capacity(batch.len());
        for start in (0..batch.len()).step_by(per_call) {
            copies.clear();
            for puzzle in batch.slice(start..start + per_call).iter() {
                push_copies(&mut copies, puzzle, self.scrambles, &mut Random::new(self.seed));
            }
            solver.search_batch(copies.view(), &self.limits, &mut answers);
            efforts.extend(answers.outcomes().chunks(self.scrambles).map(mean_guesses));
        }
        efforts
    }
}

fn push_copies(copies: &mut Batch, puzzle: PuzzleView<'_>, count: usize, random: &mut Random) {
    for _ in 0..count {
        let copy = puzzle.scrambled(random);
        copies.push(copy.view()).expect("a scramble keeps the layout and marks");
    }
}

fn guesses(outcome: &Outcome) -> Result<u64, EffortError> {
    outcome.count()?;
    outcome.counters().guesses().ok_or(EffortError::NoCounter)
}

fn mean_guesses(outcomes: &[Outcome]) -> Result<Effort, EffortError> {
    let total: u64 = outcomes.iter().map(guesses).sum::<Result<_, _>>()?;
    Ok(Effort(total as f64 / outcomes.len() as f64))
}
