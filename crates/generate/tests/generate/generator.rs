use crate::{count, is_minimal, is_unique, make, try_make};
use nonet_generate::grid::{BoxShape, Layout, Puzzle, Rule};
use nonet_generate::strategy::{CancelFlag, Count, SolveError, Strategy};
use nonet_generate::{GenerateError, Generator, Minimality, Pattern};
use nonet_logic::EffortMeter;
use nonet_propagate::Propagate;
use nonet_simd::Simd;
use nonet_strategy::Solutions;
use std::collections::BTreeSet;

fn classic() -> Generator {
    Generator::new(Layout::classic())
}

fn of_side(side: usize) -> Generator {
    Generator::new(Layout::with_side(side).unwrap())
}

fn given_counts(puzzles: &[Puzzle]) -> BTreeSet<usize> {
    puzzles.iter().map(|puzzle| puzzle.view().given_count()).collect()
}

#[test]
fn puzzles_are_minimal_in_every_kind_of_layout() {
    let mut layouts = [2, 3, 4, 5, 6, 7, 8, 9, 10].map(Layout::builder).to_vec();
    layouts.extend([
        Layout::builder(6).boxes(BoxShape::new(3, 2)),
        Layout::builder(6).boxes(BoxShape::new(2, 2)),
        Layout::builder(9).rule(Rule::X),
        Layout::builder(9).rule(Rule::Windoku),
        Layout::builder(4).regions("aaabcabbccdbcddd".chars()),
        Layout::builder(6).house([0, 14, 35]),
    ]);
    for layout in layouts {
        for made in try_make(&Generator::new(layout.build().unwrap()), 3).unwrap() {
            assert!(is_minimal(made.puzzle()), "{made:?}");
            assert_eq!(made.minimality(), Minimality::Minimal);
        }
    }
}

#[test]
fn large_puzzles_are_unique_and_not_called_minimal() {
    let diagonals = Generator::new(Layout::builder(16).rule(Rule::X).build().unwrap());
    let windows = Generator::new(Layout::builder(16).rule(Rule::Windoku).build().unwrap());
    for generator in [of_side(25), of_side(17), diagonals, windows] {
        let made = &try_make(&generator, 1).unwrap()[0];
        assert!(is_unique(made.puzzle()));
        assert!(made.puzzle().view().given_count() < made.puzzle().givens().len() * 6 / 10);
        assert_eq!(made.minimality(), Minimality::Unproved);
    }
}

#[test]
fn full_grids_are_right_up_to_the_largest_side() {
    for side in (1..=40).chain([64, 97, 255]) {
        let full = &make(&of_side(side).with_givens(side * side..=usize::MAX), 1)[0];
        assert_eq!(full.view().verify(full.givens()), Ok(()), "side {side}");
    }
}

#[test]
fn every_4x4_grid_comes_out_once_and_then_it_gives_up() {
    let (generator, strategy) =
        (of_side(4).with_givens(16..=16).with_patience(5000), Propagate::default());
    let mut results: Vec<_> = generator.puzzles(&strategy, 1000).unwrap().collect();
    assert!(matches!(results.pop(), Some(Err(GenerateError::GaveUp { attempts: 5000, .. }))));
    let grids: Vec<String> =
        results.into_iter().map(|made| made.unwrap().puzzle().to_string()).collect();
    assert_eq!((grids.len(), BTreeSet::from_iter(&grids).len()), (288, 288));
}

#[test]
fn only_the_request_decides_the_puzzles() {
    let on = |generator: &Generator, strategy: &dyn Strategy, threads: usize, count: u64| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| generator.puzzles(strategy, count).unwrap().collect::<Vec<_>>())
    };
    let (simd, propagate) = (Simd::default(), Propagate::default());
    for generator in
        [classic(), classic().with_givens(22..=23), classic().with_solutions(Solutions::None)]
    {
        let expected = on(&generator, &simd, 1, 40);
        assert_eq!(on(&generator, &simd, 7, 40), expected);
        assert_eq!(on(&generator, &propagate, 2, 9), expected[..9]);
        assert_ne!(on(&generator.with_seed(1), &simd, 1, 1)[0], expected[0]);
    }
    let impatient = classic().with_givens(22..=23).with_patience(12);
    let expected = on(&impatient, &simd, 1, 200);
    assert!(expected.len() > 1 && expected.last().unwrap().is_err());
    assert_eq!(on(&impatient, &simd, 5, 200), expected);

    let hardened = classic().with_hardening(3);
    assert_eq!(on(&hardened, &simd, 3, 3), on(&hardened, &simd, 1, 5)[..3]);
}

