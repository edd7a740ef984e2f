//! The strategy that picks a strategy.

mod trades;
mod trial;
mod turns;

use nonet_grid::{BatchView, ConstraintKind, PuzzleView};
use nonet_propagate::{Propagate, PropagateSolver};
use nonet_simd::Simd;
use nonet_strategy::{
    Answers, Descriptor, End, Limits, Outcome, Sampler, Solver, Strategy, TrueCandidates, Visitor,
};
use trial::PropagateFirst;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    name: "auto",
    summary: "simd up to 16x16, then propagate for what it finishes quickly, then anneal and sat:engine=native in turns",
    supports: "any layout, constraints and pencil marks",
    options: &[],
    from_options: |_| Ok(Box::new(Auto)),
};

/// The dead ends in a row that propagation may meet on a lone puzzle before `simd` takes over. One
/// puzzle cannot fill the vector lanes until its search is wide, and this many refute most sparse grids.
const PATIENCE_BEFORE_SIMD: u64 = 400;

/// The `auto` strategy, which is never far from the best choice for a puzzle.
///
/// | Puzzle | Goes to |
/// |---|---|
/// | With constraints | [`Propagate`], or past its largest side [`Sat`](nonet_sat::Sat). In a long count, [`Simd`] takes each branch in which the constraints are settled |
/// | 9×9 with 3×3 boxes, with or without pencil marks | [`Simd`] |
/// | Any other with up to 16 digits and 2,048 cells, such as a Samurai | [`Simd`], and on as below if that stalls. Outside a batch, propagation has a short trial first |
/// | Side over 16 and under half given, but for counts past 1,024 up to side 36 | [`Anneal`](nonet_anneal::Anneal) and [`Sat::native`](nonet_sat::Sat::native) in turns |
/// | Any other | [`Propagate`], and those two if that stalls |
///
/// Stalling is measured in dead ends, never by the clock, so a puzzle always gets the same answer
/// on one machine, unless [other threads](Limits::with_threads) help with it.
/// The counters add up the effort of every strategy that took part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Auto;

impl Strategy for Auto {
    fn name(&self) -> String {
        DESCRIPTOR.name.into()
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(AutoSolver::default())
    }
}

/// Each part is made for the first puzzle that needs it.
#[derive(Default)]
struct AutoSolver {
    simd: Option<Box<dyn Solver>>,
    constrained: Option<Box<dyn Solver>>,
    trial: PropagateFirst,
}

impl AutoSolver {
    fn simd(&mut self) -> &mut dyn Solver {
        &mut **self.simd.get_or_insert_with(simd_with_fallback)
    }

    fn constrained(&mut self) -> &mut dyn Solver {
        let build = || Box::new(PropagateSolver::default().with_counter(simd_with_fallback())) as _;
        &mut **self.constrained.get_or_insert_with(build)
    }
}

fn simd_with_fallback() -> Box<dyn Solver> {
    Simd::default().solver_with_fallback(Box::new(PropagateFirst::after_simd()))
}

/// Clauses say little about sums, so they get only the constraints that propagation cannot take.
fn suits_propagate(puzzle: PuzzleView<'_>) -> bool {
    puzzle.layout().has_constraints() && Propagate::default().supports(puzzle).is_ok()
}

fn suits_simd(puzzle: PuzzleView<'_>) -> bool {
    Simd::default().supports(puzzle).is_ok()
}

impl Solver for AutoSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        mut visit: Option<Visitor<'_>>,
    ) -> Outcome {
        if puzzle.layout().is_classic() {
            return self.simd().search(puzzle, limits, visit);
        }
        if suits_propagate(puzzle) {
            return self.constrained().search(puzzle, limits, visit);
        }
        // A trial that stalled after showing some solutions could not be started again.
        if !suits_simd(puzzle) || (visit.is_some() && limits.max_solutions() > 1) {
            return self.trial.search(puzzle, limits, visit);
        }
        let deadline = limits.deadline();
        let lent = visit.as_mut().map(|visit| &mut **visit as Visitor<'_>);
        match self.trial.propagate.search_within(puzzle, limits, lent, PATIENCE_BEFORE_SIMD) {
            Ok(outcome) => outcome,
            Err(stalled) => self
                .simd()
                .search(puzzle, &deadline.applied_to(limits), visit)
                .after(stalled.counters()),
        }
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        true
    }

    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        if batch.get(0).is_some_and(suits_simd) {
            self.simd().search_batch(batch, limits, answers);
        } else if batch.get(0).is_some_and(suits_propagate) {
            self.constrained().search_batch(batch, limits, answers);
        } else {
            self.trial.search_batch(batch, limits, answers);
        }
    }

    fn find_candidates(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        known: &mut TrueCandidates,
    ) -> Option<End> {
        suits_propagate(puzzle)
            .then(|| self.constrained().find_candidates(puzzle, limits, known))?
    }

    fn sample(&mut self, puzzle: PuzzleView<'_>, limits: &Limits, sampler: &mut Sampler) -> End {
        match suits_simd(puzzle) {
            true => self.simd().sample(puzzle, limits, sampler),
            false => self.trial.propagate.sample(puzzle, limits, sampler),
        }
    }
}
