//! Timing a strategy that runs in this process.

mod calls;
mod pass;
mod singly;

use super::executor::{Executor, Pass, PassError, PassPlan};
use super::memory::MemoryTrial;
use super::pool::Pool;
use super::queue::Worker;
use super::workload::Workload;
use crate::records::StrategyInfo;
use nonet_formats::{Format, Writer};
use nonet_process::Watchdog;
use nonet_strategy::Strategy;
use std::time::Duration;

/// Time for a new solver to allocate its memory, and for its code to reach the caches.
const WARM_UP: Duration = Duration::from_millis(2);

/// Tens of millions of instructions between two visits to a puzzle: too many for a processor to
/// learn.
const GOOD_LAP: Duration = Duration::from_millis(32);

pub(super) struct InProcess {
    info: StrategyInfo,
    strategy: Box<dyn Strategy>,
    /// If not, the referee checks its claims that a puzzle has no solution, or no second one.
    is_believed: bool,
}

impl InProcess {
    pub(super) fn new(strategy: Box<dyn Strategy>, limit: u64) -> Self {
        let info = StrategyInfo { name: strategy.name().into(), limit, ..StrategyInfo::default() };
        // A strategy with this option only passes on the word of the program that it names.
        let is_believed = !info.name.contains(":command=");
        Self { info, strategy, is_believed }
    }

    /// A strategy that is judged as an outside solver is.
    pub(super) fn outside(strategy: Box<dyn Strategy>) -> Self {
        Self { is_believed: false, ..Self::new(strategy, 1) }
    }
}

impl Executor for InProcess {
    fn info(&self) -> &StrategyInfo {
        &self.info
    }

    fn strategy(&self) -> Option<&dyn Strategy> {
        self.is_believed.then_some(self.strategy.as_ref())
    }

    fn startup(&self, _pool: &Pool<'_>) -> Option<Duration> {
        None
    }

    fn attempt_each(&self, worker: &mut Worker<'_>) {
        singly::attempt_each(self.strategy.as_ref(), self.info.limit, worker);
    }

    fn good_lap(&self, _pool: &Pool<'_>) -> Duration {
        GOOD_LAP
    }

    fn starts_cold(&self) -> bool {
        false
    }

    fn peak_bytes(&self, trial: &MemoryTrial<'_>) -> Option<u64> {
        let command = trial.solver_command?(&self.strategy.name(), self.info.limit);
        let (writer, mut text) = (Writer::new(Format::Json), Vec::new());
        trial
            .puzzles
            .iter()
            .for_each(|&puzzle| _ = writer.write_puzzle(&mut text, puzzle, None, &[]));
        // The process has to read its puzzles too, and a large grid is slow to read.
        let reading = Duration::from_nanos(100 * text.len() as u64);
        trial.run(command, &mut text.as_slice(), reading, &Watchdog::new(None))
    }

    fn pass(
        &self,
        pool: &Pool<'_>,
        workload: &Workload<'_>,
        plan: PassPlan,
    ) -> Result<Pass, PassError> {
        pass::run(self.strategy.as_ref(), self.info.limit, pool, workload, plan)
    }
}
