//! The strategy and its solver.

use crate::constrained::{LARGEST_SIDE, MOST_CELLS};
use crate::engine::{Engine, Finish};
use crate::search::engine;
use crate::{Guessing, Rules};
use nonet_grid::{ConstraintKind, Layout, PuzzleView};
use nonet_strategy::{
    Counters, Descriptor, End, Flow, Limits, OptionInfo, Outcome, Sampler, Search, Solver,
    Strategy, TrueCandidates, Unsupported, Visitor,
};
use std::fmt;
use std::ops::ControlFlow;

/// Describes `propagate`, and builds it from options such as `rules=naked`.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "propagate",
    summary: "Singles and locked candidates, then a guess at the most constrained cell or digit",
    supports: "any houses and pencil marks; constraints with up to 16 digits and 1,024 cells",
    options: &[
        OptionInfo {
            key: "rules",
            values: "none|naked|hidden|locked",
            help: "The strongest rule: none, naked singles, hidden singles or locked candidates (the default)",
        },
        OptionInfo {
            key: "guess",
            values: "weighted|fewest|reading|random",
            help: "Where to guess: where it strikes and has failed most (the default), in the cell with the fewest candidates, in the first (the default with rules=none), or in any",
        },
        OptionInfo::SEED,
    ],
    from_options: |options| {
        let rules = options.choice("rules", Rules::ALL)?.unwrap_or_default();
        let strategy = Propagate::with_rules(rules).with_seed(options.seed()?);
        let guessing = options.choice("guess", Guessing::ALL)?.unwrap_or(strategy.guessing);
        Ok(Box::new(strategy.with_guessing(guessing)))
    },
};

/// Constraint propagation and search. The default uses every rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Propagate {
    pub(crate) rules: Rules,
    pub(crate) guessing: Guessing,
    pub(crate) seed: u64,
}

impl Default for Propagate {
    fn default() -> Self {
        Self::with_rules(Rules::default())
    }
}

impl Propagate {
    /// The strategy that infers with `rules`, and guesses the rest.
    ///
    /// With [no rule](Rules::None) it guesses in reading order. To guess where there are fewest
    /// candidates would be to place naked singles after all.
    pub const fn with_rules(rules: Rules) -> Self {
        let guessing =
            if matches!(rules, Rules::None) { Guessing::Reading } else { Guessing::Weighted };
        Self { rules, guessing, seed: 0 }
    }

    /// Guesses in another way.
    #[must_use]
    pub const fn with_guessing(self, guessing: Guessing) -> Self {
        Self { guessing, ..self }
    }

    /// Draws [random](Guessing::Random) guesses from another seed than 0.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether the engine for constraints can take those of `layout`.
    pub(crate) fn check(self, layout: &Layout) -> Result<(), Unsupported> {
        if layout.has_constraints()
            && (layout.side() > LARGEST_SIDE || layout.cell_count() > MOST_CELLS)
        {
            let reason =
                "propagate handles constraints on sides up to 16, and on up to 1,024 cells";
            return Err(Unsupported::new(reason));
        }
        Unsupported::check(layout, |_| self.rules != Rules::None)
    }
}

impl Strategy for Propagate {
    fn name(&self) -> String {
        let usual = Self::with_rules(self.rules);
        DESCRIPTOR.name_with(
            [self.rules.to_string(), self.guessing.to_string(), self.seed.to_string()],
            [Rules::default().to_string(), usual.guessing.to_string(), usual.seed.to_string()],
        )
    }

    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        self.check(puzzle.layout())
    }

    fn reports_steps(&self) -> bool {
        true
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(PropagateSolver { strategy: *self, engine: None, counter: None })
    }
}

/// The solver of [`Propagate`]. Make one directly for [`search_within`](Self::search_within).
#[derive(Default)]
pub struct PropagateSolver {
    strategy: Propagate,
    /// Kept for as long as the puzzles share a layout.
    engine: Option<Box<dyn Engine>>,
    counter: Option<Box<dyn Solver>>,
}

impl PropagateSolver {
    /// A solver that infers with `rules`.
    pub const fn with_rules(rules: Rules) -> Self {
        Self { strategy: Propagate::with_rules(rules), engine: None, counter: None }
    }

