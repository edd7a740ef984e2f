//! Each thread reads a chunk in its turn, works on it alone, and hands in what it made. Whoever
//! hands in the product that is due writes it, with any later ones that are waiting. So a chunk
//! stays in the cache of the core that read it, and no thread exists only to read or write.

use super::pace::Pace;
use super::threads::{self, ThreadError, lock};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem, thread};
use web_time::Instant;

/// How far the other threads may run ahead of a slow chunk, in bytes of products waiting.
const MAX_WAITING_BYTES: usize = 16 << 20;

/// What a [`pipeline`] makes of a chunk.
pub trait Product: Default + Send {
    /// The bytes of memory that it holds, which bound how many may wait for their turn.
    fn footprint(&self) -> usize;

    /// Empties it for the next chunk, keeping its memory.
    fn clear(&mut self);

    /// Whether it has grown so large that a worker should [flush](Outlet::flush) it.
    fn is_full(&self) -> bool {
        false
    }
}

impl<T: Send> Product for Vec<T> {
    fn footprint(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}

/// Works through a stream on `threads` threads, and writes the results in the stream's order.
///
/// - `read(chunk, size)` refills `chunk` with at least one item and about `size` units of input,
///   and returns how many units it took, or `None` at the end. The unit is the caller's choice.
///   `size` starts at 1 and grows while chunks are done quickly; `read` should put a cap on it.
/// - `worker()` runs once on each thread, and returns the function that works on its chunks.
/// - `write` gets each product in order, as soon as all the earlier ones are written.
///
/// Memory does not grow with the stream. With one thread, all of it runs on the caller's.
///
/// ```
/// use nonet_runner::parallel::{Outlet, ThreadError, pipeline};
///
/// let (mut numbers, mut squares) = (1..=1000_u64, Vec::new());
/// pipeline(
///     4.try_into()?,
///     |chunk: &mut Vec<u64>, size| {
///         chunk.clear();
///         chunk.extend(numbers.by_ref().take(size));
///         Ok::<_, ThreadError>((!chunk.is_empty()).then_some(chunk.len()))
///     },
///     || |chunk: &mut Vec<u64>, mut outlet: Outlet<Vec<u64>>| {
///         outlet.product().extend(chunk.iter().map(|number| number * number));
///     },
///     |product| Ok(squares.extend_from_slice(product)),
/// )?;
/// assert!(squares.into_iter().eq((1..=1000).map(|number| number * number)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The error of `write`, which ends the run; or else that of `read`, after everything read before
/// it is written; or that the threads could not start.
pub fn pipeline<C, P, W, E>(
    threads: NonZeroUsize,
    read: impl FnMut(&mut C, usize) -> Result<Option<usize>, E> + Send,
    worker: impl Fn() -> W + Sync,
    mut write: impl FnMut(&mut P) -> Result<(), E> + Send,
) -> Result<(), E>
where
    C: Default,
    P: Product,
    W: FnMut(&mut C, Outlet<'_, P>),
    E: From<ThreadError> + Send,
{
    let source = Mutex::new(Source { read, chunks: 0, end: None });
    let mut written = Ok(());
    let mut write_or_stop = |product: &mut P| {
        written = write(product);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let sink = Sink::new(&mut write_or_stop, threads);
    let work = || {
        let _guard = StopOnPanic(&sink);
        let (mut work, mut chunk, mut pace) = (worker(), C::default(), Pace::new(threads));
        let mut product = P::default();
        while sink.wait_for_room().is_continue() {
            let Some((number, size)) = lock(&source).take(&mut chunk, pace.size()) else { break };
            let start = Instant::now();
            let write = |product: &mut P| sink.write_in_turn(number, product);
            let is_due = || lock(&sink.queue).due == number;
            work(&mut chunk, Outlet { product: &mut product, write: &write, is_due: &is_due });
            pace.record(size, start.elapsed());
            sink.hand_in(number, &mut product);
        }
    };
    match threads::others(threads)? {
        None => work(),
        Some(pool) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| work());
            work();
        }),
    }
    drop(sink);
    written.and(lock(&source).end.take().unwrap_or(Ok(())))
}

/// Where a worker puts what it makes of one chunk.
pub struct Outlet<'a, P> {
    product: &'a mut P,
    write: &'a dyn Fn(&mut P) -> ControlFlow<()>,
    is_due: &'a dyn Fn() -> bool,
}

