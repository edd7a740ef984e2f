//! Signs on the edge between two cells, just inside an edge, or at the corner of four cells.

use super::Marked;
use super::scene::Scene;
use crate::figure::{Layer, Shape};
use crate::geometry::{Point, Rect, centre, middle, point};
use crate::pen::{INK, PAPER};
use crate::text;
use nonet_grid::{Mark, Position, Stroke};
use std::collections::HashMap;

/// A dot's colour is its meaning, so it is not the ink's or the paper's, which a page may change.
const BLACK: &str = "#000";
const WHITE: &str = "#fefefe";

const RIM: Stroke = Stroke::new(INK, 3);
const CHEVRON: Stroke = Stroke::new("#555b66", 3);
const CORNER_RADIUS: i32 = 25;
/// How far from the middle of its edge a sign may stand, and how far apart several do.
const FURTHEST: i32 = 30;
const APART: i32 = 28;

pub(super) fn draw(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    // The signs that can move least come first.
    for &(clue, mark) in marks {
        if let Mark::Corner { cells, digits } = mark {
            corner(scene, clue, middle(cells), digits);
        }
    }
    let on_edges = Vec::from_iter(marks.iter().filter_map(|&(clue, mark)| match *mark {
        Mark::Dot { cells, .. } | Mark::Letter { cells, .. } | Mark::Sign { cells } => {
            Some((clue, mark, cells))
        }
        _ => None,
    }));
    // How many signs each edge has, and how many of them are placed.
    let mut counts: HashMap<Point, (i32, i32)> = HashMap::new();
    on_edges.iter().for_each(|(.., cells)| counts.entry(middle(cells)).or_default().0 += 1);
    for (clue, mark, cells) in on_edges {
        let (count, placed) = counts.entry(middle(&cells)).or_default();
        let shift = (2 * *placed + 1 - (*count).min(3)) * APART / 2;
        *placed += 1;
        on_edge(scene, clue, mark, cells, shift);
    }
    for &(clue, mark) in marks {
        if let Mark::Chevrons { cell, point_out } = *mark {
            chevrons(scene, clue, cell, point_out);
        }
    }
}

/// Places of a size along an edge that lies `across` a step, the nearest to `shift` from `at` first.
fn along(at: Point, across: Point, half: Point, shift: i32) -> impl Iterator<Item = Rect> {
    let mut shifts = Vec::from_iter(-FURTHEST..=FURTHEST);
    shifts.sort_by_key(|other| (other - shift).abs());
    let way = point(across.y.signum().abs(), across.x.signum().abs());
    shifts.into_iter().map(move |shift| Rect::around(at + way * shift, half))
}

fn on_edge(scene: &mut Scene<'_>, clue: usize, mark: &Mark, cells: [Position; 2], shift: i32) {
    let direction = centre(cells[1]) - centre(cells[0]);
    let reach = match mark {
        Mark::Dot { label, .. } => [13, 16, 18, 21][label.len().min(3)],
        _ => 14,
    };
    let Some(place) =
        scene.place(clue, along(middle(&cells), direction, point(reach, reach), shift))
    else {
        return;
    };
    let (at, clue) = (place.centre(), Some(clue));
    match *mark {
        Mark::Dot { is_black, ref label, .. } => {
            let (fill, ink) = if is_black { (BLACK, WHITE) } else { (WHITE, BLACK) };
            scene.add(Layer::Signs, clue, Shape::circle(at, reach - 2)).fill(fill).stroke(RIM);
            if !label.is_empty() {
                scene.add(Layer::Signs, clue, Shape::text(at, 20, label)).fill(ink);
            }
        }
        Mark::Letter { text, .. } => {
            scene.add(Layer::Signs, clue, Shape::Rounded(place, 8)).fill(PAPER);
            scene.add(Layer::Signs, clue, Shape::text(at, 32, text)).fill(INK);
        }
        _ => {
            let sign = Shape::arrowhead(at + direction.with_length(5), direction, 10);
            scene.add(Layer::Signs, clue, Shape::Rounded(place, 8)).fill(PAPER);
            scene.add(Layer::Signs, clue, sign).stroke(Stroke::new(INK, 4));
        }
    }
}

fn chevrons(scene: &mut Scene<'_>, clue: usize, cell: Position, point_out: bool) {
    for by in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
        let beside = scene.layout.step(cell, by);
        if beside.is_none_or(|beside| scene.chevrons.contains(&(beside, point_out))) {
            continue;
        }
        let step = point(by.1 as i32, by.0 as i32);
        let half = if step.x == 0 { point(11, 6) } else { point(6, 11) };
        if let Some(place) = scene.place(clue, along(centre(cell) + step * 38, step, half, 0)) {
            let direction = if point_out { step } else { -step };
            // An outline would run through it.
            if scene.outlined.contains(&Point::of(cell)) {
                scene.add(Layer::Signs, Some(clue), Shape::Rounded(place, 3)).fill(PAPER);
            }
            let shape = Shape::arrowhead(place.centre() + direction * 4, direction, 9);
            scene.add(Layer::Signs, Some(clue), shape).stroke(CHEVRON);
        }
    }
}

fn corner(scene: &mut Scene<'_>, clue: usize, at: Point, digits: &[u8]) {
    let fitting = (digits.len() <= 4).then_some(Rect::square(at, CORNER_RADIUS + 1));
    if scene.place(clue, fitting).is_none() {
        return;
    }
    let circle = Shape::circle(at, CORNER_RADIUS);
    scene.add(Layer::Signs, Some(clue), circle).fill(PAPER).stroke(Stroke::new(INK, 2));
    let rows = digits.chunks(2).map(|row| Vec::from_iter(row.iter().map(u8::to_string)).join(" "));
    let rows = Vec::from_iter(rows);
    let widest = rows.iter().map(|row| text::width(row, 100)).max().unwrap_or(0);
    let size = match rows.len() {
        1 => (4000 / widest.max(1)).min(26),
        _ => (3400 / widest.max(1)).min(21),
    };
    for (row, down) in rows.iter().zip(if rows.len() == 1 { [0, 0] } else { [-9, 9] }) {
        scene.add(Layer::Signs, Some(clue), Shape::text(at + point(0, down), size, row)).fill(INK);
    }
}
