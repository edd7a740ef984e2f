//! The candidates that remain under an assumption.

use super::graph::{Bits, Graph, GroupId, Id};
use super::rules::Links;

/// A group's remaining members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Remaining {
    pub(super) count: u16,
    /// Their numbers, combined by exclusive or. Either member of a pair then gives the other.
    pub(super) combined: Id,
}

impl Remaining {
    pub(super) fn without(self, id: Id) -> Self {
        Self { count: self.count - 1, combined: self.combined ^ id }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Position<const W: usize> {
    pub(super) remaining: Bits<W>,
    pub(super) tallies: Vec<Remaining>,
}

impl<const W: usize> Position<W> {
    /// With every candidate of the graph.
    pub(super) fn new(graph: &Graph) -> Self {
        let tally = |members: &[Id]| Remaining {
            count: members.len() as u16,
            combined: members.iter().fold(0, |combined, id| combined ^ id),
        };
        let tallies = graph.group_ids().map(|group| tally(graph.members(group))).collect();
        Self { remaining: Bits::from_iter(graph.ids()), tallies }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.remaining = other.remaining;
        self.tallies.copy_from_slice(&other.tallies);
    }

    pub(super) fn tally(&self, group: GroupId) -> Remaining {
        self.tallies[usize::from(group)]
    }

    pub(super) fn remove(&mut self, graph: &Graph, id: Id) {
        self.remaining.remove(id);
        for &group in graph.groups_of(id) {
            self.tallies[usize::from(group)] = self.tally(group).without(id);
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
        let Remaining { count: 2, combined } = self.tally(group) else { return None };
        let first = self.members(graph, group).next()?;
        Some([first, first ^ combined])
    }
}
