//! The scale, its levels, and the rater's three ratings and lower bounds.

use crate::puzzles::{boxed, marks_around, with_blanks};
use nonet_grid::{Layout, Puzzle, Random};
use nonet_logic::{
    Contradiction, Ending, Explainer, Level, Rater, Rating, Ratings, Shortfall, Step, Technique,
};
use nonet_strategy::conformance::full_grid;
use std::cell::Cell;
use std::collections::BTreeSet;

/// Needs a dynamic chain, after easier steps.
const HARD: &str =
    ".1...3...82.67...4.....56.7.78........3...5..9...4......17...5.68....7.2........9";

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

fn rate(ceiling: Rating, stop: impl Fn() -> bool) -> Ratings {
    Rater::new().rate_unique(HARD.parse::<Puzzle>().unwrap().view(), ceiling, &stop).unwrap()
}

#[test]
fn the_scale_is_sudoku_explainers() {
    let theirs = Technique::ALL.iter().filter(|one| !one.needs_clues());
    let scale: Vec<String> = theirs.map(|one| one.rating().to_string()).collect();
    assert_eq!(
        scale.join(" "),
        "1.0 1.2 1.5 1.7 1.9 2.0 2.3 2.5 2.6 2.8 3.0 3.2 3.4 3.6 3.8 4.0 4.2 4.4 4.5 4.6 5.0 5.2 5.4 \
         5.6 6.2 6.5 6.5 6.6 7.0 7.0 7.5 7.5 8.0 8.5 9.0 9.5 10.0 10.5 11.0"
    );
    assert!(Technique::ALL.is_sorted_by_key(|one| one.rating()));
}

#[test]
fn techniques_parse_what_they_display() {
    assert!(Technique::ALL.iter().all(|&one| one.to_string().parse() == Ok(one)));
    assert_eq!("XY-Wing".parse(), Ok(Technique::XyWing));
    let message = "guess".parse::<Technique>().unwrap_err().to_string();
    assert!(message.starts_with("\"guess\" is not a technique; the techniques are last-cell, "));
}

