//! XY-wing and XYZ-wing.
//!
//! A cell, the pivot, has two peers, the pincers, with the candidates XZ and YZ. If the pivot is X
//! the first pincer is Z, and if it is Y the second is. So a pivot of XY rules Z out of every cell
//! that sees both pincers. A pivot of XYZ may be Z itself, so the cell must see the pivot too.
//! Nothing here needs a full house.

use super::pattern::{Grounds, Pattern};
use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::Words;

pub(super) struct Wing {
    pivot: usize,
    pincers: [usize; 2],
    z: u8,
}

/// `size` is the number of the pivot's candidates.
pub(super) fn find<const W: usize>(board: &Board<'_, W>, size: usize) -> Option<Wing> {
    let mut pincers = Vec::new();
    let cells = 0..board.layout().cell_count();
    cells.filter(|&cell| board.candidates(cell).len() == size).find_map(|pivot| {
        // Beside the pivot's candidates, a pincer may bring only Z.
        let fits = |&peer: &usize| {
            let digits = board.candidates(peer);
            digits.len() == 2 && (digits | board.candidates(pivot)).len() == 3
        };
        pincers.clear();
        for seat in board.seats(pivot) {
            pincers.extend(board.cells_at(seat.house, board.blanks(seat.house)).filter(fits));
        }
        pincers.iter().enumerate().find_map(|(index, &first)| {
            pincers[index + 1..].iter().find_map(|&second| Wing::of(board, pivot, [first, second]))
        })
    })
}

impl Wing {
    /// The wing that these cells form, if they form one and it removes something.
    fn of<const W: usize>(board: &Board<'_, W>, pivot: usize, pincers: [usize; 2]) -> Option<Self> {
        let [first, second] = pincers.map(|pincer| board.candidates(pincer));
        let z = (first & second).only()?;
        let wing = Self { pivot, pincers, z };
        let is_wing = board.candidates(pivot).with(z) == first | second;
        (is_wing && wing.losers(board).next().is_some()).then_some(wing)
    }

    /// The cells that lose Z. One that shares two houses with the first pincer comes twice.
    fn losers<const W: usize>(&self, board: &Board<'_, W>) -> impl Iterator<Item = usize> {
        let Self { pivot, pincers: [first, second], z } = *self;
        let pivot_may_be_z = board.candidates(pivot).contains(z);
        let houses = board.seats(first).iter().map(|seat| seat.house);
        houses
            .flat_map(move |house| board.cells_at(house, board.places(house, z)))
            .filter(move |&cell| cell != first && board.sees(cell, second))
            .filter(move |&cell| !pivot_may_be_z || board.sees(cell, pivot))
    }
}

impl<const W: usize> Pattern<W> for Wing {
    fn effect(&self, board: &Board<'_, W>) -> Effect {
        Effect::Remove(board.candidates_among(self.losers(board), Set::single(self.z)))
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        vec![self.pivot, self.pincers[0], self.pincers[1]]
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(self.cells(board).into_iter().map(|cell| (cell, board.all())).collect())
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (pivot, z) = (words.cell(self.pivot), words.digit(self.z));
        let [first, second] = self.pincers.map(|pincer| words.cell(pincer));
        let [x, y] = self
            .pincers
            .map(|pincer| words.digits(board.candidates(pincer).without(self.z).iter()));
        let (options, conclusion) = if board.candidates(self.pivot).contains(self.z) {
            (
                format!("{x}, {y} or {z}"),
                format!("One of the three is {z}, so no cell that sees all three can be."),
            )
        } else {
            (
                format!("{x} or {y}"),
                format!("One of those two is {z}, so no cell that sees both can be."),
            )
        };
        format!(
            "{pivot} ({options}) sees {first} ({x} or {z}) and {second} ({y} or {z}).\n\
             If {pivot} is {x}, then {first} is {z}; if it is {y}, then {second} is {z}.\n\
             {conclusion}"
        )
    }
}
