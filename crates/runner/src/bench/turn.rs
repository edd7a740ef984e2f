//! How much work a throughput pass holds.
//!
//! A processor learns the branches of a few puzzles that it meets again and again, and then solves
//! them unrealistically fast. So a small sample is extended with scrambled replicas:
//!
//! 1. A case's first turn times one lap of its sample.
//! 2. The copies of each puzzle are doubled for as long as a lap would stay within the executor's
//!    [good lap](super::executor::Executor::good_lap), and within twice [`ENOUGH_PUZZLES`] for each
//!    thread. With several threads a lap may be longer, to give each of them [`FEW_PUZZLES`].
//! 3. Replicas that take over [twice](SLOWEST_REPLICAS) as long as the puzzles are left out.
//! 4. An outside solver's lap grows further, until its time has [settled](super::settling).
//! 5. A case takes the number of copies of an earlier case of about the same speed, if any.
//! 6. An outside solver that is left with fewer copies than such a case, earlier or later, does its
//!    first pass again with as many. Otherwise its warm-up would weigh more than the other's.
//!
//! Each pass then repeats that lap until it has been timed for [`GOOD_PASS`]. A short `max_time`
//! shortens both the lap and the pass.

use super::case::Case;
use super::clock::{TimeLimits, nanos};
use super::executor::{Pass, PassError, PassPlan};
use super::pool::Timing;
use super::workload::Workload;
use crate::records::Options;
use std::slice;
use std::time::Duration;

/// Long enough that reading the clock, a timer interrupt or waking a thread makes no difference.
const GOOD_PASS: Duration = Duration::from_millis(100);

/// Replicas stop at this many puzzles for each thread, which no branch predictor can learn.
pub(super) const ENOUGH_PUZZLES: usize = 8192;

/// For large grids, replicas stop sooner, at this many cells for each thread.
pub(super) const ENOUGH_CELLS: usize = 1 << 20;

/// With fewer puzzles for each thread, the last one to finish decides the time.
pub(super) const FEW_PUZZLES: usize = 16;

/// The longest that a lap is made, to give every thread enough puzzles.
const LONG_LAP: Duration = Duration::from_secs(1);

/// Scrambling can make a puzzle far harder for a solver that depends on the order of the cells.
/// Replicas that take more than this many times as long as the puzzles do not stand for them.
const SLOWEST_REPLICAS: f64 = 2.0;

/// Two cases whose times, and whose copies, are within these factors get the same replicas.
const SIMILAR_TIME: f64 = 2.0;
const SIMILAR_COPIES: usize = 4;

/// A case with the same task and the same sample, which has had a pass already.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparable {
    ns_per_puzzle: f64,
    copies: usize,
}

impl Comparable {
    pub(super) fn all_of(case: &Case<'_>, cases: &[Case<'_>]) -> Vec<Self> {
        let is_comparable = |other: &&Case<'_>| {
            other.is_comparable_with(case) && other.summary.attempted == case.summary.attempted
        };
        let describe = |other: &Case<'_>| {
            // Time-outs are charged to a pass, but are no part of its laps.
            let summary = &other.summary;
            let whole = summary.ns_per_puzzle? * summary.timed() as f64;
            let lap = whole - other.latencies.timeout_charge(summary);
            Some(Self { ns_per_puzzle: lap / summary.answered() as f64, copies: summary.copies? })
        };
        cases.iter().filter(is_comparable).filter_map(describe).collect()
    }

    /// How far apart the two times are, as a logarithm.
    fn distance(&self, ns_per_puzzle: f64) -> f64 {
        (self.ns_per_puzzle / ns_per_puzzle).ln().abs()
    }
}

/// A pass, with the workload that it ran.
pub(super) type Timed<'a> = (Workload<'a>, Result<Pass, PassError>);

pub(super) struct Turn<'t, 'a> {
    pub(super) case: &'t Case<'a>,
    options: &'t Options,
    started: Duration,
    /// What the last pass took, with its warm-up and its checks.
    pub(super) last_cost: Duration,
    /// Whether the lap is long beside the solver's warm-up, if that has been measured.
    pub(super) is_settled: Option<bool>,
}

