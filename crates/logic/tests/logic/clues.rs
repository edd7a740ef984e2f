//! Puzzles with constraints.

use crate::puzzles::with_blanks;
use crate::soundness::{assert_keeps, assert_replays};
use nonet_grid::rules::{Arrow, Cage, Quadruple, Thermometer, WhiteDot};
use nonet_grid::{
    Constraint, ConstraintKind, DigitSet, Layout, Position, Puzzle, Random, Rule, Shape,
};
use nonet_logic::{Contradiction, Ending, Explainer, Hint, Rater, Rating, Step, Technique, Tutor};
use nonet_propagate::Propagate;
use nonet_strategy::Strategy;
use nonet_strategy::conformance::{constrained_puzzles, full_grid, oracle_solutions};
use std::cell::Cell;

/// From `r1c1 r1c2`.
fn cells(names: &str) -> Vec<Position> {
    names.split(' ').map(|name| Position::from_name(name).unwrap()).collect()
}

fn cage(sum: u32, names: &str) -> Constraint {
    Cage { cells: cells(names), sum: Some(sum) }.into()
}

/// A 9×9, of which `givens` has the first cells.
fn puzzle(constraints: Vec<Constraint>, givens: &str) -> Puzzle {
    let layout = Layout::classic().with_constraints(constraints).unwrap();
    Puzzle::parse_in(layout, &format!("{givens:.<81}")).unwrap()
}

#[track_caller]
fn assert_first_step(technique: Technique, puzzle: &Puzzle, expected: &[&str]) {
    let explainer = Explainer::new().with_techniques([technique]).with_proofs(true);
    let explanation = explainer.explain_up_to(puzzle.view(), 1, &|| false).unwrap();
    let text = explanation.steps()[0].to_string();
    assert_eq!(Vec::from_iter(text.lines()), expected);
}

/// Checks the steps of all techniques together, and of a few alone. Returns them all.
fn sound_steps(puzzle: &Puzzle, alone: impl Iterator<Item = Technique>) -> Vec<Step> {
    let solutions = oracle_solutions(puzzle.view(), 12);
    let explainer = Explainer::new().with_proofs(true).with_one_solution(solutions.len() == 1);
    // A few rules take seconds to stall.
    let looks = Cell::new(0);
    let stop = || looks.replace(looks.get() + 1) > 20_000;
    let whole = explainer.explain_up_to(puzzle.view(), usize::MAX, &stop).unwrap();
    if *whole.ending() == Ending::Solved {
        assert_eq!(solutions, [whole.digits()], "{puzzle:?}");
    }
    // Alone, a technique meets positions that an easier one would have cleared away.
    let few_steps = |technique| {
        let explainer = explainer.clone().with_techniques([technique]);
        explainer.explain_up_to(puzzle.view(), 2, &|| false).unwrap()
    };
    let mut steps = Vec::new();
    for explanation in alone.map(few_steps).chain([whole]).filter(|_| !solutions.is_empty()) {
        solutions.iter().for_each(|solution| assert_keeps(&explanation, solution, puzzle));
        assert_replays(&explanation, puzzle);
        steps.extend_from_slice(explanation.steps());
    }
    steps
}

#[test]
fn no_step_loses_a_solution_under_any_rule() {
    let is_tried = |one: &Technique| {
        one.needs_clues() || (Technique::UniqueRectangle..=Technique::NestedChain).contains(one)
    };
    let mut turns = Technique::ALL.iter().copied().filter(is_tried).cycle();
    for (seed, &kind) in (0..).zip(ConstraintKind::ALL) {
        let puzzles = constrained_puzzles(&[kind], 12, seed);
        let steps = puzzles.iter().map(|puzzle| sound_steps(puzzle, turns.by_ref().take(4)).len());
        assert!(steps.sum::<usize>() > 0, "{kind}");
    }
}

/// Cages of up to four cells, which wind to and fro along the rows of a full grid.
fn winding_cages(layout: &Layout, solution: &[u8], random: &mut Random) -> Layout {
    let side = layout.side();
    let turned = |at: usize| {
        if (at / side).is_multiple_of(2) { at } else { at / side * side + side - 1 - at % side }
    };
    let mut cages: Vec<Vec<usize>> = vec![Vec::new()];
    for cell in (0..side * side).map(turned) {
        let last = &cages[cages.len() - 1];
        if last.len() > 1 + random.below(3)
            || last.iter().any(|&own| solution[own] == solution[cell])
        {
            cages.push(Vec::new());
        }
        cages.last_mut().unwrap().push(cell);
    }
    let cage = |cells: &Vec<usize>| Cage {
        cells: cells.iter().map(|&cell| layout.position(cell)).collect(),
        sum: Some(cells.iter().map(|&cell| layout.value(solution[cell]) as u32).sum()),
    };
    layout.with_constraints(cages.iter().map(|cells| cage(cells).into()).collect()).unwrap()
}

