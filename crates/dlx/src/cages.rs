//! Killer cages as part of the exact cover.
//!
//! A cage gets a column for each digit, as a house does, and one for itself. A digit in one of its
//! cells covers that digit's column. For each combination of digits that has the cage's sum, one
//! more row covers the cage's own column and those of the digits that the combination *lacks*. One
//! such row must be chosen, and the cells must then cover exactly the digits that it leaves.

use crate::matrix::Matrix;
use crate::width::Link;
use nonet_grid::{Constraint, DigitSet, PuzzleView, rules};
use nonet_strategy::{End, Flow, Search, Unsupported};
use std::iter::once;

/// Keeps the matrix within a few hundred megabytes. No 16×16 killer comes near it.
const MOST_ONES: usize = 1 << 24;

#[derive(Default)]
pub(crate) struct Cages {
    cages: Vec<Cage>,
    /// Where the cages of each cell stand in `cages`. Empty if there is no cage.
    of_cell: Vec<Vec<usize>>,
    /// Each row: where its cage stands in `cages`, and the digits of the cage's blanks.
    rows: Vec<(usize, DigitSet)>,
    /// The 1s in those rows.
    pub(crate) ones: usize,
    /// The column after the last cage's.
    pub(crate) column_end: usize,
}

pub(crate) struct Cage {
    /// Its own column. Those of its digits follow.
    column: usize,
    given: DigitSet,
    has_sum: bool,
}

impl Cages {
    /// Finds the puzzle's cages and their combinations. Their columns start at `column`.
    pub(crate) fn list_rows(
        &mut self,
        puzzle: PuzzleView,
        column: usize,
        search: &mut Search,
    ) -> Flow {
        let layout = puzzle.layout();
        *self = Self { column_end: column, ..Self::default() };
        for constraint in layout.constraints() {
            let Constraint::Cage(rules::Cage { cells, sum }) = constraint else { continue };
            let (index, cells) = (self.cages.len(), cells.iter().map(|&cell| layout.cell_at(cell)));
            self.of_cell.resize(layout.cell_count(), Vec::new());
            cells.clone().for_each(|cell| self.of_cell[cell].push(index));
            let given: DigitSet = cells.clone().map(|cell| puzzle.givens()[cell]).collect();
            self.cages.push(Cage { column: self.column_end, given, has_sum: sum.is_some() });
            self.column_end += 1 + layout.side();

            let given_sum: u32 = given.iter().map(u32::from).sum();
            // The sum is of the digits' values, which need not count from 1.
            let excess = layout.value(0) * cells.len() as i64 + i64::from(given_sum);
            let rest = sum.and_then(|sum| u32::try_from(i64::from(sum) - excess).ok());
            let Some(rest) = rest else { continue };
            let open = DigitSet::up_to(layout.side()) - given;
            for combination in open.combinations(cells.len() - given.len(), rest) {
                search.work(layout.side())?;
                let Some(combination) = combination else { continue };
                self.rows.push((index, combination));
                self.ones += 1 + (open - combination).len();
                if self.ones > MOST_ONES {
                    let reason = "the cages have too many combinations for dlx";
                    return Flow::Break(End::Unsupported(Unsupported::new(reason)));
                }
            }
        }
        Flow::Continue(())
    }

    #[inline]
    pub(crate) fn of(&self, cell: usize) -> impl Iterator<Item = &Cage> {
        self.of_cell.get(cell).into_iter().flatten().map(|&index| &self.cages[index])
    }

    /// The digits that are given in the cages of `cell`.
    #[inline]
    pub(crate) fn given_beside(&self, cell: usize) -> DigitSet {
        self.of(cell).fold(DigitSet::EMPTY, |given, cage| given | cage.given)
    }

    /// The columns that `digit` covers in `cell`.
    #[inline]
    pub(crate) fn columns(&self, cell: usize, digit: u8) -> impl Iterator<Item = usize> {
        self.of(cell).map(move |cage| cage.column + usize::from(digit))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cages.is_empty()
    }

    pub(crate) fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The digits that one of the cages' rows leaves to its cage, givens included.
    pub(crate) fn combination(&self, row: usize) -> DigitSet {
        let (cage, digits) = self.rows[row];
        digits | self.cages[cage].given
    }

    /// A given digit is covered already, and a cage with no sum need cover nothing.
    pub(crate) fn mark_columns<L: Link>(&self, side: usize, matrix: &mut Matrix<L>) {
        for cage in &self.cages {
            for digit in
                (0..=side).filter(|&digit| !cage.has_sum || cage.given.contains(digit as u8))
            {
                matrix.make_secondary(cage.column + digit);
            }
        }
    }

    pub(crate) fn write_rows<L: Link>(
        &self,
        side: usize,
        matrix: &mut Matrix<L>,
        search: &mut Search,
    ) -> Flow {
        for (row, &(cage, _)) in self.rows.iter().enumerate() {
            search.work(16 * side)?;
            let lacking = (DigitSet::up_to(side) - self.combination(row)).iter();
            let offsets = once(0).chain(lacking.map(usize::from));
            matrix.add_rows(once(offsets.map(|offset| self.cages[cage].column + offset)));
        }
        Flow::Continue(())
    }
}
