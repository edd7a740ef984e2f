//! Rows, columns, boxes, regions, diagonals and tinted cells.

use super::scene::Scene;
use super::{Clue, Marked, Subject};
use crate::figure::{Layer, Shape};
use crate::geometry::{Area, CELL, Point, point};
use crate::pen::INK;
use nonet_grid::{House, HouseKind, Layout, Mark, Stroke};

const WINDOW: &str = "#7fa6d4";
const TINTS: [&str; 9] = [
    "#f2b418", "#3fa0e8", "#45b872", "#ea6fa4", "#9377e0", "#f0793a", "#22c3c3", "#b5c92e",
    "#a5825f",
];
const DIAGONAL: Stroke = Stroke::new("#4f9ddb", 3);
const BETWEEN_CELLS: Stroke = Stroke::new("#8d929b", 2);

/// Large grids are shown smaller, so their walls are drawn thicker.
pub(super) fn wall_width(layout: &Layout) -> i32 {
    (layout.width().max(layout.height()) as i32 / 2).max(6)
}

fn of_kind(layout: &Layout, kind: HouseKind) -> impl Iterator<Item = &House> {
    layout.houses().iter().filter(move |house| house.kind() == kind)
}

pub(super) fn diagonals(layout: &Layout) -> impl Iterator<Item = Vec<Point>> {
    let points =
        |house: &House| layout.positions(house.cells()).into_iter().map(Point::of).collect();
    of_kind(layout, HouseKind::Diagonal).map(points)
}

/// Extra houses are tinted. They get letters if they overlap or are in pieces, and so do regions.
/// Disjoint groups cover the whole grid, so they are named in the caption instead.
pub(super) fn clues(layout: &Layout) -> Vec<Clue<'_>> {
    let is_extra = |&&house: &&usize| layout.houses()[house].kind() == HouseKind::Extra;
    let is_shared = |&cell: &usize| layout.houses_of(cell).iter().filter(is_extra).nth(1).is_some();
    let mut clues = Vec::new();
    for house in of_kind(layout, HouseKind::Region).chain(of_kind(layout, HouseKind::Extra)) {
        let (cells, is_extra) = (layout.positions(house.cells()), house.kind() == HouseKind::Extra);
        let mut marks =
            Vec::from_iter(is_extra.then(|| Mark::Shade { cells: cells.clone(), colour: None }));
        if Area::new(cells.iter().copied()).pieces().len() > 1
            || is_extra && house.cells().iter().any(is_shared)
        {
            marks.push(Mark::Order { lists: cells.iter().map(|&cell| vec![cell]).collect() });
        }
        if !marks.is_empty() {
            let name = if is_extra { "extra region" } else { "region" };
            clues.push(Clue { subject: Subject::House(name, cells), marks });
        }
    }
    clues
}

pub(super) fn draw(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    let layout = scene.layout;
    for window in of_kind(layout, HouseKind::Window) {
        let shape = Shape::Loops(Area::new(layout.positions(window.cells())).outline(0));
        scene.add(Layer::Shades, None, shape).fill(WINDOW);
    }
    let mut tints = 0;
    for &(clue, mark) in marks {
        let Mark::Shade { cells, colour } = mark else { continue };
        // The gap keeps two that touch apart in black and white.
        let (colour, gap) = colour.map_or((TINTS[tints % TINTS.len()], 5), |colour| (colour, 0));
        tints += usize::from(gap > 0);
        let shape = Shape::Loops(Area::new(cells.iter().copied()).outline(gap));
        scene.add(Layer::Shades, Some(clue), shape).fill(colour);
    }
    for diagonal in diagonals(layout) {
        if let [first, .., last] = diagonal[..] {
            let to_corner = (last - first).with_length(CELL * 7 / 10);
            let ends = vec![first.centre() - to_corner, last.centre() + to_corner];
            scene.add(Layer::Rings, None, Shape::Lines(vec![ends])).stroke(DIAGONAL);
        }
    }
    walls(scene);
}

/// Thin lines between all cells, and thick ones round each box or region and each grid.
fn walls(scene: &mut Scene<'_>) {
    let (layout, size) = (scene.layout, scene.layout.grid_size());
    let (down, across) =
        (point(0, size.height() as i32 * CELL), point(size.width() as i32 * CELL, 0));
    let (mut thin, mut thick) = (Vec::new(), Vec::new());
    for corner in layout.grids().iter().map(|&first| Point::of(first) * CELL) {
        let inside = |length: i32| (CELL..length).step_by(CELL as usize);
        let line = |start: Point, way: Point| vec![corner + start, corner + start + way];
        thin.extend(inside(across.x).map(|x| line(point(x, 0), down)));
        thin.extend(inside(down.y).map(|y| line(point(0, y), across)));
        thick.push(vec![corner, corner + across, corner + across + down, corner + down]);
    }
    for cell in layout.grid_cell_count()..layout.cell_count() {
        let square = Area::new([layout.position(cell)]).outline(0).concat();
        thin.push([&square[..], &square[..1]].concat());
    }
    let boxes = of_kind(layout, HouseKind::Box).filter(|house| house.cells().len() > 1);
    for house in boxes.chain(of_kind(layout, HouseKind::Region)) {
        thick.extend(Area::new(layout.positions(house.cells())).outline(0));
    }
    scene.add(Layer::Walls, None, Shape::Lines(thin)).stroke(BETWEEN_CELLS);
    scene.add(Layer::Walls, None, Shape::Loops(thick)).stroke(Stroke::new(INK, wall_width(layout)));
}
