//! Propagation for puzzles with cages, lines, dots and other constraints.
//!
//! Here each house and each constraint becomes a *filter*: it looks at the candidates of its cells,
//! and strikes those that it cannot allow. A change to a cell wakes the filters that look at it,
//! cheapest first, until none has anything to add. Then the search guesses.
//!
//! | File | Holds |
//! |---|---|
//! | `board.rs` | The candidates, and striking a digit from every cell that sees all its places |
//! | `house.rs`, `cage.rs` | Cells that hold every digit; cells that hold one of a few sets of digits |
//! | `sum.rs`, `parts.rs` | Any weighted sum; finding the cells in it that all differ |
//! | `pairs.rs`, `sequence.rs`, `small_sequence.rs` | Any relation between two cells; any automaton along a list of cells |
//! | `counts.rs`, `connected.rs` | How often digits come; whether they hang together |
//! | `either.rs` | A choice among sets of filters |
//! | `implied.rs` | The sums that houses imply for the cells that stick in or out of their cages |
//! | `joined.rs` | Long sums that say more together than apart |
//! | `filter.rs`, `build.rs`, `network.rs` | The kinds of filter, turning a layout into them, and running them |
//! | `search.rs`, `choice.rs` | Guessing |
//! | `long_count.rs`, `true_candidates.rs` | Guessing where solutions are plentiful; searching only for those that show a new candidate |
//! | `steps.rs` | Telling a trace what the filters have done |
//!
//! Implied and joined sums, the digits that a cage must hold, and guessing where the search has
//! failed most are ideas from [Interactive Sudoku Solver](https://github.com/sigh/Interactive-Sudoku-Solver).

mod board;
mod build;
mod cage;
mod choice;
mod combinations;
mod connected;
mod counts;
mod digits;
mod either;
mod filter;
mod house;
mod implied;
mod joined;
mod long_count;
mod network;
mod pairs;
mod parts;
mod search;
mod sequence;
mod small_sequence;
mod steps;
mod sum;
mod true_candidates;

pub(crate) use board::{LARGEST_SIDE, MOST_CELLS};
pub(crate) use search::engine;
