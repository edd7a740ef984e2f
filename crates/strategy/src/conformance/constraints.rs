//! Checks that a strategy honours the constraints that it claims, and refuses the others.

use super::answers::enumerate;
use super::constrained_puzzles::{LAYOUTS, constrained_puzzles};
use super::oracle::oracle_solutions;
use crate::{Answers, Count, End, Limits, SolveError, Solver, Strategy};
use nonet_grid::{ConstraintKind, Puzzle, PuzzleView, Random};
use std::sync::LazyLock;

/// Puzzles under each kind alone and under mixtures, with all their solutions. They are made once,
/// since that takes longer than solving them.
static SAMPLES: LazyLock<Vec<(Puzzle, Vec<Vec<u8>>)>> = LazyLock::new(|| {
    let (mut kinds, mut random) = (ConstraintKind::ALL.to_vec(), Random::new(6));
    let mut puzzles = constrained_puzzles(&[ConstraintKind::Cage], 2 * LAYOUTS, 7);
    puzzles
        .extend(kinds.chunks(1).flat_map(|kind| constrained_puzzles(kind, LAYOUTS, random.bits())));
    for size in [3, 6] {
        random.shuffle(&mut kinds);
        puzzles.extend(
            kinds.chunks(size).flat_map(|mix| constrained_puzzles(mix, LAYOUTS, random.bits())),
        );
    }
    puzzles.retain(|puzzle| puzzle.layout().has_constraints());
    let solved = |puzzle: Puzzle| {
        let solutions = oracle_solutions(puzzle.view(), usize::MAX);
        (puzzle, solutions)
    };
    puzzles.into_iter().map(solved).collect()
});

/// Under each kind of constraint and under mixtures, it visits exactly the oracle's solutions if
/// it [handles](Solver::handles) them all, and otherwise answers `unsupported`.
pub fn honours_or_refuses_constraints(strategy: &dyn Strategy) {
    let mut solver = strategy.solver();
    for (puzzle, expected) in SAMPLES.iter() {
        let (puzzle, kinds) = (puzzle.view(), puzzle.layout().constraint_kinds());
        if !kinds.iter().all(|&kind| solver.handles(kind)) || strategy.supports(puzzle).is_err() {
            assert_refuses(&mut *solver, puzzle);
            continue;
        }
        let (outcome, mut found) = enumerate(&mut *solver, puzzle, 0);
        let count = match puzzle.is_consistent() {
            true => Ok(Count::Exactly(expected.len() as u64)),
            false => Err(SolveError::Invalid),
        };
        found.sort();
        let constraints = puzzle.layout().constraints();
        assert_eq!((&outcome.count(), &found), (&count, expected), "{puzzle:?} {constraints:?}");
        let fresh = enumerate(&mut *strategy.solver(), puzzle, 2);
        assert_eq!(enumerate(&mut *solver, puzzle, 2), fresh, "{puzzle:?} {constraints:?}");
    }
}

fn assert_refuses(solver: &mut dyn Solver, puzzle: PuzzleView<'_>) {
    assert!(matches!(solver.count(puzzle, 2), Err(SolveError::Unsupported(_))), "{puzzle:?}");
    let mut answers = Answers::counts_only();
    solver.search_batch(puzzle.into(), &Limits::solutions(2), &mut answers);
    assert!(matches!(answers.outcomes()[0].end(), End::Unsupported(_)), "{puzzle:?}");
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise a solver that ignored the kind, or always found nothing, would pass.
    #[test]
    fn every_kind_rules_out_some_grids_and_allows_others() {
        let is_untold = |&&kind: &&ConstraintKind| {
            let is_telling = |(puzzle, solutions): &(Puzzle, Vec<Vec<u8>>)| {
                let ignoring = || super::super::oracle::fill(puzzle.view(), usize::MAX, |_| true);
                puzzle.layout().constraint_kinds().contains(&kind)
                    && !solutions.is_empty()
                    && ignoring().iter().any(|grid| {
                        let fault = puzzle.view().verify(grid).err();
                        matches!(fault, Some(nonet_grid::VerifyError::Broken(b)) if b.kind() == kind)
                    })
            };
            !SAMPLES.iter().any(is_telling)
        };
        let untold = Vec::from_iter(ConstraintKind::ALL.iter().filter(is_untold));
        assert!(untold.is_empty(), "{untold:?}");
    }
}
