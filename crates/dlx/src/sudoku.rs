//! Sudoku as an exact cover.
//!
//! There is a column for each cell, then one for each digit of each house, and then the cages'. The
//! matrix is written afresh for each puzzle, with only the rows that its givens leave open. For a
//! 9×9 that is some 300 of the 729, and much less work than covering the givens in a whole matrix.

use crate::cages::Cages;
use crate::dance::Move;
use crate::matrix::Matrix;
use crate::width::Link;
use nonet_grid::{BitSet, DigitSet, Layout, PuzzleView};
use nonet_strategy::{End, Flow, Search, Step, StepKind};
use std::iter::once;
use std::ops::ControlFlow::{self, Continue};

/// What a row of the matrix stands for.
#[derive(Clone, Copy)]
struct Placement {
    cell: u16,
    digit: u8,
}

/// Writes a puzzle as a matrix, and remembers what the rows mean.
#[derive(Default)]
pub(crate) struct Reduction {
    /// The first rows. The cages' combinations follow them.
    placements: Vec<Placement>,
    cages: Cages,
    /// The blanks, and after them the givens.
    sorted_cells: Vec<u16>,
    blank_count: usize,
    /// The digits given in each house.
    given: Vec<DigitSet>,
    solution: Vec<u8>,
}

impl Reduction {
    /// Notes the givens and the cages. It returns a bound on the matrix's nodes, which is also one
    /// on four times its rows.
    pub(crate) fn prepare(
        &mut self,
        puzzle: PuzzleView,
        search: &mut Search,
    ) -> ControlFlow<End, usize> {
        let layout = puzzle.layout();
        self.sort_cells(puzzle.givens());
        self.cages.list_rows(puzzle, column_of(layout, layout.houses().len(), 1), search)?;
        let blanks = self.sorted_cells[..self.blank_count].iter().map(|&cell| usize::from(cell));
        let width = |cell| 1 + layout.houses_of(cell).len() + self.cages.of(cell).count();
        let others = self.cages.column_end + 3 + self.cages.ones + 3 * self.cages.row_count();
        let widths = if layout.is_plain() { 4 * self.blank_count } else { blanks.map(width).sum() };
        Continue(widths.saturating_mul(layout.side()).saturating_add(others))
    }

    pub(crate) fn column_count(&self) -> usize {
        self.cages.column_end
    }

    /// Givens and blanks come in no order that the processor could predict. So each cell is written
    /// to both ends of the list, and only the end that it belongs to moves on.
    fn sort_cells(&mut self, givens: &[u8]) {
        self.sorted_cells.resize(givens.len(), 0);
        let (sorted, mut front, mut back) = (&mut self.sorted_cells[..], 0, givens.len());
        for (cell, &digit) in givens.iter().enumerate() {
            (sorted[front], sorted[back - 1]) = (cell as u16, cell as u16);
            (front, back) = (front + usize::from(digit == 0), back - usize::from(digit != 0));
        }
        self.blank_count = front;
    }

