//! Which series of the two sides go together, and the interval for each ratio.

use super::pairs::Pairs;
use super::side::{self, Series, are_comparable};
use crate::group::median;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// An old series and the new one that it is set against.
pub(super) struct Match<'s, 'a> {
    pub(super) old: &'s Series<'a>,
    pub(super) new: &'s Series<'a>,
    /// Their times two by two, if they took turns.
    pub(super) pairs: Option<Pairs>,
}

impl Match<'_, '_> {
    pub(super) fn is_comparable(&self) -> bool {
        are_comparable(self.old, self.new)
    }

    fn log_ratio(&self) -> Option<f64> {
        let time = |series: &Series| series.log_mean(|row| row.ns_per_puzzle);
        match &self.pairs {
            Some(pairs) => Some(pairs.log_ratio()),
            None => Some(time(self.new)? - time(self.old)?),
        }
    }

    fn machine_changes(&self) -> [Option<f64>; 2] {
        match &self.pairs {
            Some(pairs) => pairs.machine_changes,
            None => side::machine_changes(self.old, self.new),
        }
    }
}

/// The series of both sides, matched.
pub(super) struct Matches<'s, 'a> {
    /// The old side and the new.
    pub(super) sides: [&'s [Series<'a>]; 2],
    pub(super) matched: Vec<Match<'s, 'a>>,
    comparable: usize,
    /// The median of each of the [`side::machine_changes`].
    pub(super) typical_machine_changes: [f64; 2],
}

impl<'s, 'a> Matches<'s, 'a> {
    pub(super) fn new(
        old_side: &'s [Series<'a>],
        new_side: &'s [Series<'a>],
        pair: fn(&Series, &Series) -> Option<Pairs>,
    ) -> Self {
        let by_key: HashMap<_, _> = old_side.iter().map(|old| (old.key, old)).collect();
        let find = |new: &'s Series<'a>| {
            let old = *by_key.get(&new.key)?;
            Some(Match { old, new, pairs: pair(old, new).filter(|_| are_comparable(old, new)) })
        };
        let mut matched: Vec<Match> = new_side.iter().filter_map(find).collect();
        // A strategy that takes a dataset on neither side has nothing to compare or to warn of.
        matched.retain(|Match { old, new, .. }| {
            old.rows.iter().chain(&new.rows).any(|row| row.unsupported < row.attempted.max(1))
        });
        let comparable = matched.iter().filter(|one| one.is_comparable()).count();
        let typical_machine_changes = [0, 1].map(|kind| {
            median(matched.iter().filter_map(|one| one.machine_changes()[kind])).unwrap_or(0.0)
        });
        Self { sides: [old_side, new_side], matched, comparable, typical_machine_changes }
    }

    pub(super) fn interval(&self, matched: &Match) -> Option<RangeInclusive<f64>> {
        let Match { old, new, pairs } = matched;
        let centre = matched.log_ratio().filter(|_| matched.is_comparable())?;
        let timing = match pairs {
            Some(pairs) => {
                let others = self.matched.iter().filter(|other| other.new.key != new.key);
                pairs.uncertainty(others.filter_map(|other| other.pairs.as_ref()))
            }
            None => old.uncertainty() + new.uncertainty(),
        };
        let half_width = (timing + side::sampling_error(old, new)).half_width(self.comparable)
            + side::warm_up_bias(old, new);

        // The interval reaches from the ratio as measured to the ratio with the machine taken out.
        // An outside solver has no figures for the machine, so it goes by the other rows'.
        let own = matched.machine_changes();
        let changes = [0, 1].map(|kind| own[kind].unwrap_or(self.typical_machine_changes[kind]));
        let machine_slower: f64 = changes.iter().map(|change| change.max(0.0)).sum();
        let machine_faster: f64 = changes.iter().map(|change| (-change).max(0.0)).sum();
        let (low, high) = (
            (centre - half_width - machine_slower).exp(),
            (centre + half_width + machine_faster).exp(),
        );
        let [old_is_bound, new_is_bound] = [old, new].map(|side| side.caveats().is_bound());
        Some(if old_is_bound { 0.0 } else { low }..=if new_is_bound { f64::INFINITY } else { high })
    }
}
