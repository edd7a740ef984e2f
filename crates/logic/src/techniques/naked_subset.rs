//! Naked pair, triple and quad: `n` cells of a house with only `n` candidates between them use
//! those digits up, so the house's other cells lose them. This holds in a short house too.

use super::pattern::{Grounds, Pattern};
use super::pigeonhole;
use crate::board::Board;
use crate::memo::Search;
use crate::set::Set;
use crate::step::Effect;
use crate::words::{self, Words};

pub(super) struct NakedSubset<const W: usize> {
    house: usize,
    slots: Set<W>,
    digits: Set<W>,
}

pub(super) fn find<const W: usize>(board: &Board<'_, W>, size: usize) -> Option<NakedSubset<W>> {
    board.geometry.houses.iter().find_map(|&house| {
        board.memo.search(Search::NakedSubset { size }, house, || first_in(board, house, size))
    })
}

fn first_in<const W: usize>(
    board: &Board<'_, W>,
    house: usize,
    size: usize,
) -> Option<NakedSubset<W>> {
    let candidates_at = |slot: u8| board.candidates(board.cell_at(house, slot));
    pigeonhole::find_map(board.blanks(house), candidates_at, size, |group| {
        Some(NakedSubset { house, slots: group.pigeons, digits: group.holes })
    })
}

impl<const W: usize> Pattern<W> for NakedSubset<W> {
    fn effect(&self, board: &Board<'_, W>) -> Effect {
        let others = board.cells_at(self.house, board.blanks(self.house) - self.slots);
        Effect::Remove(board.candidates_among(others, self.digits))
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        board.cells_at(self.house, self.slots).collect()
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(self.cells(board).into_iter().map(|cell| (cell, board.all())).collect())
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (house, size) = (words.house(self.house), words::size(self.slots.len()));
        let (cells, digits) = (words.cells(self.cells(board)), words.digits(self.digits.iter()));
        format!(
            "In {house}, the cells {cells} have only the candidates {digits}.\n\
             These {size} cells use those {size} digits up, \
             so no other cell of {house} can take one."
        )
    }
}
