//! A strategy's throughput pass.
//!
//! Each pass has new solvers and its own warm-up. Its time runs from the first thread's start to
//! the last thread's end. After every lap, with the clock stopped, each solution is verified and
//! each count must equal the latency pass's, on replicas too.

use super::WARM_UP;
use super::calls::{self, Call};
use crate::bench::answer::Answer;
use crate::bench::executor::{Pass, PassError, PassPlan};
use crate::bench::pool::{Pool, Timing};
use crate::bench::workload::Workload;
use crate::parallel::GuardedSolver;
use crate::parallel::threads::lock;
use nonet_grid::Batch;
use nonet_strategy::{Answers, CancelFlag, Limits, Solver, Strategy};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Ends a pass on a clock that is too coarse to see it.
const MOST_LAPS: u32 = 4096;

/// How often the watchdog looks at the time and at the run's cancel flag.
const WATCHDOG_INTERVAL: Duration = Duration::from_millis(20);

/// No time limit goes to the solver, which would read the clock for each puzzle. A watchdog thread
/// stops it instead. Where no thread can start, the time is looked at between two batches.
pub(super) fn run(
    strategy: &dyn Strategy,
    limit: u64,
    pool: &Pool<'_>,
    workload: &Workload<'_>,
    plan: PassPlan,
) -> Result<Pass, PassError> {
    let (stop, deadline) = (&CancelFlag::new(), pool.clock.now() + plan.at_most);
    let watch = &|| {
        if pool.cancel.is_cancelled() || pool.clock.now() >= deadline {
            stop.cancel();
        }
    };
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let watchdog = thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(WATCHDOG_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                watch();
            }
        });
        let between_calls: &(dyn Fn() + Sync) = if watchdog.is_ok() { &|| {} } else { watch };
        let _running = running;
        // A count's answer is its number. Writing out every solution would time something else.
        let blank = match limit {
            1 | 2 => Answers::with_solutions(),
            _ => Answers::counts_only(),
        };
        let limits = Limits::solutions(limit).with_cancel(stop.clone());
        Laps { pool, workload, limit, limits, blank, between_calls }.run(strategy, plan.at_least)
    })
}

struct Laps<'a> {
    pool: &'a Pool<'a>,
    workload: &'a Workload<'a>,
    limit: u64,
    limits: Limits,
    blank: Answers,
    between_calls: &'a (dyn Fn() + Sync),
}

impl Laps<'_> {
    fn run(&self, strategy: &dyn Strategy, at_least: Duration) -> Result<Pass, PassError> {
        let segments = calls::segments(self.workload, self.pool.threads());
        let (mut prepared, mut calls) = (0, self.prepare(&segments[0]));
        let first = lock(&calls[0]).batch.clone();
        let solvers = self.pool.each(|_| {
            let mut solver = GuardedSolver::new(strategy);
            self.warm_up(&mut solver, &first);
            Mutex::new(solver)
        });

        let timing = Timing { queued: Some(Duration::ZERO), ..Timing::default() };
        let mut pass = Pass { laps: 0, timing };
        while pass.laps == 0 || (pass.timing.wall < at_least && pass.laps < MOST_LAPS) {
            let (mut timing, mut faults) = (pass.timing, Vec::new());
            for (number, segment) in segments.iter().enumerate() {
                if number != prepared {
                    calls.clear();
                    (prepared, calls) = (number, self.prepare(segment));
                }
                timing = timing.followed_by(self.time(&solvers, &calls));
                match (self.limits.is_cancelled(), faults.is_empty()) {
                    (true, true) if pass.laps > 0 => return Ok(pass),
                    (true, true) => return Err(PassError::Abandoned),
                    (true, false) => break,
                    (false, _) => faults.extend(self.faults(&calls)),
                }
            }
            if !faults.is_empty() {
                return Err(PassError::Faults(faults));
            }
            pass = Pass { laps: pass.laps + 1, timing };
        }
        Ok(pass)
    }

    fn prepare(&self, segment: &Range<usize>) -> Vec<Mutex<Call>> {
        let slices = calls::slices(segment.clone(), self.pool.threads());
        let calls =
            self.pool.map(&slices, |slice| Call::all_of(self.workload, slice.clone(), &self.blank));
        calls.into_iter().flatten().map(Mutex::new).collect()
    }

    fn warm_up(&self, solver: &mut dyn Solver, batch: &Batch) {
        let limits =
            self.limits.clone().with_cancel(self.pool.cancel.clone()).with_timeout(WARM_UP);
        let (start, mut answers, mut length) = (self.pool.clock.now(), self.blank.clone(), 1);
        while length <= batch.len() && self.pool.clock.since(start) < WARM_UP {
            let puzzles = batch.view().slice(length - 1..2 * length - 1);
            solver.search_batch(puzzles, &limits, &mut answers);
            length *= 2;
        }
    }

    fn time(&self, solvers: &[Mutex<impl Solver>], calls: &[Mutex<Call>]) -> Timing {
        let taken = AtomicUsize::new(0);
        let (timing, _) = self.pool.time_each(|thread| {
            let mut solver = lock(&solvers[thread]);
            while let Some(call) = calls.get(taken.fetch_add(1, Ordering::Relaxed)) {
                let Call { batch, answers, .. } = &mut *lock(call);
                solver.search_batch(batch.view(), &self.limits, answers);
                (self.between_calls)();
            }
        });
        timing
    }

    fn faults(&self, calls: &[Mutex<Call>]) -> Vec<(usize, Answer)> {
        self.pool.map(calls, |call| lock(call).faults(self.workload, self.limit)).concat()
    }
}
