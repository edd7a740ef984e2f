//! No step may lose a solution, on any layout, with any techniques.

use crate::puzzles::{Sketch, boxed, layouts, marks_around, quick_techniques, with_blanks};
use nonet_grid::{DigitSet, Layout, Puzzle, Random};
use nonet_logic::{Ending, Explainer, Explanation, Rater, Rating, Step, Technique};
use nonet_strategy::conformance::{full_grid, oracle_solutions, sample_puzzles};
use std::collections::BTreeSet;

pub(crate) fn assert_keeps(explanation: &Explanation, solution: &[u8], puzzle: &Puzzle) {
    for step in explanation.steps() {
        let wrong_digit = step.placement().is_some_and(|one| solution[one.cell()] != one.digit());
        let lost_digit = step.removals().iter().any(|one| solution[one.cell()] == one.digit());
        assert!(!wrong_digit && !lost_digit, "{step}\nloses {solution:?}\nof {puzzle:?}");
    }
    let mut cells = explanation.candidates().iter().zip(solution);
    assert!(cells.all(|(candidates, &digit)| candidates.contains(digit)), "{puzzle:?}");
    assert!(!matches!(explanation.ending(), Ending::Contradiction(_)), "{puzzle:?}");
}

/// Follows the steps with a pencil: each must change something, and together they must account
/// for every change.
pub(crate) fn assert_replays(explanation: &Explanation, puzzle: &Puzzle) {
    let layout = puzzle.layout();
    let mut marks: Vec<DigitSet> =
        (0..layout.cell_count()).map(|cell| puzzle.view().candidates(cell)).collect();
    let peers = nonet_logic::peers(layout);
    let place = |marks: &mut [DigitSet], cell: usize, digit: u8| {
        marks[cell] = DigitSet::single(digit);
        peers[cell].iter().for_each(|&peer| marks[peer].remove(digit));
    };
    for (cell, &given) in puzzle.givens().iter().enumerate().filter(|&(_, &given)| given != 0) {
        place(&mut marks, cell, given);
    }
    for step in explanation.steps() {
        assert_ne!(step.placement().is_none(), step.removals().is_empty(), "{step}");
        if let Some(placed) = step.placement() {
            assert!(marks[placed.cell()].contains(placed.digit()), "{step}");
            place(&mut marks, placed.cell(), placed.digit());
        }
        for removed in step.removals() {
            assert!(marks[removed.cell()].contains(removed.digit()), "{step}");
            marks[removed.cell()].remove(removed.digit());
        }
    }
    assert_eq!(explanation.candidates(), marks, "{puzzle:?}");
}

#[test]
fn endings_and_ratings_agree_with_the_oracle() {
    let (mut rater, ceiling) = (Rater::new(), Technique::XyzWing.rating());
    let explainer = Explainer::new().with_techniques(quick_techniques());
    let mut seen = BTreeSet::new();
    for puzzle in layouts().iter().flat_map(|layout| sample_puzzles(layout, 45, 7)) {
        let solutions = oracle_solutions(puzzle.view(), 20);
        let explanation = explainer.explain(puzzle.view());
        assert_replays(&explanation, &puzzle);
        solutions.iter().for_each(|solution| assert_keeps(&explanation, solution, &puzzle));

        let rating = rater.rate_unique(puzzle.view(), ceiling, &|| false);
        let rating = rating.map(|ratings| ratings.shortfall.is_none().then_some(ratings.rating));
        let hardest = explanation.hardest().map_or(Rating::ZERO, Step::rating);
        match explanation.ending() {
            Ending::Solved => {
                assert_eq!(solutions, [explanation.digits()], "{puzzle:?}");
                assert_eq!(rating, Ok((hardest <= ceiling).then_some(hardest)), "{puzzle:?}");
            }
            Ending::Contradiction(found) if hardest <= ceiling => {
                assert_eq!(rating.as_ref(), Err(found), "{puzzle:?}");
            }
            _ => assert_eq!(rating, Ok(None), "{puzzle:?}"),
        }
        seen.insert(solutions.len().min(2));
    }
    assert_eq!(seen.len(), 3, "the puzzles should have no, one and several solutions");
}

