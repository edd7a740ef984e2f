//! Sudoku as an exact cover.
//!
//! The matrix is built afresh for each puzzle, with only the rows that its givens leave open. For a
//! 9×9 that is some 300 of the 729, and much less work than covering the givens in a whole matrix.

use crate::CoverError;
use crate::cages::Cages;
use crate::dance::Dance;
use crate::matrix::{MOST_NODES, Matrix};
use nonet_grid::{ConstraintKind, DigitSet, Layout, PuzzleView};
use nonet_strategy::{
    Descriptor, End, Flow, Limits, Outcome, Search, Solver, Strategy, Unsupported, Visitor,
};

/// Describes `dlx`, which has no options.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "dlx",
    summary: "Exact cover by Knuth's Algorithm X on dancing links",
    supports: "any houses and pencil marks; of the constraints, cages",
    options: &[],
    from_options: |_| Ok(Box::new(Dlx)),
};

/// Sudoku by dancing links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dlx;

impl Strategy for Dlx {
    fn name(&self) -> String {
        DESCRIPTOR.name.to_owned()
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::<DlxSolver>::default()
    }
}

/// What a row of the matrix stands for.
#[derive(Clone, Copy)]
struct Placement {
    cell: u16,
    digit: u8,
}

#[derive(Default)]
struct DlxSolver {
    reduction: Reduction,
    dance: Dance,
    cells: Vec<u8>,
}

impl Solver for DlxSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        if let Err(reason) = Unsupported::check(puzzle.layout(), |kind| self.handles(kind)) {
            return End::Unsupported(reason).into();
        }
        Search::run(puzzle, limits, visit, |search| {
            self.reduction.write(puzzle, self.dance.new_matrix(), search)?;
            puzzle.givens().clone_into(&mut self.cells);
            while self.dance.next_solution(search)? {
                if search.wants_cells() {
                    // The rows past the placements are cages' combinations.
                    let placements = &self.reduction.placements;
                    for &Placement { cell, digit } in
                        self.dance.rows().filter_map(|row| placements.get(row))
                    {
                        self.cells[usize::from(cell)] = digit;
                    }
                    search.work(self.cells.len())?;
                }
                search.solution(&self.cells)?;
            }
            Flow::Continue(())
        })
    }

    fn handles(&self, kind: ConstraintKind) -> bool {
        kind == ConstraintKind::Cage
    }
}

/// Writes a puzzle as a matrix, and remembers what the rows mean.
#[derive(Default)]
struct Reduction {
    placements: Vec<Placement>,
    /// The digits given in each house.
    given: Vec<DigitSet>,
}

impl Reduction {
    fn write(&mut self, puzzle: PuzzleView<'_>, matrix: &mut Matrix, search: &mut Search) -> Flow {
        // Room is made at once, since growing a large matrix would stall past the time limit.
        let nodes = most_nodes(puzzle);
        if nodes >= MOST_NODES {
            return Flow::Break(End::Error(CoverError::TooLarge.to_string()));
        }
        matrix.reset(nodes);
        add_columns(puzzle.layout(), matrix, search)?;
        let layout = puzzle.layout();
        let cages = Cages::new(puzzle, column_of(layout, layout.houses().len(), 1), matrix);
        self.apply_givens(puzzle, matrix);
        self.add_rows(puzzle, &cages, matrix, search)?;
        cages.add_rows(layout.side(), matrix, search)
    }

    /// A given already covers its columns. No row will cover them again, so they must not be
    /// primary.
    fn apply_givens(&mut self, puzzle: PuzzleView<'_>, matrix: &mut Matrix) {
        let layout = puzzle.layout();
        self.given.clear();
        self.given.resize(layout.houses().len(), DigitSet::EMPTY);
        for (cell, &digit) in puzzle.givens().iter().enumerate().filter(|(_, digit)| **digit != 0) {
            matrix.make_secondary(cell);
            for &house in layout.houses_of(cell) {
                matrix.make_secondary(column_of(layout, house, digit));
                self.given[house].insert(digit);
            }
        }
    }

    /// A row for each candidate of each blank. It covers the cell, and its digit in each house
    /// and cage.
    fn add_rows(
        &mut self,
        puzzle: PuzzleView<'_>,
        cages: &Cages,
        matrix: &mut Matrix,
        search: &mut Search,
    ) -> Flow {
        let layout = puzzle.layout();
        self.placements.clear();
        for cell in (0..layout.cell_count()).filter(|&cell| puzzle.givens()[cell] == 0) {
            let houses = layout.houses_of(cell);
            search.work(4 * layout.side() * houses.len())?;
            let less_given = |open, &house: &usize| open - self.given[house];
            for digit in
                houses.iter().fold(puzzle.candidates(cell) - cages.given_beside(cell), less_given)
            {
                let columns = houses.iter().map(|&house| column_of(layout, house, digit));
                match cages.is_empty() {
                    true => matrix.add_row(cell, columns),
                    false => matrix.add_row(cell, columns.chain(cages.columns(cell, digit))),
                }
                self.placements.push(Placement { cell: cell as u16, digit });
            }
        }
        Flow::Continue(())
    }
}

/// The columns, and the 1s that there would be if every blank had every digit.
fn most_nodes(puzzle: PuzzleView<'_>) -> usize {
    let layout = puzzle.layout();
    let blanks = puzzle.givens().iter().enumerate().filter(|(_, digit)| **digit == 0);
    let widths: usize = blanks.map(|(cell, _)| 1 + layout.houses_of(cell).len()).sum();
    (widths + layout.houses().len())
        .saturating_mul(layout.side())
        .saturating_add(layout.cell_count())
}

/// A column for each cell, then one for each house and digit.
fn add_columns(layout: &Layout, matrix: &mut Matrix, search: &mut Search) -> Flow {
    matrix.add_columns(layout.cell_count(), true);
    for house in layout.houses() {
        search.work(4 * layout.side())?;
        matrix.add_columns(layout.side(), house.is_full());
    }
    Flow::Continue(())
}

/// The column for `digit` in `house`. A cell's column is its number.
#[inline]
fn column_of(layout: &Layout, house: usize, digit: u8) -> usize {
    layout.cell_count() + house * layout.side() + usize::from(digit - 1)
}
