//! Hidden single: a full house needs every digit, so a digit with one place left goes there.

use super::pattern::{Grounds, Pattern};
use crate::Candidate;
use crate::board::Board;
use crate::set::Set;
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
    /// lost it to an earlier step or to the puzzle's own pencil marks. Then a sentence for each blank
    /// that sees the digit only by a constraint.
    fn obstacles<const W: usize>(
        &self,
        board: &Board<'_, W>,
        words: &Words,
    ) -> (BTreeSet<usize>, Vec<usize>, String) {
        let (mut blockers, mut struck, mut sights) = (BTreeSet::new(), Vec::new(), String::new());
        let blanks = board.cells_at(self.house, board.blanks(self.house));
        for blank in blanks.filter(|&blank| blank != self.single.cell) {
            if blockers.iter().any(|&blocker| board.sees(blocker, blank)) {
                continue;
            }
            let mut peers = board.seats(blank).iter().flat_map(|at| board.house(at.house).cells());
            let holds_it = |peer: usize| board.digits()[peer] == self.single.digit;
            let mut others = board.clues.iter().flat_map(|clues| clues.peers(blank));
            if let Some(&blocker) = peers.find(|&&peer| holds_it(peer)) {
                blockers.insert(blocker);
            } else if let Some((blocker, source)) = others.find(|&(peer, _)| holds_it(peer)) {
                blockers.insert(blocker);
                let (blank, blocker) = (words.cell(blank), words.cell(blocker));
                sights += &format!("\n{blank} sees {blocker} by {}.", source.name(words));
            } else {
                struck.push(blank);
            }
        }
        (blockers, struck, sights)
    }
}

impl<const W: usize> Pattern<W> for HiddenSingle {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Place(self.single)
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        vec![self.single.cell]
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(board.throughout(self.house, Set::single(self.single.digit)))
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let house = words.house(self.house);
        let (cell, digit) = (words.cell(self.single.cell), words.digit(self.single.digit));
        let (blockers, struck, sights) = self.obstacles(board, words);
        let (blockers, struck) = (words.any_cell(blockers), words.cells(struck));
        let why = match (blockers.is_empty(), struck.is_empty()) {
            (true, true) => "there is no other blank".to_owned(),
            (true, false) => format!("it is already ruled out of {struck}"),
            (false, true) => format!("every other blank sees the {digit} in {blockers}"),
            (false, false) => format!(
                "it is already ruled out of {struck}, and the rest see the {digit} in {blockers}"
            ),
        };
        format!("In {house}, the digit {digit} fits only {cell}: {why}.{sights}")
    }
}
