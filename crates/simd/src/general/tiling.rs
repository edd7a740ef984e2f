//! Sweeps the boxes, or any other tiling, and with them the rows and columns.
//!
//! A *segment* is the cells that a tile shares with a line. A tile learns two things from the other
//! segments of its lines, which are the two kinds of locked candidates:
//!
//! - A digit that another tile has confined to the line leaves this tile's segment.
//! - A digit that the line has in no other segment leaves the rest of this tile.
//!
//! Lines then need no sweep of their own. A placed digit is confined to its row and its column,
//! and a hidden single of a line turns into a hidden single of a tile.

use super::rules::{Findings, Seen, with_singles};
use super::slots::{Slots, boxed_array};
use super::tables::{COLUMNS, ROWS, Tile, Tiling};
use super::tile_shape::{Irregular, Rectangle, TileShape, for_each_place};
use crate::candidates::MAX_SIDE;
use crate::vector::Vector;
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
struct Segment<V> {
    /// The digits possible in it.
    digits: V,
    /// Those that its tile has nowhere else.
    confined: V,
}

/// What the last sweep found in each tile of one tiling.
pub(super) struct Summary<V> {
    /// The segments of the rows, and of the columns, tile by tile. Spare ones at the end save
    /// bounds checks.
    segments: [Box<[Segment<V>; MAX_SIDE * (MAX_SIDE + 1)]>; 2],
    /// For each tile, the digits that have several places in it.
    spread: [V; MAX_SIDE],
}

impl<V: Copy> Summary<V> {
    pub(super) fn new(zero: V) -> Self {
        let empty = Segment { digits: zero, confined: zero };
        Self { segments: [boxed_array(empty), boxed_array(empty)], spread: [zero; _] }
    }
}

/// What to do to each tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Only its own naked singles. The grids may have been replaced, so the summary is out of date.
    Start,
    /// Singles and locked candidates.
    Plain,
    /// Also hidden subsets: a segment that must take as many digits as it has cells takes no other.
    WithSubsets,
}

/// One pass over a tiling.
pub(super) struct Sweep<'a, V> {
    pub(super) slots: &'a mut Slots<V>,
    pub(super) summary: &'a mut Summary<V>,
    pub(super) tiling: &'a Tiling,
    pub(super) pass: Pass,
    pub(super) findings: &'a mut Findings<V>,
}

/// Few tiles cross more rows, or columns, than this.
const USUAL_SEGMENTS: usize = 6;

/// A value for each row, and for each column, of a tile.
type BySegment<V> = [[V; MAX_SIDE]; 2];

impl<V> Sweep<'_, V> {
    /// There is one algorithm, but it is compiled again for each usual box. A shape that is a
    /// constant lets the compiler unroll the loops and keep the tile in registers.
    #[inline(always)]
    pub(super) fn run<S: Simd>(self)
    where
        V: Vector<S>,
    {
        match self.tiling.rectangle {
            Some([2, 3]) => self.run_as::<S, Rectangle<2, 3>>(),
            Some([3, 3]) => self.run_as::<S, Rectangle<3, 3>>(),
            Some([3, 4]) => self.run_as::<S, Rectangle<3, 4>>(),
            Some([4, 4]) => self.run_as::<S, Rectangle<4, 4>>(),
            _ => self.run_as::<S, Irregular>(),
        }
    }

    #[inline(never)]
    fn run_as<S: Simd, T: TileShape>(self)
    where
        V: Vector<S>,
    {
        let Self { slots, summary, tiling, pass, findings } = self;
        let simd = slots[0].token();
        simd.vectorize(
            #[inline(always)]
            move || {
                let unset = [V::splat(simd, 0); MAX_SIDE];
                let mut outside = unset;
                let (mut struck, mut digits) = ([unset; 2], [unset; 2]);
                let Summary { segments: [in_rows, in_columns], spread } = summary;
                let (in_rows, in_columns) = (&mut **in_rows, &mut **in_columns);
                let tiles = tiling.tiles.iter().zip(spread);
                if pass == Pass::Start {
                    for (tile, spread) in tiles {
                        narrow::<S, V, T>(tile, slots, None, &mut digits);
                        *spread = tell::<S, V, T>(tile, ROWS, &digits, in_rows).twice
                            | tell::<S, V, T>(tile, COLUMNS, &digits, in_columns).twice;
                    }
                    return;
                }
                for (tile, spread) in tiles {
                    ask::<S, V, T>(tile, ROWS, in_rows, pass, &mut outside, &mut struck);
                    ask::<S, V, T>(tile, COLUMNS, in_columns, pass, &mut outside, &mut struck);
                    let placed = narrow::<S, V, T>(tile, slots, Some(&struck), &mut digits);
                    let rows = tell::<S, V, T>(tile, ROWS, &digits, in_rows);
                    let twice =
                        rows.twice | tell::<S, V, T>(tile, COLUMNS, &digits, in_columns).twice;
                    findings.faults |= placed & twice;
                    findings.note_full_house(Seen { once: rows.once, twice }, *spread);
                    *spread = twice;
                }
            },
        )
    }
}

