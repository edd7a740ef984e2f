//! How long a path of links must be, found a whole level at a time.
//!
//! This is many times quicker than following the path with its causes, so that is left for the few
//! starts that can still win.

use super::graph::{Bits, Id};
use super::position::Position;
use super::rules::Links;
use super::tables::Tables;

/// The pairs that one kind of links can use.
pub(super) struct Pairs<const W: usize> {
    links: Links,
    /// The candidates that are one of a pair.
    pub(super) paired: Bits<W>,
    partners: Vec<Bits<W>>,
}

impl<const W: usize> Pairs<W> {
    pub(super) fn new(tables: &Tables<'_, W>, position: &Position<W>, links: Links) -> Self {
        let (mut paired, mut partners) = (Bits::EMPTY, vec![Bits::EMPTY; tables.graph.len()]);
        position.pairs(&tables.graph, links).for_each(|(one, other)| {
            paired.insert(one);
            partners[usize::from(one)].insert(other);
        });
        Self { links, paired, partners }
    }

    /// The candidates that are true if this one is false.
    pub(super) fn partners(&self, id: Id) -> Bits<W> {
        self.partners[usize::from(id)]
    }

    /// The fewest pairs, if at most `max`, on a path from the falsehood of one of `from` to the
    /// truth of one of `to`. The path keeps to `within`.
    pub(super) fn distance(
        &self,
        tables: &Tables<'_, W>,
        [from, to]: [Bits<W>; 2],
        within: Bits<W>,
        max: usize,
    ) -> Option<usize> {
        let (mut falses, mut unseen) = (from & within & self.paired, within & self.paired);
        for distance in 1..=max {
            unseen = unseen - falses;
            let trues = falses.iter().fold(Bits::EMPTY, |all, id| all | self.partners(id)) & within;
            if trues.meets(to) {
                return Some(distance);
            }
            let rivals = trues.iter().map(|id| tables.rivals(id, self.links));
            falses = rivals.fold(Bits::EMPTY, |all, rivals| all | rivals) & unseen;
            if falses.is_empty() {
                break;
            }
        }
        None
    }
}
