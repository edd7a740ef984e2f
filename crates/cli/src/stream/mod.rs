//! Runs a job over a command's input, and prints its results.
//!
//! The command only names the job. The format, progress, the output file and the exit status are
//! handled here.

mod destination;
mod printing;
mod subset;

pub(crate) use destination::Destination;
pub(crate) use printing::{Grids, Prints, Stream, StreamArgs};
pub(crate) use subset::Subset;
