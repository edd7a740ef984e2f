//! Hands the puzzles of a latency pass to the threads, for as long as the time allows.
//!
//! `max_time` covers all of a case's work. So no further puzzle starts once the time left is needed
//! for the throughput passes, or for one pass and one more puzzle that times out.
//!
//! A [small sample](SummaryRow::SMALL_SAMPLE) misleads more than a single pass does. So until the
//! sample is larger, or a puzzle has timed out, time is kept for only one pass, unless many were
//! asked for.
//!
//! A puzzle that has started is never dropped. Two things can therefore overrun `max_time`: the
//! first puzzle and the first pass always run, and a puzzle always gets its `timeout` or half of
//! `max_time`, whichever is less.

use super::answer::Answer;
use super::case::Case;
use super::clock::{FOREVER, TimeLimits, nanos};
use super::measurements::{Measurement, Measurements};
use super::pool::Pool;
use super::shuffled::{Entry, Shuffled};
use crate::parallel::threads::lock;
use crate::records::writing::{LockedFolder, write_puzzle_row};
use crate::records::{FolderError, Options, Status, SummaryRow};
use nonet_strategy::Counters;
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// A thread saves its rows this often, or when it has so many. A separate thread for saving would
/// take a processor from one that is being timed.
const SAVE_EVERY: Duration = Duration::from_millis(50);
const MOST_UNSAVED: usize = 8192;

/// How large a sample may grow.
#[derive(Clone, Copy, Debug)]
pub(super) struct SampleLimit {
    /// Time must be left for this many throughput passes.
    pub(super) passes: u32,
    /// Whether one pass will do while the sample is small.
    pub(super) prefers_puzzles: bool,
    /// What a pass is expected to take, as a multiple of its puzzles' latencies.
    pub(super) pass_cost: f64,
    pub(super) puzzles: usize,
}

/// What the threads share.
pub(super) struct Queue<'a> {
    case: &'a Case<'a>,
    folder: Option<&'a LockedFolder>,
    timeout: Duration,
    max_time: Duration,
    limit: SampleLimit,
    /// For each position, whether it was attempted before this queue was made.
    was_attempted: Vec<bool>,
    next_position: AtomicUsize,
    spent_before: Duration,
    started: Duration,
    setup_ns: AtomicU64,
    /// The threads' time on puzzles that were answered, which each pass will take again.
    answering_ns: AtomicU64,
    has_timeouts: AtomicBool,
    measurements: Mutex<Measurements>,
    failure: OnceLock<FolderError>,
}

impl<'a> Queue<'a> {
    /// A queue of the case's puzzles that `measurements` lacks.
    pub(super) fn new(
        case: &'a Case<'a>,
        measurements: Measurements,
        options: &Options,
        limit: SampleLimit,
        folder: Option<&'a LockedFolder>,
    ) -> Self {
        let answered = measurements.iter().filter(|(_, one)| one.status.is_answered());
        let answering_ns = answered.filter_map(|(_, one)| one.ns).fold(0, u64::saturating_add);
        let has_timeouts = measurements.iter().any(|(_, one)| one.status == Status::Timeout);
        Self {
            case,
            folder,
            timeout: options.timeout(),
            max_time: options.max_time(),
            limit,
            was_attempted: (0..measurements.end())
                .map(|at| measurements.get(at).is_some())
                .collect(),
            next_position: AtomicUsize::new(0),
            spent_before: Duration::from_nanos(case.summary.elapsed_ns),
            started: case.pool.clock.now(),
            setup_ns: AtomicU64::new(0),
            answering_ns: AtomicU64::new(answering_ns),
            has_timeouts: AtomicBool::new(has_timeouts),
            measurements: Mutex::new(measurements),
            failure: OnceLock::new(),
        }
    }

    /// Gives `work` a worker on each thread. Returns all the case's measurements, and the time
    /// that it has spent.
    pub(super) fn run(
        self,
        work: impl Fn(&mut Worker<'_>) + Sync,
    ) -> Result<(Measurements, Duration), FolderError> {
        self.case.pool.each(|_| {
            let mut worker = Worker { queue: &self, unsaved: Vec::new(), last_saved: self.started };
            work(&mut worker);
            worker.save();
        });
        let spent = self.spent();
        let measurements = self.measurements.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.failure.into_inner().map_or(Ok((measurements, spent)), Err)
    }

    fn spent(&self) -> Duration {
        let setup = Duration::from_nanos(self.setup_ns.load(Relaxed));
        self.spent_before + self.case.pool.clock.since(self.started + setup)
    }

    fn expected_pass(&self) -> Duration {
        let latencies = self.answering_ns.load(Relaxed) / self.case.pool.threads() as u64;
        Duration::from_nanos((latencies as f64 * self.limit.pass_cost) as u64)
    }

    /// Whether another puzzle can have its full time, and the passes theirs with a margin.
    ///
    /// The choice is made before a puzzle starts. Dropping one because it proved slow would
    /// flatter the strategy.
    fn has_room(&self, pending: Duration) -> bool {
        let pass = self.expected_pass() + pending;
        let taken = self.next_position.load(Relaxed).max(self.was_attempted.len());
        let is_small = (taken as u64) < SummaryRow::SMALL_SAMPLE;
        let (passes, puzzle) =
            match is_small && self.limit.prefers_puzzles && !self.has_timeouts.load(Relaxed) {
                // The next puzzle and its part in the pass are expected to be like the others.
                true => (1, pass * 2 / taken.max(1) as u32),
                false => (self.limit.passes, self.timeout.min(self.max_time / 2)),
            };
        let passes = pass.saturating_mul(passes).saturating_add(pass / 2);
        (self.spent() + pending).saturating_add(passes.max(pass + puzzle)) < self.max_time
    }

    fn take_position(&self) -> Option<usize> {
        let end = self.case.dataset.len().min(self.limit.puzzles);
        std::iter::repeat_with(|| self.next_position.fetch_add(1, Relaxed))
            .take_while(|&position| position < end)
            .find(|&position| self.was_attempted.get(position) != Some(&true))
    }
}

/// Where one thread gets its puzzles and records its answers.
pub(super) struct Worker<'a> {
    queue: &'a Queue<'a>,
    unsaved: Vec<(usize, Attempt)>,
    last_saved: Duration,
}

