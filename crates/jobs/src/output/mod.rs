//! Makes a file of puzzles or results, in any [`FileFormat`].
//!
//! Any thread lets an [`Encoder`] add to an [`Encoded`] part of the file. A [`Sink`] takes the parts in
//! order, refuses those that would lose a rule, and says at the end what else was lost. A [`Target`] says
//! how to put the file in its place safely.

mod array;
mod document;
mod drawing;
mod encoder;
mod format;
mod item;
mod link;
mod sink;
mod target;

pub use document::Contents;
pub use drawing::{AUTHOR_COLUMNS, TITLE_COLUMNS};
pub use encoder::{Encoded, Encoder, Encoders};
pub use format::{FileFormat, FileName, FormatChoice, OutputError};
pub use sink::{Finished, Sink};
pub use target::{Replacement, Target, folder_of};
