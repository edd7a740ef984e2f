//! Last cell: the only blank of a full house takes the only digit that the house lacks.

use super::pattern::{Grounds, Pattern};
use crate::Candidate;
use crate::board::Board;
use crate::step::Effect;
use crate::words::Words;

pub(super) struct LastCell {
    house: usize,
    single: Candidate,
}

pub(super) fn find<const W: usize>(board: &Board<'_, W>) -> Option<LastCell> {
    board.geometry.full_houses.iter().find_map(|&house| {
        let cell = board.cell_at(house, board.blanks(house).only()?);
        Some(LastCell { house, single: Candidate { cell, digit: board.candidates(cell).only()? } })
    })
}

impl<const W: usize> Pattern<W> for LastCell {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Place(self.single)
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        vec![self.single.cell]
    }

    fn grounds(&self, _: &Board<'_, W>) -> Grounds<W> {
        Some(Vec::new())
    }

    fn reason(&self, _: &Board<'_, W>, words: &Words) -> String {
        let house = words.house(self.house);
        let (cell, digit) = (words.cell(self.single.cell), words.digit(self.single.digit));
        format!("{cell} is the last blank in {house}, which lacks only {digit}.")
    }
}
