//! Finding solutions.

use crate::{Entry, Failure, Group, Job, Results, Solution, Worker};
use nonet::grid::PuzzleView;
use nonet::strategy::{Answers, End, Outcome, SolveError, Solver, StatusWord};
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;

/// How long a listed solution may be held back, to be handed on with others.
const MAX_DELAY: Duration = Duration::from_millis(100);

/// Which of each puzzle's solutions to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solve {
    /// The first that the strategy meets.
    #[default]
    First,
    /// The only one. A puzzle that has a second fails.
    Unique,
    /// Up to so many, or all for 0. A list that is cut short ends with a failure.
    UpTo(u64),
}

impl Solve {
    /// How many solutions a search must look for. 0 is all.
    pub fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::UpTo(limit) => limit,
        }
    }

    /// The solution of a batch's puzzle, if the search ran its course and met no other.
    #[inline]
    pub fn found(answers: &Answers, index: usize) -> Option<&[u8]> {
        let status = StatusWord::of(answers.outcomes().get(index)?);
        answers.solution(index).filter(|_| status == StatusWord::Solved)
    }

    /// Searches the whole group at once, and shows `put` each puzzle's result and outcome.
    #[inline(always)]
    pub(crate) fn each_first(
        self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        mut put: impl FnMut(Entry<'_>, Result<Solution<'_>, Failure>, &Outcome),
    ) {
        let Worker { solver, limits, solutions, .. } = worker;
        solver.search_batch(group.batch, &limits.clone().with_solutions(self.limit()), solutions);
        let (layout, alphabet) = (group.batch.layout(), group.entry(0).record().alphabet());
        for (index, (entry, puzzle)) in group.entries().enumerate() {
            let outcome = &solutions.outcomes()[index];
            let failure = || match outcome.count() {
                Ok(_) if outcome.solutions() > 1 => Failure::multiple(),
                count => Failure::of(&count.err().unwrap_or(SolveError::Unsolvable), puzzle),
            };
            match Self::found(solutions, index) {
                Some(cells) => put(entry, Ok(Solution { cells, layout, alphabet }), outcome),
                None => put(entry, Err(failure()), outcome),
            }
        }
    }

    /// Shows `each` every puzzle, with its only solution if one search of the whole group has found it.
    /// That is a short cut for jobs whose work on a unique puzzle is trivial. It is taken only for small
    /// plain grids, where it is so quick that the search is worth wasting on the other puzzles.
    pub(crate) fn each_with_only_solution(
        worker: &mut Worker<'_>,
        group: Group<'_>,
        mut each: impl FnMut(
            &mut dyn Solver,
            Entry<'_>,
            PuzzleView<'_>,
            Option<&[u8]>,
        ) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (Worker { solver, limits, solutions, .. }, layout) = (worker, group.batch.layout());
        let is_quick = group.batch.len() > 1 && layout.side() <= 9 && !layout.has_constraints();
        if is_quick {
            solver.search_batch(group.batch, &limits.clone().with_solutions(2), solutions);
        }
        group.entries().enumerate().try_for_each(|(index, (entry, puzzle))| {
            each(solver, entry, puzzle, Self::found(solutions, index).filter(|_| is_quick))
        })
    }

    fn list(
        self,
        worker: &mut Worker<'_>,
        entry: Entry<'_>,
        puzzle: PuzzleView<'_>,
        results: &mut impl Results<Self>,
    ) {
        // The search may be repeated below, and must then give its solutions in the same order.
        let limits = worker.limits.clone().with_solutions(self.limit()).with_threads(None);
        let (layout, alphabet) = (puzzle.layout(), entry.record().alphabet());
        let (mut listed, mut last_handed_on) = (0, Instant::now());
        results.has_waited();
        let outcome = loop {
            let mut found = 0_u64;
            let mut visit = |cells: &[u8]| {
                found += 1;
                if found > listed {
                    listed = found;
                    results.put(entry, Ok(Solution { cells, layout, alphabet }));
                }
                if last_handed_on.elapsed() > MAX_DELAY {
                    last_handed_on = Instant::now();
                    results.hand_on_if_due()?;
                }
                results.pause()
            };
            let outcome = worker.solver.search(puzzle, &limits, Some(&mut visit));
            // The clock ran while this puzzle waited for earlier ones to be written. Its turn has
            // now come, so it gets its time again, and skips the solutions that it has listed.
            if !(results.has_waited() && *outcome.end() == End::Timeout) {
                break outcome;
            }
        };
        if let Some(error) =
            outcome.count().err().or((listed == 0).then_some(SolveError::Unsolvable))
        {
            results.put(entry, Err(Failure::of(&error, puzzle)));
        }
    }
}

impl Job for Solve {
    type Output<'a> = Solution<'a>;

    fn columns(&self) -> Vec<&'static str> {
        vec!["solution", "status"]
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        if matches!(self, Self::UpTo(0 | 2..)) {
            return group.entries().try_for_each(|(entry, puzzle)| {
                self.list(worker, entry, puzzle, results);
                results.pause()
            });
        }
        self.each_first(
            worker,
            group,
            #[inline(always)]
            |entry, result, _| results.put(entry, result),
        );
        ControlFlow::Continue(())
    }
}
