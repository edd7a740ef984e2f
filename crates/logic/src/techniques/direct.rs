//! The direct techniques: locked candidates or a hidden subset whose removals uncover a hidden single.

use super::hidden_subset::{self, HiddenSubset};
use super::locked::{self, Locked};
use super::pattern::{Grounds, Pattern};
use crate::Candidate;
use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::Words;

/// The `premise` leaves `single` as its digit's only place in `house`.
pub(super) struct Direct<P> {
    premise: P,
    house: usize,
    single: Candidate,
}

/// Direct pointing and claiming, which leave the digit one place in another house of the base's
/// kind, so in another box for pointing. `bases` are full houses.
pub(super) fn find_locked<const W: usize>(
    board: &Board<'_, W>,
    bases: &[usize],
) -> Option<Direct<Locked<W>>> {
    let uncover = |premise: Locked<W>| {
        let (kind, digit) = (board.house(premise.base).kind(), premise.digit);
        let loser_seats = || premise.losers(board).flat_map(|cell| board.seats(cell));
        let qualifies =
            |&house: &usize| board.house(house).kind() == kind && board.house(house).is_full();
        loser_seats().map(|seat| seat.house).filter(qualifies).find_map(|house| {
            let lost = loser_seats().filter(|seat| seat.house == house).flat_map(|seat| seat.slot);
            let cell = board.cell_at(house, (board.places(house, digit) - lost.collect()).only()?);
            Some(Direct { premise, house, single: Candidate { cell, digit } })
        })
    };
    let mut promising = bases.iter().filter(|&&base| locked::first_in(board, base).is_some());
    promising.find_map(|&base| locked::find_map_in(board, base, uncover))
}

/// Direct hidden pair and triple, which leave another digit one place in the same house.
pub(super) fn find_hidden_subset<const W: usize>(
    board: &Board<'_, W>,
    size: usize,
) -> Option<Direct<HiddenSubset<W>>> {
    let uncover = |premise: HiddenSubset<W>| {
        let HiddenSubset { house, digits, slots } = premise;
        (board.missing(house) - digits).iter().find_map(|digit| {
            let places = board.places(house, digit);
            let cell =
                board.cell_at(house, (places - slots).only().filter(|_| places.meets(slots))?);
            Some(Direct { premise, house, single: Candidate { cell, digit } })
        })
    };
    let houses = board.geometry.full_houses.iter();
    let mut promising =
        houses.filter(|&&house| hidden_subset::first_in(board, house, size).is_some());
    promising.find_map(|&house| hidden_subset::find_map_in(board, house, size, uncover))
}

impl<const W: usize, P: Pattern<W>> Pattern<W> for Direct<P> {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Place(self.single)
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        self.premise.cells(board)
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        let own = board.throughout(self.house, Set::single(self.single.digit));
        Some([self.premise.grounds(board)?, own].concat())
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (premise, house) = (self.premise.reason(board, words), words.house(self.house));
        let (cell, digit) = (words.cell(self.single.cell), words.digit(self.single.digit));
        format!("{premise}\nThat leaves {cell} as the only place for {digit} in {house}.")
    }
}
