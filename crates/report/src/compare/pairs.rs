//! Comparing sides that took turns.
//!
//! Two times that were taken one after the other met much the same machine, so their ratio is free
//! of the drift that they share. Now and then the machine changes speed inside a pair, which gives
//! a wild ratio. So the estimate is the geometric mean of the ratios without the highest 20% and
//! the lowest 20%.
//!
//! Its interval is Tukey and McLaughlin's for such a trimmed mean: the scatter is
//! [measured](Scatter::of_passes) with each of those outliers replaced by the nearest ratio that
//! was kept. If successive ratios are alike, they [count as fewer](effective_count).

use super::interval::{Scatter, effective_count, trimmed_mean};
use super::side::{MACHINE_FIGURES, Reading, Series, log};

/// Fewer pairs say too little of their own scatter, and are treated as independent sides.
const FEWEST_PAIRS: usize = 3;

/// A bias that lasts a whole run, so that no number of passes shows it, such as where in memory
/// each solver's puzzles lie.
const BIAS_BEYOND_PASSES: f64 = 0.005;

/// A bias that lasts all the runs of a build, such as where the linker has put its code.
const BIAS_BEYOND_RUNS: f64 = 0.01;

/// The times of two sides, two by two.
#[derive(Debug)]
pub(super) struct Pairs {
    /// The logarithm of the new time over the old, in the order of the pairs.
    log_ratios: Vec<f64>,
    /// The typical logarithm of the time, halfway between the sides.
    log_level: f64,
    scatter: Scatter,
    bias: f64,
    /// As [`machine_changes`](super::side::machine_changes), but only those that chance cannot
    /// explain. The others are part of the scatter already.
    pub(super) machine_changes: [Option<f64>; 2],
}

impl Pairs {
    /// `logs` are the logarithms of each pair's old and new time.
    fn new(logs: &[[f64; 2]], bias: f64) -> Option<Self> {
        let log_ratios: Vec<f64> = logs.iter().map(|[old, new]| new - old).collect();
        let levels: Vec<f64> = logs.iter().map(|[old, new]| old.midpoint(*new)).collect();
        (logs.len() >= FEWEST_PAIRS).then(|| Self {
            log_level: trimmed_mean(&levels),
            scatter: Scatter::of_passes(&log_ratios),
            log_ratios,
            bias,
            machine_changes: [Some(0.0); 2],
        })
    }

    /// Pairs the passes of each round. Passes after one solver ran out of time have no partner.
    pub(super) fn of_passes(old: &Series, new: &Series) -> Option<Self> {
        let mut logs = Vec::new();
        for (old_row, run) in old.rows.iter().zip(&old.runs) {
            let same_run = new.runs.iter().position(|other| std::ptr::eq(*other, *run));
            let new_passes = same_run.iter().flat_map(|&at| &new.rows[at].passes);
            let rounds = old_row.passes.iter().zip(new_passes);
            logs.extend(rounds.filter_map(|(&old, &new)| Some([log(Some(old))?, log(Some(new))?])));
        }
        Self::new(&logs, BIAS_BEYOND_PASSES)
    }

    /// Pairs runs that started one after the other, if the sides took turns.
    pub(super) fn of_runs(old: &Series, new: &Series) -> Option<Self> {
        let [old_starts, new_starts] = [old, new]
            .map(|side| side.runs.iter().map(|run| run.started.as_str()).collect::<Vec<_>>());
        let turns = turns(&old_starts, &new_starts)?;
        let pairs_of = |figure: Reading| {
            let logs = |&[old_run, new_run]: &[usize; 2]| {
                Some([log(figure(old.rows[old_run]))?, log(figure(new.rows[new_run]))?])
            };
            Self::new(&turns.iter().map(logs).collect::<Option<Vec<_>>>()?, BIAS_BEYOND_RUNS)
        };
        let machine_changes = MACHINE_FIGURES.map(|figure| Some(pairs_of(figure)?.sure_change()));
        Some(Self { machine_changes, ..pairs_of(|row| row.ns_per_puzzle)? })
    }

    pub(super) fn count(&self) -> usize {
        self.log_ratios.len()
    }

    pub(super) fn log_ratio(&self) -> f64 {
        trimmed_mean(&self.log_ratios)
    }

    /// An old and a new time that stand in the estimated ratio. Each side's own median may come
    /// from another spell of the machine, and so contradict it.
    pub(super) fn typical_times(&self) -> [f64; 2] {
        [-0.5, 0.5].map(|half| (self.log_level + half * self.log_ratio()).exp())
    }

    /// The uncertainty of the log ratio, given the pairs of the `other` rows.
    pub(super) fn uncertainty<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Scatter {
        let scatter = self.scatter.blended_with(others.map(|other| other.scatter));
        scatter.divided_by(effective_count(&self.log_ratios)) + Scatter::known(self.bias.powi(2))
    }

    /// The log ratio, or 0 if chance could explain it.
    fn sure_change(&self) -> f64 {
        let change = self.log_ratio();
        if change.abs() > self.uncertainty([].into_iter()).half_width(1) { change } else { 0.0 }
    }
}

/// The indices of the old and new runs that were neighbours in time, if at least three quarters
/// were. Either side may go first in any turn, and a run may be missing.
///
/// Start times are in RFC 3339, which sorts as text. They have whole seconds, so short runs tie.
fn turns(old: &[&str], new: &[&str]) -> Option<Vec<[usize; 2]>> {
    let overlap = old.iter().max() > new.iter().min() && new.iter().max() > old.iter().min();
    if !overlap || old.iter().chain(new).any(|start| start.is_empty()) {
        return None;
    }
    let mut runs = Vec::new();
    for (side, starts) in [old, new].into_iter().enumerate() {
        let mut order: Vec<usize> = (0..starts.len()).collect();
        order.sort_by_key(|&index| starts[index]);
        // Within a second, a side's second run comes after the other side's first.
        runs.extend(order.into_iter().enumerate().map(|(nth, at)| (starts[at], nth, side, at)));
    }
    runs.sort_unstable();

    let mut turns = Vec::new();
    let mut waiting = None;
    for (_, _, side, index) in runs {
        match waiting.take() {
            Some((other_side, other)) if other_side != side => {
                turns.push(if side == 0 { [index, other] } else { [other, index] });
            }
            _ => waiting = Some((side, index)),
        }
    }
    (4 * turns.len() >= 3 * old.len().max(new.len())).then_some(turns)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each character is a start time.
    fn paired(old: &str, new: &str) -> Option<Vec<[usize; 2]>> {
        let [old, new] = [old, new].map(|side| side.matches(|_| true).collect::<Vec<_>>());
        turns(&old, &new)
    }

    #[test]
    fn turns_are_found_in_any_order_and_through_ties() {
        let in_order = Some(vec![[0, 0], [1, 1], [2, 2]]);
        for (old, new) in [("135", "246"), ("246", "135"), ("145", "236"), ("112", "122")] {
            assert_eq!(paired(old, new), in_order, "{old} {new}");
        }
        assert_eq!(paired("513", "246"), Some(vec![[1, 0], [2, 1], [0, 2]]));
        assert_eq!(paired("1357", "268"), Some(vec![[0, 0], [2, 1], [3, 2]]));
    }

    #[test]
    fn one_side_after_the_other_is_no_turns() {
        for (old, new) in [("123", "456"), ("111", "111"), ("112", "233"), ("1235", "4678")] {
            assert_eq!(paired(old, new), None, "{old} {new}");
        }
    }
}
