//! Clues outside the grid: beside a row or a column, or with an arrow along a diagonal.

use crate::geometry::{Point, point};
use crate::pen::{self, INK, Pen};
use maud::{Markup, html};
use nonet_grid::{Layout, Mark, Position};

const DIAGONALS: [Point; 4] = [point(1, 1), point(-1, 1), point(1, -1), point(-1, -1)];
const ARROW: Pen = Pen::new(INK, 3);

pub(super) struct Clue {
    /// The column and row, outside the grid, in which it stands.
    place: Point,
    /// The step from one cell of its line to the next.
    step: Point,
    label: String,
}

pub(super) fn place(layout: &Layout, marks: &[Mark]) -> Vec<Clue> {
    let mut clues: Vec<Clue> = Vec::new();
    for mark in marks {
        let Mark::Outside { cells, label } = mark else { continue };
        let (first, step) = (Point::of(cells[0]), direction(cells, layout));
        // One whose place is taken moves further out along its own line.
        let mut place = first - step;
        while place.is_in_grid(layout) || clues.iter().any(|other| other.place == place) {
            place = place - step;
        }
        clues.push(Clue { place, step, label: label.clone() });
    }
    clues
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

/// How many cells the clues reach past the cells, which lie before the column and the row of `end`.
pub(super) fn depth(clues: &[Clue], end: Point) -> i32 {
    let lines = clues.iter().flat_map(|clue| [(clue.place.x, end.x), (clue.place.y, end.y)]);
    lines.map(|(line, end)| (-line).max(line + 1 - end)).fold(0, Ord::max)
}

pub(super) fn draw(clues: &[Clue]) -> Markup {
    html! {
        @for &Clue { place, step, ref label } in clues {
            @let at = place.centre();
            @if DIAGONALS.contains(&step) {
                (pen::text(at - step * 2, 40, INK, label))
                (ARROW.path(format!("M{}L{}", at + step * 23, at + step * 43)))
                (ARROW.arrowhead(at + step * 43, step, 8))
            } @else {
                (pen::text(at + step * 8, if label.len() > 3 { 38 } else { 44 }, INK, label))
            }
        }
    }
}
