//! Puzzles that are in memory, so that any thread can fetch any of them.

use super::piece::{Content, Piece, Puzzles, Source};
use crate::Input;
use anyhow::Result;
use nonet::formats::Records;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

/// Enough to hide the cost of a call, and few enough to stay in the cache.
const CELLS_IN_A_PIECE: usize = 1 << 18;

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

    /// The same, for puzzles that messages name as `name[INDEX]`.
    pub fn named(puzzles: &'a dyn Puzzles, name: &str) -> Self {
        let input = Arc::new(Input { name: name.to_owned(), is_list: true, ..Input::default() });
        Self { input, ..Self::new(puzzles) }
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

impl<'a, T: Send> Source<'a, T> for InMemory<'a, T> {
    fn next(
        &mut self,
        piece: &mut Piece<'a, T>,
        wanted: usize,
        threads: NonZeroUsize,
    ) -> Result<Option<usize>> {
        let left = self.puzzles.count() - self.taken;
        // Pieces shrink towards the end, so that the threads finish together.
        let fair_share = (left / threads).max(wanted / 16).max(1);
        let count =
            wanted.min(fair_share).min(CELLS_IN_A_PIECE.div_ceil(self.puzzles.cells())).min(left);
        let range = self.taken..self.taken + count;
        piece.content = Some(Content::Listed(Arc::clone(&self.input), self.puzzles, range));
        piece.rows = self.rows.split_off_mut(..count * self.width).unwrap_or_default();
        piece.width = self.width;
        self.taken += count;
        Ok(Some(count).filter(|&count| count > 0))
    }

    fn total(&self) -> Option<u64> {
        Some(self.puzzles.count() as u64)
    }
}
