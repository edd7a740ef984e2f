//! Singles and locked candidates, for any house and any crossing.

use super::slots::Slots;
use super::tables::{Crossing, Indices};
use crate::vector::Vector;
use fearless_simd::prelude::*;

/// The digits seen in at least one of some sets, and in at least two.
#[derive(Clone, Copy)]
pub(super) struct Seen<V> {
    pub(super) once: V,
    pub(super) twice: V,
}

impl<V> Seen<V> {
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, digits: V)
    where
        V: Vector<S>,
    {
        self.twice |= self.once & digits;
        self.once |= digits;
    }
}

/// What a sweep has seen in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Findings<V> {
    /// Not zero where a digit has no place in a full house, or is placed twice in a house.
    pub(crate) faults: V,
    /// The digits that have several places in some full house.
    pub(crate) unsettled: V,
    /// In how many full houses a digit has found its place.
    pub(crate) changed: V,
    pub(crate) all_digits: V,
}

impl<V> Findings<V> {
    #[inline(always)]
    pub(super) fn note_full_house<S: Simd>(&mut self, possible: Seen<V>, earlier_spread: V)
    where
        V: Vector<S>,
    {
        self.faults |= possible.once ^ self.all_digits;
        self.unsettled |= possible.twice;
        self.changed += (possible.twice ^ earlier_spread).min(1);
    }
}

/// A cell's candidates after the singles of one house. Where it has a digit that is not `repeated`
/// there, that is a hidden single. Otherwise it loses the digits that are `placed`, unless it has no
/// others: then it is a naked single itself, or else the caller finds a placed digit repeated.
#[inline(always)]
pub(super) fn with_singles<S: Simd, V: Vector<S>>(candidates: V, placed: V, repeated: V) -> V {
    let (hidden, unplaced) = (candidates & !repeated, candidates & !placed);
    hidden.simd_eq(0).select(unplaced.simd_eq(0).select(candidates, unplaced), hidden)
}

/// Applies naked and hidden singles to one house.
#[inline(always)]
pub(crate) fn narrow_house<S: Simd, V: Vector<S>>(
    slots: &mut [V],
    house: impl Iterator<Item = usize> + Clone,
    is_full: bool,
    findings: &mut Findings<V>,
) {
    let zero = V::splat(slots[0].token(), 0);
    let (mut before, mut placed) = (Seen { once: zero, twice: zero }, zero);
    for cell in house.clone() {
        before.add(slots[cell]);
        placed |= slots[cell].where_single();
    }
    // A short house can do without a digit, so it has no hidden singles.
    let repeated = if is_full { before.twice } else { !zero };
    let mut after = Seen { once: zero, twice: zero };
    for cell in house {
        let cell = &mut slots[cell];
        *cell = with_singles(*cell, placed, repeated);
        after.add(*cell);
    }
    findings.faults |= placed & after.twice;
    if is_full {
        findings.note_full_house(after, before.twice);
    }
}

/// Locked candidates. A digit that is missing from the rest of a full house lies in the shared
/// cells, so it leaves the rest of the other house.
#[inline(always)]
pub(super) fn narrow_crossing<S: Simd, V: Vector<S>>(slots: &mut Slots<V>, crossing: &Crossing) {
    let [first, second] = &crossing.rests;
    restrict_to(slots, second, first);
    if crossing.are_both_full {
        restrict_to(slots, first, second);
    }
}

/// Leaves in `cells` only the digits that are possible in `others`.
#[inline(always)]
fn restrict_to<S: Simd, V: Vector<S>>(slots: &mut Slots<V>, cells: &Indices, others: &Indices) {
    let mut possible = V::splat(slots[0].token(), 0);
    for other in others.iter() {
        possible |= slots[other];
    }
    for cell in cells.iter() {
        slots[cell] &= possible;
    }
}
