//! The filter of [`sequence`](super::sequence), for an automaton with few states in each layer.
//!
//! A set of states is then a word, and a state's moves are one vector: the next states for each digit.
//! So each pass takes an operation or two for a state, however many moves it has.

use super::board::{Cell, LARGEST_SIDE};
use super::digits::Digits;
use crate::word::Word;
use fearless_simd::{prelude::*, u32x16};
use nonet_grid::Automaton;

type States = u32;

pub(super) struct SmallMoves {
    /// Where each layer's states start.
    starts: Vec<usize>,
    next: Vec<[States; LARGEST_SIDE]>,
}

impl SmallMoves {
    /// `None` if a layer has too many states.
    pub(super) fn new(automaton: &Automaton) -> Option<Self> {
        let (mut starts, mut next) = (Vec::new(), Vec::new());
        for layer in automaton.layers() {
            starts.push(next.len());
            for moves in layer {
                let mut by_digit = [0; LARGEST_SIDE];
                for one in moves {
                    let target = States::checked_shl(1, one.to as u32)?;
                    one.digits.iter().for_each(|digit| by_digit[usize::from(digit) - 1] |= target);
                }
                next.push(by_digit);
            }
        }
        Some(Self { starts, next })
    }

    pub(super) fn len(&self) -> usize {
        self.next.len()
    }

    /// `reached` is working memory.
    #[inline(always)]
    pub(super) fn filter<S: Simd>(
        &self,
        simd: S,
        cells: &[Cell],
        board: &mut [Digits],
        reached: &mut Vec<States>,
    ) -> bool {
        let next = |state: usize| u32x16::simd_from(simd, self.next[state]);
        let none = u32x16::splat(simd, 0);
        let digit_bits =
            u32x16::simd_from(simd, std::array::from_fn::<_, 16, _>(|digit| 1 << digit));
        reached.resize(reached.len().max(cells.len()), 0);
        let mut states: States = 1;
        for ((&cell, &start), reached) in cells.iter().zip(&self.starts).zip(&mut *reached) {
            *reached = states;
            let mut by_digit = none;
            for state in states.members() {
                by_digit |= next(start + state);
            }
            let is_struck = (digit_bits & u32::from(board[usize::from(cell)])).simd_eq(0);
            let by_digit: [States; LARGEST_SIDE] = is_struck.select(none, by_digit).into();
            states = by_digit.into_iter().fold(0, |all, some| all | some);
        }
        if states == 0 {
            return false;
        }
        for ((&cell, &start), reached) in cells.iter().zip(&self.starts).zip(&*reached).rev() {
            let (candidates, open) = (&mut board[usize::from(cell)], std::mem::take(&mut states));
            let mut allowed = 0;
            for state in reached.members() {
                let useful =
                    *candidates & !(next(start + state) & open).simd_eq(0).to_bitmask() as Digits;
                states |= States::from(useful != 0) << state;
                allowed |= useful;
            }
            // A cell that comes twice may have lost candidates since the first pass.
            *candidates = allowed;
            if allowed == 0 {
                return false;
            }
        }
        true
    }
}
