//! What a reader must know before trusting a figure.

use crate::units::{UNKNOWN, count, counted};
use nonet_records::SummaryRow;

pub(crate) const REPLICAS_KEY: &str = "† marks a time that is mostly that of scrambled replicas, \
    which were far slower or faster than the puzzles as given.";

pub(crate) const UNSETTLED_KEY: &str = "‡ marks a time that never settled: the program was still \
    warming up, so it is too long. Raise --max-time.";

/// Throughput this many times worse than the latencies imply is more than a machine's changes of
/// speed explain.
const SLOWER_REPLICAS: f64 = 2.0;

/// Solving in batches is faster than solving alone, but not this many times.
const FASTER_REPLICAS: f64 = 20.0;

/// With fewer puzzles each than this, threads wait for the last, and so tell nothing of replicas.
const PUZZLES_TO_KEEP_A_THREAD_BUSY: f64 = 16.0;

/// What stands behind the figures of one strategy, over one or more datasets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Caveats {
    puzzles: u64,
    attempted: u64,
    timeouts: u64,
    unsupported: u64,
    wrong: u64,
    errors: u64,
    is_one_row: bool,
    has_unlike_replicas: bool,
    is_unsettled: bool,
    is_against_sample: bool,
}

impl Caveats {
    pub(crate) fn of(rows: &[&SummaryRow]) -> Self {
        let total = |field: fn(&SummaryRow) -> u64| {
            rows.iter().map(|row| field(row)).fold(0, u64::saturating_add)
        };
        Self {
            puzzles: total(|row| row.puzzles),
            attempted: total(|row| row.attempted),
            timeouts: total(|row| row.timeouts),
            unsupported: total(|row| row.unsupported),
            wrong: total(|row| row.wrong),
            errors: total(|row| row.errors),
            is_one_row: rows.len() == 1,
            has_unlike_replicas: rows.iter().any(|row| has_unlike_replicas(row)),
            is_unsettled: rows.iter().any(|row| is_unsettled(row)),
            is_against_sample: false,
        }
    }

    /// The caveats of a ratio, which is an estimate if its divisor is one.
    pub(crate) fn against_sample(self, is_against_sample: bool) -> Self {
        Self { is_against_sample, ..self }
    }

    /// The caveats of a latency or a count, which never come from the passes.
    pub(crate) fn of_puzzles_as_given(self) -> Self {
        Self { has_unlike_replicas: false, is_unsettled: false, ..self }
    }

    pub(crate) fn has_bad_answers(self) -> bool {
        self.wrong > 0 || self.errors > 0
    }

    /// Whether the times are only lower bounds.
    pub(crate) fn is_bound(self) -> bool {
        self.timeouts > 0
    }

    pub(crate) fn is_sample(self) -> bool {
        self.attempted < self.puzzles
    }

    /// Each caveat with its count, the gravest first.
    pub(crate) fn in_full(self) -> Vec<String> {
        if self.attempted > 0 && self.unsupported == self.attempted {
            return vec!["unsupported".to_owned()];
        }
        let sample = format!("tried {} of {}", count(self.attempted), count(self.puzzles));
        present([
            (self.wrong > 0, counted(self.wrong, "wrong answer")),
            (self.errors > 0, counted(self.errors, "error")),
            (self.unsupported > 0, format!("{} unsupported", count(self.unsupported))),
            (self.is_bound(), counted(self.timeouts, "time-out")),
            (self.is_sample(), sample),
            (self.is_unsettled, "never settled".to_owned()),
            (self.has_unlike_replicas, "timed on unlike replicas".to_owned()),
        ])
    }

    /// The gravest caveat in a word or two, and any sample. A heading gives a dataset's size, so a
    /// sample of it must give its own.
    pub(crate) fn in_brief(self, is_wrong: bool) -> String {
        let faults = present([
            (is_wrong, "wrong answers"),
            (self.errors > 0, "errors"),
            (self.unsupported > 0, "unsupported"),
            (self.is_bound(), "time-outs"),
        ]);
        let sample = match self.is_one_row {
            true => format!("sample of {}", count(self.attempted)),
            false => "samples".to_owned(),
        };
        let sample = (self.is_sample() && self.unsupported < self.attempted).then_some(&*sample);
        faults.into_iter().take(1).chain(sample).collect::<Vec<&str>>().join(", ")
    }

    /// A figure that grows with the time taken, with its marks.
    pub(crate) fn cost(self, figure: Option<f64>, show: impl Fn(f64) -> String) -> String {
        self.mark("≥", figure.map(show))
    }

    /// A figure that shrinks with the time taken, with its marks.
    pub(crate) fn speed(self, figure: Option<f64>, show: impl Fn(f64) -> String) -> String {
        self.mark("≤", figure.map(show))
    }

    fn mark(self, bound: &str, figure: Option<String>) -> String {
        let Some(figure) = figure else { return UNKNOWN.to_owned() };
        let bound = if self.is_bound() { bound } else { "" };
        let estimate = if self.is_sample() || self.is_against_sample { "~" } else { "" };
        let replicas = if self.has_unlike_replicas { "†" } else { "" };
        let unsettled = if self.is_unsettled { "‡" } else { "" };
        format!("{replicas}{unsettled}{bound}{estimate}{figure}")
    }
}

/// The items whose condition holds.
pub(crate) fn present<T>(items: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    items.into_iter().filter_map(|(holds, item)| holds.then_some(item)).collect()
}

/// A figure from a file, if it has a logarithm.
pub(crate) fn positive(figure: Option<f64>) -> Option<f64> {
    figure.filter(|figure| figure.is_normal() && *figure > 0.0)
}

/// Whether a row has a time, and no false answer or failure behind it.
pub(crate) fn is_sound(row: &SummaryRow) -> bool {
    positive(row.ns_per_puzzle).is_some() && row.wrong == 0 && row.errors == 0
}

/// Whether a row's throughput contradicts its latencies, which are for the puzzles as given. A
/// strategy that depends on the order of the cells may find their scrambles far harder or easier.
pub(crate) fn has_unlike_replicas(row: &SummaryRow) -> bool {
    let copies = row.copies.unwrap_or(1) as f64;
    let Some(ns) = positive(row.ns_per_puzzle).filter(|_| copies > 1.0) else { return false };
    let threads = row.threads.max(1) as f64;
    let busy_threads =
        (row.timed() as f64 * copies / PUZZLES_TO_KEEP_A_THREAD_BUSY).clamp(1.0, threads);
    let working_ns = ns * busy_threads * positive(row.cpu_share).unwrap_or(1.0);
    let is_slower = positive(row.mean_ns).is_some_and(|mean| working_ns > SLOWER_REPLICAS * mean);
    // An outside solver's latency includes a trip through two pipes.
    let median = row.p50_ns.filter(|_| row.startup_ns.is_none());
    is_slower || median.is_some_and(|median| ns * threads * FASTER_REPLICAS < median as f64)
}

pub(crate) fn is_unsettled(row: &SummaryRow) -> bool {
    row.settled == Some(false)
}

/// Whether a row is sound, and its time is for all the puzzles that it tried.
pub(crate) fn is_whole(row: &SummaryRow) -> bool {
    is_sound(row) && row.unsupported == 0
}
