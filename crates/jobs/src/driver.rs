//! Runs a job over a source: in parallel, in order and in constant memory.

use crate::source::{Piece, Source};
use crate::{Entry, Failure, Job, Monitor, Results, Share, Worker};
use anyhow::Result;
use nonet::runner::parallel::{GuardedSolver, Outlet, Product, SplitCounts, pipeline};
use nonet::strategy::{Answers, CancelFlag, Limits, StatusWord, Strategy, Threads};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;
use std::{fmt, mem};

/// Far above any core count, and low enough that a mistyped number exhausts nothing.
pub const MAX_THREADS: usize = 4096;

/// The strategy of every job but `trace`, unless the user says.
pub const DEFAULT_STRATEGY: &str = "auto";

/// The default number of threads. Counting the cores reads files, so it takes some microseconds.
pub fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// The error of a run whose cancel flag was raised.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Cancelled;

/// The settings that every job takes.
#[derive(Clone)]
pub struct Driver<'a> {
    /// What does the searching.
    pub strategy: &'a dyn Strategy,
    /// With one, all the work is done on the caller's thread.
    pub threads: NonZeroUsize,
    /// The time for each puzzle. Zero is no limit. So is `None`, except that a booklet then has its own default.
    pub timeout: Option<Duration>,
    /// Ends the run with [`Cancelled`]. The driver raises it itself if the results cannot be taken.
    pub cancel: CancelFlag,
    /// Hears of progress, and of the reader's warnings.
    pub monitor: &'a dyn Monitor,
}

impl<'a> Driver<'a> {
    /// A silent driver on one thread, with no time limit.
    pub fn new(strategy: &'a dyn Strategy) -> Self {
        Self {
            strategy,
            threads: NonZeroUsize::MIN,
            timeout: None,
            cancel: CancelFlag::new(),
            monitor: &(),
        }
    }

    pub(crate) fn limits(&self) -> Limits {
        let timeout = self.timeout.filter(|timeout| !timeout.is_zero());
        Limits::none().with_timeout(timeout).with_cancel(self.cancel.clone())
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.cancel.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs `job`. Each thread lets `convert` add its results to a product, such as a buffer of
    /// text, and `write` gets the products in the source's order. An unreadable record is a failure.
    ///
    /// # Errors
    /// That of `write`; or that of the source, once all before it is written; or [`Cancelled`].
    pub fn run<'s, J: Job, T: 's, P: Product>(
        &self,
        job: &J,
        source: &mut dyn Source<'s, T>,
        convert: impl Fn(&mut P, &mut Piece<'s, T>, Entry<'_>, Result<J::Output<'_>, Failure>) + Sync,
        mut write: impl FnMut(&mut P) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |worker: &mut Worker<'_>,
                    share: &Share,
                    piece: &mut Piece<'s, T>,
                    outlet: Outlet<'_, P>| {
            let (cancel, convert) = (&self.cancel, &convert);
            let results = &mut Converter { outlet, piece, convert, cancel, has_waited: false };
            share.groups().try_for_each(|group| {
                Results::<J>::pause(results)?;
                match group {
                    Ok(group) => return job.run(worker, group, results),
                    Err((entry, cause)) => {
                        Results::<J>::put(
                            results,
                            entry,
                            Err(Failure::new(StatusWord::Unreadable, cause)),
                        );
                    }
                }
                ControlFlow::Continue(())
            })
        };
        self.run_on_threads(source, &work, &mut write)
    }

    /// The part that does not depend on the job, and so is compiled only once for all of them.
    fn run_on_threads<'s, T: 's, P: Product>(
        &self,
        source: &mut dyn Source<'s, T>,
        work: &Work<'_, Piece<'s, T>, P>,
        write: &mut (dyn FnMut(&mut P) -> Result<()> + Send),
    ) -> Result<()> {
        let most = source.total().and_then(|total| NonZeroUsize::new(total.max(1) as usize));
        let threads = self.threads.min(most.unwrap_or(NonZeroUsize::MAX));
        let counts = SplitCounts::new(self.strategy, self.threads);
        let read = |piece: &mut Piece<'s, T>, wanted| {
            self.check()?;
            let size = source.next(piece, wanted, threads)?;
            source.total().into_iter().for_each(|total| self.monitor.set_total(total));
            Ok(size)
        };
        // A thread counts as busy until the source runs out. Only then may it join another's hard search.
        let working = Threads::new(self.threads);
        let worker = || {
            let busy = working.occupy();
            let mut worker = Worker {
                solver: GuardedSolver::new(self.strategy),
                counter: counts.solver(),
                limits: self.limits().with_threads(working.clone()),
                solutions: Answers::with_solutions(),
                counts: Answers::counts_only(),
                monitor: self.monitor,
            };
            move |piece: &mut Piece<'s, T>, outlet: Outlet<'_, P>| {
                let _busy = &busy;
                let Some(share) = piece.open() else { return };
                share.warnings("warning: ").into_iter().for_each(|one| self.monitor.message(one));
                let _ = work(&mut worker, &share, piece, outlet);
                self.monitor.advance(share.range.len() as u64);
            }
        };
        pipeline(threads, read, worker, |product| {
            // After a cancellation the product may lack some results, so it must not be written.
            self.check()?;
            write(product).inspect_err(|_| self.cancel.cancel())
        })
    }