#[test]
fn no_step_loses_a_solution_of_a_killer() {
    let own = || Technique::ALL.iter().copied().filter(|one| one.needs_clues());
    let plain = Layout::with_side(6).unwrap();
    let from_zero = Shape::new(6, 6).with_values(0..=5).builder().build().unwrap();
    let (mut random, mut steps) = (Random::new(23), Vec::new());
    for layout in [&plain, &from_zero].repeat(12) {
        let solution = full_grid(&plain).view().scrambled(&mut random);
        let givens = with_blanks(&solution, 28, &mut random);
        let puzzle =
            Puzzle::new(winding_cages(layout, solution.givens(), &mut random), givens.givens());
        steps.extend(sound_steps(&puzzle.unwrap(), own().chain([Technique::DynamicChain])));
    }
    assert_eq!(
        Vec::from_iter(own().filter(|&one| steps.iter().all(|step| step.technique() != one))),
        []
    );
    // A dynamic chain has asked a clue again on its way.
    assert!(steps.iter().any(|step| step.notation().is_some_and(|text| text.contains("[clue]"))));
}

#[test]
fn one_clue_rules_out_digits() {
    let thermometer = Thermometer { cells: cells("r1c3 r1c2 r2c1") }.into();
    assert_first_step(
        Technique::Clue,
        &puzzle(vec![thermometer], ".........4"),
        &[
            "Clue (2.4): remove 1, 5, 6, 7, 8 and 9 from r1c2; 3, 5, 6, 7, 8 and 9 from r1c3",
            "Look at the thermometer clue at r1c3, r1c2 and r2c1. Digits rise from the grey bulb.",
            "So far, r1c2 is 1, 2, 3 or 5 to 9; r1c3 is 1, 2, 3 or 5 to 9; r2c1 is 4.",
            "That leaves only 2 or 3 for r1c2; 1 or 2 for r1c3.",
        ],
    );
    let arrow = Arrow { circle: cells("r1c1"), cells: cells("r1c2 r1c3") }.into();
    assert_first_step(
        Technique::Clue,
        &puzzle(vec![arrow], ""),
        &[
            "Clue (2.4): remove 1 and 2 from r1c1; 9 from r1c2 and r1c3",
            "Look at the arrow clue at r1c2 and r1c3 (circle r1c1). The digits along an arrow add up to the number in its circle. They may repeat.",
            "That rules out 1 and 2 for r1c1; 9 for r1c2 and r1c3.",
        ],
    );
    let dot = WhiteDot { cells: [0, 1].map(|at| Position::new(0, at)), difference: 1 }.into();
    assert_first_step(
        Technique::DirectClue,
        &puzzle(vec![dot], "5.4"),
        &[
            "Direct clue (1.1): place 6 in r1c2",
            "Look at the white-dot clue at r1c1 and r1c2 (difference 1). Digits joined by a white dot differ by 1, or by the number on it.",
            "So far, r1c1 is 5.",
            "That allows 4 or 6 in r1c2, and of those only 6 is still a candidate.",
        ],
    );
}

#[test]
fn a_rule_of_the_whole_grid_is_taken_round_one_cell() {
    let under = |rule| {
        let layout = Layout::builder(9).rule(rule).build().unwrap();
        Puzzle::parse_in(layout, &format!("{:.<81}", "..........5")).unwrap()
    };
    assert_first_step(
        Technique::DirectClue,
        &under(Rule::NonConsecutive),
        &[
            "Direct clue (1.1): remove 4 and 6 from r1c2, r2c1, r2c3 and r3c2",
            "Look at the non-consecutive rule for r1c2, r2c1, r2c2, r2c3 and r3c2. Side-by-side digits never differ by 1.",
            "So far, r2c2 is 5.",
            "That rules out 4 and 6 for r1c2, r2c1, r2c3 and r3c2.",
        ],
    );
    // r3c4 shares no house with r2c2, and loses the 5 as a matter of course.
    let knight = Explainer::new().with_techniques([]).explain(under(Rule::AntiKnight).view());
    assert_eq!(knight.candidates()[21], DigitSet::up_to(9).without(5));
}

