//! `auto`, above all where it hands a puzzle from one strategy to another.

use crate::solver;
use nonet::grid::{Batch, DigitSet, Random};
use nonet::propagate::PropagateSolver;
use nonet::strategy::conformance::{self, large_layouts, planted};
use nonet::strategy::{Answers, End, Outcome};
use nonet::{Auto, Count, Layout, Limits, Puzzle};
use std::ops::ControlFlow;
use std::time::Duration;

nonet::strategy::conformance_tests!(Auto::default());

fn empty(side: usize) -> Puzzle {
    Puzzle::empty(Layout::with_side(side).unwrap())
}

fn checked_search(puzzle: &Puzzle, limits: &Limits) -> Outcome {
    conformance::checked_search(&Auto::default(), puzzle, limits)
}

#[test]
fn classic_batches_get_simds_answers() {
    let mut batch = Batch::new(Layout::classic());
    for line in nonet::datasets::find("minimal").unwrap().text().lines().take(60) {
        line.parse::<Puzzle>().into_iter().for_each(|puzzle| batch.push(puzzle.view()).unwrap());
    }
    assert!(batch.len() > 30);
    let [auto, simd] = ["auto", "simd"].map(|spec| {
        let mut answers = Answers::counts_only();
        solver(spec).search_batch(batch.view(), &Limits::solutions(2), &mut answers);
        answers
    });
    assert_eq!(auto.outcomes(), simd.outcomes());
}

#[test]
fn no_solution_comes_twice_when_propagation_stalls_after_finding_some() {
    let full = nonet::solve(&empty(25)).unwrap();
    let limits = Limits::solutions(1000);
    let stalls_midway = |puzzle: &Puzzle| {
        let trial = PropagateSolver::default().search_within(puzzle.view(), &limits, None, 500);
        trial.is_err_and(|stalled| stalled.solutions() > 0)
    };
    let mut half_given = (0..200).map(|seed| {
        let mut givens = full.cells().to_vec();
        Random::new(seed).permutation(625)[..312].iter().for_each(|&cell| givens[cell] = 0);
        Puzzle::new(full.layout().clone(), givens).unwrap()
    });
    let puzzle = half_given.find(stalls_midway).expect("some puzzle stalls");
    assert_eq!(checked_search(&puzzle, &limits).count(), solver("dlx").count(puzzle.view(), 1000));
}

#[test]
fn counts_are_right_on_both_sides_of_the_trials_limit() {
    let puzzle: Puzzle = "123456 456123 ...... ...... ...... ......".parse().unwrap();
    for limit in [0, 1, 1023, 1024, 1025, 3000] {
        let outcome = checked_search(&puzzle, &Limits::solutions(limit));
        assert_eq!(outcome.count(), solver("dlx").count(puzzle.view(), limit), "limit {limit}");
    }
}

#[test]
fn a_large_count_repeats_no_work() {
    let puzzle: Puzzle = "123456 ...... ...... ...... ...... ......".parse().unwrap();
    let [auto, propagate] =
        ["auto", "propagate"].map(|spec| solver(spec).search(puzzle.view(), &Limits::none(), None));
    assert_eq!((auto.count(), &auto), (Ok(Count::Exactly(39_168)), &propagate));
}

#[test]
fn a_visitor_can_stop_among_the_trials_solutions() {
    let mut calls = 0;
    let mut stop_at_third = |_: &[u8]| {
        calls += 1;
        if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = solver("auto").search(empty(4).view(), &Limits::none(), Some(&mut stop_at_third));
    assert_eq!((outcome.count(), calls), (Ok(Count::AtLeast(3)), 3));
}

#[test]
fn the_time_limit_holds_on_every_route() {
    let limits = Limits::none().with_timeout(Duration::from_millis(50));
    for side in [8, 25, 49, 255] {
        assert_eq!(checked_search(&empty(side), &limits).end(), &End::Timeout);
    }
}

#[test]
fn fills_the_empty_grid_of_each_side() {
    for side in (1..=40).chain([49, 64]) {
        assert!(nonet::solve(&empty(side)).is_ok(), "side {side}");
    }
}

#[test]
fn finds_many_solutions_of_large_grids_of_every_kind() {
    for layout in large_layouts() {
        for percent in [0, 38] {
            let outcome = checked_search(
                &planted(&Auto::default(), &layout, percent, 1),
                &Limits::solutions(50),
            );
            assert_eq!(outcome.count(), Ok(Count::AtLeast(50)), "{layout}");
        }
    }
}

#[test]
fn counts_of_large_grids_are_exact_whoever_finds_each_solution() {
    let mut exact = 0;
    for (side, percent) in [(20, 48), (21, 49), (25, 49)] {
        for seed in 0..5 {
            let puzzle =
                planted(&Auto::default(), &Layout::with_side(side).unwrap(), percent, seed);
            let count = checked_search(&puzzle, &Limits::solutions(1000)).count();
            assert_eq!(count, solver("sat:engine=native").count(puzzle.view(), 1000));
            exact += usize::from(matches!(count, Ok(Count::Exactly(2..))));
        }
    }
    assert!(exact > 0);
}

#[test]
fn a_loose_puzzle_can_still_be_unsolvable() {
    let mut marks = vec![DigitSet::up_to(25); 625];
    marks[..3].fill(DigitSet::up_to(2));
    let puzzle = Puzzle::from_marks(Layout::with_side(25).unwrap(), marks).unwrap();
    assert_eq!(checked_search(&puzzle, &Limits::solutions(1)).count(), Ok(Count::Exactly(0)));
}

#[test]
fn finds_several_solutions_of_a_grid_too_large_for_one_formula() {
    let outcome = checked_search(&empty(132), &Limits::solutions(1030));
    assert_eq!(outcome.count(), Ok(Count::AtLeast(1030)));
}

#[test]
fn a_digit_with_no_place_is_noticed_where_only_the_local_search_runs() {
    let side = 169;
    let mut givens = vec![0; side * side];
    (2..side).for_each(|column| givens[column] = column as u8 + 1);
    (givens[100 * side], givens[120 * side + 1]) = (1, 1);
    let puzzle = Puzzle::new(Layout::with_side(side).unwrap(), givens).unwrap();
    assert_eq!(checked_search(&puzzle, &Limits::solutions(1)).count(), Ok(Count::Exactly(0)));
}
