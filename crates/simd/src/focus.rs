//! Steers a search that meets dead end after dead end.
//!
//! A sparse puzzle can hide a small contradiction, such as four digits that need the same three
//! cells, among cells with many candidates. Guessing where candidates are fewest then rediscovers
//! it under every arrangement of the rest of the grid, for minutes. The cure is to guess where
//! guesses have lately failed, as the activity heuristics of SAT solvers do.

use crate::candidates::MAX_SIDE;
use crate::vector::Vector;
use fearless_simd::prelude::*;

/// Dead ends in a row, with no solution among them, before the usual choice is distrusted. The
/// hardest 9×9s with one solution have a few hundred.
const PATIENCE: u64 = 2000;
/// The same for larger grids, where hard puzzles have thousands.
const PATIENCE_IF_LARGE: u64 = 8000;
/// A search with this many branches waiting for each lane is far from exhausting them. Hard
/// puzzles stay below it, and sparse ones do not.
const MANY_WAITING: usize = 7;
/// Dead ends in a row after which such a search is hopeless.
const PATIENCE_IF_MANY_WAIT: u64 = 256;
/// When one cell has failed this often, all counts are halved, so that old failures fade.
const MOST_FAILURES: u16 = 400;

/// Where guesses have failed.
pub(crate) struct Focus {
    failures: Vec<u16>,
    since_last_solution: u64,
    patience: u64,
}

impl Focus {
    pub(crate) fn new(cells: usize) -> Self {
        let patience = if cells <= 81 { PATIENCE } else { PATIENCE_IF_LARGE };
        Self { failures: vec![0; cells], since_last_solution: 0, patience }
    }

    pub(crate) fn is_needed(&self) -> bool {
        self.since_last_solution > self.patience
    }

    /// Whether a solver that can also guess a digit's place, or learn clauses, would end sooner.
    pub(crate) fn is_hopeless(&self, waiting_for_each_lane: usize) -> bool {
        let many_wait = waiting_for_each_lane >= MANY_WAITING;
        self.since_last_solution > if many_wait { PATIENCE_IF_MANY_WAIT } else { 2 * self.patience }
    }

    pub(crate) fn found_solution(&mut self) {
        self.since_last_solution = 0;
    }

    /// Notes a dead end that followed a guess in `cell`.
    #[inline(always)]
    pub(crate) fn failed_at(&mut self, cell: usize) {
        self.since_last_solution += 1;
        self.failures[cell] += 1;
        if self.failures[cell] == MOST_FAILURES {
            self.failures.iter_mut().for_each(|failures| *failures /= 2);
        }
    }

    /// In each lane, the open cell whose failures most exceed its number of candidates.
    #[inline(never)]
    pub(crate) fn choose<S: Simd, V: Vector<S>>(&self, simd: S, cells: &[V]) -> V {
        simd.vectorize(
            #[inline(always)]
            || {
                let zero = V::splat(simd, 0);
                let (mut best, mut chosen) = (zero, zero);
                for (cell, (candidates, &failures)) in cells.iter().zip(&self.failures).enumerate()
                {
                    let size = candidates.count_ones();
                    let score = V::splat(simd, failures + 1 + MAX_SIDE as u16) - size;
                    let score = size.simd_gt(1).select(score, zero);
                    best = best.max(score);
                    chosen = score.simd_eq(best).select(V::splat(simd, cell as u16), chosen);
                }
                chosen
            },
        )
    }
}
