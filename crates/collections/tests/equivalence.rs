//! Every disguise of a puzzle or a solution is seen through, and different ones stay apart.

use nonet_collections::grid::{
    BoxShape, ConstraintKind, Layout, LayoutBuilder, Position, Puzzle, Random, Rule, Shape,
};
use nonet_collections::strategy::conformance::{
    constrained_puzzles, oracle_solutions, planted, thinned,
};
use nonet_collections::strategy::{Limits, Strategy};
use nonet_collections::{Auditor, Examination, Fault, Fingerprint, Ledger, Splitter, Undecided};
use nonet_propagate::Propagate;

const REGIONS: &str = "aaabbbb aaabbbc daeeecc ddeeecc ddfegcc dffgggg dffffgg";

fn plain(side: usize, height: usize, width: usize) -> LayoutBuilder {
    Layout::builder(side).boxes(BoxShape::new(height, width))
}

fn jigsaw() -> LayoutBuilder {
    Layout::builder(7).regions(REGIONS.replace(' ', "").chars())
}

fn layouts() -> Vec<Layout> {
    let builders = [
        plain(8, 2, 4),
        plain(8, 4, 2),
        plain(8, 2, 2),
        plain(9, 3, 3),
        plain(9, 1, 1),
        plain(12, 3, 4),
        plain(16, 4, 4),
        jigsaw(),
        Layout::builder(9).rule(Rule::X),
        Layout::builder(9).rule(Rule::FallingDiagonal),
        Layout::builder(9).rule(Rule::Windoku),
        Layout::builder(9).rule(Rule::AntiKing),
        Layout::builder(8).rule(Rule::DisjointGroups),
        Layout::builder(9).house([0, 13, 26, 30]).house([5, 40, 77]),
        Shape::new(6, 8).builder(),
        Shape::new(9, 9).with_grids([Position::new(0, 0), Position::new(3, 6)]).builder(),
        Shape::new(8, 8).with_values(0..=7).with_outside([Position::new(9, 2)]).builder(),
    ];
    builders.map(|builder| builder.build().unwrap()).to_vec()
}

fn full_grid(layout: &Layout, seed: u64) -> Puzzle {
    let (random, mut solver) = (&mut Random::new(seed), Propagate::default().solver());
    loop {
        let mut cells = vec![0; layout.cell_count()];
        for digit in 1..=layout.side() as u8 {
            cells[random.below(layout.cell_count())] = digit;
        }
        if let Ok(grid) = solver.solve(Puzzle::new(layout.clone(), cells).unwrap().view()) {
            return grid.view().to_puzzle();
        }
    }
}

fn orientations(puzzle: &Puzzle) -> Vec<Puzzle> {
    let turned = |(layout, sources): (Layout, Vec<usize>)| match puzzle.view().marks() {
        Some(marks) => {
            Puzzle::from_marks(layout, Vec::from_iter(sources.iter().map(|&at| marks[at])))
        }
        None => Puzzle::new(layout, Vec::from_iter(sources.iter().map(|&at| puzzle.givens()[at]))),
    };
    puzzle.layout().orientations().map(|one| turned(one).unwrap()).collect()
}

/// Each of its orientations, shuffled.
fn disguises(puzzle: &Puzzle, random: &mut Random) -> Vec<Puzzle> {
    orientations(puzzle).iter().map(|turned| turned.view().scrambled(random)).collect()
}

fn are_equivalent(one: &Puzzle, other: &Puzzle) -> bool {
    let [one, other] = [one, other].map(|puzzle| Fingerprint::of(puzzle.view()));
    assert!(one.is_decided() && other.is_decided());
    one.is_equivalent_to(&other)
}

fn examine(puzzle: &Puzzle) -> Examination {
    let (mut solver, batch) = (Propagate::default().solver(), puzzle.view().into());
    Examination::of_batch_with_solutions(&mut *solver, batch, &Limits::none()).remove(0)
}

fn faults_against(puzzle: &Puzzle, other: &Puzzle) -> Vec<Fault> {
    let mut auditor = Auditor::new();
    auditor.exclude(0, &examine(other)).unwrap();
    let findings = auditor.judge(1, puzzle.view(), &examine(puzzle));
    findings.faults.into_iter().map(|(fault, _)| fault).collect()
}

/// Another puzzle with the same one solution.
fn with_a_blank(grid: &Puzzle) -> Puzzle {
    Puzzle::new(grid.layout().clone(), [&[0], &grid.givens()[1..]].concat()).unwrap()
}

fn from_formula(layout: LayoutBuilder, digit: impl Fn(usize, usize) -> usize) -> Puzzle {
    let layout = layout.build().unwrap();
    let cells = layout.grid_cells().map(|at| digit(at.row(), at.column()) as u8);
    Puzzle::new(layout.clone(), Vec::from_iter(cells)).unwrap()
}

