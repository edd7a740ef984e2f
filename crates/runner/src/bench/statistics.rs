//! From measurements and passes to a summary row. Runs, resumed runs and merges all come here.

use super::measurements::Measurement;
use crate::records::{Status, SummaryRow};
use std::cmp::Reverse;

/// Slowest puzzles to keep for each summary row.
const SLOWEST_KEPT: usize = 5;

/// What a summary row needs from its measurements, and does not hold itself.
#[derive(Debug, Default)]
pub(super) struct Latencies {
    /// The time of the puzzles that timed out, added up.
    timeouts_ns: f64,
    /// The time and the index of the slowest few puzzles, slowest first.
    slowest: Vec<(Reverse<u64>, u64)>,
}

impl Latencies {
    /// Fills in `summary` from the measurements, each of which comes with its puzzle's index.
    pub(super) fn count<'a>(
        summary: &mut SummaryRow,
        measurements: impl Iterator<Item = (u64, Measurement<'a>)>,
    ) -> Self {
        let (mut latencies, mut times) = (Self::default(), Vec::new());
        let (mut guesses, mut guess_counts) = (0.0, 0.0);
        STATUSES.into_iter().for_each(|status| *summary.count_mut(status) = 0);
        summary.attempted = 0;
        for (index, measurement) in measurements {
            summary.attempted += 1;
            *summary.count_mut(measurement.status) += 1;
            if !measurement.status.is_timed() {
                continue;
            }
            if let Some(ns) = measurement.ns {
                times.push(ns);
                latencies.add_time(index, ns, measurement.status);
            }
            if let Some(count) = measurement.guesses {
                (guesses, guess_counts) = (guesses + count as f64, guess_counts + 1.0);
            }
        }
        // Times for only some of the puzzles would describe a biased sample, so it is all or none.
        if (times.len() as u64) < summary.timed() {
            times.clear();
        }
        summary.mean_ns = weighted_mean(times.iter().map(|&ns| (ns as f64, 1.0))).map(tidy);
        times.sort_unstable();
        // By nearest rank, so that each is a time that was measured.
        let percentile =
            |percent: usize| Some(times[(times.len() * percent).div_ceil(100).checked_sub(1)?]);
        [summary.p50_ns, summary.p90_ns, summary.p99_ns, summary.max_ns] =
            [50, 90, 99, 100].map(percentile);
        summary.guesses_per_puzzle = (guess_counts > 0.0).then(|| tidy(guesses / guess_counts));
        latencies.rate(summary);
        latencies
    }

    fn add_time(&mut self, index: u64, ns: u64, status: Status) {
        if status == Status::Timeout {
            self.timeouts_ns += ns as f64;
        }
        let place = self.slowest.partition_point(|&slower| slower < (Reverse(ns), index));
        if place < SLOWEST_KEPT {
            self.slowest.insert(place, (Reverse(ns), index));
            self.slowest.truncate(SLOWEST_KEPT);
        }
    }

    /// The indices of the slowest few puzzles.
    pub(super) fn slowest(&self) -> impl Iterator<Item = u64> {
        self.slowest.iter().map(|&(_, index)| index)
    }

    /// The wall-clock time that the timed-out puzzles add to every pass, at the least.
    pub(super) fn timeout_charge(&self, summary: &SummaryRow) -> f64 {
        self.timeouts_ns / summary.threads as f64
    }

    /// Fills in the throughput figures from the passes.
    pub(super) fn rate(&self, summary: &mut SummaryRow) {
        let only_timeouts = summary.answered() == 0 && summary.timeouts > 0;
        let bound =
            || only_timeouts.then(|| self.timeout_charge(summary) / summary.timeouts as f64);
        let centre = median(summary.passes.clone()).or_else(bound).filter(|&ns| ns > 0.0);
        let deviations =
            |centre: f64| summary.passes.iter().map(|ns| (ns - centre).abs()).collect();
        let spread = centre.filter(|_| summary.passes.len() > 1).map(deviations).and_then(median);
        summary.repeats = summary.passes.len();
        summary.ns_per_puzzle = centre.map(tidy);
        summary.ns_per_puzzle_mad = spread.map(tidy);
        summary.puzzles_per_sec = centre.map(|ns| (1e15 / ns).round() / 1e6);
    }
}

const STATUSES: [Status; 8] = [
    Status::Solved,
    Status::Multiple,
    Status::Unsolvable,
    Status::Invalid,
    Status::Timeout,
    Status::Unsupported,
    Status::Wrong,
    Status::Error,
];

/// Three decimals: a picosecond, and far below the noise.
pub(super) fn tidy(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

pub(super) fn weighted_mean(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let add = |(sum, total), (number, weight)| (sum + number * weight, total + weight);
    let (sum, total): (f64, f64) = pairs.fold((0.0, 0.0), add);
    (total > 0.0).then(|| sum / total)
}

pub(super) fn median(mut numbers: Vec<f64>) -> Option<f64> {
    numbers.sort_unstable_by(f64::total_cmp);
    let last = numbers.len().checked_sub(1)?;
    Some(numbers[last / 2].midpoint(numbers[last.div_ceil(2)]))
}
