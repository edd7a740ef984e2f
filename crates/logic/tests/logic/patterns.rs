//! Each technique on a sketch that holds its pattern and nothing else.

use crate::puzzles::{Sketch, boxed, quick_techniques};
use nonet_grid::{Layout, Puzzle, Rule};
use nonet_logic::{Ending, Explainer, Technique};

/// Checks the first step of `technique`: its cells, then its text.
#[track_caller]
fn assert_step(technique: Technique, puzzle: &Puzzle, cells: &str, lines: &[&str]) {
    let explanation = Explainer::new().with_techniques([technique]).explain(puzzle.view());
    let step = explanation.steps().first().expect("the pattern is there");
    let name = |&cell: &usize| puzzle.layout().position(cell).to_string();
    assert_eq!(step.cells().iter().map(name).collect::<Vec<_>>().join(" "), cells);
    assert_eq!(step.to_string(), lines.join("\n"));
}

#[track_caller]
fn assert_no_step(puzzle: &Puzzle) {
    let explanation = Explainer::new().with_techniques(quick_techniques()).explain(puzzle.view());
    assert_eq!((explanation.steps(), explanation.ending()), (&[][..], &Ending::Stalled));
}

#[test]
fn last_cell() {
    assert_step(
        Technique::LastCell,
        &"12.4 .... .... ....".parse().unwrap(),
        "r1c3",
        &[
            "Last cell (1.0): place 3 in r1c3",
            "r1c3 is the last blank in row 1, which lacks only 3.",
        ],
    );
}

#[test]
fn hidden_singles() {
    assert_step(
        Technique::HiddenSingleInBox,
        &".... ..1. .1.. ....".parse().unwrap(),
        "r1c1",
        &[
            "Hidden single in a box (1.2): place 1 in r1c1",
            "In box 1, the digit 1 fits only r1c1: every other blank sees the 1 in r2c3 or r3c2.",
        ],
    );
    let sketch = Sketch::new(boxed(4, 2, 2)).cell(1, 2, &[2, 3]).cell(2, 3, &[1]);
    assert_step(
        Technique::HiddenSingle,
        &sketch.puzzle(),
        "r1c1",
        &[
            "Hidden single (1.5): place 1 in r1c1",
            "In box 1, the digit 1 fits only r1c1: it is already ruled out of r1c2, and the rest see the 1 in r2c3.",
        ],
    );
}

#[test]
fn naked_single() {
    let sketch = Sketch::classic().cell(1, 1, &[1, 2, 3, 4, 5]).cell(1, 8, &[2]).cell(1, 9, &[3]);
    assert_step(
        Technique::NakedSingle,
        &sketch.cell(9, 1, &[4]).cell(2, 2, &[5]).puzzle(),
        "r1c1",
        &[
            "Naked single (2.3): place 1 in r1c1",
            "r1c1 can only be 1: row 1 has 2 and 3; column 1 has 4; box 1 has 5; 6, 7, 8 and 9 are already ruled out.",
        ],
    );
}

#[test]
fn pointing() {
    let sketch = || Sketch::classic().confine(5, "box 1", "r1c1 r1c3");
    assert_step(
        Technique::Pointing,
        &sketch().puzzle(),
        "r1c1 r1c3",
        &[
            "Pointing (2.6): remove 5 from r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9",
            "In box 1, the digit 5 fits only r1c1 and r1c3, which lie in row 1.",
            "One of them must be 5, so no other cell of row 1 can be.",
        ],
    );
    assert_step(
        Technique::DirectPointing,
        &sketch().confine(5, "box 2", "r1c4 r2c5").puzzle(),
        "r1c1 r1c3",
        &[
            "Direct pointing (1.7): place 5 in r2c5",
            "In box 1, the digit 5 fits only r1c1 and r1c3, which lie in row 1.",
            "One of them must be 5, so no other cell of row 1 can be.",
            "That leaves r2c5 as the only place for 5 in box 2.",
        ],
    );
}

