//! Tells what simple and multiple chains remove, without following any one of them.
//!
//! Most assumptions lead nowhere, and most of what an inner chain removes is never used. So this
//! finds the results a whole set at a time, and a chain is traced only where one is needed.

use super::graph::{Bits, Graph, GroupId, Id};
use super::position::Position;
use super::rules::Links;
use super::tables::Tables;

pub(super) struct Closure<const W: usize> {
    /// The candidates that are one of a pair.
    paired: Bits<W>,
    /// For each of those, everything that is false if it is.
    if_false: Vec<Bits<W>>,
    /// For each candidate, everything that is false if it is true.
    if_true: Vec<Bits<W>>,
}

impl<const W: usize> Closure<W> {
    pub(super) fn new(count: usize) -> Self {
        Self { paired: Bits::EMPTY, if_false: vec![Bits::EMPTY; count], if_true: Vec::new() }
    }

    /// The candidates from whose truth a chain of `links` leads to their falsehood.
    pub(super) fn refute_by_simple_chains(
        &mut self,
        tables: &Tables<'_, W>,
        position: &Position<W>,
        links: Links,
    ) -> Bits<W> {
        let graph = &*tables.graph;
        let mut paired = Bits::EMPTY;
        self.if_false.fill(Bits::EMPTY);
        position.pairs(graph, links).for_each(|(one, other)| {
            paired.insert(one);
            let falsified = &mut self.if_false[usize::from(one)];
            *falsified = *falsified | tables.rivals(other, links);
        });
        self.paired = paired;

        let mut refuted = Bits::EMPTY;
        for id in paired.iter() {
            let mut falsified = self.if_false[usize::from(id)];
            let mut unvisited = paired.without(id);
            while let Some(next) = (falsified & unvisited).first() {
                let more = self.if_false[usize::from(next)];
                falsified = falsified | more;
                unvisited.remove(next);
                // An earlier candidate's set is complete, so none of its members adds to it.
                if next < id {
                    unvisited = unvisited - more;
                }
            }
            self.if_false[usize::from(id)] = falsified;
            // These are false whether this candidate is true or false.
            refuted = refuted | (falsified & tables.rivals(id, links));
        }
        refuted & position.remaining
    }

    /// The candidates that every member of some group makes false. It builds on the last search
    /// for simple chains, which must have been in the same position and with all links.
    pub(super) fn refute_by_multiple_chains(
        &mut self,
        tables: &Tables<'_, W>,
        position: &Position<W>,
    ) -> Bits<W> {
        let graph = &*tables.graph;
        self.if_true.resize(graph.len(), Bits::EMPTY);
        for id in position.remaining.iter() {
            let rivals = tables.rivals(id, Links::All);
            let add = |all, rival: Id| all | self.if_false[usize::from(rival)];
            self.if_true[usize::from(id)] = (rivals & self.paired).iter().fold(rivals, add);
        }
        let groups = graph.group_ids().filter(|&group| position.left_in(group).count > 2);
        groups.fold(Bits::EMPTY, |all, group| all | self.refute_by_cases(graph, position, group))
    }

    /// One group's share of the last search for multiple chains.
    pub(super) fn refute_by_cases(
        &self,
        graph: &Graph,
        position: &Position<W>,
        group: GroupId,
    ) -> Bits<W> {
        let cases = position.members(graph, group).map(|id| self.if_true[usize::from(id)]);
        cases.fold(position.remaining, |common, case| common & case)
    }
}
