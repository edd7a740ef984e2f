//! nonet's own engine, on puzzles large enough to reach its restarts.

use nonet_grid::{BoxShape, DigitSet, Layout, Puzzle};
use nonet_sat::Sat;
use nonet_strategy::conformance::{self, planted};
use nonet_strategy::{Count, Limits, Outcome, Strategy};

nonet_strategy::conformance_tests!(Sat::native());

/// Searches, and checks that each solution is right and new, and that a visitor changes nothing.
fn checked_search(puzzle: &Puzzle, limit: u64) -> Outcome {
    let limits = Limits::solutions(limit);
    let outcome = conformance::checked_search(&Sat::native(), puzzle, &limits);
    assert_eq!(Sat::native().solver().search(puzzle.view(), &limits, None), outcome);
    outcome
}

#[test]
fn counts_like_batsat_where_it_takes_learning() {
    let mut most_conflicts = 0;
    for (side, percent) in [(12, 42), (16, 44), (20, 47), (25, 49)] {
        for seed in 0..6 {
            let puzzle = planted(&Sat::native(), &Layout::with_side(side).unwrap(), percent, seed);
            let outcome = checked_search(&puzzle, 200);
            assert_eq!(outcome.count(), Sat::default().solver().count(puzzle.view(), 200));
            most_conflicts = most_conflicts.max(outcome.counters().backtracks().unwrap());
        }
    }
    assert!(most_conflicts > 200, "no puzzle needed a restart");
}

/// Eight cells of a row with seven digits between them. Resolution has no short proof of that.
#[test]
fn refutes_a_pigeonhole_puzzle_across_restarts() {
    let mut marks = vec![DigitSet::up_to(14); 14 * 14];
    marks[..8].fill(DigitSet::up_to(7));
    let latin = Layout::builder(14).boxes(BoxShape::new(1, 1)).build().unwrap();
    let outcome = checked_search(&Puzzle::from_marks(latin, marks).unwrap(), 1);
    assert_eq!(outcome.count(), Ok(Count::Exactly(0)));
    assert!(outcome.counters().backtracks() > Some(400), "{outcome:?}");
}

/// The other rows have few marks, which makes conflicts cheap.
#[test]
fn refutes_a_pigeonhole_puzzle_after_forgetting_clauses() {
    let few = |cell: usize| (0..5).map(|at| 1 + ((cell / 16 + cell + at) % 16) as u8).collect();
    let mut marks: Vec<DigitSet> = (0..16 * 16).map(few).collect();
    marks[..16].fill(DigitSet::up_to(16));
    marks[..8].fill(DigitSet::up_to(7));
    let latin = Layout::builder(16).boxes(BoxShape::new(1, 1)).build().unwrap();
    let outcome = checked_search(&Puzzle::from_marks(latin, marks).unwrap(), 1);
    assert_eq!(outcome.count(), Ok(Count::Exactly(0)));
    assert!(outcome.counters().backtracks() > Some(3000), "{outcome:?}");
}
