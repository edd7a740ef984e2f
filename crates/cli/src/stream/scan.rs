//! The stream for a command that prints nothing for each puzzle, but must see them all in order.

use super::feed::{Feed, Origin, Piece, Share};
use super::group::{self, Group};
use crate::input::{self, Source};
use crate::interrupt;
use crate::progress::Progress;
use anyhow::Result;
use nonet::formats::{Columns, ReadOptions, RecordView};
use nonet::runner::parallel::{Outlet, Product, pipeline};
use std::num::NonZeroUsize;
use std::sync::Arc;

/// Records keep their text and columns as well as their cells, so they count as this many times those.
const BYTES_PER_CELL: usize = 4;

/// What an unreadable record counts as.
const CLASSIC_CELLS: usize = 81;

pub(crate) struct Scan<'a> {
    feed: Feed<'a, Columns>,
    threads: NonZeroUsize,
    progress: &'a Progress,
}

/// One step of a [`Scan`].
pub(crate) enum Visit<'a, T> {
    /// The next input starts, and has these columns.
    Input(&'a Columns),
    /// A record of the input with this index and, if it is readable, what was made of its puzzle.
    Record(usize, RecordView<'a>, Option<T>),
}

impl<'a> Scan<'a> {
    /// Starts on the first of `sources`. There must be one.
    pub(crate) fn open(
        sources: &'a [Source],
        options: &ReadOptions,
        threads: NonZeroUsize,
        progress: &'a Progress,
    ) -> Result<Self> {
        let first = sources[0].open()?;
        let first =
            if sources[0].size().is_none() { input::with_whole_start(first) } else { first };
        let feed =
            Feed::new(sources, first, options.clone(), threads, progress, |columns| columns)?;
        Ok(Self { feed, threads, progress })
    }

    /// The columns of the first input.
    pub(crate) fn columns(&self) -> &Columns {
        &self.feed.origin().about
    }

    /// Lets all the threads `examine` groups of puzzles, each with a `state` of its own, and shows
    /// `visit` the results in the order of the input.
    pub(crate) fn run<S, T: Send>(
        self,
        state: impl Fn() -> S + Sync,
        examine: impl Fn(&mut S, Group<'_>) -> Vec<T> + Sync,
        mut visit: impl FnMut(Visit<'_, T>) -> Result<()> + Send,
    ) -> Result<()> {
        let Self { mut feed, threads, progress } = self;
        visit(Visit::Input(&feed.origin().about))?;

        let worker = || {
            let (mut state, examine) = (state(), &examine);
            move |piece: &mut Piece<Columns>, mut outlet: Outlet<'_, Examined<T>>| {
                let Some((origin, share)) = piece.open() else { return };
                let examined = outlet.product();
                for group in group::groups(&share.records, share.range.clone()) {
                    examined.cells +=
                        group.map_or(CLASSIC_CELLS, |group| group.batch.givens().len());
                    examined
                        .results
                        .extend(group.map(|group| examine(&mut state, group)).unwrap_or_default());
                }
                examined.piece = Some((origin, share));
            }
        };
        let mut input = 0;
        let write = |examined: &mut Examined<T>| {
            // After Ctrl-C the searches were cut short.
            interrupt::check()?;
            let Some((origin, share)) = &examined.piece else { return Ok(()) };
            if std::mem::replace(&mut input, origin.index) != origin.index {
                visit(Visit::Input(&origin.about))?;
            }
            let mut results = examined.results.drain(..);
            for record in share.range.clone().filter_map(|index| share.records.get(index)) {
                let result = record.puzzle().ok().and_then(|_| results.next());
                visit(Visit::Record(input, record, result))?;
            }
            progress.advance(share.range.len() as u64);
            Ok(())
        };
        pipeline(threads, |piece, size| feed.next(piece, size), worker, write)
    }
}

/// A piece of input, with a result for each of its readable records.
struct Examined<T> {
    piece: Option<(Arc<Origin<Columns>>, Share)>,
    results: Vec<T>,
    cells: usize,
}

impl<T> Default for Examined<T> {
    fn default() -> Self {
        Self { piece: None, results: Vec::new(), cells: 0 }
    }
}

impl<T: Send> Product for Examined<T> {
    fn footprint(&self) -> usize {
        self.results.footprint() + self.cells * BYTES_PER_CELL
    }

    fn clear(&mut self) {
        self.results.clear();
        (self.piece, self.cells) = (None, 0);
    }
}
