//! Propagation without search.

use crate::search::engine;
use crate::{Propagate, Rules};
use nonet_grid::{DigitSet, Layout, Puzzle, PuzzleView};
use nonet_strategy::{Flow, Limits, Search};

/// The givens clash, a cell has no candidate, a digit has no place in a full house, or a constraint
/// cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the candidates contradict each other, so the puzzle has no solution")]
pub struct Contradiction;

/// The digits that each cell of a puzzle may still take. A filled cell has its digit alone.
///
/// ```
/// use nonet_propagate::{Candidates, Rules, grid::Puzzle};
///
/// let puzzle: Puzzle =
///     "003020600900305001001806400008102900700000008006708200002609500800203009005010300".parse()?;
/// let mut candidates = Candidates::new(puzzle.view());
/// assert_eq!(candidates.cells()[0].iter().collect::<Vec<_>>(), [4, 5]);
/// assert_eq!(candidates.to_puzzle().view().given_count(), 35);
///
/// candidates.propagate(Rules::Naked)?;
/// assert!(candidates.to_puzzle().to_string().starts_with("483921657"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    layout: Layout,
    cells: Vec<DigitSet>,
}

impl Candidates {
    /// Starts from what the puzzle allows in each cell, and strikes each given from its blank
    /// peers. It infers nothing more.
    pub fn new(puzzle: PuzzleView<'_>) -> Self {
        let (layout, givens) = (puzzle.layout(), puzzle.givens());
        let mut cells: Vec<DigitSet> =
            (0..givens.len()).map(|cell| puzzle.candidates(cell)).collect();
        for house in layout.houses() {
            let given: DigitSet = house.cells().iter().map(|&cell| givens[cell]).collect();
            for &blank in house.cells().iter().filter(|&&cell| givens[cell] == 0) {
                cells[blank] = cells[blank] - given;
            }
        }
        Self { layout: layout.clone(), cells }
    }

    /// Applies `rules` until they change nothing more, and says whether they changed anything.
    /// Every solution of the puzzle survives.
    ///
    /// On sides up to 16 the constraints strike candidates too. On larger ones, or with no rules, they strike none, but
    /// filled cells that break one are still a contradiction.
    ///
    /// # Errors
    /// If they show that there is no solution. The candidates then stay as they were.
    pub fn propagate(&mut self, rules: Rules) -> Result<bool, Contradiction> {
        let mut fixpoint = None;
        Search::run_unchecked(&Limits::none(), None, |search| {
            fixpoint = engine(&self.layout, Propagate::with_rules(rules), search)?
                .fixpoint(self.to_puzzle().view(), search);
            Flow::Continue(())
        });
        let narrowed = Self { layout: self.layout.clone(), cells: fixpoint.ok_or(Contradiction)? };
        // Past its largest side for constraints, the engine knows only of the houses.
        if self.layout.has_constraints() && !narrowed.to_puzzle().view().is_consistent() {
            return Err(Contradiction);
        }
        let changed = narrowed.cells != self.cells;
        *self = narrowed;
        Ok(changed)
    }

    /// Each cell's candidates, in reading order.
    pub fn cells(&self) -> &[DigitSet] {
        &self.cells
    }

    /// The puzzle with these candidates as its pencil marks, and the singles as its givens.
    pub fn to_puzzle(&self) -> Puzzle {
        Puzzle::from_marks(self.layout.clone(), self.cells.clone())
            .expect("the candidates came from a puzzle of this layout")
    }
}
