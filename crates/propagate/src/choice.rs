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

use crate::board::{Board, Candidate, Need};
use crate::geometry::{CELLS, Geometry, slot, split_slot};
use crate::queue::Queue;
use crate::scan;
use crate::word::Word;
use crate::{Guessing, Propagate, Rules};
use nonet_grid::Random;
use std::hint::select_unpredictable;

/// Dead ends in a row, with no solution between them, after which the search is struggling.
const STRUGGLING: u64 = 256;

pub(crate) struct Chooser<W: Word> {
    strategy: Propagate,
    random: Random,
    /// Scratch space for the cells that have two candidates.
    pairs: Queue<W, { 2 * CELLS }>,
    /// The blame of each cell, and then of each slot.
    blame: Vec<u32>,
    /// The entries of `blame` that are not 0.
    blamed: Vec<usize>,
}

impl<W: Word> Chooser<W> {
    pub(crate) fn new(geometry: &Geometry<W>, strategy: Propagate) -> Self {
        let (cells, slots) = (
            geometry.layout.cell_count().next_multiple_of(64),
            slot::<W>(geometry.house_count(), 0),
        );
        Self {
            strategy,
            random: Random::new(strategy.seed),
            pairs: Queue::with_room(cells),
            blame: vec![0; cells + slots],
            blamed: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        if self.strategy.guessing == Guessing::Random {
            self.random = Random::new(self.strategy.seed);
        }
        self.blamed.drain(..).for_each(|need| self.blame[need] = 0);
    }

    /// Notes the latest of so many `dead_ends` in a row.
    pub(crate) fn blame(
        &mut self,
        geometry: &Geometry<W>,
        board: &Board<W>,
        mut unmet: Need,
        dead_ends: u64,
    ) {
        // A small board stops at a cell with no candidate before it has looked at its houses. A digit
        // with no place is the better guide, so it is worth a look if the search may come to struggle.
        if dead_ends >= STRUGGLING / 4
            && let Some((places, needs)) =
                W::if_small(board.places.as_ref()).zip(W::if_small(board.needs.as_ref()))
        {
            scan::hidden_singles(geometry.level, places, needs, |slot| {
                if places[slot] == 0 {
                    unmet = Need::Place(slot as u32);
                }
            });
        }
        let index = match unmet {
            Need::Digit(cell) => cell as usize,
            Need::Place(slot) => board.candidates.as_ref().len() + slot as usize,
        };
        if self.blame[index] == 0 {
            self.blamed.push(index);
        }
        self.blame[index] = self.blame[index].saturating_add(1);
    }

    /// The next guess on an open board at a fixpoint, after so many `dead_ends` in a row.
    pub(crate) fn choose(
        &mut self,
        geometry: &Geometry<W>,
        board: &Board<W>,
        dead_ends: u64,
    ) -> Candidate {
        let cells = board.candidates.as_ref().iter().enumerate();
        let open = cells
            .filter(|(_, digits)| !digits.is_empty())
            .map(|(cell, digits)| (cell, digits.len()));
        if let Some(cell) = self.strategy.guessing.plain_choice(open, &mut self.random) {
            return Candidate { cell, digit: board.candidates[cell].first() };
        }
        // A single is a better choice than any pair, but only `Rules::None` leaves one on the board.
        let wants_pair = dead_ends < STRUGGLING && self.strategy.rules >= Rules::Naked;
        let pair = if wants_pair { self.best_pair(geometry, board) } else { None };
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
    fn best_pair(&mut self, geometry: &Geometry<W>, board: &Board<W>) -> Option<Need> {
        let (mut best, mut best_score) = (0, 0);
        let consider = std::convert::identity(
            #[inline(always)]
            |cell: usize| {
                // A product favours two good branches over a great one and a poor one.
                let pair = board.candidates[cell];
                let score = strikes(geometry, board, cell, pair.first())
                    * strikes(geometry, board, cell, pair.without_first().first());
                best = select_unpredictable(score > best_score, cell, best);
                best_score = best_score.max(score);
            },
        );
        if let Some(candidates) = W::if_small(board.candidates.as_ref()) {
            scan::pairs(geometry.level, candidates, consider);
        } else {
            self.pairs.clear();
            for (cell, candidates) in board.candidates.as_ref().iter().enumerate() {
                self.pairs.push_if(candidates.without_first().is_single(), cell);
            }
            self.pairs.all().for_each(consider);
        }
        (best_score > 0).then_some(Need::Digit(best as u32))
    }

    /// The open need with the fewest options for its blame.
    fn most_constrained(&self, geometry: &Geometry<W>, board: &Board<W>) -> Need {
        let (cell_blame, slot_blame) = self.blame.split_at(board.candidates.as_ref().len());
        let (mut best, mut best_size, mut best_weight) = (Need::Digit(0), 1, 0);
        let fewest = if self.strategy.rules >= Rules::Naked { 2 } else { 1 };
        let mut consider = |need: Need, options: W, blame: u32| {
            let weight = 1 + u64::from(blame);
            let beats_best = |size: usize| size as u64 * best_weight < best_size * weight;
            // Most needs could not win even with the fewest options, so theirs are not counted.
            if beats_best(fewest) && !options.is_empty() && beats_best(options.len()) {
                (best, best_size, best_weight) = (need, options.len() as u64, weight);
            }
        };
        for (cell, (&candidates, &blame)) in
            board.candidates.as_ref().iter().zip(cell_blame).enumerate()
        {
            consider(Need::Digit(cell as u32), candidates, blame);
        }
        // Without the rule for hidden singles, a digit's places are not considered either. A guess
        // at its only place would apply that rule after all.
        if self.strategy.rules >= Rules::Hidden {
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

/// The candidates that placing `digit` in `cell` would strike from its peers, plus one.
#[inline(always)]
fn strikes<W: Word>(geometry: &Geometry<W>, board: &Board<W>, cell: usize, digit: usize) -> usize {
    let mut count = 1;
    geometry.each_seat(
        cell,
        #[inline(always)]
        |seat| count += (board.places[seat.slot(digit)] & seat.peers).len(),
    );
    count
}
