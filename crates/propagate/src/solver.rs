//! The strategy and its solver.

use crate::Rules;
use crate::engine::{Engine, Finish};
use crate::search::engine;
use nonet_grid::{ConstraintKind, Layout, PuzzleView};
use nonet_strategy::{
    Counters, Descriptor, End, Flow, Limits, OptionInfo, Outcome, Search, Solver, Strategy,
    Unsupported, Visitor,
};
use std::fmt;

/// Describes `propagate`, and builds it from options such as `rules=naked`.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "propagate",
    summary: "Singles and locked candidates, then a guess at the most constrained cell or digit",
    supports: "any houses and pencil marks; constraints on sides up to 16",
    options: &[OptionInfo {
        key: "rules",
        values: "naked|hidden|locked",
        help: "The strongest rule: naked singles, hidden singles or locked candidates (the default)",
    }],
    from_options: |options| {
        let named = Vec::from_iter(Rules::ALL.iter().map(|&rules| (rules.name(), rules)));
        let rules = options.choice("rules", &named)?.unwrap_or_default();
        Ok(Box::new(Propagate::with_rules(rules)))
    },
};

/// Constraint propagation and search. The default uses every rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Propagate {
    rules: Rules,
}

impl Propagate {
    /// The strategy that infers with `rules`, and guesses the rest.
    pub const fn with_rules(rules: Rules) -> Self {
        Self { rules }
    }
}

impl Strategy for Propagate {
    fn name(&self) -> String {
        if *self == Self::default() {
            return DESCRIPTOR.name.to_owned();
        }
        format!("{}:rules={}", DESCRIPTOR.name, self.rules)
    }

    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        check_size(puzzle.layout())
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(PropagateSolver::with_rules(self.rules))
    }
}

fn check_size(layout: &Layout) -> Result<(), Unsupported> {
    let fits = !layout.has_constraints() || layout.side() <= crate::constrained::LARGEST_SIDE;
    fits.then_some(()).ok_or(Unsupported::new("propagate handles constraints on sides up to 16"))
}

/// The solver of [`Propagate`]. Make one directly for [`search_within`](Self::search_within).
#[derive(Default)]
pub struct PropagateSolver {
    rules: Rules,
    /// Kept for as long as the puzzles share a layout.
    engine: Option<Box<dyn Engine>>,
}

impl PropagateSolver {
    /// A solver that infers with `rules`.
    pub const fn with_rules(rules: Rules) -> Self {
        Self { rules, engine: None }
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
            if let Err(reason) = check_size(puzzle.layout()) {
                return Flow::Break(End::Unsupported(reason));
            }
            let engine = match self.engine.take().filter(|kept| kept.layout() == puzzle.layout()) {
                Some(kept) => kept,
                None => engine(puzzle.layout(), self.rules, search)?,
            };
            finish = self.engine.insert(engine).search(puzzle, patience, search)?;
            Flow::Continue(())
        });
        (outcome, finish)
    }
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
        true
    }
}

impl fmt::Debug for PropagateSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PropagateSolver").field("rules", &self.rules).finish_non_exhaustive()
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
