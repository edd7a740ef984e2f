use super::clock::Clock;
use super::machine;
use crate::parallel::{ThreadError, threads};
use nonet_strategy::CancelFlag;
use rayon::ThreadPool;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

/// The threads for one thread count, with the clock and the flag that they all watch.
pub(super) struct Pool<'a> {
    /// `None` where no thread can start, as in WebAssembly. The caller's thread then does the work.
    pool: Option<ThreadPool>,
    pub(super) clock: &'a dyn Clock,
    pub(super) cancel: CancelFlag,
}

/// The time that a pool took over some work.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timing {
    /// From the first thread's start to the last thread's end.
    pub(super) wall: Duration,
    /// Each thread's time from its start to its end, added up.
    pub(super) busy: Duration,
    /// How much of `busy` went in waiting for a processor.
    pub(super) queued: Option<Duration>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        threads: usize,
        clock: &'a dyn Clock,
        cancel: CancelFlag,
    ) -> Result<Self, ThreadError> {
        let pool = match threads::pool(threads) {
            Err(_) if threads == 1 => None,
            pool => Some(pool?),
        };
        Ok(Self { pool, clock, cancel })
    }

    pub(super) fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work` once on each thread, giving it the thread's number.
    pub(super) fn each<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let Some(pool) = &self.pool else { return vec![work(0)] };
        pool.broadcast(|thread| work(thread.index()))
    }

    /// Shares untimed work among the threads.
    pub(super) fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> U + Sync,
    ) -> Vec<U> {
        let Some(pool) = &self.pool else { return items.iter().map(work).collect() };
        pool.install(|| items.par_iter().map(&work).collect())
    }

    /// Like [`each`](Self::each), timed. The clock starts once all the threads are awake.
    pub(super) fn time_each<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> (Timing, Vec<T>) {
        let awake = AtomicUsize::new(0);
        let runs = self.each(|thread| {
            awake.fetch_add(1, Ordering::Relaxed);
            // A blocking barrier would put them back to sleep.
            while awake.load(Ordering::Relaxed) < self.threads() {
                thread::yield_now();
            }
            let queued_before = self.clock.queued();
            let start = self.clock.now();
            let result = work(thread);
            let end = self.clock.now();
            let queued = self.clock.queued().zip(queued_before);
            (start..end, queued.map(|(after, before)| after.saturating_sub(before)), result)
        });
        let times = || runs.iter().map(|(time, ..)| time);
        let start = times().map(|time| time.start).min().unwrap_or_default();
        let timing = Timing {
            wall: times().map(|time| time.end - start).max().unwrap_or_default(),
            busy: times().map(|time| time.end - time.start).sum(),
            queued: runs.iter().map(|(_, queued, _)| *queued).sum(),
        };
        (
            timing.with_idle_threads(self.threads() as u32),
            runs.into_iter().map(|(.., result)| result).collect(),
        )
    }

    /// The share of a processor that the threads get just now, if the system tells. An outside
    /// solver's own waits are lost when it ends, so this stands in for them.
    pub(super) fn cpu_share_now(&self) -> Option<f64> {
        // Several of the system's time slices, since a thread that has just woken goes first.
        const GAUGES: usize = 30;
        self.clock.queued()?;
        let look = || self.time_each(|_| (0..GAUGES).for_each(|_| machine::gauge())).0.cpu_share();
        // One short look can meet a passing task. A busy machine is busy in each of three.
        let first = look()?;
        let others = if first < 0.95 { 2 } else { 0 };
        Some((0..others).filter_map(|_| look()).fold(first, f64::max))
    }

    /// The mean time that a thread needs for the [gauge](machine::gauge), while all run it.
    pub(super) fn gauge(&self) -> Duration {
        let (timing, _) = self.time_each(|_| machine::gauge());
        timing.busy.saturating_sub(timing.queued.unwrap_or_default()) / self.threads() as u32
    }
}

impl Timing {
    /// A thread that waited for a processor ends late, while the others stand idle, so their idle
    /// time counts as waiting too. Idle time beyond what that can explain comes of unevenly shared
    /// work, and does not count.
    fn with_idle_threads(self, threads: u32) -> Self {
        let Some(queued) = self.queued else { return self };
        let idle = (self.wall * threads).saturating_sub(self.busy).min(queued * (threads - 1));
        Self { busy: self.busy + idle, queued: Some(queued + idle), ..self }
    }

    pub(super) fn followed_by(self, next: Self) -> Self {
        Self {
            wall: self.wall + next.wall,
            busy: self.busy + next.busy,
            queued: self.queued.zip(next.queued).map(|(first, second)| first + second),
        }
    }

    pub(super) fn cpu_share(self) -> Option<f64> {
        let queued = self.queued.filter(|_| !self.busy.is_zero())?;
        Some(self.busy.saturating_sub(queued).div_duration_f64(self.busy))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_threads_lower_the_cpu_share_only_if_another_was_kept_waiting() {
        let share = |queued| {
            let [wall, busy, queued] = [100, 140, queued].map(Duration::from_secs);
            Timing { wall, busy, queued: Some(queued) }.with_idle_threads(2).cpu_share()
        };
        assert_eq!((share(0), share(90)), (Some(1.0), Some(0.25)));
    }
}
