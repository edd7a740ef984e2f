//! The interface between Sudoku strategies and the programs that use them.
//!
//! A [`Strategy`] is an algorithm with its options. It makes [`Solver`]s, one for each thread. A
//! solver has one search, which answers every question: the [`Limits`] say when to stop, and the
//! [`Outcome`] says what was found and why the search ended.
//!
//! To write a strategy, implement [`Solver::search`] around a [`Search`], which checks the givens,
//! keeps the counters and watches the limits:
//!
//! ```
//! use nonet_grid::{Puzzle, PuzzleView};
//! use nonet_strategy::{Flow, Limits, Outcome, Search, Solver, Visitor};
//!
//! /// Tries every digit in every blank, and checks only full grids.
//! struct BruteForce;
//!
//! impl Solver for BruteForce {
//!     fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
//!         Search::run(puzzle, limits, visit, |search| fill(puzzle, &mut Vec::new(), search))
//!     }
//! }
//!
//! fn fill(puzzle: PuzzleView, cells: &mut Vec<u8>, search: &mut Search) -> Flow {
//!     search.work(1)?;
//!     if puzzle.verify(cells).is_ok() {
//!         return search.solution(cells);
//!     }
//!     for digit in puzzle.candidates(cells.len()) {
//!         cells.push(digit);
//!         fill(puzzle, cells, search)?;
//!         cells.pop();
//!     }
//!     Flow::Continue(())
//! }
//!
//! let puzzle: Puzzle = "12.4 3..2 2.41 41.3".parse()?;
//! assert_eq!(BruteForce.solve(puzzle.view())?.to_string(), "1234341223414123");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A solver never ignores a rule. The one above answers [`End::Unsupported`] for a killer, since by
//! default a solver handles no constraints. To take some, say which in [`Solver::handles`], and
//! read them from [`Layout::primitives`](nonet_grid::Layout::primitives).
//!
//! To let people watch it search, pass each guess, deduction and dead end to [`Search::report`].
//!
//! Strategies all give the same counts. Where a puzzle has several solutions, they may differ in
//! which comes first. A local search can neither count nor prove, and says so in
//! [`Strategy::finds_solutions_only`].
//!
//! [`TrueCandidates`] asks any solver which digits each cell holds in some solution. A [`Sampler`]
//! estimates a count that is too large to finish, from a solver that shows its [`Tree`].
//!
//! The `conformance` feature adds the test suite that every strategy runs.

mod answers;
mod candidates;
#[cfg(feature = "conformance")]
pub mod conformance;
mod deadline;
mod descriptor;
mod estimate;
mod limits;
mod outcome;
mod race;
mod replay;
mod sampler;
mod search;
mod solutions;
mod solver;
mod status;
mod step_text;
mod threads;
mod trace;

pub use answers::Answers;
pub use candidates::TrueCandidates;
pub use deadline::Deadline;
pub use descriptor::{Descriptor, OptionError, OptionInfo, Options};
pub use estimate::{Amount, Estimate};
pub use limits::{CancelFlag, Limits, Watch};
pub use outcome::{Count, Counters, End, Outcome, SolveError};
pub use replay::Replay;
pub use sampler::{Branch, Node, Sampler, Tree};
pub use search::{Flow, Search};
pub use solutions::Solutions;
pub use solver::{Solver, Strategy, Unsupported, Visitor};
pub use status::StatusWord;
pub use threads::{Busy, Threads};
pub use trace::{Step, StepKind, Steps, Trace};
