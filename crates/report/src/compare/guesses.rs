//! How the number of guesses changed. On the same puzzles it has no noise.

use super::interval::mean;
use super::side::{Series, are_comparable};
use crate::units;
use std::collections::BTreeMap;

/// `summary.csv` has mean guesses to three decimals, so one may be off by nearly this much.
const ROUNDING: f64 = 0.000_499;

/// The guesses for a puzzle on both sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Guesses {
    /// Neither side counts them.
    Uncounted,
    /// They cannot be compared, for this reason.
    Unlike(&'static str),
    /// With time-outs, the new mean is only a lower bound.
    Counted { old: f64, new: f64, is_bound: bool },
}

impl Guesses {
    pub(super) fn new(old: &Series, new: &Series) -> Self {
        if old.rows.iter().chain(&new.rows).all(|row| row.guesses_per_puzzle.is_none()) {
            return Self::Uncounted;
        }
        Self::counted(old, new).unwrap_or_else(Self::Unlike)
    }

    fn counted(old: &Series, new: &Series) -> Result<Self, &'static str> {
        if !are_comparable(old, new) {
            return Err("the sides did not do the same work");
        }
        if old.caveats().is_bound() {
            return Err("puzzles timed out; raise --timeout");
        }
        let (old_means, new_means) = (by_sample(old)?, by_sample(new)?);
        if !old_means.keys().eq(new_means.keys()) {
            return Err("the samples or scrambles differ; give both --max-time 0 and one --seed");
        }
        let is_bound = new.caveats().is_bound();
        let [old, new] =
            [old_means, new_means].map(|means| mean(&means.into_values().collect::<Vec<_>>()));
        Ok(Self::Counted { old, new, is_bound })
    }

    /// Whether they rose by more than `allowed`, and by more than rounding explains.
    pub(super) fn rose_by(self, allowed: f64) -> bool {
        let Self::Counted { old, new, .. } = self else { return false };
        new - ROUNDING > (old + ROUNDING) * (1.0 + allowed)
    }

    /// `18.034 to 19.5 guesses (+8.1%)`, if they changed.
    pub(super) fn note(self) -> Option<String> {
        let Self::Counted { old, new, is_bound } = self else { return None };
        let [from, to] = [old, new].map(|mean| (mean * 1e3).round() / 1e3);
        let bound = if is_bound { "≥" } else { "" };
        let change = match old {
            0.0 => String::new(),
            _ if is_bound => String::new(),
            _ => format!(" ({})", units::change(new / old)),
        };
        (old != new).then(|| format!("{from} to {bound}{to} guesses{change}"))
    }
}

/// What decides which of a dataset's puzzles were tried, and in what form.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sample {
    attempted: u64,
    is_scrambled: bool,
    /// None where it makes no difference.
    seed: Option<u64>,
}

/// The mean guesses on each sample that the runs tried.
fn by_sample(series: &Series) -> Result<BTreeMap<Sample, f64>, &'static str> {
    let mut means = BTreeMap::new();
    for (row, run) in series.rows.iter().zip(&series.runs) {
        let guesses = row.guesses_per_puzzle.filter(|mean| (0.0..f64::INFINITY).contains(mean));
        let guesses = guesses.ok_or("one side does not count them")?;
        let is_scrambled = run.options.permute;
        let seed = (is_scrambled || row.is_sample()).then_some(run.options.seed);
        let least = means.entry(Sample { attempted: row.attempted, is_scrambled, seed });
        let least: &mut f64 = least.or_insert(guesses);
        if *least != guesses && !series.caveats().is_bound() {
            return Err("they vary between runs of one side");
        }
        *least = least.min(guesses);
    }
    Ok(means)
}
