//! Finding where a rule applies on a small board, with vector instructions.
//!
//! Up to side 16, a house's places for all its digits fit one vector. A look at every house then
//! takes less time than the notes that a large board keeps as it changes. These functions only list
//! the cells or slots that are worth a look. The rules themselves are the same for every size.
//!
//! They take 64 sets at a time, so the board pads its tables with empty ones.

use crate::dispatch::dispatch;
use crate::geometry::Crossing;
use fearless_simd::{Level, mask16x32, prelude::*, u16x16, u16x32};

/// Lists the slots that have one place or none, among the digits that each house still `needs`.
pub(crate) fn hidden_singles(level: Level, places: &[u16], needs: &[u16], list: impl FnMut(usize)) {
    dispatch!(level, simd => {
        let blocks = places.as_chunks().0.iter().zip(needs.as_chunks::<4>().0);
        let found = blocks.map(#[inline(always)] |(places, needs)| {
            let needs = needs.iter().rev().fold(0, |all, &digits| all << 16 | u64::from(digits));
            needs & which_pass(simd, places, #[inline(always)] |places| without_first(places).simd_eq(0))
        });
        list_members(found, list);
    });
}

/// Lists the slots whose places all lie in a crossing house that has other places for the digit.
pub(crate) fn locked_candidates(
    level: Level,
    places: &[u16],
    crossings: &[Vec<Crossing<u16>>],
    list: impl FnMut(usize),
) {
    dispatch!(level, simd => {
        let (rows, none) = (places.as_chunks::<16>().0, u16x16::splat(simd, 0));
        let found = rows.chunks(4).zip(crossings.chunks(4)).map(#[inline(always)] |(block, crossings)| {
            let mut found = 0;
            for (index, (&row, crossings)) in block.iter().zip(crossings).enumerate() {
                let (places, mut struck) = (u16x16::simd_from(simd, row), none);
                for crossing in crossings {
                    let other = u16x16::simd_from(simd, rows[crossing.other as usize]);
                    let is_locked = (places & crossing.own_rest).simd_eq(0);
                    struck |= is_locked.select(other & crossing.other_rest, none);
                }
                found |= (!places.min(struck).simd_eq(0)).to_bitmask() << (16 * index);
            }
            found
        });
        list_members(found, list);
    });
}

/// Lists the cells that have two `candidates`.
pub(crate) fn pairs(level: Level, candidates: &[u16], list: impl FnMut(usize)) {
    dispatch!(level, simd => {
        let found = candidates.as_chunks().0.iter().map(#[inline(always)] |cells| {
            which_pass(simd, cells, #[inline(always)] |digits| {
                let others = without_first(digits);
                without_first(others).simd_eq(0) & !others.simd_eq(0)
            })
        });
        list_members(found, list);
    });
}

#[inline(always)]
fn without_first<S: Simd>(sets: u16x32<S>) -> u16x32<S> {
    sets & (sets - 1)
}

/// A bit for each of `sets` that passes `test`.
#[inline(always)]
fn which_pass<S: Simd>(simd: S, sets: &[u16; 64], test: impl Fn(u16x32<S>) -> mask16x32<S>) -> u64 {
    let (low, high) =
        (u16x32::from_slice(simd, &sets[..32]), u16x32::from_slice(simd, &sets[32..]));
    test(low).to_bitmask() | test(high).to_bitmask() << 32
}

/// Lists the bits of words that lie end to end. It first notes which words have any, so that one
/// loop can serve them all, since the end of each loop is hard to predict.
#[inline(always)]
fn list_members(found: impl Iterator<Item = u64>, mut list: impl FnMut(usize)) {
    let (mut words, mut pending) = ([0; 16], 0u16);
    for (index, word) in (0..16).zip(found) {
        words[index] = word;
        pending |= u16::from(word != 0) << index;
    }
    while pending != 0 {
        let index = pending.trailing_zeros() as usize;
        let word = &mut words[index];
        list(64 * index + word.trailing_zeros() as usize);
        *word &= word.wrapping_sub(1);
        pending &= pending - u16::from(*word == 0);
    }
}