    /// Writes a row for each candidate of each blank, and for each combination of each cage. `W`
    /// machine words must hold the digits.
    pub(crate) fn write<L: Link, const W: usize>(
        &mut self,
        puzzle: PuzzleView,
        matrix: &mut Matrix<L>,
        search: &mut Search,
    ) -> Flow {
        let layout = puzzle.layout();
        let (blanks, givens) = self.sorted_cells.split_at(self.blank_count);
        for (house, _) in layout.houses().iter().enumerate().filter(|(_, house)| !house.is_full()) {
            let columns = column_of(layout, house, 1)..column_of(layout, house + 1, 1);
            columns.for_each(|column| matrix.make_secondary(column));
        }
        // A given already covers its columns. No row will cover them again, so they must not be
        // primary.
        self.given.clear();
        self.given.resize(layout.houses().len(), DigitSet::EMPTY);
        for cell in givens.iter().map(|&cell| usize::from(cell)) {
            matrix.make_secondary(cell);
            for &house in layout.houses_of(cell) {
                matrix.make_secondary(column_of(layout, house, puzzle.givens()[cell]));
                self.given[house].insert(puzzle.givens()[cell]);
            }
        }
        self.cages.mark_columns(layout.side(), matrix);

        // A placement covers its cell, and its digit in each house and cage.
        let all = BitSet::<u8, W, 1>::lowest(layout.side());
        self.placements.clear();
        for cell in blanks.iter().map(|&cell| usize::from(cell)) {
            let houses = layout.houses_of(cell);
            search.work(4 * layout.side() * houses.len())?;
            let allowed = puzzle.marks().map_or(all, |marks| marks[cell].resized());
            let mut open =
                houses.iter().fold(allowed, |open, &house| open - self.given[house].resized());
            if !self.cages.is_empty() {
                open = open - self.cages.given_beside(cell).resized();
            }
            let digits = open
                .iter()
                .inspect(|&digit| self.placements.push(Placement { cell: cell as u16, digit }));
            match *houses {
                [a, b, c] if self.cages.is_empty() => {
                    let [a, b, c] = [a, b, c].map(|house| column_of(layout, house, 1) - 1);
                    matrix.add_rows(
                        digits
                            .map(usize::from)
                            .map(|digit| [cell, a + digit, b + digit, c + digit]),
                    );
                }
                _ => matrix.add_rows(digits.map(|digit| {
                    let in_houses =
                        houses.iter().map(move |&house| column_of(layout, house, digit));
                    once(cell).chain(in_houses).chain(self.cages.columns(cell, digit))
                })),
            }
        }
        self.cages.write_rows(layout.side(), matrix, search)
    }

    /// The grid that the givens and these `rows` fill.
    pub(crate) fn cells(&mut self, puzzle: PuzzleView, rows: impl Iterator<Item = usize>) -> &[u8] {
        puzzle.givens().clone_into(&mut self.solution);
        for placement in rows.filter_map(|row| self.placements.get(row)) {
            self.solution[usize::from(placement.cell)] = placement.digit;
        }
        &self.solution
    }

    /// A move of the search, in the words of Sudoku.
    pub(crate) fn describe(&self, layout: &Layout, step: Move) -> Step {
        let taking = |row: usize, kind, reason| match self.placements.get(row) {
            Some(&Placement { cell, digit }) => {
                Step::new(kind, reason).at(cell.into(), DigitSet::single(digit))
            }
            None => {
                let mut step = Step::new(kind, "a cage's combination");
                step.digits = self.cages.combination(row - self.placements.len());
                step
            }
        };
        // The house and digit of a column past the cells', unless it is a cage's.
        let in_house = |column: usize| {
            let (side, slot) = (layout.side(), column - layout.cell_count());
            (slot / side < layout.houses().len()).then(|| (slot / side, (slot % side + 1) as u8))
        };
        match step {
            Move::Guess { row } => taking(row, StepKind::Guess, ""),
            Move::LastOption { row } => taking(row, StepKind::Place, Step::LAST_OPTION),
            Move::Forced { row, column } if column < layout.cell_count() => {
                taking(row, StepKind::Place, Step::NAKED_SINGLE)
            }
            Move::Forced { row, column } => match in_house(column) {
                Some((house, _)) => {
                    taking(row, StepKind::Place, Step::HIDDEN_SINGLE).in_house(house)
                }
                None => taking(row, StepKind::Place, "cage"),
            },
            Move::DeadEnd { column } if column < layout.cell_count() => Step::no_candidate(column),
            Move::DeadEnd { column } => match in_house(column) {
                Some((house, digit)) => Step::no_place(house, digit),
                None => Step::new(StepKind::DeadEnd, "cage"),
            },
        }
    }
}

/// The column for `digit` in `house`. A cell's column is its number.
#[inline]
fn column_of(layout: &Layout, house: usize, digit: u8) -> usize {
    layout.cell_count() + house * layout.side() + usize::from(digit - 1)
}
