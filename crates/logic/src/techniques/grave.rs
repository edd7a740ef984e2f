//! The bivalue universal grave, or BUG. It assumes one solution.
//!
//! Suppose that every blank has two candidates, and every digit has two places or none in every
//! house. Then, given a solution, putting the other candidate in every blank gives a second one. So
//! where a few [extra](super::extras) candidates are all that keeps a board from that state, one of
//! them is true.
//!
//! A short house need not use either place of a digit, and the exchange would then fill both. So
//! there no digit may have two places. The exchange could also break a constraint, so none may bear on a blank.

use super::extras::{Deduction, Extras};
use super::pattern::Pattern;
use crate::board::Board;
use crate::step::Effect;
use crate::words::Words;

pub(super) struct Grave<const W: usize>(Deduction<W>);

pub(super) fn find<const W: usize>(board: &Board<'_, W>) -> Option<Grave<W>> {
    let mut extras = Extras(Vec::new());
    for cell in (0..board.layout().cell_count()).filter(|&cell| board.digits()[cell] == 0) {
        if board.clues.as_ref().is_some_and(|clues| !clues.is_free(cell)) {
            return None;
        }
        let candidates = board.candidates(cell);
        if candidates.len() != 2 {
            let houses = board.seats(cell).iter().map(|seat| seat.house);
            let full = houses.filter(|&house| board.house(house).is_full());
            let extra = candidates
                .filter(|digit| full.clone().all(|house| board.places(house, digit).len() > 2));
            if (candidates - extra).len() != 2 {
                return None;
            }
            extras.0.push((cell, extra));
        }
    }
    let is_paired = |house: usize, digit: u8| {
        let is_extra = |cell| extras.0.iter().any(|one| one.0 == cell && one.1.contains(digit));
        let places = board.cells_at(house, board.places(house, digit));
        let count = places.filter(|&cell| !is_extra(cell)).count();
        if board.house(house).is_full() { count == 2 } else { count < 2 }
    };
    let mut houses = board.geometry.houses.iter();
    let is_grave =
        houses.all(|&house| board.missing(house).iter().all(|one| is_paired(house, one)));
    if is_grave { extras.deduce(board, None).map(Grave) } else { None }
}

impl<const W: usize> Pattern<W> for Grave<W> {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Remove(self.0.losers.clone())
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        self.0.cells().collect()
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let extras = self.0.extras_text(words);
        format!(
            "Imagine the pencil marks without {extras}.\n\
             Every blank would then have two candidates, and each missing digit two places in every house.\n\
             Any solution from those marks would give a second, by switching every blank to its other candidate.\n{}",
            self.0.reason(board, words)
        )
    }

    fn extra_tenths(&self) -> usize {
        usize::from(self.0.type_number() > 1) + self.0.extra_tenths()
    }
}
