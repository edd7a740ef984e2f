//! Cages and other sets of cells: a dashed outline, with any label in its first corner.

use super::Marked;
use super::labels::{self, Label};
use super::room::{LEVELS, Levels};
use super::scene::Scene;
use crate::figure::{Layer, Shape};
use crate::geometry::Area;
use crate::key;
use crate::pen::INK;
use nonet_grid::{Mark, Position, Stroke};

/// How far inside its cells' edges an outline runs, and how it looks. One that overlaps others takes
/// the next level, and its label is framed in the same way.
const STYLES: [(i32, Stroke); LEVELS] = [
    (9, Stroke::new(INK, 2).dashed("6 7")),
    (16, Stroke::new("#0b7285", 2).dashed("17 6")),
    (23, Stroke::new("#c2410c", 3).dashed("1 6")),
];

/// An outline in more pieces than this never lies within another, since they could not be told apart.
const MOST_NESTED_PIECES: usize = 2;

struct Outline<'a> {
    clue: usize,
    cells: &'a [Position],
    label: &'a str,
    pieces: Vec<Area>,
}

/// Those in many pieces come last, so that they keep no other out.
fn of<'a>(marks: &[Marked<'a>]) -> Vec<Outline<'a>> {
    let mut outlines = Vec::from_iter(marks.iter().filter_map(|&(clue, mark)| {
        let Mark::Outline { cells, label } = mark else { return None };
        Some(Outline { clue, cells, label, pieces: Area::new(cells.iter().copied()).pieces() })
    }));
    outlines.sort_by_key(|outline| outline.pieces.len() > MOST_NESTED_PIECES);
    outlines
}

pub(super) fn draw(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    let mut levels = Levels::default();
    for Outline { clue, cells, pieces, .. } in of(marks) {
        let area = Area::new(cells.iter().copied());
        // An outline cannot show that a cell counts twice, or that it has none.
        let is_set = area.cells().len() == cells.len().max(1);
        let deepest = if pieces.len() > MOST_NESTED_PIECES { 0 } else { LEVELS - 1 };
        let Some(level) = is_set.then(|| levels.take(area.cells(), deepest)).flatten() else {
            scene.crowded.push(clue);
            continue;
        };
        let (inset, stroke) = STYLES[level];
        scene.add(Layer::Outlines, Some(clue), Shape::Loops(area.outline(inset))).stroke(stroke);
        scene.outline_levels.push(level);
        scene.outlined.extend(area.cells());
        if level > 0 {
            scene.frames.insert(clue, stroke);
            scene.explain(key::NESTED);
        }
    }
}

/// The pieces of one outline each get the same letter.
pub(super) fn label(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    let levels = std::mem::take(&mut scene.outline_levels);
    for (Outline { clue, label: own, pieces, .. }, level) in of(marks).into_iter().zip(levels) {
        let letter = if pieces.len() > 1 { scene.fresh_letter() } else { String::new() };
        let own = scene.shortened(own);
        // A letter would run into a name that ends in one.
        let gap = if letter.is_empty() || own.bytes().all(|byte| byte.is_ascii_digit()) {
            ""
        } else {
            " "
        };
        let texts = [format!("{own}{gap}{letter}")].into_iter().chain(std::iter::repeat(letter));
        for (piece, text) in pieces.iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
            let frame = (level > 0).then_some(STYLES[level].1);
            let label = Label::new(scene, &text, labels::LARGE, frame).coloured();
            let place = piece.cells().find_map(|cell| {
                let places = label.places_in(scene, cell, false);
                scene.room.take_first(places)
            });
            match place {
                Some(place) => label.draw(scene, clue, place, true),
                None => scene.crowded.push(clue),
            }
        }
    }
}
