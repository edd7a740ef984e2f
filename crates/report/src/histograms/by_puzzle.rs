//! Single puzzles' times, for setting strategies against each other puzzle by puzzle.

use std::collections::BTreeMap;

/// With more puzzles than this, a random half is dropped.
const MOST_PUZZLES: usize = 1 << 15;

/// The time of each puzzle that was tried, or of a random share of them. Every strategy drops the
/// same puzzles first, so those that two have in common are still a fair sample.
#[derive(Debug, Clone, Default)]
pub(crate) struct ByPuzzle {
    /// By the puzzle's scrambled index. The time is infinite if it got no answer.
    times: Vec<(u32, f32)>,
    halvings: u32,
}

impl ByPuzzle {
    pub(super) fn add(&mut self, index: u64, ns: Option<u64>) {
        // An odd multiplier keeps indices apart, and its high bits spread evenly.
        let key = (index as u32).wrapping_mul(0x9E37_79B9);
        if key.leading_zeros() >= self.halvings {
            self.times.push((key, ns.map_or(f32::INFINITY, |ns| ns.max(1) as f32)));
        }
        if self.times.len() > MOST_PUZZLES {
            self.halvings += 1;
            self.times.retain(|(key, _)| key.leading_zeros() >= self.halvings);
        }
    }

    /// For each of `all`, its time over the best time on each puzzle that all have, ascending. The
    /// ratio is infinite for a puzzle that it did not answer.
    pub(crate) fn ratios(all: &[&Self]) -> Vec<Vec<f64>> {
        let mut by_puzzle = BTreeMap::<u32, Vec<f32>>::new();
        for &(key, ns) in all.iter().flat_map(|one| &one.times) {
            by_puzzle.entry(key).or_default().push(ns);
        }
        let mut ratios = vec![Vec::new(); all.len()];
        for times in by_puzzle.values().filter(|times| times.len() == all.len()) {
            let best = times.iter().copied().fold(f32::MAX, f32::min);
            ratios.iter_mut().zip(times).for_each(|(ratios, ns)| ratios.push(f64::from(ns / best)));
        }
        ratios.iter_mut().for_each(|ratios| ratios.sort_by(f64::total_cmp));
        ratios
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(times: impl IntoIterator<Item = Option<u64>>) -> ByPuzzle {
        let mut by_puzzle = ByPuzzle::default();
        times.into_iter().zip(1..).for_each(|(ns, index)| by_puzzle.add(index, ns));
        by_puzzle
    }

    #[test]
    fn ratios_are_against_the_best_on_each_puzzle_that_all_tried() {
        let first = of([Some(10), Some(40), None, None, Some(1)]);
        let second = of([Some(30), Some(20), Some(5), None]);
        let never = f64::INFINITY;
        let expected = [[1.0, 2.0, never, never], [1.0, 1.0, 3.0, never]];
        assert_eq!(ByPuzzle::ratios(&[&first, &second]), expected);
    }

    #[test]
    fn a_large_run_keeps_a_fair_share_of_its_puzzles() {
        let (all, start) =
            (of((0..300_000).map(|_| Some(2))), of((0..20_000).map(|at| Some(1 + at % 2))));
        assert!(all.times.len() <= MOST_PUZZLES);
        let ratios = &ByPuzzle::ratios(&[&all, &start])[0];
        let ties = ratios.iter().filter(|&&ratio| ratio == 1.0).count();
        assert!(ratios.len() > 1000 && (ratios.len() / 2).abs_diff(ties) < 50, "{ties}");
    }
}
