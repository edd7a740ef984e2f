//! The kernel for overlapping grids, rectangles and every other [shape](nonet_grid::Shape).
//!
//! Each grid that is a classic 9×9 is copied into the classic kernel for a round, and copied back.
//! Grids learn from each other through the cells that they share. The houses that no such grid
//! covers get singles.

use crate::candidates::{all_digits, group_count, last_guess_slot};
use crate::classic::Classic;
use crate::general::choice::{MOST_WEIGHT, key_and_weight};
use crate::general::rules::{Findings, narrow_house};
use crate::kernel::{Kernel, LaneStates};
use crate::vector::{LaneSet, Vector};
use fearless_simd::prelude::*;
use nonet_grid::{BoxShape, House, HouseKind, Layout, Position};

/// Every guess saves a copy of all the cells, so the memory grows with the square of this.
pub(crate) const MOST_CELLS: usize = 2048;

/// What a cell with two candidates weighs when a guess is chosen.
const PAIR_WEIGHT: u16 = 4;

pub(crate) struct Shaped<S, V> {
    simd: S,
    pub(crate) layout: Layout,
    slots: Vec<V>,
    classic: Box<Classic<S, V>>,
    /// The cells of each classic grid.
    grids: Vec<Vec<u16>>,
    /// The other houses, the full ones first.
    loose: Vec<House>,
    /// For choosing: how near each cell is to being decided, and the sum of that over its houses.
    weights: Vec<[V; 2]>,
}

impl<S: Simd, V: Vector<S>> Shaped<S, V> {
    pub(crate) fn new(simd: S, layout: &Layout) -> Self {
        let is_classic = (layout.side(), layout.grid_size()) == (9, BoxShape::new(9, 9))
            && layout.box_shape() == Some(BoxShape::new(3, 3));
        let cells_from = |&first: &Position| {
            Vec::from_iter(layout.grid_size().cells_from(first).map(|at| layout.cell_at(at) as u16))
        };
        let is_loose = |house: &&House| {
            house.cells().len() > 1 && !(is_classic && house.kind() <= HouseKind::Box)
        };
        let mut loose = Vec::from_iter(layout.houses().iter().filter(is_loose).cloned());
        loose.sort_by_key(|house| !house.is_full());
        let zero = V::splat(simd, 0);
        Self {
            simd,
            layout: layout.clone(),
            slots: vec![zero; 8 * group_count(layout.cell_count())],
            classic: Classic::boxed(simd),
            grids: layout.grids().iter().filter(|_| is_classic).map(cells_from).collect(),
            loose,
            weights: vec![[zero; 2]; layout.cell_count()],
        }
    }

    /// Gives each classic grid a round. A lane is solved if all are, and stalled if the others are.
    #[inline(always)]
    fn sweep_grids(&mut self, live: LaneSet) -> LaneStates {
        let (mut dead, mut solved, mut quiet) = (LaneSet::EMPTY, live, live);
        let last_guess = self.slots[last_guess_slot(self.cell_count())];
        for grid in &self.grids {
            let own = self.classic.slots();
            own.iter_mut().zip(grid).for_each(|(own, &cell)| *own = self.slots[usize::from(cell)]);
            own[last_guess_slot(81)] = last_guess;
            let states = self.classic.propagate(live);
            let own = self.classic.slots();
            own.iter().zip(grid).for_each(|(&own, &cell)| self.slots[usize::from(cell)] = own);
            (dead, quiet) = (dead | states.dead, quiet & (states.solved | states.stalled));
            solved = solved & states.solved;
        }
        LaneStates::new(solved, dead, quiet - solved)
    }

    /// How many candidates each lane has beyond one a cell, modulo 2¹⁶, which is 0 only if it has none;
    /// and the least of its cells, which is 0 if one is empty.
    #[inline(always)]
    fn survey(&self) -> (V, V) {
        let zero = V::splat(self.simd, 0);
        let (mut spare, mut least) = (zero, !zero);
        for &cell in &self.slots[..self.cell_count()] {
            (spare, least) = (spare + cell.count_ones() - 1, least.min(cell));
        }
        (spare, least)
    }
}

impl<S: Simd, V: Vector<S>> Kernel<S, V> for Shaped<S, V> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.simd
    }

    #[inline(always)]
    fn cell_count(&self) -> usize {
        self.weights.len()
    }

    #[inline(always)]
    fn slots(&mut self) -> &mut [V] {
        &mut self.slots
    }

    fn work_in_a_round(&self) -> usize {
        self.cell_count() + 2 * self.layout.side() * self.loose.len()
    }

    #[inline(never)]
    fn propagate(&mut self, live: LaneSet) -> LaneStates {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let zero = V::splat(self.simd, 0);
                let all_digits = V::splat(self.simd, all_digits(self.layout.side()));
                let mut findings =
                    Findings { faults: zero, unsettled: zero, changed: zero, all_digits };
                let (before, _) = self.survey();
                let mut grids = self.sweep_grids(live);
                for house in &self.loose {
                    let cells = house.cells().iter().copied();
                    narrow_house(&mut self.slots, cells, house.is_full(), &mut findings);
                }
                let (spare, least) = self.survey();
                let alive = (live & findings.faults.zero_lanes()) - grids.dead - least.zero_lanes();
                if !self.loose.is_empty() || self.grids.is_empty() {
                    // Only in a lane that was full from the start has every house seen its digits.
                    (grids.solved, grids.stalled) = (before.zero_lanes(), LaneSet::EMPTY);
                }
                let solved = alive & grids.solved & spare.zero_lanes();
                // As in any kernel, a lane that has not guessed yet waits until nothing changes.
                let has_guessed =
                    live - self.slots[last_guess_slot(self.cell_count())].zero_lanes();
                let is_quiet = (before - spare).zero_lanes() | grids.stalled & has_guessed;
                let stalled = (alive & is_quiet) - spare.zero_lanes();
                LaneStates::new(solved, live - alive, stalled)
            },
        )
    }

    /// As in the [general kernel](crate::general::choice): the fewest candidates, and then the most cells in
    /// its houses that are nearly decided.
    #[inline(never)]
    fn choose(&mut self, stalled: LaneSet) -> V {
        let zero = V::splat(self.simd, 0);
        if stalled.is_empty() {
            return zero;
        }
        self.simd.vectorize(
            #[inline(always)]
            || {
                for (weights, &cell) in self.weights.iter_mut().zip(&self.slots) {
                    *weights = [key_and_weight(cell, PAIR_WEIGHT)[1], zero];
                }
                for house in self.layout.houses() {
                    let cells = house.cells();
                    let weight = cells.iter().fold(zero, |sum, &cell| sum + self.weights[cell][0]);
                    cells.iter().for_each(|&cell| self.weights[cell][1] += weight);
                }
                let (mut least, mut chosen, mut index) = (!zero, zero, zero);
                for (&[_, around], &cell) in self.weights.iter().zip(&self.slots) {
                    let key = key_and_weight(cell, PAIR_WEIGHT)[0] - around.min(MOST_WEIGHT);
                    least = least.min(key);
                    chosen = key.simd_eq(least).select(index, chosen);
                    index += 1;
                }
                chosen
            },
        )
    }
}