/// Alone, a technique meets positions that an easier one would have cleared away.
#[test]
fn each_technique_alone_keeps_every_solution() {
    let mut used = BTreeSet::new();
    let mut random = Random::new(11);
    for layout in layouts() {
        let grid = full_grid(&layout);
        for round in 0..16 {
            let solution = grid.view().scrambled(&mut random);
            let puzzle = match round % 4 {
                0 => with_blanks(&solution, layout.cell_count() * 3 / 5, &mut random),
                spread => marks_around(&solution, 1 + spread, &mut random),
            };
            let mut solutions = oracle_solutions(puzzle.view(), 8);
            solutions.push(solution.givens().to_vec());
            for technique in quick_techniques() {
                let explanation =
                    Explainer::new().with_techniques([technique]).explain(puzzle.view());
                assert_replays(&explanation, &puzzle);
                solutions.iter().for_each(|solution| assert_keeps(&explanation, solution, &puzzle));
                used.extend(explanation.steps().iter().map(|step| step.technique()));
            }
        }
    }
    assert_eq!(Vec::from_iter(used), quick_techniques());
}

/// The same for the other techniques. The slow ones get small grids.
#[test]
fn each_harder_technique_alone_keeps_every_solution() {
    let harder = Technique::ALL
        .iter()
        .copied()
        .filter(|one| !quick_techniques().contains(one) && !one.needs_clues());
    let mut used = BTreeSet::new();
    let mut random = Random::new(19);
    for layout in layouts() {
        let grid = full_grid(&layout);
        for round in 0..12 {
            let solution = grid.view().scrambled(&mut random);
            let puzzle = match round % 3 {
                0 => with_blanks(&solution, layout.cell_count() * 3 / 5, &mut random),
                spread => marks_around(&solution, 1 + spread, &mut random),
            };
            let solutions = oracle_solutions(puzzle.view(), 8);
            for technique in harder.clone() {
                let is_slow = technique >= Technique::NestedChain;
                if (technique.assumes_one_solution() && solutions.len() > 1)
                    || (is_slow && (layout.side() > 6 || round > 2))
                {
                    continue;
                }
                let explainer =
                    Explainer::new().with_one_solution(true).with_techniques([technique]);
                let most = if is_slow { 2 } else { 10 };
                let explanation = explainer.explain_up_to(puzzle.view(), most, &|| false).unwrap();
                assert_replays(&explanation, &puzzle);
                solutions.iter().for_each(|solution| assert_keeps(&explanation, solution, &puzzle));
                used.extend(explanation.steps().iter().map(|step| step.technique()));
            }
        }
    }
    // Random marks are never a grave. The generator's tests meet some, on many layouts.
    used.insert(Technique::Bug);
    assert_eq!(Vec::from_iter(used), Vec::from_iter(harder));
}

#[test]
fn nothing_assumes_one_solution_until_it_is_known() {
    // A rectangle of 1s and 2s, but for a 3 in one cell. The grid has a great many solutions.
    let corners = [(1, 1), (1, 4), (2, 1)].iter();
    let sketch = corners.fold(Sketch::classic(), |all, at| all.cell(at.0, at.1, &[1, 2]));
    let puzzle = sketch.cell(2, 4, &[1, 2, 3]).puzzle();
    let explainer = Explainer::new().with_techniques([Technique::UniqueRectangle]);
    assert_eq!(explainer.explain(puzzle.view()).steps(), []);
    assert_eq!(explainer.with_one_solution(true).explain(puzzle.view()).steps().len(), 1);
}

#[test]
fn larger_grids_keep_their_solution() {
    let mut random = Random::new(13);
    for layout in [boxed(12, 3, 3), boxed(12, 3, 4), boxed(12, 2, 2), boxed(16, 4, 4)] {
        let solution = full_grid(&layout).view().scrambled(&mut random);
        let givens = with_blanks(&solution, layout.cell_count() * 3 / 5, &mut random);
        for puzzle in [givens, marks_around(&solution, 5, &mut random)] {
            // Each run leaves out one more of the easiest techniques.
            for easiest in 0..quick_techniques().len() {
                let explainer =
                    Explainer::new().with_techniques(quick_techniques().split_off(easiest));
                assert_keeps(&explainer.explain(puzzle.view()), solution.givens(), &puzzle);
            }
        }
    }
}

#[test]
fn sides_at_the_edges_of_the_set_types_are_solved() {
    let mut random = Random::new(17);
    for side in [64, 65, 255] {
        let solution = full_grid(&Layout::with_side(side).unwrap());
        let puzzle = with_blanks(&solution, 4 * side, &mut random);
        let explanation = Explainer::new().explain(puzzle.view());
        assert_eq!(explanation.digits(), solution.givens());
        let ratings = Rater::new().rate_unique(puzzle.view(), Rating::MAX, &|| false).unwrap();
        assert_eq!(ratings.technique, explanation.hardest().map(Step::technique));
    }
}
