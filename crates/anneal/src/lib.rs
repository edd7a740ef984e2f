//! Local search on the exact cover, which solves large grids that no systematic search can.
//!
//! Each candidate covers a few *items*: its cell, and its digit in each of its houses. A solution
//! is a set of candidates that covers every item once. The search keeps a set that covers no item
//! twice, starts with none, and repeats one step:
//!
//! 1. Pick an item that is not covered.
//! 2. Each of its candidates would push out the placed ones that it clashes with. Its *gain* is its
//!    own worth, less theirs. Take the best, leaving aside any that was pushed out a moment ago.
//! 3. Place it if the gain is not negative, and otherwise with probability exp(gain / temperature).
//!
//! Most moves trade one candidate for another, so the gaps wander through the grid. When they meet
//! they close, and when none is left the grid is solved.
//!
//! | Module | Its part |
//! |---|---|
//! | `singles` | Fills what is forced, before the search starts |
//! | `cover` | Lists the items and their candidates |
//! | `walk` | The step above |
//! | `schedule` | Heats and cools, by how much choice the puzzle leaves |
//! | `beliefs` | Makes likely candidates worth more, by belief propagation |
//!
//! It works where solutions are plentiful, as they are in a large grid that is up to half given. It
//! [finds solutions only](Strategy::finds_solutions_only): on a puzzle that has none it runs until
//! its time limit. All its arithmetic is exactly rounded, so a seed gives the same search on every
//! machine.
//!
//! ```
//! use nonet_anneal::grid::{Layout, Puzzle};
//! use nonet_anneal::{Anneal, strategy::Strategy};
//!
//! let empty = Puzzle::empty(Layout::with_side(36)?);
//! let solution = Anneal::default().solver().solve(empty.view())?;
//! assert_eq!(solution.cells().len(), 36 * 36);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beliefs;
mod cover;
mod item_set;
mod schedule;
mod singles;
mod walk;

pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use walk::Walk;

use nonet_grid::PuzzleView;
use nonet_strategy::{
    Descriptor, End, Flow, Limits, OptionError, OptionInfo, Options, Outcome, Search, Solver,
    Strategy, Unsupported, Visitor,
};

/// Describes `anneal`, and builds it from text such as `bias=none`.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "anneal",
    summary: "Local search on the exact cover, for large grids; it finds solutions only",
    supports: "any houses and pencil marks; no constraints, counts or proofs of uniqueness",
    options: &[
        OptionInfo {
            key: "bias",
            values: "beliefs|none",
            help: "Whether to favour the candidates that belief propagation finds likely (the default)",
        },
        OptionInfo::SEED,
    ],
    from_options: build,
};

const BIASES: [&str; 2] = ["beliefs", "none"];

fn build(options: &Options<'_>) -> Result<Box<dyn Strategy>, OptionError> {
    let is_unbiased = options.choice("bias", &BIASES)? == Some("none");
    Ok(Box::new(Anneal { is_unbiased, seed: options.seed()? }))
}

/// The work between two looks at whether another thread has found a solution: a few milliseconds.
const TURN: u64 = 1 << 20;

/// The `anneal` strategy. Each candidate that it places counts as a guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Anneal {
    is_unbiased: bool,
    seed: u64,
}

impl Anneal {
    /// The same, with every candidate worth as much as any other.
    #[must_use]
    pub fn without_bias(self) -> Self {
        Self { is_unbiased: true, ..self }
    }

    /// The same, with other random choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn first_solution(self, puzzle: PuzzleView<'_>, search: &mut Search<'_, '_>) -> Flow {
        let Some(mut walk) = Walk::new(puzzle, self, 0, search)? else {
            return Flow::Break(End::Unsupported(Unsupported::NOTHING_FOUND));
        };
        let solution = search.race(
            Walk::most_side_by_side(walk.candidate_count()),
            |number, search| Walk::finish(puzzle, self, number, search),
            |search, _| walk.run(TURN, search),
        )?;
        search.solution(&solution)
    }
}

impl Strategy for Anneal {
    fn name(&self) -> String {
        let values = |of: Self| [BIASES[usize::from(of.is_unbiased)].into(), of.seed.to_string()];
        DESCRIPTOR.name_with(values(*self), values(Self::default()))
    }

    fn finds_solutions_only(&self) -> bool {
        true
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(*self)
    }
}

impl Solver for Anneal {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        if let Err(reason) = self.supports(puzzle).and(Unsupported::check_first_only(limits)) {
            return End::Unsupported(reason).into();
        }
        Search::run(puzzle, limits, visit, |search| self.first_solution(puzzle, search))
    }
}
