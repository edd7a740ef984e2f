//! The latency pass, and the size of the sample that it leaves for the throughput passes.
//!
//! A sample is as large as `max_time` allows, with time left for half of the `repeats`, or for
//! three if that is more. At first a pass is expected to take as long as its puzzles did one at a
//! time. If that cuts the sample short, a trial shows what a pass really takes, since a batch call
//! may be many times faster, and the sample grows to use the time saved.

use super::case::Case;
use super::clock::{TimeLimits, nanos};
use super::executor::PassPlan;
use super::queue::{Queue, SampleLimit};
use super::workload::Workload;
use crate::records::writing::LockedFolder;
use crate::records::{FolderError, Options};
use std::mem;
use std::time::Duration;

/// The fewest passes that have a real median.
const FEWEST_PASSES: usize = 3;

/// A trial takes an eighth of the sample's puzzles.
const TRIAL_SHARE: usize = 8;

/// With fewer puzzles, a trial would show little but its own set-up.
const SMALLEST_TRIAL: usize = 32;

/// A trial is short and so noisy. Passes are expected to take this much longer.
const TRIAL_MARGIN: f64 = 1.25;

/// A sample is extended to match one that is larger by no more than this factor.
const SIMILAR_SAMPLE: u64 = 2;

/// Attempts the case's puzzles that have no measurement yet, until they or the time run out.
pub(super) fn measure(
    case: &mut Case<'_>,
    options: &Options,
    folder: Option<&LockedFolder>,
) -> Result<(), FolderError> {
    let (passes, prefers_puzzles) = (passes(options, 2), !is_comparison(options));
    let limit = SampleLimit { passes, prefers_puzzles, pass_cost: 1.0, puzzles: usize::MAX };
    attempt(case, options, limit, folder)?;
    match trial_pass_cost(case, options) {
        Some(pass_cost @ ..1.0) => {
            attempt(case, options, SampleLimit { pass_cost, ..limit }, folder)
        }
        _ => Ok(()),
    }
}

/// Gives cases of about the same speed the same sample, so that their passes differ by the solvers
/// alone. The smaller sample grows, leaving time for only a quarter of the passes. So this is done
/// only when 8 or more were asked for, as for a comparison.
pub(super) fn match_samples(
    cases: &mut [Case<'_>],
    options: &Options,
    folder: Option<&LockedFolder>,
) -> Result<(), FolderError> {
    if !is_comparison(options) {
        return Ok(());
    }
    let mut largest_first: Vec<usize> = (0..cases.len()).collect();
    largest_first.sort_by_cached_key(|&number| u64::MAX - cases[number].summary.attempted);
    for number in largest_first {
        let case = &cases[number];
        let own = case.summary.attempted;
        let comparable = cases.iter().filter(|other| other.is_comparable_with(case));
        let sizes = comparable.map(|other| other.summary.attempted);
        let size = sizes.filter(|&size| size <= own.saturating_mul(SIMILAR_SAMPLE)).max();
        if let Some(size) = size.filter(|&size| size > own && case.summary.passes.is_empty()) {
            let pass_cost =
                trial_pass_cost(&mut cases[number], options).map_or(1.0, |cost| cost.min(1.0));
            let (passes, puzzles) = (passes(options, 4), size as usize);
            let limit = SampleLimit { passes, prefers_puzzles: false, pass_cost, puzzles };
            attempt(&mut cases[number], options, limit, folder)?;
        }
    }
    Ok(())
}

/// Whether so many passes were asked for that they matter more than the size of the sample.
fn is_comparison(options: &Options) -> bool {
    passes(options, 4) != passes(options, 2)
}

/// How many passes to leave time for: one in `share` of those asked for.
fn passes(options: &Options, share: usize) -> u32 {
    let passes = (options.repeats / share).max(FEWEST_PASSES).min(options.repeats);
    passes.try_into().unwrap_or(u32::MAX)
}

fn attempt(
    case: &mut Case<'_>,
    options: &Options,
    limit: SampleLimit,
    folder: Option<&LockedFolder>,
) -> Result<(), FolderError> {
    let measured = mem::take(&mut case.measurements);
    let queue = Queue::new(case, measured, options, limit, folder);
    let (measurements, spent) = queue.run(|worker| case.executor.attempt_each(worker))?;
    (case.measurements, case.summary.elapsed_ns) = (measurements, nanos(spent));
    case.recount();
    Ok(())
}

/// Runs a pass over part of a sample, and returns its whole cost as a multiple of those puzzles'
/// latencies. Its answers are not judged, since the real passes will meet the same faults.
fn trial_pass_cost(case: &mut Case<'_>, options: &Options) -> Option<f64> {
    let size = case.measurements.end() / TRIAL_SHARE;
    if !case.summary.is_sample() || size < SMALLEST_TRIAL || case.pool.cancel.is_cancelled() {
        return None;
    }
    let sample = || case.measurements.iter().take(size).filter(|(_, one)| one.count().is_some());
    let latencies: f64 = sample().map(|(_, one)| Some(one.ns? as f64)).sum::<Option<_>>()?;
    let expected = Duration::from_nanos((latencies / case.pool.threads() as f64) as u64);
    if expected.is_zero() {
        return None;
    }

    let start = case.pool.clock.now();
    let workload = Workload::new(case.dataset, sample(), 1);
    // One that takes longer than expected could not enlarge the sample.
    let plan = PassPlan { at_least: Duration::ZERO, at_most: expected.min(options.max_time()) };
    let pass = case.executor.pass(case.pool, &workload, plan);
    let cost = case.pool.clock.since(start);
    case.summary.elapsed_ns = nanos(case.elapsed() + cost);
    pass.ok().map(|_| cost.div_duration_f64(expected) * TRIAL_MARGIN)
}
