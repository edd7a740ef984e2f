//! Times strategies on datasets, checks every answer, and saves the results as they come.
//!
//! A [`Benchmark`] works in four stages:
//!
//! 1. **Latency.** Each strategy takes the puzzles one at a time, in a seeded random order, until
//!    they or its time run out. This gives a row for each puzzle, and fixes the sample.
//! 2. **Cross-check.** The strategies' counts are compared. Verified solutions settle a dispute.
//! 3. **Throughput.** The strategies take turns at timed passes over their samples, through the
//!    batch call, with no clock around single puzzles.
//! 4. **Memory.** Each solves a few puzzles in a process of its own, whose peak size is noted.
//!
//! Reading, verifying and saving are never inside a clock, and neither latency nor throughput is
//! derived from the other.
//!
//! | Term | Meaning | Sized in |
//! |---|---|---|
//! | Case | One strategy on one dataset with one thread count: a summary row | |
//! | Sample | The puzzles that a case had time to try: the first so many in the seeded order | `latency.rs`, `queue.rs` |
//! | Replica | A scrambled equivalent of a puzzle, which makes a small sample longer. It has no row | `turn.rs` |
//! | Lap | Solving each answered puzzle of the sample, and each replica, once | `turn.rs` |
//! | Pass | New solvers, a warm-up, and one or more timed laps | `turn.rs`, `settling.rs` |
//! | Round | One pass for every case | `scheduler.rs` |
//!
//! The puzzles are held in memory: about 100 bytes for each 9×9 one, and 10 more for each case that
//! tries it.
//!
//! ```
//! use nonet_grid::Puzzle;
//! use nonet_runner::bench::{Benchmark, Dataset};
//! use nonet_runner::records::Options;
//!
//! let mut dataset = Dataset::new("tiny");
//! dataset.push("1..4.4.....1.1..".parse::<Puzzle>()?.view(), None);
//! let mut options = Options::default();
//! (options.limit, options.repeats) = (1, 1);
//!
//! let results = Benchmark::new(options)
//!     .dataset(dataset)
//!     .strategy(Box::new(nonet_dlx::Dlx::default()))
//!     .run()?;
//! assert_eq!((results.summary[0].solved, results.summary[0].wrong), (1, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod benchmark;
mod case;
mod clock;
mod columns;
mod cross_check;
mod dataset;
mod error;
mod executor;
mod if_exists;
mod in_process;
mod journal;
mod latency;
mod machine;
mod measurements;
mod memory;
mod merge;
mod mismatch;
mod origins;
mod outside;
mod pool;
mod progress;
mod puzzle_list;
mod queue;
mod scheduler;
mod settling;
mod shuffled;
mod statistics;
mod stored_solution;
#[cfg(test)]
mod tests;
mod throughput;
mod turn;
mod workload;

pub use benchmark::Benchmark;
pub use dataset::Dataset;
pub use error::BenchError;
pub use if_exists::IfExists;
pub use merge::merge_folders;
pub use outside::{OutsideSolver, ProbeError};
pub use progress::Progress;
