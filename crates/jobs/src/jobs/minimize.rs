//! Stripping redundant givens and constraints.

use crate::{Failure, Group, Job, NewPuzzle, Results, Worker};
use nonet::generate::{MinimizeError, Minimizer, Pattern};
use nonet::grid::PuzzleView;
use nonet::strategy::StatusWord;
use std::ops::ControlFlow;

/// Gives a puzzle with the same solution that needs every given. The time limit bounds all of one
/// puzzle's searches together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Minimize {
    /// Sets the order in which givens are tried.
    pub seed: u64,
    /// Givens go only in groups that keep this symmetry.
    pub symmetry: Pattern,
    /// Whether the constraints that are not needed go too.
    pub constraints: bool,
}

impl Job for Minimize {
    type Output<'a> = NewPuzzle<'a>;

    fn columns(&self) -> Vec<&'static str> {
        NewPuzzle::COLUMNS.to_vec()
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let minimizer = Minimizer::default()
            .with_seed(self.seed)
            .with_pattern(self.symmetry)
            .with_constraints(self.constraints)
            .with_limits(worker.limits.clone())
            .with_total_timeout(worker.limits.timeout());
        let minimal = minimizer.minimize_batch(&mut worker.solver, group.batch);
        for ((entry, puzzle), minimal) in group.entries().zip(&minimal) {
            let result = match minimal {
                Ok(_) if self.constraints && is_bare_solution(puzzle) => Err(Failure::new(
                    StatusWord::Unsupported,
                    "this full grid has no constraints; a solution keeps them only in a table, such as JSON",
                )),
                Ok(minimal) => Ok(NewPuzzle { puzzle: minimal.view(), change: None }),
                Err(MinimizeError::Solve(error)) => Err(Failure::of(error, puzzle)),
                Err(MinimizeError::Multiple) => Err(Failure::multiple()),
                Err(error) => Err(Failure::new(StatusWord::Unsupported, error)),
            };
            results.put(entry, result);
        }
        ControlFlow::Continue(())
    }
}

/// A draft's solution looks like this once it has been printed as digits. Minimising that would
/// give a classic puzzle, as if every constraint had been spare.
fn is_bare_solution(puzzle: PuzzleView<'_>) -> bool {
    !puzzle.layout().has_constraints() && !puzzle.givens().contains(&0)
}
