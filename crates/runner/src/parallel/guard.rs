use nonet_grid::{BatchView, ConstraintKind, Layout, PuzzleView};
use nonet_strategy::{
    Answers, End, Limits, Outcome, Solver, Strategy, TrueCandidates, Unsupported, Visitor,
};
use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A solver whose panics become [`End::Error`], for just the puzzles that cause them. It is
/// never shown a constraint that it does not [handle](Solver::handles). One that
/// [finds solutions only](Strategy::finds_solutions_only) is never asked for more, nor believed
/// when it finds none.
pub struct GuardedSolver<'a> {
    strategy: &'a dyn Strategy,
    /// Absent after a panic, which may have left it in any state.
    solver: Option<Box<dyn Solver>>,
}

impl<'a> GuardedSolver<'a> {
    /// Guards a solver of `strategy`, which is made on first use and again after each panic.
    pub fn new(strategy: &'a dyn Strategy) -> Self {
        Self { strategy, solver: None }
    }

    fn attempt<T>(
        &mut self,
        layout: &Layout,
        limits: &Limits,
        call: impl FnOnce(&mut dyn Solver) -> T,
    ) -> Result<T, End> {
        if self.strategy.finds_solutions_only() {
            Unsupported::check_first_only(limits).map_err(End::Unsupported)?;
        }
        catch_unwind(AssertUnwindSafe(|| {
            let mut solver = self.solver.take().unwrap_or_else(|| self.strategy.solver());
            let handled = Unsupported::check(layout, |kind| solver.handles(kind));
            let result = handled.map(|()| call(solver.as_mut()));
            self.solver = Some(solver);
            result.map_err(End::Unsupported)
        }))
        .map_err(|panic| End::Error(format!("it panicked: {}", message(panic.as_ref()))))?
    }

    fn attempt_batch(
        &mut self,
        batch: BatchView<'_>,
        limits: &Limits,
        answers: &mut Answers,
    ) -> Result<(), End> {
        self.attempt(batch.layout(), limits, |solver| solver.search_batch(batch, limits, answers))?;
        if answers.outcomes().len() != batch.len() {
            return Err(End::Error("it did not answer each puzzle of the batch".to_owned()));
        }
        if self.strategy.finds_solutions_only() && answers.outcomes().iter().any(is_exhausted) {
            return Err(End::Unsupported(Unsupported::NOTHING_FOUND));
        }
        Ok(())
    }
}

impl Solver for GuardedSolver<'_> {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        match self.attempt(puzzle.layout(), limits, |solver| solver.search(puzzle, limits, visit)) {
            Ok(outcome) if self.strategy.finds_solutions_only() && is_exhausted(&outcome) => {
                End::Unsupported(Unsupported::NOTHING_FOUND).into()
            }
            ended => ended.unwrap_or_else(Outcome::from),
        }
    }

    fn handles(&self, kind: ConstraintKind) -> bool {
        let ask = || match &self.solver {
            Some(solver) => solver.handles(kind),
            None => self.strategy.solver().handles(kind),
        };
        catch_unwind(AssertUnwindSafe(ask)).unwrap_or(false)
    }

    fn find_candidates(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        known: &mut TrueCandidates,
    ) -> Option<End> {
        self.attempt(puzzle.layout(), limits, |solver| {
            solver.find_candidates(puzzle, limits, known)
        })
        .unwrap_or_else(Some)
    }

    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        if self.attempt_batch(batch, limits, answers).is_ok() {
            return;
        }
        // Each puzzle is tried again alone, so that only those that cause the failure get an error.
        let mut single = if answers.keeps_solutions() {
            Answers::with_solutions()
        } else {
            Answers::counts_only()
        };
        let (outcomes, solutions) = answers.start(batch);
        let mut places = solutions.chunks_exact_mut(batch.layout().cell_count());
        for (puzzle, outcome) in batch.iter().zip(outcomes) {
            let (place, result) =
                (places.next(), self.attempt_batch(puzzle.into(), limits, &mut single));
            if let Some((place, solution)) =
                place.zip(single.solution(0).filter(|_| result.is_ok()))
            {
                place.copy_from_slice(solution);
            }
            *outcome = result.map_or_else(Outcome::from, |()| single.outcomes()[0].clone());
        }
    }
}

impl fmt::Debug for GuardedSolver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GuardedSolver").field(&self.strategy.name()).finish()
    }
}

fn is_exhausted(outcome: &Outcome) -> bool {
    *outcome.end() == End::Exhausted
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(formatted).unwrap_or("no message")
}
