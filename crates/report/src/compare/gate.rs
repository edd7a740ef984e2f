//! Passing or failing a comparison.

use super::change::{Change, Verdict};
use super::comparison::Comparison;
use super::guesses::Guesses;
use super::table;
use crate::group::group_by;
use crate::text;

/// How much worse the new side of a [`Comparison`] may be. By default it checks nothing.
///
/// ```
/// use nonet_report::records::{Results, SummaryRow};
/// use nonet_report::{Comparison, Gate, GateStatus};
///
/// let mut run = Results::default();
/// for (name, factor) in [("before", 1.0), ("after", 1.1)] {
///     let mut row = SummaryRow::default();
///     // The machine's speed swings, but both solvers meet each swing.
///     row.passes = [100.0, 150.0, 101.0, 149.0, 99.0].map(|ns| ns * factor).to_vec();
///     (row.strategy, row.ns_per_puzzle) = (name.into(), Some(101.0 * factor));
///     run.summary.push(row);
/// }
/// let comparison = Comparison::of_solvers(&[run], "before", "after")?;
/// let status = |allowed| Gate { time: Some(allowed), guesses: None }.check(&comparison).status;
/// assert_eq!(status(0.05), GateStatus::Failed);
/// assert_eq!(status(0.15), GateStatus::Passed);
/// # Ok::<(), nonet_report::ReportError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Gate {
    /// Fails a row that [is slower by](Change::is_slower_by) more than this: 0.05 is 5%.
    ///
    /// A row is [inconclusive](GateStatus::Inconclusive) if it has no interval, or if its interval
    /// reaches above the threshold and is wider than this on either side of the ratio.
    pub time: Option<f64>,
    /// Fails a row whose guesses rose by more than this. Rows that count none are left out.
    ///
    /// Guesses have no noise, so one run a side and an allowance of 0 will do, but only on the very
    /// same puzzles. A row is [inconclusive](GateStatus::Inconclusive) if its samples or scrambles
    /// differ, if time-outs hide the count, or if only one side counts guesses.
    pub guesses: Option<f64>,
}

/// What a [`Gate`] concludes. Of two statuses, the greater is the graver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GateStatus {
    /// Every row was judged, and none failed.
    Passed,
    /// No row failed, but one could be above the threshold without the gate seeing it.
    Inconclusive,
    /// No row could be judged at all.
    NothingJudged,
    /// A row is above the threshold, or its new side has wrong answers or errors.
    Failed,
}

/// A [`GateStatus`] with its reasons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GateResult {
    /// The gravest status of any row or check.
    pub status: GateStatus,
    /// Why it has that status, a line each, safe to print. Empty if it passed.
    pub reasons: Vec<String>,
}

type Reason = (GateStatus, String);

impl Gate {
    /// Judges every row. Under any threshold, wrong answers or errors on the new side fail it.
    pub fn check(&self, comparison: &Comparison) -> GateResult {
        let mut reasons = Vec::new();
        if *self != Self::default() {
            let bad = comparison.changes().iter().filter(|one| one.caveats[1].has_bad_answers());
            let why = |change| format!("{} has wrong answers or errors", row(change));
            reasons.extend(bad.map(|change| (GateStatus::Failed, why(change))));
        }
        reasons.extend(self.time.into_iter().flat_map(|most| check_time(comparison, most)));
        reasons.extend(self.guesses.into_iter().flat_map(|most| check_guesses(comparison, most)));
        let status = reasons.iter().map(|&(status, _)| status).max().unwrap_or(GateStatus::Passed);
        let gravest = reasons.iter().filter(|reason| reason.0 == status);
        GateResult { status, reasons: gravest.map(|(_, why)| text::printable(why)).collect() }
    }
}

