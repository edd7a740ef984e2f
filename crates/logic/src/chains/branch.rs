//! What follows from one assumption.

use super::clue_links::ClueId;
use super::graph::{Bits, GroupId, Id, Literal};
use super::patterns::Pattern;
use super::proof::{Argument, Inference, Proof, Reason};
use super::rules::Inner;
use std::rc::Rc;

/// A node's place in its branch.
pub(super) type NodeId = u16;

/// One consequence, with the first cause that was found for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) literal: Literal,
    pub(super) cause: Cause,
    /// The number of nodes on the way here by `parent`. It rests on at least as many.
    pub(super) depth: u16,
    /// For a link, the node that it leads from.
    pub(super) parent: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Assumed,
    /// It is false, because its parent is true.
    Rival,
    /// It is true, because the rest of this group is false.
    Last(GroupId),
    /// It is false by this entry of the branch's `removals`.
    Removal(u16),
}

/// A means of removing candidates other than a link.
#[derive(Clone, Copy, Debug)]
pub(super) enum Means {
    Pattern(Pattern),
    Clue(ClueId),
    Chain(Inner),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Removal {
    pub(super) means: Means,
    /// How many nodes there were when it was found. It can rest only on those.
    pub(super) after: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// Nothing more follows.
    Exhausted,
    /// This candidate came out both true and false.
    Contradiction(Id),
    /// More may follow, but too far away to matter.
    CutShort,
}

#[derive(Debug)]
pub(super) struct Branch<const W: usize> {
    /// The assumption, and then its consequences in the order found.
    pub(super) nodes: Vec<Node>,
    pub(super) removals: Vec<Removal>,
    pub(super) true_ids: Bits<W>,
    pub(super) false_ids: Bits<W>,
    pub(super) end: End,
    /// Where each literal's node is. Most branches are never asked, so it starts empty.
    places: Vec<NodeId>,
    /// For each node, its inner chain once that has been traced.
    chains: Vec<Option<Rc<Proof>>>,
}

impl<const W: usize> Branch<W> {
    pub(super) fn new() -> Self {
        Self {
            nodes: Vec::new(),
            removals: Vec::new(),
            true_ids: Bits::EMPTY,
            false_ids: Bits::EMPTY,
            end: End::Exhausted,
            places: Vec::new(),
            chains: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.removals.clear();
        self.places.clear();
        self.chains.clear();
    }

    pub(super) fn node(&self, node: NodeId) -> Node {
        self.nodes[usize::from(node)]
    }

    /// Prepares for [`find`](Self::find), among `count` candidates.
    pub(super) fn index(&mut self, count: usize) {
        if self.places.is_empty() {
            self.places.resize(2 * count, NodeId::MAX);
            for (node, place) in self.nodes.iter().zip(0..) {
                self.places[node.literal.index()] = place;
            }
        }
    }

    /// The literal's node, or else a number past every node.
    pub(super) fn find(&self, literal: Literal) -> NodeId {
        self.places[literal.index()]
    }

    /// The nodes from `node` back to the assumption, where only links were followed.
    pub(super) fn path_back(&self, node: NodeId) -> impl Iterator<Item = Node> {
        let parent = |node: &Node| (node.cause != Cause::Assumed).then(|| self.node(node.parent));
        std::iter::successors(Some(self.node(node)), parent)
    }

    /// The links from the assumption to `node`.
    pub(super) fn path_to(&self, node: NodeId) -> Vec<Inference> {
        let mut line = Vec::with_capacity(usize::from(self.node(node).depth) + 2);
        line.extend(self.path_back(node).map(|node| self.link(node)));
        line.reverse();
        line
    }

    /// The proof that links alone lead from the assumption about `id` to its opposite, if they did.
    pub(super) fn refutation(&self, id: Id) -> Option<Proof> {
        let line = || self.path_to(self.nodes.len() as NodeId - 1);
        (self.end == End::Contradiction(id))
            .then(|| Proof::of_paths(Argument::Opposite, vec![line()]))
    }

    /// The inference of a node that is an assumption or a link.
    pub(super) fn link(&self, node: Node) -> Inference {
        let reason = match node.cause {
            Cause::Rival => Reason::Rival(self.node(node.parent).literal.id()),
            Cause::Last(group) => Reason::Last(group),
            Cause::Assumed | Cause::Removal(_) => Reason::Assumed,
        };
        Inference { literal: node.literal, reason }
    }

    pub(super) fn chain(&mut self, node: NodeId) -> &mut Option<Rc<Proof>> {
        self.chains.resize(self.nodes.len(), None);
        &mut self.chains[usize::from(node)]
    }
}
