//! Houses. Their naked singles are struck along with those of all other peers.
//!
//! A house with more digits than cells need not hold them all. But once its cells have only as many
//! candidates between them as there are cells, it is as good as full.

use super::board::{Board, Cell, Peers};
use super::digits::{Digits, all_if, if_single};
use fearless_simd::Simd;

/// Hidden singles. Like every filter, it returns false if it meets a dead end.
#[inline(always)]
pub(super) fn hidden_singles<const V: usize>(cells: &[Cell], board: &mut Board<V>) -> bool {
    // The digits of filled cells, and those that have at least one place and at least two.
    let (mut filled, mut once, mut twice): (Digits, Digits, Digits) = (0, 0, 0);
    for &cell in cells {
        let candidates = board.get(cell);
        (filled, once, twice) =
            (filled | if_single(candidates), once | candidates, twice | (once & candidates));
    }
    let possible = once.count_ones() as usize;
    let hidden = once & !twice & !filled & all_if(possible == cells.len());
    let mut is_alive = possible >= cells.len();
    if hidden != 0 {
        for &cell in cells {
            let own = board.get(cell) & hidden;
            is_alive &= board.keep(cell, if_single(own) | all_if(own == 0));
        }
    }
    is_alive
}

/// `cells` must be a full house, or as good as one.
#[inline(always)]
pub(super) fn locked_candidates<S: Simd, const V: usize>(
    simd: S,
    cells: &[Cell],
    board: &mut Board<V>,
    peers: &Peers<V>,
) {
    let candidates = board.candidates_of(cells);
    let required = candidates.iter().fold(0, |all, digits| all | digits);
    board.claim(simd, peers, cells, &candidates, required);
}

/// Naked singles among cells that differ only under some [option](super::either), and so are no peers.
pub(super) fn naked_singles<const V: usize>(cells: &[Cell], board: &mut Board<V>) -> bool {
    cells.iter().all(|&cell| {
        let single = if_single(board.get(cell));
        single == 0 || cells.iter().all(|&other| other == cell || board.keep(other, !single))
    })
}
