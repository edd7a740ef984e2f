//! The way in and out of the vectors for a single lane.

use crate::candidates::{Group, Groups, group_count, last_guess_slot};
use crate::vector::Vector;
use fearless_simd::Simd;
use nonet_grid::PuzzleView;

/// Transposes each 8×8 square of slots by lanes, so that a block holds eight slots of one lane.
/// A lane's 9×9 grid then moves in 11 copies rather than 81. Doing it again undoes it.
#[inline(never)]
pub(crate) fn transpose<S: Simd, V: Vector<S>>(simd: S, slots: &mut [V]) {
    simd.vectorize(
        #[inline(always)]
        || {
            for group in slots.as_chunks_mut::<8>().0 {
                *group = riffle(riffle(riffle(*group)));
            }
        },
    );
}

/// Shuffles the first four vectors into the last four, like halves of a pack of cards.
#[inline(always)]
fn riffle<S: Simd, V: Vector<S>>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let (ae, bf, cg, dh) =
        (a.zip_in_blocks(e), b.zip_in_blocks(f), c.zip_in_blocks(g), d.zip_in_blocks(h));
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}

/// The grids of all lanes while they are transposed. Dropping it turns them back.
pub(crate) struct OpenBoards<'a, S: Simd, V: Vector<S>> {
    simd: S,
    cells: usize,
    groups: &'a mut [[V; 8]],
}

impl<'a, S: Simd, V: Vector<S>> OpenBoards<'a, S, V> {
    #[inline(always)]
    pub(crate) fn new(simd: S, cells: usize, slots: &'a mut [V]) -> Self {
        Self { simd, cells, groups: &mut slots.as_chunks_mut().0[..group_count(cells)] }
    }

    #[inline(always)]
    pub(crate) fn cell_count(&self) -> usize {
        self.cells
    }

    #[inline(always)]
    pub(crate) fn lane(&mut self, lane: usize) -> Lane<'_, S, V> {
        Lane { simd: self.simd, cells: self.cells, groups: self.groups, lane }
    }
}

impl<S: Simd, V: Vector<S>> Drop for OpenBoards<'_, S, V> {
    #[inline(always)]
    fn drop(&mut self) {
        transpose(self.simd, self.groups.as_flattened_mut());
    }
}

/// The grid in one lane of [`OpenBoards`].
pub(crate) struct Lane<'a, S, V> {
    simd: S,
    cells: usize,
    groups: &'a mut [[V; 8]],
    lane: usize,
}

impl<S: Simd, V: Vector<S>> Groups for Lane<'_, S, V> {
    #[inline(always)]
    fn group(&mut self, index: usize) -> &mut Group {
        let vector = &mut self.groups[index][self.lane % 8];
        &mut vector.as_mut_slice().as_chunks_mut().0[self.lane % V::LEN / 8]
    }
}

impl<S: Simd, V: Vector<S>> Lane<'_, S, V> {
    #[inline(always)]
    pub(crate) fn start(&mut self, puzzle: PuzzleView<'_>) {
        self.load(self.simd, self.cells, puzzle);
    }

    #[inline(always)]
    pub(crate) fn write_solution(&mut self, digits: &mut [u8]) {
        self.write_digits(self.simd, &mut digits[..self.cells]);
    }

    #[inline(always)]
    pub(crate) fn save(&mut self, grid: &mut [Group]) {
        for (index, group) in grid[..self.groups.len()].iter_mut().enumerate() {
            *group = *self.group(index);
        }
    }

    #[inline(always)]
    pub(crate) fn restore(&mut self, grid: &[Group]) {
        for (index, group) in grid[..self.groups.len()].iter().enumerate() {
            *self.group(index) = *group;
        }
    }

    /// Guesses the lowest candidate of `cell`, and leaves the other branch in `other`.
    #[inline(always)]
    pub(crate) fn guess(&mut self, cell: usize, other: &mut [Group]) {
        self.save(other);
        let candidates = self.slot(cell);
        let rest = *candidates & candidates.wrapping_sub(1);
        *candidates ^= rest;
        *other.slot(cell) = rest;
        *self.slot(last_guess_slot(self.cells)) = cell as u16 + 1;
        *other.slot(last_guess_slot(self.cells)) = cell as u16 + 1;
    }
}
