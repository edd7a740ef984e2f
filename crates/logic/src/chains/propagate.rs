//! Follows an assumption: breadth first, true nodes before false ones, each keeping its first cause.

use super::branch::{Branch, Cause, End, Means, Node, NodeId, Removal};
use super::closure::Closure;
use super::graph::{Bits, Id, Literal};
use super::patterns::Patterns;
use super::position::Position;
use super::rules::{Inner, Links, Rules};
use super::tables::Tables;

/// An assumption, and how far to follow it.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a, const W: usize> {
    pub(super) start: &'a Position<W>,
    pub(super) rules: Rules,
    pub(super) assumption: Literal,
    /// It ends when one of these is both true and false.
    pub(super) watched: Bits<W>,
    /// No deeper node is wanted. Patterns and clues start afresh from shallow nodes, so they ignore this.
    pub(super) max_depth: usize,
}

impl<'a, const W: usize> Probe<'a, W> {
    /// Up to the first contradiction.
    pub(super) fn new(start: &'a Position<W>, rules: Rules, assumption: Literal) -> Self {
        Self { start, rules, assumption, watched: !Bits::EMPTY, max_depth: usize::MAX }
    }
}

/// The nodes so far.
struct Trail<const W: usize> {
    /// Has room for every literal and one more, so a node can be written before it is known to be new.
    nodes: Vec<Node>,
    len: usize,
    true_ids: Bits<W>,
    /// The candidates of the start that are not known to be false.
    open: Bits<W>,
}

impl<const W: usize> Trail<W> {
    fn push(&mut self, node: Node) {
        self.nodes[self.len] = node;
        self.len += 1;
        if node.literal.is_true() {
            self.true_ids.insert(node.literal.id());
        } else {
            self.open.remove(node.literal.id());
        }
    }

    fn push_removal(&mut self, removals: &mut Vec<Removal>, removal: Removal, losers: Bits<W>) {
        let losers = losers & self.open;
        if !losers.is_empty() {
            let cause = Cause::Removal(removals.len() as u16);
            removals.push(removal);
            for id in losers.iter() {
                self.push(Node { literal: Literal::new(id, false), cause, depth: 2, parent: 0 });
            }
        }
    }
}

/// The working memory for following assumptions.
pub(super) struct Propagator<const W: usize> {
    trail: Trail<W>,
    /// The start, less the false candidates that have been followed.
    position: Position<W>,
    patterns: Patterns<W>,
    pub(super) closure: Closure<W>,
    /// For the assumptions of inner chains.
    inner: Option<Box<Self>>,
}

impl<const W: usize> Propagator<W> {
    pub(super) fn new(tables: &Tables<'_, W>, start: &Position<W>) -> Self {
        let count = tables.graph.len();
        let blank =
            Node { literal: Literal::new(0, false), cause: Cause::Assumed, depth: 0, parent: 0 };
        let nodes = vec![blank; 2 * count + 1];
        Self {
            trail: Trail { nodes, len: 0, true_ids: Bits::EMPTY, open: Bits::EMPTY },
            position: start.clone(),
            patterns: Patterns::new(),
            closure: Closure::new(count),
            inner: None,
        }
    }

    /// Replaces `branch` with what follows from the probe's assumption.
    pub(super) fn follow(
        &mut self,
        tables: &Tables<'_, W>,
        probe: &Probe<'_, W>,
        branch: &mut Branch<W>,
    ) {
        branch.clear();
        branch.end = self.run(tables, probe, &mut branch.removals);
        branch.nodes.extend_from_slice(&self.trail.nodes[..self.trail.len]);
        branch.true_ids = self.trail.true_ids;
        branch.false_ids = probe.start.remaining - self.trail.open;
    }

