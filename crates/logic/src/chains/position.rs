//! The candidates that remain under an assumption.

use super::graph::{Bits, Graph, GroupId, Id};
use super::rules::Links;

/// A group's remaining members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MembersLeft {
    pub(super) count: u16,
    /// Their numbers, combined by exclusive or. Either member of a pair then gives the other.
    pub(super) combined: Id,
}

impl MembersLeft {
    pub(super) fn without(self, id: Id) -> Self {
        Self { count: self.count - 1, combined: self.combined ^ id }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Position<const W: usize> {
    pub(super) remaining: Bits<W>,
    pub(super) groups: Vec<MembersLeft>,
}

impl<const W: usize> Position<W> {
    /// With every candidate of the graph.
    pub(super) fn new(graph: &Graph) -> Self {
        let left = |members: &[Id]| MembersLeft {
            count: members.len() as u16,
            combined: members.iter().fold(0, |combined, id| combined ^ id),
        };
        let groups = graph.group_ids().map(|group| left(graph.members(group))).collect();
        Self { remaining: Bits::from_iter(graph.ids()), groups }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.remaining = other.remaining;
        self.groups.copy_from_slice(&other.groups);
    }

    pub(super) fn left_in(&self, group: GroupId) -> MembersLeft {
        self.groups[usize::from(group)]
    }

    pub(super) fn remove(&mut self, graph: &Graph, id: Id) {
        self.remaining.remove(id);
        for &group in graph.groups_of(id) {
            self.groups[usize::from(group)] = self.left_in(group).without(id);
        }
    }

    pub(super) fn members(&self, graph: &Graph, group: GroupId) -> impl Iterator<Item = Id> {
        graph.members(group).iter().copied().filter(|&id| self.remaining.contains(id))
    }

    /// Each pair that `links` can use, once each way round.
    pub(super) fn pairs(&self, graph: &Graph, links: Links) -> impl Iterator<Item = (Id, Id)> {
        let groups = graph.group_ids().filter(move |&group| links.allow(graph.group(group)));
        groups.filter_map(|group| self.pair(graph, group)).flat_map(|[a, b]| [(a, b), (b, a)])
    }

    /// The group's two members, if it has exactly two.
    pub(super) fn pair(&self, graph: &Graph, group: GroupId) -> Option<[Id; 2]> {
        let MembersLeft { count: 2, combined } = self.left_in(group) else { return None };
        let first = self.members(graph, group).next()?;
        Some([first, first ^ combined])
    }
}
