//! Direct pointing and direct claiming: locked candidates that leave the digit one place in
//! another house of the base's kind, so in another box for pointing.

use super::Pattern;
use super::locked::{self, Locked};
use crate::Candidate;
use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::Words;

pub(super) struct DirectLocked<const W: usize> {
    locked: Locked<W>,
    house: usize,
    single: Candidate,
}

/// `bases` are full houses.
pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    bases: &[usize],
) -> Option<DirectLocked<W>> {
    let mut promising = bases.iter().filter(|&&base| locked::first_in(board, base).is_some());
    promising.find_map(|&base| locked::find_map_in(board, base, |locked| uncover(board, locked)))
}

fn uncover<const W: usize>(board: &Board<'_, W>, locked: Locked<W>) -> Option<DirectLocked<W>> {
    let (kind, digit) = (board.house(locked.base).kind(), locked.digit);
    let loser_seats = || locked.losers(board).flat_map(|cell| board.seats(cell));
    let qualifies =
        |&house: &usize| board.house(house).kind() == kind && board.house(house).is_full();
    loser_seats().map(|seat| seat.house).filter(qualifies).find_map(|house| {
        let lost =
            Set::from_iter(loser_seats().filter(|seat| seat.house == house).map(|seat| seat.slot));
        let cell = board.cell_at(house, (board.places(house, digit) - lost).only()?);
        Some(DirectLocked { locked, house, single: Candidate { cell, digit } })
    })
}

impl<const W: usize> Pattern<W> for DirectLocked<W> {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Place(self.single)
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        self.locked.cells(board)
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (premise, house) = (self.locked.reason(board, words), words.house(self.house));
        let (cell, digit) = (words.cell(self.single.cell), words.digit(self.single.digit));
        format!("{premise}\nThat leaves {cell} as the only place for {digit} in {house}.")
    }
}
