//! Cycles: X-cycles on one digit, Y-cycles through two-candidate cells, and cycles of any links.
//!
//! A true candidate makes a rival false, which makes the other of a pair true, and so on until the
//! first candidate is reached again. If that one is true, every second candidate of the loop is. If
//! it is false, the links run backwards and all the others are. So a candidate outside the loop's
//! cells that sees its digit in both halves is false.

use super::branch::{Branch, NodeId};
use super::distance::Pairs;
use super::engine::Engine;
use super::goal::Goal;
use super::graph::{Bits, GroupId, Id, Literal};
use super::proof::{Argument, Inference, Proof, Reason};
use super::rules::Links;

impl<const W: usize> Engine<'_, W> {
    /// Looks for a path of `links` from a true candidate back to itself, that removes something.
    pub(super) fn find_cycle(&mut self, links: Links, goal: &mut Goal) {
        // Whatever a cycle removes, a chain of the same links removes too.
        if self.refuted(links).is_empty() {
            return;
        }
        let pairs = Pairs::new(&self.tables, &self.start, links);
        let (mut branch, mut partners) = (Branch::new(), Vec::new());
        // Every start is tried, since a node's first cause may hide a cycle from some of them.
        for id in pairs.paired.iter() {
            let order = 2 * usize::from(id);
            let max_depth = goal.max_complexity_at(order).saturating_sub(1);
            let is_in_reach = |&(partner, _): &(Id, GroupId)| {
                let ends = [id, partner].map(|end| self.tables.rivals(end, links));
                let between = pairs.paired - Bits::from_iter([id, partner]);
                pairs.distance(&self.tables, ends, between, max_depth / 2).is_some()
            };
            partners.clear();
            partners.extend(self.partners(id, links).filter(is_in_reach));
            if partners.is_empty() {
                continue;
            }
            self.follow_links(Literal::new(id, true), links, Bits::EMPTY, max_depth, &mut branch);
            for (node, place) in branch.nodes.iter().zip(0..).skip(1) {
                if !node.literal.is_true() {
                    continue;
                }
                let rivals = self.tables.rivals(node.literal.id(), links);
                for &partner in partners.iter().filter(|partner| rivals.contains(partner.0)) {
                    goal.offer(usize::from(node.depth) + 1, order, || {
                        self.close_cycle(&branch, place, partner)
                    });
                }
            }
        }
    }

    /// The cycle that goes on from a true node to the start's partner, if it removes something.
    fn close_cycle(
        &self,
        branch: &Branch<W>,
        end: NodeId,
        (partner, group): (Id, GroupId),
    ) -> Option<Proof> {
        let graph = &self.tables.graph;
        // Either the true nodes hold, or all the others do.
        let mut falsified = [self.tables.rivals(partner, Links::OneDigit), Bits::EMPTY];
        for node in branch.path_back(end) {
            if node.literal.id() == partner {
                return None;
            }
            let side = &mut falsified[usize::from(node.literal.is_true())];
            *side = *side | self.tables.rivals(node.literal.id(), Links::OneDigit);
        }
        let ids = || branch.path_back(end).map(|node| node.literal.id()).chain([partner]);
        let cells = ids().flat_map(|id| graph.members(graph.groups_of(id)[0]).iter().copied());
        let losers = (falsified[0] & falsified[1]) - Bits::from_iter(cells);
        if losers.is_empty() {
            return None;
        }
        let mut line = branch.path_to(end);
        let rival = Reason::Rival(branch.node(end).literal.id());
        line.push(Inference { literal: Literal::new(partner, false), reason: rival });
        line.push(Inference { literal: line[0].literal, reason: Reason::Last(group) });
        Some(Proof::of_paths(Argument::Cycle(losers.iter().collect()), vec![line]))
    }

    /// The other member of each pair that `id` is in, with the pair's group.
    fn partners(&self, id: Id, links: Links) -> impl Iterator<Item = (Id, GroupId)> {
        links.select(self.tables.graph.groups_of(id)).iter().filter_map(move |&group| {
            let left = self.start.left_in(group);
            (left.count == 2).then_some((left.combined ^ id, group))
        })
    }
}
