//! Clues outside the grid: beside a row or a column, or with an arrow along a diagonal. One whose
//! place is taken moves further out along its own line.

use super::Marked;
use super::scene::Scene;
use crate::figure::{Layer, Shape};
use crate::geometry::{CELL, Point, Rect, point};
use crate::pen::{DARK_GREY, INK};
use crate::text;
use nonet_grid::{Layout, Mark, Position, Stroke};
use std::collections::BTreeSet;

const DIAGONALS: [Point; 4] = [point(1, 1), point(-1, 1), point(1, -1), point(-1, -1)];
const ARROW: Stroke = Stroke::new(INK, 3);
/// How far a clue may move out, and by how much at a time.
const FURTHEST: i32 = 3 * CELL;
const SLIDE: usize = 6;

pub(super) fn draw(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    let mut clues = Vec::from_iter(marks.iter().filter_map(|&(clue, mark)| match mark {
        Mark::Outside { cells, label } => {
            Some((clue, Point::of(cells[0]), direction(cells, scene.layout), label))
        }
        _ => None,
    }));
    // A diagonal is the harder to follow from afar, so its clue gets the nearer place.
    clues.sort_by_key(|(_, _, step, _)| !DIAGONALS.contains(step));
    for (clue, first, step, label) in clues {
        let drawn = match DIAGONALS.contains(&step) {
            true => diagonal(scene, clue, first, step, label),
            false => straight(scene, clue, first, step, label),
        };
        scene.crowded.extend(drawn.is_none().then_some(clue));
    }
}

/// Names the rows and columns, so that the cells of a clue in words can be found.
pub(super) fn name_lines(scene: &mut Scene<'_>) {
    let layout = scene.layout;
    let cells =
        Vec::from_iter((0..layout.cell_count()).map(|cell| Point::of(layout.position(cell))));
    let rows = BTreeSet::from_iter(cells.iter().map(|cell| cell.y));
    let columns = BTreeSet::from_iter(cells.iter().map(|cell| cell.x));
    // They stand beyond all the clues.
    let (corner, middle) = (scene.bounds.min, |line: i32| line * CELL + CELL / 2);
    let rows = rows.into_iter().map(|y| (format!("r{}", y + 1), point(corner.x - 28, middle(y))));
    let columns =
        columns.into_iter().map(|x| (format!("c{}", x + 1), point(middle(x), corner.y - 16)));
    for (name, at) in rows.chain(columns) {
        scene.bounds = scene.bounds.union(Rect::around(at, text::half_size(&name, 22)).grown(2));
        scene.add(Layer::Signs, None, Shape::text(at, 22, name)).fill(DARK_GREY);
    }
}

fn direction(cells: &[Position], layout: &Layout) -> Point {
    let first = Point::of(cells[0]);
    match cells.get(1) {
        Some(&second) => Point::of(second) - first,
        // A diagonal of one cell cuts a corner.
        None => {
            let leaves = |step: Point| !(first + step).is_in_grid(layout);
            let cuts = DIAGONALS.into_iter().find(|&step| leaves(step) && leaves(-step));
            cuts.unwrap_or(DIAGONALS[0])
        }
    }
}

/// Takes all the `parts`, moved as little as need be against `step`, and returns how far that is.
/// They never move onto or past a cell.
fn take(scene: &mut Scene<'_>, parts: &[Rect], step: Point) -> Option<Point> {
    let moved =
        |by: Point| parts.iter().map(move |part| Rect { min: part.min + by, max: part.max + by });
    let is_outside =
        |&by: &Point| !moved(by).flat_map(Rect::cells).any(|cell| cell.is_cell(scene.layout));
    let mut moves =
        (0..FURTHEST).step_by(SLIDE).map(|length| step * -length).take_while(is_outside);
    let by = moves.find(|&by| moved(by).all(|part| scene.room.is_free(part)))?;
    for part in moved(by) {
        scene.room.take(part);
        scene.bounds = scene.bounds.union(part.grown(2));
    }
    Some(by)
}

fn straight(
    scene: &mut Scene<'_>,
    clue: usize,
    first: Point,
    step: Point,
    label: &str,
) -> Option<()> {
    let size = if text::width(label, 42) < CELL - 16 { 42 } else { 34 };
    // The room above and below is for brackets, and that at the sides keeps two numbers apart.
    let half = text::half_size(label, size) + point(size / 5, size / 5);
    let depth = if step.x == 0 { half.y } else { half.x };
    let at = first.centre() - step * (CELL / 2 + depth + 8);
    let by = take(scene, &[Rect::around(at, half)], step)?;
    scene.add(Layer::Signs, Some(clue), Shape::text(at + by, size, label)).fill(INK);
    Some(())
}

fn diagonal(
    scene: &mut Scene<'_>,
    clue: usize,
    first: Point,
    step: Point,
    label: &str,
) -> Option<()> {
    const SIZE: i32 = 36;
    let (corner, half) =
        (first.centre() - step * (CELL / 2), text::half_size(label, SIZE) + point(2, 3));
    // The number stays near its corner, so that two fit beside one cell.
    let is_above_or_below = (first - point(step.x, 0)).is_in_grid(scene.layout);
    let away = if is_above_or_below { point(27, 26 + half.y) } else { point(26 + half.x, 28) };
    let at = corner - point(step.x * away.x, step.y * away.y);
    let [tail, tip] = [corner - step * 24, corner - step * 7];
    let by = take(scene, &[Rect::around(at, half), Rect::holding([tail, tip]).grown(2)], step)?;
    let clue = Some(clue);
    scene.add(Layer::Signs, clue, Shape::text(at + by, SIZE, label)).fill(INK);
    scene.add(Layer::Signs, clue, Shape::Lines(vec![vec![tail + by, tip + by]])).stroke(ARROW);
    scene.add(Layer::Signs, clue, Shape::arrowhead(tip + by, step, 8)).stroke(ARROW);
    Some(())
}
