//! What the searches need from the rules of a layout.

use crate::boards::{OpenBoards, transpose};
use crate::candidates::group_count;
use crate::vector::{LaneSet, Vector};
use fearless_simd::Simd;

/// A grid in each lane, and the rules that narrow them all at once.
///
/// What a kernel does to a lane depends on that lane's grid alone, so a branch comes to the same
/// end in any lane, at any time and at any vector width.
pub(crate) trait Kernel<S: Simd, V: Vector<S>> {
    fn simd(&self) -> S;

    fn cell_count(&self) -> usize;

    /// Vector `k` holds slot `k` of every lane's [grid](crate::candidates). There may be more
    /// vectors than slots.
    fn slots(&mut self) -> &mut [V];

    /// What a round costs, in the steps that [`Search::work`](nonet_strategy::Search::work) counts.
    fn work_in_a_round(&self) -> usize;

    /// Runs one round of sweeps, and judges the `live` lanes. Clashing givens die in the first.
    fn propagate(&mut self, live: LaneSet) -> LaneStates;

    /// In each of the `stalled` lanes, the index of the cell to guess in.
    fn choose(&mut self, stalled: LaneSet) -> V;

    /// [`propagate`](Self::propagate) and [`choose`](Self::choose), for counting where nearly every
    /// branch has solutions. A well-chosen guess saves little there, so a kernel may choose more
    /// cheaply.
    #[inline(always)]
    fn count_quickly(&mut self, live: LaneSet) -> (LaneStates, V) {
        let states = self.propagate(live).for_search(false);
        (states, self.choose(states.stalled))
    }

    /// Gives access lane by lane, until the result is dropped.
    #[inline(always)]
    fn open(&mut self) -> OpenBoards<'_, S, V> {
        let (simd, slots) = (self.simd(), 8 * group_count(self.cell_count()));
        transpose(simd, &mut self.slots()[..slots]);
        self.open_to_replace()
    }

    /// Like [`open`](Self::open), but quicker, and what the lanes held is lost.
    #[inline(always)]
    fn open_to_replace(&mut self) -> OpenBoards<'_, S, V> {
        OpenBoards::new(self.simd(), self.cell_count(), self.slots())
    }
}

/// The lanes that should guess, given in how many boxes or other houses the last sweep placed a
/// digit. Once a lane has guessed, it also guesses if that was just one house, since another round
/// would seldom place more. Before its first guess it waits until nothing changes, so that a puzzle
/// that needs no guess gets none.
#[inline(always)]
pub(crate) fn stalled_lanes<S: Simd, V: Vector<S>>(changed_houses: V, last_guess: V) -> LaneSet {
    changed_houses.saturating_sub(last_guess.min(1)).zero_lanes()
}

/// Where a round left the lanes. A lane in none of the sets is still making progress.
#[derive(Clone, Copy)]
pub(crate) struct LaneStates {
    pub(crate) solved: LaneSet,
    pub(crate) dead: LaneSet,
    pub(crate) stalled: LaneSet,
    /// Some stalled lanes that are known to have exactly two solutions.
    pub(crate) with_two_solutions: LaneSet,
}

impl LaneStates {
    /// For a kernel that never knows of two solutions without a guess.
    #[inline(always)]
    pub(crate) fn new(solved: LaneSet, dead: LaneSet, stalled: LaneSet) -> Self {
        Self { solved, dead, stalled, with_two_solutions: LaneSet::EMPTY }
    }

    /// The lanes whose branch needs no more work.
    #[inline(always)]
    pub(crate) fn ended(self) -> LaneSet {
        self.solved | self.dead | self.with_two_solutions
    }

    /// Takes the lanes with two solutions out of the stalled ones, if their number is all that is
    /// wanted. Otherwise they stay stalled, and none is said to have two.
    #[inline(always)]
    pub(crate) fn for_search(self, wants_cells: bool) -> Self {
        let with_two_solutions = if wants_cells { LaneSet::EMPTY } else { self.with_two_solutions };
        Self { stalled: self.stalled - with_two_solutions, with_two_solutions, ..self }
    }
}