#[test]
fn pointing_that_uncovers_a_single_in_a_line_is_not_direct() {
    let sketch =
        Sketch::classic().confine(5, "box 1", "r1c1 r1c3").confine(5, "column 9", "r1c9 r9c9");
    let explanation = Explainer::new().explain(sketch.puzzle().view());
    let techniques: Vec<Technique> =
        explanation.steps().iter().map(|step| step.technique()).collect();
    assert_eq!(techniques, [Technique::Pointing, Technique::HiddenSingle]);
}

#[test]
fn claiming() {
    let sketch = || Sketch::classic().confine(5, "row 1", "r1c1 r1c3");
    assert_step(
        Technique::Claiming,
        &sketch().puzzle(),
        "r1c1 r1c3",
        &[
            "Claiming (2.8): remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3",
            "In row 1, the digit 5 fits only r1c1 and r1c3, which lie in box 1.",
            "One of them must be 5, so no other cell of box 1 can be.",
        ],
    );
    assert_step(
        Technique::DirectClaiming,
        &sketch().confine(5, "row 2", "r2c2 r2c8").puzzle(),
        "r1c1 r1c3",
        &[
            "Direct claiming (1.9): place 5 in r2c8",
            "In row 1, the digit 5 fits only r1c1 and r1c3, which lie in box 1.",
            "One of them must be 5, so no other cell of box 1 can be.",
            "That leaves r2c8 as the only place for 5 in row 2.",
        ],
    );
}

#[test]
fn a_diagonal_claims_like_a_line() {
    let layout = Layout::builder(4).rule(Rule::X).build().unwrap();
    let puzzle = Sketch::new(layout).confine(3, "diagonal 1", "r1c1 r2c2").puzzle();
    assert_step(
        Technique::Claiming,
        &puzzle,
        "r1c1 r2c2",
        &[
            "Claiming (2.8): remove 3 from r1c2 and r2c1",
            "In diagonal 1, the digit 3 fits only r1c1 and r2c2, which lie in box 1.",
            "One of them must be 3, so no other cell of box 1 can be.",
        ],
    );
}

#[test]
fn naked_subsets() {
    let sketch = || Sketch::new(boxed(6, 2, 3)).cell(1, 1, &[1, 2]);
    assert_step(
        Technique::NakedPair,
        &sketch().cell(1, 6, &[1, 2]).cell(1, 2, &[2, 3]).puzzle(),
        "r1c1 r1c6",
        &[
            "Naked pair (3.0): remove 1 and 2 from r1c3, r1c4 and r1c5; 2 from r1c2",
            "In row 1, the cells r1c1 and r1c6 have only the candidates 1 and 2.",
            "These two cells use those two digits up, so no other cell of row 1 can take one.",
        ],
    );
    let sketch = || sketch().cell(1, 2, &[2, 3]);
    assert_step(
        Technique::NakedTriple,
        &sketch().cell(1, 6, &[1, 3]).puzzle(),
        "r1c1 r1c2 r1c6",
        &[
            "Naked triple (3.6): remove 1, 2 and 3 from r1c3, r1c4 and r1c5",
            "In row 1, the cells r1c1, r1c2 and r1c6 have only the candidates 1, 2 and 3.",
            "These three cells use those three digits up, so no other cell of row 1 can take one.",
        ],
    );
    assert_step(
        Technique::NakedQuad,
        &sketch().cell(1, 5, &[3, 4]).cell(1, 6, &[1, 2, 3, 4]).puzzle(),
        "r1c1 r1c2 r1c5 r1c6",
        &[
            "Naked quad (5.0): remove 1, 2, 3 and 4 from r1c3 and r1c4",
            "In row 1, the cells r1c1, r1c2, r1c5 and r1c6 have only the candidates 1, 2, 3 and 4.",
            "These four cells use those four digits up, so no other cell of row 1 can take one.",
        ],
    );
}

/// The digits from 1 up, each confined to its places in row 1.
fn confined(places: &[&str]) -> Sketch {
    let confine =
        |sketch: Sketch, (places, digit): (&&str, u8)| sketch.confine(digit, "row 1", places);
    places.iter().zip(1..).fold(Sketch::new(boxed(6, 2, 3)), confine)
}

