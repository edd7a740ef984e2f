//! Cells that differ and together hold one of a few *combinations* of digits: those with a cage's
//! sum, or those that a rule lists, such as the runs of a renban line.
//!
//! Each combination is tried as if it were a small house, by naked and hidden singles. A candidate
//! stays if some combination leaves it. No cage of a 9×9 has more than 12 combinations, so they are
//! all tried at once, each in a lane of a vector. The cage then [claims](Board::claim) the digits
//! that are in every combination left.

use super::board::{Board, Group, LARGEST_SIDE, Peers};
use super::combinations::Combinations;
use fearless_simd::{prelude::*, u16x16, u64x2};
use std::borrow::Cow;

pub(super) struct Cage {
    pub(super) cells: Group,
    pub(super) combinations: Cow<'static, Combinations>,
    /// Whether it claims digits, which is its kind of locked candidates.
    pub(super) claims: bool,
}

impl Cage {
    #[inline(always)]
    pub(super) fn filter<S: Simd, const V: usize>(
        &self,
        simd: S,
        board: &mut Board<V>,
        peers: &Peers<V>,
    ) -> bool {
        // With a constant size the loops unroll, and everything stays in registers.
        match self.cells.len() {
            2 => self.filter_sized::<S, V, 2>(simd, board, peers, 2),
            3 => self.filter_sized::<S, V, 3>(simd, board, peers, 3),
            4 => self.filter_sized::<S, V, 4>(simd, board, peers, 4),
            5 => self.filter_sized::<S, V, 5>(simd, board, peers, 5),
            size => self.filter_sized::<S, V, LARGEST_SIDE>(simd, board, peers, size),
        }
    }

    #[inline(always)]
    fn filter_sized<S: Simd, const V: usize, const ROOM: usize>(
        &self,
        simd: S,
        board: &mut Board<V>,
        peers: &Peers<V>,
        size: usize,
    ) -> bool {
        let Some((candidates, required)) = self.narrow::<S, ROOM>(simd, board.cells_mut(), size)
        else {
            return false;
        };
        if self.claims {
            board.claim(simd, peers, &self.cells[..size], &candidates, required);
        }
        true
    }

    /// Narrows its own cells. Returns their candidates and the digits that they must hold, or `None`
    /// at a dead end.
    #[inline(always)]
    pub(super) fn narrow<S: Simd, const ROOM: usize>(
        &self,
        simd: S,
        board: &mut [u16],
        size: usize,
    ) -> Option<([u16; ROOM], u16)> {
        let (cells, none) = (&self.cells[..size], u16x16::splat(simd, 0));
        let (mut candidates, mut allowed, mut optional) = ([0; ROOM], [none; ROOM], none);
        for index in 0..size {
            candidates[index] = board[usize::from(cells[index])];
        }
        for &combinations in self.combinations.iter() {
            let (combinations, mut left) = (u16x16::simd_from(simd, combinations), [none; ROOM]);
            let fits = try_out(combinations, &candidates[..size], &mut left[..size]);
            for index in 0..size {
                allowed[index] |= left[index] & fits;
            }
            optional |= !combinations & fits;
        }
        for index in 0..size {
            candidates[index] = union(allowed[index]);
        }
        if candidates[0] == 0 {
            return None;
        }
        for index in 0..size {
            board[usize::from(cells[index])] = candidates[index];
        }
        Some((candidates, !union(optional)))
    }
}

/// Writes what each combination leaves of each cell's candidates. Returns every bit in the lanes of
/// the combinations that still fit, and none in the others.
#[inline(always)]
fn try_out<S: Simd>(
    combinations: u16x16<S>,
    candidates: &[u16],
    left: &mut [u16x16<S>],
) -> u16x16<S> {
    let none = u16x16::splat(combinations.simd, 0);
    let [mut once, mut twice, mut singles, mut faults] = [none; 4];
    for index in 0..candidates.len() {
        let set = combinations & candidates[index];
        left[index] = set;
        singles |= if_single(set);
        twice |= once & set;
        once |= set;
    }
    let [mut placed, mut filled] = [none; 2];
    for left in left {
        let hidden = *left & !twice;
        *left = hidden.simd_eq(0).select(*left & !singles | if_single(*left), if_single(hidden));
        faults |= left.simd_eq(0).select(!none, filled & if_single(*left));
        filled |= if_single(*left);
        placed |= *left;
    }
    (faults | combinations & !placed).simd_eq(0).select(!none, none)
}

#[inline(always)]
fn if_single<S: Simd>(sets: u16x16<S>) -> u16x16<S> {
    (sets & (sets - 1)).simd_eq(0).select(sets, u16x16::splat(sets.simd, 0))
}

/// The digits that any lane has.
#[inline(always)]
fn union<S: Simd>(sets: u16x16<S>) -> u16 {
    let (low, high) = sets.split();
    let [a, b]: [u64; 2] = (low | high).bitcast::<u64x2<S>>().into();
    let half = (a | b) | (a | b) >> 32;
    (half | half >> 16) as u16
}