fn check_time(comparison: &Comparison, allowed: f64) -> Vec<Reason> {
    let changes = comparison.changes();
    let is_judged =
        |change: &Change| !matches!(change.verdict(), Verdict::NotComparable | Verdict::Unknown);
    if !changes.iter().any(is_judged) {
        let why = "no row could be judged; give both sides the same datasets and options, and \
                   time to finish";
        return vec![(GateStatus::NothingJudged, why.to_owned())];
    }
    let threshold = percent(allowed);
    let failure = |change: &Change| {
        let why = format!("{} is more than {threshold} slower {}", change.strategy, place(change));
        (GateStatus::Failed, why)
    };
    let mut reasons: Vec<Reason> =
        changes.iter().filter(|change| change.is_slower_by(allowed)).map(failure).collect();

    let describe = |change: &Change| match change.verdict() {
        verdict @ (Verdict::NotComparable | Verdict::Unknown) => {
            format!("{} ({verdict})", row(change))
        }
        _ => format!("{} ({})", row(change), table::interval(change)),
    };
    let unsure = changes.iter().filter(|change| could_hide(change, allowed));
    let (noisy, open): (Vec<_>, Vec<_>) = unsure.partition(|change| !is_open(change));
    let remedy = "Mend the time-outs, failures or differences in the table's notes.".to_owned();
    for (changes, advice) in [(noisy, comparison.text().advice()), (open, remedy)] {
        if !changes.is_empty() {
            let rows = text::list(&changes.into_iter().map(describe).collect::<Vec<_>>());
            let why = format!("a slowdown of {threshold} could go unseen for {rows}. {advice}");
            reasons.push((GateStatus::Inconclusive, why));
        }
    }
    reasons
}

/// Whether the interval leaves room for a slowdown above `allowed`, and is too wide to show one.
/// A wide interval that lies below the threshold hides nothing. Nor does a narrow one across it:
/// the gate sees that change well, and it is about as large as is allowed.
fn could_hide(change: &Change, allowed: f64) -> bool {
    let is_ruled_out = change.interval().is_some_and(|interval| *interval.end() <= 1.0 + allowed);
    let is_wide = |(ratio, high): (f64, f64)| {
        high / ratio - 1.0 > allowed || change.resolution().is_none_or(|least| least > allowed)
    };
    let high = change.interval().map(|interval| *interval.end());
    !is_ruled_out && change.ratio().zip(high).is_none_or(is_wide)
}

/// Whether no number of passes would close the interval.
fn is_open(change: &Change) -> bool {
    change.interval().is_none_or(|range| *range.start() == 0.0 || range.end().is_infinite())
}

fn check_guesses(comparison: &Comparison, allowed: f64) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let mut unjudged = Vec::new();
    let mut any_passed = false;
    for change in comparison.changes() {
        match change.guesses {
            guesses if guesses.rose_by(allowed) => {
                let (strategy, note) = (&change.strategy, guesses.note().unwrap_or_default());
                let (threshold, place) = (percent(allowed), place(change));
                let why = format!("{strategy} makes over {threshold} more guesses {place}: {note}");
                reasons.push((GateStatus::Failed, why));
            }
            Guesses::Counted { is_bound: false, .. } => any_passed = true,
            Guesses::Counted { .. } => {
                unjudged.push(("puzzles timed out; raise --timeout", change))
            }
            Guesses::Unlike(why) => unjudged.push((why, change)),
            Guesses::Uncounted => {}
        }
    }
    let status = if any_passed { GateStatus::Inconclusive } else { GateStatus::NothingJudged };
    if !any_passed && unjudged.is_empty() {
        let why = "no row counts guesses on both sides; outside solvers report none";
        reasons.push((status, why.to_owned()));
    }
    for (why, changes) in group_by(unjudged, |&(why, _)| why) {
        let rows: Vec<String> = changes.iter().map(|(_, change)| row(change)).collect();
        reasons.push((status, format!("cannot judge the guesses of {}: {why}", text::list(&rows))));
    }
    reasons
}

fn row(change: &Change) -> String {
    format!("{} {}", change.strategy, place(change))
}

fn place(change: &Change) -> String {
    format!("on {} with --threads {}", change.dataset, change.threads)
}

/// `7%` for 0.07, which times 100 is not quite 7.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1e8).round() / 1e6)
}
