//! A naive backtracking Sudoku solver: the baseline that shows what inference is worth.
//!
//! It walks the blanks left to right and top to bottom. In each it writes the smallest digit that
//! no house of that cell holds yet, and moves on. Where no digit fits, it steps back to the blank
//! before and tries that one's next digit. It infers nothing and never looks ahead, so a mistake
//! in the first row may go unnoticed until the last, and a 9×9 puzzle can be built to stall it.
//! Its time depends heavily on how a puzzle happens to be labelled and turned, so give it a time limit.
//!
//! A digit must also leave unbroken each constraint on its cell, and leave each sum within reach.
//!
//! The grid is its only state, since a blank's digit also says which digits it has tried. So it
//! needs no stack, and allocates nothing once it has begun.
//!
//! ```
//! use nonet_backtrack::Backtrack;
//! use nonet_backtrack::grid::Puzzle;
//! use nonet_backtrack::strategy::{Count, Strategy};
//!
//! let mut solver = Backtrack::default().solver();
//! let puzzle: Puzzle = "1..4 .4.. ...1 .1..".parse()?;
//! assert_eq!(solver.solve(puzzle.view())?.to_string(), "1234341223414123");
//!
//! let empty: Puzzle = ".... .... .... ....".parse()?;
//! assert_eq!(solver.count(empty.view(), 0)?, Count::Exactly(288));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use nonet_grid as grid;
pub use nonet_strategy as strategy;

use nonet_grid::{ConstraintKind, DigitSet, Layout, Primitive, PuzzleView};
use nonet_strategy::{Descriptor, Flow, Limits, Outcome, Search, Solver, Strategy, Visitor};

/// Describes `backtrack`, which has no options.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "backtrack",
    summary: "Tries each digit in each blank, in order, and infers nothing",
    supports: "any layout, constraints and pencil marks",
    options: &[],
    from_options: |_| Ok(Box::new(Backtrack)),
};

/// Naive backtracking. It finds solutions in lexicographic order.
///
/// It counts a guess for each digit that it writes while a larger one is still untried, and a
/// backtrack for each blank that it comes to and finds no digit for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Backtrack;

impl Strategy for Backtrack {
    fn name(&self) -> String {
        DESCRIPTOR.name.to_owned()
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(BacktrackSolver { cells: Vec::new() })
    }
}

struct BacktrackSolver {
    cells: Vec<u8>,
}

impl Solver for BacktrackSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        Search::run(puzzle, limits, visit, |search| {
            puzzle.givens().clone_into(&mut self.cells);
            fill(puzzle, &Checks::new(puzzle.layout()), &mut self.cells, search)
        })
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        true
    }
}

/// A layout's constraints, and for each cell those that bear on it. Empty if there are none.
struct Checks {
    primitives: Vec<Primitive>,
    of_cell: Vec<Vec<usize>>,
    side: usize,
}

impl Checks {
    fn new(layout: &Layout) -> Self {
        let primitives = layout.primitives();
        let mut of_cell =
            vec![Vec::new(); if primitives.is_empty() { 0 } else { layout.cell_count() }];
        for (index, primitive) in primitives.iter().enumerate() {
            primitive.cells().for_each(|cell| of_cell[cell].push(index));
        }
        Self { primitives, of_cell, side: layout.side() }
    }

    /// Whether the constraints on `cell` allow it `digit`. It leaves the cell blank.
    fn allow(&self, cells: &mut [u8], cell: usize, digit: u8) -> bool {
        let Some(checks) = self.of_cell.get(cell) else { return true };
        cells[cell] = digit;
        let allowed = checks.iter().all(|&index| match &self.primitives[index] {
            Primitive::Sum { terms, total } => self.is_within_reach(terms, *total, cells),
            other => !other.is_broken_by(cells),
        });
        cells[cell] = 0;
        allowed
    }

    /// Whether `total` lies between the least and the most that the blanks could make it.
    fn is_within_reach(&self, terms: &[(usize, i64)], total: i64, cells: &[u8]) -> bool {
        let (mut least, mut most) = (0, 0);
        for &(cell, weight) in terms {
            let (low, high) = match i64::from(cells[cell]) {
                0 => (weight, weight * self.side as i64),
                digit => (weight * digit, weight * digit),
            };
            (least, most) = (least + low.min(high), most + low.max(high));
        }
        (least..=most).contains(&total)
    }
}

/// Reports every way to fill the blanks of `cells`.
fn fill(puzzle: PuzzleView<'_>, checks: &Checks, cells: &mut [u8], search: &mut Search) -> Flow {
    let givens = puzzle.givens();
    let blank_from = |start: usize| (start..givens.len()).find(|&cell| givens[cell] == 0);
    let blank_before = |end: usize| (0..end).rfind(|&cell| givens[cell] == 0);

    let Some(mut cell) = blank_from(0) else { return search.solution(cells) };
    loop {
        // The most that one turn can look at is about every cell.
        search.work(cells.len() + checks.primitives.len())?;
        if advance(puzzle, checks, cells, cell, search) {
            match blank_from(cell + 1) {
                Some(next) => cell = next,
                None => search.solution(cells)?,
            }
        } else {
            match blank_before(cell) {
                Some(previous) => cell = previous,
                None => return Flow::Continue(()),
            }
        }
    }
}

/// Moves `cell` on to its next digit that fits. If there is none, blanks it and returns false.
fn advance(
    puzzle: PuzzleView<'_>,
    checks: &Checks,
    cells: &mut [u8],
    cell: usize,
    search: &mut Search,
) -> bool {
    let last_tried = std::mem::take(&mut cells[cell]);
    let mut untried = (puzzle.candidates(cell) - DigitSet::up_to(last_tried.into())).iter();
    let is_allowed =
        |&digit: &u8| fits(puzzle.layout(), cells, cell, digit) && checks.allow(cells, cell, digit);
    let Some(digit) = untried.find(is_allowed) else {
        search.backtracked(u64::from(last_tried == 0));
        return false;
    };
    search.guessed(u64::from(untried.next().is_some()));
    cells[cell] = digit;
    true
}

/// Whether no house of `cell` holds `digit`.
fn fits(layout: &Layout, cells: &[u8], cell: usize, digit: u8) -> bool {
    let mut houses = layout.houses_of(cell).iter().map(|&house| &layout.houses()[house]);
    houses.all(|house| house.cells().iter().all(|&peer| cells[peer] != digit))
}
