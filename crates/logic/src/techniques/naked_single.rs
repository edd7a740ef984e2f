//! Naked single: a cell with one candidate left takes it.

use super::pattern::{Grounds, Pattern};
use crate::Candidate;
use crate::board::Board;
use crate::step::Effect;
use crate::words::Words;

pub(super) struct NakedSingle(Candidate);

pub(super) fn find<const W: usize>(board: &Board<'_, W>) -> Option<NakedSingle> {
    (0..board.layout().cell_count()).find_map(|cell| {
        Some(NakedSingle(Candidate { cell, digit: board.candidates(cell).only()? }))
    })
}

impl<const W: usize> Pattern<W> for NakedSingle {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Place(self.0)
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        vec![self.0.cell]
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(vec![(self.0.cell, board.all())])
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let Candidate { cell, digit } = self.0;
        let mut others = board.all().without(digit);
        let mut causes = Vec::new();
        for seat in board.seats(cell) {
            let held = others - board.missing(seat.house);
            if !held.is_empty() {
                causes.push(format!(
                    "{} has {}",
                    words.house(seat.house),
                    words.digits(held.iter())
                ));
            }
            others = others - held;
        }
        for (peer, source) in board.clues.iter().flat_map(|clues| clues.peers(cell)) {
            let held = board.digits()[peer];
            if others.contains(held) {
                let (digit, peer) = (words.digit(held), words.cell(peer));
                causes.push(format!("it sees the {digit} in {peer} by {}", source.name(words)));
                others.remove(held);
            }
        }
        if !others.is_empty() {
            let verb = if others.has_several() { "are" } else { "is" };
            causes.push(format!("{} {verb} already ruled out", words.digits(others.iter())));
        }
        if causes.is_empty() {
            causes.push("there is no other digit".to_owned());
        }
        format!("{} can only be {}: {}.", words.cell(cell), words.digit(digit), causes.join("; "))
    }
}
