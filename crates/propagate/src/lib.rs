//! Sudoku by constraint propagation and search, for any size and rules.
//!
//! Each open cell keeps its *candidates*, the digits that it may still take, and each house keeps
//! the *places* where each digit may still go. Placing a digit strikes it from the cell's peers,
//! and three [`Rules`] draw the consequences:
//!
//! | Rule | When | Then |
//! |---|---|---|
//! | Naked single | A cell has one candidate left | It takes that digit |
//! | Hidden single | A digit has one place left in a full house | It goes there |
//! | Locked candidates | A digit's places in a full house all lie in a second house | It leaves the rest of the second house |
//!
//! When no rule applies, the solver guesses where the choice is smallest, be that a cell's
//! candidates or a digit's places. If the guess leads to a cell with no candidate or a digit with
//! no place, the solver takes it back, strikes that candidate, and propagates again.
//!
//! After 256 dead ends in a row, it favours the cells and digits at which it has failed most. That
//! keeps sparse puzzles, which can hold a plain solver for minutes, to a few hundred dead ends. It
//! learns no clauses, so from 25×25 up, with 40 to 50% given, `nonet-sat` is the safer choice.
//!
//! ```
//! use nonet_propagate::grid::Puzzle;
//! use nonet_propagate::strategy::Strategy;
//! use nonet_propagate::Propagate;
//!
//! let puzzle: Puzzle =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let mut solver = Propagate::default().solver();
//! assert!(solver.solve(puzzle.view())?.to_string().starts_with("812753649"));
//! assert!(solver.is_unique(puzzle.view())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Weaker [`Rules`] and plainer ways of [`Guessing`] show what each of these buys.
//! [`Candidates`] propagates without searching, and [`PropagateSolver::search_within`] bounds a
//! search by dead ends rather than by time.
//!
//! # Constraints
//!
//! Puzzles with cages, lines and dots, up to 16×16, have an engine of their own, in which the same
//! three levels of [`Rules`] apply. Each constraint strikes the candidates that it cannot allow:
//!
//! - A cage keeps those that fit one of the combinations of digits with its sum. A digit that is in
//!   every combination left is struck from the cells that see all its places in the cage.
//! - Each row of a 9×9 adds up to 45, which gives the sum of the cells that stick in or out of its
//!   cages. Such implied sums are added to the stated ones.
//! - The search guesses where it has failed most. In a killer, a guess halves a cell's range.
//!
//! ```
//! use nonet_propagate::grid::{Layout, Position, Puzzle, rules::Cage};
//! use nonet_propagate::{Candidates, Rules};
//!
//! let cells = vec![Position::new(0, 0), Position::new(0, 1)];
//! let layout = Layout::builder(9).constraint(Cage { cells, sum: Some(4) }.into()).build()?;
//! let mut candidates = Candidates::new(Puzzle::empty(layout).view());
//! candidates.propagate(Rules::Locked)?;
//! let digits = |cell: usize| candidates.cells()[cell].iter().collect::<Vec<_>>();
//! assert_eq!(digits(0), [1, 3]);
//! assert_eq!(digits(8), [2, 4, 5, 6, 7, 8, 9]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The source
//!
//! Start with `board.rs` (the state and its two moves), then `rules.rs`, `search.rs` and
//! `choice.rs`. `scan.rs` makes small grids faster, and can wait. For constraints, start with
//! `constrained/mod.rs`. Propagating singles and guessing at the smallest cell come from Peter Norvig's solver.

mod board;
mod candidates;
mod choice;
mod constrained;
mod dispatch;
mod engine;
mod geometry;
mod guessing;
mod history;
mod load;
mod queue;
mod rules;
mod scan;
mod search;
mod solver;
mod table;
mod tree;
mod word;

pub use candidates::{Candidates, Contradiction};
pub use guessing::Guessing;
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use rules::Rules;
pub use solver::{DESCRIPTOR, GaveUp, Propagate, PropagateSolver};
