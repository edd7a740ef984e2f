//! Telling a trace what the filters have done, by comparing the board before and after each.

use super::board::{Board, Cell};
use super::digits::Digits;
use crate::word::Word;
use nonet_grid::PuzzleView;
use nonet_strategy::{Search, Step, StepKind};

pub(super) struct Steps<const V: usize> {
    /// The board as the steps so far have left it.
    shown: Board<V>,
    cell_count: usize,
}

impl<const V: usize> Steps<V> {
    pub(super) fn new(puzzle: PuzzleView) -> Self {
        let (mut shown, cell_count) = (Board::EMPTY, puzzle.givens().len());
        for cell in 0..cell_count {
            shown.set(cell as Cell, Digits::from_digits(puzzle.candidates(cell)));
        }
        Self { shown, cell_count }
    }

    /// Goes on from `board`, after a guess or on taking one back. The search reports those itself.
    pub(super) fn skip_to(&mut self, board: &Board<V>) {
        self.shown = *board;
    }

    /// Reports what `board` has lost, for this `reason`. As in a puzzle without constraints, it
    /// leaves out the digits that a cell loses to a filled peer.
    #[cold]
    pub(super) fn report(&mut self, board: &Board<V>, reason: &'static str, search: &mut Search) {
        for cell in 0..self.cell_count {
            let (before, now) = (self.shown.get(cell as Cell), board.get(cell as Cell));
            if now != before && now.is_single() {
                search.report(|| Step::new(StepKind::Place, reason).at(cell, now.to_digits()));
            } else if now != before && reason != Step::NAKED_SINGLE {
                let struck = (before & !now).to_digits();
                search.report(|| Step::new(StepKind::Strike, reason).at(cell, struck));
            }
        }
        self.shown = *board;
    }
}
