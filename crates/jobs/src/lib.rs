//! What nonet does with collections of puzzles, written once for all its fronts: the command, the
//! Python package, and any program of yours.
//!
//! A [`Job`] is a struct of options. It turns each group of puzzles into typed results, and names
//! their columns. A [`Driver`] runs any job over any [`Source`](source::Source), on threads or
//! without, with progress and cancelling. A front only turns its flags or keywords into a job, and
//! the results into text or arrays; [`output`] and [`print`](mod@print) make files of them.
//!
//! ```
//! use nonet::formats::Records;
//! use nonet_jobs::{Driver, count::Count, source::InMemory};
//! use std::sync::Arc;
//!
//! let mut records = Records::new();
//! records.push_puzzle("................".parse::<nonet::Puzzle>()?.view(), None);
//! records.push_unreadable("this is no puzzle");
//!
//! let mut counts = Vec::new();
//! Driver::new(&nonet::Auto::default()).run_in_order(
//!     &Count::default(),
//!     &mut InMemory::new(&Arc::new(records)),
//!     |_, count| count.solutions,
//!     |_, count| Ok(counts.push(count.map_err(|failure| failure.status.as_str()))),
//! )?;
//! assert_eq!(counts, [Ok(288), Err("unreadable")]);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod driver;
mod entry;
mod failure;
mod job;
mod jobs;
mod message;
mod monitor;
pub mod output;
pub mod print;
mod row;
pub mod source;

pub use driver::{Cancelled, DEFAULT_STRATEGY, Driver, MAX_THREADS, all_cores};
pub use entry::{Entry, Group, Input, Share};
pub use failure::{Failure, Remedy};
pub use job::{Job, Results, Worker};
pub use jobs::*;
pub use message::{Message, Repeats};
pub use monitor::Monitor;
pub use row::{NewPuzzle, Row, Solution};
