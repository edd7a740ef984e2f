//! Decides which counts are worth splitting, and lends them the threads that are idle.

use super::guard::GuardedSolver;
use super::sum::Sum;
use super::threads;
use nonet_grid::{BatchView, ConstraintKind, PuzzleView};
use nonet_strategy::{Answers, End, Limits, Outcome, Solver, Strategy, Threads, Visitor};
use rayon::ThreadPool;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::Duration;
use web_time::Instant;

/// A count is first tried whole, up to at least this many solutions. Going by solutions rather than
/// by time leaves alone the hard puzzles that have few, where splitting would multiply the work.
const SMALLEST_TRIAL: u64 = 1 << 10;
/// Counts this large hardly notice the cost of a trial and a split.
const LARGE_COUNT: u64 = 1 << 17;
/// Roughly the time that it takes to make one thread's parts and to start the thread.
const SPLIT_COST_PER_THREAD: Duration = Duration::from_micros(250);

/// Lets the solvers of several threads hand parts of large counts to the threads that are idle.
pub struct SplitCounts<'a> {
    strategy: &'a dyn Strategy,
    threads: NonZeroUsize,
    busy: Threads,
    /// Started by the first large count. If that fails, each solver counts alone.
    helpers: OnceLock<Option<ThreadPool>>,
}

impl<'a> SplitCounts<'a> {
    /// Counts with `strategy`, keeping `threads` threads busy between all its solvers.
    pub fn new(strategy: &'a dyn Strategy, threads: NonZeroUsize) -> Self {
        Self { strategy, threads, busy: Threads::new(threads), helpers: OnceLock::new() }
    }

    /// A solver for one thread.
    pub fn solver(&self) -> SplittingSolver<'_> {
        SplittingSolver {
            shared: self,
            solver: GuardedSolver::new(self.strategy),
            seen: Seen::default(),
        }
    }

    fn may_split(&self, limits: &Limits) -> bool {
        self.threads.get() > 1 && limits.max_solutions() > 2 * SMALLEST_TRIAL
    }

    /// Counts a puzzle that has at least `known` solutions, which took `spent` to find.
    fn count(
        &self,
        solver: &mut GuardedSolver<'_>,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        (mut known, spent): (u64, Duration),
    ) -> Outcome {
        let start = Instant::now();
        let time_left = || {
            let left = |timeout: Duration| timeout.saturating_sub(spent + start.elapsed());
            limits.clone().with_timeout(limits.timeout().map(left))
        };
        // A quick strategy may finish in less time than a split takes.
        let cost = SPLIT_COST_PER_THREAD.mul_f64(self.threads.get() as f64);
        let affordable = (known as f64 * cost.div_duration_f64(spent)) as u64;
        if affordable > known {
            let trial = affordable.min(limits.max_solutions());
            let outcome = solver.search(puzzle, &time_left().with_solutions(trial), None);
            if *outcome.end() != End::Enough || trial == limits.max_solutions() {
                return at_least(known, outcome);
            }
            known = trial;
        }
        let Some(helpers) = self.helpers.get_or_init(|| threads::others(self.threads).ok()?) else {
            return at_least(known, solver.search(puzzle, &time_left(), None));
        };
        let sum = Sum::new(puzzle, limits.max_solutions(), self.threads);
        let outcome = sum.within(time_left().watch(), || {
            while sum.start_round() {
                self.run_round(&sum, solver, helpers);
            }
        });
        at_least(known, outcome)
    }

    fn run_round(&self, sum: &Sum<'_>, solver: &mut GuardedSolver<'_>, helpers: &ThreadPool) {
        helpers.in_place_scope(|scope| {
            loop {
                let wanted = sum.parts_left().min(self.threads.get()).saturating_sub(1);
                for busy in std::iter::from_fn(|| self.busy.occupy_if_idle()).take(wanted) {
                    scope.spawn(move |_| {
                        let (_busy, mut solver) = (busy, GuardedSolver::new(self.strategy));
                        while !self.busy.is_crowded() && sum.count_a_part(&mut solver) {}
                    });
                }
                if !sum.count_a_part(solver) {
                    break;
                }
            }
        });
    }
}

/// A count that starts again may be cut short before it has caught up with the `known` solutions.
fn at_least(known: u64, outcome: Outcome) -> Outcome {
    match outcome.end() {
        End::Timeout | End::Cancelled if outcome.solutions() < known => {
            Outcome::new(outcome.end().clone(), known, outcome.counters())
        }
        _ => outcome,
    }
}

impl fmt::Debug for SplitCounts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SplitCounts")
            .field("strategy", &self.strategy.name())
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// A [guarded](GuardedSolver) solver that splits large counts. Searches that show or keep
/// solutions stay whole, so that the solutions come in the strategy's own order.
///
/// The counters of a split count are the sums over its parts.
#[derive(Debug)]
pub struct SplittingSolver<'a> {
    shared: &'a SplitCounts<'a>,
    solver: GuardedSolver<'a>,
    seen: Seen,
}

impl Solver for SplittingSolver<'_> {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        if visit.is_some() {
            return self.solver.search(puzzle, limits, visit);
        }
        let mut answers = Answers::counts_only();
        self.search_batch(puzzle.into(), limits, &mut answers);
        answers.outcomes()[0].clone()
    }

    fn handles(&self, kind: ConstraintKind) -> bool {
        self.solver.handles(kind)
    }

    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        let _busy = self.shared.busy.occupy();
        if answers.keeps_solutions() || !self.shared.may_split(limits) {
            return self.solver.search_batch(batch, limits, answers);
        }
        let trial = self.seen.trial().min(limits.max_solutions());
        let start = Instant::now();
        self.solver.search_batch(batch, &limits.clone().with_solutions(trial), answers);
        let is_large = |outcome: &Outcome| *outcome.end() == End::Enough;
        if trial < limits.max_solutions() && answers.outcomes().iter().any(is_large) {
            let so_far = (trial, start.elapsed().div_f64(batch.len() as f64));
            let trials = answers.outcomes().to_vec();
            for ((puzzle, trial), place) in batch.iter().zip(trials).zip(answers.start(batch).0) {
                *place = match is_large(&trial) {
                    true => self.shared.count(&mut self.solver, puzzle, limits, so_far),
                    false => trial,
                };
            }
        }
        self.seen.add(answers.outcomes());
    }
}

/// The counts that a solver has made, which say what is unusually large.
#[derive(Debug, Default)]
struct Seen {
    puzzles: u64,
    solutions: u64,
}

impl Seen {
    fn add(&mut self, outcomes: &[Outcome]) {
        self.puzzles += outcomes.len() as u64;
        self.solutions =
            outcomes.iter().map(Outcome::solutions).fold(self.solutions, u64::saturating_add);
    }

    /// How far to count before splitting. The trial's work is lost, so among many middling counts,
    /// which keep the threads busy as they are, only the outliers are split.
    fn trial(&self) -> u64 {
        match self.solutions / self.puzzles.max(1) {
            LARGE_COUNT.. => SMALLEST_TRIAL,
            mean => SMALLEST_TRIAL.max(16 * mean),
        }
    }
}
