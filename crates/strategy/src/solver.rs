use crate::{Answers, Count, End, Flow, Limits, Outcome, Sampler, SolveError, TrueCandidates};
use nonet_grid::{BatchView, ConstraintKind, Layout, PuzzleView, Solution};
use std::fmt;
use std::ops::ControlFlow;

/// Sees each solution's cells in reading order, and says whether to go on.
pub type Visitor<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// Why a strategy cannot handle a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Unsupported(Reason);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Reason {
    #[error("{0}")]
    Stated(&'static str),
    #[error("the strategy does not handle the {0} rule")]
    Constraint(ConstraintKind),
    #[error("the strategy does not handle the {0} rule, which its solution breaks")]
    Broken(ConstraintKind),
}

impl Unsupported {
    /// The answer of a strategy that [finds solutions only](Strategy::finds_solutions_only), and
    /// gives up.
    pub const NOTHING_FOUND: Self =
        Self::new("the strategy found no solution, and cannot prove that there is none");

    /// `reason` names the strategy and its limit: "simd handles only grids up to 16x16".
    pub const fn new(reason: &'static str) -> Self {
        Self(Reason::Stated(reason))
    }

    pub(crate) const fn broken(kind: ConstraintKind) -> Self {
        Self(Reason::Broken(kind))
    }

    /// Whether the solver did not refuse the puzzle, but gave a solution that breaks a constraint.
    /// From a solver that claims to [handle](Solver::handles) it, that is a wrong answer.
    pub const fn is_from_wrong_solution(&self) -> bool {
        matches!(self.0, Reason::Broken(_))
    }

    /// Checks that `limits` ask only for a first solution.
    ///
    /// # Errors
    /// The refusal of a strategy that [finds solutions only](Strategy::finds_solutions_only).
    pub fn check_first_only(limits: &Limits) -> Result<(), Self> {
        let reason = "the strategy finds solutions only, and cannot count or prove uniqueness";
        if limits.max_solutions() == 1 { Ok(()) } else { Err(Self::new(reason)) }
    }

    /// Ends a search that knows only of houses, if `layout` has constraints.
    pub fn refuse_constraints(layout: &Layout) -> Flow {
        Self::check(layout, |_| false)
            .map_or_else(|reason| Flow::Break(End::Unsupported(reason)), Flow::Continue)
    }

    /// Checks that `handles` accepts every kind of constraint that `layout` has.
    ///
    /// # Errors
    /// The first kind that it does not.
    #[inline]
    pub fn check(layout: &Layout, handles: impl Fn(ConstraintKind) -> bool) -> Result<(), Self> {
        match layout.constraint_kinds().iter().copied().find(|&kind| !handles(kind)) {
            None => Ok(()),
            Some(kind) => Err(Self(Reason::Constraint(kind))),
        }
    }
}

/// An algorithm with its options chosen.
pub trait Strategy: Send + Sync {
    /// Its name and any option that is not the default, as in `propagate:rules=naked`.
    fn name(&self) -> String;

    /// Whether it handles this layout, with pencil marks if the puzzle has them. The givens play
    /// no part, so the answer holds for a whole batch. By default it takes any houses, and the
    /// constraints that its solvers [handle](Solver::handles).
    ///
    /// # Errors
    /// Why not. Its solvers then answer [`End::Unsupported`]; they never ignore a rule.
    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        Unsupported::check(puzzle.layout(), |kind| self.solver().handles(kind))
    }

    /// Whether it can find a solution, but never show that there is none or no other, as is so for
    /// a local search. The runner then asks it for a first solution only, and takes no end of its
    /// search for a proof. For other callers, its solvers [refuse](Unsupported::check_first_only)
    /// more themselves, and [say so](Unsupported::NOTHING_FOUND) when they give up.
    fn finds_solutions_only(&self) -> bool {
        false
    }

    /// Whether its solvers [report](crate::Search::report) every step, so that it can be traced.
    fn reports_steps(&self) -> bool {
        false
    }

    /// A new solver. Keep it for many puzzles, since it holds the working memory.
    fn solver(&self) -> Box<dyn Solver>;
}

impl fmt::Debug for dyn Strategy + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strategy({})", self.name())
    }
}

/// A working instance of a strategy. What it answers never depends on the puzzles it saw before.
pub trait Solver: Send {
    /// Searches until the solutions or the `limits` run out, and shows each solution to `visit`.
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome;

