//! What the solver needs from its two searches: the one for houses alone, and the one for constraints.

use nonet_grid::{DigitSet, Layout, PuzzleView};
use nonet_strategy::{End, Flow, Sampler, Search, Solver, TrueCandidates};
use std::ops::ControlFlow;

/// The reason for striking a guess, once everything that follows from it has been searched.
pub(crate) const TRIED: &str = "already tried";

/// How a search that no limit stopped came to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finish {
    Exhausted,
    OutOfPatience,
}

/// The solver for one layout, with the width of its words hidden.
pub(crate) trait Engine: Send {
    fn layout(&self) -> &Layout;

    /// Reports every solution, unless more than `patience` dead ends come in a row. A long count
    /// may leave to `counter` the branches in which only the houses still matter.
    fn search(
        &mut self,
        puzzle: PuzzleView,
        patience: u64,
        counter: Option<&mut Box<dyn Solver>>,
        search: &mut Search,
    ) -> ControlFlow<End, Finish>;

    /// Each cell's candidates at the fixpoint, or `None` at a dead end.
    fn fixpoint(&mut self, puzzle: PuzzleView, search: &mut Search) -> Option<Vec<DigitSet>>;

    /// As for [`Solver::find_candidates`].
    fn find_candidates(
        &mut self,
        _puzzle: PuzzleView,
        _known: &mut TrueCandidates,
        _search: &mut Search,
    ) -> Option<Flow> {
        None
    }

    /// As for [`Solver::sample`].
    fn sample(&mut self, puzzle: PuzzleView, sampler: &mut Sampler, search: &mut Search) -> Flow;
}
