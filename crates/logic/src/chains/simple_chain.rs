//! Simple chains: X-chains on one digit, and chains of any links.
//!
//! A true candidate makes a rival false, which makes the other of a pair true, and so on. If that
//! leads from a candidate's truth to its falsehood, it is false. If it leads from its falsehood to
//! its truth, it is true. Every link is there on the board, whatever the chain has assumed so far.

use super::branch::Branch;
use super::distance::Pairs;
use super::engine::Engine;
use super::goal::Goal;
use super::graph::{Bits, Literal};
use super::rules::Links;

impl<const W: usize> Engine<'_, W> {
    /// Looks for a path of `links` from a literal to its opposite.
    pub(super) fn find_simple_chain(&mut self, links: Links, goal: &mut Goal) {
        let refuted = self.refuted(links);
        if refuted.is_empty() {
            return;
        }
        let pairs = Pairs::new(&self.tables, &self.start, links);
        // A candidate is proved true just when the other of a pair is proved false.
        let starts = refuted.iter().fold(refuted, |starts, id| starts | pairs.partners(id));
        for id in starts.iter() {
            let (own, is_true) = (Bits::single(id), refuted.contains(id));
            // Each pair brings two nodes, and a true start has two more at the ends.
            let (ends, end_nodes) =
                if is_true { (self.tables.rivals(id, links), 2) } else { (own, 0) };
            // Among equals the earliest start wins, and from one start a cycle.
            let order = 2 * usize::from(id) + 1;
            let max = goal.max_complexity_at(order).saturating_sub(end_nodes) / 2;
            if let Some(distance) = pairs.distance(&self.tables, [ends; 2], !Bits::EMPTY, max) {
                goal.offer(2 * distance + end_nodes, order, || {
                    let (start, mut branch) = (Literal::new(id, is_true), Branch::new());
                    self.follow_links(start, links, own, usize::MAX, &mut branch);
                    branch.refutation(id)
                });
            }
        }
    }
}
