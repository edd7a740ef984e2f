//! What every source gives the threads.

use crate::{Entry, Input, Share};
use anyhow::Result;
use nonet::formats::{Chunk, Records};
use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

/// Hands out records in order. The threads take turns at it, so it leaves the slow work to the pieces.
pub trait Source<'a, T = u8>: Send {
    /// Makes `piece` the next `wanted` records at most, for one of so many `threads`. It returns how
    /// many the piece may hold, or `None` at the end.
    ///
    /// # Errors
    /// If the rest cannot be read.
    fn next(
        &mut self,
        piece: &mut Piece<'a, T>,
        wanted: usize,
        threads: NonZeroUsize,
    ) -> Result<Option<usize>>;

    /// How many records there are: exactly if that is known from the start, and otherwise as far as
    /// those so far suggest.
    fn total(&self) -> Option<u64>;
}

/// A list of puzzles, such as [`Records`] or the rows of an array.
pub trait Puzzles: Debug + Sync {
    /// How many there are, readable or not.
    fn count(&self) -> usize;

    /// About how many cells each has.
    fn cells(&self) -> usize;

    /// Some records, and where among them the puzzles in `range` are. Each one's line is its number
    /// in the whole list. `spare` is memory that may be used for them.
    fn records(
        &self,
        range: Range<usize>,
        spare: &mut Arc<Records>,
    ) -> (Arc<Records>, Range<usize>);
}

/// One thread's records, and the memory that the thread reuses for them.
#[derive(Debug)]
pub struct Piece<'a, T = u8> {
    pub(super) content: Option<Content<'a>>,
    pub(super) chunk: Chunk,
    spare: Arc<Records>,
    /// A row of `width` for each record, if the source has an array to fill.
    pub(super) rows: &'a mut [T],
    pub(super) width: usize,
}

#[derive(Debug)]
pub(super) enum Content<'a> {
    /// The piece's chunk, which is yet to be parsed.
    Chunk(Arc<Input>),
    /// Puzzles that are yet to be fetched.
    Listed(Arc<Input>, &'a dyn Puzzles, Range<usize>),
    Parsed(Share),
}

impl<T> Piece<'_, T> {
    /// Takes the records, if it has any.
    pub(crate) fn open(&mut self) -> Option<Share> {
        Some(match self.content.take()? {
            Content::Chunk(input) => self.parse(input),
            Content::Listed(input, puzzles, range) => {
                let (records, range) = puzzles.records(range, &mut self.spare);
                Share { input, records, range }
            }
            Content::Parsed(share) => share,
        })
    }

    pub(super) fn parse(&mut self, input: Arc<Input>) -> Share {
        if Arc::get_mut(&mut self.spare).is_none() {
            self.spare = Arc::default();
        }
        self.chunk.parse_into(Arc::make_mut(&mut self.spare));
        Share { input, records: Arc::clone(&self.spare), range: 0..self.spare.len() }
    }

    /// The [row](super::InMemory::with_rows) of one of its records.
    #[inline]
    pub fn row(&mut self, entry: Entry<'_>) -> &mut [T] {
        &mut self.rows[(entry.index - entry.share.range.start) * self.width..][..self.width]
    }
}

impl<T> Default for Piece<'_, T> {
    fn default() -> Self {
        Self { content: None, chunk: Chunk::new(), spare: Arc::default(), rows: &mut [], width: 0 }
    }
}
