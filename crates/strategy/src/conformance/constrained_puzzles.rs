//! Seeded small puzzles under every kind of constraint.

use super::oracle::fill;
use nonet_grid::rules::{BlackDot, WhiteDot, Xv};
use nonet_grid::{
    BoxShape, Constraint, ConstraintKind, DigitSet, Layout, LayoutBuilder, Position, Puzzle,
    Random, Rule, Shape,
};

/// How many layouts the puzzles go through. The first seven are usual squares.
pub(super) const LAYOUTS: usize = 12;

/// `count` seeded puzzles that each use those of `kinds` that fit their layout, with no, one or many
/// solutions. A few have givens that break a constraint. They are small enough for the
/// [oracle](super::oracle_solutions).
pub fn constrained_puzzles(kinds: &[ConstraintKind], count: usize, seed: u64) -> Vec<Puzzle> {
    let sample = |index: usize| {
        let random = &mut Random::for_item(seed, index as u64);
        let (builder, blanks) = houses(index);
        let (layout, solution) = filled_layout(builder, kinds, random);
        let mut constraints = Vec::new();
        for &kind in kinds {
            constraints.extend(exempting_marks(kind, &layout, &solution));
            // Up to three of each kind, and nearly all are true of the grid.
            for _ in 0..=random.below(3) {
                let grid = if random.below(10 * kinds.len()) > 0 { &solution[..] } else { &[] };
                constraints.extend(layout.random_constraint(kind, grid, random));
            }
        }
        let layout = layout.with_constraints(constraints).expect("the constraints fit");
        dig(layout, &solution, blanks, index % 4 == 3, random)
    };
    (0..count).map(sample).collect()
}

/// A layout of houses, and as many blanks as leave those alone some hundreds of solutions.
fn houses(index: usize) -> (LayoutBuilder, usize) {
    let regions = "aaabb aabbb ccccd ecddd eeeed".replace(' ', "");
    let outside = (0..12).map(|place| Position::new(5 + place / 4, place % 4));
    match index % LAYOUTS {
        0 => (Layout::builder(4), 16),
        1 => (Layout::builder(4), 13),
        2 => (Layout::builder(5).regions(regions.chars()), 20),
        3 => (Layout::builder(6).boxes(BoxShape::new(2, 2)), 25),
        4 => (Layout::builder(9), 50),
        5 | 6 => (Layout::builder(6), 25),
        7 => (Shape::new(4, 6).with_values(0..=5).builder(), 17),
        8 => (Shape::new(4, 4).with_values(1..=6).builder(), 7),
        9 => (Shape::new(3, 4).with_values(2..=4).with_houses(false).builder(), 6),
        10 => (Shape::new(4, 4).with_grids([0, 2].map(|at| Position::new(at, at))).builder(), 22),
        _ => (Shape::new(4, 4).with_values(0..=4).with_outside(outside).builder(), 6),
    }
}

/// The houses with those rules among `kinds` that fit them, and a full grid. That obeys as many of
/// the rules as a short search finds one for.
fn filled_layout(
    mut builder: LayoutBuilder,
    kinds: &[ConstraintKind],
    random: &mut Random,
) -> (Layout, Vec<u8>) {
    let mut obeyed = builder.clone().build().expect("the houses fit");
    let mut solution = some_grid(&obeyed, random).expect("the houses can be filled");
    // No random grid obeys a doppelgänger, so the grid is made for it.
    let is_rare = |kind: &&ConstraintKind| **kind == ConstraintKind::Doppelganger;
    let rare =
        kinds.iter().find(is_rare).and_then(|&kind| obeyed.random_constraint(kind, &[], random));
    if let Some(layout) = rare.and_then(|rare| obeyed.with_constraints(vec![rare]).ok()) {
        solution = some_grid(&layout, random).unwrap_or(solution);
    }
    for &rule in Rule::ALL {
        let Some(kind) = rule.constraint_kind().filter(|kind| kinds.contains(kind)) else {
            continue;
        };
        let Ok(stricter) = obeyed.to_builder().rule(rule).build() else { continue };
        builder = builder.rule(rule);
        if exempting_marks(kind, &obeyed, &solution).is_empty()
            && let Some(grid) = some_grid(&stricter, random)
        {
            (obeyed, solution) = (stricter, grid);
        }
    }
    (builder.build().expect("the rules fit"), solution)
}

/// A search in random order, which gives up soon. It narrows a digit only when the houses do, or a
/// primitive is broken outright.
fn some_grid(layout: &Layout, random: &mut Random) -> Option<Vec<u8>> {
    let primitives = layout.primitives();
    let mut of_cell = vec![Vec::new(); layout.cell_count()];
    for primitive in &primitives {
        primitive.cells().into_iter().for_each(|cell| of_cell[cell].push(primitive));
    }
    (0..8).find_map(|_| {
        let mut givens = vec![0; layout.cell_count()];
        for _ in 0..layout.side() / 2 {
            givens[random.below(layout.cell_count())] = 1 + random.below(layout.side()) as u8;
        }
        let (mut tries, mut last) = (0..1500, vec![0; givens.len()]);
        let may_extend = |grid: &[u8]| {
            // Only a digit that is new since the last grid can have broken anything.
            let new = (0..grid.len()).filter(|&cell| grid[cell] != last[cell] && grid[cell] != 0);
            let is_broken = new.flat_map(|cell| &of_cell[cell]).any(|one| one.is_broken_by(grid));
            last.copy_from_slice(grid);
            tries.next().is_some() && !is_broken
        };
        let seeded = Puzzle::new(layout.clone(), givens).expect("the digits fit");
        fill(seeded.view(), 1, may_extend).pop()
    })
}

fn dig(
    layout: Layout,
    solution: &[u8],
    blanks: usize,
    has_marks: bool,
    random: &mut Random,
) -> Puzzle {
    let mut marks: Vec<DigitSet> = solution.iter().map(|&digit| DigitSet::single(digit)).collect();
    for &cell in &random.permutation(solution.len())[..blanks] {
        let struck = DigitSet::single(1 + random.below(layout.side()) as u8) - marks[cell];
        marks[cell] = DigitSet::up_to(layout.side()) - struck;
    }
    let givens: Vec<u8> = marks.iter().map(|digits| digits.only().unwrap_or(0)).collect();
    let puzzle =
        if has_marks { Puzzle::from_marks(layout, marks) } else { Puzzle::new(layout, givens) };
    puzzle.expect("the digits fit")
}

/// The marks that the `grid` needs if it is to obey a negative rule.
fn exempting_marks(kind: ConstraintKind, layout: &Layout, grid: &[u8]) -> Vec<Constraint> {
    let beside = |cell| [(0, 1), (1, 0)].map(|step| Some([cell, layout.step(cell, step)?]));
    let mark = |cells: [Position; 2]| -> Option<Constraint> {
        let [a, b] = cells.map(|cell| layout.value(grid[layout.cell_at(cell)]) as u8);
        match kind {
            ConstraintKind::NegativeWhite if a.abs_diff(b) == 1 => {
                Some(WhiteDot { cells, difference: 1 }.into())
            }
            ConstraintKind::NegativeBlack if a.max(b) == 2 * a.min(b) => {
                Some(BlackDot { cells, ratio: 2 }.into())
            }
            ConstraintKind::NegativeXv if matches!(a + b, 5 | 10) => {
                Some(Xv { cells, sum: a + b }.into())
            }
            _ => None,
        }
    };
    layout.grid_cells().flat_map(beside).flatten().filter_map(mark).collect()
}
