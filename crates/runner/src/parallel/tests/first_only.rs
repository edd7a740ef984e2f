//! A strategy that finds solutions only, and does nothing itself to keep to that.

use crate::parallel::GuardedSolver;
use nonet_dlx::Dlx;
use nonet_grid::Puzzle;
use nonet_strategy::{Answers, End, Limits, Solver, Strategy};

struct Careless;

impl Strategy for Careless {
    fn name(&self) -> String {
        "careless".into()
    }

    fn finds_solutions_only(&self) -> bool {
        true
    }

    fn solver(&self) -> Box<dyn Solver> {
        Dlx::default().solver()
    }
}

#[test]
fn it_is_asked_for_one_solution_and_never_believed_that_there_is_none() {
    let (solvable, stuck) = ("12.43..22.4141.3", "12....3...4.....");
    for (text, limit, is_answered) in [(solvable, 1, true), (solvable, 2, false), (stuck, 1, false)]
    {
        let (puzzle, limits) = (text.parse::<Puzzle>().unwrap(), Limits::solutions(limit));
        let (mut solver, mut answers) = (GuardedSolver::new(&Careless), Answers::with_solutions());
        solver.search_batch(puzzle.view().into(), &limits, &mut answers);
        for outcome in [&solver.search(puzzle.view(), &limits, None), &answers.outcomes()[0]] {
            assert_eq!(matches!(outcome.end(), End::Unsupported(_)), !is_answered, "{outcome:?}");
        }
    }
}
