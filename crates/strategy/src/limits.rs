use crate::{Deadline, End, Flow, Threads, Trace};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Stops searches from another thread. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct CancelFlag {
    is_raised: Arc<AtomicBool>,
    expiry: Deadline,
}

impl CancelFlag {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that has this flag to stop. It stays raised.
    pub fn cancel(&self) {
        self.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.is_raised.load(Ordering::Relaxed) || self.expiry.has_passed()
    }

    /// A clone that also counts as raised once `time` has passed. That bounds any number of searches
    /// together, where a [time limit](Limits::with_timeout) bounds each.
    #[must_use]
    pub fn expiring_after(&self, time: Duration) -> Self {
        Self { is_raised: Arc::clone(&self.is_raised), expiry: Deadline::after(Some(time)) }
    }
}

/// When a search stops early. A solver notices the time limit and the flag within 50 ms.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    solutions: Option<u64>,
    timeout: Option<Duration>,
    cancel: Option<CancelFlag>,
    trace: Option<Trace>,
    threads: Option<Threads>,
}

impl Limits {
    /// No limit: the search visits every solution.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops at `limit` solutions: 1 finds the first, 2 proves uniqueness, and 0 is no limit.
    pub fn solutions(limit: u64) -> Self {
        Self::none().with_solutions(limit)
    }

    /// Replaces the limit on solutions. 0 is no limit.
    pub fn with_solutions(mut self, limit: u64) -> Self {
        self.solutions = (limit != 0).then_some(limit);
        self
    }

    /// Replaces the time allowed for each puzzle, set-up included.
    pub fn with_timeout(mut self, timeout: impl Into<Option<Duration>>) -> Self {
        self.timeout = timeout.into();
        self
    }

    /// Also stops when `flag` is raised.
    pub fn with_cancel(mut self, flag: CancelFlag) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Also notes each step in `trace`, and stops when that is full.
    pub fn with_trace(mut self, trace: Trace) -> Self {
        self.trace = Some(trace);
        self
    }

    /// Lets a strategy [race](crate::Search::race) those of `threads` that are idle against its own
    /// search of a hard puzzle. The caller [counts](Threads::occupy) its own thread as working.
    pub fn with_threads(mut self, threads: impl Into<Option<Threads>>) -> Self {
        self.threads = threads.into();
        self
    }

    pub(crate) fn threads(&self) -> Option<&Threads> {
        self.threads.as_ref()
    }

    #[inline]
    pub(crate) fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }

    /// The number of solutions to stop at: at least 1, and `u64::MAX` for no limit.
    #[inline]
    pub fn max_solutions(&self) -> u64 {
        self.solutions.unwrap_or(u64::MAX)
    }

    /// The time allowed for each puzzle.
    #[inline]
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// Whether the cancel flag is raised.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelFlag::is_cancelled)
    }

    /// Starts one puzzle's clock, for an engine that polls from a callback that must own its
    /// data. Other solvers call [`Search::work`](crate::Search::work).
    pub fn watch(&self) -> Watch {
        Watch { deadline: self.deadline(), cancel: self.cancel.clone() }
    }

    /// Gives `searches` limits whose time bounds all of them together, and says how they ended. If
    /// they return `Continue`, they are [exhausted](End::Exhausted).
    pub fn for_all_searches(&self, searches: impl FnOnce(&Self) -> Flow) -> End {
        let mut shared = self.clone().with_timeout(None);
        if self.timeout.is_some() {
            let flag = shared.cancel.get_or_insert_default();
            flag.expiry = flag.expiry.or_earlier(self.deadline());
        }
        match searches(&shared).break_value().unwrap_or(End::Exhausted) {
            End::Cancelled if !self.is_cancelled() => End::Timeout,
            end => end,
        }
    }

    /// When a search that starts now must end.
    #[inline]
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout)
    }
}

/// The deadline and cancel flag of one running search.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    deadline: Deadline,
    cancel: Option<CancelFlag>,
}

impl Watch {
    /// Why the search must stop now, if it must.
    pub fn interruption(&self) -> Option<End> {
        interruption(self.cancel.as_ref().is_some_and(CancelFlag::is_cancelled), self.deadline)
    }
}

pub(crate) fn interruption(cancelled: bool, deadline: Deadline) -> Option<End> {
    if cancelled {
        return Some(End::Cancelled);
    }
    deadline.has_passed().then_some(End::Timeout)
}
