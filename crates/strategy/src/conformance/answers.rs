//! Checks that a strategy's answers are right.

use super::oracle::oracle_solutions;
use super::puzzles::{sample_layouts, sample_puzzles};
use crate::{Answers, Count, End, Limits, Outcome, SolveError, Solver, Strategy};
use nonet_grid::{Batch, DigitSet, Layout, Puzzle, PuzzleView};
use std::collections::HashSet;
use std::ops::ControlFlow;

const MOST_SOLUTIONS: usize = 30;

/// A puzzle and its published solution.
pub(super) const KNOWN: [&str; 2] = [
    "--64----2--7-35--1--58-----27---3--4---------4--2---96-----27--7--58-6--3----18--",
    "936417582827935461145826937278693154693154278451278396584362719712589643369741825",
];

pub(super) fn parse(text: &str) -> Puzzle {
    text.parse().expect("the suite's puzzles are well formed")
}

pub(super) fn enumerate(
    solver: &mut dyn Solver,
    puzzle: PuzzleView<'_>,
    limit: usize,
) -> (Outcome, Vec<Vec<u8>>) {
    let mut seen = Vec::new();
    let mut keep = |cells: &[u8]| {
        seen.push(cells.to_vec());
        ControlFlow::Continue(())
    };
    let outcome = solver.search(puzzle, &Limits::solutions(limit as u64), Some(&mut keep));
    (outcome, seen)
}

/// Searches, and checks that the visitor sees each counted solution, right and once.
///
/// # Panics
/// If it does not.
pub fn checked_search(strategy: &dyn Strategy, puzzle: &Puzzle, limits: &Limits) -> Outcome {
    let mut seen = HashSet::new();
    let mut check = |cells: &[u8]| {
        assert_eq!(puzzle.view().verify(cells), Ok(()));
        assert!(seen.insert(cells.to_vec()), "a solution came twice");
        ControlFlow::Continue(())
    };
    let outcome = strategy.solver().search(puzzle.view(), limits, Some(&mut check));
    assert_eq!(outcome.solutions(), seen.len() as u64);
    outcome
}

/// Puzzles with published answers, a full grid, and a cell with no pencil mark.
pub fn solves_known_puzzles(strategy: &dyn Strategy) {
    let mut solver = strategy.solver();
    let [puzzle, solution] = KNOWN;
    for puzzle in [puzzle, solution].map(parse) {
        assert_eq!(solver.solve(puzzle.view()).map(|found| found.to_string()), Ok(solution.into()));
        assert_eq!(solver.is_unique(puzzle.view()), Ok(true));
    }
    let empty = parse("................");
    if strategy.supports(empty.view()).is_ok() {
        assert_eq!(solver.count(empty.view(), 0), Ok(Count::Exactly(288)));
    }
    let mut marks: Vec<DigitSet> =
        parse(solution).givens().iter().map(|&d| DigitSet::single(d)).collect();
    marks[40] = DigitSet::EMPTY;
    let unmarked = Puzzle::from_marks(Layout::classic(), marks).expect("the marks fit");
    if strategy.supports(unmarked.view()).is_ok() {
        assert_eq!(solver.solve(unmarked.view()), Err(SolveError::Unsolvable));
    }
}

/// On seeded puzzles of every sample layout, it visits exactly the oracle's solutions.
pub fn matches_the_oracle(strategy: &dyn Strategy) {
    let mut solver = strategy.solver();
    let mut met_none_one_many = [false; 3];
    for layout in sample_layouts() {
        let count = if layout.is_classic() { 60 } else { 12 };
        for puzzle in sample_puzzles(&layout, count, 1) {
            let (outcome, mut found) = enumerate(&mut *solver, puzzle.view(), MOST_SOLUTIONS);
            if let Err(reason) = strategy.supports(puzzle.view()) {
                assert_eq!((outcome, found.len()), (End::Unsupported(reason).into(), 0));
                continue;
            }
            let expected = oracle_solutions(puzzle.view(), MOST_SOLUTIONS);
            met_none_one_many[expected.len().min(2)] = true;
            let count = match expected.len() {
                MOST_SOLUTIONS => Count::AtLeast(MOST_SOLUTIONS as u64),
                exact => Count::Exactly(exact as u64),
            };
            assert_eq!(outcome.count(), Ok(count), "{puzzle:?}");
            assert_eq!(solver.count(puzzle.view(), MOST_SOLUTIONS as u64), Ok(count), "{puzzle:?}");
            found.iter().for_each(|cells| assert_eq!(puzzle.view().verify(cells), Ok(())));
            found.sort();
            found.dedup();
            assert_eq!(found.len(), expected.len(), "distinct solutions of {puzzle:?}");
        }
    }
    assert_eq!(met_none_one_many, [true; 3], "the strategy supports too few of the samples");
}

