//! A trial by propagation, and the searches that take over if it stalls.

use super::turns;
use nonet_grid::{ConstraintKind, PuzzleView};
use nonet_propagate::PropagateSolver;
use nonet_sat::Sat;
use nonet_strategy::{End, Flow, Limits, Outcome, Search, Solver, Strategy, Visitor};
use std::ops::ControlFlow;

/// A puzzle on which propagation finds this many solutions without stalling is one to count by
/// propagation, the fastest enumerator.
const MANY_SOLUTIONS: u64 = 1024;

/// Gives propagation a trial, and starts afresh with the right solver if that does not settle it.
///
/// The trial's solutions are held back until it is known to be the whole search. So the visitor
/// hears from one solver only, and can never see a solution twice.
#[derive(Default)]
pub(super) struct PropagateFirst {
    pub(super) propagate: PropagateSolver,
    /// The trial's solutions, end to end.
    held_back: Vec<u8>,
    /// Whether `simd` has already stalled on its puzzles. Propagation then gets a shorter trial.
    follows_simd: bool,
}

impl PropagateFirst {
    /// The solver for the puzzles that `simd` gives up on.
    pub(super) fn after_simd() -> Self {
        Self { follows_simd: true, ..Self::default() }
    }
}

impl Solver for PropagateFirst {
    fn handles(&self, _kind: ConstraintKind) -> bool {
        true
    }

    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        let Some(patience) = patience(puzzle, limits) else {
            return after_trial(puzzle, limits, visit);
        };
        let patience = if self.follows_simd { patience / 3 } else { patience };
        let deadline = limits.deadline();
        let time_left = || deadline.applied_to(limits);

        self.held_back.clear();
        let mut hold_back = |cells: &[u8]| {
            self.held_back.extend_from_slice(cells);
            ControlFlow::Continue(())
        };
        let holder = visit.is_some().then_some(&mut hold_back as Visitor<'_>);
        let wanted = limits.max_solutions();
        // A count holds nothing back, so it goes on for as long as propagation does not stall.
        let trial_size = if visit.is_some() { wanted.min(MANY_SOLUTIONS) } else { wanted };
        let trial_limits = limits.clone().with_solutions(trial_size);
        match self.propagate.search_within(puzzle, &trial_limits, holder, patience) {
            Err(stalled) if stalled.solutions() >= MANY_SOLUTIONS => {
                self.propagate.search(puzzle, &time_left(), visit).after(stalled.counters())
            }
            Err(stalled) => after_trial(puzzle, &time_left(), visit).after(stalled.counters()),
            Ok(trial) if trial.end() == &End::Enough && wanted > trial_size => {
                self.propagate.search(puzzle, &time_left(), visit).after(trial.counters())
            }
            Ok(trial) => match visit {
                Some(visit) if trial.solutions() > 0 => {
                    let solutions = self.held_back.chunks_exact(puzzle.givens().len());
                    show_held_back(solutions, &trial, &time_left(), visit)
                }
                _ => trial,
            },
        }
    }
}

/// How many dead ends in a row propagation may meet, if it is worth trying at all.
/// Each allowance costs about as much as `sat` takes over a typical hard puzzle of that size.
fn patience(puzzle: PuzzleView<'_>, limits: &Limits) -> Option<u64> {
    let mostly_given = || 2 * puzzle.given_count() >= puzzle.givens().len();
    match puzzle.layout().side() {
        _ if puzzle.layout().has_constraints() => None,
        ..=9 => Some(3000),
        10..=16 => Some(2000),
        17..=36 if limits.max_solutions() > MANY_SOLUTIONS => Some(500),
        _ => mostly_given().then_some(500),
    }
}

/// For a puzzle on which propagation has stalled, or is not worth a trial.
fn after_trial(puzzle: PuzzleView<'_>, limits: &Limits, visit: Option<Visitor<'_>>) -> Outcome {
    if puzzle.layout().has_constraints() {
        return Sat::default().solver().search(puzzle, limits, visit);
    }
    Search::run(puzzle, limits, visit, |search| turns::enumerate(puzzle, search))
}

/// Shows the trial's solutions to the visitor, which may still stop early or use up the time.
fn show_held_back<'a>(
    mut solutions: impl Iterator<Item = &'a [u8]>,
    trial: &Outcome,
    limits: &Limits,
    visit: Visitor<'_>,
) -> Outcome {
    let outcome = Search::run_unchecked(limits, Some(visit), |search| {
        solutions.try_for_each(|cells| search.solution(cells))?;
        Flow::Break(trial.end().clone())
    });
    outcome.with_counters(trial.counters())
}