#[test]
fn a_disguised_puzzle_or_solution_is_found_in_every_layout() {
    let random = &mut Random::new(1);
    for layout in layouts() {
        let grid = full_grid(&layout, 1);
        for percent in [2, 10, 40, 95] {
            let puzzle = thinned(&grid, percent, random);
            for copy in disguises(&puzzle, random) {
                assert!(are_equivalent(&puzzle, &copy), "{layout}: {puzzle}");
            }
        }
        let copies = disguises(&grid, random);
        assert_eq!(copies.len(), 8, "{layout}");
        for copy in copies {
            assert_eq!(faults_against(&copy, &grid), [Fault::Overlap], "{layout}");
            assert_eq!(
                faults_against(&with_a_blank(&copy), &grid),
                [Fault::SharedSolution],
                "{layout}"
            );
        }
        assert_eq!(faults_against(&full_grid(&layout, 2), &grid), [], "{layout}");
    }
}

#[test]
fn a_plain_7x7_has_too_few_solutions_for_a_shared_one_to_be_a_leak() {
    let grid = full_grid(&Layout::builder(7).build().unwrap(), 1);
    assert_eq!(faults_against(&with_a_blank(&grid), &grid), []);
}

#[test]
fn a_puzzle_turned_by_hand_is_found() {
    let turned = |cell: usize, side: usize| (side - 1 - cell % side) * side + cell / side;
    let regions = REGIONS.replace(' ', "").into_bytes();
    let pairs = [
        (Layout::builder(9).rule(Rule::X), Layout::builder(9).rule(Rule::X)),
        (Layout::builder(7).rule(Rule::X), Layout::builder(7).rule(Rule::X)),
        (Layout::builder(7), Layout::builder(7)),
        (plain(6, 2, 3).rule(Rule::FallingDiagonal), plain(6, 3, 2).rule(Rule::RisingDiagonal)),
        (jigsaw(), Layout::builder(7).regions((0..49).map(|cell| regions[turned(cell, 7)]))),
    ];
    for (before, after) in pairs {
        let puzzle = planted(&Propagate::default(), &before.build().unwrap(), 40, 1);
        let side = puzzle.layout().side();
        let copy = from_formula(after, |row, column| {
            puzzle.givens()[turned(row * side + column, side)].into()
        });
        assert!(are_equivalent(&puzzle, &copy), "{}", puzzle.layout());
    }
}

#[test]
fn a_move_that_breaks_the_rules_makes_another_puzzle() {
    for layout in [Layout::builder(9).rule(Rule::X), jigsaw()] {
        let puzzle = planted(&Propagate::default(), &layout.clone().build().unwrap(), 40, 1);
        let side = puzzle.layout().side();
        let swapped = |row: usize| if row < 2 { 1 - row } else { row };
        let other = from_formula(layout, |row, column| {
            puzzle.givens()[swapped(row) * side + column].into()
        });
        assert!(!are_equivalent(&puzzle, &other));
    }
}

#[test]
fn every_orientation_of_a_constraint_has_the_same_solutions_and_class() {
    let random = &mut Random::new(1);
    for (kind, seed) in ConstraintKind::ALL.chunks(1).zip(0..) {
        for puzzle in constrained_puzzles(kind, 12, seed) {
            let solution = oracle_solutions(puzzle.view(), 1).pop();
            let (class, copies) = (Fingerprint::of(puzzle.view()), orientations(&puzzle));
            for (copy, (_, sources)) in copies.iter().zip(puzzle.layout().orientations()) {
                if let Some(solution) = &solution {
                    let moved = Vec::from_iter(sources.iter().map(|&cell| solution[cell]));
                    assert!(copy.view().verify(&moved).is_ok(), "{puzzle:?}");
                }
            }
            let copy = copies[random.below(copies.len())].view().scrambled(random);
            assert!(class.is_equivalent_to(&Fingerprint::of(copy.view())), "{puzzle:?}");
        }
    }
}

#[test]
fn a_line_may_be_listed_from_either_end_unless_it_has_a_direction() {
    use ConstraintKind::*;
    let kinds = [
        Sandwich,
        Lunchbox,
        Between,
        Lockout,
        Entropic,
        Modular,
        Whisper,
        Renban,
        Zipper,
        Palindrome,
        RegionSum,
        DoubleArrow,
        Skyscraper,
        XSum,
    ];
    let layout = Layout::classic();
    let (grid, random) = (full_grid(&layout, 1), &mut Random::new(1));
    for kind in kinds {
        let lines = (0..20).filter_map(|_| layout.random_constraint(kind, grid.givens(), random));
        for line in lines.take(3) {
            let cells = line.cells();
            let opposite = |cell| {
                *cells.iter().zip(cells.iter().rev()).find(|(one, _)| **one == cell).unwrap().1
            };
            let [one, other] = [line.clone(), line.moved(opposite)].map(|line| {
                Puzzle::new(layout.with_constraints(vec![line]).unwrap(), grid.givens()).unwrap()
            });
            assert_eq!(
                are_equivalent(&one, &other),
                ![Skyscraper, XSum].contains(&kind),
                "{line:?}"
            );
        }
    }
}

