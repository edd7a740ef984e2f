//! The kernel for any houses in the usual square up to side 16, driven by tables.
//!
//! A sweep goes through each *tiling* (`tiling.rs`), which takes care of the rows and columns too,
//! and then through the houses that are left (`rules.rs`). `houses.rs` decides which is which, and
//! `tables.rs` lists their cells.

pub(crate) mod choice;
mod houses;
pub(crate) mod rules;
mod slots;
mod tables;
mod tile_shape;
mod tiling;

use crate::candidates::{all_digits, last_guess_slot};
use crate::kernel::{Kernel, LaneStates, stalled_lanes};
use crate::vector::{LaneSet, Vector};
use choice::Chooser;
use fearless_simd::prelude::*;
use nonet_grid::Layout;
use rules::{Findings, narrow_crossing, narrow_house};
use slots::{Slots, boxed_array};
use tables::Tables;
use tiling::{Pass, Summary, Sweep};

/// In smaller grids, looking for hidden subsets takes more time than it saves.
const LEAST_SIDE_FOR_SUBSETS: usize = 10;

/// The grids, the tables of their layout, and working memory that outlasts a change of layout.
pub(crate) struct General<S, V> {
    simd: S,
    slots: Box<Slots<V>>,
    tables: Tables,
    /// At least one for each tiling.
    summaries: Vec<Summary<V>>,
    /// Made for the first guess.
    chooser: Option<Chooser<V>>,
}

impl<S: Simd, V: Vector<S>> General<S, V> {
    pub(crate) fn new(simd: S, layout: &Layout) -> Self {
        let zero = V::splat(simd, 0);
        let mut kernel = Self {
            simd,
            slots: boxed_array(zero),
            tables: Tables::new(layout),
            summaries: Vec::new(),
            chooser: None,
        };
        kernel.prepare();
        kernel
    }

    pub(crate) fn set_layout(&mut self, layout: &Layout) {
        if self.tables.layout != *layout {
            self.tables = Tables::new(layout);
            self.prepare();
        }
    }

    #[inline(always)]
    fn side(&self) -> usize {
        self.tables.layout.side()
    }

    fn prepare(&mut self) {
        let (zero, tilings) = (V::splat(self.simd, 0), self.tables.tilings.len());
        self.summaries.resize_with(self.summaries.len().max(tilings), || Summary::new(zero));
    }

    #[inline(always)]
    fn sweep_tilings(&mut self, pass: Pass, findings: &mut Findings<V>) {
        for (summary, tiling) in self.summaries.iter_mut().zip(&self.tables.tilings) {
            Sweep { slots: &mut self.slots, summary, tiling, pass, findings }.run();
        }
    }
}

impl<S: Simd, V: Vector<S>> Kernel<S, V> for General<S, V> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.simd
    }

    #[inline(always)]
    fn cell_count(&self) -> usize {
        self.tables.layout.cell_count()
    }

    #[inline(always)]
    fn slots(&mut self) -> &mut [V] {
        &mut *self.slots
    }

    fn work_in_a_round(&self) -> usize {
        2 * self.side()
            * (2 * self.side()
                + self.tables.loose.len().max(self.tables.weighed.len())
                + self.tables.crossings.len())
    }

    #[inline(never)]
    fn propagate(&mut self, live: LaneSet) -> LaneStates {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (side, zero) = (self.side(), V::splat(self.simd, 0));
                let all_digits = V::splat(self.simd, all_digits(side));
                let mut findings =
                    Findings { faults: zero, unsettled: zero, changed: zero, all_digits };
                self.sweep_tilings(Pass::Start, &mut findings);
                // Crossings and subsets seldom strike anything, and pay only once a round. A third
                // sweep would cost more than the rounds that it saves.
                for crossing in &self.tables.crossings {
                    narrow_crossing(&mut self.slots, crossing);
                }
                let last =
                    if side < LEAST_SIDE_FOR_SUBSETS { Pass::Plain } else { Pass::WithSubsets };
                for pass in [Pass::Plain, last] {
                    (findings.changed, findings.unsettled) = (zero, zero);
                    self.sweep_tilings(pass, &mut findings);
                    for house in &self.tables.loose {
                        let is_full = house.len() == side;
                        narrow_house(&mut *self.slots, house.iter(), is_full, &mut findings);
                    }
                }
                let mut least = all_digits;
                for &cell in &self.slots[..side * side] {
                    least = least.min(cell);
                }
                let alive = (live & findings.faults.zero_lanes()) - least.zero_lanes();
                // Full houses go first, so the short ones were checked with every digit in place.
                let solved = alive & findings.unsettled.zero_lanes();
                let stalled = (alive - solved)
                    & stalled_lanes(findings.changed, self.slots[last_guess_slot(side * side)]);
                LaneStates::new(solved, live - alive, stalled)
            },
        )
    }

    #[inline(never)]
    fn choose(&mut self, stalled: LaneSet) -> V {
        if stalled.is_empty() {
            return V::splat(self.simd, 0);
        }
        let chooser = self.chooser.get_or_insert_with(|| Chooser::new(V::splat(self.simd, 0)));
        self.simd.vectorize(
            #[inline(always)]
            || chooser.choose(&self.slots, &self.tables),
        )
    }
}
