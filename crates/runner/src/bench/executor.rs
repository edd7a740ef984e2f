use super::answer::Answer;
use super::memory::MemoryTrial;
use super::pool::{Pool, Timing};
use super::queue::Worker;
use super::workload::Workload;
use crate::records::StrategyInfo;
use nonet_strategy::Strategy;
use std::time::Duration;

/// Something to be timed: a strategy in this process, or an outside solver.
pub(super) trait Executor: Send + Sync {
    fn info(&self) -> &StrategyInfo;

    /// The strategy, if it can be asked to show every solution. An outside solver cannot.
    fn strategy(&self) -> Option<&dyn Strategy>;

    /// The time that an outside solver takes to start and stop. The first call measures it.
    fn startup(&self, pool: &Pool<'_>) -> Option<Duration>;

    /// One thread's part of the latency pass: answers puzzles for as long as `worker` has them.
    fn attempt_each(&self, worker: &mut Worker<'_>);

    /// How long a lap of the workload should last, if the time allowed permits.
    fn good_lap(&self, pool: &Pool<'_>) -> Duration;

    /// Whether each pass starts cold, and so may be too short for its time to settle.
    fn starts_cold(&self) -> bool;

    /// The peak memory of a process that solves the trial's puzzles, if there can be one.
    fn peak_bytes(&self, trial: &MemoryTrial<'_>) -> Option<u64>;

    /// Warms up, times one throughput pass, and checks its answers outside the clock.
    fn pass(&self, pool: &Pool<'_>, workload: &Workload, plan: PassPlan)
    -> Result<Pass, PassError>;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PassPlan {
    /// Laps may be added until the pass has been timed for this long.
    pub(super) at_least: Duration,
    /// When to abandon it.
    pub(super) at_most: Duration,
}

/// One or more laps of a workload.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub(super) laps: u32,
    pub(super) timing: Timing,
}

/// Why a pass gave no time.
#[derive(Debug)]
pub(super) enum PassError {
    /// It ran past its limit, or the run was cancelled.
    Abandoned,
    /// Answers were bad. Each comes with the puzzle's place in the workload.
    Faults(Vec<(usize, Answer)>),
}