    fn run(
        &mut self,
        tables: &Tables<'_, W>,
        probe: &Probe<'_, W>,
        removals: &mut Vec<Removal>,
    ) -> End {
        let Probe { start, rules, assumption, .. } = *probe;
        (self.trail.len, self.trail.true_ids, self.trail.open) = (0, Bits::EMPTY, start.remaining);
        self.trail.push(Node { literal: assumption, cause: Cause::Assumed, depth: 1, parent: 0 });
        if rules.is_dynamic {
            self.position.copy_from(start);
        }
        if rules.uses_patterns {
            self.patterns.restart(start);
        }
        let uses_clues = rules.is_dynamic && rules.links == Links::All && !tables.clues.is_empty();
        let max_depth =
            if rules.uses_patterns || uses_clues { usize::MAX } else { probe.max_depth };
        let (mut followed, mut seen_by_clues) = (0, start.remaining);
        loop {
            if let Err(end) = self.follow_links(tables, probe, followed, max_depth) {
                return end;
            }
            followed = self.trail.len;
            if uses_clues {
                let lost = std::mem::replace(&mut seen_by_clues, self.trail.open) - self.trail.open;
                if let Err(end) = self.remove_by_clues(tables, lost, removals) {
                    return end;
                }
                if self.trail.len > followed {
                    continue;
                }
            }
            if !rules.inner.is_empty() && (tables.stop)() {
                return End::CutShort;
            }
            if rules.uses_patterns {
                self.remove_by_other_means(tables, rules.inner, removals);
            }
            if self.trail.len == followed {
                return End::Exhausted;
            }
        }
    }

    /// Follows the nodes from `first` on, and those that they add.
    fn follow_links(
        &mut self,
        tables: &Tables<'_, W>,
        probe: &Probe<'_, W>,
        first: usize,
        max_depth: usize,
    ) -> Result<(), End> {
        if first == 0 && probe.assumption.is_true() {
            self.follow_true(tables, probe, 0)?;
        }
        let mut next = first;
        while next < self.trail.len {
            let node = self.trail.nodes[next];
            if !node.literal.is_true() {
                if usize::from(node.depth) >= max_depth {
                    return Err(End::CutShort);
                }
                let before = self.trail.len;
                self.follow_false(tables, probe, next)?;
                (before..self.trail.len)
                    .try_for_each(|new| self.follow_true(tables, probe, new))?;
            }
            next += 1;
        }
        Ok(())
    }

    /// A true candidate makes its rivals false.
    #[inline]
    fn follow_true(
        &mut self,
        tables: &Tables<'_, W>,
        probe: &Probe<'_, W>,
        parent: usize,
    ) -> Result<(), End> {
        let trail = &mut self.trail;
        let Node { literal, depth, .. } = trail.nodes[parent];
        let fresh = tables.rivals(literal.id(), probe.rules.links) & trail.open;
        let node = |id: Id| Node {
            literal: Literal::new(id, false),
            cause: Cause::Rival,
            depth: depth + 1,
            parent: parent as NodeId,
        };
        let rivals = tables.graph.rivals(literal.id());
        let clashes = fresh & trail.true_ids & probe.watched;
        if !clashes.is_empty() {
            for &rival in rivals.iter().filter(|&&rival| fresh.contains(rival)) {
                trail.push(node(rival));
                if clashes.contains(rival) {
                    return Err(End::Contradiction(rival));
                }
            }
        }
        let mut len = trail.len;
        for &rival in rivals {
            trail.nodes[len] = node(rival);
            len += usize::from(fresh.contains(rival));
        }
        (trail.len, trail.open) = (len, trail.open - fresh);
        Ok(())
    }

