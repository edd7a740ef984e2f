//! Exact cover by Knuth's dancing links, with a Sudoku solver on top.
//!
//! An *exact cover* problem is a matrix of 0s and 1s. A solution is a set of rows that has exactly
//! one 1 in each *primary* column, and at most one in each *secondary* column. Algorithm X finds
//! them all:
//!
//! 1. If no primary column is left, the chosen rows are a solution.
//! 2. Otherwise take the primary column with the fewest rows, and try each of its rows in turn:
//! 3. remove the row's columns and every row that shares one of them, search on, and put them back.
//!
//! *Dancing links* make step 3 cheap. Each column is a doubly linked list of its 1s. A node that is
//! unlinked keeps its own two links, so it knows where to go back in, provided that nodes return in
//! the reverse of the order in which they left. The trick is Hitotumatu and Noshita's (1979), and
//! the algorithm is from Donald Knuth's "Dancing Links" (2000).
//!
//! ```
//! use nonet_dlx::ExactCover;
//!
//! let mut problem = ExactCover::new(4, 0)?;
//! for row in [&[0, 1][..], &[1, 2], &[2, 3], &[0], &[3]] {
//!     problem.add_row(row)?;
//! }
//! assert_eq!(problem.solutions().collect::<Vec<_>>(), [vec![0, 2], vec![1, 3, 4]]);
//! # Ok::<(), nonet_dlx::CoverError>(())
//! ```
//!
//! Sudoku is such a problem. A row stands for a digit in a cell. There is a column for each cell,
//! and one for each digit in each house, which is secondary if the house is too short to hold every
//! digit. [`Dlx`] builds that matrix for any houses:
//!
//! ```
//! use nonet_dlx::{Dlx, grid::Puzzle, strategy::Strategy};
//!
//! let puzzle: Puzzle = "1..4 .4.. ...1 .1..".parse()?;
//! let solution = Dlx::default().solver().solve(puzzle.view())?;
//! assert_eq!(solution.cells()[..4], [1, 2, 3, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Taking the column with the fewest rows amounts to naked and hidden singles. There are no locked
//! candidates and no memory of dead ends, so it guesses more than `nonet-propagate`, and an unlucky
//! sparse or large grid can hold it for long. The matrix takes up to 64 bytes a candidate: about
//! 1 GB for an empty 255×255.
//!
//! A killer cage adds a column for each digit, and a row for each combination of digits with its
//! sum. That row covers the digits that the combination lacks, and leaves the others to the cage's
//! cells. Any other constraint is unsupported, as are cages whose rows would pass 2²⁴ nodes.
//!
//! The `queens` example uses secondary columns for the diagonals of a chessboard. To read the
//! source, start with `matrix.rs`, then `links.rs`, `dance.rs`, `sudoku.rs` and, for killers,
//! `cages.rs`.

mod cages;
mod cover;
mod dance;
mod links;
mod matrix;
mod solver;
mod sudoku;
mod width;

pub use cover::{CoverError, ExactCover, Solutions};
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use solver::{ColumnOrder, DESCRIPTOR, Dlx};
