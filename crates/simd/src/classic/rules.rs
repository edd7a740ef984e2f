//! The rules, applied to one box in each lane, without a branch.
//!
//! A box learns of the rest of the grid only through *triads*: the digits possible in each row and
//! column of the other boxes of its band and stack.

use crate::candidates::{all_digits, group_count};
use crate::vector::{Vector, columns_of, in_any, in_two, least_of, three};
use fearless_simd::prelude::*;

const SIDE: usize = 9;
pub(super) const CELLS: usize = SIDE * SIDE;
pub(super) const ALL_DIGITS: u16 = all_digits(SIDE);

pub(super) type Slots<V> = [V; 8 * group_count(CELLS)];

/// The candidates of a box's cells, by row and column.
pub(crate) type BoxCells<V> = [[V; 3]; 3];

/// A set of digits for each row and each column of a box.
#[derive(Clone, Copy)]
pub(crate) struct Triads<V> {
    pub(crate) rows: [V; 3],
    pub(crate) columns: [V; 3],
}

/// The digits possible in each row and column.
#[inline(always)]
pub(crate) fn triads_of<S: Simd, V: Vector<S>>(cells: BoxCells<V>) -> Triads<V> {
    Triads { rows: three!(|r| in_any(cells[r])), columns: three!(|c| in_any(columns_of(cells)[c])) }
}

/// The digits that have more than one place in a box.
#[inline(always)]
pub(crate) fn spread<S: Simd, V: Vector<S>>(triads: Triads<V>) -> V {
    in_two(triads.rows) | in_two(triads.columns)
}

/// The digits that each line of a box may hold, given the same lines of the two other boxes that
/// they cross. A digit takes one line in each box, so those two must be able to share the two lines
/// left. That one test is elimination along lines, and both kinds of locked candidates.
#[inline(always)]
pub(crate) fn allowed_beside<S: Simd, V: Vector<S>>(one: [V; 3], other: [V; 3]) -> [V; 3] {
    three!(|line| {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        (one[next] & other[last]) | (one[last] & other[next])
    })
}

/// Hidden triples: three digits that are confined to one line of a box leave no room there for
/// others. Returns what is still `allowed` in a box that has the triads `own`.
#[inline(always)]
pub(crate) fn allowed_by_triples<S: Simd, V: Vector<S>>(
    own: Triads<V>,
    allowed: Triads<V>,
) -> Triads<V> {
    #[inline(always)]
    fn along<S: Simd, V: Vector<S>>(own: [V; 3], allowed: [V; 3]) -> [V; 3] {
        let lines = three!(|line| own[line] & allowed[line]);
        three!(|line| {
            let confined = lines[line] & !(lines[(line + 1) % 3] | lines[(line + 2) % 3]);
            let beyond_two = confined.without_lowest_bit().without_lowest_bit();
            beyond_two.simd_eq(0).select(lines[line], confined)
        })
    }
    Triads { rows: along(own.rows, allowed.rows), columns: along(own.columns, allowed.columns) }
}

/// Naked singles leave the rest of the box, and the triads then carry them along rows and columns.
/// Returns the cells, and the digits placed.
#[inline(always)]
pub(crate) fn with_naked_singles<S: Simd, V: Vector<S>>(cells: BoxCells<V>) -> (BoxCells<V>, V) {
    let singles = three!(|r| three!(|c| cells[r][c].where_single()));
    let placed = in_any(three!(|r| in_any(singles[r])));
    (three!(|r| three!(|c| (cells[r][c] & !placed) | singles[r][c])), placed)
}

/// Keeps what is `allowed`, and applies both kinds of single. Neither waits for the other, so the
/// processor overlaps them. Returns the cells, and the digits of the naked singles.
#[inline(always)]
pub(crate) fn narrowed<S: Simd, V: Vector<S>>(
    cells: BoxCells<V>,
    allowed: Triads<V>,
) -> (BoxCells<V>, V) {
    let cells = three!(|r| three!(|c| cells[r][c] & allowed.rows[r] & allowed.columns[c]));
    // The hidden singles of rows and columns have just become hidden singles of a box.
    let spread = spread(triads_of(cells));
    let (others, placed) = with_naked_singles(cells);
    let cells = three!(|r| three!(|c| {
        let hidden = cells[r][c] & !spread;
        hidden.simd_eq(0).select(others[r][c], hidden)
    }));
    (cells, placed)
}

/// Not zero where a box has an empty cell, a digit with no place, or a digit placed twice.
#[inline(always)]
pub(crate) fn faults<S: Simd, V: Vector<S>>(cells: BoxCells<V>, triads: Triads<V>, placed: V) -> V {
    let has_empty_cell =
        V::splat(placed.token(), 1).saturating_sub(least_of(three!(|r| least_of(cells[r]))));
    has_empty_cell | (in_any(triads.rows) ^ ALL_DIGITS) | (spread(triads) & placed)
}
