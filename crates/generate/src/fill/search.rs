//! Fills a grid of any layout by a randomised search.
//!
//! A bad early guess can cost a search almost any amount of time, so it starts again after a number
//! of dead ends that grows with each start.

use super::counted_grid::CountedGrid;
use super::packed_grid::PackedGrid;
use crate::board::{Contradiction, random_digit};
use nonet_anneal::{Anneal, Walk};
use nonet_grid::{DigitSet, HouseKind, Layout, Puzzle, Random, Rule};
use nonet_strategy::{Flow, Limits, Search};

const FIRST_DEAD_ENDS: usize = 32;

/// The search gives up once its guesses times the grid's cells come to this, which takes some
/// seconds. It counts work rather than time so that every machine gives up at the same point.
const CELL_BUDGET: usize = 200_000_000;

/// A grid that is being filled.
pub(super) trait Filling {
    fn candidates(&self, cell: usize) -> DigitSet;
    /// The first of the open cells that have the fewest candidates.
    fn smallest_open_cell(&self) -> Option<usize>;
    /// The digits of a grid that has no open cell.
    fn digits(&self) -> Vec<u8>;
    fn mark(&mut self) -> Mark;
    fn go_back(&mut self, mark: Mark);
    /// Puts a candidate in an open cell, and then every naked and hidden single that follows.
    fn place(&mut self, cell: usize, digit: u8) -> Result<(), Contradiction>;
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark(pub(super) usize);

pub(super) fn full_grid(layout: &Layout, random: &mut Random) -> Option<Vec<u8>> {
    let layout = &with_implied_windows(layout).unwrap_or_else(|| layout.clone());
    match PackedGrid::empty(layout) {
        Some(grid) => fill(layout, grid, random),
        None => fill(layout, CountedGrid::empty(layout), random),
    }
}

fn fill(layout: &Layout, mut grid: impl Filling, random: &mut Random) -> Option<Vec<u8>> {
    let mut guesses_left = CELL_BUDGET / layout.cell_count();
    let (mut dead_ends, empty) = (FIRST_DEAD_ENDS, grid.mark());
    loop {
        match search(&mut grid, dead_ends, &mut guesses_left, random) {
            Ending::Full(cells) => return Some(cells),
            Ending::Hopeless => return by_local_search(layout, random),
            Ending::Stuck => dead_ends += dead_ends / 16,
        }
        grid.go_back(empty);
    }
}

/// For a large layout on which the search gives up. It cannot come first, though it is often
/// quicker, because a seed must keep giving the puzzles that it gave.
fn by_local_search(layout: &Layout, random: &mut Random) -> Option<Vec<u8>> {
    /// Some seconds, counted as work for the same reason as the search's budget.
    const EFFORT: u64 = 1 << 30;
    let (empty, mut cells) = ((layout.side() > 16).then(|| Puzzle::empty(layout.clone()))?, None);
    Search::run(empty.view(), &Limits::none(), None, |search| {
        let options = Anneal::default().without_bias();
        if let Some(mut walk) = Walk::new(empty.view(), options, random.bits(), search)? {
            cells = walk.run(EFFORT, search)?;
        }
        Flow::Continue(())
    });
    cells
}

/// The cells that windoku's windows leave out make full houses too: beside each row of windows, and
/// each column of them, every digit has one place left. A search that is blind to those houses
/// cannot fill a 16×16.
fn with_implied_windows(layout: &Layout) -> Option<Layout> {
    if !layout.rules().contains(&Rule::Windoku) || layout.shape().is_some() {
        return None;
    }
    let (side, period) = (layout.side(), layout.side().isqrt() + 1);
    // The lines between the windows count as one more row, or column, of windows.
    let strip = |line: usize| (!line.is_multiple_of(period)).then_some(line / period);
    let windows = (0..layout.cell_count()).map(|cell| (strip(cell / side), strip(cell % side)));
    let others =
        layout.houses()[2 * side..].iter().filter(|house| house.kind() != HouseKind::Window);
    let builder = Layout::builder(side).regions(windows);
    others.fold(builder, |builder, house| builder.house(house.cells().iter().copied())).build().ok()
}

enum Ending {
    Full(Vec<u8>),
    /// There is no full grid, or no budget left to find one.
    Hopeless,
    Stuck,
}

struct Choice {
    cell: usize,
    untried: DigitSet,
    before: Mark,
}

fn search(
    grid: &mut impl Filling,
    mut dead_ends: usize,
    guesses_left: &mut usize,
    random: &mut Random,
) -> Ending {
    let mut choices = Vec::new();
    let mut is_dead = false;
    while *guesses_left > 0 {
        *guesses_left -= 1;
        if !is_dead {
            let Some(cell) = grid.smallest_open_cell() else { return Ending::Full(grid.digits()) };
            choices.push(Choice { cell, untried: grid.candidates(cell), before: grid.mark() });
        } else if dead_ends == 0 {
            return Ending::Stuck;
        } else {
            dead_ends -= 1;
        }
        let Some((cell, digit, before)) = next_guess(&mut choices, random) else { break };
        grid.go_back(before);
        is_dead = grid.place(cell, digit).is_err();
    }
    Ending::Hopeless
}

/// An untried digit of the latest choice that has one, with the choice's cell and mark.
fn next_guess(choices: &mut Vec<Choice>, random: &mut Random) -> Option<(usize, u8, Mark)> {
    loop {
        let choice = choices.last_mut()?;
        if let Some(digit) = random_digit(choice.untried, random) {
            choice.untried.remove(digit);
            return Some((choice.cell, digit, choice.before));
        }
        choices.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jigsaw::random_regions;

    #[test]
    fn both_kinds_of_grid_fill_alike() {
        for (seed, side) in (0..).zip([4, 5, 6, 7, 8, 9].repeat(4)) {
            let (plain, mut random) = (Layout::with_side(side).unwrap(), Random::new(seed));
            let mut grid = super::super::full_grid(&plain, &mut random).unwrap();
            let jigsaw = random_regions(&plain, &mut grid, &mut random);
            for layout in [jigsaw, plain.to_builder().rule(Rule::X).build().unwrap()] {
                let packed =
                    fill(&layout, PackedGrid::empty(&layout).unwrap(), &mut random.clone());
                assert!(packed.is_some());
                assert_eq!(
                    packed,
                    fill(&layout, CountedGrid::empty(&layout), &mut random),
                    "{layout}"
                );
            }
        }
    }
}
