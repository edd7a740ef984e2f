//! A solution that came with the input.
//!
//! It is verified on reading. After that the only question is whether a strategy found the same
//! one, and a hash answers that in a twentieth of the memory.

use nonet_grid::{Layout, Random, Symmetry};
use std::hash::{DefaultHasher, Hasher};

/// The stored solution of one puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredSolution<'a> {
    pub(super) hash: u64,
    pub(super) layout: &'a Layout,
    /// What the puzzle has been scrambled with since the hash was taken, if anything.
    pub(super) scramble: Option<Scramble>,
}

impl StoredSolution<'_> {
    /// Whether `grid` is this solution.
    pub(super) fn matches(self, grid: &[u8]) -> bool {
        let Some(scramble) = self.scramble else { return hash(grid) == self.hash };
        let symmetry = Symmetry::random(self.layout, &mut scramble.random());
        symmetry.inverse().apply(grid).is_ok_and(|original| hash(&original) == self.hash)
    }
}

/// Names one scramble of one puzzle: the same one for every strategy, shard and run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scramble {
    pub(super) seed: u64,
    pub(super) index: u64,
    /// 0 for the puzzle itself, and from 1 for its replicas.
    pub(super) copy: u64,
}

impl Scramble {
    pub(super) fn random(self) -> Random {
        Random::for_item(self.seed, self.index ^ self.copy.rotate_right(24))
    }
}

/// The hash fits four bytes, which is enough: a collision could only hide a fault, never invent
/// one.
pub(super) fn hash(grid: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(grid);
    hasher.finish() >> 33
}
