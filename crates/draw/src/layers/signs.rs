//! Signs in one cell, on the edge between two, or at the corner of four.

use crate::geometry::{Area, Point, centre, middle, point};
use crate::pen::{self, DARK_GREY, INK, PAPER, Pen};
use maud::{Markup, html};
use nonet_grid::{Mark, Position};

const RING: Pen = Pen::new(INK, 3);

/// What lies under the lines and the digits.
pub(super) fn in_cells(marks: &[Mark]) -> Markup {
    let mut shades = Vec::from_iter(marks.iter().filter_map(|mark| match mark {
        Mark::Shade { cells, colour, inset } => Some((*inset, cells, colour)),
        _ => None,
    }));
    // Where shades share cells, the smaller one must show.
    shades.sort_by_key(|&(inset, ..)| inset);
    html! {
        @for (inset, cells, colour) in shades {
            (pen::fill(&Area::new(cells.iter().copied()).outline(inset), colour))
        }
        @for mark in marks {
            @match *mark {
                Mark::Disc { cell, colour, radius } => (RING.with_width(0).circle(centre(cell), radius, colour)),
                Mark::Chevron { cell, beside, points_out } => {
                    @let (step, outwards) = (Point::of(beside) - Point::of(cell), if points_out { 1 } else { -1 });
                    @let tip = centre(cell) + step * (39 + 4 * outwards);
                    (Pen::new(DARK_GREY, 3).arrowhead(tip, step * outwards, 8))
                }
                _ => {}
            }
        }
    }
}

/// What lies over the walls.
pub(super) fn between_cells(marks: &[Mark]) -> Markup {
    let mut places: Vec<Point> = Vec::new();
    // Several signs on one edge stand side by side along it.
    let mut place = |cells: &[Position]| {
        let at = middle(cells);
        let earlier = places.iter().filter(|&&other| other == at).count() as i32;
        places.push(at);
        let along = (centre(cells[cells.len() - 1]) - centre(cells[0])).turned();
        at + along.with_length(28) * (if earlier % 2 == 0 { -1 } else { 1 } * ((earlier + 1) / 2))
    };
    html! {
        @for mark in marks {
            @match mark {
                Mark::Dot { cells, ring, is_black, label } => (dot(place(cells), ring.into(), *is_black, label)),
                Mark::Letter { cells, text } => (pen::label(place(cells), 32, text)),
                Mark::Sign { cells } => (greater_than(place(cells), *cells)),
                Mark::Corner { cells, digits } => (quadruple(place(cells), digits)),
                _ => {}
            }
        }
    }
}

fn dot(at: Point, ring: Pen, is_black: bool, label: &str) -> Markup {
    let (fill, ink) = if is_black { (INK, PAPER) } else { (PAPER, INK) };
    html! {
        (ring.circle(at, [11, 15, 19][label.len().min(2)], fill))
        @if !label.is_empty() { (pen::text(at, 21, ink, label)) }
    }
}

fn greater_than(at: Point, [higher, lower]: [Position; 2]) -> Markup {
    let direction = centre(lower) - centre(higher);
    html! {
        (RING.with_width(0).circle(at, 15, PAPER))
        (RING.with_width(4).arrowhead(at + direction.with_length(6), direction, 12))
    }
}

fn quadruple(at: Point, digits: &[u8]) -> Markup {
    let rows: Vec<&[u8]> = digits.chunks(2).collect();
    html! {
        (RING.with_width(2).circle(at, 27, PAPER))
        @for (number, row) in rows.iter().enumerate() {
            @let down = 20 * number as i32 - 10 * (rows.len() as i32 - 1);
            @let row: Vec<String> = row.iter().map(u8::to_string).collect();
            @let row = row.join(" ");
            (pen::text(at + point(0, down), if row.len() > 3 { 15 } else { 20 }, INK, row))
        }
    }
}
