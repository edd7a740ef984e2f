//! The parts of a puzzle that a setter could take away, one by one.

use crate::puzzle::check_givens;
use crate::verify::FullGrid;
use crate::{Alphabet, DigitSet, LayoutError, Position, Puzzle, PuzzleView, Rule};

/// One thing that a puzzle asks beyond its houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clue {
    /// The given, or the pencil marks, of this cell.
    Cell(usize),
    /// The constraint at this place among the [layout's](crate::Layout::constraints).
    Constraint(usize),
    /// A rule for the whole grid.
    Rule(Rule),
}

impl PuzzleView<'_> {
    /// All its clues, ascending.
    pub fn clues(self) -> Vec<Clue> {
        let is_limited = |&cell: &usize| {
            self.givens[cell] != 0 || self.candidates(cell).len() < self.layout.side()
        };
        let cells = (0..self.givens.len()).filter(is_limited).map(Clue::Cell);
        let constraints = (0..self.layout.constraints().len()).map(Clue::Constraint);
        let rules = self.layout.rules().iter().filter(|rule| rule.constraint_kind().is_some());
        cells.chain(constraints).chain(rules.copied().map(Clue::Rule)).collect()
    }

    /// A puzzle for solvers, in which only the houses and the clues that `keeps` picks must hold.
    ///
    /// It has all the solutions of this one. That is not so for a puzzle that was written without the
    /// other clues: a dot also exempts its cells from a negative rule, and here it goes on doing so.
    ///
    /// # Errors
    /// If what is left is too large for a solver, once nothing limits the digits of its cells.
    pub fn with_only(self, keeps: impl Fn(Clue) -> bool) -> Result<Puzzle, LayoutError> {
        let (mut puzzle, all) = (self.to_puzzle(), DigitSet::up_to(self.layout.side()));
        puzzle.layout = self.layout.waiving_all_but(&keeps)?;
        for cell in (0..self.givens.len()).filter(|&cell| !keeps(Clue::Cell(cell))) {
            puzzle.givens[cell] = all.only().filter(|_| self.marks.is_some()).unwrap_or(0);
            puzzle.marks.iter_mut().for_each(|marks| marks[cell] = all);
        }
        Ok(puzzle)
    }

    /// Those of its [clues](Self::clues) that `grid` obeys. A grid that is not full obeys none.
    pub fn clues_obeyed_by(self, grid: &[u8]) -> Vec<Clue> {
        let is_full = check_givens(self.layout, grid).is_ok() && !grid.contains(&0);
        let (full, mut clues) = (FullGrid::new(self.layout, grid), self.clues());
        clues.retain(|&clue| match clue {
            _ if !is_full => false,
            Clue::Cell(cell) => self.candidates(cell).contains(grid[cell]),
            Clue::Constraint(place) => self.layout.constraints()[place].definition().holds(&full),
            Clue::Rule(rule) => rule.definition().is_none_or(|rule| rule.breach(&full).is_none()),
        });
        clues
    }

    /// The cells of `clue`. A rule for the whole grid has none, nor has a clue of another puzzle.
    pub fn cells_of(self, clue: Clue) -> Vec<Position> {
        match clue {
            Clue::Cell(cell) if self.has(clue) => vec![self.layout.position(cell)],
            Clue::Constraint(place) if self.has(clue) => self.layout.constraints()[place].cells(),
            _ => Vec::new(),
        }
    }

    /// Names `clue`, as in `r1c2=5` or `the 4 cage at r1c1 and r1c2`.
    pub fn name_of(self, clue: Clue, alphabet: Option<&Alphabet>) -> String {
        let (layout, givens) = (self.layout, self.givens);
        match clue {
            _ if !self.has(clue) => "a clue of another puzzle".to_owned(),
            Clue::Cell(cell) if givens[cell] == 0 => {
                format!("the pencil marks of {}", layout.position(cell))
            }
            Clue::Cell(cell) => {
                format!("{}={}", layout.position(cell), layout.digit_text(givens[cell], alphabet))
            }
            Clue::Constraint(place) => layout.constraints()[place].in_words(),
            Clue::Rule(rule) => format!("the {rule} rule"),
        }
    }

    fn has(self, clue: Clue) -> bool {
        match clue {
            Clue::Cell(cell) => cell < self.givens.len(),
            Clue::Constraint(place) => place < self.layout.constraints().len(),
            Clue::Rule(_) => true,
        }
    }
}
