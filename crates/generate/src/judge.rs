//! The one question that this crate asks of a solver.

use nonet_grid::{Batch, BatchView, Layout, PuzzleView};
use nonet_strategy::{Answers, Count, Limits, Solutions, SolveError, Solver};

/// Says how many [`Solutions`] puzzles have. Every correct solver gives the same verdicts, so
/// nothing that is built on them depends on the strategy.
pub(crate) struct Judge<'a> {
    solver: &'a mut dyn Solver,
    limits: Limits,
    questions: Batch,
    answers: Answers,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(solver: &'a mut dyn Solver, layout: &Layout, limits: &Limits) -> Self {
        Self {
            solver,
            limits: limits.clone().with_solutions(2),
            questions: Batch::new(layout.clone()),
            answers: Answers::counts_only(),
        }
    }

    pub(crate) fn solver(&mut self) -> &mut dyn Solver {
        self.solver
    }

    /// The verdict on a puzzle of any layout.
    pub(crate) fn verdict(&mut self, puzzle: PuzzleView<'_>) -> Result<Solutions, SolveError> {
        self.solver.search_batch(puzzle.into(), &self.limits, &mut self.answers);
        self.answers.outcomes().first().map_or(Err(SolveError::Cancelled), Solutions::of)
    }

    /// Some solution, if there is one. Which it is depends on the solver, and must shape nothing.
    pub(crate) fn any_solution(
        &mut self,
        puzzle: PuzzleView<'_>,
    ) -> Result<Option<Vec<u8>>, SolveError> {
        let (mut cells, limits) = (puzzle.givens().to_vec(), self.limits.clone().with_solutions(1));
        match self.solver.search_keeping_first(puzzle, &limits, &mut cells).count() {
            Ok(Count::Exactly(0)) | Err(SolveError::Invalid) => Ok(None),
            other => other.map(|_| Some(cells)),
        }
    }

    /// The solution of a puzzle that is known to have exactly one.
    pub(crate) fn solution(&mut self, puzzle: PuzzleView<'_>) -> Result<Vec<u8>, SolveError> {
        self.any_solution(puzzle)?.ok_or(SolveError::Unsolvable)
    }

    pub(crate) fn verdicts(
        &mut self,
        batch: BatchView<'_>,
    ) -> impl Iterator<Item = Result<Solutions, SolveError>> {
        self.solver.search_batch(batch, &self.limits, &mut self.answers);
        self.answers.outcomes().iter().map(Solutions::of)
    }

    /// Runs the inquiries to their ends, in step. Each needs one verdict before it can ask for the
    /// next, but together they fill a batch, which a vector solver answers several times faster.
    pub(crate) fn settle<'i, I: Inquiry + 'i>(
        &mut self,
        inquiries: impl Iterator<Item = &'i mut I>,
    ) {
        let mut active: Vec<&mut I> = inquiries.collect();
        loop {
            self.questions.clear();
            active.retain_mut(|inquiry| {
                let question = inquiry.question();
                question
                    .inspect(|&puzzle| self.questions.push(puzzle).expect("one layout"))
                    .is_some()
            });
            if active.is_empty() {
                return;
            }
            self.solver.search_batch(self.questions.view(), &self.limits, &mut self.answers);
            for (inquiry, outcome) in active.iter_mut().zip(self.answers.outcomes()) {
                inquiry.hear(Solutions::of(outcome));
            }
        }
    }
}

/// Work that asks for one verdict after another.
pub(crate) trait Inquiry {
    /// Goes on until it needs a verdict on a puzzle, or has finished.
    fn question(&mut self) -> Option<PuzzleView<'_>>;

    /// Takes the verdict on its last question.
    fn hear(&mut self, verdict: Result<Solutions, SolveError>);
}
