//! Progress, and messages that cannot wait for their turn.

use crate::Message;

/// Hears how a job is getting on. Any thread may call it, and `()` ignores it all.
pub trait Monitor: Sync {
    /// So many more puzzles are done.
    fn advance(&self, _puzzles: u64) {}

    /// About so many will be, in all.
    fn set_total(&self, _puzzles: u64) {}

    /// Another stage has begun, which counts from 0 again.
    fn restart(&self, _stage: &str) {}

    /// Something that the user should hear at once, even if no result follows.
    fn message(&self, _message: Message) {}
}

impl Monitor for () {}
