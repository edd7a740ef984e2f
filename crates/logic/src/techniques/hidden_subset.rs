//! Hidden pair, triple and quad: `n` digits with only `n` places between them in a full house
//! fill those cells, so the cells lose their other candidates.

use super::pattern::{Grounds, Pattern};
use super::pigeonhole;
use crate::board::Board;
use crate::memo::Search;
use crate::set::Set;
use crate::step::Effect;
use crate::words::{self, Words};

#[derive(Clone, Copy)]
pub(super) struct HiddenSubset<const W: usize> {
    pub(super) house: usize,
    pub(super) digits: Set<W>,
    pub(super) slots: Set<W>,
}

pub(super) fn find<const W: usize>(board: &Board<'_, W>, size: usize) -> Option<HiddenSubset<W>> {
    board.geometry.full_houses.iter().find_map(|&house| first_in(board, house, size))
}

pub(super) fn first_in<const W: usize>(
    board: &Board<'_, W>,
    house: usize,
    size: usize,
) -> Option<HiddenSubset<W>> {
    board
        .memo
        .search(Search::HiddenSubset { size }, house, || find_map_in(board, house, size, Some))
}

/// Offers `accept` every pattern in a full house that removes something, until it takes one.
pub(super) fn find_map_in<const W: usize, T>(
    board: &Board<'_, W>,
    house: usize,
    size: usize,
    accept: impl Fn(HiddenSubset<W>) -> Option<T>,
) -> Option<T> {
    let places_of = |digit: u8| board.places(house, digit);
    pigeonhole::find_map(board.missing(house), places_of, size, |group| {
        accept(HiddenSubset { house, digits: group.pigeons, slots: group.holes })
    })
}

impl<const W: usize> Pattern<W> for HiddenSubset<W> {
    fn effect(&self, board: &Board<'_, W>) -> Effect {
        let cells = board.cells_at(self.house, self.slots);
        Effect::Remove(board.candidates_among(cells, board.all() - self.digits))
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        board.cells_at(self.house, self.slots).collect()
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(board.throughout(self.house, self.digits))
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (house, size) = (words.house(self.house), words::size(self.slots.len()));
        let (cells, digits) = (words.cells(self.cells(board)), words.digits(self.digits.iter()));
        format!(
            "In {house}, the digits {digits} fit only {cells}.\n\
             These {size} digits fill those {size} cells, so no other digit can go there."
        )
    }
}
