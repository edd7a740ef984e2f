//! The start of a lone puzzle's search, with one *box* in each lane.
//!
//! A grid in each lane would leave all lanes but one idle until there are branches to share, and
//! most puzzles never have many. Turned this way, the same rules narrow all nine boxes in one step,
//! and the whole grid stays in registers.

use super::choice::{Choice, best_cell, forcing, idleness, size_and_pair};
use super::place::{PLACES, Place};
use super::rules::{
    ALL_DIGITS, BoxCells, CELLS, Triads, allowed_beside, allowed_by_triples, faults, narrowed,
    spread, triads_of,
};
use crate::candidates::{Group, Groups, Stack, group_count};
use crate::vector::{LaneSet, Vector, in_any, three};
use fearless_simd::{prelude::*, u16x16, u64x4};
use nonet_grid::PuzzleView;
use nonet_strategy::{End, Flow, Search};

/// After this many dead ends and solutions, the search is wide enough to fill the lanes with grids.
const MOST_LEAVES: usize = 6;

/// A grid whose box in `band` and `stack` is in lane `4 * band + stack`. Leaving gaps makes moving
/// along a band a shuffle of lanes within 64 bits, and along a stack a shuffle of 64-bit words.
pub(crate) type BoxesInLanes<S> = BoxCells<u16x16<S>>;

type Candidates = [Group; group_count(CELLS)];

const BOX_LANES: LaneSet = LaneSet::from_low_bits(0x777);

enum State {
    Solved,
    Dead,
    Stalled,
}

/// Searches until the puzzle is done or proves hard, and leaves the untried branches in `untried`.
#[inline(always)]
pub(crate) fn search<S: Simd>(
    simd: S,
    puzzle: PuzzleView<'_>,
    stack: &mut Vec<BoxesInLanes<S>>,
    untried: &mut Stack,
    search: &mut Search<'_, '_>,
) -> Flow {
    stack.clear();
    let mut givens = Candidates::default();
    givens.load(simd, CELLS, puzzle);
    let mut grid = spread_over_lanes(simd, &givens);
    let mut digits = [0; CELLS];
    let mut leaves = 0;
    loop {
        match propagate(simd, &mut grid) {
            State::Stalled => {
                search.guessed(1);
                stack.push(guess(simd, &mut grid));
                continue;
            }
            State::Solved => {
                if search.wants_cells() {
                    gather(&grid).write_digits(simd, &mut digits);
                }
                search.solution(&digits)?;
            }
            // Clashing givens always die before the first guess, so only then are they looked for.
            State::Dead if leaves == 0 && stack.is_empty() && !puzzle.is_consistent() => {
                return Flow::Break(End::Invalid);
            }
            State::Dead => search.backtracked(1),
        }
        leaves += 1;
        if leaves == MOST_LEAVES {
            for saved in stack {
                untried.push(CELLS).copy_from_slice(&gather(saved));
            }
            return Flow::Continue(());
        }
        let Some(saved) = stack.pop() else { return Flow::Continue(()) };
        grid = saved;
    }
}

/// Applies the rules until nothing changes.
#[inline(always)]
fn propagate<S: Simd>(simd: S, grid: &mut BoxesInLanes<S>) -> State {
    let (mut cells, mut triads, mut triples) = (*grid, triads_of(*grid), false);
    let state = loop {
        let (band, stack) = (others_in_band(triads.rows), others_in_stack(simd, triads.columns));
        let mut allowed = Triads {
            rows: allowed_beside(band[0], band[1]),
            columns: allowed_beside(stack[0], stack[1]),
        };
        if triples {
            allowed = allowed_by_triples(triads, allowed);
        }
        let (next, placed) = narrowed(cells, allowed);
        let changes = in_any(three!(|r| in_any(three!(|c| next[r][c] ^ cells[r][c]))));
        (cells, triads) = (next, triads_of(next));
        if !is_zero_in_every_box(faults(cells, triads, placed)) {
            break State::Dead;
        }
        if !is_zero_in_every_box(changes) {
            triples = false;
        } else if is_zero_in_every_box(placed ^ ALL_DIGITS) {
            break State::Solved;
        } else if triples {
            break State::Stalled;
        } else {
            triples = true;
        }
    };
    *grid = cells;
    state
}

#[inline(always)]
fn choose<S: Simd>(simd: S, grid: BoxesInLanes<S>) -> Choice<u16x16<S>> {
    let counted = three!(|r| three!(|c| size_and_pair(grid[r][c])));
    let own = forcing(grid, three!(|r| three!(|c| counted[r][c].1)));
    let (band, stack) =
        (others_in_band(own.beyond.rows), others_in_stack(simd, own.beyond.columns));
    let sizes = three!(|r| three!(|c| counted[r][c].0));
    best_cell(sizes, idleness(grid, &own, band, stack), spread(triads_of(grid)).count_ones())
}