#[test]
fn hidden_subsets() {
    assert_step(
        Technique::HiddenPair,
        &confined(&["r1c1 r1c6", "r1c1 r1c6"]).puzzle(),
        "r1c1 r1c6",
        &[
            "Hidden pair (3.4): remove 3, 4, 5 and 6 from r1c1 and r1c6",
            "In row 1, the digits 1 and 2 fit only r1c1 and r1c6.",
            "These two digits fill those two cells, so no other digit can go there.",
        ],
    );
    assert_step(
        Technique::HiddenTriple,
        &confined(&["r1c1 r1c6", "r1c2 r1c6", "r1c1 r1c2"]).puzzle(),
        "r1c1 r1c2 r1c6",
        &[
            "Hidden triple (4.0): remove 4, 5 and 6 from r1c1, r1c2 and r1c6",
            "In row 1, the digits 1, 2 and 3 fit only r1c1, r1c2 and r1c6.",
            "These three digits fill those three cells, so no other digit can go there.",
        ],
    );
    assert_step(
        Technique::HiddenQuad,
        &confined(&["r1c1 r1c6", "r1c2 r1c6", "r1c2 r1c5", "r1c1 r1c5"]).puzzle(),
        "r1c1 r1c2 r1c5 r1c6",
        &[
            "Hidden quad (5.4): remove 5 and 6 from r1c1, r1c2, r1c5 and r1c6",
            "In row 1, the digits 1, 2, 3 and 4 fit only r1c1, r1c2, r1c5 and r1c6.",
            "These four digits fill those four cells, so no other digit can go there.",
        ],
    );
}

#[test]
fn direct_hidden_subsets() {
    assert_step(
        Technique::DirectHiddenPair,
        &confined(&["r1c1 r1c6", "r1c1 r1c6", "r1c1 r1c4"]).puzzle(),
        "r1c1 r1c6",
        &[
            "Direct hidden pair (2.0): place 3 in r1c4",
            "In row 1, the digits 1 and 2 fit only r1c1 and r1c6.",
            "These two digits fill those two cells, so no other digit can go there.",
            "That leaves r1c4 as the only place for 3 in row 1.",
        ],
    );
    assert_step(
        Technique::DirectHiddenTriple,
        &confined(&["r1c1 r1c6", "r1c2 r1c6", "r1c1 r1c2", "r1c1 r1c2 r1c4"]).puzzle(),
        "r1c1 r1c2 r1c6",
        &[
            "Direct hidden triple (2.5): place 4 in r1c4",
            "In row 1, the digits 1, 2 and 3 fit only r1c1, r1c2 and r1c6.",
            "These three digits fill those three cells, so no other digit can go there.",
            "That leaves r1c4 as the only place for 4 in row 1.",
        ],
    );
}

#[test]
fn fish() {
    let latin = || Sketch::new(boxed(5, 1, 1));
    let sketch = latin().confine(5, "column 1", "r1c1 r4c1").confine(5, "column 3", "r1c3 r4c3");
    assert_step(
        Technique::XWing,
        &sketch.puzzle(),
        "r1c1 r1c3 r4c1 r4c3",
        &[
            "X-wing (3.2): remove 5 from r1c2, r1c4, r1c5, r4c2, r4c4 and r4c5",
            "In columns 1 and 3, the digit 5 fits only rows 1 and 4: r1c1, r1c3, r4c1 and r4c3.",
            "Each column needs its 5 in a different row, so together they supply those two rows.",
            "No other cell of rows 1 and 4 can be 5.",
        ],
    );
    let sketch = || latin().confine(5, "row 1", "r1c1 r1c2").confine(5, "row 2", "r2c2 r2c3");
    assert_step(
        Technique::Swordfish,
        &sketch().confine(5, "row 3", "r3c1 r3c3").puzzle(),
        "r1c1 r1c2 r2c2 r2c3 r3c1 r3c3",
        &[
            "Swordfish (3.8): remove 5 from r4c1, r4c2, r4c3, r5c1, r5c2 and r5c3",
            "In rows 1, 2 and 3, the digit 5 fits only columns 1, 2 and 3: r1c1, r1c2, r2c2, r2c3, r3c1 and r3c3.",
            "Each row needs its 5 in a different column, so together they supply those three columns.",
            "No other cell of columns 1, 2 and 3 can be 5.",
        ],
    );
    let sketch = sketch().confine(5, "row 3", "r3c3 r3c4").confine(5, "row 4", "r4c1 r4c4");
    assert_step(
        Technique::Jellyfish,
        &sketch.puzzle(),
        "r1c1 r1c2 r2c2 r2c3 r3c3 r3c4 r4c1 r4c4",
        &[
            "Jellyfish (5.2): remove 5 from r5c1, r5c2, r5c3 and r5c4",
            "In rows 1, 2, 3 and 4, the digit 5 fits only columns 1, 2, 3 and 4: r1c1, r1c2, r2c2, r2c3, r3c3, r3c4, r4c1 and r4c4.",
            "Each row needs its 5 in a different column, so together they supply those four columns.",
            "No other cell of columns 1, 2, 3 and 4 can be 5.",
        ],
    );
}

