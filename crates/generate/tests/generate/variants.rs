//! Killers, jigsaws, and puzzles under rules that are not houses.

use crate::{make, try_make};
use nonet_generate::grid::{Layout, Puzzle, Rule};
use nonet_generate::strategy::Strategy;
use nonet_generate::{GenerateError, Generator, Minimality};
use nonet_logic::{EffortMeter, Level, Rater, Rating};
use nonet_propagate::{Propagate, Rules};

fn under(side: usize, rule: Rule) -> Generator {
    Generator::new(Layout::builder(side).rule(rule).build().unwrap())
}

/// Each is unique, and another strategy makes the same ones.
fn unique(generator: &Generator) -> Vec<Puzzle> {
    let other = Propagate::with_rules(Rules::Hidden);
    let puzzles: Vec<Puzzle> =
        generator.puzzles(&other, 3).unwrap().map(|made| made.unwrap().into_puzzle()).collect();
    assert!(puzzles.iter().all(|puzzle| other.solver().is_unique(puzzle.view()) == Ok(true)));
    let usual = Propagate::default();
    let again = generator.puzzles(&usual, 3).unwrap();
    assert!(again.map(|made| made.unwrap().into_puzzle()).eq(puzzles.clone()));
    puzzles
}

#[test]
fn killers_are_unique_and_all_cages() {
    let plain = |side| Generator::new(Layout::with_side(side).unwrap());
    for generator in [plain(4), plain(9), under(6, Rule::AntiKing), plain(7).with_jigsaw(true)] {
        for killer in unique(&generator.with_killer(true)) {
            let sizes = killer.layout().constraints().iter().map(|cage| cage.cells().len());
            assert_eq!(killer.view().given_count(), 0);
            assert_eq!(sizes.filter(|&size| size > 1).sum::<usize>(), killer.givens().len());
        }
    }
}

fn rating(puzzle: &Puzzle) -> Rating {
    let ratings = Rater::new().rate_unique(puzzle.view(), Rating::MAX, &|| false).unwrap();
    assert_eq!(ratings.shortfall, None);
    ratings.rating
}

#[test]
fn puzzles_with_constraints_have_the_rating_asked_for() {
    let killers = |side| Generator::new(Layout::with_side(side).unwrap()).with_killer(true);
    for (generator, level) in [
        (killers(6), Level::Easy),
        (killers(9), Level::Medium),
        (killers(6), Level::Hard),
        (under(6, Rule::AntiKnight), Level::Medium),
    ] {
        let puzzles = unique(&generator.with_rating_range(level.name().parse().unwrap()));
        assert!(puzzles.iter().all(|puzzle| rating(puzzle).level() == level), "{level}");
    }
    // No puzzle of houses alone has this rating.
    let narrow = killers(6).with_rating_range("2.1".parse().unwrap());
    assert!(unique(&narrow).iter().all(|puzzle| rating(puzzle).tenths() == 21));
}

#[test]
fn the_easiest_killers_keep_cages_of_one_cell_and_say_so() {
    let killers = Generator::new(Layout::with_side(6).unwrap()).with_killer(true);
    let easiest = killers.with_rating_range("1.1".parse().unwrap());
    let made = easiest.puzzles(&Propagate::default(), 1).unwrap().next().unwrap().unwrap();
    assert_eq!((made.minimality(), rating(made.puzzle()).tenths()), (Minimality::Redundant, 11));
    assert!(made.puzzle().layout().constraints().iter().any(|cage| cage.cells().len() == 1));
}

#[test]
fn puzzles_under_each_rule_are_unique() {
    for rule in [Rule::AntiKnight, Rule::AntiKing, Rule::NonConsecutive, Rule::DisjointGroups] {
        let side = if rule == Rule::DisjointGroups { 4 } else { 6 };
        assert!(unique(&under(side, rule)).iter().all(|puzzle| puzzle.layout().rules() == [rule]));
    }
}

#[test]
fn each_jigsaw_has_full_regions_of_its_own() {
    for side in [5, 6, 9] {
        let puzzles = unique(&Generator::new(Layout::with_side(side).unwrap()).with_jigsaw(true));
        assert_ne!(puzzles[0].layout(), puzzles[1].layout());
        let layout = puzzles[0].layout();
        assert!(
            layout.box_shape().is_none() && layout.houses().iter().all(|house| house.is_full())
        );
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    let refusal = |generator: Generator| try_make(&generator, 1).unwrap_err();
    assert!(matches!(refusal(under(4, Rule::AntiKing)), GenerateError::NoFullGrid(_)));
    assert_eq!(refusal(under(6, Rule::AntiKing).with_hardening(1)), GenerateError::NeedsHousesOnly);
    let disjoint = under(4, Rule::DisjointGroups).with_jigsaw(true);
    assert_eq!(refusal(disjoint), GenerateError::NeedsFixedRegions);
    for rows in [Generator::new(Layout::with_side(11).unwrap()), under(7, Rule::AntiKing)] {
        assert_eq!(refusal(rows.with_jigsaw(true)), GenerateError::JigsawNeedsBoxes);
    }

    let puzzle = &make(&under(6, Rule::AntiKing), 1)[0];
    let solver = &mut *Propagate::default().solver();
    assert!(EffortMeter::default().measure(solver, puzzle.view()).is_err());
}
