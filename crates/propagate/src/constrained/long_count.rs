//! Counting where nearly every guess leads to solutions.
//!
//! Once the cells of all the constraints are filled, what is left is a puzzle with houses alone. So a
//! long count fills those cells first, and leaves the rest to a solver that is far quicker at that.

use super::board::{Board, Cell};
use super::choice::{Chooser, Guess};
use super::digits::{Digits, if_single};
use crate::word::Word;
use nonet_grid::{Layout, Primitive, Puzzle};
use nonet_strategy::{End, Search, Solver};
use std::ops::ControlFlow::{self, Continue};

/// A count that has met this many solutions is likely to meet many more.
const MANY_SOLUTIONS: u64 = 64;
/// After this many dead ends in a row, a guess is worth choosing with care again.
const MOST_DEAD_ENDS: u64 = 16;
/// With fewer open cells, handing a branch over takes longer than searching it.
const LEAST_CELLS_TO_HAND_OVER: usize = 12;

pub(super) struct LongCount<const V: usize> {
    houses: Layout,
    /// Every digit, in each cell that a constraint ties to another.
    constrained: Board<V>,
}

impl<const V: usize> LongCount<V> {
    /// Whether it suits a count that has just met so many `dead_ends` in a row.
    pub(super) fn applies(search: &Search, dead_ends: u64) -> bool {
        search.solutions() >= MANY_SOLUTIONS && dead_ends < MOST_DEAD_ENDS
    }

    pub(super) fn new(layout: &Layout) -> Self {
        let mut constrained = Board::EMPTY;
        // A limit on one cell is handed over as its pencil marks.
        let ties =
            layout.primitives().into_iter().filter(|one| !matches!(one, Primitive::OneOf { .. }));
        ties.flat_map(|tie| tie.cells()).for_each(|cell| constrained.set(cell as Cell, !0));
        Self { houses: layout.without_constraints(), constrained }
    }

    /// The next guess on a settled board, or else `None` once its solutions have been counted.
    pub(super) fn next(
        &self,
        board: &Board<V>,
        chooser: &Chooser<V>,
        counter: Option<&mut Box<dyn Solver>>,
        search: &mut Search,
    ) -> ControlFlow<End, Option<Guess>> {
        let guess_in = |cell: Cell| Guess::lowest(cell, board.get(cell));
        if let Some(counter) = counter {
            let constrained = board.zip(&self.constrained, |own, mask| own & mask);
            if let Some(cell) = chooser.choose_cell(&constrained) {
                return Continue(Some(guess_in(cell)));
            }
            let cells = &board.0.as_flattened()[..self.houses.cell_count()];
            if cells.iter().filter(|&&own| if_single(own) == 0).count() >= LEAST_CELLS_TO_HAND_OVER
            {
                let marks = Vec::from_iter(cells.iter().copied().map(Digits::to_digits));
                let branch = Puzzle::from_marks(self.houses.clone(), marks).expect("the marks fit");
                search.count_with(&mut **counter, branch.view())?;
                return Continue(None);
            }
        }
        let cell = chooser.choose_cell(board);
        if cell.is_none() {
            search.solution(&[])?;
        }
        Continue(cell.map(guess_in))
    }
}
