//! Multiple chains, also known as cell and region forcing chains.
//!
//! One of a cell's candidates is true, and so is one of a digit's places in a full house. If a
//! simple chain leads from each of them to the same result, that result holds whichever it is.

use super::branch::Branch;
use super::engine::Engine;
use super::goal::Goal;
use super::graph::{Bits, Literal};
use super::rules::{Links, Rules};
use std::rc::Rc;

impl<const W: usize> Engine<'_, W> {
    pub(super) fn find_multiple_chain(&mut self, goal: &mut Goal) {
        let graph = Rc::clone(&self.tables.graph);
        let closure = &mut self.propagator.closure;
        closure.refute_by_simple_chains(&self.tables, &self.start, Links::All);
        if closure.refute_by_multiple_chains(&self.tables, &self.start).is_empty() {
            return;
        }
        self.branches.resize_with(graph.len() + 1, Branch::new);
        let mut followed = Bits::<W>::EMPTY;
        for group in graph.group_ids() {
            // Two cases make a simple chain.
            let cases @ &[first, _, _, ..] = graph.members(group) else { continue };
            // Sudoku Explainer is seen to pass over a house whose first place has two candidates,
            // and the ratings agree only if we do too.
            if self.start.left_in(graph.groups_of(first)[0]).count == 2
                || self.propagator.closure.refute_by_cases(&graph, &self.start, group).is_empty()
            {
                continue;
            }
            for case in (Bits::from_iter(cases.iter().copied()) - followed).iter() {
                self.try_assumption(Literal::new(case, true), Rules::fixed(Links::All), goal);
                followed.insert(case);
            }
            self.try_cases(group, goal);
            if goal.is_met() || (self.tables.stop)() {
                return;
            }
        }
    }
}
