//! What every search of one step shares.

use super::graph::{Bits, Graph, Id};
use super::rules::Links;
use std::rc::Rc;

pub(super) struct Tables<'a, const W: usize> {
    pub(super) graph: Rc<Graph>,
    /// Once this is true it stays so, and no search's result is used.
    pub(super) stop: &'a dyn Fn() -> bool,
    rivals: Vec<Bits<W>>,
    rivals_in_houses: Vec<Bits<W>>,
    /// Empty unless clues make some rivals that are not in sight.
    rivals_in_sight: Vec<Bits<W>>,
    /// The candidates of each open clue.
    pub(super) clues: Vec<Bits<W>>,
}

impl<'a, const W: usize> Tables<'a, W> {
    pub(super) fn new(graph: Graph, stop: &'a dyn Fn() -> bool) -> Self {
        let rivals_of = |id: Id| {
            let cell = graph.members(graph.groups_of(id)[0]);
            let (in_cell, in_houses) = graph.rivals_in_sight(id).split_at(cell.len() - 1);
            let in_houses = Bits::from_iter(in_houses.iter().copied());
            (in_houses | Bits::from_iter(in_cell.iter().copied()), in_houses)
        };
        let (mut rivals, rivals_in_houses) = graph.ids().map(rivals_of).unzip();
        let (mut rivals_in_sight, mut clues) = (Vec::new(), Vec::new());
        if let Some(open) = &graph.clues {
            let all = graph.ids().map(|id| graph.rivals(id).iter().copied().collect());
            rivals_in_sight = std::mem::replace(&mut rivals, all.collect());
            let of = |clue| graph.blanks_of(clue).flat_map(|cell| graph.members(cell)).copied();
            clues.extend(open.ids().map(|clue| Bits::from_iter(of(clue))));
        }
        Self { graph: Rc::new(graph), stop, rivals, rivals_in_houses, rivals_in_sight, clues }
    }

    /// The rest of a candidate's cell, and its digit in its peers.
    #[inline]
    pub(super) fn rivals_in_sight(&self, id: Id) -> Bits<W> {
        let table =
            if self.rivals_in_sight.is_empty() { &self.rivals } else { &self.rivals_in_sight };
        table[usize::from(id)]
    }

    /// The candidates that `links` make false if this one is true.
    #[inline]
    pub(super) fn rivals(&self, id: Id, links: Links) -> Bits<W> {
        let table = if links == Links::All { &self.rivals } else { &self.rivals_in_houses };
        table[usize::from(id)]
    }
}
