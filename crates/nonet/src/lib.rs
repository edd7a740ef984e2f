//! Sudoku solving with pluggable strategies, for any size up to 255×255 and any houses.
//!
//! ```
//! let puzzle: nonet::Puzzle =
//!     "..64....2..7.35..1..58.....27...3..4.........4..2...96.....27..7..58.6..3....18..".parse()?;
//! let solution = nonet::solve(&puzzle)?;
//! assert!(solution.to_string().starts_with("936417582"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`solve`] uses [`Auto`], which picks a strategy for the puzzle. For many puzzles, other
//! questions or another strategy, make a [`Solver`] and keep it:
//!
//! ```
//! use nonet::grid::Rule;
//! use nonet::{Count, Layout, Puzzle};
//!
//! let mut solver = nonet::strategy("dlx")?.solver();
//! let diagonal = Puzzle::empty(Layout::builder(4).rule(Rule::X).build()?);
//! assert_eq!(solver.count(diagonal.view(), 1000)?, Count::Exactly(48));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! The model and every strategy but `sql` are always there. With
//! `default-features = false` that is all, and there is no rayon, csv or SQLite to build.
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `collections` | yes | Canonical forms, audits and grading |
//! | `containers` | yes | Reading puzzles from zip archives and workbooks |
//! | `draw` | yes | SVG pictures and booklets |
//! | `formats` | yes | Reading and writing puzzle files, and the embedded `datasets` |
//! | `generate` | yes | Making and minimising puzzles |
//! | `logic` | yes | Human techniques, explanations, hints and ratings |
//! | `parquet` | no | Reading and writing Parquet |
//! | `report` | yes | Tables, comparisons and plots of benchmark results |
//! | `runner` | yes | Solving in parallel, and benchmarks |
//! | `sql` | yes | The `sql` strategy, with a bundled SQLite |
//! | `serde` | with `runner` | `Serialize` and `Deserialize` for the model |
//!
//! Each module but `datasets` is also a crate of its own: [`dlx`] is `nonet-dlx`.

mod auto;
#[cfg(feature = "formats")]
pub mod datasets;
#[cfg(feature = "formats")]
mod reading;
mod registry;

pub use auto::Auto;
pub use nonet_grid::{Layout, Puzzle, Solution};
pub use nonet_strategy::{Count, Limits, SolveError, Solver, Strategy};
#[cfg(feature = "formats")]
pub use reading::read_options;
pub use registry::{StrategyError, strategies, strategy, variants};

pub use nonet_grid as grid;
pub use nonet_strategy as strategy;

pub use nonet_anneal as anneal;
pub use nonet_backtrack as backtrack;
pub use nonet_dlx as dlx;
pub use nonet_propagate as propagate;
pub use nonet_sat as sat;
pub use nonet_simd as simd;
#[cfg(feature = "sql")]
pub use nonet_sql as sql;

#[cfg(feature = "collections")]
pub use nonet_collections as collections;
#[cfg(feature = "draw")]
pub use nonet_draw as draw;
#[cfg(feature = "formats")]
pub use nonet_formats as formats;
#[cfg(feature = "generate")]
pub use nonet_generate as generate;
#[cfg(feature = "logic")]
pub use nonet_logic as logic;
#[cfg(feature = "report")]
pub use nonet_report as report;
#[cfg(feature = "runner")]
pub use nonet_runner as runner;

/// A solution of `puzzle`, found by [`Auto`] and verified. There may be others.
///
/// # Errors
/// If there is none, or the givens clash.
pub fn solve(puzzle: &Puzzle) -> Result<Solution, SolveError> {
    Auto.solver().solve(puzzle.view())
}
