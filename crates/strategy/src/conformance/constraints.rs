//! Checks that a strategy honours the constraints that it claims, and refuses the others.

use super::answers::enumerate;
use super::constrained_puzzles::{LAYOUTS, constrained_puzzles};
use super::oracle::{fill, oracle_solutions};
use crate::{Answers, Count, End, Limits, SolveError, Solver, Strategy};
use nonet_grid::{ConstraintKind, Puzzle, PuzzleView, Random, VerifyError};
use std::sync::LazyLock;

/// A puzzle with all its solutions.
type Sample = (Puzzle, Vec<Vec<u8>>);

/// Puzzles under each kind alone and under mixtures. They are made once, since that takes longer
/// than solving them.
static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let (mut kinds, mut random) = (ConstraintKind::ALL.to_vec(), Random::new(6));
    let mut all = samples(&[ConstraintKind::Cage], 2 * LAYOUTS, 7);
    for &kind in &kinds {
        // Without such a sample, a solver that ignored the kind, or never found a grid, would pass.
        let mut draws = (0..20).map(|_| samples(&[kind], LAYOUTS, random.bits()));
        let drawn = draws.find(|drawn| drawn.iter().any(|one| rules_out_some_grids(kind, one)));
        all.extend(drawn.unwrap_or_else(|| panic!("no sample shows the effect of {kind:?}")));
    }
    random.shuffle(&mut kinds);
    all.extend(kinds.chunks(4).flat_map(|mixture| samples(mixture, LAYOUTS, random.bits())));
    all
});

fn samples(kinds: &[ConstraintKind], count: usize, seed: u64) -> Vec<Sample> {
    let solved = |puzzle: Puzzle| {
        let solutions = oracle_solutions(puzzle.view(), usize::MAX);
        (puzzle, solutions)
    };
    let puzzles = constrained_puzzles(kinds, count, seed).into_iter();
    puzzles.filter(|puzzle| puzzle.layout().has_constraints()).map(solved).collect()
}

/// Whether `kind` forbids some of the grids that the houses allow, but not all.
fn rules_out_some_grids(kind: ConstraintKind, (puzzle, solutions): &Sample) -> bool {
    let breaks = |grid: &Vec<u8>| match puzzle.view().verify(grid) {
        Err(VerifyError::Broken(broken)) => broken.kind() == kind,
        _ => false,
    };
    !solutions.is_empty() && fill(puzzle.view(), usize::MAX, |_| true).iter().any(breaks)
}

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
