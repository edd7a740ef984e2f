//! One time limit over many searches.

use crate::{Answers, End, Limits, Outcome, Solver, Visitor};
use nonet_grid::{BatchView, ConstraintKind, PuzzleView};
use std::time::Duration;
use web_time::Instant;

/// A vector solver answers a batch several times faster than its puzzles one by one, but cannot
/// say which of them took the time. So a batch gets a trial of this fraction of the limit, and
/// whatever it leaves unfinished starts again alone.
const TRIAL_DIVISOR: u32 = 16;

/// When some work must end, if it must. The clock is read only if there is a deadline.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// The moment at which `timeout` from now has passed.
    #[inline]
    pub fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    /// Whether there is a deadline at all.
    pub fn is_set(self) -> bool {
        self.0.is_some()
    }

    /// The earlier deadline for a trial of a whole batch.
    #[must_use]
    pub fn trial(self) -> Self {
        Self::after(self.time_left().map(|left| left / TRIAL_DIVISOR))
    }

    /// `solver`, with every search ended by this deadline.
    pub fn bound(self, solver: &mut dyn Solver) -> impl Solver + use<'_> {
        BoundedSolver { solver, deadline: self }
    }

    /// Whether no time is left.
    #[inline]
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    /// `None` if there is no deadline.
    pub fn time_left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// `limits` with the time that is left in place of their own, for a search that starts now.
    pub fn applied_to(self, limits: &Limits) -> Limits {
        limits.clone().with_timeout(self.time_left())
    }

    pub(crate) fn or_earlier(self, other: Self) -> Self {
        Self(self.0.into_iter().chain(other.0).min())
    }

    /// The limits for each of `searches` that must all end in time, or `None` if no time is left.
    fn share(self, limits: &Limits, searches: usize) -> Option<Limits> {
        let Some(left) = self.time_left() else { return Some(limits.clone()) };
        let share = left.div_f64(searches.max(1) as f64);
        let timeout = limits.timeout().map_or(share, |own| own.min(share));
        (!left.is_zero()).then(|| limits.clone().with_timeout(timeout))
    }
}

/// A solver whose searches all end by one deadline.
struct BoundedSolver<'a> {
    solver: &'a mut dyn Solver,
    deadline: Deadline,
}

impl Solver for BoundedSolver<'_> {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        match self.deadline.share(limits, 1) {
            Some(limits) => self.solver.search(puzzle, &limits, visit),
            None => End::Timeout.into(),
        }
    }

    fn handles(&self, kind: ConstraintKind) -> bool {
        self.solver.handles(kind)
    }

    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        match self.deadline.share(limits, batch.len()) {
            Some(limits) => self.solver.search_batch(batch, &limits, answers),
            None => answers.start(batch).0.fill(End::Timeout.into()),
        }
    }
}
