//! Where results go. A file is written under another name and renamed once it is complete, so
//! that a failure, a full disk or Ctrl-C leaves the old one as it was.
//!
//! | The name is | What happens |
//! |---|---|
//! | An existing file | It is replaced, and keeps its permissions. A read-only one is refused |
//! | A symbolic link | The link stays, and its target is replaced |
//! | `-`, `/dev/stdout`, a device or a named pipe | It is written to directly |
//! | Another output, or a file of a result folder that is in use | It is [refused](overlap) |
//! | One of the inputs, by name or through a pipe | It is replaced, and kept as `NAME.old` |
//! | One that ends in `.gz` | It is packed with gzip |

mod args;
mod backup;
mod blocks;
mod file;
mod format;
mod overlap;

pub(crate) use args::{BookletArgs, OutputArg};
pub(crate) use file::Output;
pub(crate) use overlap::{RESULT_FILES, ensure_distinct};
