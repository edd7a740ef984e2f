//! Puzzles that are in memory, so that any thread can fetch any of them.

use super::{Piece, Source};
use crate::{Entry, Input, Share};
use anyhow::Result;
use nonet::formats::Records;
use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

/// Enough to hide the cost of a call, and few enough to stay in the cache.
const CELLS_IN_A_PIECE: usize = 1 << 18;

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

impl Puzzles for Arc<Records> {
    fn count(&self) -> usize {
        self.len()
    }

    fn cells(&self) -> usize {
        self.get(0).and_then(|first| first.puzzle().ok()).map_or(81, |first| first.givens().len())
    }

    fn records(&self, range: Range<usize>, _: &mut Arc<Records>) -> (Arc<Records>, Range<usize>) {
        (Arc::clone(self), range)
    }
}

/// A [`Source`] of [`Puzzles`].
#[derive(Debug)]
pub struct InMemory<'a, T = u8> {
    puzzles: &'a dyn Puzzles,
    input: Arc<Input>,
    taken: usize,
    rows: &'a mut [T],
    width: usize,
}

impl<'a> InMemory<'a> {
    /// Starts at the first of `puzzles`.
    pub fn new(puzzles: &'a dyn Puzzles) -> Self {
        Self::with_rows(puzzles, &mut [])
    }
}

impl<'a, T> InMemory<'a, T> {
    /// The same, and gives each piece its own part of `rows`, an array with a row for each puzzle. So
    /// the threads can fill the array side by side.
    pub fn with_rows(puzzles: &'a dyn Puzzles, rows: &'a mut [T]) -> Self {
        let width = rows.len() / puzzles.count().max(1);
        Self { puzzles, input: Arc::default(), taken: 0, rows, width }
    }
}

impl<'a, T: Send> Source for InMemory<'a, T> {
    type Piece = MemoryPiece<'a, T>;

    fn next(
        &mut self,
        piece: &mut Self::Piece,
        wanted: usize,
        threads: NonZeroUsize,
    ) -> Result<Option<usize>> {
        let left = self.puzzles.count() - self.taken;
        // Pieces shrink towards the end, so that the threads finish together.
        let fair_share = (left / threads).max(wanted / 16).max(1);
        let count =
            wanted.min(fair_share).min(CELLS_IN_A_PIECE.div_ceil(self.puzzles.cells())).min(left);
        piece.part = Some((self.puzzles, Arc::clone(&self.input), self.taken..self.taken + count));
        piece.rows = self.rows.split_off_mut(..count * self.width).unwrap_or_default();
        piece.width = self.width;
        self.taken += count;
        Ok(Some(count).filter(|&count| count > 0))
    }

    fn total(&self) -> Option<u64> {
        Some(self.puzzles.count() as u64)
    }
}

/// A [`Piece`] of [`InMemory`].
#[derive(Debug)]
pub struct MemoryPiece<'a, T> {
    part: Option<(&'a dyn Puzzles, Arc<Input>, Range<usize>)>,
    spare: Arc<Records>,
    rows: &'a mut [T],
    width: usize,
}

impl<T> MemoryPiece<'_, T> {
    /// The [row](InMemory::with_rows) of one of its puzzles.
    #[inline]
    pub fn row(&mut self, entry: Entry<'_>) -> &mut [T] {
        &mut self.rows[entry.place_in_share() * self.width..][..self.width]
    }
}

impl<T> Default for MemoryPiece<'_, T> {
    fn default() -> Self {
        Self { part: None, spare: Arc::default(), rows: &mut [], width: 0 }
    }
}

impl<T> Piece for MemoryPiece<'_, T> {
    fn open(&mut self) -> Option<Share> {
        let (puzzles, input, range) = self.part.take()?;
        let (records, range) = puzzles.records(range, &mut self.spare);
        Some(Share { input, records, range })
    }
}