#[test]
fn ratings_read_and_print() {
    for (text, printed) in [("7.1", "7.1"), (" 12.1 ", "12.1"), ("9", "9.0"), ("0", "0.0")] {
        assert_eq!(rating(text).to_string(), printed);
    }
    for text in ["", ".5", "7.", "7.15", "+7", "-1", "4.5+", "26", "hard", "7,1", "٧"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
}

#[test]
fn levels_change_at_the_bounds_of_the_bands() {
    let levels =
        ["1.2", "1.5", "2.3", "2.5", "4.9", "5.0", "11.9"].map(|one| rating(one).level().name());
    assert_eq!(levels, ["easy", "medium", "medium", "hard", "hard", "diabolical", "diabolical"]);
    assert!(Level::ALL.iter().all(|&level| level.name().to_uppercase().parse() == Ok(level)));
}

#[test]
fn a_full_grid_needs_no_step() {
    let grid = full_grid(&Layout::classic());
    let ratings = Rater::new().rate_unique(grid.view(), Rating::MAX, &|| false).unwrap();
    assert_eq!((ratings.rating, ratings.shortfall), (Rating::ZERO, None));
}

#[test]
fn clashing_givens_get_no_rating() {
    for text in ["1..1 .... .... ....", "1234 1234 1234 1234"] {
        let puzzle: Puzzle = text.parse().unwrap();
        let clash = puzzle.view().clashes().remove(0);
        let rated = Rater::new().rate_unique(puzzle.view(), Rating::MAX, &|| false);
        assert_eq!(rated, Err(Contradiction::Clash(clash)));
    }
}

/// Puzzles across the scale, with the layout changing from each to the next.
fn assorted_puzzles(random: &mut Random) -> Vec<Puzzle> {
    let grids = [Layout::classic(), boxed(8, 2, 4), boxed(6, 2, 2)].map(|one| full_grid(&one));
    let puzzle = |(grid, round): (&Puzzle, usize)| match round % 4 {
        0 => with_blanks(grid, grid.givens().len() / 2, random),
        spread => marks_around(grid, 4 + 2 * spread, random),
    };
    grids.iter().cycle().zip(0..900).map(puzzle).collect()
}

#[test]
fn up_to_4_4_a_rating_does_not_depend_on_which_equal_step_comes_first() {
    let (mut rater, mut random) = (Rater::new(), Random::new(3));
    let mut seen = BTreeSet::new();
    let mut rate = |puzzle: &Puzzle| {
        let ratings = rater.rate_unique(puzzle.view(), rating("4.4"), &|| false).unwrap();
        ratings.shortfall.is_none().then_some(ratings.rating)
    };
    for puzzle in assorted_puzzles(&mut random) {
        let rating = rate(&puzzle);
        assert_eq!(rate(&puzzle.view().scrambled(&mut random)), rating, "{puzzle:?}");
        seen.insert(rating);
    }
    assert!(seen.len() >= 12, "the puzzles should span the scale: {seen:?}");
}

#[test]
fn the_three_ratings_are_those_of_the_explanation() {
    let puzzle: Puzzle = HARD.parse().unwrap();
    let explanation = Explainer::new().with_one_solution(true).explain(puzzle.view());
    let steps = explanation.steps();
    let placed = steps.iter().position(|step| step.placement().is_some()).unwrap();
    let hardest = |count: usize| steps[..count].iter().map(|step| step.rating()).max();

    let ratings = rate(Rating::MAX, || false);
    assert_eq!(
        (Some(ratings.rating), ratings.technique),
        (hardest(steps.len()), explanation.hardest().map(Step::technique))
    );
    assert_eq!((ratings.first_placement, ratings.first_step), (hardest(placed + 1), hardest(1)));
    assert_eq!(ratings.shortfall, None);
}

#[test]
fn a_stop_at_any_moment_gives_a_lower_bound() {
    let asked = Cell::new(0);
    let whole = rate(Rating::MAX, || asked.replace(asked.get() + 1) == usize::MAX);
    let mut bounds = Vec::new();
    for moment in (0..asked.get()).step_by(asked.get() / 60) {
        // It says so only once, which must be enough.
        asked.set(0);
        let ratings = rate(Rating::MAX, || asked.replace(asked.get() + 1) == moment);
        assert_eq!(ratings.shortfall, Some(Shortfall::Stopped));
        bounds.push(ratings.rating);
    }
    assert!(bounds.is_sorted() && bounds[0] < rating("4.5"), "{bounds:?}");
    assert!((rating("8.5")..=whole.rating).contains(bounds.last().unwrap()), "{bounds:?}");
}

#[test]
fn a_ceiling_ends_only_the_ratings_over_it() {
    let whole = rate(Rating::MAX, || false);
    let under = |tenths| rate(Rating::from_tenths(tenths), || false);
    assert_eq!(under(whole.rating.tenths()), whole);
    for tenths in [0, 44, 70, whole.rating.tenths() - 1] {
        assert_eq!(under(tenths).shortfall, Some(Shortfall::Stalled));
    }
}

#[test]
fn too_many_candidates_for_chains_give_a_lower_bound() {
    let empty = Puzzle::empty(Layout::with_side(25).unwrap());
    let ratings = Rater::new().rate_unique(empty.view(), Rating::MAX, &|| false).unwrap();
    assert_eq!((ratings.rating, ratings.shortfall), (rating("6.5"), Some(Shortfall::TooLarge)));
    let explanation = Explainer::new().explain(empty.view());
    assert_eq!(explanation.ending(), &Ending::Stalled);
    assert!(explanation.to_string().contains("left: chains are looked for among at most 8192"));
}

#[test]
fn an_explanation_that_is_stopped_keeps_its_steps() {
    let puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    let whole = Explainer::new().explain(puzzle.view());
    // Each of the four rows and the twelve steps asks at least once.
    let lengths = Vec::from_iter((0..16).filter_map(|questions| {
        let asked = Cell::new(0);
        let stop = || asked.replace(asked.get() + 1) >= questions;
        let cut = Explainer::new().explain_up_to(puzzle.view(), usize::MAX, &stop)?;
        assert_eq!(cut.ending(), &Ending::Unfinished);
        assert!(whole.steps().starts_with(cut.steps()));
        Some(cut.steps().len())
    }));
    assert!(lengths.is_sorted() && lengths.last() > Some(&0), "{lengths:?}");
}