#[test]
fn cages_keep_to_their_combinations() {
    assert_first_step(
        Technique::SoleCombination,
        &puzzle(vec![cage(4, "r1c3 r1c4")], ""),
        &[
            "Sole combination (1.3): remove 1 and 3 from r1c1, r1c2, r1c5, r1c6, r1c7, r1c8 and r1c9; 2, 4, 5, 6, 7, 8 and 9 from r1c3 and r1c4",
            "Look at the 4 cage at r1c3 and r1c4.",
            "The digits can only be 1+3.",
            "The 1 and 3 must be in r1c3 and r1c4, so no cell that sees both can be 1 or 3.",
        ],
    );
    let partly_filled = puzzle(vec![cage(15, "r1c1 r1c2 r1c3")], "9");
    assert_first_step(
        Technique::Combinations,
        &partly_filled,
        &[
            "Cage combinations (2.4): remove 3, 6, 7 and 8 from r1c2 and r1c3",
            "Look at the 15 cage at r1c1, r1c2 and r1c3.",
            "With the 9 in r1c1, the rest can only be 1+5 or 2+4.",
        ],
    );
    assert_first_step(
        Technique::CluePointing,
        &puzzle(vec![cage(8, "r1c3 r1c4 r1c5")], ""),
        &[
            "Pointing from a clue (2.7): remove 1 from r1c1, r1c2, r1c6, r1c7, r1c8 and r1c9",
            "Look at the 8 cage at r1c3, r1c4 and r1c5.",
            "The digits can only be 1+2+5 or 1+3+4.",
            "The 1 must be in r1c3, r1c4 or r1c5, so no cell that sees them all can be 1.",
        ],
    );
}

#[test]
fn a_digit_that_must_be_in_a_clue_limits_it() {
    let quadruple =
        Quadruple { cells: cells("r1c1 r1c2 r2c1 r2c2").try_into().unwrap(), digits: vec![7] };
    assert_first_step(
        Technique::CluePointing,
        &puzzle(vec![quadruple.into()], ""),
        &[
            "Pointing from a clue (2.7): remove 7 from r1c3, r2c3, r3c1, r3c2 and r3c3",
            "Look at the quadruple clue at r1c1, r1c2, r2c1 and r2c2 (digits 7). The digits in a small circle are among those of the four cells round it.",
            "Every way to fill its blanks uses 7.",
            "The 7 must be in r1c1, r1c2, r2c1 or r2c2, so no cell that sees them all can be 7.",
        ],
    );
    let claimed = puzzle(vec![cage(10, "r1c1 r1c2 r2c1")], "..2345678");
    assert_first_step(
        Technique::ClueClaiming,
        &claimed,
        &[
            "Claiming through clues (3.3): remove 1 from r2c2, r2c3, r3c1, r3c2 and r3c3; 1, 3, 4, 5, 6, 7, 8 and 9 from r2c1; 9 from r1c1 and r1c2",
            "In row 1, the digit 1 fits only r1c1 and r1c2.",
            "Try it in each, with the 10 cage at r1c1, r1c2 and r2c1: the candidates to remove fail every time.",
        ],
    );
}

#[test]
fn houses_imply_sums() {
    let first = || cage(10, "r1c1 r1c2 r1c3 r1c4");
    let innie = puzzle(vec![first(), cage(28, "r1c5 r1c6 r1c7 r1c8")], "");
    assert_first_step(
        Technique::InnieOutie,
        &innie,
        &[
            "Innie or outie (1.4): place 7 in r1c9",
            "Row 1 adds up to 45, and the cages at r1c1 and r1c5 to 10 + 28 = 38.",
            "Those cages cover all of it but r1c9, so r1c9 = 7.",
        ],
    );
    let outie = puzzle(vec![first(), cage(39, "r1c5 r1c6 r1c7 r1c8 r1c9 r2c9")], "");
    assert_first_step(
        Technique::InnieOutie,
        &outie,
        &[
            "Innie or outie (1.4): place 4 in r2c9",
            "Row 1 adds up to 45, and the cages at r1c1 and r1c5 to 10 + 39 = 49.",
            "Those cages cover all of it, and r2c9 as well, so r2c9 = 4.",
        ],
    );
    let both = puzzle(vec![first(), cage(27, "r1c5 r1c6 r1c7 r1c8 r2c8")], "");
    assert_first_step(
        Technique::HouseSum,
        &both,
        &[
            "Sum of a house (2.9): remove 1, 2, 3, 4, 5, 6, 7 and 8 from r1c9; 2, 3, 4, 5, 6, 7, 8 and 9 from r2c8",
            "Row 1 adds up to 45, and the cages at r1c1 and r1c5 to 10 + 27 = 37.",
            "Those cages cover all of it but r1c9, and r2c8 as well, so r1c9 - r2c8 = 8.",
            "That leaves only 9 for r1c9; 1 for r2c8.",
        ],
    );
    let two_rows = vec![
        cage(30, "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2"),
        cage(30, "r2c3 r2c4 r2c5 r2c6 r1c5 r1c6"),
        cage(24, "r1c7 r1c8 r1c9 r2c7 r2c8"),
    ];
    assert_first_step(
        Technique::AreaInnieOutie,
        &puzzle(two_rows, ""),
        &[
            "Innie or outie of an area (2.1): place 6 in r2c9",
            "Rows 1 and 2 add up to 90, and the cages at r1c1, r1c5 and r1c7 to 30 + 30 + 24 = 84.",
            "Those cages cover all of them but r2c9, so r2c9 = 6.",
        ],
    );
}