/// One answer.
pub(super) struct Attempt {
    pub(super) answer: Answer,
    pub(super) counters: Counters,
    pub(super) time: Duration,
    /// If not, `time` is only a share of a longer run, and is never shown as latency.
    pub(super) timed_alone: bool,
}

impl Attempt {
    pub(super) fn new(answer: Answer, time: Duration) -> Self {
        Self { answer, counters: Counters::UNKNOWN, time, timed_alone: true }
    }

    fn measurement(&self) -> Measurement<'_> {
        Measurement::new(&self.answer, self.timed_alone.then(|| nanos(self.time)), self.counters)
    }
}

impl<'a> Worker<'a> {
    pub(super) fn pool(&self) -> &'a Pool<'a> {
        self.queue.case.pool
    }

    pub(super) fn dataset(&self) -> &'a Shuffled {
        self.queue.case.dataset
    }

    /// The next puzzle, unless they or the time have run out. There is always time for the first.
    pub(super) fn next_puzzle(&mut self) -> Option<Entry<'a>> {
        self.next_puzzle_after(Duration::ZERO)
    }

    /// The same, for a thread that holds unanswered puzzles which should take the time `pending`.
    pub(super) fn next_puzzle_after(&mut self, pending: Duration) -> Option<Entry<'a>> {
        let queue = self.queue;
        if queue.case.pool.clock.since(self.last_saved) >= SAVE_EVERY
            || self.unsaved.len() >= MOST_UNSAVED
        {
            self.save();
        }
        let begun = queue.next_position.load(Relaxed) > 0 || !queue.was_attempted.is_empty();
        if queue.failure.get().is_some()
            || self.is_cancelled()
            || (begun && !queue.has_room(pending))
        {
            return None;
        }
        let entry = queue.case.dataset.entry(queue.take_position()?);
        // The order is random, so the cells are fetched from memory now and not inside the clock.
        let marks = entry.puzzle.marks().unwrap_or_default().iter().filter(|set| set.is_empty());
        black_box((entry.puzzle.given_count(), marks.count()));
        Some(entry)
    }

    /// How long a puzzle that starts now may take.
    pub(super) fn allowance(&self) -> Duration {
        let queue = self.queue;
        if queue.max_time == FOREVER {
            return queue.timeout;
        }
        let left = queue.max_time.saturating_sub(queue.spent() + queue.expected_pass());
        queue.timeout.min(left.max(queue.max_time / 2))
    }

    /// Leaves this thread's time in getting ready out of the time allowed.
    pub(super) fn exclude_setup(&self, time: Duration) {
        self.queue.setup_ns.fetch_max(nanos(time), Relaxed);
    }

    /// The time allowed for the whole case, if there is a limit.
    pub(super) fn max_time(&self) -> Option<Duration> {
        Some(self.queue.max_time).filter(|&time| time < FOREVER)
    }

    /// Whether the time allowed is wholly gone.
    pub(super) fn is_overdue(&self) -> bool {
        self.queue.spent() >= self.queue.max_time
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.queue.case.pool.cancel.is_cancelled()
    }

    /// An answer that ended after the run was cancelled is dropped, to be tried again on resuming.
    pub(super) fn record(&mut self, entry: Entry<'_>, attempt: Attempt) {
        if self.is_cancelled() {
            return;
        }
        if attempt.answer.status.is_answered() {
            self.queue.answering_ns.fetch_add(nanos(attempt.time), Relaxed);
        } else if attempt.answer.status == Status::Timeout {
            self.queue.has_timeouts.store(true, Relaxed);
        }
        self.unsaved.push((entry.position, attempt));
    }

    fn save(&mut self) {
        let queue = self.queue;
        let text = queue.folder.map(|folder| (folder, self.unsaved_text()));
        // The lock also keeps two threads' rows from being mixed in the file.
        let mut measurements = lock(&queue.measurements);
        if let Some((folder, text)) = text.filter(|_| queue.failure.get().is_none())
            && let Err(error) = folder.append_puzzles(&text)
        {
            queue.failure.get_or_init(|| error);
        }
        for (position, attempt) in self.unsaved.drain(..) {
            measurements.set(position, attempt.measurement());
        }
        self.last_saved = queue.case.pool.clock.now();
    }

    fn unsaved_text(&self) -> Vec<u8> {
        let (mut text, mut row) = (Vec::new(), self.queue.case.summary.blank_puzzle_row());
        for (position, attempt) in &self.unsaved {
            self.queue.case.write_row(*position, attempt.measurement(), &mut row);
            write_puzzle_row(&mut text, &row, row.carried.len());
        }
        text
    }
}
