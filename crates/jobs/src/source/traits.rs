use crate::Share;
use anyhow::Result;
use std::num::NonZeroUsize;

/// Hands out records in order. The threads take turns at it, so it leaves the slow work to the pieces.
pub trait Source: Send {
    /// One thread's part, and the memory that the thread reuses for it.
    type Piece: Piece;

    /// Makes `piece` the next `wanted` records at most, for one of so many `threads`. It returns how
    /// many the piece may hold, or `None` at the end.
    ///
    /// # Errors
    /// If the rest cannot be read.
    fn next(
        &mut self,
        piece: &mut Self::Piece,
        wanted: usize,
        threads: NonZeroUsize,
    ) -> Result<Option<usize>>;

    /// How many records there are: exactly if that is known from the start, and otherwise as far as
    /// those so far suggest.
    fn total(&self) -> Option<u64>;
}

/// Records that may still have to be parsed.
pub trait Piece: Default {
    /// Takes the records, if it has any.
    fn open(&mut self) -> Option<Share>;
}
