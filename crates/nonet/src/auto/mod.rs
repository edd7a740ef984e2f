//! The strategy that picks a strategy.

mod trades;
mod turns;

use nonet_grid::{BatchView, ConstraintKind, PuzzleView};
use nonet_propagate::{Propagate, PropagateSolver};
use nonet_sat::Sat;
use nonet_simd::Simd;
use nonet_strategy::{
    Answers, Counters, Descriptor, End, Flow, Limits, Outcome, Sampler, Search, Solver, Strategy,
    TrueCandidates, Visitor,
};
use std::ops::ControlFlow;
use web_time::Instant;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    name: "auto",
    summary: "simd up to 16x16, then propagate for what it finishes quickly, then anneal and sat:engine=native in turns",
    supports: "any layout, constraints and pencil marks",
    options: &[],
    from_options: |_| Ok(Box::new(Auto)),
};

/// A puzzle on which propagation finds this many solutions without stalling is one to count by
/// propagation, the fastest enumerator.
const PLENTY: u64 = 1024;

/// The dead ends in a row that propagation may meet on a lone puzzle before the lanes take over.
/// One puzzle cannot fill them until its search is wide, and this many refute most sparse grids.
const PATIENCE_BEFORE_LANES: u64 = 400;

/// The `auto` strategy, which is never far from the best choice for a puzzle.
///
/// | Puzzle | Goes to |
/// |---|---|
/// | With constraints | [`Propagate`], or past its largest side [`Sat`]. In a long count, [`Simd`] takes each branch in which the constraints are settled |
/// | 9×9 with 3×3 boxes, with or without pencil marks | [`Simd`] |
/// | Any other up to 16×16 | [`Simd`], and on as below if that stalls. Outside a batch, propagation has a short trial first |
/// | Side over 16 and under half given, but for counts past 1,024 up to side 36 | [`Anneal`](nonet_anneal::Anneal) and [`Sat::native`] in turns |
/// | Any other | [`Propagate`], and those two if that stalls |
///
/// Stalling is measured in dead ends, never by the clock, so a puzzle always gets the same answer
/// on one machine, unless [other threads](Limits::with_threads) help with it.
/// The counters add up the effort of every strategy that took part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Auto;

impl Strategy for Auto {
    fn name(&self) -> String {
        DESCRIPTOR.name.into()
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(AutoSolver::default())
    }
}

/// Each part is made for the first puzzle that needs it.
#[derive(Default)]
struct AutoSolver {
    simd: Option<Box<dyn Solver>>,
    constrained: Option<Box<dyn Solver>>,
    others: General,
}

impl AutoSolver {
    fn simd(&mut self) -> &mut dyn Solver {
        &mut **self.simd.get_or_insert_with(lanes)
    }

    fn constrained(&mut self) -> &mut dyn Solver {
        let build = || Box::new(PropagateSolver::default().with_counter(lanes())) as _;
        &mut **self.constrained.get_or_insert_with(build)
    }
}

fn lanes() -> Box<dyn Solver> {
    let fallback = General { follows_lanes: true, ..General::default() };
    Simd::default().solver_with_fallback(Box::new(fallback))
}

/// Clauses say little about sums, so they get only the constraints that propagation cannot take.
fn fits_filters(puzzle: PuzzleView<'_>) -> bool {
    puzzle.layout().has_constraints() && Propagate::default().supports(puzzle).is_ok()
}

fn fits_lanes(puzzle: PuzzleView<'_>) -> bool {
    Simd::default().supports(puzzle).is_ok()
}

