//! Checks that a strategy stops when told, and never passes a cut search off as a whole one.
//! The empty 9×9 has 6.7 × 10²¹ solutions, so a solver that ignores a limit never returns.

use super::answers::{enumerate, parse};
use crate::{Answers, CancelFlag, Count, End, Limits, Strategy};
use nonet_grid::{Batch, Layout, Puzzle};
use std::{ops::ControlFlow, time::Duration};

/// A full grid less two rectangles, in each of which two digits can trade places.
fn with_four_solutions() -> Puzzle {
    parse("936417582827.3..6.145826937278693.5.693154278451278396584362719712.8.643369741825")
}

/// At a limit the count is a lower bound, even if no further solution exists.
pub fn stops_at_the_solution_limit(strategy: &dyn Strategy) {
    let mut solver = strategy.solver();
    let puzzle = with_four_solutions();
    for limit in 0..=5 {
        let (outcome, seen) = enumerate(&mut *solver, puzzle.view(), limit);
        let expected = match limit {
            1..=4 => (Ok(Count::AtLeast(limit as u64)), limit),
            _ => (Ok(Count::Exactly(4)), 4),
        };
        assert_eq!((outcome.count(), seen.len()), expected, "limit {limit}");
    }
}

/// A visitor that breaks is not called again.
pub fn stops_when_the_visitor_asks(strategy: &dyn Strategy) {
    let mut calls = 0;
    let mut stop_at_third = |_: &[u8]| {
        calls += 1;
        if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let empty = Puzzle::empty(Layout::classic());
    let outcome = strategy.solver().search(empty.view(), &Limits::none(), Some(&mut stop_at_third));
    assert_eq!((outcome.count(), calls), (Ok(Count::AtLeast(3)), 3));
}

fn endless_batch() -> Batch {
    Batch::from_givens(Layout::classic(), vec![0; 2 * 81]).expect("two empty grids")
}

/// The time limit ends an endless search, alone and in a batch, and the solver works afterwards.
pub fn stops_at_the_time_limit(strategy: &dyn Strategy) {
    let mut solver = strategy.solver();
    let limits = Limits::none().with_timeout(Duration::from_millis(20));
    let (batch, mut answers) = (endless_batch(), Answers::with_solutions());
    solver.search_batch(batch.view(), &limits, &mut answers);
    for (puzzle, outcome) in batch.view().iter().zip(answers.outcomes()) {
        assert_eq!(outcome.end(), &End::Timeout);
        assert_eq!(solver.search(puzzle, &limits, None).end(), &End::Timeout);
    }
    let for_ever = Limits::none().with_timeout(Duration::MAX);
    let outcome = solver.search(with_four_solutions().view(), &for_ever, None);
    assert_eq!(outcome.count(), Ok(Count::Exactly(4)));
}

/// The cancel flag ends a running search, and no search starts while it is raised.
pub fn stops_when_cancelled(strategy: &dyn Strategy) {
    let mut solver = strategy.solver();
    let flag = CancelFlag::new();
    let limits = Limits::none().with_cancel(flag.clone());
    let mut cancel = |_: &[u8]| {
        flag.cancel();
        ControlFlow::Continue(())
    };
    let outcome =
        solver.search(Puzzle::empty(Layout::classic()).view(), &limits, Some(&mut cancel));
    assert_eq!(outcome.end(), &End::Cancelled);

    // A batch has no visitor, so its flag is raised by the clock.
    let soon =
        Limits::none().with_cancel(CancelFlag::new().expiring_after(Duration::from_millis(20)));
    let mut answers = Answers::counts_only();
    solver.search_batch(endless_batch().view(), &soon, &mut answers);
    let ends: Vec<&End> = answers.outcomes().iter().map(|outcome| outcome.end()).collect();
    assert_eq!(ends, [&End::Cancelled; 2]);
    assert_eq!(solver.search(with_four_solutions().view(), &limits, None).end(), &End::Cancelled);
}
