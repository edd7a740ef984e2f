//! Pointing from a clue: every way to fill it has some digit, so a cell that sees all the digit's
//! places in the clue loses it.

use super::clue_words::{Ways, introduction, so_far};
use super::pattern::{Grounds, Pattern};
use crate::Candidate;
use crate::board::Board;
use crate::clues::{Clue, Look};
use crate::step::Effect;
use crate::words::Words;
use nonet_grid::DigitSet;

/// A digit that a clue must hold.
pub(super) struct Required {
    digit: u8,
    places: Vec<usize>,
    losers: Vec<usize>,
}

impl Required {
    pub(super) fn removals(&self) -> impl Iterator<Item = Candidate> {
        self.losers.iter().map(|&cell| Candidate { cell, digit: self.digit })
    }
}

pub(super) struct CluePointing {
    clue: usize,
    required: Vec<Required>,
}

/// Looks at the stated clues, or else at the implied sums.
pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    is_implied: bool,
    stop: &dyn Fn() -> bool,
) -> Option<CluePointing> {
    let clues = board.clues.as_deref()?;
    clues.numbered(is_implied).find_map(|(clue, index)| {
        let (blanks, count) = board.blanks_and_candidates(&clue.cells);
        (blanks > 1 && clue.is_in_reach(blanks)).then_some(())?;
        clue.look(Look::Pointing, count, || {
            let required = (!stop()).then(|| required(board, clue, &board.options(&clue.cells)))?;
            (!required.is_empty()).then_some(CluePointing { clue: index, required })
        })
    })
}

/// The digits that the clue's blanks must hold with these `options`, if other cells lose them.
pub(super) fn required<const W: usize>(
    board: &Board<'_, W>,
    clue: &Clue,
    options: &[DigitSet],
) -> Vec<Required> {
    let Some(clues) = board.clues.as_deref() else { return Vec::new() };
    let of = |digit: u8| {
        let is_place =
            |&at: &usize| options[at].contains(digit) && board.digits()[clue.cells[at]] == 0;
        let own = Vec::from_iter((0..options.len()).filter(is_place));
        let places = Vec::from_iter(own.iter().map(|&at| clue.cells[at]));
        let mut losers = board.peers_with(*places.first()?, digit);
        losers.retain(|&cell| {
            !clue.cells.contains(&cell)
                && places[1..].iter().all(|&place| clues.differ(place, cell))
        });
        losers.first()?;
        let mut without = options.to_vec();
        own.iter().for_each(|&at| without[at].remove(digit));
        (!clue.may_be_filled(&without)).then_some(Required { digit, places, losers })
    };
    board.all().iter().filter_map(of).collect()
}

/// A sentence for each set of digits that have the same places.
pub(super) fn reason(required: &[Required], words: &Words) -> Vec<String> {
    let mut groups: Vec<(&[usize], Vec<u8>)> = Vec::new();
    for one in required {
        match groups.iter_mut().find(|group| group.0 == one.places) {
            Some(group) => group.1.push(one.digit),
            None => groups.push((&one.places, vec![one.digit])),
        }
    }
    let sentence = |(places, digits): (&[usize], Vec<u8>)| {
        let them = match places.len() {
            1 => "it",
            2 => "both",
            _ => "them all",
        };
        format!(
            "The {} must be in {}, so no cell that sees {them} can be {}.",
            words.digits(digits.iter().copied()),
            match places.len() == digits.len() {
                true => words.cells(places.iter().copied()),
                false => words.any_cell(places.iter().copied()),
            },
            words.any_digit(digits)
        )
    };
    groups.into_iter().map(sentence).collect()
}

impl<const W: usize> Pattern<W> for CluePointing {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        let mut removals = Vec::from_iter(self.required.iter().flat_map(Required::removals));
        removals.sort_unstable();
        Effect::Remove(removals)
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        board.clue(self.clue).cells.clone()
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(self.cells(board).into_iter().map(|cell| (cell, board.all())).collect())
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let clue = board.clue(self.clue);
        let mut lines = vec![introduction(clue, &clue.cells, words)];
        if let Some(ways) = Ways::of(clue, board) {
            lines.extend(ways.sentences(false, board, words));
        } else {
            let digits = words.digits(self.required.iter().map(|one| one.digit));
            lines.extend(so_far(&clue.cells, board, words));
            lines.push(format!("Every way to fill its blanks uses {digits}."));
        }
        lines.extend(reason(&self.required, words));
        lines.join("\n")
    }
}
