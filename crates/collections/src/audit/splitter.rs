//! Dividing a collection so that its parts share nothing.

use super::Examination;
use super::equivalence::Digest;
use super::partition::Partition;
use crate::{BINS, bins};
use nonet_grid::Random;
use std::collections::HashMap;

/// Divides puzzles among parts, such as a training set and a test set, so that an
/// [`Auditor`](super::Auditor) would find no overlap and no shared solution between any two.
///
/// Puzzles that are equivalent, or whose solutions are, make a *family*, which stays together. One
/// that is [undecided](Examination::undecided) may be parted from its family, so callers report it.
#[derive(Clone, Debug, Default)]
pub struct Splitter {
    families: Partition,
    /// The first puzzle with each class, and with each solution.
    firsts: [HashMap<Digest, usize>; 2],
    /// The number of each puzzle's label, and each label with its number and its count.
    labels: Vec<usize>,
    known_labels: HashMap<String, (usize, u64)>,
}

impl Splitter {
    /// Adds the next puzzle, which has no `examination` if it is unreadable. Each part will get its
    /// share of those with this `label`.
    pub fn add(&mut self, examination: Option<&Examination>, label: &str) {
        let puzzle = self.families.push();
        let classes = examination
            .map_or([None; 2], |one| [Some(one.fingerprint.class), one.solution.class()]);
        for (firsts, class) in self.firsts.iter_mut().zip(classes) {
            if let Some(class) = class {
                self.families.join(*firsts.entry(class.digest).or_insert(puzzle), puzzle);
            }
        }
        let number = self.known_labels.len();
        let (number, count) =
            self.known_labels.entry(label.trim().to_owned()).or_insert((number, 0));
        *count += 1;
        self.labels.push(*number);
    }

    /// The part of each puzzle, as an index into `shares`. Those are positive, and may have any total.
    /// Labels that are numbers count by their [`bins`].
    pub fn finish(mut self, shares: &[f64], seed: u64) -> Vec<usize> {
        let mut labels = vec![("", 0); self.known_labels.len()];
        self.known_labels
            .iter()
            .for_each(|(label, &(number, count))| labels[number] = (label, count));
        let (groups, mut group_of) = (bins(&labels, BINS), vec![0; labels.len()]);
        for (group, (_, own)) in groups.iter().enumerate() {
            own.iter().for_each(|&label| group_of[label] = group);
        }
        let mut members = Vec::from_iter(
            (0..self.labels.len()).map(|puzzle| (self.families.first(puzzle), puzzle)),
        );
        members.sort_unstable();
        let mut families = Vec::from_iter(members.chunk_by(|a, b| a.0 == b.0));
        Random::new(seed).shuffle(&mut families);
        // The small ones come last, and so can make up for the large.
        families.sort_by_key(|family| std::cmp::Reverse(family.len()));

        // How many puzzles each part is owed so far, of each group of labels and last of all groups.
        let (total, all) = (shares.iter().sum::<f64>(), groups.len());
        let mut owed = vec![vec![0.0; shares.len()]; all + 1];
        let mut parts = vec![0; self.labels.len()];
        for family in families {
            let accounts =
                || family.iter().flat_map(|&(_, puzzle)| [group_of[self.labels[puzzle]], all]);
            for account in accounts() {
                owed[account]
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(owed, share)| *owed += share / total);
            }
            let claim = |&part: &usize| accounts().map(|account| owed[account][part]).sum::<f64>();
            let part =
                (0..shares.len()).rev().max_by(|a, b| claim(a).total_cmp(&claim(b))).unwrap_or(0);
            accounts().for_each(|account| {
                owed[account].get_mut(part).into_iter().for_each(|owed| *owed -= 1.0)
            });
            family.iter().for_each(|&(_, puzzle)| parts[puzzle] = part);
        }
        parts
    }
}
