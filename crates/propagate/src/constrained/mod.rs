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
//! | `sum.rs` | Any weighted sum |
//! | `pairs.rs`, `lines.rs` | Relations between two cells; between lines, quadruples and sandwiches |
//! | `implied.rs` | The sums that houses imply for the cells that stick in or out of their cages |
//! | `joined.rs` | Long sums that say more together than apart |
//! | `build.rs`, `network.rs` | Turning a layout into filters, and running them |
//! | `search.rs`, `choice.rs` | Guessing |
//! | `steps.rs` | Telling a trace what the filters have done |
//!
//! Implied and joined sums, the digits that a cage must hold, and guessing where the search has
//! failed most are ideas from [Interactive Sudoku Solver](https://github.com/sigh/Interactive-Sudoku-Solver).

mod board;
mod build;
mod cage;
mod choice;
mod combinations;
mod digits;
mod house;
mod implied;
mod joined;
mod lines;
mod network;
mod pairs;
mod search;
mod steps;
mod sum;

pub(crate) use board::LARGEST_SIDE;
pub(crate) use search::engine;
