//! Hidden single: a full house needs every digit, so a digit with one place left goes there.

use super::pattern::Pattern;
use crate::Candidate;
use crate::board::Board;
use crate::step::Effect;
use crate::words::Words;
use std::collections::BTreeSet;

pub(super) struct HiddenSingle {
    house: usize,
    single: Candidate,
}

pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    full_houses: &[usize],
) -> Option<HiddenSingle> {
    full_houses.iter().find_map(|&house| {
        let digit = board.lone_digits(house).first()?;
        let cell = board.cell_at(house, board.places(house, digit).only()?);
        Some(HiddenSingle { house, single: Candidate { cell, digit } })
    })
}

impl HiddenSingle {
    /// The filled cells that keep the digit out of the house's other blanks, and the blanks that
    /// lost it to an earlier step or to the puzzle's own pencil marks.
    fn obstacles<const W: usize>(&self, board: &Board<'_, W>) -> (BTreeSet<usize>, Vec<usize>) {
        let (mut blockers, mut struck) = (BTreeSet::new(), Vec::new());
        let blanks = board.cells_at(self.house, board.blanks(self.house));
        for blank in blanks.filter(|&blank| blank != self.single.cell) {
            if blockers.iter().any(|&blocker| board.sees(blocker, blank)) {
                continue;
            }
            let mut peers = board.seats(blank).iter().flat_map(|at| board.house(at.house).cells());
            match peers.find(|&&peer| board.digits()[peer] == self.single.digit) {
                Some(&blocker) => blockers.extend([blocker]),
                None => struck.push(blank),
            }
        }
        (blockers, struck)
    }
}

impl<const W: usize> Pattern<W> for HiddenSingle {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Place(self.single)
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        vec![self.single.cell]
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let house = words.house(self.house);
        let (cell, digit) = (words.cell(self.single.cell), words.digit(self.single.digit));
        let (blockers, struck) = self.obstacles(board);
        let (blockers, struck) = (words.any_cell(blockers), words.cells(struck));
        let why = match (blockers.is_empty(), struck.is_empty()) {
            (true, true) => "there is no other blank".to_owned(),
            (true, false) => format!("it is already ruled out of {struck}"),
            (false, true) => format!("every other blank sees the {digit} in {blockers}"),
            (false, false) => format!(
                "it is already ruled out of {struck}, and the rest see the {digit} in {blockers}"
            ),
        };
        format!("In {house}, the digit {digit} fits only {cell}: {why}.")
    }
}
