//! Ratings, and puzzles made to have them.

use crate::{ESCARGOT, is_unique, try_make};
use nonet_generate::grid::{BoxShape, Layout, Puzzle, PuzzleView, Rule};
use nonet_generate::logic::{
    DifficultyMeter, EffortMeter, Ending, Level, Rating, Ratings, Shortfall, Technique, Tutor,
};
use nonet_generate::strategy::{CancelFlag, Limits, Outcome, Solver, Strategy, Visitor};
use nonet_generate::{GenerateError, Generator, Minimality, Pattern, RatingRange};
use nonet_propagate::Propagate;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

fn range(low: u8, high: u8) -> RangeInclusive<Rating> {
    Rating::from_tenths(low)..=Rating::from_tenths(high)
}

fn rate(puzzle: &Puzzle) -> Ratings {
    DifficultyMeter::default()
        .measure(&mut *Propagate::default().solver(), puzzle.view())
        .unwrap()
        .ratings
}

/// A real solver that raises a flag after each search.
struct Cancelling(CancelFlag);

impl Solver for Cancelling {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        let outcome = Propagate::default().solver().search(puzzle, limits, visit);
        self.0.cancel();
        outcome
    }
}

#[test]
fn only_a_hard_puzzle_is_searched_and_a_stop_after_that_leaves_a_lower_bound() {
    let flag = CancelFlag::new();
    let mut meter =
        DifficultyMeter::default().with_limits(Limits::none().with_cancel(flag.clone()));
    let solver = &mut Cancelling(flag.clone());
    let [easy, hard]: [Puzzle; 2] = ["1.....2..3.....4", ESCARGOT].map(|one| one.parse().unwrap());

    let easy = meter.measure(solver, easy.view()).unwrap();
    assert_eq!((easy.ratings.rating.tenths(), easy.ratings.shortfall), (12, None));
    assert!(easy.effort.is_none() && !flag.is_cancelled());

    let hard = meter.with_effort(EffortMeter::default()).measure(solver, hard.view()).unwrap();
    let bound = (hard.ratings.rating.tenths(), hard.ratings.shortfall);
    assert_eq!((bound, hard.effort), ((45, Some(Shortfall::Stopped)), None));
}

#[test]
fn hard_puzzles_of_every_layout_are_explained_to_their_solution() {
    let regions = "aaaabb aacbbb ccccdb ecdddd eeefdf eeffff".replace(' ', "");
    let layouts = [
        (Layout::builder(9), 60),
        (Layout::builder(9).rule(Rule::X), 8),
        (Layout::builder(9).rule(Rule::Windoku), 8),
        (Layout::builder(8), 30),
        (Layout::builder(7), 20),
        (Layout::builder(6).regions(regions.chars()), 20),
        (Layout::builder(6).boxes(BoxShape::new(2, 2)), 20),
        (Layout::builder(8).house([0, 12, 18, 30, 35]).house([7, 9, 27, 45]), 30),
    ];
    let (solver, mut used) = (&mut *Propagate::default().solver(), BTreeSet::new());
    for (layout, count) in layouts {
        let generator =
            Generator::new(layout.build().unwrap()).with_seed(16).with_solution_kept(true);
        for made in
            try_make(&generator.with_rating_range(range(45, u8::MAX).into()), count).unwrap()
        {
            let (puzzle, solution) = (made.puzzle(), made.solution().unwrap());
            let (explanation, _) = Tutor::default().explain(solver, puzzle.view()).unwrap();
            for step in explanation.steps() {
                assert!(
                    step.removals().iter().all(|one| solution[one.cell()] != one.digit()),
                    "{step}"
                );
                used.insert(step.technique());
            }
            assert_eq!((explanation.ending(), explanation.digits()), (&Ending::Solved, solution));
            let hardest = explanation.steps().iter().map(|step| step.rating()).max();
            assert_eq!(Some(rate(puzzle).rating), hardest, "{puzzle:?}");
        }
    }
    for technique in [Technique::UniqueRectangle, Technique::Bug, Technique::DynamicChain] {
        assert!(used.contains(&technique), "{technique} was never needed");
    }
}

#[test]
fn puzzles_have_the_rating_asked_for_and_carry_it() {
    let classic =
        Generator::new(Layout::classic()).with_pattern(Pattern::Rotate180).with_ratings_kept(true);
    for (low, high) in [(12, 15), (26, 26), (25, 49), (45, 45), (70, 85), (83, u8::MAX)] {
        let wanted = range(low, high);
        for made in try_make(&classic.clone().with_rating_range(wanted.clone().into()), 3).unwrap()
        {
            assert!(wanted.contains(&rate(made.puzzle()).rating), "{}", made.puzzle());
            assert_eq!(made.ratings(), Some(rate(made.puzzle())));
            assert_eq!(made.minimality(), Minimality::WithinPattern);
        }
    }
}

#[test]
fn a_level_that_needs_more_givens_finds_them_on_any_number_of_threads() {
    let generator = Generator::new(Layout::with_side(12).unwrap())
        .with_pattern(Pattern::Rotate180)
        .with_rating_range(Level::Easy.into())
        .with_patience(4);
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| try_make(&generator, 3).unwrap())
    };
    let puzzles = on(1);
    assert_eq!(puzzles, on(3));
    for made in puzzles {
        let puzzle = made.puzzle();
        assert!(is_unique(puzzle) && made.minimality() == Minimality::Redundant);
        assert_eq!(rate(puzzle).rating.level(), Level::Easy);
        let mut opposites = puzzle.givens().iter().zip(puzzle.givens().iter().rev());
        assert!(opposites.all(|(&one, &other)| (one == 0) == (other == 0)));
    }
    let minimal = try_make(&generator.with_minimal_only(true), 1);
    assert!(matches!(minimal, Err(GenerateError::GaveUp { .. })));
}

#[test]
fn a_rating_that_no_puzzle_has_is_refused() {
    for wanted in [range(21, 22), range(120, u8::MAX)] {
        let made = try_make(&Generator::new(Layout::classic()).with_rating_range(wanted.into()), 1);
        assert!(matches!(made, Err(GenerateError::NoSuchRating { .. })));
    }
}

#[test]
fn each_end_of_a_range_is_a_rating_a_rating_and_up_or_a_level() {
    for (text, low, high) in [
        ("2.6", 26, 26),
        ("7..8.5", 70, 85),
        ("-2.3", 0, 23),
        ("7-", 70, u8::MAX),
        ("4.5+", 45, u8::MAX),
        ("2.6-4.5+", 26, u8::MAX),
        ("medium-3", 15, 30),
    ] {
        assert_eq!(text.parse(), Ok(RatingRange::from(range(low, high))), "{text}");
    }
    assert_eq!("Hard".parse(), Ok(RatingRange::from(Level::Hard)));
    for text in ["", "+", "7++", "easy+", "3-2", "hard-easy"] {
        assert!(text.parse::<RatingRange>().is_err(), "{text}");
    }
}
