//! The search that naked subsets, hidden subsets and fish share.
//!
//! Each of some pigeons needs a hole to itself. If `n` of them have only `n` holes between them,
//! they fill those holes, and no other pigeon can have one.
//!
//! | Technique | Pigeons | Holes |
//! |---|---|---|
//! | Naked subset | The blanks of a house | Digits |
//! | Hidden subset | The digits that a full house lacks | Its cells |
//! | Fish | The rows that lack a digit | Columns |

use crate::set::Set;

/// As many pigeons as they have holes between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Group<const W: usize> {
    pub(super) pigeons: Set<W>,
    pub(super) holes: Set<W>,
}

/// Offers `accept` every group of `size` that shuts another pigeon out of a hole, until it takes
/// one.
pub(super) fn find_map<const W: usize, T>(
    pigeons: Set<W>,
    holes_of: impl Fn(u8) -> Set<W>,
    size: usize,
    accept: impl Fn(Group<W>) -> Option<T>,
) -> Option<T> {
    if pigeons.len() <= size {
        return None;
    }
    // A pigeon with one hole is a single, and belongs in no group.
    let fits = |pigeon: u8| (2..=size).contains(&holes_of(pigeon).len());
    let eligible = pigeons.filter(fits);
    extend(Group::default(), eligible, size, size, &holes_of, &|group: Group<W>| {
        let mut others = (pigeons - group.pigeons).iter();
        if others.any(|other| holes_of(other).meets(group.holes)) { accept(group) } else { None }
    })
}

/// Adds `wanted` more of the `eligible` pigeons to `group`, in every way that keeps it within
/// `size` holes, until `accept` takes one.
pub(super) fn extend<const W: usize, T>(
    group: Group<W>,
    mut eligible: Set<W>,
    wanted: usize,
    size: usize,
    holes_of: &impl Fn(u8) -> Set<W>,
    accept: &impl Fn(Group<W>) -> Option<T>,
) -> Option<T> {
    if wanted == 0 {
        return if group.holes.len() == size { accept(group) } else { None };
    }
    // The last few leave too few after them to complete a group.
    let starts = (eligible.len() + 1).saturating_sub(wanted);
    eligible.iter().take(starts).find_map(|pigeon| {
        eligible = eligible.without(pigeon);
        let holes = group.holes | holes_of(pigeon);
        if holes.len() > size {
            return None;
        }
        let group = Group { pigeons: group.pigeons.with(pigeon), holes };
        extend(group, eligible, wanted - 1, size, holes_of, accept)
    })
}
