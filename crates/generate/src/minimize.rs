//! Stripping redundant givens and constraints from puzzles that already exist.

use crate::Pattern;
use crate::board::Board;
use crate::dig::Dig;
use crate::judge::Judge;
use nonet_grid::{BatchView, Puzzle, PuzzleView, Random};
use nonet_strategy::{Deadline, Limits, Solutions, SolveError, Solver};
use std::time::Duration;

/// Why a puzzle was not minimised.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum MinimizeError {
    #[error("the puzzle has more than one solution")]
    Multiple,
    #[error("a puzzle with pencil marks cannot be minimised")]
    PencilMarks,
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Removes givens until each one left is needed for the solution to be unique.
///
/// A puzzle usually has many minimal forms, and the order of trying picks one; it need not be the
/// one with fewest givens. That order comes from the seed, and is the same for every puzzle.
///
/// Unlike a [`Generator`](crate::Generator), it is exact at any size. That takes up to one search for
/// each given, which from 25×25 on can be very slow: see
/// [`with_total_timeout`](Self::with_total_timeout).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Minimizer {
    seed: u64,
    pattern: Pattern,
    removes_constraints: bool,
    limits: Limits,
    total_timeout: Option<Duration>,
}

impl Minimizer {
    /// Replaces the seed, which is 0 at first.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Removes givens only together with their images under `pattern`, so that a puzzle that has
    /// the pattern keeps it.
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    /// Also removes the cages, lines and other constraints that are not needed once the givens have
    /// gone, one by one. Rules for the whole grid stay.
    pub fn with_constraints(self, removes_constraints: bool) -> Self {
        Self { removes_constraints, ..self }
    }

    /// Gives each search the time limit and cancel flag of `limits`. A puzzle takes up to one
    /// search for each given.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Bounds all of one puzzle's searches together.
    pub fn with_total_timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { total_timeout: timeout.into(), ..self }
    }

    /// A minimal puzzle with the same solution, whose givens are among the puzzle's.
    ///
    /// # Errors
    /// If the puzzle is not unique or has pencil marks, or a search ends without an answer.
    pub fn minimize(
        &self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'_>,
    ) -> Result<Puzzle, MinimizeError> {
        let deadline = Deadline::after(self.total_timeout);
        self.minimize_in_step(&mut deadline.bound(solver), puzzle.into()).remove(0)
    }

    /// Each puzzle minimised, in order. It gives what [`minimize`](Self::minimize) gives, sooner.
    pub fn minimize_batch(
        &self,
        solver: &mut dyn Solver,
        batch: BatchView<'_>,
    ) -> Vec<Result<Puzzle, MinimizeError>> {
        let trial = Deadline::after(self.total_timeout).trial();
        if trial.is_set() && batch.len() == 1 {
            return batch.iter().map(|puzzle| self.minimize(solver, puzzle)).collect();
        }
        let mut results = self.minimize_in_step(&mut trial.bound(solver), batch);
        for (puzzle, result) in batch.iter().zip(&mut results) {
            if trial.is_set() && *result == Err(SolveError::Timeout.into()) {
                *result = self.minimize(solver, puzzle);
            }
        }
        results
    }

    fn minimize_in_step(
        &self,
        solver: &mut dyn Solver,
        batch: BatchView<'_>,
    ) -> Vec<Result<Puzzle, MinimizeError>> {
        let minimal = self.remove_givens(solver, batch);
        if !self.removes_constraints || batch.layout().constraints().is_empty() {
            return minimal;
        }
        minimal.into_iter().map(|puzzle| self.remove_constraints(solver, puzzle?)).collect()
    }

    /// Under a negative rule, taking a dot away asks more of its cells. That can break the solution,
    /// or make another clue spare. So the solution is checked, and passes go on until one removes nothing.
    fn remove_constraints(
        &self,
        solver: &mut dyn Solver,
        mut puzzle: Puzzle,
    ) -> Result<Puzzle, MinimizeError> {
        loop {
            let mut judge = Judge::new(solver, puzzle.layout(), &self.limits);
            let (solution, all) =
                (judge.solution(puzzle.view())?, puzzle.layout().constraints().to_vec());
            let mut is_kept = vec![true; all.len()];
            for place in Random::new(self.seed).permutation(all.len()) {
                is_kept[place] = false;
                let rest = all.iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept);
                let layout =
                    puzzle.layout().with_constraints(rest.map(|(one, _)| one.clone()).collect());
                let trial =
                    layout.ok().and_then(|layout| Puzzle::new(layout, puzzle.givens()).ok());
                match trial.filter(|trial| trial.view().verify(&solution).is_ok()) {
                    Some(trial) if judge.verdict(trial.view())? == Solutions::Unique => {
                        puzzle = trial
                    }
                    _ => is_kept[place] = true,
                }
            }
            if !is_kept.contains(&false) {
                return Ok(puzzle);
            }
            puzzle = self.remove_givens(solver, puzzle.view().into()).remove(0)?;
        }
    }

    fn remove_givens(
        &self,
        solver: &mut dyn Solver,
        batch: BatchView<'_>,
    ) -> Vec<Result<Puzzle, MinimizeError>> {
        if batch.marks().is_some() {
            return vec![Err(MinimizeError::PencilMarks); batch.len()];
        }
        let layout = batch.layout();
        let orbits = self.pattern.orbits(layout);
        let mut judge = Judge::new(solver, layout, &self.limits);
        let start =
            |(puzzle, verdict): (PuzzleView<'_>, Result<Solutions, SolveError>)| match verdict? {
                Solutions::None => Err(SolveError::Unsolvable.into()),
                Solutions::Multiple => Err(MinimizeError::Multiple),
                Solutions::Unique => {
                    let board = Board::new(layout, puzzle.givens().to_vec());
                    Ok(Dig::new(board, &orbits, &mut Random::new(self.seed)))
                }
            };
        let mut digs: Vec<_> = batch.iter().zip(judge.verdicts(batch)).map(start).collect();
        judge.settle(digs.iter_mut().flatten());
        digs.into_iter().map(|dig| Ok(dig?.finish()?.board.into_puzzle())).collect()
    }
}
