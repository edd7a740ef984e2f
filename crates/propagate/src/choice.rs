//! Choosing the next guess.
//!
//! The guess goes to the most constrained need: the cell with the fewest candidates, or the digit
//! with the fewest places in a house. Two is the fewest there can be, and many needs usually tie.
//! Among cells with two candidates, the best is the one where either digit strikes a lot.
//!
//! Size alone has a blind spot. If a contradiction hides in one corner, among needs with three
//! options, the search finds it anew under every combination of two-way guesses elsewhere. So each
//! dead end is blamed on the need that went unmet, and once the search is struggling, a need counts
//! as more constrained the more blame it has. The search then makes for that corner, at every
//! level that it backs up to. This is the dom/wdeg heuristic of Boussemart, Hemery, Lecoutre and
//! Sais (2004). It has to scan the whole board, so puzzles that end sooner are spared it.

use crate::Rules;
use crate::board::{Board, Candidate, Need};
use crate::geometry::{Geometry, slot, split_slot};
use crate::queue::Queue;
use crate::word::Word;
use std::hint::select_unpredictable;

/// Dead ends in a row, with no solution between them, after which the search is struggling.
const STRUGGLING: u64 = 256;

pub(crate) struct Chooser {
    rules: Rules,
    /// Scratch space for the cells that have two candidates.
    pairs: Queue,
    /// The blame of each cell, and then of each slot.
    blame: Vec<u32>,
    /// The entries of `blame` that are not 0.
    blamed: Vec<usize>,
}

impl Chooser {
    pub(crate) fn new<W: Word>(geometry: &Geometry<W>, rules: Rules) -> Self {
        let (cells, slots) = (geometry.seats.len(), slot::<W>(geometry.house_count(), 0));
        Self {
            rules,
            pairs: Queue::with_room(cells),
            blame: vec![0; cells + slots],
            blamed: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.blamed.drain(..).for_each(|need| self.blame[need] = 0);
    }

    /// Notes a dead end.
    pub(crate) fn blame<W: Word>(&mut self, board: &Board<W>, unmet: Need) {
        let index = match unmet {
            Need::Digit(cell) => cell as usize,
            Need::Place(slot) => board.candidates.len() + slot as usize,
        };
        if self.blame[index] == 0 {
            self.blamed.push(index);
        }
        self.blame[index] = self.blame[index].saturating_add(1);
    }

    /// The next guess on an open board at a fixpoint, after so many `dead_ends` in a row.
    pub(crate) fn choose<W: Word>(
        &mut self,
        geometry: &Geometry<W>,
        board: &Board<W>,
        dead_ends: u64,
    ) -> Candidate {
        let pair = if dead_ends < STRUGGLING { self.best_pair(geometry, board) } else { None };
        match pair.unwrap_or_else(|| self.most_constrained(geometry, board)) {
            Need::Digit(cell) => {
                Candidate { cell: cell as usize, digit: board.candidates[cell as usize].first() }
            }
            Need::Place(slot) => {
                let (house, digit) = split_slot::<W>(slot as usize);
                Candidate {
                    cell: geometry.cell_at(house, board.places[slot as usize].first()),
                    digit,
                }
            }
        }
    }

    /// The cell with two candidates that strikes the most, whichever of them it takes.
    fn best_pair<W: Word>(&mut self, geometry: &Geometry<W>, board: &Board<W>) -> Option<Need> {
        self.pairs.clear();
        for (cell, candidates) in board.candidates.iter().enumerate() {
            self.pairs.push_if(candidates.without_first().is_single(), cell);
        }
        let (mut best, mut best_score) = (0, 0);
        while let Some(cell) = self.pairs.pop() {
            let strikes = |digit: usize| {
                let mut count = 1;
                geometry.seats[cell]
                    .each(|seat| count += (board.places[seat.slot(digit)] & seat.peers).len());
                count
            };
            // A product favours two good branches over a great one and a poor one.
            let pair = board.candidates[cell];
            let score = strikes(pair.first()) * strikes(pair.without_first().first());
            best = select_unpredictable(score > best_score, cell, best);
            best_score = best_score.max(score);
        }
        (best_score > 0).then_some(Need::Digit(best as u32))
    }

    /// The open need with the fewest options for its blame.
    fn most_constrained<W: Word>(&self, geometry: &Geometry<W>, board: &Board<W>) -> Need {
        let (cell_blame, slot_blame) = self.blame.split_at(board.candidates.len());
        let (mut best, mut best_size, mut best_weight) = (Need::Digit(0), 1, 0);
        let mut consider = |need: Need, options: W, blame: u32| {
            let weight = 1 + u64::from(blame);
            let beats_best = |size: usize| size as u64 * best_weight < best_size * weight;
            // Most needs could not win even with two options, so theirs are not counted.
            if beats_best(2) && !options.is_empty() && beats_best(options.len()) {
                (best, best_size, best_weight) = (need, options.len() as u64, weight);
            }
        };
        for (cell, (&candidates, &blame)) in board.candidates.iter().zip(cell_blame).enumerate() {
            consider(Need::Digit(cell as u32), candidates, blame);
        }
        // Without the rule for hidden singles, a digit's places are not considered either. A guess
        // at its only place would apply that rule after all.
        if self.rules >= Rules::Hidden {
            for house in
                (0..geometry.house_count()).filter(|&house| geometry.nowhere[house].is_empty())
            {
                for digit in 0..geometry.layout.side() {
                    let slot = slot::<W>(house, digit);
                    consider(Need::Place(slot as u32), board.places[slot], slot_blame[slot]);
                }
            }
        }
        best
    }
}
