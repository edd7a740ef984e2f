//! The table that killer solvers learn by heart: the sets of digits of each size and sum.

use super::board::LARGEST_SIDE;
use super::digits::Digits;
use crate::word::Word;
use nonet_grid::DigitSet;
use std::sync::OnceLock;

pub(super) const LANES: usize = 16;

/// Sets of digits, in vectors. The last vector is padded with empty sets.
pub(super) type Combinations = [[Digits; LANES]];

/// By size and then by sum.
type Table = Vec<Vec<Vec<[Digits; LANES]>>>;

fn table(side: usize) -> &'static Table {
    static TABLES: [OnceLock<Table>; LARGEST_SIDE + 1] =
        [const { OnceLock::new() }; LARGEST_SIDE + 1];
    TABLES[side].get_or_init(|| {
        let mut with_sum = vec![vec![Vec::new(); side * (side - 1) / 2 + 1]; side + 1];
        for set in 1..=Digits::below(side) {
            let vectors: &mut Vec<[Digits; LANES]> =
                &mut with_sum[set.len()][set.members().sum::<usize>()];
            match vectors.last_mut().and_then(|last| last.iter_mut().find(|lane| **lane == 0)) {
                Some(free) => *free = set,
                None => vectors.push(std::array::from_fn(|lane| if lane == 0 { set } else { 0 })),
            }
        }
        with_sum
    })
}

/// The sets of `size` digits that add up to `sum`, where digits count from 0.
pub(super) fn with_sum(side: usize, size: usize, sum: i64) -> &'static Combinations {
    let sets = || table(side).get(size)?.get(usize::try_from(sum).ok()?);
    sets().map_or(&[], Vec::as_slice)
}

pub(super) fn listed(sets: &[DigitSet]) -> Vec<[Digits; LANES]> {
    let lane = |some: &[DigitSet], lane| some.get(lane).map_or(0, |&set| Digits::from_digits(set));
    sets.chunks(LANES).map(|some| std::array::from_fn(|at| lane(some, at))).collect()
}