#[test]
fn chains_follow_the_links_of_clues() {
    let layout = Layout::classic().with_constraints(vec![cage(10, "r1c1 r1c2")]).unwrap();
    let mut marks = vec![DigitSet::up_to(9); 81];
    (marks[0], marks[1]) = (DigitSet::from_iter([1, 2]), DigitSet::from_iter([8, 9]));
    marks[9] = DigitSet::from_iter([1, 8]);
    let puzzle = Puzzle::from_marks(layout, marks).unwrap();
    assert_first_step(
        Technique::Chain,
        &puzzle,
        &[
            "Chain (7.1): remove 1 from r1c3",
            "(1) Suppose r1c3 is 1.",
            "(2) r1c1 is 2, its last candidate: (1) rules out 1.",
            "(3) r1c2 is 8, its last candidate: (2) rules out 9 by the 10 cage at r1c1 and r1c2.",
            "(4) r2c1 is 1, its last candidate: (3) rules out 8.",
            "(5) r1c3 is not 1: it sees the 1 in r2c1, by (4).",
            "That contradicts the supposition, so r1c3 is not 1.",
            "Notation: (1=2)r1c1 - (9=8)r1c2 - (8=1)r2c1 => r1c3<>1",
        ],
    );
}

#[test]
fn a_constraint_can_settle_a_rectangle_so_none_is_taken_through_it() {
    // But for the 3, r1c1, r1c4, r2c1 and r2c4 could exchange their 1s and 2s.
    let steps = |constraints| {
        let mut marks = vec![DigitSet::up_to(9); 81];
        [0, 3, 9].into_iter().for_each(|cell| marks[cell] = DigitSet::up_to(2));
        marks[12] = DigitSet::up_to(3);
        let layout = Layout::classic().with_constraints(constraints).unwrap();
        let explainer =
            Explainer::new().with_one_solution(true).with_techniques([Technique::UniqueRectangle]);
        explainer.explain(Puzzle::from_marks(layout, marks).unwrap().view()).steps().len()
    };
    assert_eq!((steps(vec![cage(10, "r1c1 r1c2")]), steps(vec![cage(10, "r9c1 r9c2")])), (0, 1));
}

#[test]
fn a_full_grid_that_breaks_a_clue_is_not_solved() {
    let layout =
        Layout::with_side(4).unwrap().with_constraints(vec![cage(4, "r1c1 r1c2")]).unwrap();
    for grid in ["1234 3412 2143 4321", "1.34 3412 2143 4321"] {
        let puzzle = Puzzle::parse_in(layout.clone(), grid).unwrap();
        let rated = Rater::new().rate_unique(puzzle.view(), Rating::MAX, &|| false);
        assert!(matches!(rated, Err(Contradiction::Breach(_))), "{rated:?}");
    }
}

#[test]
fn a_hint_leaves_out_the_steps_that_its_digit_does_not_need() {
    let cages = vec![cage(17, "r1c1 r1c2"), cage(3, "r9c1 r9c2"), cage(7, "r9c4 r9c5")];
    let puzzle = puzzle(cages, &format!("{:.<12}3", ""));
    let whole = Explainer::new().explain_up_to(puzzle.view(), 1, &|| false).unwrap();
    assert_eq!(whole.steps()[0].cells(), [0, 1]);

    let solver = &mut *Propagate::default().solver();
    let Ok(Hint::Steps(steps)) = Tutor::default().hint(solver, puzzle.view(), &[]) else {
        panic!()
    };
    assert_eq!(Vec::from_iter(steps.iter().map(|step| step.cells())), [[72, 73], [75, 76]]);
    assert_eq!(steps[1].placement().map(|placed| (placed.cell(), placed.digit())), Some((75, 4)));
}
