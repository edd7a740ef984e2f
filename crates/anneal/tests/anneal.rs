//! The `anneal` strategy, on grids of every kind.

use nonet_anneal::{Anneal, DESCRIPTOR};
use nonet_grid::{DigitSet, Layout, Puzzle, Random};
use nonet_strategy::conformance::{self, large_layouts};
use nonet_strategy::{Limits, Outcome, SolveError, Strategy, Unsupported};

nonet_strategy::conformance_tests!(Anneal::default());

mod without_bias {
    nonet_strategy::conformance_tests!(nonet_anneal::Anneal::default().without_bias());
}

fn solve(strategy: Anneal, puzzle: &Puzzle) -> Vec<u8> {
    strategy.solver().solve(puzzle.view()).unwrap().cells().to_vec()
}

/// Its full grid comes from a seed that no test solves it with.
fn planted(layout: &Layout, percent: usize, seed: u64) -> Puzzle {
    conformance::planted(&Anneal::default().with_seed(!seed), layout, percent, seed)
}

fn search(strategy: Anneal, puzzle: &Puzzle) -> Outcome {
    strategy.solver().search(puzzle.view(), &Limits::solutions(1), None)
}

#[test]
fn completes_large_grids_of_every_kind() {
    for layout in large_layouts() {
        for percent in [10, 38, 75] {
            let puzzle = planted(&layout, percent, 1);
            assert_eq!(puzzle.view().verify(&solve(Anneal::default(), &puzzle)), Ok(()));
        }
    }
}

#[test]
fn keeps_to_pencil_marks() {
    let (layout, mut random) = (Layout::with_side(25).unwrap(), Random::new(2));
    let marks: Vec<DigitSet> = (planted(&layout, 100, 2).givens().iter())
        .map(|&digit| (1..=25).filter(|&mark| mark == digit || random.below(3) > 0).collect())
        .collect();
    let puzzle = Puzzle::from_marks(layout, marks).unwrap();
    assert_eq!(puzzle.view().verify(&solve(Anneal::default(), &puzzle)), Ok(()));
}

#[test]
fn the_bias_saves_moves_on_tight_grids() {
    let layout = Layout::with_side(25).unwrap();
    let puzzles = Vec::from_iter((0..12).map(|seed| planted(&layout, 47, seed)));
    let log_moves = |strategy| -> f64 {
        let moves = puzzles.iter().map(|puzzle| search(strategy, puzzle).counters().guesses());
        moves.map(|moves| (1.0 + moves.unwrap() as f64).ln()).sum()
    };
    let [biased, plain] = [Anneal::default(), Anneal::default().without_bias()].map(log_moves);
    assert!(biased < plain, "{biased} {plain}");
}

#[test]
fn a_seed_fixes_the_search() {
    let empty = Puzzle::empty(Layout::with_side(16).unwrap());
    let [one, again, other] =
        [1, 1, 2].map(|seed| solve(Anneal::default().with_seed(seed), &empty));
    assert!(one == again && one != other);
    assert_eq!(DESCRIPTOR.build("seed=2:bias=none").unwrap().name(), "anneal:bias=none:seed=2");
    assert_eq!(DESCRIPTOR.build("bias=beliefs").unwrap().name(), "anneal");
}

#[test]
fn never_calls_a_puzzle_unsolvable() {
    let puzzle: Puzzle = "12.. ..3. ..4. ....".parse().unwrap();
    let answer = Anneal::default().solver().solve(puzzle.view());
    assert_eq!(answer, Err(SolveError::Unsupported(Unsupported::NOTHING_FOUND)));
}
