//! Walks back from a conclusion to all that it rests on.
//!
//! A branch records only each node's cause. What that cause needed is worked out here, for the few
//! nodes that matter: the false members of its groups, and for an inner chain the chain itself.

use super::branch::{Branch, Cause, End, Means, NodeId, Removal};
use super::graph::{Bits, GroupId, Id, Literal};
use super::patterns::Kind;
use super::position::Position;
use super::proof::{self, Argument, Inference, Proof, Reason};
use super::propagate::{Probe, Propagator};
use super::rules::{Inner, Links, Rules};
use super::tables::Tables;
use std::rc::Rc;

/// Adds up the complexity of a conclusion over its branches, until it is too great to matter.
pub(super) struct Complexity {
    pub(super) total: usize,
    max: usize,
    chains: Vec<Rc<Proof>>,
}

impl Complexity {
    pub(super) fn up_to(max: usize) -> Self {
        Self { total: 0, max, chains: Vec::new() }
    }

    fn add(&mut self, nodes: usize) -> Option<()> {
        self.total += nodes;
        (self.total <= self.max).then_some(())
    }

    fn add_chain(&mut self, chain: &Rc<Proof>) -> Option<()> {
        let is_same = |old: &Rc<Proof>| old.complexity == chain.complexity && old == chain;
        if self.chains.iter().any(is_same) {
            return Some(());
        }
        self.chains.push(Rc::clone(chain));
        self.add(chain.complexity)
    }
}

pub(super) struct Tracer<const W: usize> {
    /// The nodes reached by the last call of `measure`.
    reached: Vec<NodeId>,
    is_reached: Vec<bool>,
    inner: Option<Box<InnerTracer<W>>>,
}

impl<const W: usize> Tracer<W> {
    pub(super) fn new() -> Self {
        Self { reached: Vec::new(), is_reached: Vec::new(), inner: None }
    }

    /// The inferences that `ends` rest on, in order. `None` if it is stopped.
    pub(super) fn line(
        &mut self,
        tables: &Tables<'_, W>,
        start: &Position<W>,
        branch: &mut Branch<W>,
        ends: &[Literal],
    ) -> Option<Vec<Inference>> {
        self.measure(tables, start, branch, ends, &mut Complexity::up_to(usize::MAX))?;
        self.reached.sort_unstable();
        let inference = |&place: &NodeId| {
            let node = branch.node(place);
            let Cause::Removal(removal) = node.cause else {
                return Some(branch.link(node));
            };
            let reason = match branch.removals[usize::from(removal)].means {
                Means::Pattern(pattern) => Reason::Pattern(pattern),
                Means::Clue(clue) => Reason::Clue(clue, tables.graph.blanks_of(clue).collect()),
                Means::Chain(_) => Reason::Chain(branch.chain(place).clone()?),
            };
            Some(Inference { literal: node.literal, reason })
        };
        self.reached.iter().map(inference).collect()
    }

    /// The proof by the branch's contradiction, if it has one of at most `max` complexity.
    pub(super) fn contradiction(
        &mut self,
        tables: &Tables<'_, W>,
        start: &Position<W>,
        branch: &mut Branch<W>,
        max: usize,
    ) -> Option<Proof> {
        let End::Contradiction(id) = branch.end else { return None };
        let ends = [true, false].map(|is_true| Literal::new(id, is_true));
        let mut complexity = Complexity::up_to(max);
        for end in ends {
            self.measure(tables, start, branch, &[end], &mut complexity)?;
        }
        let lines = vec![self.line(tables, start, branch, &ends)?];
        Some(Proof { argument: Argument::Contradiction(id), lines, complexity: complexity.total })
    }

    /// Adds what `ends` rest on in a branch from `start`. `None` if that is too much.
    pub(super) fn measure(
        &mut self,
        tables: &Tables<'_, W>,
        start: &Position<W>,
        branch: &mut Branch<W>,
        ends: &[Literal],
        complexity: &mut Complexity,
    ) -> Option<()> {
        let graph = &*tables.graph;
        branch.index(graph.len());
        self.reached.clear();
        self.is_reached.clear();
        self.is_reached.resize(branch.nodes.len(), false);
        // The assumption always counts. Following the causes would miss it where they end in a
        // pattern that was on the board already.
        self.reach(0);
        ends.iter().for_each(|&end| self.reach(branch.find(end)));

        let mut next = 0;
        while let Some(&place) = self.reached.get(next) {
            next += 1;
            complexity.add(1)?;
            let node = branch.node(place);
            let removal = match node.cause {
                Cause::Assumed => continue,
                Cause::Rival => {
                    self.reach(node.parent);
                    continue;
                }
                Cause::Last(group) => {
                    self.reach_false(branch, graph.members(group), &Bits::EMPTY, place);
                    continue;
                }
                Cause::Removal(removal) => branch.removals[usize::from(removal)],
            };
            match removal.means {
                Means::Pattern(pattern) => {
                    // A place that sees the removed candidate need not be false for the removal to
                    // hold, so the proof does not rest on it.
                    let harmless = match pattern.kind {
                        Kind::Locked => tables.rivals_in_sight(node.literal.id()),
                        _ => Bits::EMPTY,
                    };
                    for &group in pattern.groups() {
                        self.reach_false(branch, graph.members(group), &harmless, removal.after);
                    }
                }
                Means::Clue(clue) => {
                    // What a cell may not hold never rests on its own candidates.
                    let own = graph.groups_of(node.literal.id())[0];
                    for members in graph
                        .blanks_of(clue)
                        .filter(|&cell| cell != own)
                        .map(|cell| graph.members(cell))
                    {
                        let mut trues =
                            members.iter().map(|&id| branch.find(Literal::new(id, true)));
                        match trues.find(|&node| node < removal.after) {
                            Some(node) => self.reach(node),
                            None => self.reach_false(branch, members, &Bits::EMPTY, removal.after),
                        }
                    }
                }
                Means::Chain(kind) => {
                    let chain = self.inner_chain(tables, start, branch, place, kind, removal)?;
                    complexity.add_chain(&chain)?;
                    chain.for_each_group(&mut |group| {
                        self.reach_false(branch, graph.members(group), &Bits::EMPTY, removal.after);
                    });
                }
            }
        }
        Some(())
    }

