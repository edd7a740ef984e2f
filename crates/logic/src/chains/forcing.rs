//! The search for forcing chains: contradictions, and results that hold in every case.
//!
//! Each candidate is taken as true once, and its branch then serves its cell and all its houses.

use super::branch::{Branch, End};
use super::engine::Engine;
use super::goal::Goal;
use super::graph::{Bits, Group, GroupId, Id, Literal};
use super::proof::{Argument, Proof};
use super::propagate::Probe;
use super::rules::{Links, Rules};
use super::trace::Complexity;
use std::rc::Rc;

/// The kinds of forcing chain. Of two with equal complexity the earlier kind wins, and then the one
/// with the earlier start.
#[derive(Clone, Copy)]
enum Kind {
    EitherWay,
    Cell,
    House,
    Contradiction,
}

impl<const W: usize> Engine<'_, W> {
    /// Looks for the best dynamic chain by `rules`, trying the candidates from cell `first` on.
    pub(super) fn find_forcing_chain(&mut self, rules: Rules, first: usize, goal: &mut Goal) {
        let graph = Rc::clone(&self.tables.graph);
        let stop = self.tables.stop;
        let is_over = |goal: &Goal| goal.is_met() || stop();
        // The last is for a candidate taken as false.
        self.branches.resize_with(graph.len() + 1, Branch::new);

        let first = graph.ids().find(|&id| graph.candidate(id).cell >= first).unwrap_or(0);
        for id in (first..graph.len() as Id).chain(0..first) {
            self.try_assumption(Literal::new(id, true), rules, goal);
            if is_over(goal) {
                return;
            }
        }
        let has_cases = rules.links == Links::All;
        for group in graph.group_ids().filter(|_| has_cases) {
            self.try_cases(group, goal);
            if is_over(goal) {
                return;
            }
        }
        // Every rival of a candidate makes it false. So what follows from its falsehood has been
        // found already, and may only have a shorter proof this way.
        if !goal.has_proof() {
            return;
        }
        for id in graph.ids() {
            if self.may_gain_from_falsehood(id, rules.links) {
                self.try_assumption(Literal::new(id, false), rules, goal);
                if has_cases {
                    let order = self.order(id, Kind::EitherWay);
                    self.try_common(&[id, graph.len() as Id], Argument::EitherWay, order, goal);
                }
                if is_over(goal) {
                    return;
                }
            }
        }
    }

    /// Follows an assumption, and offers its contradiction if it has one.
    pub(super) fn try_assumption(&mut self, assumption: Literal, rules: Rules, goal: &mut Goal) {
        let order = self.order(assumption.id(), Kind::Contradiction);
        let slot = if assumption.is_true() {
            usize::from(assumption.id())
        } else {
            self.branches.len() - 1
        };
        let (branch, max) = (&mut self.branches[slot], goal.max_complexity());
        let watched = if rules.is_dynamic { !Bits::EMPTY } else { Bits::EMPTY };
        let probe = Probe { watched, max_depth: max, ..Probe::new(&self.start, rules, assumption) };
        self.propagator.follow(&self.tables, &probe, branch);
        if let Some(proof) = self.tracer.contradiction(&self.tables, &self.start, branch, max) {
            goal.offer(proof.complexity, order, || Some(proof));
        }
    }

    /// Offers what follows from every member of `group`, whose branches must have been followed.
    pub(super) fn try_cases(&mut self, group: GroupId, goal: &mut Goal) {
        let graph = Rc::clone(&self.tables.graph);
        let cases @ &[first, _, ..] = graph.members(group) else { return };
        let kind = if let Group::Cell(_) = graph.group(group) { Kind::Cell } else { Kind::House };
        self.try_common(cases, Argument::Cases(group), self.order(first, kind), goal);
    }

    /// Offers each result that the branches of all the `cases` share.
    fn try_common(&mut self, cases: &[Id], argument: Argument, order: usize, goal: &mut Goal) {
        let branches = || cases.iter().map(|&case| &self.branches[usize::from(case)]);
        let true_ids = branches().fold(!Bits::EMPTY, |common, branch| common & branch.true_ids);
        let false_ids = branches().fold(!Bits::EMPTY, |common, branch| common & branch.false_ids);
        if (true_ids | false_ids).is_empty() {
            return;
        }
        let Self { tables, start, branches, tracer, .. } = self;
        cases.iter().for_each(|&case| branches[usize::from(case)].index(tables.graph.len()));
        let trues = true_ids.iter().map(|id| Literal::new(id, true));
        let mut results: Vec<Literal> =
            trues.chain(false_ids.iter().map(|id| Literal::new(id, false))).collect();
        let first = &branches[usize::from(cases[0])];
        results.sort_unstable_by_key(|&result| (!result.is_true(), first.find(result)));
        for result in results {
            let depth = |&case: &Id| {
                let branch = &branches[usize::from(case)];
                usize::from(branch.node(branch.find(result)).depth)
            };
            let max = goal.max_complexity();
            if cases.iter().map(depth).sum::<usize>() > max {
                continue;
            }
            let mut complexity = Complexity::up_to(max);
            let measured = cases.iter().try_for_each(|&case| {
                let branch = &mut branches[usize::from(case)];
                tracer.measure(tables, start, branch, &[result], &mut complexity)
            });
            if measured.is_some() {
                goal.offer(complexity.total, order, || {
                    let line = |&case: &Id| {
                        tracer.line(tables, start, &mut branches[usize::from(case)], &[result])
                    };
                    let lines = cases.iter().map(line).collect::<Option<_>>()?;
                    Some(Proof { argument: argument.clone(), lines, complexity: complexity.total })
                });
            }
        }
    }

    /// Whether taking `id` as false can lead to a contradiction, or to a result of its truth. Every
    /// rival whose branch is complete must then have led there too.
    fn may_gain_from_falsehood(&self, id: Id, links: Links) -> bool {
        let own = &self.branches[usize::from(id)];
        let rivals = self.tables.rivals(id, links).iter();
        let branches = rivals.map(|rival| &self.branches[usize::from(rival)]);
        let mut complete = branches.filter(|branch| branch.end == End::Exhausted).peekable();
        if complete.peek().is_none() {
            return true;
        }
        let (true_ids, false_ids) = complete
            .fold((own.true_ids, own.false_ids), |common, branch| {
                (common.0 & branch.true_ids, common.1 & branch.false_ids)
            });
        links == Links::All && !(true_ids | false_ids).is_empty()
    }

    fn order(&self, id: Id, kind: Kind) -> usize {
        kind as usize * self.tables.graph.len() + usize::from(id)
    }
}
