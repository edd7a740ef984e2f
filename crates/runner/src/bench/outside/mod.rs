//! Programs in any language, timed through their standard input and output.
//!
//! The [`probe`] finds a [`program`]'s [`habits`]. By those, a [`job`] gives a [`process`] its
//! [`input`], and [`scan`] finds the grids in its [`output`]. The [`latency`] pass [asks](ask)
//! about one puzzle at a time, and a throughput [`pass`] records the output for the [`checker`].
//!
//! | | Answers at once | Buffers, reads all first, or takes `{file}` or a count | Takes one puzzle, or `{puzzle}` |
//! |---|---|---|---|
//! | Start-up | Over before the clock starts: the copy has answered an easy puzzle | Subtracted from each pass, but never more than three quarters of the pass | Included, with that of `sh`, since every puzzle costs it |
//! | Latency | From sending a puzzle to reading the answer | None | From starting the command to reading the answer |
//! | Time-outs | Exact | Puzzles go in groups. If one is late, they go singly until the slow one is found | Exact |
//!
//! A program that answers at once only to a [`terminal`] gets one in the latency pass, and counts
//! as buffering in the others.
//!
//! The probe and the first start are not charged to `max_time`. After a crash or a time-out, the
//! program's process group is killed, and a new copy takes the next puzzle. Every pass starts new
//! copies, so remembering answers gains nothing.
//!
//! The times include the program's reading and writing, and a latency includes two trips through a
//! pipe. Where a [marker](ask) is needed to show the end of an answer, its time is part of the
//! latency of a puzzle with no solution, and of every puzzle when uniqueness is to be proved.

mod ask;
mod checker;
mod command;
mod crash;
mod example;
mod habits;
mod input;
mod job;
mod latency;
mod no_answer;
mod output;
mod pass;
mod pipes;
mod probe;
mod process;
mod program;
mod reply;
mod scan;
mod solver;
mod terminal;
mod trial;

pub use solver::{OutsideSolver, ProbeError};