    fn reach(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.is_reached[usize::from(node)], true) {
            self.reached.push(node);
        }
    }

    /// Reaches the nodes before `limit` that make any of `ids` false, other than the `harmless`.
    fn reach_false(&mut self, branch: &Branch<W>, ids: &[Id], harmless: &Bits<W>, limit: NodeId) {
        // The last member of a group may itself be false: that is a contradiction, not a cause.
        let is_own = |id: Id| branch.find(Literal::new(id, true)) == limit;
        for &id in ids {
            let node = branch.find(Literal::new(id, false));
            if node < limit && !harmless.contains(id) && !is_own(id) {
                self.reach(node);
            }
        }
    }

    fn inner_chain(
        &mut self,
        tables: &Tables<'_, W>,
        start: &Position<W>,
        branch: &mut Branch<W>,
        place: NodeId,
        kind: Inner,
        removal: Removal,
    ) -> Option<Rc<Proof>> {
        if branch.chain(place).is_none() {
            let inner = self.inner.get_or_insert_with(|| Box::new(InnerTracer::new(tables, start)));
            let earlier = branch.nodes[..usize::from(removal.after)].iter().map(|one| one.literal);
            inner.go_to(tables, start, earlier.filter(|one| !one.is_true()).map(Literal::id));
            let proof = inner.refute(tables, branch.node(place).literal.id(), kind)?;
            *branch.chain(place) = Some(Rc::new(proof));
        }
        branch.chain(place).clone()
    }
}

/// Finds the inner chain that removes a given candidate.
struct InnerTracer<const W: usize> {
    position: Position<W>,
    propagator: Propagator<W>,
    branch: Branch<W>,
    tracer: Tracer<W>,
}

impl<const W: usize> InnerTracer<W> {
    fn new(tables: &Tables<'_, W>, start: &Position<W>) -> Self {
        Self {
            position: start.clone(),
            propagator: Propagator::new(tables, start),
            branch: Branch::new(),
            tracer: Tracer::new(),
        }
    }

    /// Makes the position that of `start` less the `removed`, by the shorter way.
    fn go_to(
        &mut self,
        tables: &Tables<'_, W>,
        start: &Position<W>,
        removed: impl Iterator<Item = Id>,
    ) {
        let wanted = start.remaining - Bits::from_iter(removed);
        if !wanted.is_within(self.position.remaining) {
            self.position.copy_from(start);
        }
        for id in (self.position.remaining - wanted).iter() {
            self.position.remove(&tables.graph, id);
        }
    }

    fn refute(&mut self, tables: &Tables<'_, W>, id: Id, kind: Inner) -> Option<Proof> {
        let assumption = Literal::new(id, true);
        let mut follow = |rules: Rules, watched: Bits<W>, branch: &mut Branch<W>| {
            let probe = Probe { watched, ..Probe::new(&self.position, rules, assumption) };
            self.propagator.follow(tables, &probe, branch);
        };
        let branch = &mut self.branch;
        match kind {
            Inner::Simple => [Links::OneDigit, Links::All].into_iter().find_map(|links| {
                follow(Rules::fixed(links), Bits::single(id), branch);
                branch.refutation(id)
            }),
            Inner::Multiple => {
                follow(Rules::fixed(Links::All), Bits::EMPTY, branch);
                self.cheapest_cases(tables)
            }
            Inner::Dynamic(rules) => {
                follow(*rules, !Bits::EMPTY, branch);
                self.tracer.contradiction(tables, &self.position, branch, usize::MAX)
            }
        }
    }

    /// A group whose members the branch makes all false. Read backwards, each of them refutes the
    /// assumption, so one search serves for every case.
    fn cheapest_cases(&mut self, tables: &Tables<'_, W>) -> Option<Proof> {
        let graph = &*tables.graph;
        self.branch.index(graph.len());
        let (branch, position) = (&self.branch, &self.position);
        let ends = |group: GroupId| {
            position.members(graph, group).map(|id| branch.find(Literal::new(id, false)))
        };
        let cost = |group: GroupId| {
            let depth = |end| Some(usize::from(branch.nodes.get(usize::from(end))?.depth));
            Some((ends(group).map(depth).sum::<Option<usize>>()?, group))
        };
        let groups = graph.group_ids().filter(|&group| position.left_in(group).count > 2);
        let (_, group) = groups.filter_map(cost).min()?;
        let lines = ends(group).map(|end| proof::reversed(&branch.path_to(end)));
        Some(Proof::of_paths(Argument::Cases(group), lines.collect()))
    }
}
