//! Checks against public collections that carry Sudoku Explainer ratings.

use crate::soundness::assert_keeps;
use nonet_grid::Puzzle;
use nonet_logic::{Explainer, Rater, Rating};
use nonet_strategy::conformance::oracle_solutions;
use std::path::Path;

/// The puzzles of a file whose lines end in a puzzle and its published rating.
fn rated_puzzles(name: &str) -> Vec<(Puzzle, Rating)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/9x9").join(name);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let read = |line: &str| {
        let mut words = line.split_whitespace().rev();
        let (rating, puzzle) = (words.next().unwrap(), words.next().unwrap());
        (puzzle.parse().unwrap(), rating.parse().unwrap())
    };
    let puzzles: Vec<_> = text.lines().map(read).collect();
    assert!(puzzles.len() > 600, "{path:?} is cut short");
    puzzles
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn ratings_up_to_4_4_equal_the_published_ones() {
    let (mut rater, ceiling) = (Rater::new(), Rating::from_tenths(44));
    for name in ["rated.txt", "exchange-diabolical.txt"] {
        for (puzzle, published) in rated_puzzles(name) {
            let ratings = rater.rate_unique(puzzle.view(), ceiling, &|| false).unwrap();
            assert_eq!(
                ratings.shortfall.is_none().then_some(ratings.rating),
                (published <= ceiling).then_some(published),
                "{puzzle} of {name}"
            );
        }
    }
}

/// The share of a file's puzzles from `lowest` up whose rating is within `tenths` of the published.
fn agreement(name: &str, lowest: &str, tenths: u8) -> f64 {
    let (mut rater, mut puzzles) = (Rater::new(), rated_puzzles(name));
    puzzles.retain(|(_, published)| *published >= lowest.parse().unwrap());
    let close = puzzles.iter().filter(|(puzzle, published)| {
        let ratings = rater.rate_unique(puzzle.view(), Rating::MAX, &|| false).unwrap();
        ratings.shortfall.is_none()
            && ratings.rating.tenths().abs_diff(published.tenths()) <= tenths
    });
    close.count() as f64 / puzzles.len() as f64
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn harder_ratings_equal_the_published_ones() {
    assert!(agreement("rated.txt", "4.5", 0) > 0.998);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_hardest_ratings_are_close_to_the_published_ones() {
    assert!(agreement("rated-hard.txt", "9.5", 2) > 0.97);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn no_step_loses_the_solution() {
    let explainer = Explainer::new().with_one_solution(true);
    for (puzzle, _) in ["rated.txt", "rated-hard.txt"].into_iter().flat_map(rated_puzzles) {
        let solution = oracle_solutions(puzzle.view(), 1).pop().unwrap();
        let explanation = explainer.explain(puzzle.view());
        assert_keeps(&explanation, &solution, &puzzle);
        assert_eq!(explanation.digits(), solution, "{puzzle}");
    }
}
