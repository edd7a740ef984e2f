//! Pointing and claiming, together known as locked candidates.
//!
//! A full house, the base, needs a digit, and every place it has for it lies in a second house,
//! the cover. The cover gets its copy of the digit from those places, so its other cells lose it.
//! It is pointing when the base is a box, and claiming when the base is a line.

use super::pattern::{Grounds, Pattern};
use crate::board::Board;
use crate::geometry::Crossing;
use crate::memo::Search;
use crate::set::Set;
use crate::step::Effect;
use crate::words::Words;

#[derive(Clone, Copy)]
pub(super) struct Locked<const W: usize> {
    pub(super) base: usize,
    cover: usize,
    pub(super) digit: u8,
    /// The slots of the cover that lose the digit.
    losers: Set<W>,
}

/// `bases` are full houses.
pub(super) fn find<const W: usize>(board: &Board<'_, W>, bases: &[usize]) -> Option<Locked<W>> {
    bases.iter().find_map(|&base| first_in(board, base))
}

pub(super) fn first_in<const W: usize>(board: &Board<'_, W>, base: usize) -> Option<Locked<W>> {
    board.memo.search(Search::Locked, base, || find_map_in(board, base, Some))
}

/// Offers `accept` every pattern on `base` that removes something, until it takes one.
pub(super) fn find_map_in<const W: usize, T>(
    board: &Board<'_, W>,
    base: usize,
    accept: impl Fn(Locked<W>) -> Option<T>,
) -> Option<T> {
    board.missing(base).iter().find_map(|digit| {
        let places = board.places(base, digit);
        let holds_all = |crossing: &&Crossing<W>| places.is_within(crossing.base_slots);
        board.geometry.crossings[base].iter().filter(holds_all).find_map(|crossing| {
            let cover = crossing.cover;
            let losers = board.places(cover, digit) - crossing.cover_slots;
            let is_new = places.has_several() && !losers.is_empty();
            if is_new { accept(Locked { base, cover, digit, losers }) } else { None }
        })
    })
}

impl<const W: usize> Locked<W> {
    /// The cells that lose the digit.
    pub(super) fn losers(&self, board: &Board<'_, W>) -> impl Iterator<Item = usize> {
        board.cells_at(self.cover, self.losers)
    }
}

impl<const W: usize> Pattern<W> for Locked<W> {
    fn effect(&self, board: &Board<'_, W>) -> Effect {
        Effect::Remove(board.candidates_among(self.losers(board), Set::single(self.digit)))
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        board.cells_at(self.base, board.places(self.base, self.digit)).collect()
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(board.throughout(self.base, Set::single(self.digit)))
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (base, cover) = (words.house(self.base), words.house(self.cover));
        let (digit, cells) = (words.digit(self.digit), words.cells(self.cells(board)));
        format!(
            "In {base}, the digit {digit} fits only {cells}, which lie in {cover}.\n\
             One of them must be {digit}, so no other cell of {cover} can be."
        )
    }
}