    /// In a long count under constraints, fills their cells first, and has `counter` count the ways
    /// to fill the rest. That solver need know only of houses and pencil marks.
    #[must_use]
    pub fn with_counter(self, counter: Box<dyn Solver>) -> Self {
        Self { counter: Some(counter), ..self }
    }

    /// Like [`Solver::search`], but gives up once it has met more than `patience` dead ends in a
    /// row, with no solution between them. Unlike a time limit, that happens at the same point on
    /// every machine, and a count that keeps finding solutions is never cut short.
    ///
    /// ```
    /// use nonet_propagate::{PropagateSolver, grid::Puzzle, strategy::Limits};
    ///
    /// let puzzle: Puzzle =
    ///     ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....".parse()?;
    /// let (mut solver, limits) = (PropagateSolver::default(), Limits::solutions(2));
    /// assert!(solver.search_within(puzzle.view(), &limits, None, 3).is_err());
    /// assert_eq!(solver.search_within(puzzle.view(), &limits, None, 10_000)?.solutions(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it gave up. `visit` has then seen the solutions found so far.
    pub fn search_within(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
        patience: u64,
    ) -> Result<Outcome, GaveUp> {
        match self.run(puzzle, limits, visit, patience) {
            (outcome, Finish::Exhausted) => Ok(outcome),
            (outcome, Finish::OutOfPatience) => {
                Err(GaveUp { solutions: outcome.solutions(), counters: outcome.counters() })
            }
        }
    }

    fn run(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
        patience: u64,
    ) -> (Outcome, Finish) {
        let mut finish = Finish::Exhausted;
        let outcome = Search::run_unchecked(limits, visit, |search| {
            if let Err(reason) = self.strategy.check(puzzle.layout()) {
                return Flow::Break(End::Unsupported(reason));
            }
            let engine = engine_for(&mut self.engine, puzzle.layout(), self.strategy, search)?;
            finish = engine.search(puzzle, patience, self.counter.as_mut(), search)?;
            Flow::Continue(())
        });
        (outcome, finish)
    }
}

/// The `kept` engine, or a new one in its place if the layout has changed.
fn engine_for<'a>(
    kept: &'a mut Option<Box<dyn Engine>>,
    layout: &Layout,
    strategy: Propagate,
    search: &mut Search,
) -> ControlFlow<End, &'a mut Box<dyn Engine>> {
    kept.take_if(|kept| kept.layout() != layout);
    ControlFlow::Continue(match kept {
        Some(kept) => kept,
        none => none.insert(engine(layout, strategy, search)?),
    })
}

impl Solver for PropagateSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        self.run(puzzle, limits, visit, u64::MAX).0
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        self.strategy.rules != Rules::None
    }

    fn find_candidates(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        known: &mut TrueCandidates,
    ) -> Option<End> {
        self.strategy.check(puzzle.layout()).ok()?;
        let mut has_own_way = true;
        let outcome = Search::run_unchecked(limits, None, |search| {
            let engine = engine_for(&mut self.engine, puzzle.layout(), self.strategy, search)?;
            let flow = engine.find_candidates(puzzle, known, search);
            has_own_way = flow.is_some();
            flow.unwrap_or(Flow::Continue(()))
        });
        has_own_way.then(|| outcome.end().clone())
    }

    fn sample(&mut self, puzzle: PuzzleView<'_>, limits: &Limits, sampler: &mut Sampler) -> End {
        let outcome = Search::run(puzzle, limits, None, |search| {
            // Weaker rules would leave cells with one candidate that nothing has checked.
            engine(puzzle.layout(), Propagate::default(), search)?.sample(puzzle, sampler, search)
        });
        outcome.end().clone()
    }
}

impl fmt::Debug for PropagateSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PropagateSolver").field("strategy", &self.strategy).finish_non_exhaustive()
    }
}

/// A [bounded search](PropagateSolver::search_within) ran out of patience.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search gave up after too many dead ends in a row")]
pub struct GaveUp {
    solutions: u64,
    counters: Counters,
}

impl GaveUp {
    /// The solutions that it had found. There may be more.
    pub const fn solutions(self) -> u64 {
        self.solutions
    }

    /// The effort that it had spent.
    pub const fn counters(self) -> Counters {
        self.counters
    }
}