impl<'t, 'a> Turn<'t, 'a> {
    pub(super) fn new(case: &'t Case<'a>, options: &'t Options) -> Self {
        Self {
            case,
            options,
            started: case.pool.clock.now(),
            last_cost: Duration::ZERO,
            is_settled: None,
        }
    }

    pub(super) fn workload(&self, copies: usize) -> Workload<'a> {
        Workload::new(self.case.dataset, self.case.measurements.iter(), copies)
    }

    pub(super) fn pass(&mut self, workload: Workload<'a>) -> Timed<'a> {
        let at_least = GOOD_PASS.min(self.affordable());
        let at_most = self.time_limit(&workload);
        let result = self.run(&workload, PassPlan { at_least, at_most });
        (workload, result)
    }

    /// Finds out how many replicas the case needs, and then times a pass.
    pub(super) fn first_pass(&mut self, comparable: &[Comparable]) -> Timed<'a> {
        let mut workload = self.workload(1);
        let mut lap = match self.lap(&workload, self.time_limit(&workload)) {
            Ok(lap) => lap,
            failed => return (workload, failed),
        };
        // A small dataset that is solved again and again gets faster, because the processor learns
        // its branches. So the replicas are set against the latency pass too, where there is one.
        let latency = self.case.summary.mean_ns.unwrap_or(0.0) / self.case.pool.threads() as f64;
        let slowest = ns_per_puzzle(&workload, lap).max(latency) * SLOWEST_REPLICAS;
        let mut most_copies = usize::MAX;
        while let growth @ 2.. = self.growth(&workload, lap.timing) {
            let larger = self.workload(workload.copies() * growth);
            let expected = self.last_cost + lap.timing.wall * growth as u32;
            match self.lap_within(&larger, expected, slowest) {
                Ok(longer) => (workload, lap) = (larger, longer),
                Err(PassError::Abandoned) => {
                    most_copies = workload.copies();
                    break;
                }
                faults => return (larger, faults),
            }
        }
        let mut fewest_copies = 1;
        if self.case.executor.starts_cold() {
            (workload, lap) = self.settle(workload, lap);
            fewest_copies = workload.copies();
        }
        let shared =
            copies_of_similar(comparable, workload.copies(), ns_per_puzzle(&workload, lap));
        if let Some(copies) = shared.filter(|&copies| {
            copies != workload.copies() && (fewest_copies..=most_copies).contains(&copies)
        }) {
            return self.pass(self.workload(copies));
        }
        // A long lap counts as the first pass: it had a warm-up too, and is costly to repeat.
        if most_copies == usize::MAX && lap.timing.wall >= LONG_LAP.min(self.affordable()) {
            return (workload, Ok(lap));
        }
        self.pass(workload)
    }

    /// A lap with as many copies as any case of about the same speed has, if this case has fewer
    /// and can afford more.
    pub(super) fn matching_lap(&mut self, comparable: &[Comparable]) -> Option<Timed<'a>> {
        let own = Comparable::all_of(self.case, slice::from_ref(self.case)).pop()?;
        let is_similar =
            |other: &&Comparable| other.distance(own.ns_per_puzzle) <= SIMILAR_TIME.ln();
        let copies = comparable.iter().filter(is_similar).map(|other| other.copies).max()?;
        let puzzles = self.case.summary.answered() as f64 * copies as f64;
        let expected = Duration::from_nanos((own.ns_per_puzzle * puzzles) as u64);
        if copies <= own.copies || expected > self.time_left() / 2 {
            return None;
        }
        let workload = self.workload(copies);
        match self.lap_within(&workload, expected, own.ns_per_puzzle * SLOWEST_REPLICAS) {
            Err(PassError::Abandoned) => None,
            result => Some((workload, result)),
        }
    }

    pub(super) fn time_left(&self) -> Duration {
        let spent = self.case.elapsed() + self.case.pool.clock.since(self.started);
        self.options.max_time().saturating_sub(spent)
    }

    /// The timed part of a pass that leaves room for the others, and for checking their answers.
    fn affordable(&self) -> Duration {
        let to_come = self.options.repeats.saturating_sub(self.case.summary.passes.len());
        self.time_left().div_f64(2.0 * to_come.max(1) as f64)
    }

    /// These puzzles were all answered in time, so only a batch call that hangs meets this limit.
    pub(super) fn time_limit(&self, workload: &Workload<'_>) -> Duration {
        let puzzles = u32::try_from(workload.len()).unwrap_or(u32::MAX);
        self.options.timeout().saturating_mul(puzzles).min(self.options.max_time()) + LONG_LAP
    }

    fn run(&mut self, workload: &Workload<'_>, plan: PassPlan) -> Result<Pass, PassError> {
        let Case { pool, executor, .. } = self.case;
        let start = pool.clock.now();
        let result = executor.pass(pool, workload, plan);
        self.last_cost = pool.clock.since(start);
        result
    }

    pub(super) fn lap(
        &mut self,
        workload: &Workload<'_>,
        at_most: Duration,
    ) -> Result<Pass, PassError> {
        self.run(workload, PassPlan { at_least: Duration::ZERO, at_most })
    }

    /// A lap of new replicas, which is abandoned if they take over `slowest` ns a puzzle.
    pub(super) fn lap_within(
        &mut self,
        workload: &Workload<'_>,
        expected: Duration,
        slowest: f64,
    ) -> Result<Pass, PassError> {
        // One slow lap may be the machine's doing, so a second is tried if there is time.
        for _ in 0..2 {
            let at_most = (expected * 8).max(LONG_LAP).min(self.time_left() / 2);
            let lap = self.lap(workload, at_most)?;
            if ns_per_puzzle(workload, lap) <= slowest {
                return Ok(lap);
            }
            if lap.timing.wall > self.affordable().saturating_mul(4) {
                break;
            }
        }
        Err(PassError::Abandoned)
    }

    /// By how much to multiply the copies. It is a power of two, so that runs mostly choose alike.
    fn growth(&self, workload: &Workload<'_>, lap: Timing) -> usize {
        let Case { pool, executor, .. } = self.case;
        let fit =
            |time: Duration, lap: Duration| (time.as_nanos() / lap.as_nanos().max(1)) as usize;
        // A lap is sized by the time that the solver ran, since only that trains the branch
        // predictor. But waiting for a processor uses up the time allowed too.
        let laps_in =
            |time: Duration| fit(time, working(lap)).min(fit(self.affordable(), lap.wall));
        let threads = pool.threads();
        let for_balance = if threads > 1 { FEW_PUZZLES * threads / workload.len() } else { 1 };
        let wanted = laps_in(executor.good_lap(pool)).max(for_balance.min(laps_in(LONG_LAP)));
        let room = (2 * ENOUGH_PUZZLES * threads / workload.len())
            .min(2 * ENOUGH_CELLS * threads / workload.cells);
        1 << wanted.min(room).max(1).ilog2()
    }
}

/// The time without the waits for a processor.
fn working(lap: Timing) -> Duration {
    lap.wall.mul_f64(lap.cpu_share().unwrap_or(1.0))
}

pub(super) fn ns_per_puzzle(workload: &Workload<'_>, lap: Pass) -> f64 {
    nanos(working(lap.timing)) as f64 / f64::from(lap.laps) / workload.len() as f64
}

/// The copies of the comparable case that is closest in speed, if it is close. Replicas vary in
/// difficulty, so two builds of one solver can only be compared on the same ones.
fn copies_of_similar(
    comparable: &[Comparable],
    copies: usize,
    ns_per_puzzle: f64,
) -> Option<usize> {
    let distance = |other: &Comparable| other.distance(ns_per_puzzle);
    let is_similar = |other: &&Comparable| {
        distance(other) <= SIMILAR_TIME.ln()
            && other.copies.max(copies) <= other.copies.min(copies) * SIMILAR_COPIES
    };
    let closest =
        comparable.iter().filter(is_similar).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    closest.map(|other| other.copies)
}
