//! A case's throughput passes: whether there is time for another, and what each one showed.
//!
//! A pass holds only the puzzles that the latency pass answered. One that timed out is not run
//! again: every pass is charged the time that it used, divided by the threads, so the result is a
//! lower bound. Puzzles that were invalid, unsupported, wrong or errors count towards neither the
//! time nor the number of puzzles, so answering them quickly gains nothing.

use super::answer::{self, Answer};
use super::case::Case;
use super::clock::{TimeLimits, nanos};
use super::executor::{Pass, PassError};
use super::statistics::{self, tidy, weighted_mean};
use super::turn::{Comparable, Timed, Turn};
use super::workload::Workload;
use crate::records::{Options, SummaryRow};
use std::time::Duration;

/// A case's progress through its passes.
#[derive(Default)]
pub(super) struct Passes<'a> {
    /// The last pass's workload, if it has replicas, which are slow to make.
    workload: Option<Workload<'a>>,
    /// What the last pass took, with its warm-up and its checks.
    last_cost: Duration,
    given_up: bool,
    /// Each pass's share of the processor.
    cpu_shares: Vec<f64>,
}

impl<'a> Passes<'a> {
    /// Whether the case should have another pass. The first is run even if the time is gone.
    pub(super) fn is_due(&self, case: &Case<'_>, options: &Options) -> bool {
        let done = case.summary.passes.len();
        let fits = done == 0 || case.elapsed() + self.last_cost <= options.max_time();
        !self.given_up && case.summary.answered() > 0 && done < options.repeats && fits
    }

    /// The cells of the replicas that are kept for the next pass.
    pub(super) fn kept_cells(&self) -> usize {
        self.workload.as_ref().map_or(0, Workload::replica_cells)
    }

    pub(super) fn drop_replicas(&mut self) {
        self.workload = None;
    }

    /// Times one more pass. Returns whether it changed any puzzle's row.
    pub(super) fn take_turn(
        &mut self,
        case: &mut Case<'a>,
        options: &Options,
        comparable: &[Comparable],
    ) -> bool {
        let started = case.pool.clock.now();
        let mut turn = Turn::new(case, options);
        let timed = match (self.workload.take(), case.summary.passes.is_empty()) {
            (Some(workload), _) => turn.pass(workload),
            (None, false) => turn.pass(turn.workload(case.summary.copies.unwrap_or(1))),
            (None, true) => turn.first_pass(comparable),
        };
        self.last_cost = turn.last_cost;
        case.summary.settled = turn.is_settled.or(case.summary.settled);
        self.end_turn(case, options, timed, started)
    }

    /// Replaces a first pass by [one like a rival's](Turn::matching_lap). Returns whether that
    /// changed any puzzle's row.
    pub(super) fn match_first_pass(
        &mut self,
        case: &mut Case<'a>,
        options: &Options,
        comparable: &[Comparable],
    ) -> bool {
        let (clock, started) = (case.pool.clock, case.pool.clock.now());
        let mut turn = Turn::new(case, options);
        let Some(timed) =
            turn.matching_lap(comparable).filter(|_| !case.pool.cancel.is_cancelled())
        else {
            case.summary.elapsed_ns = nanos(case.elapsed() + clock.since(started));
            return false;
        };
        (self.last_cost, self.workload) = (turn.last_cost, None);
        case.summary.passes.clear();
        self.end_turn(case, options, timed, started)
    }

    fn end_turn(
        &mut self,
        case: &mut Case<'a>,
        options: &Options,
        (workload, result): Timed<'a>,
        started: Duration,
    ) -> bool {
        let clock = case.pool.clock;
        let faulty = matches!(result, Err(PassError::Faults(_)));
        match result {
            // The warm-up may have been cut short, so the resumed run should do this turn again.
            Ok(_) if case.pool.cancel.is_cancelled() => {}
            Ok(pass) => {
                let share = pass.timing.cpu_share().or_else(|| case.pool.cpu_share_now());
                self.record_cpu_share(&mut case.summary, share);
                record(case, &workload, pass);
                self.workload = Some(workload).filter(|workload| workload.copies() > 1);
            }
            Err(PassError::Faults(faults)) => {
                record_faults(case, &workload, faults);
                self.given_up = case.elapsed() + clock.since(started) >= options.max_time();
            }
            Err(PassError::Abandoned) => self.given_up = true,
        }
        case.summary.elapsed_ns = nanos(case.elapsed() + clock.since(started));
        faulty
    }

    /// Takes the median over the passes, as the time does, so that one interrupted pass moves
    /// neither.
    fn record_cpu_share(&mut self, summary: &mut SummaryRow, share: Option<f64>) {
        let Some(share) = share else { return };
        // Passes may have been thrown out, or saved by an earlier run that kept only their median.
        self.cpu_shares.resize(summary.passes.len(), summary.cpu_share.unwrap_or(share));
        self.cpu_shares.push(share);
        summary.cpu_share = statistics::median(self.cpu_shares.clone()).map(tidy);
    }
}

fn record(case: &mut Case<'_>, workload: &Workload<'_>, pass: Pass) {
    let summary = &mut case.summary;
    let solves_per_puzzle = f64::from(pass.laps) * workload.copies() as f64;
    let whole =
        nanos(pass.timing.wall) as f64 / solves_per_puzzle + case.latencies.timeout_charge(summary);
    let ns_per_puzzle = whole / summary.timed() as f64;

    let earlier = summary.gauge_ns.map(|ns| (ns as f64, summary.passes.len() as f64));
    let gauge = weighted_mean(earlier.into_iter().chain([(nanos(case.pool.gauge()) as f64, 1.0)]));
    summary.gauge_ns = gauge.map(|ns| ns as u64).filter(|&ns| ns > 0);

    summary.copies = Some(workload.copies());
    summary.passes.push(tidy(ns_per_puzzle));
    case.latencies.rate(summary);
}

/// Marks the puzzles, and drops the earlier passes, whose times include them.
fn record_faults(case: &mut Case<'_>, workload: &Workload<'_>, faults: Vec<(usize, Answer)>) {
    for (place, fault) in faults {
        let position = workload.position(place);
        if case.measurements.get(position).is_some_and(|before| before.status.is_answered()) {
            let copy = if workload.is_replica(place) { ", on a scrambled replica" } else { "" };
            let mut note = format!("in a throughput pass{copy}: {}", fault.note);
            answer::name_puzzle(&mut note, workload.puzzle(place));
            case.measurements.set_fault(position, &Answer { note, ..fault });
        }
    }
    case.summary.passes.clear();
    (case.summary.copies, case.summary.cpu_share, case.summary.gauge_ns) = (None, None, None);
    case.recount();
}
