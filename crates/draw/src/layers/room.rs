//! Keeps track of which places are taken.

use crate::geometry::{Point, Rect};
use std::collections::HashMap;

/// Rectangles that are taken, by the cells that they reach into.
#[derive(Default)]
pub(super) struct Room(HashMap<Point, Vec<Rect>>);

impl Room {
    pub(super) fn is_free(&self, rect: Rect) -> bool {
        let mut near = rect.cells().filter_map(|cell| self.0.get(&cell)).flatten();
        !near.any(|taken| taken.overlaps(rect))
    }

    pub(super) fn take(&mut self, rect: Rect) {
        for cell in rect.cells() {
            let taken = self.0.entry(cell).or_default();
            // Branches of one line take the same places again and again.
            if !taken.contains(&rect) {
                taken.push(rect);
            }
        }
    }

    /// Takes the first of the `places` that is free.
    pub(super) fn take_first(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let place = places.into_iter().find(|&place| self.is_free(place))?;
        self.take(place);
        Some(place)
    }
}

/// How many shapes may lie within each other in a cell.
pub(super) const LEVELS: usize = 3;

/// The levels that shapes have taken in each cell, from the outermost.
#[derive(Default)]
pub(super) struct Levels(HashMap<Point, [bool; LEVELS]>);

impl Levels {
    /// Takes the first level, down to the `deepest`, that is free in all the `cells`.
    pub(super) fn take(
        &mut self,
        cells: impl Iterator<Item = Point> + Clone,
        deepest: usize,
    ) -> Option<usize> {
        let is_taken = |cell, level: usize| self.0.get(&cell).is_some_and(|taken| taken[level]);
        let level =
            (0..=deepest).find(|&level| !cells.clone().any(|cell| is_taken(cell, level)))?;
        cells.for_each(|cell| self.0.entry(cell).or_default()[level] = true);
        Some(level)
    }

    pub(super) fn is_shared(&self, cell: Point) -> bool {
        self.0.get(&cell).is_some_and(|taken| taken.iter().filter(|&&taken| taken).count() > 1)
    }
}