#[test]
fn wings() {
    let pincers = || Sketch::classic().cell(2, 2, &[1, 3]).cell(1, 9, &[2, 3]);
    assert_step(
        Technique::XyWing,
        &pincers().cell(1, 1, &[1, 2]).puzzle(),
        "r1c1 r1c9 r2c2",
        &[
            "XY-wing (4.2): remove 3 from r1c2, r1c3, r2c7, r2c8 and r2c9",
            "r1c1 (2 or 1) sees r1c9 (2 or 3) and r2c2 (1 or 3).",
            "If r1c1 is 2, then r1c9 is 3; if it is 1, then r2c2 is 3.",
            "One of those two is 3, so no cell that sees both can be.",
        ],
    );
    assert_step(
        Technique::XyzWing,
        &pincers().cell(1, 1, &[1, 2, 3]).puzzle(),
        "r1c1 r1c9 r2c2",
        &[
            "XYZ-wing (4.4): remove 3 from r1c2 and r1c3",
            "r1c1 (2, 1 or 3) sees r1c9 (2 or 3) and r2c2 (1 or 3).",
            "If r1c1 is 2, then r1c9 is 3; if it is 1, then r2c2 is 3.",
            "One of the three is 3, so no cell that sees all three can be.",
        ],
    );
}

#[test]
fn a_short_box_need_not_hold_a_digit() {
    let short = || Sketch::new(boxed(12, 3, 3));
    // In a full box these would be a contradiction, a hidden single, pointing and a hidden pair.
    for places in ["", "r1c1", "r1c1 r1c2"] {
        assert_no_step(&short().confine(5, "box 1", places).puzzle());
    }
    assert_no_step(
        &short().confine(5, "box 1", "r1c1 r2c2").confine(6, "box 1", "r1c1 r2c2").puzzle(),
    );
    // Nor does its last blank have a digit forced on it.
    assert_no_step(
        &Sketch::new(boxed(6, 2, 2)).cell(1, 1, &[1]).cell(1, 2, &[2]).cell(2, 1, &[3]).puzzle(),
    );
}

#[test]
fn a_short_box_still_never_repeats_a_digit() {
    let short = || Sketch::new(boxed(6, 2, 2));
    assert_step(
        Technique::NakedPair,
        &short().cell(1, 1, &[1, 2]).cell(2, 2, &[1, 2]).puzzle(),
        "r1c1 r2c2",
        &[
            "Naked pair (3.0): remove 1 and 2 from r1c2 and r2c1",
            "In box 1, the cells r1c1 and r2c2 have only the candidates 1 and 2.",
            "These two cells use those two digits up, so no other cell of box 1 can take one.",
        ],
    );
    assert_step(
        Technique::Claiming,
        &short().confine(5, "row 1", "r1c1 r1c2").puzzle(),
        "r1c1 r1c2",
        &[
            "Claiming (2.8): remove 5 from r2c1 and r2c2",
            "In row 1, the digit 5 fits only r1c1 and r1c2, which lie in box 1.",
            "One of them must be 5, so no other cell of box 1 can be.",
        ],
    );
}
