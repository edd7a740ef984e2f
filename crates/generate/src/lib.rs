//! Making and minimising Sudoku puzzles.
//!
//! To make a puzzle, fill a grid at random, then try to take out each given in a random order, and
//! keep it only if a second solution would appear. What is left is *minimal*: it has one solution,
//! and needs every given.
//!
//! A [`Generator`] makes puzzles from a seed, of a chosen size, pattern and difficulty, and killers
//! and jigsaws too. A [`Minimizer`] strips the redundant givens from puzzles that exist already, and
//! a [`Conflict`] names the clues to blame in one that has no solution.
//!
//! The searching is done by any [`Strategy`](strategy::Strategy) that you pass in. It is asked only
//! whether puzzles have no, one or several solutions, so a seed gives the same puzzles with every
//! strategy, on every platform and number of threads. The exception is
//! [hardening](Generator::with_hardening), which counts the strategy's guesses.
//!
//! ```
//! use nonet_generate::{Generator, Minimality, Pattern, grid::Layout, strategy::Strategy};
//! use nonet_propagate::Propagate;
//!
//! let strategy = Propagate::default();
//! let generator = Generator::new(Layout::classic()).with_seed(7).with_pattern(Pattern::Rotate180);
//! for made in generator.puzzles(&strategy, 3)? {
//!     let made = made?;
//!     assert!(strategy.solver().is_unique(made.puzzle().view())?);
//!     assert_eq!(made.minimality(), Minimality::WithinPattern);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod conflict;
mod dig;
mod fill;
mod generator;
mod hitting_set;
mod jigsaw;
mod judge;
mod killer;
mod minimize;
mod pattern;

pub use conflict::{Conflict, ConflictSize};
pub use generator::{
    GenerateError, Generated, Generator, Minimality, ParseRangeError, Puzzles, RatingRange, Shares,
    parse_givens,
};
pub use minimize::{MinimizeError, Minimizer};
pub use nonet_grid as grid;
pub use nonet_logic as logic;
pub use nonet_strategy as strategy;
pub use pattern::Pattern;
