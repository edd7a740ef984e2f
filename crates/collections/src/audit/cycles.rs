//! Tells apart the lines of a full grid, each of which meets every other line and digit once.
//!
//! Take two rows. Start in a column, read the first row's digit there, and move to the column where
//! the second row has that digit. Repeating this leads back to the start, so the columns fall into
//! cycles. Reordering and relabelling keep the lengths of the cycles, and those differ from one pair
//! of rows to the next. The same holds for two columns, and for two digits.

use super::facts::Fact;
use super::refine::stir;

/// No fact is here. A side is at most 255, so no line or digit has this number.
const NONE: u8 = u8::MAX;

/// Adds to the colour of each row, column and digit the cycles that it makes with the others of its
/// kind. Givens that repeat a digit in a line have no such cycles, and add nothing.
pub(super) fn add_colours(side: usize, givens: &[Fact], colours: &mut [u64]) {
    for (kind, colours) in colours.chunks_mut(side).enumerate() {
        // For rows, these are each row's digit in each column, and its column for each digit.
        let (mut values, mut places) = (vec![NONE; side * side], vec![NONE; side * side]);
        let mut is_used = vec![false; side];
        for fact in givens {
            let [line, place, value] = [0, 1, 2].map(|part| usize::from(fact[(kind + part) % 3]));
            let (at_place, at_value) = (line * side + place, line * side + value);
            if values[at_place] != NONE || places[at_value] != NONE {
                return;
            }
            (values[at_place], places[at_value], is_used[line]) = (value as u8, place as u8, true);
        }
        let lines = Vec::from_iter((0..side).filter(|&line| is_used[line]));
        for (index, &first) in lines.iter().enumerate() {
            for &second in &lines[..index] {
                let pair =
                    colour(&values[first * side..][..side], &places[second * side..][..side]);
                colours[first] = colours[first].wrapping_add(pair);
                colours[second] = colours[second].wrapping_add(pair);
            }
        }
    }
}

/// A colour for the lengths of the cycles between one line's `values` and another's `places`. A walk
/// that ends at a blank is no cycle.
fn colour(values: &[u8], places: &[u8]) -> u64 {
    let (mut is_seen, mut sum) = ([false; 256], 0_u64);
    for start in 0..values.len() {
        let (mut place, mut length) = (start, 0);
        while place < values.len() && !is_seen[place] {
            is_seen[place] = true;
            place = usize::from(*places.get(usize::from(values[place])).unwrap_or(&NONE));
            length += 1;
        }
        if length > 0 && place == start {
            sum = sum.wrapping_add(stir(length));
        }
    }
    stir(sum)
}
