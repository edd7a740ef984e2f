//! A grid being filled, which counts each cell's candidates and each digit's places in each house.
//!
//! A single or a contradiction then shows as a count reaches one or zero, with no sweep of the grid.

use super::search::{Filling, Mark};
use crate::board::Contradiction;
use nonet_grid::{DigitSet, Layout};

/// A digit in a cell. Here the digits count from 0.
#[derive(Clone, Copy)]
struct Candidate {
    cell: u16,
    digit: u8,
}

/// How many options are left, and the sum of their numbers. When one is left the sum is its number,
/// so it need not be searched for. Both lie in one word, so that one addition updates them.
#[derive(Clone, Copy)]
struct OptionsLeft(u32);

impl OptionsLeft {
    const COUNT_BITS: u32 = 9;

    fn of(options: impl Iterator<Item = usize>) -> Self {
        let mut left = Self(0);
        options.for_each(|option| left.add(option));
        left
    }

    fn add(&mut self, option: usize) {
        self.0 = self.0.wrapping_add((option as u32) << Self::COUNT_BITS | 1);
    }

    fn remove(&mut self, option: usize) {
        self.0 = self.0.wrapping_sub((option as u32) << Self::COUNT_BITS | 1);
    }

    fn count(self) -> u16 {
        (self.0 % (1 << Self::COUNT_BITS)) as u16
    }

    /// The option, if there is only one.
    fn last(self) -> usize {
        (self.0 >> Self::COUNT_BITS) as usize
    }
}

pub(super) struct CountedGrid<'a> {
    layout: &'a Layout,
    side: usize,
    /// For each cell, and then each digit, whether it is still possible.
    possible: Vec<bool>,
    /// Each cell's digits.
    candidates: Vec<OptionsLeft>,
    /// For each house, and then each digit, the cells that may hold it.
    places: Vec<OptionsLeft>,
    /// What has been struck, in order.
    struck: Vec<Candidate>,
    /// Singles whose consequences have not been drawn.
    pending: Vec<Candidate>,
}

impl<'a> CountedGrid<'a> {
    pub(super) fn empty(layout: &'a Layout) -> Self {
        let (side, cells) = (layout.side(), layout.cell_count());
        // A short house can do without a digit, so it gets two places that are never struck.
        let places = layout.houses().iter().flat_map(|house| {
            let spare = std::iter::repeat_n(0, if house.is_full() { 0 } else { 2 });
            std::iter::repeat_n(OptionsLeft::of(house.cells().iter().copied().chain(spare)), side)
        });
        Self {
            layout,
            side,
            possible: vec![true; cells * side],
            candidates: vec![OptionsLeft::of(0..side); cells],
            places: places.collect(),
            struck: Vec::with_capacity(cells * side),
            pending: Vec::new(),
        }
    }

    /// Rules out a candidate on account of the digit in the cell `filled`.
    #[inline]
    fn strike(&mut self, cell: usize, digit: usize, filled: usize) -> Result<(), Contradiction> {
        self.possible[cell * self.side + digit] = false;
        self.struck.push(Candidate { cell: cell as u16, digit: digit as u8 });
        self.candidates[cell].remove(digit);
        let left = self.candidates[cell];
        if left.count() == 1 && cell != filled {
            self.pending.push(Candidate { cell: cell as u16, digit: left.last() as u8 });
        }
        // Even at a dead end all the counts are updated, because going back restores them all.
        let mut is_dead = left.count() == 0;
        for &house in self.layout.houses_of(cell) {
            let places = &mut self.places[house * self.side + digit];
            places.remove(cell);
            is_dead |= places.count() == 0;
            if places.count() == 1 && places.last() != filled {
                self.pending.push(Candidate { cell: places.last() as u16, digit: digit as u8 });
            }
        }
        if is_dead { Err(Contradiction) } else { Ok(()) }
    }
}

impl Filling for CountedGrid<'_> {
    fn candidates(&self, cell: usize) -> DigitSet {
        let possible = &self.possible[cell * self.side..][..self.side];
        (1..=u8::MAX).zip(possible).filter_map(|(digit, &is)| is.then_some(digit)).collect()
    }

    fn smallest_open_cell(&self) -> Option<usize> {
        // Subtracting 2 wraps a filled cell's count of 1 round to the largest number, so the
        // minimum passes over it.
        let beyond_two = self.candidates.iter().map(|left| left.count().wrapping_sub(2));
        let fewest = beyond_two.min()?.checked_add(2)?;
        self.candidates.iter().position(|left| left.count() == fewest)
    }

    fn digits(&self) -> Vec<u8> {
        self.candidates.iter().map(|left| left.last() as u8 + 1).collect()
    }

    fn mark(&mut self) -> Mark {
        Mark(self.struck.len())
    }

    fn go_back(&mut self, mark: Mark) {
        for Candidate { cell, digit } in self.struck.drain(mark.0..) {
            let (cell, digit) = (usize::from(cell), usize::from(digit));
            self.possible[cell * self.side + digit] = true;
            self.candidates[cell].add(digit);
            for &house in self.layout.houses_of(cell) {
                self.places[house * self.side + digit].add(cell);
            }
        }
    }

    fn place(&mut self, cell: usize, digit: u8) -> Result<(), Contradiction> {
        self.pending.clear();
        self.pending.push(Candidate { cell: cell as u16, digit: digit - 1 });
        while let Some(Candidate { cell, digit }) = self.pending.pop() {
            let (side, cell, digit) = (self.side, usize::from(cell), usize::from(digit));
            for rival in 0..side {
                if self.candidates[cell].count() == 1 {
                    break;
                }
                if rival != digit && self.possible[cell * side + rival] {
                    self.strike(cell, rival, cell)?;
                }
            }
            for &house in self.layout.houses_of(cell) {
                for &peer in self.layout.houses()[house].cells() {
                    if self.places[house * side + digit].count() == 1 {
                        break;
                    }
                    if peer != cell && self.possible[peer * side + digit] {
                        self.strike(peer, digit, cell)?;
                    }
                }
            }
        }
        Ok(())
    }
}
