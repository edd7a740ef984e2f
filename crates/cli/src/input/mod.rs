//! Where puzzles come from, and the flags that say how to read them.

mod args;
pub(crate) mod folder;
mod peek;
mod piped;
mod source;

pub(crate) use args::InputArgs;
pub(crate) use peek::{peek, with_whole_start};
pub(crate) use piped::came_from;
pub(crate) use source::{Source, ensure_one_stdin, open_files};
