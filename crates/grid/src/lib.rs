//! The Sudoku model that every nonet crate shares.
//!
//! | Word | Meaning |
//! |---|---|
//! | cell | One square, numbered from 0 in reading order. [`Position`] names it for people |
//! | digit | A value from 1 to the side, held in a `u8`. In a slice of cells, 0 is a blank |
//! | side | How many digits there are. The usual grid is that many cells high and wide |
//! | given | A digit that the puzzle fixes |
//! | candidate | A digit that a cell may still take. [`DigitSet`] holds a cell's candidates |
//! | [house](House) | Cells that may not repeat a digit: a row, column, box, region and so on |
//! | band, stack | A row of boxes, a column of boxes |
//! | peer | Another cell in one of a cell's houses |
//! | [constraint](Constraint) | A rule that is not a house: a cage, a line, a dot, anti-knight and so on |
//! | [shape](Shape) | Another map of cells than the usual square, or other numbers for the digits |
//! | [layout](Layout) | Cells, their digits, their houses and any constraints |
//! | [puzzle](Puzzle) | A layout, givens and, optionally, pencil marks that limit the candidates |
//!
//! ```
//! use nonet_grid::Puzzle;
//!
//! let puzzle: Puzzle = "1..4.4.....1.1..".parse()?;
//! assert!(puzzle.view().is_consistent());
//! assert!(puzzle.view().verify(&[1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3]).is_ok());
//!
//! let clashing = Puzzle::from_rows(&[[1, 0, 0, 1], [0; 4], [0; 4], [0; 4]])?;
//! assert_eq!(clashing.view().clashes()[0].to_string(), "1 twice in row 1: r1c1 r1c4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Constraints
//!
//! A layout keeps each [`Constraint`] and [`Rule`] as its setter stated it. Solvers need not know
//! them all: [`Layout::primitives`] turns them into a few [`Primitive`]s. A killer cage becomes
//! "these differ" and a sum, and a thermometer a "less than" for each step. [`PuzzleView::verify`]
//! checks the stated rules, never the primitives, so a mistake in that translation cannot hide.
//!
//! | What is wrong | Example | Result |
//! |---|---|---|
//! | The description makes no sense | A cell off the grid | A [`LayoutError`] |
//! | The givens break it outright | A full cage with the wrong sum | A [`Breach`]: the puzzle is invalid |
//! | It cannot be met | Two blanks of a 9×9 that add up to 30 | A valid puzzle with no solution |

mod alphabet;
mod assemble;
mod batch;
mod bit_set;
mod box_shape;
mod builder;
mod cell_map;
mod clash;
mod clue;
mod constraint;
mod digit_set;
mod error;
mod house;
mod layout;
mod list;
mod named;
mod orientation;
mod places;
mod puzzle;
mod random;
pub mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod shape;
mod solution;
mod symmetry;
mod text;
mod verify;

pub use alphabet::{Alphabet, AlphabetError};
pub use batch::{Batch, BatchView};
pub use bit_set::{BitSet, Member, Members};
pub use box_shape::BoxShape;
pub use builder::LayoutBuilder;
pub use clash::Clash;
pub use clue::Clue;
pub use constraint::{
    Automaton, Breach, Form, Joins, Key, KeyType, Line, Mark, Move, Primitive, Program, Quota,
    Relation, Spelling, Stroke,
};
pub use digit_set::DigitSet;
pub use error::LayoutError;
pub use house::{House, HouseKind, Position};
pub use layout::{Layout, MAX_SIDE};
pub use list::listed_with;
pub use named::UnknownName;
pub use puzzle::{Puzzle, PuzzleError, PuzzleView};
pub use random::Random;
pub use rules::{Constraint, ConstraintKind, Rule};
pub use shape::Shape;
pub use solution::Solution;
pub use symmetry::Symmetry;
pub use text::ParseError;
pub use verify::VerifyError;
