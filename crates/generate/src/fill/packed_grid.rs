//! A small grid being filled, whose whole state is a dozen vectors.
//!
//! Each lane is one thing that the grid needs, with a bit for each way to meet it: a cell needs a
//! digit, and a house needs a place for each digit. Placing a digit clears bits with a few masks,
//! and a lane with one bit left is a single. This finds the same singles as
//! [`CountedGrid`](super::counted_grid::CountedGrid), several times as fast.

use super::search::{Filling, Mark};
use crate::board::Contradiction;
use fearless_simd::{Level, dispatch, prelude::*, u16x32};
use nonet_grid::{DigitSet, Layout};

const LANES: usize = 32;
const LARGEST_SIDE: usize = 9;
const CELL_ROWS: usize = (LARGEST_SIDE * LARGEST_SIDE).div_ceil(LANES);

/// Marks a need that is met, or a lane that is not in use. No mask clears these two bits, so such a
/// lane never looks like a single.
const MET: u16 = 0b11 << 14;

type Row = [u16; LANES];

/// Aligned, so that no vector lies across two cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct State {
    /// Each cell's digits.
    cells: [Row; CELL_ROWS],
    /// For each digit, and then each house, the places among the house's cells.
    places: [Row; LARGEST_SIDE],
    smallest_open_cell: Option<usize>,
}

/// What placing a digit in one cell touches.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Masks {
    /// All ones for each cell that shares a house with it.
    peers: [Row; CELL_ROWS],
    /// Its own place in each house.
    own_places: Row,
    /// The places of its peers.
    peer_places: Row,
}

pub(super) struct PackedGrid<'a> {
    layout: &'a Layout,
    level: Level,
    masks: Vec<Masks>,
    state: State,
    marked: Vec<State>,
}

impl<'a> PackedGrid<'a> {
    /// `None` if the layout does not fit.
    pub(super) fn empty(layout: &'a Layout) -> Option<Self> {
        let (side, houses) = (layout.side(), layout.houses());
        let fits = (2..=LARGEST_SIDE).contains(&side)
            && houses.len() <= LANES
            && layout.cell_count() <= CELL_ROWS * LANES;
        if !fits || !houses.iter().all(|house| house.is_full()) {
            return None;
        }
        let mut masks = vec![Masks::default(); layout.cell_count()];
        for (lane, house) in houses.iter().enumerate() {
            for (place, &cell) in house.cells().iter().enumerate() {
                masks[cell].own_places[lane] = 1 << place;
            }
        }
        for cell in 0..masks.len() {
            let peers = layout.houses_of(cell).iter().flat_map(|&house| houses[house].cells());
            for &peer in peers.filter(|&&peer| peer != cell) {
                let (places, own) = (masks[peer].own_places, &mut masks[cell]);
                own.peers.as_flattened_mut()[peer] = u16::MAX;
                own.peer_places.iter_mut().zip(places).for_each(|(all, one)| *all |= one);
            }
        }
        let mut state = State {
            cells: [[MET; LANES]; CELL_ROWS],
            places: [[MET; LANES]; LARGEST_SIDE],
            smallest_open_cell: Some(0),
        };
        let every = (1 << side) - 1;
        state.cells.as_flattened_mut()[..masks.len()].fill(every);
        state.places[..side].iter_mut().for_each(|row| row[..houses.len()].fill(every));
        Some(Self { layout, level: Level::new(), masks, state, marked: Vec::new() })
    }

    #[inline(always)]
    fn place_with<S: Simd>(
        &mut self,
        simd: S,
        mut cell: usize,
        mut digit: usize,
    ) -> Result<(), Contradiction> {
        let state = &mut self.state;
        loop {
            let masks = &self.masks[cell];
            let (mut lanes, filled) = (lane_numbers(simd), u16x32::splat(simd, MET | 1 << digit));
            for (row, peers) in state.cells.iter_mut().zip(&masks.peers) {
                let left = load(simd, row) & !(load(simd, peers) & (1 << digit));
                lanes.simd_eq(cell as u16).select(filled, left).store_array(row);
                lanes += LANES as u16;
            }
            let own = load(simd, &masks.own_places);
            for row in &mut state.places {
                (load(simd, row) & !own).store_array(row);
            }
            let (row, met) = (&mut state.places[digit], u16x32::splat(simd, MET));
            let left = load(simd, row) & !load(simd, &masks.peer_places);
            own.simd_eq(0).select(left, met).store_array(row);

            let (least, lane) = fewest(simd, &state.cells, &state.places);
            let bit = |options: u16| options.trailing_zeros() as usize;
            (cell, digit) = match (least, lane.checked_sub(CELL_ROWS * LANES)) {
                (0, _) => return Err(Contradiction),
                (1, None) => (lane, bit(state.cells.as_flattened()[lane])),
                (1, Some(lane)) => {
                    let house = &self.layout.houses()[lane % LANES];
                    (house.cells()[bit(state.places.as_flattened()[lane])], lane / LANES)
                }
                _ => break,
            };
        }
        let (least, cell) = fewest(simd, &state.cells, &[]);
        state.smallest_open_cell = (usize::from(least) <= LARGEST_SIDE).then_some(cell);
        Ok(())
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> u16x32<S> {
    u16x32::load_array_ref(simd, row)
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> u16x32<S> {
    u16x32::from_fn(simd, |lane| lane as u16)
}

/// The fewest options that an unmet need has, and the first lane with so few.
#[inline(always)]
fn fewest<S: Simd>(simd: S, first: &[Row], rest: &[Row]) -> (u16, usize) {
    /// The count goes above the lane's number, so that one minimum finds both.
    const LANE_BITS: u32 = 9;
    let mut lanes = lane_numbers(simd);
    let mut least = u16x32::splat(simd, u16::MAX);
    for rows in [first, rest] {
        for row in rows {
            let options = load(simd, row);
            least = least.min(options & MET | options.count_ones() << LANE_BITS | lanes);
            lanes += LANES as u16;
        }
    }
    let least = least.reduce_min();
    (least >> LANE_BITS, usize::from(least) % (1 << LANE_BITS))
}

impl Filling for PackedGrid<'_> {
    fn candidates(&self, cell: usize) -> DigitSet {
        DigitSet::from_low_bits(self.state.cells.as_flattened()[cell].into())
    }

    fn smallest_open_cell(&self) -> Option<usize> {
        self.state.smallest_open_cell
    }

    fn digits(&self) -> Vec<u8> {
        let cells = &self.state.cells.as_flattened()[..self.masks.len()];
        cells.iter().map(|options| options.trailing_zeros() as u8 + 1).collect()
    }

    fn mark(&mut self) -> Mark {
        self.marked.push(self.state);
        Mark(self.marked.len() - 1)
    }

    fn go_back(&mut self, mark: Mark) {
        self.marked.truncate(mark.0 + 1);
        self.state = self.marked[mark.0];
    }

    fn place(&mut self, cell: usize, digit: u8) -> Result<(), Contradiction> {
        dispatch!(self.level, simd => self.place_with(simd, cell, usize::from(digit - 1)))
    }
}
