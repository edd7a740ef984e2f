//! Checks that the steps that a strategy reports are a true account of its search.

use super::answers::enumerate;
use super::constrained_puzzles::constrained_puzzles;
use super::puzzles::{sample_layouts, sample_puzzles};
use crate::{Counters, End, Limits, StepKind, Steps, Strategy, Trace};
use nonet_grid::{ConstraintKind, Layout, Puzzle};

const MOST_SOLUTIONS: usize = 30;

/// If it [reports its steps](Strategy::reports_steps), they match its counters, they fill each
/// solution, and no deduction rules out a solution that is still to come. Tracing changes nothing.
pub fn reports_true_steps(strategy: &dyn Strategy) {
    if !strategy.reports_steps() {
        return;
    }
    let (mut solver, trace) = (strategy.solver(), Trace::with_room(usize::MAX));
    let mut puzzles: Vec<Puzzle> =
        sample_layouts().iter().flat_map(|layout| sample_puzzles(layout, 6, 8)).collect();
    puzzles.extend(ConstraintKind::ALL.chunks(1).flat_map(|kind| constrained_puzzles(kind, 2, 9)));
    for puzzle in puzzles.iter().filter(|puzzle| strategy.supports(puzzle.view()).is_ok()) {
        let (outcome, solutions) = enumerate(&mut *solver, puzzle.view(), MOST_SOLUTIONS);
        let limits = Limits::solutions(MOST_SOLUTIONS as u64).with_trace(trace.clone());
        assert_eq!(solver.search(puzzle.view(), &limits, None), outcome, "{puzzle:?}");
        let steps = trace.take();
        if outcome.count().is_ok() {
            let count = |kind| steps.iter().filter(|(_, step)| step.kind == kind).count() as u64;
            let counted = Counters::new(count(StepKind::Guess), count(StepKind::DeadEnd));
            assert_eq!(counted, outcome.counters(), "{puzzle:?}");
            replay(puzzle, &steps, &solutions);
        }
    }

    let (empty, short) = (Puzzle::empty(Layout::classic()), Trace::with_room(5));
    let outcome = solver.search(empty.view(), &Limits::none().with_trace(short.clone()), None);
    let steps = short.take();
    assert_eq!((outcome.end(), steps.iter().count()), (&End::Cancelled, 5));
    assert!(steps.is_cut_short());
}

/// Follows `steps` on a grid of its own. `solutions` are in the order in which they were found.
fn replay(puzzle: &Puzzle, steps: &Steps, mut solutions: &[Vec<u8>]) {
    let (mut cells, mut saved) = (puzzle.givens().to_vec(), Vec::new());
    // How many of the solutions to come lie under each pending guess.
    let mut under_guess: Vec<usize> = Vec::new();
    for (depth, step) in steps.iter() {
        let open = &solutions[..under_guess.last().copied().unwrap_or(solutions.len())];
        // A step with no cell, such as choosing a cage's combination, cannot be followed.
        let agrees = |cells: &&Vec<u8>| step.cell.map(|cell| step.digits.contains(cells[cell]));
        match step.kind {
            StepKind::Guess if step.cell.is_none() => return,
            StepKind::Guess => {
                under_guess.push(open.iter().take_while(|open| agrees(open) == Some(true)).count());
                saved.push(cells.clone());
            }
            StepKind::Place => assert!(open.iter().all(|open| agrees(&open) != Some(false))),
            StepKind::Strike => assert!(open.iter().all(|open| agrees(&open) != Some(true))),
            StepKind::DeadEnd => assert!(open.is_empty(), "{step:?} in {puzzle:?}"),
            StepKind::Solution => {
                assert_eq!(open, [cells.clone()], "{puzzle:?}");
                solutions = &solutions[1..];
                under_guess.iter_mut().for_each(|count| *count -= 1);
            }
        }
        assert_eq!(depth, saved.len());
        match (step.kind, step.cell.zip(step.digits.only())) {
            (StepKind::Guess | StepKind::Place, Some((cell, digit))) => cells[cell] = digit,
            (StepKind::DeadEnd | StepKind::Solution, _) => {
                under_guess.pop();
                cells = saved.pop().unwrap_or_default();
            }
            _ => {}
        }
    }
    assert!(solutions.is_empty(), "{puzzle:?}");
}
