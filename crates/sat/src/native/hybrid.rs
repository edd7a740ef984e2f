//! Sharing a search between the learner and the walk, so that each solution is reported once.
//!
//! Turns are measured in conflicts and steps, and the walk is seeded, so every answer repeats.

use super::learner::{Learner, Pause};
use super::walk::Walk;
use crate::formula::Formula;
use crate::terms::Variable;
use nonet_grid::{DigitSet, Layout};
use nonet_strategy::{End, Flow, Search};
use std::collections::HashSet;
use std::ops::ControlFlow;

const CONFLICTS_BEFORE_WALKING: u64 = 30;
const CONFLICTS_PER_TURN: u64 = 100;

/// The effort of the walk's turn, for each variable. It takes about as long as the learner's.
const EFFORT_PER_VARIABLE: u64 = 2000;

/// Solutions must be remembered for as long as the walk takes part. This bounds their memory.
const MOST_REMEMBERED: usize = 1024;

pub(super) struct Hybrid<'a> {
    layout: &'a Layout,
    formula: &'a Formula,
    learner: Learner,
    conflicts_per_turn: u64,
    most_remembered: usize,
}

/// Where a walk starts: the digits that are certain, and the other cells' candidates.
struct Start {
    fixed: Vec<u8>,
    open: Vec<DigitSet>,
}

impl<'a> Hybrid<'a> {
    pub(super) fn new(layout: &'a Layout, formula: &'a Formula, learner: Learner) -> Self {
        Self {
            layout,
            formula,
            learner,
            conflicts_per_turn: CONFLICTS_PER_TURN,
            most_remembered: MOST_REMEMBERED,
        }
    }

    /// Reports the solutions that the learner has not yet passed.
    pub(super) fn learn_alone(&mut self, search: &mut Search<'_, '_>) -> Flow {
        while let Pause::Solved = self.learner.run(u64::MAX, search)? {
            self.report(search)?;
        }
        Flow::Continue(())
    }

    /// Lets the two race for the first solution. The walk stays on only if it wins.
    pub(super) fn take_turns(&mut self, search: &mut Search<'_, '_>) -> Flow {
        let (mut walk, mut patience) = (None, CONFLICTS_BEFORE_WALKING);
        loop {
            match self.learner.run(patience, search)? {
                Pause::Exhausted => return Flow::Continue(()),
                Pause::Solved => {
                    self.report(search)?;
                    return self.learn_alone(search);
                }
                Pause::OutOfPatience => patience = self.conflicts_per_turn,
            }
            let walk = match &mut walk {
                Some(walk) => walk,
                unstarted => unstarted.insert(self.walk_from(&self.start(), 0, search)?),
            };
            if let Some(solution) = walk.run(self.effort(), search)? {
                search.solution(&solution)?;
                return self.go_on_from(solution, search);
            }
        }
    }

    /// Reports every solution but the `first`. The learner looks near that one, where others are
    /// usually cheap. Whenever it stalls, a new walk looks far away.
    pub(super) fn go_on_from(&mut self, first: Vec<u8>, search: &mut Search<'_, '_>) -> Flow {
        let Pause::OutOfPatience = self.learner.run(0, search)? else { return Flow::Continue(()) };
        let start = self.start();
        self.lead_to(&first, search)?;

        let mut seen = HashSet::from([first]);
        // The walk's solutions that the learner has yet to come to.
        let mut ahead = 0;
        let (mut walk, mut walking) = (None, true);
        while walking || ahead > 0 {
            let patience = if walking { self.conflicts_per_turn } else { u64::MAX };
            let (solution, by_walk) = match self.learner.run(patience, search)? {
                Pause::Exhausted => return Flow::Continue(()),
                Pause::Solved => (self.grid(), false),
                Pause::OutOfPatience => {
                    let mut current = match walk.take() {
                        Some(current) => current,
                        None => self.walk_from(&start, seen.len() as u64, search)?,
                    };
                    let Some(solution) = current.run(self.effort(), search)? else {
                        walk = Some(current);
                        continue;
                    };
                    (solution, true)
                }
            };
            search.work(self.formula.variable_count())?;
            match (seen.contains(&solution), by_walk) {
                // Solutions are few, then, and listing them all is the learner's job.
                (true, true) => walking = false,
                (true, false) => ahead -= 1,
                (false, _) => {
                    search.solution(&solution)?;
                    ahead += usize::from(by_walk);
                    seen.extend(walking.then_some(solution));
                    walking &= seen.len() < self.most_remembered;
                }
            }
        }
        self.learn_alone(search)
    }

    fn effort(&self) -> u64 {
        EFFORT_PER_VARIABLE * self.formula.variable_count() as u64
    }

    fn walk_from(
        &self,
        start: &Start,
        seed: u64,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Walk> {
        Walk::new(self.layout, start.fixed.clone(), &start.open, seed, search)
    }

    /// What the learner knows for certain. It must not have passed a solution yet.
    fn start(&self) -> Start {
        let mut open = vec![DigitSet::EMPTY; self.layout.cell_count()];
        for variable in (0..self.formula.variable_count()).filter(|&v| self.learner.is_open(v)) {
            let (cell, digit) = self.formula.meaning(variable as Variable);
            open[cell].insert(digit);
        }
        Start { fixed: self.grid(), open }
    }

    /// Brings the learner to `solution`, as if it had found it.
    fn lead_to(&mut self, solution: &[u8], search: &mut Search<'_, '_>) -> Flow {
        let chosen = (0..self.formula.variable_count()).filter(|&variable| {
            let (cell, digit) = self.formula.meaning(variable as Variable);
            solution[cell] == digit
        });
        self.learner.follow(chosen, search)?;
        let pause = self.learner.run(u64::MAX, search)?;
        debug_assert!(matches!(pause, Pause::Solved) && self.grid() == solution);
        Flow::Continue(())
    }

    fn report(&self, search: &mut Search<'_, '_>) -> Flow {
        if !search.wants_cells() {
            return search.solution(&[]);
        }
        search.work(self.formula.variable_count())?;
        search.solution(&self.grid())
    }

    /// The givens, and the digits that the learner has placed.
    fn grid(&self) -> Vec<u8> {
        let variables = 0..self.formula.variable_count() as Variable;
        self.formula.grid(variables.filter(|&variable| self.learner.is_true(variable as usize)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::native::testing::{loosened, solutions_by};
    use nonet_strategy::conformance::oracle_solutions;

    /// With turns this short the learner is always stalling, so both supply solutions. The walk
    /// leaves when it repeats one, or when the memory is full.
    #[test]
    fn each_solution_comes_once_whoever_finds_it() {
        let puzzle = loosened();
        let expected = oracle_solutions(puzzle.view(), usize::MAX);
        for (conflicts_per_turn, most_remembered) in
            [(0, 1024), (1, 1024), (2, 1024), (0, 5), (1, 40)]
        {
            for first in expected.iter().step_by(expected.len() / 3) {
                let found = solutions_by(&puzzle, |formula, learner, search| {
                    let hybrid = Hybrid::new(puzzle.layout(), formula, learner);
                    search.solution(first)?;
                    Hybrid { conflicts_per_turn, most_remembered, ..hybrid }
                        .go_on_from(first.clone(), search)
                });
                assert!(
                    found == expected,
                    "turns of {conflicts_per_turn}, {most_remembered} remembered"
                );
            }
        }
    }
}
