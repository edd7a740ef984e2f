//! Ranks the cells of one box in each lane as places to guess.
//!
//! Fewest candidates comes first. Among those cells, the best is one whose digits all have strong
//! consequences, so that both branches are short. A digit is *forcing* along a line if placing it
//! would decide a two-candidate cell of the line or the box, or strike two cells of another triad of
//! the line. A candidate is *idle* unless it is forcing along both its row and its column. Against
//! taking the cell with the most open peers, avoiding idle candidates saves a third of the guesses
//! on hard puzzles.

use super::rules::{BoxCells, Triads, triads_of};
use crate::vector::{Vector, columns_of, in_two, least_of, three};
use fearless_simd::prelude::*;

/// A cell's key holds its candidates beyond two, then whether none, some or all of them are idle,
/// then its offset from the box's first cell. The least key wins. A settled cell's key wraps round
/// to the top.
const SIZE_SHIFT: u32 = 12;
const INDEX_BITS: u32 = 7;
const INDEX_MASK: u16 = (1 << INDEX_BITS) - 1;

/// A cell's number of candidates, and the candidates themselves if there are two.
#[inline(always)]
pub(crate) fn size_and_pair<S: Simd, V: Vector<S>>(candidates: V) -> (V, V) {
    let size = candidates.count_ones();
    (size, size.simd_eq(2).select(candidates, V::splat(size.token(), 0)))
}

/// The digits that a box makes forcing along each of its rows and columns.
#[derive(Clone, Copy)]
pub(crate) struct Forcing<V> {
    /// For its own cells.
    within: Triads<V>,
    /// For the other boxes of its band and stack.
    pub(crate) beyond: Triads<V>,
}

/// `pairs` is `cells` with only the two-candidate ones.
#[inline(always)]
pub(crate) fn forcing<S: Simd, V: Vector<S>>(cells: BoxCells<V>, pairs: BoxCells<V>) -> Forcing<V> {
    let Triads { rows, columns } = triads_of(pairs);
    Forcing {
        within: Triads {
            rows: three!(|r| rows[(r + 1) % 3] | rows[(r + 2) % 3]),
            columns: three!(|c| columns[(c + 1) % 3] | columns[(c + 2) % 3]),
        },
        beyond: Triads {
            rows: three!(|r| rows[r] | in_two(cells[r])),
            columns: three!(|c| columns[c] | in_two(columns_of(cells)[c])),
        },
    }
}

/// For each cell, 0 if no candidate is idle, 1 if some are, and 2 if all are. `in_band` holds what
/// the two other boxes of the band make forcing along the rows, and `in_stack` likewise.
#[inline(always)]
pub(crate) fn idleness<S: Simd, V: Vector<S>>(
    cells: BoxCells<V>,
    own: &Forcing<V>,
    in_band: [[V; 3]; 2],
    in_stack: [[V; 3]; 2],
) -> BoxCells<V> {
    let rows = three!(|r| own.within.rows[r] | in_band[0][r] | in_band[1][r]);
    let columns = three!(|c| own.within.columns[c] | in_stack[0][c] | in_stack[1][c]);
    three!(|r| three!(|c| {
        let forcing = cells[r][c] & rows[r] & columns[c];
        (cells[r][c] ^ forcing).min(1) - forcing.min(1) + 1
    }))
}

/// The best cell of a box. The least `rank` among the boxes wins.
pub(crate) struct Choice<V> {
    pub(crate) rank: V,
    /// How far the cell's index is from that of the box's first cell.
    pub(crate) offset: V,
}

/// Of two boxes whose best cells tie, the one with more `open` cells wins, since a guess there
/// strikes more candidates.
#[inline(always)]
pub(crate) fn best_cell<S: Simd, V: Vector<S>>(
    sizes: BoxCells<V>,
    idleness: BoxCells<V>,
    open: V,
) -> Choice<V> {
    let keys = three!(|r| three!(|c| {
        let beyond_two = sizes[r][c] - 2;
        (beyond_two << SIZE_SHIFT) + (idleness[r][c] << INDEX_BITS) + (9 * r + c) as u16
    }));
    let key = least_of(three!(|r| least_of(keys[r])));
    Choice { rank: (key | INDEX_MASK) - open, offset: key & INDEX_MASK }
}
