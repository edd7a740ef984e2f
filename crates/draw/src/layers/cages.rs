//! Cages and other sets of cells: a dashed outline, with any label in the first cell.

use super::letters::Letters;
use crate::geometry::{Area, CELL, Point, point};
use crate::pen::{self, INK, Pen};
use maud::{Markup, html};
use nonet_grid::Mark;
use std::collections::BTreeMap;

const OUTLINE: Pen = Pen::new(INK, 2).dashed("6 7");
const SUM_SIZE: i32 = 25;

/// How far inside its cells' edges a cage runs. One that overlaps others takes the next free inset.
const INSETS: [i32; 3] = [10, 17, 24];

pub(super) fn draw(marks: &[Mark], letters: &mut Letters) -> Markup {
    let mut taken: BTreeMap<Point, [bool; INSETS.len()]> = BTreeMap::new();
    let mut labels: BTreeMap<Point, Vec<String>> = BTreeMap::new();
    let mut outlines = String::new();
    for mark in marks {
        let Mark::Outline { cells, label: own } = mark else { continue };
        let area = Area::new(cells.iter().copied());
        let is_free = |&level: &usize| {
            area.cells().all(|cell| taken.get(&cell).is_none_or(|levels| !levels[level]))
        };
        let free = (0..INSETS.len()).find(is_free);
        let level = free.unwrap_or(0);
        area.cells().for_each(|cell| taken.entry(cell).or_default()[level] = true);
        outlines += &area.outline(INSETS[level]);

        let mut label = own.clone();
        let pieces = area.pieces();
        // Otherwise it would not be clear which outline the sum belongs to, or where that goes on.
        if pieces.len() > 1 || free != Some(0) {
            label += &letters.join(area.cells());
        }
        if let Some(&first) = pieces.first().filter(|_| !own.is_empty()) {
            labels.entry(first).or_default().push(label);
        }
    }
    html! {
        @if !outlines.is_empty() { (OUTLINE.path(outlines)) }
        @for (&cell, sums) in &labels {
            @let text = sums.join(" ");
            @let half = pen::text_width(text.chars().count(), SUM_SIZE) / 2;
            (pen::label(cell * CELL + point(7 + half, 5 + SUM_SIZE / 2), SUM_SIZE, &text))
        }
    }
}
