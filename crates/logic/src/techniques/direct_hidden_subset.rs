//! Direct hidden pair and triple: a hidden subset that leaves another digit one place in the same
//! house.

use super::Pattern;
use super::hidden_subset::{self, HiddenSubset};
use crate::Candidate;
use crate::board::Board;
use crate::step::Effect;
use crate::words::Words;

pub(super) struct DirectHiddenSubset<const W: usize> {
    subset: HiddenSubset<W>,
    single: Candidate,
}

pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    size: usize,
) -> Option<DirectHiddenSubset<W>> {
    let houses = board.geometry.full_houses.iter();
    houses.filter(|&&house| hidden_subset::first_in(board, house, size).is_some()).find_map(
        |&house| hidden_subset::find_map_in(board, house, size, |subset| uncover(board, subset)),
    )
}

fn uncover<const W: usize>(
    board: &Board<'_, W>,
    subset: HiddenSubset<W>,
) -> Option<DirectHiddenSubset<W>> {
    let HiddenSubset { house, digits, slots } = subset;
    (board.missing(house) - digits).iter().find_map(|digit| {
        let places = board.places(house, digit);
        let slot = (places - slots).only().filter(|_| places.meets(slots))?;
        let single = Candidate { cell: board.cell_at(house, slot), digit };
        Some(DirectHiddenSubset { subset, single })
    })
}

impl<const W: usize> Pattern<W> for DirectHiddenSubset<W> {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Place(self.single)
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        self.subset.cells(board)
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (premise, house) = (self.subset.reason(board, words), words.house(self.subset.house));
        let (cell, digit) = (words.cell(self.single.cell), words.digit(self.single.digit));
        format!("{premise}\nThat leaves {cell} as the only place for {digit} in {house}.")
    }
}