impl Solver for AutoSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        mut visit: Option<Visitor<'_>>,
    ) -> Outcome {
        if puzzle.layout().is_classic() {
            return self.simd().search(puzzle, limits, visit);
        }
        if fits_filters(puzzle) {
            return self.constrained().search(puzzle, limits, visit);
        }
        // A trial that stalled after showing some solutions could not be started again.
        if !fits_lanes(puzzle) || (visit.is_some() && limits.max_solutions() > 1) {
            return self.others.search(puzzle, limits, visit);
        }
        let time_left = countdown(limits);
        let lent = visit.as_mut().map(|visit| &mut **visit as Visitor<'_>);
        match self.others.propagate.search_within(puzzle, limits, lent, PATIENCE_BEFORE_LANES) {
            Ok(outcome) => outcome,
            Err(stalled) => {
                add_effort(self.simd().search(puzzle, &time_left(), visit), stalled.counters())
            }
        }
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        true
    }

    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        if batch.get(0).is_some_and(fits_lanes) {
            self.simd().search_batch(batch, limits, answers);
        } else if batch.get(0).is_some_and(fits_filters) {
            self.constrained().search_batch(batch, limits, answers);
        } else {
            self.others.search_batch(batch, limits, answers);
        }
    }

    fn find_candidates(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        known: &mut TrueCandidates,
    ) -> Option<End> {
        fits_filters(puzzle).then(|| self.constrained().find_candidates(puzzle, limits, known))?
    }

    fn sample(&mut self, puzzle: PuzzleView<'_>, limits: &Limits, sampler: &mut Sampler) -> End {
        match fits_lanes(puzzle) {
            true => self.simd().sample(puzzle, limits, sampler),
            false => self.others.propagate.sample(puzzle, limits, sampler),
        }
    }
}

/// Gives propagation a trial, and starts afresh with the right solver if that does not settle it.
///
/// The trial's solutions are held back until it is known to be the whole search. So the visitor
/// hears from one solver only, and can never see a solution twice.
#[derive(Default)]
struct General {
    propagate: PropagateSolver,
    /// The trial's solutions, end to end.
    held_back: Vec<u8>,
    /// Whether the lanes have stalled on its puzzles, and so used up part of their allowance.
    follows_lanes: bool,
}

impl Solver for General {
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
            return last_resort(puzzle, limits, visit);
        };
        let patience = if self.follows_lanes { patience / 3 } else { patience };
        let time_left = countdown(limits);

        self.held_back.clear();
        let mut hold_back = |cells: &[u8]| {
            self.held_back.extend_from_slice(cells);
            ControlFlow::Continue(())
        };
        let holder = visit.is_some().then_some(&mut hold_back as Visitor<'_>);
        let wanted = limits.max_solutions();
        // A count holds nothing back, so it goes on for as long as propagation does not stall.
        let trial_size = if visit.is_some() { wanted.min(PLENTY) } else { wanted };
        let trial_limits = limits.clone().with_solutions(trial_size);
        match self.propagate.search_within(puzzle, &trial_limits, holder, patience) {
            Err(stalled) if stalled.solutions() >= PLENTY => {
                add_effort(self.propagate.search(puzzle, &time_left(), visit), stalled.counters())
            }
            Err(stalled) => {
                let outcome = last_resort(puzzle, &time_left(), visit);
                add_effort(outcome, stalled.counters())
            }
            Ok(trial) if trial.end() == &End::Enough && wanted > trial_size => {
                add_effort(self.propagate.search(puzzle, &time_left(), visit), trial.counters())
            }
            Ok(trial) => match visit {
                Some(visit) if trial.solutions() > 0 => {
                    let solutions = self.held_back.chunks_exact(puzzle.givens().len());
                    release(solutions, &trial, &time_left(), visit)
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
        17..=36 if limits.max_solutions() > PLENTY => Some(500),
        _ => mostly_given().then_some(500),
    }
}

/// Starts the clock. The result gives `limits` with the time that is left.
fn countdown(limits: &Limits) -> impl Fn() -> Limits {
    let clock = limits.timeout().map(|timeout| (timeout, Instant::now()));
    move || {
        let left = clock.map(|(timeout, start)| timeout.saturating_sub(start.elapsed()));
        limits.clone().with_timeout(left)
    }
}

fn last_resort(puzzle: PuzzleView<'_>, limits: &Limits, visit: Option<Visitor<'_>>) -> Outcome {
    if puzzle.layout().has_constraints() {
        return Sat::default().solver().search(puzzle, limits, visit);
    }
    Search::run(puzzle, limits, visit, |search| turns::enumerate(puzzle, search))
}

fn add_effort(outcome: Outcome, earlier: Counters) -> Outcome {
    let counters = earlier + outcome.counters();
    outcome.with_counters(counters)
}

/// Shows the trial's solutions to the visitor, which may still stop early or use up the time.
fn release<'a>(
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
