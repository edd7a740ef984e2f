//! The nine boxes, and the order in which they are swept.

use super::rules::{BoxCells, Slots};
use crate::vector::three;
use std::ops::{Index, IndexMut};

/// One of the nine boxes. As an enum, it is an index that needs no bounds check.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(crate) enum BoxNumber { B0, B1, B2, B3, B4, B5, B6, B7, B8 }

impl BoxNumber {
    /// The band and the stack wrap round.
    const fn at(band: usize, stack: usize) -> Self {
        use BoxNumber::*;
        [[B0, B1, B2], [B3, B4, B5], [B6, B7, B8]][band % 3][stack % 3]
    }
}

/// A value for each box.
pub(crate) struct ByBox<T>([T; 9]);

impl<T: Copy> ByBox<T> {
    pub(crate) fn of(value: T) -> Self {
        Self([value; 9])
    }
}

impl<T> Index<BoxNumber> for ByBox<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: BoxNumber) -> &T {
        &self.0[number as usize]
    }
}

impl<T> IndexMut<BoxNumber> for ByBox<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: BoxNumber) -> &mut T {
        &mut self.0[number as usize]
    }
}

/// Where a box lies, and which boxes share its lines.
pub(crate) struct Place {
    pub(crate) own: BoxNumber,
    pub(crate) in_band: [BoxNumber; 2],
    pub(crate) in_stack: [BoxNumber; 2],
    first_cell: u8,
}

impl Place {
    const fn new(band: usize, stack: usize) -> Self {
        Self {
            own: BoxNumber::at(band, stack),
            in_band: [BoxNumber::at(band, stack + 1), BoxNumber::at(band, stack + 2)],
            in_stack: [BoxNumber::at(band + 1, stack), BoxNumber::at(band + 2, stack)],
            first_cell: (27 * band + 3 * stack) as u8,
        }
    }

    /// Its lane in a grid with [a box in each](super::solo::BoxesInLanes).
    #[inline(always)]
    pub(crate) fn solo_lane(&self) -> usize {
        self.own as usize + self.own as usize / 3
    }

    /// Its part of something that has a value for each cell.
    #[inline(always)]
    pub(crate) fn of<V: Copy>(&self, grid: &Slots<V>) -> BoxCells<V> {
        three!(|row| three!(|column| grid[self.cell(row, column)]))
    }

    /// The index of one of its cells.
    #[inline(always)]
    pub(crate) fn cell(&self, row: usize, column: usize) -> usize {
        // The mask changes nothing, but shows the compiler that the cell exists.
        usize::from(self.first_cell & 63) + 9 * row + column
    }
}

/// The boxes, diagonal by diagonal: those of a diagonal share no line, so the processor overlaps
/// their work.
pub(crate) const PLACES: &[Place] = DIAGONALS.as_flattened();
const DIAGONALS: [[Place; 3]; 3] =
    three!(|diagonal| three!(|band| Place::new(band, (band + diagonal) % 3)));

/// [`PLACES`], hidden from the compiler. A loop over them is faster than unrolled code, which
/// outgrows the instruction cache.
#[inline(always)]
pub(crate) fn places() -> &'static [Place] {
    std::hint::black_box(PLACES)
}
