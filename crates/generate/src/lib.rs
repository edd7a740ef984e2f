//! Making, minimising and deduplicating Sudoku puzzles.
//!
//! To make a puzzle, fill a grid at random, then try to take out each given in a random order, and
//! keep it only if a second solution would appear. What is left is *minimal*: it has one solution,
//! and needs every given.
//!
//! | To | Use |
//! |---|---|
//! | make puzzles from a seed, of a chosen size, pattern and difficulty; killers and jigsaws | [`Generator`] |
//! | strip redundant givens | [`Minimizer`] |
//! | tell whether two puzzles are the same in disguise | [`canonical_form`], or [`Fingerprint`] in any layout |
//! | audit a collection | [`Auditor`] |
//! | grade someone's answers | [`Grade`] |
//! | rate a puzzle | [`DifficultyMeter`] |
//! | explain a puzzle, or give a player a hint | [`Tutor`] |
//! | measure how much search a puzzle needs | [`EffortMeter`] |
//!
//! The searching is done by any [`Strategy`](strategy::Strategy) that you pass in. It is asked only
//! whether puzzles have no, one or several solutions, so a seed gives the same puzzles with every
//! strategy, on every platform and number of threads. The exceptions are effort and
//! [hardening](Generator::with_hardening), which count the strategy's guesses.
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

mod audit;
mod board;
mod canon;
mod deadline;
mod difficulty;
mod dig;
mod effort;
mod fill;
mod generator;
mod grade;
mod hint;
mod jigsaw;
mod judge;
mod killer;
mod minimize;
mod neighbours;
mod pattern;
mod tutor;

pub use audit::{Auditor, Examination, Fault, Findings, Fingerprint};
pub use canon::{CanonError, Canonical, canonical_form};
pub use difficulty::{Difficulty, DifficultyError, DifficultyMeter};
pub use effort::{Effort, EffortError, EffortMeter};
pub use generator::{
    GenerateError, Generated, Generator, Minimality, ParseRangeError, Puzzles, RatingRange,
    parse_givens,
};
pub use grade::{Grade, GradeStatus, GradeTotals};
pub use hint::{Hint, Mistake};
pub use judge::Solutions;
pub use minimize::{MinimizeError, Minimizer};
pub use nonet_grid as grid;
pub use nonet_logic as logic;
pub use nonet_strategy as strategy;
pub use pattern::{ParsePatternError, Pattern};
pub use tutor::Tutor;
