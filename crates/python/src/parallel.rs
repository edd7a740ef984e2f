//! Shares the puzzles of a call among threads, through the runner's pipeline.

use crate::failure::{Failure, FailureRow};
use crate::source::Source;
use nonet::grid::BatchView;
use nonet::runner::parallel::{Outlet, ThreadError, pipeline};
use nonet::strategy::CancelFlag;
use pyo3::PyResult;
use pyo3::exceptions::PyRuntimeError;
use std::num::NonZeroUsize;
use std::ops::Range;

/// Enough to hide the cost of a call, and few enough to stay in the cache.
const CELLS_IN_A_CHUNK: usize = 1 << 18;

pub(crate) fn largest_chunk(source: &dyn Source) -> usize {
    CELLS_IN_A_CHUNK.div_ceil(source.width())
}

/// What became of each puzzle.
pub(crate) type Results<R> = Vec<Result<R, Failure>>;

/// Neighbouring puzzles, and the places for what is made of them.
pub(crate) struct Task<'a, T, R> {
    /// The index of the first.
    pub(crate) first: usize,
    pub(crate) batch: BatchView<'a>,
    /// A row for each puzzle, if the job writes grids.
    pub(crate) grids: &'a mut [T],
    /// Takes one result for each puzzle.
    pub(crate) results: &'a mut Results<R>,
}

pub(crate) struct Job<'a> {
    pub(crate) source: &'a dyn Source,
    pub(crate) threads: NonZeroUsize,
    pub(crate) cancel: &'a CancelFlag,
}

impl Job<'_> {
    /// Does `work` on any thread, with that thread's `state`. `take` gets each result, or the
    /// cause of its failure, in order and with its puzzle's index. It returns the failures.
    pub(crate) fn run<S, R: Send>(
        &self,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Task<'_, u8, R>) + Sync,
        take: impl FnMut(usize, Result<R, &str>) + Send,
    ) -> PyResult<Vec<FailureRow>> {
        self.run_into(&mut [], state, work, take)
    }

    /// Like [`run`](Self::run), and lets `work` write to its rows of `grids`.
    pub(crate) fn run_into<S, T: Send, R: Send>(
        &self,
        mut grids: &mut [T],
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Task<'_, T, R>) + Sync,
        mut take: impl FnMut(usize, Result<R, &str>) + Send,
    ) -> PyResult<Vec<FailureRow>> {
        let (source, len) = (self.source, self.source.len());
        let width = if grids.is_empty() { 0 } else { source.width() };
        let (mut read, mut taken, mut failures) = (0, 0, Vec::new());
        let work = &work;
        pipeline(
            self.threads.min(NonZeroUsize::new(len).unwrap_or(NonZeroUsize::MIN)),
            |chunk: &mut (Range<usize>, &mut [T]), wanted| {
                // Chunks shrink towards the end, so that the threads finish together.
                let fair_share = ((len - read) / self.threads).max(wanted / 16).max(1);
                let count = wanted.min(fair_share).min(largest_chunk(source)).min(len - read);
                *chunk =
                    (read..read + count, grids.split_off_mut(..count * width).unwrap_or_default());
                read += count;
                Ok(Some(count).filter(|&count| count > 0 && !self.cancel.is_cancelled()))
            },
            || {
                let (mut state, mut buffer) = (state(), Vec::new());
                move |(range, grids): &mut (Range<usize>, &mut [T]),
                      mut outlet: Outlet<'_, Results<R>>| {
                    let results = outlet.product();
                    source.for_each_group(range.clone(), &mut buffer, &mut |first, group| {
                        match group {
                            Ok(batch) => {
                                let grids = &mut grids[(first - range.start) * width..]
                                    [..batch.len() * width];
                                work(&mut state, Task { first, batch, grids, results });
                            }
                            Err(cause) => results.push(Err(Failure::unreadable(cause))),
                        }
                    });
                }
            },
            |results| {
                for result in results.drain(..) {
                    match result {
                        Ok(result) => take(taken, Ok(result)),
                        Err(failure) => {
                            let row = failure.at(taken);
                            take(taken, Err(&row.2));
                            failures.push(row);
                        }
                    }
                    taken += 1;
                }
                Ok(())
            },
        )
        .map_err(|error: ThreadError| PyRuntimeError::new_err(error.to_string()))?;
        Ok(failures)
    }
}
