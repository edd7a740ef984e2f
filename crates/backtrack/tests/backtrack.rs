//! The conformance suite, and what makes this strategy the naive one.

use nonet_backtrack::grid::{BoxShape, Layout, Puzzle};
use nonet_backtrack::strategy::{Count, Counters, End, Limits, Strategy};
use nonet_backtrack::{Backtrack, CellOrder, DESCRIPTOR, DigitOrder};
use std::ops::ControlFlow;
use std::time::Duration;

nonet_strategy::conformance_tests!(Backtrack::default());

mod with_heuristics {
    use super::{Backtrack, CellOrder, DigitOrder};
    nonet_strategy::conformance_tests!(
        Backtrack::default().with_cells(CellOrder::Fewest).with_digits(DigitOrder::Random)
    );
}

/// Arto Inkala's puzzle of 2012.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn finds_solutions_in_lexicographic_order() {
    let mut seen = Vec::new();
    let mut keep = |cells: &[u8]| {
        seen.push(cells.to_vec());
        ControlFlow::Continue(())
    };
    let empty = Puzzle::empty(Layout::with_side(4).unwrap());
    Backtrack::default().solver().search(empty.view(), &Limits::none(), Some(&mut keep));
    assert_eq!(seen.len(), 288);
    assert!(seen.is_sorted());
}

#[test]
fn guesses_where_a_single_would_do() {
    // 1 fits in r1c1 and leaves nothing for r1c2. Then come 2, 1 and 1, each the last that fits.
    let puzzle: Puzzle = "..34 3412 .243 4321".parse().unwrap();
    let outcome = Backtrack::default().solver().search(puzzle.view(), &Limits::solutions(1), None);
    assert_eq!(outcome.counters(), Counters::new(1, 1));
}

#[test]
fn allocates_nothing_while_it_searches() {
    let puzzle: Puzzle = HARD.parse().unwrap();
    let mut solver = Backtrack::default().solver();
    let mut allocations = || {
        let solve = || assert_eq!(solver.count(puzzle.view(), 1), Ok(Count::AtLeast(1)));
        allocation_counter::measure(solve).count_total
    };
    assert!(allocations() <= 4, "a new solver makes room for one layout");
    assert_eq!(allocations(), 0);
}

#[test]
fn times_out_on_the_largest_grid() {
    let empty = Puzzle::empty(Layout::with_side(255).unwrap());
    let limits = Limits::none().with_timeout(Duration::from_millis(50));
    assert_eq!(
        Backtrack::default().solver().search(empty.view(), &limits, None).end(),
        &End::Timeout
    );
}

fn effort(options: &str, puzzle: &Puzzle) -> (u64, u64) {
    let mut solver = DESCRIPTOR.build(options).unwrap().solver();
    let outcome = solver.search(puzzle.view(), &Limits::none(), None);
    (outcome.solutions(), outcome.counters().guesses().unwrap())
}

#[test]
fn the_order_of_cells_changes_the_work_of_a_count_and_that_of_digits_does_not() {
    let puzzle: Puzzle = "12.... 45.... ...... ..1... 3..... ....6.".parse().unwrap();
    let [reading, fewest, random, reseeded, any_digit] =
        ["", "cells=fewest", "cells=random", "cells=random:seed=1", "digits=random"]
            .map(|options| effort(options, &puzzle));
    assert!([fewest, random, reseeded].iter().all(|other| other.0 == reading.0 && other.0 > 0));
    assert!(fewest.1 < reading.1 && reading.1 < random.1, "{fewest:?} {reading:?} {random:?}");
    assert_ne!(random, reseeded);
    assert_eq!((any_digit, effort("cells=random", &puzzle)), (reading, random));
}

#[test]
fn the_seed_decides_which_solution_comes_first() {
    let empty = Puzzle::empty(Layout::classic());
    let first = |seed| {
        let strategy = Backtrack::default().with_digits(DigitOrder::Random).with_seed(seed);
        strategy.solver().solve(empty.view()).unwrap()
    };
    assert!(first(1) == first(1) && first(1) != first(2));
}

#[test]
fn fills_grids_at_both_ends_of_each_word_width() {
    for side in [64, 65] {
        let layout = Layout::builder(side).boxes(BoxShape::new(1, 1)).build().unwrap();
        let digit = |cell: usize| ((cell / side + cell % side) % side + 1) as u8;
        let givens = (0..side * side).map(|cell| if cell < side { 0 } else { digit(cell) });
        let puzzle = Puzzle::new(layout, givens.collect::<Vec<_>>()).unwrap();
        assert_eq!(
            Backtrack::default().solver().solve(puzzle.view()).unwrap().cells()[side - 1],
            side as u8
        );
    }
}