    /// Whether it honours constraints of this kind. By default it honours none, and then the
    /// methods below and the runner answer [`End::Unsupported`] without asking it.
    ///
    /// This is the one place to declare them. A solver that wraps another passes the question on.
    fn handles(&self, _kind: ConstraintKind) -> bool {
        false
    }

    /// Searches each puzzle of `batch` under the same `limits`, replacing what `answers` held.
    ///
    /// A puzzle's answer does not depend on the rest of the batch. It has the count that
    /// [`search`](Self::search) gives, but may differ in its counters and in which solution is first.
    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        let (outcomes, solutions) = answers.start(batch);
        if let Err(reason) = check(self, batch.layout()) {
            return outcomes.fill(End::Unsupported(reason).into());
        }
        let mut places = solutions.chunks_exact_mut(batch.layout().cell_count());
        for (puzzle, outcome) in batch.iter().zip(outcomes) {
            *outcome = match places.next() {
                Some(place) => self.search_keeping_first(puzzle, limits, place),
                None => self.search(puzzle, limits, None),
            };
        }
    }

    /// Searches, and copies the first solution into `first`, which has a place for each cell.
    fn search_keeping_first(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        first: &mut [u8],
    ) -> Outcome {
        if let Err(reason) = check(self, puzzle.layout()) {
            return End::Unsupported(reason).into();
        }
        let (mut place, mut fits) = (Some(first), true);
        let mut keep = |cells: &[u8]| {
            match place.take() {
                Some(place) if place.len() == cells.len() => place.copy_from_slice(cells),
                Some(_) => fits = false,
                None => {}
            }
            ControlFlow::Continue(())
        };
        let outcome = self.search(puzzle, limits, Some(&mut keep));
        if fits { outcome } else { End::Error("the solution has the wrong size".into()).into() }
    }

    /// Tells `known` of solutions until no undecided candidate is in any other, if it has a quicker
    /// way to do so than one search after another. Call [`TrueCandidates::find`] rather than this.
    fn find_candidates(
        &mut self,
        _puzzle: PuzzleView<'_>,
        _limits: &Limits,
        _known: &mut TrueCandidates,
    ) -> Option<End> {
        None
    }

    /// [Runs](Sampler::run) the `sampler` on the puzzle's search tree, if it can show one.
    fn sample(&mut self, _puzzle: PuzzleView<'_>, _limits: &Limits, _sampler: &mut Sampler) -> End {
        End::Unsupported(Unsupported::new("the strategy cannot sample its search"))
    }

    /// The first solution found, verified.
    ///
    /// # Errors
    /// If there is none, the givens clash, or the strategy cannot handle the puzzle.
    fn solve(&mut self, puzzle: PuzzleView<'_>) -> Result<Solution, SolveError> {
        check(self, puzzle.layout()).map_err(SolveError::Unsupported)?;
        let mut cells = vec![0; puzzle.givens().len()];
        match self.search_keeping_first(puzzle, &Limits::solutions(1), &mut cells).count()? {
            Count::Exactly(0) => Err(SolveError::Unsolvable),
            _ => {
                Solution::new(puzzle, cells).map_err(|fault| SolveError::Failed(fault.to_string()))
            }
        }
    }

    /// Counts solutions up to `limit`. 0 is no limit.
    ///
    /// # Errors
    /// If the givens clash, or the strategy cannot handle the puzzle.
    fn count(&mut self, puzzle: PuzzleView<'_>, limit: u64) -> Result<Count, SolveError> {
        check(self, puzzle.layout()).map_err(SolveError::Unsupported)?;
        self.search(puzzle, &Limits::solutions(limit), None).count()
    }

    /// Whether there is exactly one solution.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    fn is_unique(&mut self, puzzle: PuzzleView<'_>) -> Result<bool, SolveError> {
        check(self, puzzle.layout()).map_err(SolveError::Unsupported)?;
        Ok(self.count(puzzle, 2)? == Count::Exactly(1))
    }
}

/// Every provided method makes this check. It cannot leave it to the method that it calls, which a
/// solver may have overridden.
#[inline]
fn check(solver: &(impl Solver + ?Sized), layout: &Layout) -> Result<(), Unsupported> {
    Unsupported::check(layout, |kind| solver.handles(kind))
}
