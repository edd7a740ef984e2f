//! The table that killer solvers learn by heart: the sets of digits of each size and sum.

use super::board::LARGEST_SIDE;
use super::digits::Digits;
use crate::word::Word;
use std::sync::OnceLock;

pub(super) const LANES: usize = 16;

/// Sets of digits, in vectors. The last vector is padded with empty sets.
pub(super) type Combinations = [[Digits; LANES]];

struct Table {
    /// By size and then by sum.
    with_sum: Vec<Vec<Vec<[Digits; LANES]>>>,
    /// By size.
    runs: Vec<[Digits; LANES]>,
}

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
        let runs = |size: usize| {
            std::array::from_fn(
                |start| if start + size <= side { Digits::below(size) << start } else { 0 },
            )
        };
        Table { with_sum, runs: (0..=side).map(runs).collect() }
    })
}

/// The sets of `size` digits that add up to `sum`, where digits count from 0.
pub(super) fn with_sum(side: usize, size: usize, sum: i64) -> &'static Combinations {
    let sets = || table(side).with_sum.get(size)?.get(usize::try_from(sum).ok()?);
    sets().map_or(&[], Vec::as_slice)
}

/// The sets of `size` consecutive digits.
pub(super) fn runs(side: usize, size: usize) -> &'static Combinations {
    std::slice::from_ref(&table(side).runs[size])
}