#[test]
fn givens_follow_the_pattern() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(Pattern, Image); 6] = [
        (Pattern::Rotate180, |row, column| (8 - row, 8 - column)),
        (Pattern::Rotate90, |row, column| (column, 8 - row)),
        (Pattern::Mirror, |row, column| (row, 8 - column)),
        (Pattern::Flip, |row, column| (8 - row, column)),
        (Pattern::Diagonal, |row, column| (column, row)),
        (Pattern::Antidiagonal, |row, column| (8 - column, 8 - row)),
    ];
    for (pattern, image) in images {
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
        let hardened = classic().with_pattern(pattern).with_hardening(2);
        for generator in
            [classic().with_pattern(pattern), classic().with_pattern(Pattern::Dihedral), hardened]
        {
            for puzzle in make(&generator, 3) {
                let is_given =
                    |(row, column): (usize, usize)| puzzle.givens()[9 * row + column] != 0;
                let is_kept = |cell: usize| {
                    is_given((cell / 9, cell % 9)) == is_given(image(cell / 9, cell % 9))
                };
                assert!((0..81).all(is_kept) && is_unique(&puzzle), "{pattern}: {puzzle}");
            }
        }
    }
}

#[test]
fn a_range_of_givens_is_covered_and_minimality_is_told_truly() {
    assert_eq!(given_counts(&make(&classic().with_givens(30..=33), 50)), (30..=33).collect());
    assert_eq!(given_counts(&make(&classic().with_givens(0..=22), 3)).last(), Some(&22));
    let symmetric = classic().with_pattern(Pattern::Rotate180).with_givens(31..=31);
    assert_eq!(given_counts(&make(&symmetric, 20)), [31].into());

    let made = try_make(&classic().with_givens(25..=26), 30).unwrap();
    let kinds: BTreeSet<_> = made.iter().map(|made| made.minimality()).collect();
    assert_eq!(kinds, [Minimality::Minimal, Minimality::Redundant].into());
    for made in made {
        assert!(is_unique(made.puzzle()));
        assert_eq!(is_minimal(made.puzzle()), made.minimality() == Minimality::Minimal);
    }
}

#[test]
fn minimal_only_holds_against_a_range_and_a_pattern() {
    for generator in [classic().with_givens(26..=30), classic().with_pattern(Pattern::Rotate180)] {
        assert!(make(&generator.with_minimal_only(true), 5).iter().all(is_minimal));
    }
}

#[test]
fn faulty_puzzles_have_the_solutions_asked_for() {
    for generator in [classic(), of_side(6), classic().with_pattern(Pattern::Mirror), of_side(18)] {
        for (solutions, expected) in
            [(Solutions::None, Count::Exactly(0)), (Solutions::Multiple, Count::AtLeast(2))]
        {
            for puzzle in make(&generator.clone().with_solutions(solutions), 3) {
                assert_eq!(count(puzzle.view()), expected);
            }
        }
    }
}

#[test]
fn hardening_multiplies_the_effort_under_another_strategy_too() {
    let effort = |puzzle: &Puzzle| {
        let meter = EffortMeter::default().with_seed(1000);
        meter.measure(&mut *Propagate::default().solver(), puzzle.view()).unwrap().mean_guesses()
    };
    let (plain, hard) = (make(&classic(), 8), make(&classic().with_hardening(20), 8));
    assert!(hard.iter().all(is_minimal));
    assert!(
        hard.iter().map(effort).sum::<f64>() > 4.0 * plain.iter().map(effort).sum::<f64>().max(8.0)
    );
}

#[test]
fn a_request_that_cannot_be_met_is_an_error() {
    use GenerateError::*;
    let error = |generator: Generator| try_make(&generator, 2).unwrap_err();
    let (low, high) = ("2.1".parse().unwrap(), "2.2".parse().unwrap());
    let unfillable = Layout::builder(3).rule(Rule::X).build().unwrap();
    let flag = CancelFlag::new();
    flag.cancel();

    assert!(matches!(
        error(classic().with_givens(0..=16)),
        GivensOutOfReach { least: 17, most: 81, .. }
    ));
    assert!(matches!(
        error(of_side(6).with_givens(37..=40)),
        GivensOutOfReach { least: 5, most: 36, .. }
    ));
    let unrated = error(classic().with_rating_range((low..=high).into()));
    assert_eq!(unrated, NoSuchRating { low, high });
    assert_eq!(error(classic().with_solutions(Solutions::None).with_hardening(1)), NeedsUnique);
    assert_eq!(error(of_side(16).with_hardening(1)), TooLargeToHarden);
    assert_eq!(error(of_side(25).with_minimal_only(true)), TooLargeForMinimal);
    assert_eq!(error(Generator::new(unfillable.clone())), NoFullGrid(unfillable));
    assert!(matches!(
        error(classic().with_givens(17..=17).with_patience(50)),
        GaveUp { attempts: 50, .. }
    ));
    assert_eq!(error(classic().with_cancel(flag)), Solve(SolveError::Cancelled));
    assert!(matches!(
        of_side(18).puzzles(&Simd::default(), 1),
        Err(Solve(SolveError::Unsupported(_)))
    ));
}
