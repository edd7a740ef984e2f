//! Propagation without search.

use crate::ALL_RULES;
use nonet_propagate::grid::rules;
use nonet_propagate::grid::{Constraint, DigitSet, House, Layout, Position, Puzzle, Random, Rule};
use nonet_propagate::{Candidates, Rules};
use nonet_strategy::conformance::{sample_layouts, sample_puzzles};

#[test]
fn naked_singles_alone_solve_an_easy_puzzle() {
    let puzzle: Puzzle =
        "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
            .parse()
            .unwrap();
    let mut candidates = Candidates::new(puzzle.view());
    assert_eq!(candidates.to_puzzle().view().given_count(), 35);

    assert_eq!(candidates.propagate(Rules::Naked), Ok(true));
    assert_eq!(
        candidates.to_puzzle().to_string(),
        "483921657967345821251876493548132976729564138136798245372689514814253769695417382"
    );

    let solved = candidates.clone();
    assert_eq!(candidates.propagate(Rules::Naked), Ok(false));
    assert_eq!(candidates, solved);
}

#[test]
fn a_contradiction_leaves_the_candidates_as_they_were() {
    for text in ["11.. .... .... ....", "12.. ..3. .... ..4."] {
        let mut candidates = Candidates::new(text.parse::<Puzzle>().unwrap().view());
        let before = candidates.clone();
        assert!(candidates.propagate(Rules::Naked).is_err(), "{text}");
        assert_eq!(candidates, before);
    }
}

/// The rules as they are defined, with no thought for speed.
fn plain_fixpoint(puzzle: &Puzzle, rules: Rules) -> Option<Vec<DigitSet>> {
    let layout = puzzle.layout();
    let mut cells: Vec<_> =
        (0..layout.cell_count()).map(|cell| puzzle.view().candidates(cell)).collect();
    loop {
        let before = cells.clone();
        for cell in 0..cells.len() {
            if let Some(digit) = cells[cell].only() {
                layout.peers(cell).into_iter().for_each(|peer| cells[peer].remove(digit));
            }
        }
        for house in layout.houses().iter().filter(|house| house.is_full() && rules > Rules::Naked)
        {
            for digit in DigitSet::up_to(layout.side()) {
                apply_to_digit(layout, house, digit, rules, &mut cells);
            }
        }
        if cells == before {
            let has_every_digit = |house: &House| {
                let digits =
                    house.cells().iter().fold(DigitSet::EMPTY, |all, &cell| all | cells[cell]);
                !house.is_full() || digits.len() == layout.side()
            };
            let is_viable =
                !cells.contains(&DigitSet::EMPTY) && layout.houses().iter().all(has_every_digit);
            return is_viable.then_some(cells);
        }
    }
}

fn apply_to_digit(layout: &Layout, house: &House, digit: u8, rules: Rules, cells: &mut [DigitSet]) {
    let places: Vec<usize> =
        house.cells().iter().copied().filter(|&cell| cells[cell].contains(digit)).collect();
    match places[..] {
        [only] => cells[only] = DigitSet::single(digit),
        [first, ..] if rules == Rules::Locked => {
            for other in layout.houses_of(first).iter().map(|&other| layout.houses()[other].cells())
            {
                if places.iter().all(|place| other.contains(place)) {
                    let rest = other.iter().filter(|cell| !places.contains(cell));
                    rest.for_each(|&cell| cells[cell].remove(digit));
                }
            }
        }
        _ => {}
    }
}

/// Blanks some givens, which leaves the stronger rules something to do.
fn thinned(puzzle: &Puzzle, random: &mut Random) -> Puzzle {
    let all = DigitSet::up_to(puzzle.layout().side());
    let marks = (0..puzzle.givens().len())
        .map(|cell| if random.below(4) == 0 { all } else { puzzle.view().candidates(cell) });
    Puzzle::from_marks(puzzle.layout().clone(), marks.collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_forced_digit_that_breaks_a_constraint_is_a_contradiction_on_any_side() {
    for side in [13, 17] {
        // A Latin square whose only blank, the first cell, must be a 1.
        let digit = |cell: usize| ((cell / side + cell % side) % side + 1) as u8;
        let givens: Vec<u8> = [0].into_iter().chain((1..side * side).map(digit)).collect();
        let propagated = |constraint| {
            let layout = Layout::builder(side).constraint(constraint).build().unwrap();
            let puzzle = Puzzle::new(layout, givens.clone()).unwrap();
            let mut candidates = Candidates::new(puzzle.view());
            candidates.propagate(Rules::Locked).map(|_| candidates.cells()[0].only())
        };
        let cell = Position::new(0, 0);
        assert_eq!(propagated(Constraint::Odd(rules::Odd { cell })), Ok(Some(1)), "{side}");
        assert!(propagated(Constraint::Even(rules::Even { cell })).is_err(), "{side}");
    }
}

#[test]
fn each_level_reaches_exactly_the_fixpoint_of_its_rules() {
    let mut layouts = sample_layouts();
    layouts.push(Layout::builder(6).house([0, 1, 2, 6, 7, 35]).rule(Rule::X).build().unwrap());
    let mut random = Random::new(1);
    let (mut hidden_helped, mut locked_helped, mut refuted) = (0, 0, 0);
    for sample in layouts.iter().flat_map(|layout| sample_puzzles(layout, 40, 7)) {
        for puzzle in [thinned(&sample, &mut random), sample] {
            let [naked, hidden, locked] = ALL_RULES.map(|rules| {
                let mut candidates = Candidates::new(puzzle.view());
                let found = candidates.propagate(rules).ok().map(|_| candidates.cells().to_vec());
                assert_eq!(found, plain_fixpoint(&puzzle, rules), "{rules} on {puzzle:?}");
                found
            });
            hidden_helped += usize::from(hidden != naked);
            locked_helped += usize::from(locked != hidden);
            refuted += usize::from(locked.is_none());
        }
    }
    assert!(hidden_helped.min(locked_helped).min(refuted) > 20, "the samples are too tame");
}
