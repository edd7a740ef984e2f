//! Finds the clues that leave a puzzle with no solution.
//!
//! Dropping clues for as long as the rest have no solution leaves a set with none to spare. But that
//! can be twenty givens where two other clues contradict each other outright, so a second stage looks
//! for a smaller one, by the duality between such sets and *hitting sets* (Bailey and Stuckey, 2005).
//! Any grid breaks some of the clues, and a set that no grid obeys must hold one of those. So it takes
//! a smallest set that holds a broken clue of every grid so far. If that set has no solution, it is
//! the answer. Otherwise its solution is another grid.

use crate::hitting_set::hitting_set;
use nonet_grid::{Clue, PuzzleView};
use nonet_strategy::{End, Flow, Limits, Solver};
use std::ops::ControlFlow::{self, Break, Continue};

/// The search for a smaller set gives up after about this many steps of a few nanoseconds.
const MOST_WORK: u64 = 1 << 28;
/// Roughly the steps that a search takes for each cell and clue, and for each guess.
const WORK_FOR_A_PART: u64 = 64;
const WORK_FOR_A_GUESS: u64 = 256;

/// Clues that no grid obeys together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The clues, ascending. There are none if the houses alone cannot be filled.
    pub clues: Vec<Clue>,
    /// How small the set is known to be.
    pub size: ConflictSize,
}

nonet_grid::named_enum! {
    /// How small a [`Conflict`] is known to be.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum ConflictSize {
        /// No set of fewer clues is without a solution.
        Smallest = "smallest",
        /// Each of its clues is needed, but another set may be smaller.
        Minimal = "minimal",
        /// A search gave no answer, as when time ran out, so it may have clues to spare.
        Unfinished = "unfinished",
    }
}

impl Conflict {
    /// Narrows down the clues of a `puzzle` that is known to have no solution. The time limit bounds
    /// all the searches together.
    pub fn find(solver: &mut dyn Solver, puzzle: PuzzleView<'_>, limits: &Limits) -> Self {
        let mut conflict = Self { clues: puzzle.clues(), size: ConflictSize::Unfinished };
        if let Some(clash) = puzzle.clashes().first() {
            let givens = clash.positions()[..2].iter().map(|&at| puzzle.layout().cell_at(at));
            conflict =
                Self { clues: givens.map(Clue::Cell).collect(), size: ConflictSize::Minimal };
            // Where any digit can stand anywhere, one given is never to blame alone.
            if puzzle.layout().is_plain() && puzzle.marks().is_none() {
                return Self { size: ConflictSize::Smallest, ..conflict };
            }
        }
        limits.for_all_searches(|limits| {
            let limits = limits.clone().with_solutions(1);
            let mut finder = Finder { solver, puzzle, limits, work_left: u64::MAX };
            if conflict.size == ConflictSize::Unfinished {
                finder.drop_spare(&mut conflict.clues)?;
                conflict.size = ConflictSize::Minimal;
            }
            finder.work_left = MOST_WORK;
            if let Some(smaller) = finder.smallest_below(conflict.clues.len())? {
                conflict.clues = smaller;
            }
            conflict.size = ConflictSize::Smallest;
            Continue(())
        });
        conflict
    }
}

struct Finder<'a> {
    solver: &'a mut dyn Solver,
    puzzle: PuzzleView<'a>,
    limits: Limits,
    work_left: u64,
}

impl Finder<'_> {
    fn drop_spare(&mut self, clues: &mut Vec<Clue>) -> Flow {
        in_halves(&clues.clone(), |some| {
            let rest = without(clues, some);
            let are_spare = self.solve(&rest)?.is_none();
            if are_spare {
                *clues = rest;
            }
            Continue(are_spare)
        })
    }

    /// A smallest set with no solution, if that has fewer than `bound` clues.
    fn smallest_below(&mut self, bound: usize) -> ControlFlow<End, Option<Vec<Clue>>> {
        let (all, mut broken_sets) = (self.puzzle.clues(), Vec::new());
        for size in 0..bound {
            loop {
                let mut spend = |steps: usize| self.spend(steps as u64);
                let Some(places) = hitting_set(&broken_sets, all.len(), size, &mut spend)? else {
                    break;
                };
                let clues = Vec::from_iter(places.into_iter().map(|place| all[place]));
                let Some(grid) = self.solve(&clues)? else { return Continue(Some(clues)) };
                let obeyed = self.obeyed_with_more(&grid, &all)?;
                let broken = (0..all.len()).filter(|&at| obeyed.binary_search(&all[at]).is_err());
                broken_sets.push(broken.collect());
            }
        }
        Continue(None)
    }

    /// The clues that `grid` obeys, and as many more as some grid obeys together with those. The fewer
    /// clues a grid breaks, the more it says about where the conflict is.
    fn obeyed_with_more(&mut self, grid: &[u8], all: &[Clue]) -> ControlFlow<End, Vec<Clue>> {
        let mut obeyed = self.puzzle.clues_obeyed_by(grid);
        in_halves(&without(all, &obeyed), |some| {
            let mut wanted = [without(some, &obeyed), obeyed.clone()].concat();
            if wanted.len() > obeyed.len() {
                wanted.sort_unstable();
                // The whole puzzle is the hardest search, and is known to fail.
                let better = if wanted.len() < all.len() { self.solve(&wanted)? } else { None };
                let Some(better) = better else { return Continue(false) };
                obeyed = self.puzzle.clues_obeyed_by(&better);
            }
            Continue(true)
        })?;
        Continue(obeyed)
    }

    /// A grid that obeys the `clues`, which ascend.
    fn solve(&mut self, clues: &[Clue]) -> ControlFlow<End, Option<Vec<u8>>> {
        let part = match self.puzzle.with_only(|clue| clues.binary_search(&clue).is_ok()) {
            Ok(part) => part,
            Err(error) => return Break(End::Error(error.to_string())),
        };
        let mut grid = part.givens().to_vec();
        let outcome = self.solver.search_keeping_first(part.view(), &self.limits, &mut grid);
        if !matches!(outcome.end(), End::Exhausted | End::Enough | End::Invalid) {
            return Break(outcome.end().clone());
        }
        let parts = grid.len() + self.puzzle.layout().constraints().len();
        self.spend(WORK_FOR_A_PART * parts as u64)?;
        self.spend(WORK_FOR_A_GUESS * outcome.counters().guesses().unwrap_or(0))?;
        Continue((outcome.solutions() > 0).then_some(grid))
    }

    fn spend(&mut self, steps: u64) -> Flow {
        self.work_left = self.work_left.saturating_sub(steps);
        if self.work_left == 0 || self.limits.is_cancelled() {
            Break(End::Cancelled)
        } else {
            Continue(())
        }
    }
}

/// Offers `accepts` all the `clues`, and then each half of whatever it refuses. Where few are refused
/// in the end, that takes far fewer searches than offering each alone.
fn in_halves(clues: &[Clue], mut accepts: impl FnMut(&[Clue]) -> ControlFlow<End, bool>) -> Flow {
    let mut waiting = vec![clues];
    while let Some(some) = waiting.pop() {
        if !accepts(some)? && some.len() > 1 {
            let (first, second) = some.split_at(some.len() / 2);
            waiting.extend([second, first]);
        }
    }
    Continue(())
}

/// Both lists ascend.
fn without(clues: &[Clue], others: &[Clue]) -> Vec<Clue> {
    clues.iter().copied().filter(|clue| others.binary_search(clue).is_err()).collect()
}
