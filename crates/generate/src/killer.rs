//! Makes a killer of a full grid.
//!
//! Each cell starts as a cage of its own, which gives its digit away. Neighbouring cages are then
//! merged for as long as the solution stays unique and the puzzle easy enough, much as givens are dug
//! out of a plain puzzle.

use crate::Minimality;
use nonet_grid::rules::Cage;
use nonet_grid::{Constraint, DigitSet, Layout, Puzzle, PuzzleView, Random};
use nonet_strategy::SolveError;

/// A puzzle with no givens whose cages cover the grid, and which `accepts` takes. `None` if some cell is left
/// alone in its cage, unless it `keeps_singles`.
pub(crate) fn killer(
    layout: &Layout,
    solution: &[u8],
    accepts: &mut dyn FnMut(PuzzleView<'_>) -> Result<bool, SolveError>,
    keeps_singles: bool,
    random: &mut Random,
) -> Result<Option<(Puzzle, Minimality)>, SolveError> {
    // Larger cages make for puzzles that take a solver seconds, and each merge needs a solve.
    let largest = if layout.side() <= 9 { 5 } else { 3 };
    let mut cages = Cages { layout, solution, first_of: (0..solution.len()).collect() };
    let in_grids = layout.grid_cell_count();
    let borders = (0..in_grids).flat_map(|a| layout.beside(a).map(move |b| [a, b]));
    let mut borders = Vec::from_iter(borders.filter(|&[a, b]| a < b && b < in_grids));
    // Cages of one cell are merged first. Later, their neighbours might be too large to take them.
    for (smaller_at_most, together_at_most) in [(1, 2), (1, largest), (largest, largest)] {
        random.shuffle(&mut borders);
        for &[a, b] in &borders {
            let [first, second] = [a, b].map(|cell| cages.digits(cell));
            let together = (first | second).len();
            if together == first.len() + second.len()
                && together <= together_at_most
                && first.len().min(second.len()) <= smaller_at_most
            {
                let merged = cages.merged(a, b);
                if accepts(merged.puzzle().view())? {
                    cages = merged;
                }
            }
        }
        if together_at_most == largest && !keeps_singles && cages.has_single() {
            return Ok(None);
        }
    }
    let minimality = if cages.has_single() { Minimality::Redundant } else { Minimality::NoGivens };
    Ok(Some((cages.puzzle(), minimality)))
}

struct Cages<'a> {
    layout: &'a Layout,
    solution: &'a [u8],
    /// The first cell of each cell's cage.
    first_of: Vec<usize>,
}

impl Cages<'_> {
    /// The cage that holds `cell`.
    fn cage(&self, cell: usize) -> impl Iterator<Item = usize> {
        let first = self.first_of[cell];
        (first..self.first_of.len()).filter(move |&other| self.first_of[other] == first)
    }

    fn digits(&self, cell: usize) -> DigitSet {
        self.cage(cell).map(|cell| self.solution[cell]).collect()
    }

    fn has_single(&self) -> bool {
        (0..self.first_of.len()).any(|cell| self.digits(cell).len() == 1)
    }

    fn merged(&self, a: usize, b: usize) -> Self {
        let (a, b) = (self.first_of[a], self.first_of[b]);
        let renamed = |&first: &usize| if first == a.max(b) { a.min(b) } else { first };
        Self { first_of: self.first_of.iter().map(renamed).collect(), ..*self }
    }

    fn puzzle(&self) -> Puzzle {
        let firsts = (0..self.first_of.len()).filter(|&cell| self.first_of[cell] == cell);
        let cages = firsts.map(|first| {
            Constraint::Cage(Cage {
                cells: self.cage(first).map(|cell| self.layout.position(cell)).collect(),
                sum: Some(self.digits(first).iter().map(|one| self.layout.value(one) as u32).sum()),
            })
        });
        let all = self.layout.constraints().iter().cloned().chain(cages).collect();
        Puzzle::empty(self.layout.with_constraints(all).expect("the cages fit the grid"))
    }
}
