//! What all the searches for chains on one board share. Each kind of chain adds its own search.

use super::branch::Branch;
use super::graph::{Bits, Graph, Literal};
use super::position::Position;
use super::propagate::{Probe, Propagator};
use super::rules::{Links, Rules};
use super::tables::Tables;
use super::trace::Tracer;

/// Searches one board, of up to `64 * W` candidates.
pub(super) struct Engine<'a, const W: usize> {
    pub(super) tables: Tables<'a, W>,
    pub(super) start: Position<W>,
    pub(super) propagator: Propagator<W>,
    pub(super) tracer: Tracer<W>,
    pub(super) branches: Vec<Branch<W>>,
    /// For each kind of links, what simple chains remove, once that has been asked.
    refuted: [Option<Bits<W>>; 3],
}

impl<'a, const W: usize> Engine<'a, W> {
    pub(super) fn new(graph: Graph, stop: &'a dyn Fn() -> bool) -> Self {
        let (start, tables) = (Position::new(&graph), Tables::new(graph, stop));
        let propagator = Propagator::new(&tables, &start);
        let (tracer, branches) = (Tracer::new(), Vec::new());
        Self { tables, start, propagator, tracer, branches, refuted: [None; 3] }
    }

    /// The candidates that a simple chain of `links` shows to be false.
    pub(super) fn refuted(&mut self, links: Links) -> Bits<W> {
        *self.refuted[links as usize].get_or_insert_with(|| {
            self.propagator.closure.refute_by_simple_chains(&self.tables, &self.start, links)
        })
    }

    pub(super) fn follow_links(
        &mut self,
        assumption: Literal,
        links: Links,
        watched: Bits<W>,
        max_depth: usize,
        branch: &mut Branch<W>,
    ) {
        let probe = Probe::new(&self.start, Rules::fixed(links), assumption);
        self.propagator.follow(&self.tables, &Probe { watched, max_depth, ..probe }, branch);
    }
}
