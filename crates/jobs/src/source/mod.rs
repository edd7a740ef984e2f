//! Where a job's puzzles come from: [`Files`] that are read as the work goes on, or puzzles that are
//! [`InMemory`] already.

mod files;
mod memory;
mod piece;
mod serial;

pub use files::{Bytes, File, Files};
pub use memory::InMemory;
pub use piece::{Piece, Puzzles, Source};
pub use serial::read_serially;
