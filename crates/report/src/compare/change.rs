//! One row of a comparison.

use super::guesses::Guesses;
use super::matches::{Match, Matches};
use super::side::{copies, mismatches};
use crate::caveats::{Caveats, present};
use std::fmt;
use std::ops::RangeInclusive;

/// What a comparison concludes about one row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The whole interval is above 1.
    Slower,
    /// The whole interval is below 1.
    Faster,
    /// The interval holds 1: chance could explain the difference.
    Noise,
    /// Time-outs leave it open. Those on the new side can still show a slowdown, and those on the
    /// old side a gain.
    Unknown,
    /// The puzzles, the limit or the number of unsupported puzzles differ, or a side has wrong
    /// answers or errors.
    NotComparable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Slower => "slower",
            Self::Faster => "faster",
            Self::Noise => "noise",
            Self::Unknown => "unknown",
            Self::NotComparable => "not comparable",
        })
    }
}

/// How the time of one strategy changed, on one dataset with one thread count.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// The dataset's name. Like the strategy's, it is as the user wrote it, and not escaped.
    pub dataset: String,
    /// The strategy's name. Between [two solvers](super::Comparison::of_solvers), the new one's.
    pub strategy: String,
    /// The thread count.
    pub threads: usize,
    /// The old and new times for a puzzle.
    pub(super) ns: [Option<f64>; 2],
    pub(super) caveats: [Caveats; 2],
    pub(super) interval: Option<RangeInclusive<f64>>,
    /// How many pairs the ratio comes from, if the sides took turns.
    pub(super) pairs: Option<usize>,
    pub(super) guesses: Guesses,
    pub(super) notes: Vec<String>,
}

impl Change {
    pub(super) fn all_of(matches: &Matches) -> Vec<Self> {
        matches.matched.iter().map(|one| Self::new(one, matches.interval(one))).collect()
    }

    fn new(matched: &Match, interval: Option<RangeInclusive<f64>>) -> Self {
        let Match { old, new, pairs } = matched;
        let row = new.first();
        let caveats = [("old", old), ("new", new)].map(|(side, series)| {
            let caveats = series.caveats().in_full();
            (!caveats.is_empty(), format!("{side}: {}", caveats.join(", ")))
        });
        let [old_copies, new_copies] = [old, new].map(|side| copies(side.first()));
        let replicas = (interval.is_some() && old_copies != new_copies)
            .then(|| format!("{old_copies} against {new_copies} copies of each puzzle"));
        let guesses = Guesses::new(old, new);
        let notes = mismatches(old, new).into_iter().chain(present(caveats));
        Self {
            dataset: row.dataset.to_string(),
            strategy: row.strategy.to_string(),
            threads: row.threads,
            ns: match pairs {
                Some(pairs) => pairs.typical_times().map(Some),
                None => [old, new].map(|side| side.log_mean(|row| row.ns_per_puzzle).map(f64::exp)),
            },
            caveats: [old.caveats(), new.caveats()],
            interval,
            pairs: pairs.as_ref().map(|pairs| pairs.count()),
            notes: notes.chain(replicas).chain(guesses.note()).collect(),
            guesses,
        }
    }

    /// The new time over the old: above 1 is slower. None unless both sides have a time.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.ns[1]? / self.ns[0]?)
    }

    /// Where the true ratio lies. Time-outs open it to 0 or infinity. None if the sides are
    /// [not comparable](Verdict::NotComparable).
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        self.interval.clone()
    }

    /// What the interval says.
    pub fn verdict(&self) -> Verdict {
        match &self.interval {
            None => Verdict::NotComparable,
            Some(interval) if *interval.start() > 1.0 => Verdict::Slower,
            Some(interval) if *interval.end() < 1.0 => Verdict::Faster,
            Some(interval) if *interval.start() > 0.0 && interval.end().is_finite() => {
                Verdict::Noise
            }
            Some(_) => Verdict::Unknown,
        }
    }

    /// Whether it is [slower](Verdict::Slower), by more than `allowed`: 0.05 is 5%.
    pub fn is_slower_by(&self, allowed: f64) -> bool {
        self.verdict() == Verdict::Slower && self.ratio().is_some_and(|ratio| ratio > 1.0 + allowed)
    }

    /// The largest slowdown that would pass as noise. None if time-outs or failures leave it open.
    pub(super) fn resolution(&self) -> Option<f64> {
        Some(self.ratio()? / self.interval()?.start() - 1.0).filter(|slowdown| slowdown.is_finite())
    }
}
