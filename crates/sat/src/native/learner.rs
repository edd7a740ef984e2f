//! The search loop: decide, propagate, and learn a clause from each conflict.
//!
//! To count, it adds no clause against each solution, which would slow it down as they pile up.
//! It takes back its last decision and assumes the opposite, as plain backtracking does. The
//! levels up to there are the *floor*: they record what has been counted, so no jump or restart
//! goes below them (Gebser, Kaufmann, Neumann and Schaub's enumeration).

use super::activity::Activity;
use super::analysis::{Analysis, Conflict};
use super::clauses::Clauses;
use super::groups::Groups;
use super::literal::Literal;
use super::schedule::Schedule;
use super::trail::{Level, Reason, Trail};
use nonet_strategy::{End, Search};
use std::ops::ControlFlow;

/// Why [`Learning::run`](crate::Learning::run) returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// It has a solution. The next run looks for another.
    Solved,
    /// Its effort is spent.
    OutOfPatience,
    /// There is no other solution.
    Exhausted,
}

pub(super) struct Learner {
    groups: Groups,
    trail: Trail,
    clauses: Clauses,
    activity: Activity,
    analysis: Analysis,
    schedule: Schedule,
    floor: Level,
    at_solution: bool,
    /// The work done in this run.
    spent: u64,
}