/// Two equal givens in any one house make a puzzle invalid, alone and in a batch.
pub fn refuses_clashing_givens(strategy: &dyn Strategy) {
    let (mut solver, limit) =
        (strategy.solver(), if strategy.finds_solutions_only() { 1 } else { 2 });
    for layout in sample_layouts() {
        if strategy.supports(Puzzle::empty(layout.clone()).view()).is_err() {
            continue;
        }
        let mut batch = Batch::new(layout.clone());
        for house in layout.houses() {
            let &[first, .., last] = house.cells() else { continue };
            let mut givens = vec![0; layout.cell_count()];
            let digit = 1 + (house.number() % layout.side()) as u8;
            (givens[first], givens[last]) = (digit, digit);
            batch.push_givens(&givens).expect("the digits fit");
        }
        let mut answers = Answers::with_solutions();
        solver.search_batch(batch.view(), &Limits::solutions(limit), &mut answers);
        assert_eq!(answers.outcomes(), vec![Outcome::from(End::Invalid); batch.len()]);
        for puzzle in batch.view().iter() {
            assert_eq!(solver.count(puzzle, limit), Err(SolveError::Invalid), "{puzzle:?}");
        }
    }
}

/// The batch call gives each puzzle its own count and a valid solution, whatever its neighbours.
pub fn answers_batches_like_single_puzzles(strategy: &dyn Strategy) {
    let mut solver = strategy.solver();
    let (mut together, mut alone) = (Answers::with_solutions(), Answers::with_solutions());
    let mut counted = Answers::counts_only();
    let small = Layout::with_side(4).expect("4 is a side");
    for (layout, count) in [(Layout::classic(), 75), (small, 9)] {
        let puzzles = sample_puzzles(&layout, count, 2);
        for (marked, limit) in [(false, 1), (false, 3), (true, 2)] {
            let mut batch = Batch::new(layout.clone());
            for puzzle in puzzles.iter().filter(|p| p.view().marks().is_some() == marked) {
                batch.push(puzzle.view()).expect("the puzzles are alike");
            }
            let limits = Limits::solutions(limit);
            solver.search_batch(batch.view(), &limits, &mut together);
            solver.search_batch(batch.view(), &limits, &mut counted);
            assert_eq!(together.outcomes().len(), batch.len());
            for (index, puzzle) in batch.view().iter().enumerate() {
                let count = solver.count(puzzle, limit);
                assert_eq!(together.outcomes()[index].count(), count, "{puzzle:?}");
                assert_eq!(counted.outcomes()[index].count(), count, "{puzzle:?}");
                together.solution(index).inspect(|cells| assert_eq!(puzzle.verify(cells), Ok(())));
                solver.search_batch(puzzle.into(), &limits, &mut alone);
                assert_eq!(alone.outcomes()[0], together.outcomes()[index], "{puzzle:?}");
                assert_eq!(alone.solution(0), together.solution(index), "{puzzle:?}");
            }
            solver.search_batch(batch.view().slice(0..0), &limits, &mut together);
            assert_eq!(together.outcomes(), []);
        }
    }
}

/// A solver that has been through other layouts and abandoned searches answers like a new one.
pub fn carries_nothing_between_puzzles(strategy: &dyn Strategy) {
    let layouts = sample_layouts();
    let mut puzzles: Vec<Puzzle> = layouts.iter().flat_map(|l| sample_puzzles(l, 3, 3)).collect();
    puzzles.extend(sample_puzzles(&Layout::classic(), 20, 4));
    let mut random = nonet_grid::Random::new(5);
    random.shuffle(&mut puzzles);
    let mut reused = strategy.solver();
    for puzzle in puzzles {
        let limit = 1 + random.below(4);
        let fresh = enumerate(&mut *strategy.solver(), puzzle.view(), limit);
        assert_eq!(enumerate(&mut *reused, puzzle.view(), limit), fresh, "{puzzle:?}");
    }
}
