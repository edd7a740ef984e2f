//! The clues to blame for a puzzle with no solution, and those that a unique one can spare.

use crate::{solver, under_every_rule};
use nonet::generate::{Conflict, ConflictSize, Minimizer};
use nonet::grid::rules::{Thermometer, WhiteDot};
use nonet::grid::{Clue, Layout, Position, PuzzleView, Random, Rule};
use nonet::strategy::CancelFlag;
use nonet::{Count, Limits, Puzzle};

fn has_solution(puzzle: PuzzleView<'_>, clues: &[Clue]) -> bool {
    let part = puzzle.with_only(|clue| clues.contains(&clue)).unwrap();
    solver("propagate").solve(part.view()).is_ok()
}

fn conflict(puzzle: &Puzzle) -> Conflict {
    Conflict::find(&mut *solver("auto"), puzzle.view(), &Limits::none())
}

#[test]
fn no_smaller_set_of_clues_is_without_a_solution() {
    let (mut random, mut checked) = (Random::new(7), 0);
    for puzzle in under_every_rule(3).filter(|puzzle| puzzle.givens().len() <= 25) {
        let mut givens = puzzle.givens().to_vec();
        for _ in 0..2 {
            let cell = random.below(givens.len());
            givens[cell] = 1 + random.below(puzzle.layout().side()) as u8;
        }
        let puzzle = Puzzle::new(puzzle.layout().clone(), givens).unwrap();
        let (view, all) = (puzzle.view(), puzzle.view().clues());
        if all.len() > 9 || has_solution(view, &all) {
            continue;
        }
        let Conflict { clues, size } = conflict(&puzzle);
        assert!(size == ConflictSize::Smallest && !has_solution(view, &clues), "{puzzle:?}");
        for bits in
            (0..1_u32 << all.len()).filter(|bits| bits.count_ones() as usize + 1 == clues.len())
        {
            let fewer =
                Vec::from_iter((0..all.len()).filter(|at| bits >> at & 1 == 1).map(|at| all[at]));
            assert!(has_solution(view, &fewer), "{puzzle:?} {fewer:?}");
        }
        checked += 1;
    }
    assert!(checked > 100, "only {checked} puzzles had no solution");
}

#[test]
fn a_plain_contradiction_is_preferred_to_one_that_needs_the_whole_puzzle() {
    let unique: Puzzle =
        "..64....2..7.35..1..58.....27...3..4.........4..2...96.....27..7..58.6..3....18.."
            .parse()
            .unwrap();
    // The bulb holds the 9 at r6c8.
    let cells = vec![Position::new(5, 7), Position::new(4, 7)];
    let layout = Layout::builder(9).constraint(Thermometer { cells }.into()).build().unwrap();
    let puzzle = Puzzle::new(layout, unique.givens()).unwrap();
    assert_eq!(conflict(&puzzle).clues, [Clue::Cell(52), Clue::Constraint(0)]);

    let cancel = CancelFlag::new();
    cancel.cancel();
    let stopped =
        Conflict::find(&mut *solver("auto"), puzzle.view(), &Limits::none().with_cancel(cancel));
    assert_eq!(stopped, Conflict { clues: puzzle.view().clues(), size: ConflictSize::Unfinished });
}

#[test]
fn a_dot_that_is_left_out_still_exempts_its_cells() {
    let dot = WhiteDot { cells: [Position::new(0, 0), Position::new(0, 1)], difference: 1 };
    let layout =
        Layout::builder(9).rule(Rule::NegativeWhite).constraint(dot.into()).build().unwrap();
    let mut givens = vec![0; 81];
    (givens[0], givens[1], givens[40], givens[41]) = (4, 5, 1, 2);
    let clues = conflict(&Puzzle::new(layout, givens).unwrap()).clues;
    assert_eq!(clues, [Clue::Cell(40), Clue::Cell(41), Clue::Rule(Rule::NegativeWhite)]);
}

#[test]
fn minimizing_leaves_the_solution_and_no_constraint_to_spare() {
    let (solver, mut removed) = (&mut *solver("auto"), 0);
    for puzzle in under_every_rule(4).filter(|puzzle| puzzle.givens().len() <= 25) {
        let Ok(solution) = nonet::solve(&puzzle) else { continue };
        let full = Puzzle::new(puzzle.layout().clone(), solution.cells()).unwrap();
        let minimal =
            Minimizer::default().with_constraints(true).minimize(solver, full.view()).unwrap();
        let mut is_the_puzzle = |puzzle: &Puzzle| {
            puzzle.view().verify(solution.cells()).is_ok()
                && solver.count(puzzle.view(), 2) == Ok(Count::Exactly(1))
        };
        assert!(is_the_puzzle(&minimal), "{full:?}");
        let kept = minimal.layout().constraints();
        for place in 0..kept.len() {
            let fewer =
                minimal.layout().with_constraints([&kept[..place], &kept[place + 1..]].concat());
            assert!(
                !is_the_puzzle(&Puzzle::new(fewer.unwrap(), minimal.givens()).unwrap()),
                "{full:?}"
            );
        }
        removed += full.layout().constraints().len() - kept.len();
    }
    assert!(removed > 100, "only {removed} constraints were removed");
}