impl<P: Product> Outlet<'_, P> {
    /// The product so far. It starts empty.
    #[inline]
    pub fn product(&mut self) -> &mut P {
        self.product
    }

    /// Whether every earlier chunk is written, so that [`flush`](Self::flush) would not wait.
    pub fn is_due(&self) -> bool {
        (self.is_due)()
    }

    /// Waits until every earlier chunk is written, then writes the product so far and empties it.
    /// This keeps memory constant when one chunk makes any amount. Breaks if the run has failed.
    pub fn flush(&mut self) -> ControlFlow<()> {
        let flow = (self.write)(self.product);
        self.product.clear();
        flow
    }
}

impl<P> fmt::Debug for Outlet<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outlet").finish_non_exhaustive()
    }
}

struct Source<R, E> {
    read: R,
    chunks: u64,
    end: Option<Result<(), E>>,
}

impl<R, E> Source<R, E> {
    /// Fills `chunk`, and returns its number and size.
    fn take<C>(&mut self, chunk: &mut C, size: usize) -> Option<(u64, usize)>
    where
        R: FnMut(&mut C, usize) -> Result<Option<usize>, E>,
    {
        if self.end.is_some() {
            return None;
        }
        match (self.read)(chunk, size) {
            Ok(Some(size)) => {
                self.chunks += 1;
                Some((self.chunks - 1, size))
            }
            end => {
                self.end = Some(end.map(|_| ()));
                None
            }
        }
    }
}

type Write<'w, P> = &'w mut (dyn FnMut(&mut P) -> ControlFlow<()> + Send);

struct Sink<'w, P> {
    /// Locked only by the thread whose chunk is due, so handing in never waits for a write.
    write: Mutex<Write<'w, P>>,
    queue: Mutex<Queue<P>>,
    advanced: Condvar,
    max_spares: usize,
}

#[derive(Default)]
struct Queue<P> {
    /// The number of the first chunk that is not yet wholly written.
    due: u64,
    waiting: BTreeMap<u64, P>,
    waiting_bytes: usize,
    /// Written products, whose memory is still mapped.
    spares: Vec<P>,
    stopped: bool,
}

impl<'w, P: Product> Sink<'w, P> {
    fn new(write: Write<'w, P>, threads: NonZeroUsize) -> Self {
        Self {
            write: Mutex::new(write),
            queue: Mutex::default(),
            advanced: Condvar::new(),
            max_spares: 2 * threads.get(),
        }
    }

    fn wait_for_room(&self) -> ControlFlow<()> {
        self.wait_until(|queue| queue.waiting_bytes < MAX_WAITING_BYTES)
    }

    fn write_in_turn(&self, number: u64, product: &mut P) -> ControlFlow<()> {
        self.wait_until(|queue| queue.due == number)?;
        let flow = (lock(&self.write))(product);
        if flow.is_break() {
            self.stop();
        }
        flow
    }

    /// Writes the finished product of chunk `number` or leaves it waiting. Either way, `product`
    /// is an empty one afterwards.
    fn hand_in(&self, mut number: u64, product: &mut P) {
        let mut queue = lock(&self.queue);
        if queue.due != number {
            let finished = mem::replace(product, queue.spares.pop().unwrap_or_default());
            queue.waiting_bytes += weight(&finished);
            queue.waiting.insert(number, finished);
            return;
        }
        drop(queue);
        while self.write_in_turn(number, product).is_continue() {
            product.clear();
            number += 1;
            let mut queue = self.advance_to(number);
            let Some(next) = queue.waiting.remove(&number) else { return };
            queue.waiting_bytes -= weight(&next);
            let spare = mem::replace(product, next);
            if queue.spares.len() < self.max_spares {
                queue.spares.push(spare);
            }
        }
    }

    fn advance_to(&self, number: u64) -> MutexGuard<'_, Queue<P>> {
        let mut queue = lock(&self.queue);
        queue.due = number;
        self.advanced.notify_all();
        queue
    }

    fn wait_until(&self, ready: impl Fn(&Queue<P>) -> bool) -> ControlFlow<()> {
        let waited =
            self.advanced.wait_while(lock(&self.queue), |queue| !queue.stopped && !ready(queue));
        let stopped = waited.unwrap_or_else(PoisonError::into_inner).stopped;
        if stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn stop(&self) {
        lock(&self.queue).stopped = true;
        self.advanced.notify_all();
    }
}

/// Even an empty product takes a place in the queue.
fn weight<P: Product>(product: &P) -> usize {
    product.footprint() + 2 * size_of::<(u64, P)>()
}

/// Releases the threads that would wait for ever for the chunk of one that panicked.
struct StopOnPanic<'a, 'w, P: Product>(&'a Sink<'w, P>);

impl<P: Product> Drop for StopOnPanic<'_, '_, P> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}