/// The last of the boxes with the least rank, as when there is a grid in each lane.
#[inline(always)]
fn best_place<S: Simd>(choice: &Choice<u16x16<S>>) -> &'static Place {
    let mut least = u32::MAX;
    for (order, place) in PLACES.iter().enumerate() {
        least = least.min(u32::from(choice.rank[place.solo_lane()]) << 4 | (15 - order as u32));
    }
    &PLACES[15 - least as usize % 16]
}

/// The index of the cell to guess in, for the grid that is in one `lane` of `cells`.
#[inline(always)]
pub(super) fn choose_in_lane<S: Simd, V: Vector<S>>(simd: S, cells: &[V], lane: usize) -> u16 {
    let mut grid = [[[0; 16]; 3]; 3];
    for place in PLACES {
        three!(|r| three!(
            |c| grid[r][c][place.solo_lane()] = cells[place.cell(r, c)][lane % V::LEN]
        ));
    }
    let choice = choose(simd, three!(|r| three!(|c| u16x16::simd_from(simd, grid[r][c]))));
    let place = best_place(&choice);
    place.cell(0, 0) as u16 + choice.offset[place.solo_lane()]
}

/// Guesses the lowest candidate of the best cell, and returns the other branch.
#[inline(always)]
fn guess<S: Simd>(simd: S, grid: &mut BoxesInLanes<S>) -> BoxesInLanes<S> {
    let choice = choose(simd, *grid);
    let lane = best_place(&choice).solo_lane();

    let zero = u16x16::splat(simd, 0);
    let numbers = u16x16::from_fn(simd, |lane| lane as u16);
    let offset = numbers.simd_eq(lane as u16).select(choice.offset, !zero);
    let chosen =
        three!(|r| three!(|c| offset.simd_eq((9 * r + c) as u16).select(grid[r][c], zero)));
    let rest = three!(|r| three!(|c| chosen[r][c].without_lowest_bit()));
    let other = three!(|r| three!(|c| (grid[r][c] ^ chosen[r][c]) | rest[r][c]));
    *grid = three!(|r| three!(|c| grid[r][c] ^ rest[r][c]));
    other
}

#[inline(always)]
fn is_zero_in_every_box<S: Simd>(vector: u16x16<S>) -> bool {
    BOX_LANES.is_within(vector.zero_lanes())
}

/// For each box, `lines` as they are in the two other boxes of its band.
#[inline(always)]
fn others_in_band<S: Simd>(lines: [u16x16<S>; 3]) -> [[u16x16<S>; 3]; 2] {
    const NEXT: [u8; 32] = byte_sources([1, 2, 0, 3, 5, 6, 4, 7, 1, 2, 0, 3, 5, 6, 4, 7]);
    let next = three!(|line| lines[line].swizzle_dyn_within_blocks(NEXT));
    [next, three!(|line| next[line].swizzle_dyn_within_blocks(NEXT))]
}

/// For each box, `lines` as they are in the two other boxes of its stack.
#[inline(always)]
fn others_in_stack<S: Simd>(simd: S, lines: [u16x16<S>; 3]) -> [[u16x16<S>; 3]; 2] {
    let bands = three!(|line| *lines[line].bitcast::<u64x4<S>>());
    [
        three!(|line| u64x4::simd_from(
            simd,
            [bands[line][1], bands[line][2], bands[line][0], bands[line][3]]
        )
        .bitcast()),
        three!(|line| u64x4::simd_from(
            simd,
            [bands[line][2], bands[line][0], bands[line][1], bands[line][3]]
        )
        .bitcast()),
    ]
}

/// Spells out a shuffle of 16-bit lanes byte by byte.
const fn byte_sources(lanes: [u8; 16]) -> [u8; 32] {
    let (mut bytes, mut byte) = ([0; 32], 0);
    while byte < 32 {
        bytes[byte] = 2 * lanes[byte / 2] + byte as u8 % 2;
        byte += 1;
    }
    bytes
}

#[inline(always)]
fn spread_over_lanes<S: Simd>(simd: S, grid: &Candidates) -> BoxesInLanes<S> {
    let mut boxes = [[u16x16::splat(simd, 0); 3]; 3];
    for (row, cells) in grid.as_flattened().as_chunks::<9>().0.iter().enumerate() {
        three!(|stack| three!(|c| boxes[row % 3][c][row / 3 * 4 + stack] = cells[3 * stack + c]));
    }
    boxes
}

#[inline(always)]
fn gather<S: Simd>(boxes: &BoxesInLanes<S>) -> Candidates {
    let mut grid = Candidates::default();
    for (row, cells) in grid.as_flattened_mut().as_chunks_mut::<9>().0.iter_mut().enumerate() {
        three!(|stack| three!(|c| cells[3 * stack + c] = boxes[row % 3][c][row / 3 * 4 + stack]));
    }
    grid
}
