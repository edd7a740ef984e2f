//! A naive backtracking Sudoku solver: the baseline that shows what inference is worth.
//!
//! It walks the blanks left to right and top to bottom. In each it writes the smallest digit that
//! no house of that cell holds yet, and moves on. Where no digit fits, it steps back to the blank
//! before and tries that one's next digit. It infers nothing and never looks ahead, so a mistake
//! in the first row may go unnoticed until the last, and a 9×9 puzzle can be built to stall it.
//! Its time depends heavily on how a puzzle happens to be labelled and turned, so give it a time limit.
//!
//! Each house keeps its digits as the bits of a word, so the digits that fit a cell take three
//! look-ups. A digit must also leave unbroken each constraint on its cell, and each sum within reach.
//!
//! ```
//! use nonet_backtrack::grid::Puzzle;
//! use nonet_backtrack::strategy::{Count, Strategy};
//! use nonet_backtrack::{Backtrack, CellOrder};
//!
//! let mut solver = Backtrack::default().solver();
//! let puzzle: Puzzle = "1..4 .4.. ...1 .1..".parse()?;
//! assert_eq!(solver.solve(puzzle.view())?.to_string(), "1234341223414123");
//!
//! let mut solver = Backtrack::default().with_cells(CellOrder::Fewest).solver();
//! let empty: Puzzle = ".... .... .... ....".parse()?;
//! assert_eq!(solver.count(empty.view(), 0)?, Count::Exactly(288));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`CellOrder`] and [`DigitOrder`] are the two heuristics that such a search can have. To read the
//! source, start with `search.rs`, then `board.rs`.

mod board;
mod checks;
mod options;
mod search;
mod solver;

pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use options::{Backtrack, CellOrder, DESCRIPTOR, DigitOrder};