    /// A false candidate makes the other one of each of its pairs true.
    #[inline]
    fn follow_false(
        &mut self,
        tables: &Tables<'_, W>,
        probe: &Probe<'_, W>,
        parent: usize,
    ) -> Result<(), End> {
        let Node { literal, depth, .. } = self.trail.nodes[parent];
        let id = literal.id();
        self.position.remaining.remove(id);
        for &group in probe.rules.links.select(tables.graph.groups_of(id)) {
            let left = if probe.rules.is_dynamic {
                let left = &mut self.position.groups[usize::from(group)];
                std::mem::replace(left, left.without(id))
            } else {
                probe.start.left_in(group)
            };
            // Whether a group is a pair is hard to predict, so that is no branch of its own. The
            // pair's other member is often true already, as the cause of this one's falsehood.
            let other = std::hint::select_unpredictable(left.count == 2, left.combined ^ id, id);
            if (left.count == 2) & !self.trail.true_ids.contains(other) {
                let (literal, parent) = (Literal::new(other, true), parent as NodeId);
                self.trail.push(Node {
                    literal,
                    cause: Cause::Last(group),
                    depth: depth + 1,
                    parent,
                });
                if !self.trail.open.contains(other) && probe.watched.contains(other) {
                    return Err(End::Contradiction(other));
                }
            }
        }
        Ok(())
    }

    /// Adds all that is ruled out by the clues that have `lost` candidates.
    #[inline(never)]
    fn remove_by_clues(
        &mut self,
        tables: &Tables<'_, W>,
        lost: Bits<W>,
        removals: &mut Vec<Removal>,
    ) -> Result<(), End> {
        let (graph, after, remaining) = (&*tables.graph, self.trail.len as NodeId, self.trail.open);
        for (own, clue) in tables.clues.iter().zip(0..).filter(|(own, _)| own.meets(lost)) {
            if (tables.stop)() {
                return Err(End::CutShort);
            }
            let removal = Removal { means: Means::Clue(clue), after };
            if let Some(losers) = graph.ruled_out_by(clue, remaining) {
                self.trail.push_removal(removals, removal, losers);
            } else if let Some(id) = (*own & remaining & self.trail.true_ids).first() {
                self.trail.push_removal(removals, removal, Bits::single(id));
                return Err(End::Contradiction(id));
            } else {
                // Emptying one cell is enough for the links to meet a contradiction.
                let open =
                    graph.blanks_of(clue).filter(|&cell| self.position.left_in(cell).count > 1);
                let cell = open.min_by_key(|&cell| self.position.left_in(cell).count);
                let losers = cell.iter().flat_map(|&cell| graph.members(cell)).copied().collect();
                self.trail.push_removal(removals, removal, losers);
                return Ok(());
            }
        }
        Ok(())
    }

    /// Adds all that the first fruitful kind of pattern or inner chain removes.
    fn remove_by_other_means(
        &mut self,
        tables: &Tables<'_, W>,
        inner: &[Inner],
        removals: &mut Vec<Removal>,
    ) {
        let after = self.trail.len as NodeId;
        self.patterns.find(tables, &self.position, |pattern, losers| {
            let removal = Removal { means: Means::Pattern(pattern), after };
            self.trail.push_removal(removals, removal, losers);
        });
        for &kind in inner {
            if self.trail.len > usize::from(after) {
                return;
            }
            let losers = match kind {
                Inner::Simple => {
                    self.closure.refute_by_simple_chains(tables, &self.position, Links::All)
                }
                Inner::Multiple => self.closure.refute_by_multiple_chains(tables, &self.position),
                Inner::Dynamic(rules) => self.refute_by_contradiction(tables, *rules),
            };
            self.trail.push_removal(removals, Removal { means: Means::Chain(kind), after }, losers);
        }
    }

    fn refute_by_contradiction(&mut self, tables: &Tables<'_, W>, rules: Rules) -> Bits<W> {
        let position = &self.position;
        let inner = self.inner.get_or_insert_with(|| Box::new(Self::new(tables, position)));
        let mut untried = position.remaining - self.trail.true_ids;
        let (mut refuted, mut removals) = (Bits::EMPTY, Vec::new());
        while let Some(id) = untried.first().filter(|_| !(tables.stop)()) {
            untried.remove(id);
            removals.clear();
            match inner.run(
                tables,
                &Probe::new(position, rules, Literal::new(id, true)),
                &mut removals,
            ) {
                End::Contradiction(_) => refuted.insert(id),
                // What a harmless assumption makes true is harmless too.
                End::Exhausted => untried = untried - inner.trail.true_ids,
                End::CutShort => break,
            }
        }
        refuted
    }
}
