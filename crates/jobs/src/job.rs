//! What a job is, and what it has to work with.

use crate::{Entry, Failure, Group, Monitor};
use nonet::runner::parallel::{GuardedSolver, SplittingSolver};
use nonet::strategy::{Answers, Limits};
use std::fmt;
use std::ops::ControlFlow;

/// Work that is done for each puzzle. The type's fields are its options.
pub trait Job: Sync {
    /// What it makes of a puzzle. It may borrow from the worker, so that it needs no allocation.
    type Output<'a>;

    /// The columns that its [rows](crate::Row) add to a table. A failure's word goes under `status`.
    fn columns(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Puts the results for `group` in order. A puzzle may have several. It breaks only if
    /// `results` does.
    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()>;
}

/// Where a job puts its results. They wait in memory until all the earlier ones are handed on.
pub trait Results<J: Job + ?Sized> {
    /// Adds a result.
    fn put(&mut self, entry: Entry<'_>, result: Result<J::Output<'_>, Failure>);

    /// Hands the results on if there are many, which may mean waiting for earlier ones. So memory stays
    /// constant if a job calls it between its results. It breaks once the job should stop.
    fn pause(&mut self) -> ControlFlow<()>;

    /// Hands the results on now, unless that would mean waiting.
    fn hand_on_if_due(&mut self) -> ControlFlow<()>;

    /// Whether a [pause](Self::pause) has had to wait since this was last asked.
    fn has_waited(&mut self) -> bool;
}

/// What one thread keeps from group to group.
pub struct Worker<'a> {
    /// A solver of the driver's strategy.
    pub solver: GuardedSolver<'a>,
    /// Another, which shares large counts with the idle threads.
    pub counter: SplittingSolver<'a>,
    /// The time limit for a puzzle and the cancel flag, with no limit on solutions.
    pub limits: Limits,
    /// Room for a batch's solutions.
    pub solutions: Answers,
    /// Room for its counts.
    pub counts: Answers,
    /// The driver's monitor.
    pub monitor: &'a dyn Monitor,
}

impl fmt::Debug for Worker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worker").field("solver", &self.solver).finish_non_exhaustive()
    }
}