    /// Like [`run`](Self::run), for a front that must see the records one by one. Each thread lets
    /// `keep` take what it needs of its results, and `visit` gets that in the source's order.
    ///
    /// # Errors
    /// That of `visit` or of the source, or [`Cancelled`].
    pub fn run_in_order<J: Job, T: Send>(
        &self,
        job: &J,
        source: &mut dyn Source<'_>,
        keep: impl Fn(Entry<'_>, J::Output<'_>) -> T + Sync,
        mut visit: impl FnMut(Entry<'_>, Result<T, Failure>) -> Result<()> + Send,
    ) -> Result<()> {
        self.run(
            job,
            source,
            |kept: &mut Kept<T>, _, entry, result| {
                kept.share.get_or_insert_with(|| entry.share.clone());
                kept.results.push((entry.index, result.map(|output| keep(entry, output))));
            },
            |Kept { share, results }| {
                let Some(share) = share else { return Ok(()) };
                results
                    .drain(..)
                    .try_for_each(|(index, result)| visit(Entry { share, index }, result))
            },
        )
    }
}

impl fmt::Debug for Driver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strategy, threads, timeout, .. } = self;
        f.debug_tuple("Driver").field(strategy).field(threads).field(timeout).finish()
    }
}

type Work<'a, S, P> =
    dyn Fn(&mut Worker<'_>, &Share, &mut S, Outlet<'_, P>) -> ControlFlow<()> + Sync + 'a;

/// Passes a job's results through the front's function into its product.
struct Converter<'a, 'o, P, S, F> {
    outlet: Outlet<'o, P>,
    piece: &'a mut S,
    convert: &'a F,
    cancel: &'a CancelFlag,
    has_waited: bool,
}

impl<J: Job, P: Product, S, F> Results<J> for Converter<'_, '_, P, S, F>
where
    F: Fn(&mut P, &mut S, Entry<'_>, Result<J::Output<'_>, Failure>),
{
    #[inline(always)]
    fn put(&mut self, entry: Entry<'_>, result: Result<J::Output<'_>, Failure>) {
        (self.convert)(self.outlet.product(), self.piece, entry, result);
    }

    #[inline]
    fn pause(&mut self) -> ControlFlow<()> {
        if self.cancel.is_cancelled() {
            return ControlFlow::Break(());
        } else if !self.outlet.product().is_full() {
            return ControlFlow::Continue(());
        }
        self.has_waited |= !self.outlet.is_due();
        self.outlet.flush()
    }

    fn hand_on_if_due(&mut self) -> ControlFlow<()> {
        if self.outlet.is_due() { self.outlet.flush() } else { ControlFlow::Continue(()) }
    }

    fn has_waited(&mut self) -> bool {
        mem::take(&mut self.has_waited)
    }
}

/// A share of records, and each result with the index of its record.
struct Kept<T> {
    share: Option<Share>,
    results: Vec<(usize, Result<T, Failure>)>,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { share: None, results: Vec::new() }
    }
}

impl<T: Send> Product for Kept<T> {
    fn footprint(&self) -> usize {
        // Records keep their text and columns as well as their cells.
        const BYTES_PER_CELL: usize = 4;
        let groups = self.share.iter().flat_map(Share::groups);
        let cells: usize =
            groups.map(|group| group.map_or(81, |one| one.batch.givens().len())).sum();
        self.results.footprint() + cells * BYTES_PER_CELL
    }

    fn clear(&mut self) {
        self.share = None;
        self.results.clear();
    }
}
