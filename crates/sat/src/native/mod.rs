//! nonet's own SAT solver: a clause [learner] that knows Sudoku's structure.
//!
//! Watched literals and variable activity come from Chaff and MiniSat.

mod activity;
mod analysis;
mod clauses;
mod groups;
mod learner;
mod literal;
mod schedule;
mod trail;

use crate::formula::{Formula, MOST_VARIABLES};
use crate::terms::Variable;
use groups::Groups;
use learner::Learner;
pub use learner::Pause;
use nonet_grid::PuzzleView;
use nonet_strategy::{End, Flow, Search, Unsupported};
use std::fmt;
use std::ops::ControlFlow;

/// One search by [the native engine](crate::Sat::native), which can be paused so that it takes
/// turns with another.
pub struct Learning {
    formula: Formula,
    learner: Learner,
}

impl Learning {
    /// The most [open candidates](PuzzleView::open_candidates) that a puzzle may have.
    pub const MOST_CANDIDATES: usize = MOST_VARIABLES;

    /// Starts on a puzzle whose givens do not clash. Breaks as exhausted if it is plain that there is
    /// no solution, and as unsupported if the puzzle has constraints.
    pub fn new(puzzle: PuzzleView<'_>, search: &mut Search<'_, '_>) -> ControlFlow<End, Self> {
        Unsupported::refuse_constraints(puzzle.layout())?;
        let formula = Formula::new(puzzle, &mut |steps| search.work(steps))?;
        let groups = Groups::new(puzzle.layout(), &formula, search)?;
        match Learner::new(groups, search)? {
            Some(learner) => ControlFlow::Continue(Self { formula, learner }),
            None => ControlFlow::Break(End::Exhausted),
        }
    }

    /// Searches on, until it has a solution that it has not had before, or until the first conflict
    /// after `effort` units of [work](Search::work). It reports no solution itself.
    pub fn run(&mut self, effort: u64, search: &mut Search<'_, '_>) -> ControlFlow<End, Pause> {
        self.learner.run(effort, search)
    }

    /// The solution at which it has paused.
    pub fn grid(&self) -> Vec<u8> {
        let variables = 0..self.formula.variable_count() as Variable;
        self.formula.grid(variables.filter(|&variable| self.learner.is_true(variable as usize)))
    }

    /// Brings a search that has had no solution yet to this one, as if it had found it.
    pub fn lead_to(&mut self, solution: &[u8], search: &mut Search<'_, '_>) -> Flow {
        let meaning = |&variable: &usize| self.formula.meaning(variable as Variable);
        let is_chosen = |(cell, digit)| solution.get(cell) == Some(&digit);
        let variables = 0..self.formula.variable_count();
        let mut chosen = Vec::from_iter(variables.filter(|variable| is_chosen(meaning(variable))));
        // The last decisions are the first to be taken back. Freeing all the cells of a few digits
        // soon lets those trade places, which gives the next solution.
        chosen.sort_by_key(|variable| meaning(variable).1);
        self.learner.follow(chosen.into_iter(), search)?;
        let pause = self.learner.run(u64::MAX, search)?;
        debug_assert!(pause == Pause::Solved && self.grid() == solution);
        Flow::Continue(())
    }

    /// Reports all the solutions that it has not yet had.
    pub fn finish(&mut self, search: &mut Search<'_, '_>) -> Flow {
        while self.learner.run(u64::MAX, search)? == Pause::Solved {
            if search.wants_cells() {
                search.work(self.formula.variable_count())?;
                search.solution(&self.grid())?;
            } else {
                search.solution(&[])?;
            }
        }
        Flow::Continue(())
    }
}

impl fmt::Debug for Learning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learning").finish_non_exhaustive()
    }
}
