//! True candidates are what a search for each digit of each cell would find.

use crate::{solver, under_every_rule};
use nonet::grid::rules::Thermometer;
use nonet::grid::{DigitSet, Layout, Position, PuzzleView, Random};
use nonet::strategy::conformance::{sample_layouts, sample_puzzles, thinned};
use nonet::strategy::{CancelFlag, End, TrueCandidates};
use nonet::{Limits, Puzzle};
use std::time::Duration;

/// Each cell's digits that are in some solution, and those that are in exactly one.
fn probed(puzzle: PuzzleView<'_>) -> [Vec<DigitSet>; 2] {
    let marks = Vec::from_iter((0..puzzle.givens().len()).map(|cell| puzzle.candidates(cell)));
    let [mut in_some, mut in_one] = [(); 2].map(|()| vec![DigitSet::EMPTY; marks.len()]);
    let mut solver = solver("propagate");
    for (cell, digit) in
        (0..marks.len()).flat_map(|cell| marks[cell].iter().map(move |one| (cell, one)))
    {
        let mut marks = marks.clone();
        marks[cell] = DigitSet::single(digit);
        let probe = Puzzle::from_marks(puzzle.layout().clone(), marks).unwrap();
        let count = solver.search(probe.view(), &Limits::solutions(2), None).solutions();
        in_some[cell].insert(digit * u8::from(count > 0));
        in_one[cell].insert(digit * u8::from(count == 1));
    }
    in_one
        .iter_mut()
        .zip(&in_some)
        .for_each(|(one, some)| *one = one.filter(|_| some.has_several()));
    [in_some, in_one]
}

/// Returns whether the puzzle has several solutions.
fn check(puzzle: PuzzleView<'_>, strategies: &[&str]) -> bool {
    let [in_some, in_one] = probed(puzzle);
    for &strategy in strategies {
        let solver = &mut *solver(strategy);
        let (known, end) = TrueCandidates::find(solver, puzzle, &Limits::none());
        let expected = if puzzle.is_consistent() { End::Exhausted } else { End::Invalid };
        let context = format!("{strategy} {puzzle:?} {:?}", puzzle.layout().constraints());
        assert_eq!((known.found(), end), (&in_some[..], expected), "{context}");
        let unique = known.making_unique(solver, puzzle, &Limits::none());
        assert_eq!(unique, (in_one.clone(), End::Exhausted), "{context}");
    }
    in_some.iter().any(|digits| digits.has_several())
}

#[test]
fn under_every_rule_they_equal_a_probe_of_every_digit() {
    let (mut random, mut several) = (Random::new(1), 0);
    for (index, puzzle) in under_every_rule(1).enumerate() {
        // `sat` has no way of its own, so it tests the general one.
        let is_small = puzzle.layout().side() <= 4;
        let strategies: &[&str] =
            if is_small && index % 5 == 0 { &["auto", "sat"] } else { &["auto"] };
        let draft = if index % 7 < 3 { thinned(&puzzle, 70, &mut random) } else { puzzle };
        several += usize::from(check(draft.view(), strategies));
    }
    assert!(several > 400, "only {several} drafts had several solutions");
}

#[test]
fn under_houses_alone_they_equal_a_probe_of_every_digit() {
    let (mut random, mut several) = (Random::new(2), 0);
    for layout in sample_layouts().into_iter().filter(|layout| layout.side() <= 9) {
        for puzzle in sample_puzzles(&layout, 4, 3) {
            several += usize::from(check(puzzle.view(), &["auto"]));
            several +=
                usize::from(check(thinned(&puzzle, 60, &mut random).view(), &["auto", "dlx"]));
        }
    }
    assert!(several > 20, "only {several} drafts had several solutions");
}

#[test]
fn a_large_grid_has_them_too() {
    let mut givens = vec![0; 25 * 25];
    givens[0] = 7;
    let puzzle = Puzzle::new(Layout::with_side(25).unwrap(), givens).unwrap();
    let (known, end) =
        TrueCandidates::find(&mut *solver("propagate"), puzzle.view(), &Limits::none());
    let sizes = [0, 1, 26, 130].map(|cell| known.found()[cell].len());
    assert_eq!((sizes, end), ([1, 24, 24, 25], End::Exhausted));
}

#[test]
fn a_search_that_is_cut_short_leaves_the_true_ones_found_or_undecided() {
    let cells = Vec::from_iter((0..3).map(|column| Position::new(0, column)));
    let warm = Layout::builder(9).constraint(Thermometer { cells }.into()).build().unwrap();
    let cancelled = CancelFlag::new();
    cancelled.cancel();
    for puzzle in [Puzzle::empty(warm), Puzzle::empty(Layout::classic())] {
        let find = |limits| TrueCandidates::find(&mut *solver("auto"), puzzle.view(), &limits);
        let (all, _) = find(Limits::none());
        for (limits, expected) in [
            (Limits::none().with_timeout(Duration::ZERO), End::Timeout),
            (Limits::none().with_cancel(cancelled.clone()), End::Cancelled),
        ] {
            let (known, end) = find(limits);
            assert_eq!(end, expected);
            assert!(known.undecided().iter().any(|digits| !digits.is_empty()));
            for (cell, &truth) in all.found().iter().enumerate() {
                assert!(known.found()[cell].is_within(truth));
                assert!(truth.is_within(known.found()[cell] | known.undecided()[cell]));
            }
        }
    }
}
