//! The conformance suite, and the exact-cover library against brute force.

use nonet_dlx::grid::rules;
use nonet_dlx::grid::{BoxShape, Constraint, DigitSet, Layout, Position, Puzzle, Random};
use nonet_dlx::strategy::{Count, Counters, End, Limits, Strategy};
use nonet_dlx::{CoverError, Dlx, ExactCover};
use std::ops::ControlFlow;
use std::time::Duration;

nonet_strategy::conformance_tests!(Dlx::default());

mod first_column {
    nonet_strategy::conformance_tests!(nonet_dlx::Dlx::with_column(nonet_dlx::ColumnOrder::First));
}

fn problem(primary: usize, secondary: usize, rows: &[Vec<usize>]) -> ExactCover {
    let mut problem = ExactCover::new(primary, secondary).unwrap();
    for (number, row) in rows.iter().enumerate() {
        assert_eq!(problem.add_row(row), Ok(number));
    }
    problem
}

/// Tries every subset of the rows.
fn brute_force(primary: usize, secondary: usize, rows: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let subsets = (0..1u32 << rows.len())
        .map(|bits| (0..rows.len()).filter(|row| bits >> row & 1 == 1).collect::<Vec<_>>());
    let is_cover = |subset: &Vec<usize>| {
        (0..primary + secondary).all(|column| {
            let ones = subset.iter().filter(|&&row| rows[row].contains(&column)).count();
            ones == 1 || (ones == 0 && column >= primary)
        })
    };
    let mut covers: Vec<_> = subsets.filter(is_cover).collect();
    covers.sort();
    covers
}

#[test]
fn random_matrices_have_the_covers_that_brute_force_finds() {
    let mut met_none_one_many = [false; 3];
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let (primary, secondary) = (1 + random.below(6), random.below(4));
        let mut rows = vec![Vec::new(); random.below(11)];
        for row in &mut rows {
            let first = random.below(primary);
            row.push(first);
            row.extend(
                (0..primary + secondary).filter(|&other| other != first && random.below(5) == 0),
            );
        }
        let expected = brute_force(primary, secondary, &rows);
        met_none_one_many[expected.len().min(2)] = true;

        let problem = problem(primary, secondary, &rows);
        let mut found: Vec<_> = problem.solutions().collect();
        found.sort();
        assert_eq!(found, expected, "{rows:?}");
        assert_eq!(problem.solutions().count(), expected.len());
    }
    assert_eq!(met_none_one_many, [true; 3]);
}

#[test]
fn a_bad_row_is_refused_and_changes_nothing() {
    let mut problem = problem(2, 1, &[vec![0]]);
    let mut refusal = |row: &[usize]| problem.add_row(row).unwrap_err().to_string();
    assert_eq!(refusal(&[1, 3]), "row 1 names column 3, but there are only 3 columns");
    assert_eq!(refusal(&[1, 2, 1]), "row 1 names column 1 twice");
    assert!(refusal(&[2]).starts_with("row 1 has no primary column"));
    assert!(refusal(&[]).starts_with("row 1 has no primary column"));
    assert_eq!(problem.add_row(&[1]), Ok(1));
    assert_eq!(problem.solutions().collect::<Vec<_>>(), [[0, 1]]);
    assert_eq!(ExactCover::new(usize::MAX, 1).unwrap_err(), CoverError::TooLarge);
}

#[test]
fn with_no_primary_column_the_empty_set_is_the_one_solution() {
    let mut solutions = problem(0, 2, &[]).solutions();
    assert_eq!([solutions.next(), solutions.next(), solutions.next()], [Some(vec![]), None, None]);
}

#[test]
fn three_rows_in_a_column_are_two_guesses() {
    let three = problem(1, 0, &[vec![0], vec![0], vec![0]]);
    let outcome = three.search(&Limits::none(), |_| ControlFlow::Continue(()));
    assert_eq!((outcome.count(), outcome.counters()), (Ok(Count::Exactly(3)), Counters::new(2, 0)));
}

#[test]
fn a_deep_search_obeys_its_limits_and_its_visitor() {
    let depth = 200_000;
    let rows: Vec<Vec<usize>> = (0..2 * depth).map(|row| vec![row / 2]).collect();
    let problem = problem(depth, 0, &rows);
    let outcome = problem.search(&Limits::none(), |rows| {
        assert_eq!(rows.len(), depth);
        ControlFlow::Break(())
    });
    assert_eq!(outcome.count(), Ok(Count::AtLeast(1)));

    let go_on = |_: &[usize]| ControlFlow::Continue(());
    assert_eq!(problem.search(&Limits::solutions(3), go_on).count(), Ok(Count::AtLeast(3)));
    let brief = Limits::none().with_timeout(Duration::from_millis(10));
    assert_eq!(problem.search(&brief, go_on).end(), &End::Timeout);
}

/// The 20 blanks of the cage must be odd digits with an odd sum. There are 10¹¹ sets to rule out.
#[test]
fn times_out_while_it_lists_the_combinations_of_a_cage() {
    let evens = (2..=80).step_by(2);
    let sum = Some(evens.clone().map(u32::from).sum::<u32>() + 801);
    let cells = (0..60).map(|column| Position::new(0, column)).collect();
    let layout = Layout::builder(80)
        .constraint(Constraint::Cage(rules::Cage { cells, sum }))
        .build()
        .unwrap();
    // Pencil marks keep the rest of the matrix small, so that the search gets as far as the cage.
    let givens = evens.map(DigitSet::single);
    let marks = givens.chain(std::iter::repeat(DigitSet::EMPTY)).take(layout.cell_count());
    let puzzle = Puzzle::from_marks(layout, marks.collect::<Vec<_>>()).unwrap();
    let limits = Limits::none().with_timeout(Duration::from_millis(200));
    assert_eq!(Dlx::default().solver().search(puzzle.view(), &limits, None).end(), &End::Timeout);
}

#[test]
fn times_out_while_it_builds_the_largest_matrix() {
    let empty = Puzzle::empty(Layout::with_side(255).unwrap());
    let limits = Limits::none().with_timeout(Duration::from_millis(20));
    let outcome = Dlx::default().solver().search(empty.view(), &limits, None);
    assert_eq!((outcome.end(), outcome.counters()), (&End::Timeout, Counters::new(0, 0)));
}

/// Only the first of these has few enough nodes and digits for links of 16 bits.
#[test]
fn solves_grids_with_narrow_and_with_wide_links() {
    for side in [64, 65, 130] {
        for blank_rows in [1, 4] {
            let layout = Layout::builder(side).boxes(BoxShape::new(1, side)).build().unwrap();
            let digit = |cell: usize| ((cell / side + cell % side) % side + 1) as u8;
            let givens =
                (0..side * side).map(|cell| digit(cell) * u8::from(cell / side >= blank_rows));
            let puzzle = Puzzle::new(layout, givens.collect::<Vec<_>>()).unwrap();
            assert_eq!(Dlx::default().solver().solve(puzzle.view()).map(drop), Ok(()), "{side}");
        }
    }
}
