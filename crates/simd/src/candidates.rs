//! One grid outside the vectors: a puzzle on its way in, a saved branch, or a solution.
//!
//! A grid is a slice of [`Group`]s. It has a slot for each cell's candidates, in which bit 0 is
//! digit 1, and then a spare slot.

use fearless_simd::{prelude::*, u8x16, u16x8};
use nonet_grid::PuzzleView;

/// A lane has a bit for each digit.
pub(crate) const MAX_SIDE: usize = 16;

/// Slots move in groups of eight, which fill one 128-bit block.
pub(crate) type Group = [u16; 8];

/// The groups in a grid.
#[inline(always)]
pub(crate) const fn group_count(cells: usize) -> usize {
    cells / 8 + 1
}

/// The spare slot, which holds one more than the cell last guessed in, or 0 before any guess.
#[inline(always)]
pub(crate) const fn last_guess_slot(cells: usize) -> usize {
    cells
}

/// The candidates of a blank.
#[inline(always)]
pub(crate) const fn all_digits(side: usize) -> u16 {
    u16::MAX >> (MAX_SIDE - side)
}

/// The low and high bytes of the bit for each digit, from 1.
const LOW_BYTES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BYTES: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];

/// A grid whose groups need not lie side by side.
pub(crate) trait Groups {
    fn group(&mut self, index: usize) -> &mut Group;

    #[inline(always)]
    fn slot(&mut self, index: usize) -> &mut u16 {
        &mut self.group(index / 8)[index % 8]
    }

    /// Becomes what a puzzle allows before any inference.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, cells: usize, puzzle: PuzzleView<'_>) {
        *self.group(group_count(cells) - 1) = Group::default();
        if let Some(marks) = puzzle.marks() {
            for (cell, marks) in marks.iter().enumerate() {
                *self.slot(cell) = marks.low_bits() as u16;
            }
            return;
        }
        let (pairs, rest) = puzzle.givens()[..cells].as_chunks::<16>();
        let side = puzzle.layout().side();
        let [blank_low, blank_high] = all_digits(side).to_le_bytes();
        for (pair, &givens) in pairs.iter().enumerate() {
            let givens = u8x16::simd_from(simd, givens);
            let (is_blank, bits) = (givens.simd_eq(0), (givens - 1) & 15);
            let low = u8x16::simd_from(simd, LOW_BYTES).swizzle_dyn(bits);
            let high = u8x16::simd_from(simd, HIGH_BYTES).swizzle_dyn(bits);
            let low = is_blank.select(u8x16::splat(simd, blank_low), low);
            let high = is_blank.select(u8x16::splat(simd, blank_high), high);
            let (first, second) =
                if cfg!(target_endian = "little") { (low, high) } else { (high, low) };
            *self.group(2 * pair) = *first.zip_low(second).bitcast::<u16x8<S>>();
            *self.group(2 * pair + 1) = *first.zip_high(second).bitcast::<u16x8<S>>();
        }
        for (index, &given) in rest.iter().enumerate() {
            let bit = (1_u32 << given >> 1) as u16;
            *self.slot(16 * pairs.len() + index) =
                std::hint::select_unpredictable(given == 0, all_digits(side), bit);
        }
    }

    /// Writes out a solved grid. `digits` has a place for each cell.
    #[inline(always)]
    fn write_digits<S: Simd>(&mut self, simd: S, digits: &mut [u8]) {
        let (pairs, rest) = digits.as_chunks_mut::<16>();
        for (pair, digits) in pairs.iter_mut().enumerate() {
            // One less than the bit of digit d is d - 1 ones.
            let first = (u16x8::simd_from(simd, *self.group(2 * pair)) - 1).count_ones();
            let second = (u16x8::simd_from(simd, *self.group(2 * pair + 1)) - 1).count_ones();
            (first.relaxed_narrow(second) + 1).store_slice(digits);
        }
        for (index, digit) in rest.iter_mut().enumerate() {
            *digit = self.slot(16 * pairs.len() + index).trailing_zeros() as u8 + 1;
        }
    }
}

impl Groups for [Group] {
    #[inline(always)]
    fn group(&mut self, index: usize) -> &mut Group {
        &mut self[index]
    }
}

/// Numbered grids of one size, end to end. It grows as they are used.
#[derive(Default)]
pub(crate) struct Grids(Vec<Group>);

impl Grids {
    /// The grid with this `number`. What it held is kept only while the number of `cells` stays the same.
    #[inline(always)]
    pub(crate) fn at(&mut self, cells: usize, number: usize) -> &mut [Group] {
        let (start, groups) = (number * group_count(cells), group_count(cells));
        if start + groups > self.0.len() {
            self.grow(start + groups);
        }
        &mut self.0[start..][..groups]
    }

    #[cold]
    fn grow(&mut self, groups: usize) {
        self.0.resize(groups, Group::default());
    }
}

/// Grids of one size, last in and first out.
#[derive(Default)]
pub(crate) struct Stack {
    grids: Grids,
    height: usize,
}

impl Stack {
    pub(crate) fn clear(&mut self) {
        self.height = 0;
    }

    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// Adds a grid for the caller to fill.
    #[inline(always)]
    pub(crate) fn push(&mut self, cells: usize) -> &mut [Group] {
        self.height += 1;
        self.grids.at(cells, self.height - 1)
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, cells: usize) -> Option<&[Group]> {
        self.height = self.height.checked_sub(1)?;
        Some(self.grids.at(cells, self.height))
    }
}
