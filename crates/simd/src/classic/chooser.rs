//! Runs the [ranking of cells](super::choice) over the nine boxes, with a grid in each lane.

use super::choice::{Choice, Forcing, best_cell, forcing, idleness, size_and_pair};
use super::place::{ByBox, Place, places};
use super::rules::{CELLS, Slots};
use crate::vector::{Vector, three};
use fearless_simd::prelude::*;

/// Working memory, which is kept only to spare clearing it.
pub(super) struct Chooser<V> {
    sizes: Slots<V>,
    pairs: Slots<V>,
    forcing: ByBox<Forcing<V>>,
}

impl<V> Chooser<V> {
    pub(super) fn new<S: Simd>(zero: V) -> Self
    where
        V: Vector<S>,
    {
        let cells = [[zero; 3]; 3];
        Self { sizes: [zero; _], pairs: [zero; _], forcing: ByBox::of(forcing(cells, cells)) }
    }

    /// In each lane, the index of the best cell. `open` counts each box's open cells.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(&mut self, cells: &Slots<V>, open: &ByBox<V>) -> V
    where
        V: Vector<S>,
    {
        // One loop would run out of registers, so there are three.
        for (cell, &candidates) in cells[..CELLS].iter().enumerate() {
            (self.sizes[cell], self.pairs[cell]) = size_and_pair(candidates);
        }
        for place in places() {
            self.forcing[place.own] = forcing(place.of(cells), place.of(&self.pairs));
        }
        let mut best = Best::new(cells[0].token());
        for place in places() {
            let (forcing, band, stack) = (&self.forcing, place.in_band, place.in_stack);
            let idleness = idleness(
                place.of(cells),
                &forcing[place.own],
                [forcing[band[0]].beyond.rows, forcing[band[1]].beyond.rows],
                [forcing[stack[0]].beyond.columns, forcing[stack[1]].beyond.columns],
            );
            best.consider(place, best_cell(place.of(&self.sizes), idleness, open[place.own]));
        }
        best.cell
    }
}

/// Like [`Chooser::choose`], in half the time, for it ignores which candidates are idle.
#[inline(always)]
pub(super) fn choose_by_size<S: Simd, V: Vector<S>>(cells: &Slots<V>, open: &ByBox<V>) -> V {
    let simd = cells[0].token();
    let (mut best, idleness) = (Best::new(simd), [[V::splat(simd, 0); 3]; 3]);
    for place in places() {
        let sizes = three!(|r| three!(|c| cells[place.cell(r, c)].count_ones()));
        best.consider(place, best_cell(sizes, idleness, open[place.own]));
    }
    best.cell
}

/// The best cell of the boxes so far. Among equals, it is the last.
struct Best<V> {
    rank: V,
    cell: V,
}

impl<V> Best<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Self { rank: V::splat(simd, u16::MAX), cell: V::splat(simd, 0) }
    }

    #[inline(always)]
    fn consider<S: Simd>(&mut self, place: &Place, choice: Choice<V>)
    where
        V: Vector<S>,
    {
        self.rank = self.rank.min(choice.rank);
        let cell = choice.offset + place.cell(0, 0) as u16;
        self.cell = choice.rank.simd_eq(self.rank).select(cell, self.cell);
    }
}
