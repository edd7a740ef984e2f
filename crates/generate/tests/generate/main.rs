//! The crate through its public interface, and the parts of `nonet-collections` and `nonet-logic`
//! that can be tested only on generated puzzles.

mod audit;
mod canon;
mod deadline;
mod effort;
mod generator;
mod minimize;
mod rating;
mod variants;

use nonet_generate::grid::{Layout, Puzzle, PuzzleView, Random};
use nonet_generate::strategy::{Count, Strategy};
use nonet_generate::{GenerateError, Generated, Generator};
use nonet_propagate::Propagate;
use nonet_simd::Simd;

const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

fn try_make(generator: &Generator, count: u64) -> Result<Vec<Generated>, GenerateError> {
    match generator.puzzles(&Simd::default(), count) {
        Err(GenerateError::Solve(_)) => generator.puzzles(&Propagate::default(), count)?.collect(),
        puzzles => puzzles?.collect(),
    }
}

#[track_caller]
fn make(generator: &Generator, count: u64) -> Vec<Puzzle> {
    let made = try_make(generator, count).unwrap();
    assert_eq!(made.len() as u64, count);
    made.into_iter().map(Generated::into_puzzle).collect()
}

/// A random full grid with only `givens` cells kept.
fn thinned(layout: &Layout, givens: usize, random: &mut Random) -> Puzzle {
    let all = layout.cell_count();
    let full = Generator::new(layout.clone()).with_seed(random.bits()).with_givens(all..=all);
    let mut cells = make(&full, 1)[0].givens().to_vec();
    random.permutation(all)[givens..].iter().for_each(|&cell| cells[cell] = 0);
    Puzzle::new(layout.clone(), cells).unwrap()
}

fn count(puzzle: PuzzleView<'_>) -> Count {
    Propagate::default().solver().count(puzzle, 2).unwrap()
}

fn is_unique(puzzle: &Puzzle) -> bool {
    count(puzzle.view()) == Count::Exactly(1)
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    let is_needed = |cell: usize| {
        let mut cells = puzzle.givens().to_vec();
        std::mem::take(&mut cells[cell]) == 0
            || !is_unique(&Puzzle::new(puzzle.layout().clone(), cells).unwrap())
    };
    is_unique(puzzle) && (0..puzzle.givens().len()).all(is_needed)
}
