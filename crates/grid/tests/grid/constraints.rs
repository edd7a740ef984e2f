//! What each constraint means, and which descriptions are refused.

use nonet_grid::rules::{Minimum, WhiteDot};
use nonet_grid::{Clue, Constraint, Layout, LayoutError, Puzzle, Rule, Shape};
use std::time::{Duration, Instant};

const GRID: &str = "123456 456123 231564 564231 312645 645312";

/// Reads a short form of the JSON: `cage cells=r1c1,r1c2 sum=3`.
fn constraint(text: &str) -> Constraint {
    let mut words = text.split(' ');
    let mut json = serde_json::json!({ "type": words.next() });
    for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
        json[key] = match key {
            "cell" => value.into(),
            "cells" | "circle" | "copy" => value.split_terminator(',').collect(),
            _ => serde_json::from_str(value).unwrap(),
        };
    }
    serde_json::from_value(json).unwrap()
}

fn layout(constraints: &str) -> Result<Layout, LayoutError> {
    Layout::with_side(6)?.with_constraints(constraints.split("; ").map(constraint).collect())
}

/// Whether `grid` obeys the layout. The verifier and the solvers' primitives must agree.
fn holds(layout: Layout, grid: &str) -> bool {
    let full = Puzzle::parse_in(layout, grid).unwrap();
    let is_verified = full.view().verify(full.givens()).is_ok();
    assert_eq!(full.view().is_consistent(), is_verified, "{:?}", full.layout().constraints());
    is_verified
}

#[test]
fn each_constraint_has_its_plain_meaning() {
    let row = "cells=r3c1,r3c2,r3c3,r3c4,r3c5,r3c6";
    let true_and_false = [
        ("cage cells=r1c1,r2c1 sum=5", "cage cells=r1c1,r2c1 sum=6"),
        ("cage cells=r1c3,r2c3", "cage cells=r1c1,r2c4 sum=2"),
        ("thermometer cells=r1c1,r1c2,r2c2", "thermometer cells=r1c1,r2c4"),
        ("arrow circle=r1c2 cells=r1c1,r2c4", "arrow circle=r1c3 cells=r1c1,r2c4"),
        ("arrow circle=r1c1,r1c2 cells=r1c6,r2c3", "arrow circle=r1c2,r1c1 cells=r1c6,r2c3"),
        ("little-killer cells=r3c1,r2c2,r1c3 sum=10", "little-killer cells=r1c2,r2c1 sum=7"),
        (&format!("sandwich {row} sum=5"), &format!("sandwich {row} sum=12")),
        ("region-sum cells=r1c1,r1c3,r1c4", "region-sum cells=r1c1,r1c4,r1c3"),
        ("white-dot cells=r1c1,r1c2", "white-dot cells=r1c1,r2c1"),
        ("white-dot cells=r1c1,r2c1 difference=3", "white-dot cells=r1c1,r1c2 difference=3"),
        ("black-dot cells=r2c1,r3c1", "black-dot cells=r1c2,r1c3"),
        ("black-dot cells=r1c1,r2c1 ratio=4", "black-dot cells=r1c1,r1c2 ratio=4"),
        ("xv cells=r1c2,r1c3 sum=5", "xv cells=r1c2,r1c3 sum=10"),
        ("greater-than cells=r1c2,r1c1", "greater-than cells=r1c1,r1c2"),
        ("minimum cell=r1c2; minimum cell=r1c1", "minimum cell=r1c2"),
        ("maximum cell=r2c2; maximum cell=r2c3", "maximum cell=r2c2"),
        ("whisper cells=r2c4,r2c3,r3c3", "whisper cells=r2c4,r2c3,r1c3"),
        ("renban cells=r1c2,r1c1,r1c3,r1c2", "renban cells=r1c1,r1c3,r2c4"),
        ("between cells=r1c4,r1c2,r1c3,r1c1", "between cells=r1c1,r2c4,r1c4"),
        ("palindrome cells=r1c1,r1c2,r2c4", "palindrome cells=r1c1,r1c2,r1c3,r2c4"),
        ("clone cells=r1c1,r1c2 copy=r2c4,r2c5", "clone cells=r1c1,r1c2 copy=r2c5,r2c4"),
        (
            "quadruple cells=r2c3,r2c4,r3c3,r3c4 digits=[1,1,6]",
            "quadruple cells=r2c3,r2c4,r3c3,r3c4 digits=[1,6,6]",
        ),
        ("odd cell=r1c1", "odd cell=r1c2"),
        ("even cell=r1c2", "even cell=r1c1"),
    ];
    for (met, broken) in true_and_false {
        assert!(holds(layout(met).unwrap(), GRID), "{met}");
        assert!(!holds(layout(broken).unwrap(), GRID), "{broken}");
    }
}