/// Finds the digits that the rows, or the columns, have `struck` from each segment of a tile.
/// `outside` is working memory.
#[inline(always)]
fn ask<S: Simd, V: Vector<S>, T: TileShape>(
    tile: &Tile,
    way: usize,
    segments: &[Segment<V>],
    pass: Pass,
    outside: &mut [V; MAX_SIDE],
    struck: &mut BySegment<V>,
) {
    let zero = V::splat(outside[0].token(), 0);
    // The digits that every line can place outside the tile.
    let mut dispensable = !zero;
    for number in 0..T::segment_count(tile, way) {
        let (mut digits, mut confined) = (zero, zero);
        for others in T::others(tile, way, number) {
            for nth in others {
                let other = &segments[T::other(tile, way, number, nth)];
                digits |= other.digits;
                confined |= other.confined;
            }
        }
        dispensable &= digits;
        (outside[number], struck[way][number]) = (digits, confined);
    }
    for number in 0..T::segment_count(tile, way) {
        struck[way][number] |= outside[number] & !dispensable;
    }
    if pass == Pass::WithSubsets {
        for number in 0..T::segment_count(tile, way) {
            // If the rest of the line has no more digits than cells, it needs them all.
            let cells = (T::size(tile) - tile.lengths[way].nth(number)) as u16;
            let spare = outside[number].count_ones().saturating_sub(cells);
            struck[way][number] |= outside[number].where_zero(spare);
        }
    }
}

/// Takes out what is `struck` and applies singles, or without that only naked singles. Finds the
/// `digits` left in each segment, and returns those of the naked singles.
#[inline(always)]
fn narrow<S: Simd, V: Vector<S>, T: TileShape>(
    tile: &Tile,
    slots: &mut Slots<V>,
    struck: Option<&BySegment<V>>,
    digits: &mut BySegment<V>,
) -> V {
    let zero = V::splat(slots[0].token(), 0);
    let (mut possible, mut placed) = (Seen { once: zero, twice: zero }, zero);
    let mut cells = [zero; MAX_SIDE];
    for_each_place!(place < T::size(tile) => {
        let mut cell = slots[tile.cells.nth(place)];
        if let Some([rows, columns]) = struck {
            let (row, column) = (T::segment_of(tile, ROWS, place), T::segment_of(tile, COLUMNS, place));
            cell &= !(rows[row] | columns[column]);
        }
        possible.add(cell);
        placed |= cell.where_single();
        cells[place] = cell;
    });
    for way in [ROWS, COLUMNS] {
        // Constant lengths make this a few moves, rather than a call.
        digits[way][..USUAL_SEGMENTS].fill(zero);
        if T::segment_count(tile, way) > USUAL_SEGMENTS {
            digits[way][USUAL_SEGMENTS..].fill(zero);
        }
    }
    let repeated = if struck.is_some() { possible.twice } else { !zero };
    for_each_place!(place < T::size(tile) => {
        let cell = with_singles(cells[place], placed, repeated);
        slots[tile.cells.nth(place)] = cell;
        digits[ROWS][T::segment_of(tile, ROWS, place)] |= cell;
        digits[COLUMNS][T::segment_of(tile, COLUMNS, place)] |= cell;
    });
    placed
}

/// Records the `digits` of a tile's segments in the rows, or the columns, and says which are seen once and twice.
#[inline(always)]
fn tell<S: Simd, V: Vector<S>, T: TileShape>(
    tile: &Tile,
    way: usize,
    digits: &BySegment<V>,
    segments: &mut [Segment<V>],
) -> Seen<V> {
    let zero = V::splat(digits[0][0].token(), 0);
    let digits = &digits[way][..T::segment_count(tile, way)];
    let mut seen = Seen { once: zero, twice: zero };
    for &digits in digits {
        seen.add(digits);
    }
    for (segment, &digits) in segments[tile.first_segments[way].into()..].iter_mut().zip(digits) {
        *segment = Segment { digits, confined: digits & !seen.twice };
    }
    seen
}
