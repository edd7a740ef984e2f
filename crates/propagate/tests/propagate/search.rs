//! The search: every word width, its effort, and its limits.

use crate::ALL_RULES;
use nonet_propagate::grid::{BoxShape, DigitSet, Layout, Puzzle, Random};
use nonet_propagate::strategy::{Count, End, Limits, Solver, Strategy};
use nonet_propagate::{Guessing, Propagate, PropagateSolver, Rules};
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

/// The puzzle known as Golden Nugget.
const HARD: &str =
    ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....";

/// A full grid whose rows hold the digits in turn. In a band, each starts one box further on.
fn patterned(layout: &Layout) -> Vec<u8> {
    let (side, shape) = (layout.side(), BoxShape::default_for(layout.side()));
    let shift = |row: usize| row % shape.height() * shape.width() + row / shape.height();
    (0..side * side).map(|cell| ((shift(cell / side) + cell % side) % side + 1) as u8).collect()
}

/// In a patterned grid, two rows of a band differ by a shift of one box's width. With both blank,
/// the columns fall into that many cycles, and each cycle can be filled either way round.
#[test]
fn counts_are_right_at_both_ends_of_every_word_width() {
    let full = [16, 18, 32, 33, 64, 65, 130].map(Layout::builder);
    let short = [16, 36, 72].map(|side| Layout::builder(side).boxes(BoxShape::new(2, 1)));
    for layout in full.into_iter().chain(short).map(|builder| builder.build().unwrap()) {
        let side = layout.side();
        let mut givens = patterned(&layout);
        // Five of the cycles, the last among them, so that the highest bits are used.
        let width = BoxShape::default_for(side).width();
        let cycles = width.min(5);
        (0..2 * side)
            .filter(|cell| cell % width >= width - cycles)
            .for_each(|cell| givens[cell] = 0);
        let puzzle = Puzzle::new(layout, givens).unwrap();

        let mut seen = HashSet::new();
        let mut check = |cells: &[u8]| {
            assert_eq!(puzzle.view().verify(cells), Ok(()));
            assert!(seen.insert(cells.to_vec()));
            ControlFlow::Continue(())
        };
        let outcome =
            PropagateSolver::default().search(puzzle.view(), &Limits::none(), Some(&mut check));
        assert_eq!(outcome.count(), Ok(Count::Exactly(1 << cycles)), "{}", puzzle.layout());
    }
}

/// The same dead ends, met on a board that is copied and on one that is mended from its trail.
#[test]
fn a_large_board_recovers_from_dead_ends() {
    let hard: Puzzle = HARD.parse().unwrap();
    for side in [18, 36, 81] {
        // The top left 9×9 holds the digits 1 to 9, and its 3×3 boxes are short houses.
        let layout = Layout::builder(side).boxes(BoxShape::new(3, 3)).build().unwrap();
        let inner = patterned(&Layout::classic());
        let marks = (0..side * side).map(|cell| {
            let (row, column) = (cell / side, cell % side);
            let within = row % 9 * 9 + column % 9;
            match (row / 9, column / 9) {
                (0, 0) => hard.view().candidates(within),
                (down, across) => {
                    DigitSet::single(((down + across) * 9 % side) as u8 + inner[within])
                }
            }
        });
        let puzzle = Puzzle::from_marks(layout, marks.collect::<Vec<_>>()).unwrap();
        let mut cells = vec![0; side * side];
        let outcome = PropagateSolver::default().search_keeping_first(
            puzzle.view(),
            &Limits::none(),
            &mut cells,
        );
        assert_eq!(outcome.count(), Ok(Count::Exactly(1)));
        assert_eq!(puzzle.view().verify(&cells), Ok(()));
        assert!(outcome.counters().backtracks() > Some(20));
    }
}

#[test]
fn each_rule_saves_guesses() {
    let hard: Puzzle = HARD.parse().unwrap();
    let [naked, hidden, locked] = ALL_RULES.map(|rules| {
        PropagateSolver::with_rules(rules)
            .search(hard.view(), &Limits::none(), None)
            .counters()
            .guesses()
    });
    assert!(naked > hidden && hidden > locked, "{naked:?} {hidden:?} {locked:?}");
}

