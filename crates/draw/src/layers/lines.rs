//! Lines through the middles of cells, and what stands at their ends.

use crate::geometry::{Point, centre, middle};
use crate::pen::{PAPER, Pen};
use maud::{Markup, html};
use nonet_grid::{Mark, Position};

const RING_RADIUS: i32 = 38;

pub(super) fn draw(marks: &[Mark]) -> Markup {
    let mut lines = Vec::from_iter(marks.iter().filter_map(|mark| match mark {
        Mark::Line { cells, stroke } => Some((Pen::from(stroke), cells)),
        _ => None,
    }));
    // Where lines share cells, the thinner one must show.
    lines.sort_by_key(|(pen, _)| -pen.width());
    html! {
        @for (pen, cells) in lines { (stroke(pen, cells)) }
        @for mark in marks {
            @match mark {
                Mark::Ring { cells, stroke } => (ring(stroke.into(), cells)),
                Mark::Diamond { cell, stroke } => (Pen::from(stroke).diamond(centre(*cell), 46)),
                _ => {}
            }
        }
        @for mark in marks {
            @if let Mark::Arrowhead { cells, stroke } = mark { (arrowhead(stroke.into(), *cells)) }
        }
    }
}

/// Where the line jumps over cells that are no part of it, it is a thin dotted arc.
fn stroke(pen: Pen, cells: &[Position]) -> Markup {
    let (mut line, mut jumps) = (String::new(), String::new());
    for stretch in cells.chunk_by(|&a, &b| (Point::of(a) - Point::of(b)).king_moves() <= 1) {
        // The repeated start makes a lone cell a dot.
        line += &format!("M{}", centre(stretch[0]));
        let rest = if stretch.len() == 1 { stretch } else { &stretch[1..] };
        line.extend(rest.iter().map(|&cell| format!("L{}", centre(cell))));
    }
    for pair in cells.windows(2) {
        if (Point::of(pair[0]) - Point::of(pair[1])).king_moves() > 1 {
            let (from, to) = (centre(pair[0]), centre(pair[1]));
            let bend = middle(pair) + (to - from).turned().with_length(60);
            jumps += &format!("M{from}Q{bend} {to}");
        }
    }
    html! {
        (pen.path(line))
        @if !jumps.is_empty() { (pen.with_width(3).dashed("1 7").path(jumps)) }
    }
}

/// A circle, or a pill round several cells. That is a wide line with a narrower white one on top.
fn ring(pen: Pen, cells: &[Position]) -> Markup {
    if let [cell] = *cells {
        return pen.circle(centre(cell), RING_RADIUS, PAPER);
    }
    html! {
        (stroke(pen.with_width(2 * RING_RADIUS + pen.width()), cells))
        (stroke(Pen::new(PAPER, 2 * RING_RADIUS - pen.width()), cells))
    }
}

fn arrowhead(pen: Pen, [before, last]: [Position; 2]) -> Markup {
    let direction = centre(last) - centre(before);
    let tip = centre(last) + direction.with_length(18);
    html! {
        (pen.path(format!("M{}L{tip}", centre(last))))
        (pen.arrowhead(tip, direction, 15))
    }
}
