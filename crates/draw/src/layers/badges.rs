//! Shapes that fill most of a cell: discs, squares, rings, pills and diamonds. Those that share a
//! cell lie within each other, and equal ones are one, like the circle of two arrows.

use super::Marked;
use super::room::{LEVELS, Levels};
use super::scene::Scene;
use crate::figure::{Layer, Shape};
use crate::geometry::{CELL, Point, Rect, STEPS, centre};
use crate::pen::PAPER;
use nonet_grid::{Mark, Stroke};
use std::collections::{HashMap, HashSet};

/// How far a badge reaches from the middle of its cell, alone and at each level among others.
const ALONE: i32 = 36;
const NESTED: [i32; LEVELS] = [41, 32, 23];

/// From the outermost in. A square would stick out of a disc, and a disc would cover a ring's lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Form {
    Square,
    Pill,
    Diamond,
    Ring,
    Disc,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Badge {
    form: Form,
    /// The middles of its first and last cells.
    ends: [Point; 2],
    /// A filled one has only the colour.
    stroke: Stroke,
}

/// Where a badge ends, and so where its own line does.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    badge: Badge,
    reach: i32,
}

impl Edge {
    pub(super) fn is_filled(self) -> bool {
        matches!(self.badge.form, Form::Square | Form::Disc)
    }

    /// Whether a line of this `width` that ends `at` a place would show inside the badge.
    pub(super) fn holds(self, at: Point, width: i32) -> bool {
        let [first, last] = self.badge.ends;
        let away = |at: i32, low: i32, high: i32| (low - at).max(at - high).max(0);
        let (x, y) = (away(at.x, first.x, last.x), away(at.y, first.y, last.y));
        let reach = self.reach + ((width - self.badge.stroke.width) / 2).max(0);
        match self.badge.form {
            Form::Diamond => x + y < reach,
            _ => x * x + y * y < reach * reach,
        }
    }
}

impl Badge {
    fn of(mark: &Mark) -> Option<Self> {
        let (form, cells, stroke) = match mark {
            Mark::Square { cell, colour } => (Form::Square, &[*cell][..], Stroke::new(colour, 0)),
            Mark::Disc { cell, colour } => (Form::Disc, &[*cell][..], Stroke::new(colour, 0)),
            Mark::Diamond { cell, stroke } => (Form::Diamond, &[*cell][..], *stroke),
            Mark::Ring { cells, stroke } if cells.len() == 1 => (Form::Ring, &cells[..], *stroke),
            Mark::Ring { cells, stroke } => (Form::Pill, &cells[..], *stroke),
            _ => return None,
        };
        let Rect { min, max } = Rect::holding(cells.iter().copied().map(centre));
        Some(Self { form, ends: [min, max], stroke })
    }

    fn cells(self) -> Vec<Point> {
        Rect::holding(self.ends).grown(1).cells().collect()
    }

    /// Whether it has just the cells of its `mark`, in one row or column.
    fn is_straight(self, mark: &Mark) -> bool {
        let span = self.ends[1] - self.ends[0];
        let count = if let Mark::Ring { cells, .. } = mark { cells.len() } else { 1 };
        span.x.min(span.y) == 0 && (span.x + span.y) / CELL + 1 == count as i32
    }
}

pub(super) fn draw(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    let lines = marks.iter().filter(|(_, mark)| matches!(mark, Mark::Line(_)));
    let with_lines: HashSet<usize> = lines.map(|&(clue, _)| clue).collect();
    let mut badges = Vec::from_iter(
        marks.iter().filter_map(|&(clue, mark)| Some((clue, mark, Badge::of(mark)?))),
    );
    // A bulb lies within a plain disc, so that its line is seen to start from it.
    badges.sort_by_key(|(clue, _, badge)| (badge.form, with_lines.contains(clue)));

    let (mut levels, mut level_of) = (Levels::default(), HashMap::new());
    for &(clue, mark, badge) in &badges {
        let take = || levels.take(badge.cells().into_iter(), LEVELS - 1);
        if !badge.is_straight(mark) || level_of.entry(badge).or_insert_with(take).is_none() {
            scene.crowded.push(clue);
        }
    }
    if !scene.crowded.is_empty() {
        return;
    }
    for (clue, _, badge) in badges {
        let (cells, level) = (badge.cells(), level_of[&badge].unwrap_or(0));
        let is_nested = cells.iter().any(|&cell| levels.is_shared(cell));
        let reach = if is_nested { NESTED[level] } else { ALONE };
        let reach = reach + if badge.form == Form::Diamond { 6 } else { 0 };
        let (edge, rect) = (Edge { badge, reach }, Rect::holding(badge.ends).grown(reach));
        let shape = match badge.form {
            Form::Square => Shape::Rounded(rect.grown(if is_nested { 0 } else { -2 }), 4),
            Form::Diamond => {
                Shape::Loops(vec![STEPS.map(|step| rect.centre() + step * reach).into()])
            }
            _ => Shape::Rounded(rect, reach),
        };
        if edge.is_filled() {
            // The rim parts it from a shape of much the same colour under it.
            let rim = (level > 0).then_some(Stroke::new(PAPER, 3));
            scene.add(Layer::Discs, Some(clue), shape).fill(badge.stroke.colour).stroke(rim);
        } else {
            scene.add(Layer::Rings, Some(clue), shape).stroke(badge.stroke);
        }
        scene.badges.extend(cells.iter().map(|&cell| ((clue, cell), edge)));
        scene.badged.extend(cells);
    }
}
