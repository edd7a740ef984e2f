//! Where a job's puzzles come from: [`Files`] that are read as the work goes on, or puzzles that are
//! [`InMemory`] already.

mod files;
mod memory;
mod traits;

pub use files::{Bytes, File, FilePiece, Files};
pub use memory::{InMemory, MemoryPiece, Puzzles};
pub use traits::{Piece, Source};
