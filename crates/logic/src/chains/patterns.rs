//! The patterns that a dynamic chain may use on its way: locked candidates, pairs and X-wings.
//!
//! The board itself has none of them, or a chain would not be needed. So only the groups that have
//! shrunk since the last look are examined.

use super::graph::{Bits, Graph, Group, GroupId, Id};
use super::position::{MembersLeft, Position};
use super::tables::Tables;
use nonet_grid::{BitSet, HouseKind};

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Locked,
    HiddenPair,
    NakedPair,
    XWing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub(super) kind: Kind,
    /// Locked candidates have one group, which stands here twice.
    groups: [GroupId; 2],
}

impl Pattern {
    /// The groups that it needed to shrink.
    pub(super) fn groups(&self) -> &[GroupId] {
        &self.groups[..if self.kind == Kind::Locked { 1 } else { 2 }]
    }
}

pub(super) struct Patterns<const W: usize> {
    seen_for_locked: Vec<MembersLeft>,
    seen_for_pairs: Vec<MembersLeft>,
    /// Those found and not yet used, each with what it removes.
    waiting: Vec<(Pattern, Bits<W>)>,
}

impl<const W: usize> Patterns<W> {
    pub(super) fn new() -> Self {
        Self { seen_for_locked: Vec::new(), seen_for_pairs: Vec::new(), waiting: Vec::new() }
    }

    pub(super) fn restart(&mut self, start: &Position<W>) {
        self.seen_for_locked.clone_from(&start.groups);
        self.seen_for_pairs.clone_from(&start.groups);
        self.waiting.clear();
    }

    /// Hands `found` each pattern of the first kind that removes something, with what it removes.
    pub(super) fn find(
        &mut self,
        tables: &Tables<'_, W>,
        position: &Position<W>,
        mut found: impl FnMut(Pattern, Bits<W>),
    ) {
        let graph = &*tables.graph;
        let mut any_locked = false;
        for group in shrunk(&mut self.seen_for_locked, position, |count| count >= 2) {
            if let Group::Places { .. } = graph.group(group) {
                let rivals = position.members(graph, group).map(|id| tables.rivals_in_sight(id));
                let losers = rivals.fold(position.remaining, |common, rivals| common & rivals);
                if !losers.is_empty() {
                    any_locked = true;
                    found(Pattern { kind: Kind::Locked, groups: [group; 2] }, losers);
                }
            }
        }
        if any_locked {
            return;
        }

        for group in shrunk(&mut self.seen_for_pairs, position, |count| count == 2) {
            find_pairs(tables, position, group, &mut self.waiting);
        }
        self.waiting.retain(|(_, losers)| losers.meets(position.remaining));
        let first_kind =
            self.waiting.iter().map(|(one, _)| one.kind).min_by_key(|&kind| kind as u8);
        for &(pattern, losers) in &self.waiting {
            if Some(pattern.kind) == first_kind {
                found(pattern, losers);
            }
        }
    }
}

/// The groups that differ from `seen` and have a `wanted` size. It brings `seen` up to date.
fn shrunk<const W: usize>(
    seen: &mut [MembersLeft],
    position: &Position<W>,
    wanted: impl Fn(u16) -> bool,
) -> impl Iterator<Item = GroupId> {
    // A mask for each run of groups spares a hard-to-predict branch for each group.
    let runs = seen.chunks_mut(64).zip(position.groups.chunks(64)).enumerate();
    runs.flat_map(move |(run, (seen, now))| {
        let changes = seen.iter().zip(now).rev();
        let mask = changes.fold(0u64, |mask, (seen, now)| {
            mask << 1 | u64::from((seen.count != now.count) & wanted(now.count))
        });
        seen.copy_from_slice(now);
        BitSet::<GroupId, 1>::from_low_bits(mask).iter().map(move |bit| 64 * run as GroupId + bit)
    })
}

/// Pairs and X-wings are all two groups, `a` or `b` and `c` or `d`, where `a` is a rival of `c` and
/// `b` of `d`. Then one of `a` and `c` is true, and so is one of `b` and `d`.
fn find_pairs<const W: usize>(
    tables: &Tables<'_, W>,
    position: &Position<W>,
    group: GroupId,
    found: &mut Vec<(Pattern, Bits<W>)>,
) {
    let graph = &*tables.graph;
    let Some([a, b]) = position.pair(graph, group) else { return };
    let rivals = |id: Id| tables.rivals_in_sight(id) & position.remaining;
    let (near_a, near_b) = (rivals(a).without(b), rivals(b).without(a));
    for c in near_a.iter() {
        for &other in graph.groups_of(c) {
            let MembersLeft { count, combined } = position.left_in(other);
            let d = if count == 2 { combined ^ c } else { b };
            if near_b.contains(d)
                && let Some(kind) = kind_of(graph, [group, other])
            {
                let losers = (near_a & rivals(c)) | (near_b & rivals(d));
                found.push((Pattern { kind, groups: [group, other] }, losers));
            }
        }
    }
}

fn kind_of(graph: &Graph, groups: [GroupId; 2]) -> Option<Kind> {
    match groups.map(|group| graph.group(group)) {
        [Group::Cell(_), Group::Cell(_)] => Some(Kind::NakedPair),
        [Group::Places { house, .. }, Group::Places { house: other, .. }] if house == other => {
            Some(Kind::HiddenPair)
        }
        [Group::Places { kind, digit, .. }, Group::Places { kind: other, digit: same, .. }] => {
            let is_line = matches!(kind, HouseKind::Row | HouseKind::Column);
            (is_line && kind == other && digit == same).then_some(Kind::XWing)
        }
        _ => None,
    }
}
