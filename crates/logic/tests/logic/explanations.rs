//! Whole explanations: their order, endings and drawings.

use crate::puzzles::{Sketch, boxed};
use nonet_grid::{Layout, Puzzle, Rule};
use nonet_logic::{Ending, Explainer, Step, Technique};

/// What follows the drawing of the puzzle.
fn text(explainer: &Explainer, puzzle: &str) -> String {
    let text = explainer.explain(puzzle.parse::<Puzzle>().unwrap().view()).to_string();
    text.split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn the_start_shows_the_puzzle_and_names_its_houses() {
    let layout = Layout::builder(3).regions("aababbccc".chars()).rule(Rule::X).build().unwrap();
    let puzzle = Puzzle::parse_in(layout, "1.. ... ...").unwrap();
    let expected = "     c1 c2 c3
   +----------+
r1 | 1  .  .  |
r2 | .  .  .  |
r3 | .  .  .  |
   +----------+
The regions are numbered like this:
     c1 c2 c3
   +----------+
r1 | 1  1  2  |
r2 | 1  2  2  |
r3 | 3  3  3  |
   +----------+
Diagonal 1 starts at the top left, and diagonal 2 at the top right.
A cell sees the others in its row, its column and its other houses.";
    let text = Explainer::new().explain(puzzle.view()).to_string();
    assert_eq!(text.split_once("\n\n").unwrap().0, expected);
}

#[test]
fn a_solve_ends_with_the_solution() {
    let expected = "\
1. Last cell (1.0): place 1 in r1c1
   r1c1 is the last blank in box 1, which lacks only 1.

Solved in 1 step. Hardest: Last cell (1.0).
     c1 c2   c3 c4
   +-------+-------+
r1 | 1  2  | 3  4  |
r2 | 3  4  | 1  2  |
   +-------+-------+
r3 | 2  1  | 4  3  |
r4 | 4  3  | 2  1  |
   +-------+-------+";
    assert_eq!(text(&Explainer::new(), ".234 3412 2143 4321"), expected);
    assert!(
        text(&Explainer::new(), "1234 3412 2143 4321").starts_with("The grid is already full.\n")
    );
}

#[test]
fn two_solutions_stall_with_their_candidates_and_no_guess() {
    let expected = "\
Stalled after 0 steps, with 4 blanks left: no technique in use applies.
The puzzle needs another technique, or has several solutions, or none.
These candidates remain, with filled cells in brackets:
     c1  c2    c3  c4
   +---------+---------+
r1 | 12  12  | [3] [4] |
r2 | [3] [4] | [1] [2] |
   +---------+---------+
r3 | 12  12  | [4] [3] |
r4 | [4] [3] | [2] [1] |
   +---------+---------+";
    assert_eq!(text(&Explainer::new(), "..34 3412 ..43 4321"), expected);
}

#[test]
fn a_contradiction_names_its_place() {
    let first_line =
        |puzzle: &str| text(&Explainer::new(), puzzle).lines().next().unwrap().to_owned();
    let sentence = |cause: &str| {
        format!("Contradiction after 0 steps: {cause}, so the puzzle has no solution.")
    };
    assert_eq!(first_line(".234 1... .... ...."), sentence("r1c1 has no candidate left"));
    assert_eq!(first_line("2... ..1. .1.. ...."), sentence("1 has no place left in box 1"));
    assert_eq!(first_line("1..1 .... .... ...."), sentence("1 is given more than once in row 1"));
    assert!(text(&Explainer::new(), ".234 1... .... ....").contains("r1 | (none) [2] |"));
}

#[test]
fn naked_singles_alone_cascade_to_a_fixpoint() {
    let puzzle: Puzzle = "123. .4.. .... ....".parse().unwrap();
    let explanation =
        Explainer::new().with_techniques([Technique::NakedSingle]).explain(puzzle.view());
    assert_eq!(explanation.digits(), [1, 2, 3, 4, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(explanation.hardest().map(Step::technique), Some(Technique::NakedSingle));
    assert_eq!(explanation.ending(), &Ending::Stalled);
}

#[test]
fn the_easiest_technique_goes_first_however_they_are_listed() {
    let backwards = Explainer::new().with_techniques(Technique::ALL.iter().rev().copied());
    let puzzle = "1... ..2. .3.. ...4";
    assert_eq!(text(&backwards, puzzle), text(&Explainer::new(), puzzle));
}

#[test]
fn digits_are_spelt_in_an_alphabet_that_has_them_all() {
    let puzzle =
        Sketch::new(boxed(12, 3, 4)).confine(12, "row 1", "r1c1").cell(2, 1, &[1, 11]).puzzle();
    let spelt = |alphabet: &str| {
        let explainer = Explainer::new().with_techniques([Technique::HiddenSingle]);
        explainer.with_alphabet(alphabet.parse().unwrap()).explain(puzzle.view()).to_string()
    };
    let (letters, numbers) = (spelt("ABCDEFGHIJKL"), spelt("ABCD"));
    assert!(letters.contains("place L in r1c1") && letters.contains("r2  | AK "), "{letters}");
    assert!(numbers.contains("place 12 in r1c1") && numbers.contains("r2  | 1,11 "), "{numbers}");
}
