use super::Fingerprint;
use super::equivalence::Digest;
use std::collections::HashMap;

/// Remembers where puzzles were first seen. A place `P` is the caller's choice, such as a line.
#[derive(Clone, Debug)]
pub struct Ledger<P> {
    exact: HashMap<Digest, P>,
    classes: HashMap<Digest, P>,
}

/// The place of an earlier puzzle that a later one repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duplicate<P> {
    /// The same givens in the same cells.
    Exact(P),
    /// The same after rearranging and relabelling.
    Equivalent(P),
}

impl<P: Clone> Ledger<P> {
    /// The first puzzle recorded that is the same, or failing that, equivalent.
    pub fn find(&self, puzzle: Fingerprint) -> Option<Duplicate<P>> {
        let first = self.classes.get(&puzzle.class.digest)?;
        let same = self.exact.get(&puzzle.exact).cloned();
        Some(same.map_or_else(|| Duplicate::Equivalent(first.clone()), Duplicate::Exact))
    }

    /// Notes a puzzle at `place`, and returns what [`find`](Self::find) gave just before.
    pub fn record(&mut self, puzzle: Fingerprint, place: P) -> Option<Duplicate<P>> {
        let earlier = self.find(puzzle);
        self.exact.entry(puzzle.exact).or_insert(place.clone());
        self.classes.entry(puzzle.class.digest).or_insert(place);
        earlier
    }
}

impl<P> Default for Ledger<P> {
    fn default() -> Self {
        Self { exact: HashMap::new(), classes: HashMap::new() }
    }
}