#[test]
fn each_way_of_guessing_finds_the_solution_and_the_better_ones_sooner() {
    let hard: Puzzle = HARD.parse().unwrap();
    let guesses = |strategy: Propagate| {
        let outcome = strategy.solver().search(hard.view(), &Limits::none(), None);
        assert_eq!(outcome.count(), Ok(Count::Exactly(1)), "{}", strategy.name());
        outcome.counters().guesses().unwrap()
    };
    let [weighted, fewest, random] = [Guessing::Weighted, Guessing::Fewest, Guessing::Random]
        .map(|way| guesses(Propagate::default().with_guessing(way)));
    assert!(weighted < fewest && fewest < random, "{weighted} {fewest} {random}");
    let reseeded = Propagate::default().with_guessing(Guessing::Random).with_seed(1);
    assert_ne!(guesses(reseeded), random);

    // Going for the fewest candidates places every naked single, whether or not that is a rule.
    let [none, naked] = [Rules::None, Rules::Naked].map(Propagate::with_rules);
    let [by_choice, by_rule] = [none, naked].map(|way| way.with_guessing(Guessing::Fewest));
    assert_eq!(guesses(by_choice), guesses(by_rule));
    assert!(guesses(none) > 2 * guesses(naked.with_guessing(Guessing::Reading)));
    assert!(guesses(none.with_guessing(Guessing::Weighted)) < guesses(none));
}

#[test]
fn patience_is_dead_ends_in_a_row() {
    let hard: Puzzle = HARD.parse().unwrap();
    let (mut solver, limits) = (PropagateSolver::default(), Limits::none());
    let whole = solver.search(hard.view(), &limits, None);
    let gave_up = solver.search_within(hard.view(), &limits, None, 2).unwrap_err();
    assert_eq!((gave_up.solutions(), gave_up.counters().backtracks()), (0, Some(3)));
    assert_eq!(solver.search_within(hard.view(), &limits, None, u64::MAX), Ok(whole));

    let loose: Puzzle = HARD.replacen('3', ".", 1).parse().unwrap();
    let all = solver.search(loose.view(), &limits, None);
    let half = all.counters().backtracks().unwrap() / 2;
    assert_eq!(
        solver.search_within(loose.view(), &limits, None, half),
        Ok(all),
        "solutions renew it"
    );
}

fn sparse_grid(layout: &Layout, random: &mut Random) -> Puzzle {
    let mut givens = vec![0; 81];
    for cell in random.permutation(81).into_iter().take(5 + random.below(26)) {
        let taken: DigitSet = layout.peers(cell).iter().map(|&peer| givens[peer]).collect();
        let free: Vec<u8> = (DigitSet::up_to(9) - taken).iter().collect();
        givens[cell] = free.get(random.below(free.len())).copied().unwrap_or(0);
    }
    Puzzle::new(layout.clone(), givens).unwrap()
}

#[test]
fn sparse_grids_have_no_heavy_tail() {
    let (layout, limits) = (Layout::classic(), Limits::solutions(2));
    let mut solvers = ALL_RULES.map(PropagateSolver::with_rules);
    for item in 0..5000 {
        let puzzle = sparse_grid(&layout, &mut Random::for_item(7, item));
        let counts = solvers.each_mut().map(|solver| {
            solver.search_within(puzzle.view(), &limits, None, 3000).map(|found| found.solutions())
        });
        assert!(counts[0].is_ok() && counts == [counts[0]; 3], "{counts:?} for {puzzle}");
    }
}

#[test]
fn a_search_that_is_cut_short_anywhere_leaves_nothing_behind() {
    let layout = Layout::with_side(25).unwrap();
    let mut random = Random::new(3);
    let givens =
        patterned(&layout).into_iter().map(|digit| if random.below(5) < 2 { digit } else { 0 });
    let puzzle = Puzzle::new(layout, givens.collect::<Vec<_>>()).unwrap();
    let probe = |solver: &mut PropagateSolver| {
        solver.search_within(puzzle.view(), &Limits::solutions(1), None, 30)
    };

    let mut solver = PropagateSolver::with_rules(Rules::Locked);
    let fresh = probe(&mut solver);
    for micros in (0..3000).step_by(50) {
        let limits = Limits::none().with_timeout(Duration::from_micros(micros));
        assert_eq!(solver.search(puzzle.view(), &limits, None).end(), &End::Timeout);
        assert_eq!(probe(&mut solver), fresh);
    }
}

#[test]
fn times_out_on_the_largest_grid() {
    let empty = Puzzle::empty(Layout::with_side(255).unwrap());
    for millis in [1, 300] {
        let limits = Limits::none().with_timeout(Duration::from_millis(millis));
        let outcome = PropagateSolver::default().search(empty.view(), &limits, None);
        assert_eq!(outcome.end(), &End::Timeout);
    }
}