#[test]
fn each_rule_has_its_plain_meaning() {
    let breach = |rule: &str, marks: &str, givens: &str| {
        let marks = marks.split_terminator("; ").map(constraint).collect();
        let layout = Layout::builder(6).rule(rule.parse().unwrap()).build().unwrap();
        let layout = layout.with_constraints(marks).unwrap();
        let puzzle = Puzzle::parse_in(layout, &format!("{givens:.<36}")).unwrap();
        !puzzle.view().is_consistent()
    };
    assert!(breach("anti-knight", "", "..1.......1") && !breach("anti-knight", "", "..1......1"));
    assert!(breach("anti-king", "", "..1......1") && !breach("anti-king", "", "..1.......1"));
    assert!(breach("disjoint-groups", "", "1..............1"));
    assert!(breach("falling-diagonal", "", "1.............1"));
    assert!(!breach("rising-diagonal", "", "1.............1"));
    let (white, black) = ("white-dot cells=r1c2,r1c1", "black-dot cells=r1c1,r1c2");
    assert!(breach("non-consecutive", white, "12") && !breach("non-consecutive", "", "13"));
    assert!(breach("negative-white", "", "12") && !breach("negative-white", black, "12"));
    assert!(breach("negative-black", "", "12") && !breach("negative-black", white, "12"));
    let triple = "black-dot cells=r6c1,r6c2 ratio=3";
    assert!(breach("negative-black", triple, "13") && !breach("negative-black", triple, "12"));
    let v = "xv cells=r1c1,r1c2 sum=5";
    assert!(breach("negative-xv", v, "146") && !breach("negative-xv", v, "14"));
}

/// A search through the constraints for each cell would take minutes.
#[test]
fn a_mark_on_every_cell_of_the_largest_grid_is_verified_quickly() {
    let builder = Shape::new(255, 255).with_values(1..=2).with_houses(false).builder();
    let layout = builder.rule(Rule::NegativeWhite).build().unwrap();
    let stripes = Vec::from_iter(layout.grid_cells().map(|cell| 1 + cell.row() as u8 % 2));
    let dot = |cell| Some(WhiteDot { cells: [layout.step(cell, (1, 0))?, cell], difference: 1 });
    let dots = layout.grid_cells().filter_map(dot).map(Constraint::from);
    let marks = layout.grid_cells().map(|cell| Minimum { cell }.into()).chain(dots).collect();
    let puzzle = Puzzle::empty(layout.with_constraints(marks).unwrap());

    let start = Instant::now();
    assert_eq!(puzzle.view().verify(&stripes), Ok(()));
    assert_eq!(puzzle.view().clues_obeyed_by(&stripes), puzzle.view().clues());
    assert!(start.elapsed() < Duration::from_secs(20));
    assert_eq!(puzzle.view().clues_obeyed_by(&stripes[1..]), []);
}

#[test]
fn a_clue_has_cells_and_a_name_only_in_its_own_puzzle() {
    let puzzle = Puzzle::empty(layout("odd cell=r1c2").unwrap());
    let described = |clue| (puzzle.view().cells_of(clue).len(), puzzle.view().name_of(clue, None));
    assert_eq!(described(Clue::Constraint(0)), (1, "the odd clue at r1c2".into()));
    for foreign in [Clue::Constraint(1), Clue::Cell(36)] {
        assert_eq!(described(foreign), (0, "a clue of another puzzle".into()));
    }
}

#[test]
fn an_impossible_description_names_its_place() {
    let seven = "r1c1,r1c2,r1c3,r1c4,r1c5,r1c6,r2c1";
    for (text, message) in [
        (
            "cage cells=r1c1,r7c1",
            "the cage that starts at r1c1 names r7c1, which is outside the 6x6",
        ),
        (&format!("cage cells={seven}"), "at r1c1 has 7 cells, more than the side of 6"),
        ("thermometer cells=r2c2,r2c3,r2c2", "thermometer that starts at r2c2 names r2c2 twice"),
        ("arrow circle=r2c2 cells=r2c3,r2c2", "names r2c2 twice"),
        ("arrow circle= cells=r2c3", "at r2c3 needs a circle"),
        ("little-killer cells=r1c1,r2c2 sum=3", "needs a whole diagonal"),
        ("sandwich cells=r1c1,r1c2 sum=3", "needs a whole row or column"),
        ("xv cells=r1c1,r2c2 sum=5", "needs two cells side by side"),
        ("clone cells=r1c1 copy=", "needs a copy"),
        ("quadruple cells=r1c1,r1c2,r2c1,r2c2 digits=[7]", "each from 1 to the side"),
        ("renban cells=", "renban with no cells"),
    ] {
        let error = layout(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_layout_with_constraints_is_not_plain_and_is_stored_whole() {
    let cage = constraint("cage cells=r1c1,r1c2 sum=3");
    for builder in [Layout::builder(9).rule(Rule::AntiKing), Layout::builder(9).constraint(cage)] {
        let layout = builder.build().unwrap();
        assert!(!layout.is_plain() && !layout.is_classic() && layout != Layout::classic());
        let stored = serde_json::to_string(&layout).unwrap();
        assert_eq!(serde_json::from_str::<Layout>(&stored).unwrap(), layout);
    }
}
