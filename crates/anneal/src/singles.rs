//! Naked and hidden singles. The walk would keep pushing a forced candidate out and putting it back.

use nonet_grid::{DigitSet, PuzzleView};
use nonet_strategy::{End, Search};
use std::ops::ControlFlow;

/// A puzzle with all its singles placed.
pub(crate) struct Narrowed {
    /// The digits that are certain, and 0 for a blank.
    pub(crate) cells: Vec<u8>,
    /// The candidates of each blank: at least two. A filled cell has none.
    pub(crate) open: Vec<DigitSet>,
}

/// `None` if a cell is left with no digit, or a digit with no place in a full house.
pub(crate) fn narrow(
    puzzle: PuzzleView<'_>,
    search: &mut Search<'_, '_>,
) -> ControlFlow<End, Option<Narrowed>> {
    let layout = puzzle.layout();
    let (mut cells, mut open) = (puzzle.givens().to_vec(), puzzle.open_candidates());
    let mut is_changed = true;
    while std::mem::take(&mut is_changed) {
        for house in layout.houses().iter().filter(|house| house.is_full()) {
            search.work(8 * layout.side())?;
            let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for &cell in house.cells() {
                let digits = open[cell] | DigitSet::single(cells[cell]);
                (once, twice) = (once | digits, twice | (once & digits));
            }
            if once != DigitSet::up_to(layout.side()) {
                return ControlFlow::Continue(None);
            }
            for &cell in house.cells() {
                let hidden = open[cell] - twice;
                let Some(digit) = hidden.iter().next().or(open[cell].only()) else { continue };
                (cells[cell], open[cell], is_changed) = (digit, DigitSet::EMPTY, true);
                for &house in layout.houses_of(cell) {
                    layout.houses()[house]
                        .cells()
                        .iter()
                        .for_each(|&peer| open[peer].remove(digit));
                }
                search.work(4 * layout.side())?;
            }
        }
    }
    let is_stuck = cells.iter().zip(&open).any(|(&digit, open)| digit == 0 && open.is_empty());
    ControlFlow::Continue((!is_stuck).then_some(Narrowed { cells, open }))
}
