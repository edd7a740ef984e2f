//! Backtracking that always fills the blank with the fewest candidates.

use nonet_grid::{DigitSet, PuzzleView};
use nonet_strategy::{End, Flow, Limits, Outcome, Search, Solver, Strategy, Unsupported, Visitor};

/// The search recurses once for each blank, so the side bounds the stack.
const LARGEST_SIDE: usize = 25;

pub struct FewestFirst;

impl Strategy for FewestFirst {
    fn name(&self) -> String {
        "fewest-first".to_owned()
    }

    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        if puzzle.layout().side() > LARGEST_SIDE {
            return Err(Unsupported::new("fewest-first handles sides up to 25"));
        }
        // It knows only houses, so it keeps the default `Solver::handles`, which takes no constraint.
        Unsupported::check(puzzle.layout(), |kind| self.handles(kind))
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(Self)
    }
}

impl Solver for FewestFirst {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        if let Err(reason) = self.supports(puzzle) {
            return End::Unsupported(reason).into();
        }
        let mut cells = puzzle.givens().to_vec();
        Search::run(puzzle, limits, visit, |search| fill(puzzle, &mut cells, search))
    }
}

fn fill(puzzle: PuzzleView, cells: &mut [u8], search: &mut Search) -> Flow {
    search.work(cells.len() * puzzle.layout().side())?;
    let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
    let choices = blanks.map(|cell| (cell, candidates(puzzle, cells, cell)));
    let Some((cell, digits)) = choices.min_by_key(|(_, digits)| digits.len()) else {
        return search.solution(cells);
    };
    search.backtracked(u64::from(digits.is_empty()));
    for (tried, digit) in digits.iter().enumerate() {
        search.guessed(u64::from(tried + 1 < digits.len()));
        cells[cell] = digit;
        fill(puzzle, cells, search)?;
    }
    cells[cell] = 0;
    Flow::Continue(())
}

fn candidates(puzzle: PuzzleView, cells: &[u8], cell: usize) -> DigitSet {
    let layout = puzzle.layout();
    let mut digits = puzzle.candidates(cell);
    for &house in layout.houses_of(cell) {
        for &peer in layout.houses()[house].cells() {
            digits.remove(cells[peer]);
        }
    }
    digits
}