impl Learner {
    /// `None` if the groups contradict each other at first sight.
    pub(super) fn new(
        groups: Groups,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Option<Self>> {
        let count = groups.variable_count();
        let (mut trail, mut clauses) = (Trail::new(count), Clauses::new(count));
        for group in groups.all().iter().filter(|group| group.required) {
            search.work(32)?;
            match *groups.members(group) {
                [only] if trail.is_open(only) => trail.assign(only, Reason::Assumed),
                [only] if trail.is_true(only) => {}
                [] | [_] => return ControlFlow::Continue(None),
                ref members => drop(clauses.add(members, 0)),
            }
        }
        ControlFlow::Continue(Some(Self {
            groups,
            trail,
            clauses,
            activity: Activity::new(count),
            analysis: Analysis::new(count),
            schedule: Schedule::new(),
            floor: 0,
            at_solution: false,
            spent: 0,
        }))
    }

    /// The value of `variable` in the solution just found.
    pub(super) fn is_true(&self, variable: usize) -> bool {
        self.trail.is_true(Literal::positive(variable))
    }

    /// Decides each of the `chosen` variables true, if it is still open. Given part of a
    /// solution, this leads straight to it.
    pub(super) fn follow(
        &mut self,
        chosen: impl Iterator<Item = usize>,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End> {
        for literal in chosen.map(Literal::positive) {
            let conflict = self.propagate(search)?;
            debug_assert!(conflict.is_none(), "a solution satisfies every clause");
            if self.trail.is_open(literal) {
                self.trail.decide(literal);
            }
        }
        ControlFlow::Continue(())
    }

    /// Searches on, as far as the first conflict after `effort` is spent.
    pub(super) fn run(
        &mut self,
        effort: u64,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Pause> {
        if std::mem::take(&mut self.at_solution) && !self.flip_last_decision() {
            return ControlFlow::Continue(Pause::Exhausted);
        }
        let mut is_spent = false;
        self.spent = 0;
        loop {
            if let Some(conflict) = self.propagate(search)? {
                search.backtracked(1);
                is_spent = self.spent >= effort;
                if self.trail.level() > self.floor {
                    self.learn(conflict);
                } else if !self.flip_last_decision() {
                    return ControlFlow::Continue(Pause::Exhausted);
                }
            } else if self.trail.is_complete() {
                self.at_solution = true;
                return ControlFlow::Continue(Pause::Solved);
            } else if is_spent && self.trail.level() == self.floor {
                return ControlFlow::Continue(Pause::OutOfPatience);
            } else if is_spent || self.schedule.time_to_restart() {
                self.undo_to(self.floor);
            } else if self.schedule.time_to_forget() {
                self.clauses.forget_half(&self.trail);
            } else {
                search.guessed(1);
                self.decide();
            }
        }
    }

    /// Draws the consequences of the trail's new literals, as far as the first conflict.
    fn propagate(&mut self, search: &mut Search<'_, '_>) -> ControlFlow<End, Option<Conflict>> {
        while let Some(literal) = self.trail.next_to_propagate() {
            let work = 8 + self.clauses.watcher_count(!literal);
            self.spent += work as u64;
            search.work(work)?;
            // "At most one" needs no clauses: a true literal makes the rest of its groups false.
            let reason = Reason::Rival(literal);
            for group in self.groups.containing(literal) {
                for &rival in self.groups.members(group) {
                    if self.trail.is_open(rival) {
                        self.trail.assign(!rival, reason);
                    } else if self.trail.is_true(rival) & (rival != literal) {
                        return ControlFlow::Continue(Some(Conflict { literal: !rival, reason }));
                    }
                }
            }
            if let Err(clause) = self.clauses.propagate(!literal, &mut self.trail) {
                let (literal, reason) = (self.clauses.literals(clause)[0], Reason::Clause(clause));
                return ControlFlow::Continue(Some(Conflict { literal, reason }));
            }
        }
        ControlFlow::Continue(None)
    }

    /// Always tries true first, which settles dozens of variables where false would settle one.
    fn decide(&mut self) {
        let mut by_activity = std::iter::from_fn(|| self.activity.pop()).map(Literal::positive);
        let open = by_activity.find(|&literal| self.trail.is_open(literal));
        self.trail.decide(open.expect("every open variable is on offer"));
    }

    fn learn(&mut self, conflict: Conflict) {
        let lesson =
            self.analysis.learn(conflict, &self.trail, &mut self.clauses, &mut self.activity);
        let (forced, level) = (lesson.clause[0], lesson.level);
        let reason = match lesson.clause {
            [_] => Reason::Assumed,
            clause => Reason::Clause(self.clauses.add(clause, lesson.glue)),
        };
        self.undo_to(level.max(self.floor));
        self.trail.assign(forced, reason);
        self.activity.decay();
        self.schedule.count_conflict();
    }

    /// Moves on from a decision under which everything has been tried. False if there is none.
    fn flip_last_decision(&mut self) -> bool {
        let Some(decision) = self.trail.last_decision() else { return false };
        self.floor = self.trail.level() - 1;
        self.undo_to(self.floor);
        self.trail.assign(!decision, Reason::Assumed);
        true
    }

    fn undo_to(&mut self, level: Level) {
        self.trail.undo_to(level, |literal| self.activity.offer(literal.variable()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Learning;
    use nonet_grid::Puzzle;
    use nonet_strategy::Limits;
    use nonet_strategy::conformance::oracle_solutions;

    fn watcher_count(learner: &Learner) -> usize {
        let literals = (0..learner.groups.variable_count()).map(Literal::positive);
        literals.flat_map(|one| [one, !one]).map(|one| learner.clauses.watcher_count(one)).sum()
    }

    /// At a solution the trail is full, so as many clauses as can be are in use as reasons.
    #[test]
    fn forgetting_in_the_middle_of_a_count_loses_nothing() {
        // Easter Monster less a given: hundreds of solutions, with many conflicts between them.
        let text =
            "1.......2.9.4...5...6...7...5.9.3...............85..4.7.....6...3...9.8...2.....1";
        let puzzle: Puzzle = text.parse().unwrap();
        let (mut found, mut forgotten) = (Vec::new(), 0);
        Search::run(puzzle.view(), &Limits::none(), None, |search| {
            let mut learning = Learning::new(puzzle.view(), search)?;
            while learning.run(u64::MAX, search)? == Pause::Solved {
                found.push(learning.grid());
                let learner = &mut learning.learner;
                let before = watcher_count(learner);
                learner.clauses.forget_half(&learner.trail);
                forgotten += (before - watcher_count(learner)) / 2;
            }
            ControlFlow::Continue(())
        });
        found.sort();
        assert!(found == oracle_solutions(puzzle.view(), usize::MAX));
        assert!(forgotten > 50, "only {forgotten} clauses were forgotten");
    }
}
