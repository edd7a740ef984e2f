//! Every strategy finds the same solutions, on seeded puzzles of every kind of layout.

use nonet::grid::{BoxShape, LayoutBuilder, Rule};
use nonet::strategy::conformance::sample_puzzles;
use nonet::{Count, Layout, Limits, Puzzle, SolveError, Solver};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

const LIMIT: u64 = 40;
const WITH_OPTIONS: [&str; 3] =
    ["propagate:rules=naked", "propagate:rules=hidden", "sat:engine=native"];

/// The count and, if that is exact, the solutions. Each is checked to be right and new.
fn answer(
    solver: &mut dyn Solver,
    puzzle: &Puzzle,
) -> Result<(Count, BTreeSet<Vec<u8>>), SolveError> {
    let mut found = BTreeSet::new();
    let mut keep = |cells: &[u8]| {
        assert_eq!(puzzle.view().verify(cells), Ok(()), "{puzzle:?}");
        assert!(found.insert(cells.to_vec()), "a solution of {puzzle:?} came twice");
        ControlFlow::Continue(())
    };
    let count = solver.search(puzzle.view(), &Limits::solutions(LIMIT), Some(&mut keep)).count()?;
    Ok((count, if count == Count::AtLeast(LIMIT) { BTreeSet::new() } else { found }))
}

/// A third of the puzzles have pencil marks.
fn all_agree_on(layouts: impl IntoIterator<Item = LayoutBuilder>) {
    let specs = crate::complete_strategies().chain(WITH_OPTIONS);
    let mut solvers: Vec<_> = specs.map(|spec| (spec, crate::solver(spec))).collect();
    let mut met_none_one_many = [false; 3];
    for layout in layouts.into_iter().map(|builder| builder.build().unwrap()) {
        for puzzle in sample_puzzles(&layout, 24, 2024) {
            let expected = answer(&mut *solvers[0].1, &puzzle).unwrap();
            let (Count::Exactly(count) | Count::AtLeast(count)) = expected.0;
            met_none_one_many[count.min(2) as usize] = true;
            for (spec, solver) in &mut solvers[1..] {
                let found = answer(&mut **solver, &puzzle);
                assert_eq!(found.as_ref(), Ok(&expected), "{spec} on {puzzle:?}");
            }
        }
    }
    assert_eq!(met_none_one_many, [true; 3]);
}

fn boxes(side: usize, height: usize, width: usize) -> LayoutBuilder {
    Layout::builder(side).boxes(BoxShape::new(height, width))
}

#[test]
fn square_boxes() {
    all_agree_on([boxes(4, 2, 2), boxes(9, 3, 3)]);
}

#[test]
fn rectangular_boxes() {
    all_agree_on([boxes(6, 2, 3), boxes(8, 4, 2), boxes(10, 2, 5), boxes(5, 1, 5)]);
}

#[test]
fn short_boxes() {
    all_agree_on([boxes(6, 2, 2), boxes(6, 1, 3), boxes(6, 2, 1), boxes(4, 1, 1)]);
    all_agree_on([boxes(12, 3, 3)]);
}

#[test]
fn regions() {
    let regions = |side, text: &str| Layout::builder(side).regions(text.replace(' ', "").chars());
    all_agree_on([
        regions(6, "aaabbb aaabbb cccddd ccdddf ceefff eeeeff"),
        regions(6, "aabbcc daabbc ddeeff gdheef gghhif jjjiii"),
        Layout::builder(5).regions((0..25).map(|cell| (cell / 5 + cell) % 5)),
    ]);
}

#[test]
fn diagonals_and_windows() {
    all_agree_on([
        Layout::builder(6).rule(Rule::X),
        Layout::builder(9).rule(Rule::X),
        Layout::builder(9).rule(Rule::Windoku),
        boxes(6, 1, 2).rule(Rule::X).house([1, 9, 17, 30]),
    ]);
}
