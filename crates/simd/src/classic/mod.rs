//! The kernel for the classic 9×9, whose boxes are written into the code.

mod choice;
mod chooser;
mod place;
mod rules;
pub(crate) mod solo;

use crate::candidates::last_guess_slot;
use crate::kernel::{Kernel, LaneStates, stalled_lanes};
use crate::vector::{LaneSet, Vector, three};
use chooser::{Chooser, choose_by_size};
use fearless_simd::prelude::*;
use place::{ByBox, Place, places};
use rules::{
    BoxCells, CELLS, Slots, Triads, allowed_beside, allowed_by_triples, faults, narrowed, spread,
    triads_of, with_naked_singles,
};

/// The rules of one sweep over the boxes.
#[derive(Clone, Copy)]
enum Sweep {
    Plain,
    WithTriples,
}

/// More sweeps leave finished lanes idle; fewer pay more often for choosing and transposing. A
/// fixed number keeps each lane's search independent of the others. Hidden triples are rare, and
/// looking for them pays only once a round.
const ROUND: &[Sweep] = &[Sweep::Plain, Sweep::WithTriples, Sweep::Plain];
/// The round for a puzzle with very many solutions. There a guess strikes few candidates, so a
/// third sweep would find little.
const QUICK_ROUND: &[Sweep] = &[Sweep::Plain, Sweep::Plain];

/// Where singles have run out, each open cell shares its row, its column and its box with another.
/// Up to this many can do that only as a loop of pairs, which has exactly two solutions.
const MOST_CELLS_IN_A_LOOP: u16 = 6;

/// The grids, and what is known of each box.
pub(crate) struct Classic<S, V> {
    simd: S,
    cells: Slots<V>,
    triads: ByBox<Triads<V>>,
    /// The digits of its naked singles.
    placed: ByBox<V>,
    /// The digits that had several places in it before the last sweep.
    spread: ByBox<V>,
    /// How many have several places now, which is how many of its cells are open.
    open: ByBox<V>,
    chooser: Chooser<V>,
}

impl<S: Simd, V: Vector<S>> Classic<S, V> {
    /// Inlined, it would enlarge its callers' stack frames even when it is not called.
    #[inline(never)]
    pub(crate) fn boxed(simd: S) -> Box<Self> {
        let zero = V::splat(simd, 0);
        Box::new(Self {
            simd,
            cells: [zero; _],
            triads: ByBox::of(triads_of([[zero; 3]; 3])),
            placed: ByBox::of(zero),
            spread: ByBox::of(zero),
            open: ByBox::of(zero),
            chooser: Chooser::new(zero),
        })
    }

    #[inline(never)]
    fn run_round(&mut self, sweeps: &[Sweep], live: LaneSet) -> LaneStates {
        self.simd.vectorize(
            #[inline(always)]
            || {
                // Putting a vector on the stack makes the compiler align the stack for vectors.
                // Without that, those that do not fit the registers are stored unaligned, which is
                // slower.
                std::hint::black_box(self.cells[0]);
                // A lane may hold a new grid, so the triads are out of date. Striking the naked
                // singles first lets the first sweep carry a guess or a given along its lines.
                for place in places() {
                    self.set_box(place, with_naked_singles(place.of(&self.cells)).0);
                }
                for (number, sweep) in (1..).zip(sweeps) {
                    if number == sweeps.len() {
                        for place in places() {
                            self.spread[place.own] = spread(self.triads[place.own]);
                        }
                    }
                    // Each arm is compiled apart, so that the loop over the boxes has no branch.
                    match sweep {
                        Sweep::Plain => self.sweep(false),
                        Sweep::WithTriples => self.sweep(true),
                    }
                }
                self.judge(live)
            },
        )
    }

    #[inline(always)]
    fn sweep(&mut self, triples: bool) {
        for place in places() {
            let (triads, band, stack) = (&self.triads, place.in_band, place.in_stack);
            let mut allowed = Triads {
                rows: allowed_beside(triads[band[0]].rows, triads[band[1]].rows),
                columns: allowed_beside(triads[stack[0]].columns, triads[stack[1]].columns),
            };
            if triples {
                allowed = allowed_by_triples(triads[place.own], allowed);
            }
            let (cells, placed) = narrowed(place.of(&self.cells), allowed);
            self.set_box(place, cells);
            self.placed[place.own] = placed;
        }
    }

    #[inline(always)]
    fn set_box(&mut self, place: &Place, cells: BoxCells<V>) {
        three!(|r| three!(|c| self.cells[place.cell(r, c)] = cells[r][c]));
        self.triads[place.own] = triads_of(cells);
    }

    #[inline(always)]
    fn judge(&mut self, live: LaneSet) -> LaneStates {
        let zero = V::splat(self.simd, 0);
        let (mut found, mut open, mut changed_boxes) = (zero, zero, zero);
        for place in places() {
            let triads = self.triads[place.own];
            found |= faults(place.of(&self.cells), triads, self.placed[place.own]);
            changed_boxes += (spread(triads) ^ self.spread[place.own]).min(1);
            self.open[place.own] = spread(triads).count_ones();
            open += self.open[place.own];
        }
        let alive = live & found.zero_lanes();
        let solved = alive & open.zero_lanes();
        let stalled =
            (alive - solved) & stalled_lanes(changed_boxes, self.cells[last_guess_slot(CELLS)]);
        let beyond_a_loop = open.saturating_sub(MOST_CELLS_IN_A_LOOP);
        let with_two_solutions = stalled & (changed_boxes | beyond_a_loop).zero_lanes();
        LaneStates { solved, dead: live - alive, stalled, with_two_solutions }
    }
}

impl<S: Simd, V: Vector<S>> Kernel<S, V> for Classic<S, V> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.simd
    }

    #[inline(always)]
    fn cell_count(&self) -> usize {
        CELLS
    }

    #[inline(always)]
    fn slots(&mut self) -> &mut [V] {
        &mut self.cells
    }

    #[inline(always)]
    fn work_in_a_round(&self) -> usize {
        256
    }

    #[inline(always)]
    fn propagate(&mut self, live: LaneSet) -> LaneStates {
        self.run_round(ROUND, live)
    }

    #[inline(never)]
    fn choose(&mut self, stalled: LaneSet) -> V {
        self.simd.vectorize(
            #[inline(always)]
            || {
                // With a box in each lane, the same choice for one grid costs a quarter as much.
                if stalled.len() > (V::LEN / 5).min(3) {
                    return self.chooser.choose(&self.cells, &self.open);
                }
                let mut chosen = V::splat(self.simd, 0);
                for lane in stalled {
                    chosen[lane] = solo::choose_in_lane(self.simd, &self.cells, lane);
                }
                chosen
            },
        )
    }

    #[inline(always)]
    fn count_quickly(&mut self, live: LaneSet) -> (LaneStates, V) {
        (
            self.run_round(QUICK_ROUND, live).for_search(false),
            choose_by_size(&self.cells, &self.open),
        )
    }
}
