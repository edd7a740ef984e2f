use crate::limits::interruption;
use crate::{
    Counters, Deadline, End, Limits, Outcome, Solver, Step, Threads, Trace, Unsupported, Visitor,
};
use nonet_grid::{PuzzleView, VerifyError};
use std::fmt;
use std::ops::ControlFlow;

/// Whether a search goes on, or else why it ends. Pass it up with `?`.
pub type Flow = ControlFlow<End>;

/// Work between looks at the clock: tens of microseconds, against 25 ns for a look.
const WORK_BETWEEN_POLLS: usize = 1 << 14;

/// The bookkeeping of one search, so that a strategy holds only its algorithm.
pub struct Search<'a, 'v> {
    limits: &'a Limits,
    visit: Option<Visitor<'v>>,
    trace: Option<&'a Trace>,
    is_trace_full: bool,
    deadline: Deadline,
    work_until_poll: usize,
    polls: u64,
    solutions: u64,
    guesses: u64,
    backtracks: u64,
}

impl<'a, 'v> Search<'a, 'v> {
    /// Starts the clock, refuses clashing givens, and runs `algorithm`. If that returns `Continue`,
    /// it has tried everything.
    ///
    /// [`Solver::search`](crate::Solver::search) can be called directly, with a constraint that the
    /// solver does not [handle](crate::Solver::handles). So each solution of a puzzle with
    /// constraints is checked, and one that breaks them ends the search as [`End::Unsupported`].
    /// Ignoring a constraint can only add solutions, so every other answer is right.
    #[inline]
    pub fn run(
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        mut visit: Option<Visitor<'_>>,
        algorithm: impl FnOnce(&mut Search<'_, '_>) -> Flow,
    ) -> Outcome {
        let algorithm = |search: &mut Search<'_, '_>| {
            if puzzle.is_consistent() { algorithm(search) } else { Flow::Break(End::Invalid) }
        };
        if !puzzle.layout().has_constraints() {
            return Search::run_unchecked(limits, visit, algorithm);
        }
        let mut broken = None;
        let mut check = |cells: &[u8]| {
            if let Err(VerifyError::Broken(breach)) = puzzle.verify(cells) {
                broken = Some(breach.kind());
                return ControlFlow::Break(());
            }
            visit.as_mut().map_or(ControlFlow::Continue(()), |visit| visit(cells))
        };
        let outcome = Search::run_unchecked(limits, Some(&mut check), algorithm);
        broken.map_or(outcome, |kind| End::Unsupported(Unsupported::broken(kind)).into())
    }

    /// Like [`run`](Self::run), but checks neither the givens nor the solutions. The algorithm must
    /// break with [`End::Invalid`] if the givens clash, and [refuse](Unsupported::check) the
    /// constraints that it does not honour.
    #[inline]
    pub fn run_unchecked(
        limits: &'a Limits,
        visit: Option<Visitor<'v>>,
        algorithm: impl FnOnce(&mut Self) -> Flow,
    ) -> Outcome {
        if limits.is_cancelled() {
            return End::Cancelled.into();
        }
        let mut search = Self {
            limits,
            visit,
            trace: limits.trace(),
            is_trace_full: false,
            deadline: limits.deadline(),
            work_until_poll: WORK_BETWEEN_POLLS,
            polls: 0,
            solutions: 0,
            guesses: 0,
            backtracks: 0,
        };
        match algorithm(&mut search).break_value().unwrap_or(End::Exhausted) {
            end @ (End::Invalid | End::Unsupported(_)) => end.into(),
            end => Outcome::new(
                end,
                search.solutions,
                Counters::new(search.guesses, search.backtracks),
            ),
        }
    }

    /// Whether anyone looks at solutions. If not, [`solution`](Self::solution) ignores its cells,
    /// and the solver need not write them out.
    #[inline]
    pub fn wants_cells(&self) -> bool {
        self.visit.is_some()
    }

    /// Reports a solution, and breaks if it is the last one wanted.
    #[inline]
    pub fn solution(&mut self, cells: &[u8]) -> Flow {
        self.solutions += 1;
        self.report(|| Step::SOLUTION);
        let declined = self.visit.as_mut().is_some_and(|visit| visit(cells).is_break());
        if declined || self.solutions >= self.limits.max_solutions() {
            return Flow::Break(End::Enough);
        }
        // A visitor may be slow, and its time counts too.
        self.work(if self.wants_cells() { WORK_BETWEEN_POLLS / 16 } else { 1 })
    }

    /// How many solutions have been reported.
    #[inline]
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Has another solver count the solutions of one `branch`, as a part of this search. No visitor
    /// sees them, so call it only if no one [wants cells](Self::wants_cells).
    pub fn count_with(&mut self, solver: &mut dyn Solver, branch: PuzzleView<'_>) -> Flow {
        let wanted = self.limits.max_solutions() - self.solutions;
        let limits = self.deadline.applied_to(self.limits).with_solutions(wanted);
        let outcome = solver.search(branch, &limits, None);
        self.solutions += outcome.solutions();
        self.guesses += outcome.counters().guesses().unwrap_or(0);
        self.backtracks += outcome.counters().backtracks().unwrap_or(0);
        match outcome.end() {
            End::Exhausted => self.poll(),
            end => Flow::Break(end.clone()),
        }
    }

    /// Counts [guesses](Counters::guesses).
    #[inline]
    pub fn guessed(&mut self, guesses: u64) {
        self.guesses += guesses;
    }

    /// Counts [dead ends](Counters::backtracks).
    #[inline]
    pub fn backtracked(&mut self, dead_ends: u64) {
        self.backtracks += dead_ends;
    }

    /// Whether the search is being [traced](Trace).
    #[inline]
    pub fn is_traced(&self) -> bool {
        self.trace.is_some()
    }

    /// Reports a guess, a deduction or a dead end to the [`Trace`]. If there is none, `step` is
    /// not even called. A strategy that reports every step
    /// [says so](crate::Strategy::reports_steps).
    #[inline(always)]
    pub fn report(&mut self, step: impl FnOnce() -> Step) {
        if self.trace.is_some_and(|trace| !trace.push(step())) {
            (self.is_trace_full, self.work_until_poll) = (true, 0);
        }
    }

    /// Reports work done, in steps of a few nanoseconds such as looking at a cell, and breaks if
    /// the time is up or the search is cancelled. Call it from every loop that can run for long.
    #[inline]
    pub fn work(&mut self, steps: usize) -> Flow {
        match self.work_until_poll.checked_sub(steps) {
            Some(left) => {
                self.work_until_poll = left;
                Flow::Continue(())
            }
            None => self.poll(),
        }
    }

    pub(crate) fn polls(&self) -> u64 {
        self.polls
    }

    pub(crate) fn threads(&self) -> Option<Threads> {
        self.limits.threads().cloned()
    }

    /// Looks at the clock and the cancel flag now.
    #[cold]
    pub fn poll(&mut self) -> Flow {
        self.work_until_poll = WORK_BETWEEN_POLLS;
        self.polls += 1;
        interruption(self.is_trace_full || self.limits.is_cancelled(), self.deadline)
            .map_or(Flow::Continue(()), Flow::Break)
    }
}

impl fmt::Debug for Search<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("limits", self.limits)
            .field("solutions", &self.solutions)
            .finish_non_exhaustive()
    }
}