#[test]
fn a_solution_is_shared_whatever_the_other_rules() {
    let grid = full_grid(&Layout::builder(9).rule(Rule::X).build().unwrap(), 1);
    let classic = Puzzle::new(Layout::classic(), grid.givens()).unwrap();
    let copy = classic.view().scrambled(&mut Random::new(1));
    assert_eq!(faults_against(&copy, &grid), [Fault::SharedSolution]);
}

/// These have so many automorphisms that trying every way to break their ties would never end.
#[test]
fn very_regular_puzzles_are_decided() {
    let random = &mut Random::new(1);
    let mut puzzles = vec![
        from_formula(plain(16, 4, 4), |row, column| ((row % 4 * 4 + row / 4) ^ column) + 1),
        from_formula(plain(31, 1, 1), |row, column| (row + column) % 31 + 1),
    ];
    for size in [4, 5, 6] {
        let (side, layout) = (size * size, || plain(size * size, size, size));
        let pattern = |row, column| (row * size + row / size + column) % side + 1;
        let kept: [&dyn Fn(usize, usize) -> bool; 6] = [
            &|_, _| true,
            &|row, _| row == 0,
            &|row, _| row < size,
            &|row, column| row == column,
            &|row, column| row / size == column / size,
            &|row, column| pattern(row, column) <= 2,
        ];
        puzzles.extend(kept.map(|is_kept| {
            from_formula(layout(), |row, column| {
                pattern(row, column) * usize::from(is_kept(row, column))
            })
        }));
    }
    let mut seen = Ledger::default();
    for puzzle in puzzles {
        assert!(are_equivalent(&puzzle, &puzzle.view().scrambled(random)), "{puzzle}");
        assert_eq!(seen.record(Fingerprint::of(puzzle.view()), ()), None, "{puzzle}");
    }
}

/// Rings of two cells and of three look alike to the search, which tries them in every order.
#[test]
fn a_puzzle_past_the_limit_is_undecided_and_never_clean() {
    let puzzle = from_formula(plain(126, 1, 1), |row, column| {
        let length = if column < 60 { 2 } else { 3 };
        usize::from(row == column || row == column / length * length + (column + 1) % length)
    });
    let (examination, mut auditor) = (examine(&puzzle), Auditor::new());
    let findings = auditor.judge(1, puzzle.view(), &examination);
    assert!(findings.faults.contains(&(Fault::Undecided, Undecided::TooRegular.to_string())));
    assert_eq!(auditor.exclude(2, &examination), Err(Undecided::TooRegular));
}

/// Too few classes would mean a wrong match, and too many a missed one. The 6×6 has 49 grids (Russell
/// and Jarvis), and 17 Latin squares once transposing is allowed.
#[test]
fn the_6x6_has_the_known_numbers_of_grids() {
    let first_lines = |row, column| if row * column == 0 { row + column + 1 } else { 0 };
    let first_box = |row, column| match (row, column) {
        (0, _) => column + 1,
        (1, ..3) => column + 4,
        (2, 0) => 2,
        _ => 0,
    };
    let starts = [
        (from_formula(plain(6, 1, 1), first_lines), 17),
        (from_formula(plain(6, 2, 3), first_box), 49),
    ];
    for (start, expected) in starts {
        let mut seen = Ledger::default();
        let grids = oracle_solutions(start.view(), usize::MAX).into_iter();
        let grids = grids.map(|cells| Puzzle::new(start.layout().clone(), cells).unwrap());
        let new = grids.filter(|grid| seen.record(Fingerprint::of(grid.view()), ()).is_none());
        assert_eq!(new.count(), expected);
    }
}

#[test]
fn a_split_keeps_disguised_solutions_together_and_others_apart() {
    let random = &mut Random::new(1);
    for layout in layouts() {
        let mut splitter = Splitter::default();
        for grid in [1, 2].map(|seed| full_grid(&layout, seed)) {
            for copy in disguises(&grid, random) {
                splitter.add(Some(&examine(&with_a_blank(&copy))), "");
            }
        }
        let parts = splitter.finish(&[1.0, 1.0], 1);
        assert_eq!(parts, [[parts[0]; 8], [1 - parts[0]; 8]].concat(), "{layout}");
    }
}
