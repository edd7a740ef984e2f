//! A Sudoku solver that runs a separate search in each 16-bit lane of a vector. It takes any houses
//! and pencil marks up to side 16 and 2,048 cells, but no constraints.
//!
//! ```
//! use nonet_simd::{Simd, grid::Puzzle, strategy::Strategy};
//!
//! let puzzle: Puzzle =
//!     "..64....2..7.35..1..58.....27...3..4.........4..2...96.....27..7..58.6..3....18..".parse()?;
//! let solution = Simd::default().solver().solve(puzzle.view())?;
//! assert!(solution.to_string().starts_with("936417582"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The idea
//!
//! Most fast solvers spread one puzzle over a vector, and then wait on shuffles and mispredicted
//! branches. Here a vector holds the *same cell* of 8, 16 or 32 grids, with a bit for each candidate.
//! A neighbouring cell is simply another variable, the rules have no branches, and one piece of
//! code serves every vector width.
//!
//! The search goes in rounds:
//!
//! 1. A fixed number of sweeps apply the rules to each box, after which some lanes are solved, dead
//!    or stalled.
//! 2. A cell to guess in is picked for all lanes at once.
//! 3. The vectors are transposed (`boards.rs`), so that one lane's grid can be copied in a few
//!    moves. A stalled lane saves the branch that it does not take. A finished lane gets new work.
//!
//! # Kernels
//!
//! The first two steps depend on the layout, and are the job of a *kernel* (`kernel.rs`). In the first
//! two kernels, rows and columns have no sweep of their own. Each box says which digits it may have in
//! each line that crosses it, and the other boxes strike out what does not fit.
//!
//! | Kernel | For | Rules beyond singles and locked candidates | Start reading at |
//! |---|---|---|---|
//! | `classic/` | The 9×9 with 3×3 boxes, which are written into the code | Hidden triples in *triads*, the three cells that a box shares with a line | `rules.rs` |
//! | `general/` | Any other houses in the usual square, from tables made once for it | A windoku's implied windows, a jigsaw's law of leftovers, and past side 9 hidden subsets where a box meets a line | `tiling.rs` |
//! | `shaped.rs` | A Samurai or any other shape. Each of its 9×9 grids borrows the classic kernel | Those of the classic kernel. Houses outside such grids get only singles | `shaped.rs` |
//!
//! A classic count also takes a last loop of four or six open cells as two solutions, with no guess.
//!
//! # Keeping the lanes busy
//!
//! The third step is the same for every kernel.
//!
//! | Search | When | The lanes hold |
//! |---|---|---|
//! | `batch/mod.rs` | Puzzles are waiting | A puzzle each, with a stack of its own |
//! | `batch/lookahead.rs` | A batch is ending | The branches that its last puzzles will need next |
//! | `all_lanes.rs` | A puzzle is alone, or has taken about a thousand guesses in a batch | Any of its branches. `focus.rs` moves the guesses to where they have been failing |
//! | `tree.rs` | A count is being estimated | Nodes of one level of the search tree |
//! | `classic/solo.rs` | A lone classic puzzle is starting | A *box* each |
//!
//! A batch is by far the quickest way through a collection: give
//! [`search_batch`](nonet_strategy::Solver::search_batch) a few thousand puzzles at a time.
//!
//! # Vector levels
//!
//! The [`Level`] is detected at run time, so no compiler flag is needed. Asking for one that the
//! processor lacks is an error.
//!
//! Counts never depend on the vector level. Which of several solutions comes first, and the
//! counters, may do so only when all lanes work on one puzzle.
//!
//! Unoptimised, this crate is about a thousand times slower. To keep a debug build quick, put
//! `[profile.dev.package.nonet-simd]` and `opt-level = 1` in your `Cargo.toml`.
//!
//! Reasoning about triads comes from Tom Dillon's [tdoku](https://github.com/t-dillon/tdoku).

mod all_lanes;
mod batch;
mod boards;
mod candidates;
mod classic;
mod focus;
mod general;
mod kernel;
mod level;
mod shaped;
mod solver;
mod tree;
mod vector;

pub use level::{Level, UnavailableLevel, detected_level};
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;

use nonet_grid::{Layout, PuzzleView};
use nonet_strategy::{Descriptor, OptionError, OptionInfo, Solver, Strategy, Unsupported};

/// Describes the strategy, and builds it from `level=…`.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "simd",
    summary: "Propagation and search with a puzzle in each vector lane",
    supports: "any houses and pencil marks, sides up to 16; no constraints",
    options: &[OptionInfo {
        key: "level",
        values: "avx512|avx2|sse4.2|sse2|neon|wasm|scalar",
        help: "The vector instructions to use; the default is the best that this processor has",
    }],
    from_options: |options| match options.get("level") {
        None => Ok(Box::new(Simd::default())),
        Some(name) => match name.parse() {
            Ok(level) => Ok(Box::new(Simd::with_level(level))),
            Err(error) => Err(OptionError::bad_value("level", name, error.to_string())),
        },
    },
};

/// The lane-parallel strategy. The default uses the best vector level of the processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Simd {
    forced: Option<Level>,
}

impl Simd {
    /// Uses `level` rather than the best one.
    pub fn with_level(level: Level) -> Self {
        Self { forced: Some(level) }
    }

    /// A solver that hands `fallback` the puzzles on which the lanes meet dead end after dead end,
    /// and adds up the counters of both. It keeps every classic puzzle, and any of which a visitor
    /// has seen a solution. Where the lanes give up depends on how many there are.
    pub fn solver_with_fallback(self, fallback: Box<dyn Solver>) -> Box<dyn Solver> {
        self.forced.unwrap_or_else(Level::best).solver(Some(fallback))
    }
}

impl Strategy for Simd {
    fn name(&self) -> String {
        match self.forced {
            Some(level) => format!("simd:level={level}"),
            None => "simd".to_owned(),
        }
    }

    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        check_layout(puzzle.layout())
    }

    fn solver(&self) -> Box<dyn Solver> {
        self.forced.unwrap_or_else(Level::best).solver(None)
    }
}

fn check_layout(layout: &Layout) -> Result<(), Unsupported> {
    Unsupported::check(layout, |_| false)?;
    if layout.side() > candidates::MAX_SIDE {
        Err(Unsupported::new("simd handles only grids up to 16x16"))
    } else if layout.cell_count() > shaped::MOST_CELLS {
        Err(Unsupported::new("simd handles only shapes of up to 2,048 cells"))
    } else {
        Ok(())
    }
}
