//! Makes a file of puzzles or results, in any [`FileFormat`].
//!
//! Any thread lets an [`Encoder`] add to an [`Encoded`] part of the file. A [`Sink`] takes the parts in
//! order, refuses those that would lose a rule, and says at the end what else was lost.

mod array;
mod document;
mod drawing;
mod encoder;
mod format;
mod item;
mod link;
mod sink;

pub use document::Contents;
pub use encoder::{Encoded, Encoder, Encoders};
pub use format::{FileFormat, FileName, FormatChoice, OutputError};
pub use sink::{Finished, Sink};
