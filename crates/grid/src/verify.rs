//! The judge of every answer. It is plain on purpose, and shares no code with any solver, nor
//! with the clash check that solvers call. Each constraint is checked from its plain meaning, which
//! is in [its own file](crate::rules).

use crate::house::in_reading_order;
use crate::{Breach, ConstraintKind, House, Layout, Position, PuzzleView};
use std::cell::OnceCell;
use std::collections::HashSet;

/// The first reason found why a grid does not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum VerifyError {
    #[error("the grid has {found} cells, expected {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("{position} is blank")]
    Blank { position: Position },
    #[error("{position} holds {digit}, which is larger than the side")]
    DigitTooLarge { position: Position, digit: i64 },
    #[error("{position} holds {digit}, but {given} is given there")]
    GivenChanged { position: Position, digit: i64, given: i64 },
    #[error("{position} holds {digit}, which its pencil marks do not allow")]
    NotMarked { position: Position, digit: i64 },
    #[error("{house} repeats {digit}")]
    Repeated { house: House, digit: i64 },
    #[error("{0}")]
    Broken(Breach),
}

impl PuzzleView<'_> {
    /// Checks that `cells` fill the grid, keep the givens and marks, repeat no digit in a house,
    /// and meet every constraint.
    ///
    /// # Errors
    /// The first fault found.
    pub fn verify(self, cells: &[u8]) -> Result<(), VerifyError> {
        let (found, expected) = (cells.len(), self.layout.cell_count());
        if found != expected {
            return Err(VerifyError::CellCount { found, expected });
        }
        if self.layout.is_classic() && self.marks.is_none() && solves_classic(self.givens, cells) {
            return Ok(());
        }
        for (cell, (&digit, &given)) in cells.iter().zip(self.givens).enumerate() {
            let (position, value) = (|| self.layout.position(cell), || self.layout.value(digit));
            if digit == 0 {
                return Err(VerifyError::Blank { position: position() });
            }
            if usize::from(digit) > self.layout.side() {
                return Err(VerifyError::DigitTooLarge { position: position(), digit: value() });
            }
            // One test rather than two: whether a cell is given is a branch no processor predicts.
            if given.min(given ^ digit) != 0 {
                let (digit, given) = (value(), self.layout.value(given));
                return Err(VerifyError::GivenChanged { position: position(), digit, given });
            }
            if self.marks.is_some_and(|marks| !marks[cell].contains(digit)) {
                return Err(VerifyError::NotMarked { position: position(), digit: value() });
            }
        }
        for house in self.layout.houses() {
            let mut seen = [false; 256];
            for digit in house.cells().iter().map(|&cell| cells[cell]) {
                if seen[usize::from(digit)] {
                    let digit = self.layout.value(digit);
                    return Err(VerifyError::Repeated { house: house.clone(), digit });
                }
                seen[usize::from(digit)] = true;
            }
        }
        if self.layout.has_constraints()
            && let Some(breach) = FullGrid::new(self.layout, cells).first_breach()
        {
            return Err(VerifyError::Broken(breach));
        }
        Ok(())
    }
}

/// A grid with a digit in every cell, as the rules see it.
pub(crate) struct FullGrid<'a> {
    pub(crate) layout: &'a Layout,
    cells: &'a [u8],
    /// The kind and the cells of each constraint, once a rule has [asked for one](Self::shows).
    shown: OnceCell<HashSet<(ConstraintKind, Vec<Position>)>>,
}

impl<'a> FullGrid<'a> {
    pub(crate) fn new(layout: &'a Layout, cells: &'a [u8]) -> Self {
        Self { layout, cells, shown: OnceCell::new() }
    }

    fn first_breach(&self) -> Option<Breach> {
        let mut constraints = self.layout.constraints().iter();
        if let Some(broken) = constraints.find(|one| !one.definition().holds(self)) {
            return Some(Breach { kind: broken.kind(), positions: broken.cells() });
        }
        self.layout.rules().iter().find_map(|rule| {
            Some(Breach {
                kind: rule.constraint_kind()?,
                positions: rule.definition()?.breach(self)?,
            })
        })
    }

    /// Whether the puzzle shows a constraint of this `kind` on just these `cells`, which are in reading
    /// order. A rule may ask for every cell of the grid, so the answer comes from an index.
    pub(crate) fn shows(&self, kind: ConstraintKind, cells: &[Position]) -> bool {
        let index = || {
            let shown = self.layout.shown_constraints();
            shown.map(|one| (one.kind(), in_reading_order(one.cells()))).collect()
        };
        self.shown.get_or_init(index).contains(&(kind, cells.to_vec()))
    }

    /// The number that the digit in `cell` stands for.
    pub(crate) fn value(&self, cell: Position) -> i64 {
        self.layout.value(self.cells[self.layout.cell_at(cell)])
    }

    pub(crate) fn values(&self, cells: &[Position]) -> Vec<i64> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    /// The values of `cells`, ascending.
    pub(crate) fn sorted(&self, cells: &[Position]) -> Vec<i64> {
        let mut values = self.values(cells);
        values.sort_unstable();
        values
    }

    pub(crate) fn sum(&self, cells: &[Position]) -> i64 {
        cells.iter().map(|&cell| self.value(cell)).sum()
    }

    pub(crate) fn all_differ(&self, cells: &[Position]) -> bool {
        self.sorted(cells).is_sorted_by(|a, b| a < b)
    }

    /// How many of `cells` hold `value`.
    pub(crate) fn count(&self, cells: &[Position], value: i64) -> usize {
        cells.iter().filter(|&&cell| self.value(cell) == value).count()
    }

    /// The first two cells of the grids that `breaks` picks. It is given how many rows and columns
    /// apart they are, which is at most `reach`, and then the cells.
    pub(crate) fn find_pair(
        &self,
        reach: isize,
        breaks: impl Fn([usize; 2], Position, Position) -> bool,
    ) -> Option<Vec<Position>> {
        let steps =
            || (0..=reach).flat_map(|down| (-reach..=reach).map(move |right| (down, right)));
        self.layout.grid_cells().find_map(|a| {
            let mut later = steps().filter_map(|step| self.layout.step(a, step)).filter(|&b| a < b);
            let apart = |b: Position| [a.row().abs_diff(b.row()), a.column().abs_diff(b.column())];
            later.find(|&b| breaks(apart(b), a, b)).map(|b| vec![a, b])
        })
    }
}

/// The usual answer is right, and is for a 9×9. With the houses known, and no fault to name, its
/// check has no branches and takes a fifth of the time.
fn solves_classic(givens: &[u8], cells: &[u8]) -> bool {
    let Ok(cells) = <&[u8; 81]>::try_from(cells) else { return false };
    let fits = |(&digit, &given): (&u8, &u8)| (digit <= 9) & ((given == 0) | (given == digit));
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    for (row, digits) in cells.as_chunks::<9>().0.iter().enumerate() {
        for (column, digit) in digits.iter().enumerate() {
            let bit = 1 << (digit % 16);
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[row / 3 * 3 + column / 3] |= bit;
        }
    }
    let in_every_house = (0..9).fold(u16::MAX, |all, at| all & rows[at] & columns[at] & boxes[at]);
    in_every_house == 0b11_1111_1110
        && cells.iter().zip(givens).fold(true, |all, pair| all & fits(pair))
}
