//! The checks of the same names, for a strategy that
//! [finds solutions only](Strategy::finds_solutions_only).

use super::answers::{enumerate, parse};
use super::constrained_puzzles::constrained_puzzles;
use super::oracle::oracle_solutions;
use super::puzzles::{sample_layouts, sample_puzzles};
use crate::{Answers, CancelFlag, Count, End, Limits, SolveError, Strategy};
use nonet_grid::{Batch, ConstraintKind, DigitSet, Layout, Puzzle};
use std::ops::ControlFlow;
use std::time::Duration;

pub use super::answers::refuses_clashing_givens;

const SOON: Duration = Duration::from_millis(20);

fn is_solvable(puzzle: &Puzzle) -> bool {
    !oracle_solutions(puzzle.view(), 1).is_empty()
}

/// Those of `puzzles` that it supports and that have a solution, and the others that it supports.
fn solvable_and_not(
    strategy: &dyn Strategy,
    mut puzzles: Vec<Puzzle>,
) -> (Vec<Puzzle>, Vec<Puzzle>) {
    puzzles.retain(|puzzle| strategy.supports(puzzle.view()).is_ok());
    puzzles.into_iter().partition(is_solvable)
}

fn samples(count: usize, seed: u64) -> Vec<Puzzle> {
    sample_layouts().iter().flat_map(|layout| sample_puzzles(layout, count, seed)).collect()
}

/// Three cells of a row with two digits between them. No single shows that it has no solution.
fn hopeless() -> Puzzle {
    let mut marks = vec![DigitSet::up_to(9); 81];
    marks[..3].fill(DigitSet::up_to(2));
    Puzzle::from_marks(Layout::classic(), marks).expect("the marks fit")
}

/// A puzzle with a published answer, and a full grid.
pub fn solves_known_puzzles(strategy: &dyn Strategy) {
    let [puzzle, solution] = super::answers::KNOWN;
    for puzzle in [puzzle, solution].map(parse) {
        let found = strategy.solver().solve(puzzle.view());
        assert_eq!(found.map(|found| found.to_string()), Ok(solution.into()));
    }
}

/// It solves what the oracle solves, and makes no claim about the rest.
pub fn matches_the_oracle(strategy: &dyn Strategy) {
    let (solvable, unsolvable) = solvable_and_not(strategy, samples(12, 1));
    assert!(!solvable.is_empty() && !unsolvable.is_empty(), "it supports too few of the samples");
    let (mut solver, limits) = (strategy.solver(), Limits::solutions(1).with_timeout(SOON));
    for puzzle in solvable {
        assert_eq!(solver.solve(puzzle.view()).map(drop), Ok(()), "{puzzle:?}");
    }
    for puzzle in unsolvable {
        let outcome = solver.search(puzzle.view(), &limits, None);
        assert!(outcome.count().is_err() && outcome.solutions() == 0, "{puzzle:?}");
    }
}

/// The batch call gives each puzzle a valid solution, whatever its neighbours.
pub fn answers_batches_like_single_puzzles(strategy: &dyn Strategy) {
    let mut batch = Batch::new(Layout::classic());
    let (solvable, _) = solvable_and_not(strategy, sample_puzzles(&Layout::classic(), 40, 2));
    for puzzle in solvable.iter().filter(|puzzle| puzzle.view().marks().is_none()) {
        batch.push(puzzle.view()).expect("the puzzles are alike");
    }
    let (mut together, mut alone) = (Answers::with_solutions(), Answers::with_solutions());
    let (mut solver, limits) = (strategy.solver(), Limits::solutions(1));
    solver.search_batch(batch.view(), &limits, &mut together);
    for (index, puzzle) in batch.view().iter().enumerate() {
        solver.search_batch(puzzle.into(), &limits, &mut alone);
        assert_eq!(together.solution(index).map(|cells| puzzle.verify(cells)), Some(Ok(())));
        assert_eq!(alone.solution(0), together.solution(index), "{puzzle:?}");
    }
}

/// A solver that has been through other puzzles answers like a new one.
pub fn carries_nothing_between_puzzles(strategy: &dyn Strategy) {
    let mut reused = strategy.solver();
    for puzzle in solvable_and_not(strategy, samples(3, 3)).0 {
        let fresh = enumerate(&mut *strategy.solver(), puzzle.view(), 1);
        assert_eq!(enumerate(&mut *reused, puzzle.view(), 1), fresh, "{puzzle:?}");
    }
}

/// It solves a puzzle with constraints if it says that it supports it, and otherwise refuses.
pub fn honours_or_refuses_constraints(strategy: &dyn Strategy) {
    let puzzles = ConstraintKind::ALL.chunks(1).flat_map(|kind| constrained_puzzles(kind, 3, 7));
    for puzzle in puzzles.filter(is_solvable) {
        let answer = strategy.solver().solve(puzzle.view()).map(drop);
        let is_refused = matches!(answer, Err(SolveError::Unsupported(_)));
        let is_supported = strategy.supports(puzzle.view()).is_ok();
        assert!(if is_supported { answer.is_ok() } else { is_refused }, "{puzzle:?}");
    }
}

/// A trace is of a tree, and such a strategy searches none.
pub fn reports_true_steps(strategy: &dyn Strategy) {
    assert!(!strategy.reports_steps());
}

/// It stops at the first solution, and refuses to look for more.
pub fn stops_at_the_solution_limit(strategy: &dyn Strategy) {
    let (mut solver, empty) = (strategy.solver(), Puzzle::empty(Layout::classic()));
    assert_eq!(solver.count(empty.view(), 1), Ok(Count::AtLeast(1)));
    for limit in [0, 2, 1000] {
        assert!(matches!(solver.count(empty.view(), limit), Err(SolveError::Unsupported(_))));
    }
}

/// A visitor that breaks is not called again.
pub fn stops_when_the_visitor_asks(strategy: &dyn Strategy) {
    let (mut calls, empty) = (0, Puzzle::empty(Layout::classic()));
    let mut stop = |_: &[u8]| {
        calls += 1;
        ControlFlow::Break(())
    };
    let outcome = strategy.solver().search(empty.view(), &Limits::solutions(1), Some(&mut stop));
    assert_eq!((outcome.count(), calls), (Ok(Count::AtLeast(1)), 1));
}

fn assert_ends_or_gives_up(strategy: &dyn Strategy, limits: &Limits, end: &End) {
    let outcome = strategy.solver().search(hopeless().view(), limits, None);
    assert!(outcome.end() == end || matches!(outcome.end(), End::Unsupported(_)), "{outcome:?}");
}

/// The time limit ends a search for a solution that does not exist.
pub fn stops_at_the_time_limit(strategy: &dyn Strategy) {
    assert_ends_or_gives_up(strategy, &Limits::solutions(1).with_timeout(SOON), &End::Timeout);
}

/// So does the cancel flag.
pub fn stops_when_cancelled(strategy: &dyn Strategy) {
    let limits = Limits::solutions(1).with_cancel(CancelFlag::new().expiring_after(SOON));
    assert_ends_or_gives_up(strategy, &limits, &End::Cancelled);
}
