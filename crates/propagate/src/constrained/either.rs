//! A choice among sets of rules.
//!
//! Each option is tried on a copy of the board, and a candidate stays if some option leaves it. So
//! what all the options agree on is known before the search has picked one.

use super::board::{Board, Cell, Peers};
use super::digits::Digits;
use super::filter::Filter;
use super::sequence::Paths;
use fearless_simd::Simd;

pub(super) struct Either {
    /// Each cell that an option looks at.
    pub(super) cells: Vec<Cell>,
    pub(super) options: Vec<Alternative>,
}

#[derive(Default)]
pub(super) struct Alternative {
    /// What it allows single cells. These rule out most options before any board is copied.
    pub(super) limits: Vec<(Cell, Digits)>,
    pub(super) filters: Vec<Filter>,
}

impl Alternative {
    /// What it leaves of `board`, unless it fails there.
    #[inline(always)]
    pub(super) fn tried<S: Simd, const V: usize>(
        &mut self,
        simd: S,
        board: &Board<V>,
        peers: &Peers<V>,
        paths: &mut Paths,
    ) -> Option<Board<V>> {
        if self.limits.iter().any(|&(cell, digits)| board.get(cell) & digits == 0) {
            return None;
        }
        let mut trial = *board;
        let is_alive = self.limits.iter().all(|&(cell, digits)| trial.keep(cell, digits))
            && self.filters.iter_mut().all(|one| one.run_in_option(simd, &mut trial, peers, paths));
        is_alive.then_some(trial)
    }
}

impl Either {
    #[inline(always)]
    pub(super) fn filter<S: Simd, const V: usize>(
        &mut self,
        simd: S,
        board: &mut Board<V>,
        peers: &Peers<V>,
        paths: &mut Paths,
    ) -> bool {
        let (mut allowed, mut is_alive) = (Board::<V>::EMPTY, false);
        for option in &mut self.options {
            let Some(trial) = option.tried(simd, board, peers, paths) else { continue };
            allowed.add(&trial);
            is_alive = true;
            if allowed.is_same(simd, board) {
                return true;
            }
        }
        if is_alive {
            *board = allowed;
        }
        is_alive
    }
}
