//! An automaton along a list of cells.
//!
//! A candidate stays if it lies on a path from the start to acceptance that uses only candidates.
//! One pass forwards finds the states that can be reached, and one backwards those of them that can
//! still accept (Pesant's filter for the *regular* constraint). Both visit only the states that are
//! reached, and deep in a search those are few.

use super::board::Cell;
use super::digits::{Digits, all_if};
use super::small_sequence::SmallMoves;
use crate::word::Word;
use fearless_simd::Simd;
use nonet_grid::Automaton;
use std::sync::Arc;

/// An automaton whose states are numbered on through its layers. The first is the start, and the
/// last accepts.
pub(super) struct Moves {
    /// Where each state's moves start. They end where the next one's start.
    starts: Vec<u32>,
    /// The digits that a move reads, and the state that it leads to.
    moves: Vec<(Digits, u32)>,
}

impl Moves {
    fn new(automaton: &Automaton) -> Self {
        let (mut starts, mut moves) = (vec![0], Vec::new());
        for layer in automaton.layers() {
            let next_layer = starts.len() - 1 + layer.len();
            for state in layer {
                let numbered = |to: usize| (next_layer + to) as u32;
                moves.extend(
                    state.iter().map(|one| (Digits::from_digits(one.digits), numbered(one.to))),
                );
                starts.push(moves.len() as u32);
            }
        }
        Self { starts, moves }
    }

    #[inline(always)]
    fn of(&self, state: u32) -> &[(Digits, u32)] {
        &self.moves[self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize]
    }
}

/// An automaton in the form that is quickest for its size.
pub(super) enum Table {
    Small(SmallMoves),
    Large(Moves),
}

impl Table {
    pub(super) fn new(automaton: &Automaton) -> Self {
        SmallMoves::new(automaton).map_or_else(|| Self::Large(Moves::new(automaton)), Self::Small)
    }

    /// Roughly the most steps that a pass takes.
    pub(super) fn work(&self) -> usize {
        match self {
            Self::Small(small) => small.len(),
            Self::Large(large) => large.moves.len(),
        }
    }
}

pub(super) struct Sequence {
    pub(super) cells: Vec<Cell>,
    pub(super) table: Arc<Table>,
}

/// Working memory that all the sequences of a layout share.
#[derive(Default)]
pub(super) struct Paths {
    /// The states reached, layer by layer, and where each layer's start.
    reached: Vec<u32>,
    layer_starts: Vec<usize>,
    /// For each state, all ones while it is reached and not known to be a dead end.
    is_open: Vec<Digits>,
    /// For a small automaton, the states reached in each layer.
    reached_sets: Vec<u32>,
}

impl Sequence {
    #[inline(always)]
    pub(super) fn filter<S: Simd>(&self, simd: S, board: &mut [Digits], paths: &mut Paths) -> bool {
        match &*self.table {
            Table::Small(small) => small.filter(simd, &self.cells, board, &mut paths.reached_sets),
            Table::Large(large) => large.filter(&self.cells, board, paths),
        }
    }
}

impl Moves {
    fn filter(&self, cells: &[Cell], board: &mut [Digits], paths: &mut Paths) -> bool {
        let Paths { reached, layer_starts, is_open, .. } = paths;
        if is_open.len() < self.starts.len() {
            is_open.resize(self.starts.len(), 0);
            reached.resize(self.starts.len() + 1, 0);
        }
        let (reached, is_open) = (&mut reached[..], &mut is_open[..]);
        let (mut start, mut end) = (0, 1);
        reached[0] = 0;
        layer_starts.clear();
        for &cell in cells {
            let (candidates, layer) = (board[usize::from(cell)], start..end);
            layer_starts.push(start);
            start = end;
            for place in layer {
                for &(digits, to) in self.of(reached[place]) {
                    // Whether a move is taken is a branch that no processor predicts.
                    let is_new = all_if(digits & candidates != 0) & !is_open[to as usize];
                    is_open[to as usize] |= is_new;
                    reached[end] = to;
                    end += usize::from(is_new & 1);
                }
            }
        }
        let (mut is_alive, total) = (start < end, end);
        end = start;
        for (&cell, &start) in cells.iter().zip(&*layer_starts).rev() {
            if !is_alive {
                break;
            }
            let (candidates, mut allowed) = (&mut board[usize::from(cell)], 0);
            for &state in &reached[start..end] {
                let moves = self.of(state).iter();
                let useful =
                    moves.fold(0, |all, &(digits, to)| all | digits & is_open[to as usize]);
                is_open[state as usize] = all_if(useful & *candidates != 0);
                allowed |= useful;
            }
            // A cell that comes twice may have lost candidates since the first pass.
            *candidates &= allowed;
            (is_alive, end) = (*candidates != 0, start);
        }
        reached[..total].iter().for_each(|&state| is_open[state as usize] = 0);
        is_alive
    }
}
