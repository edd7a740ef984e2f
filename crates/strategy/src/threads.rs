//! Keeping count of the threads that are at work, so that a hard puzzle can have the idle ones.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A number of threads that may work at once, and how many do. Clones share the count.
#[derive(Clone, Debug)]
pub struct Threads {
    most: NonZeroUsize,
    busy: Arc<AtomicUsize>,
}

impl Threads {
    /// So many, of which none is at work yet.
    pub fn new(most: NonZeroUsize) -> Self {
        Self { most, busy: Arc::default() }
    }

    /// Counts one more as working, even if none was idle.
    pub fn occupy(&self) -> Busy {
        self.busy.fetch_add(1, Relaxed);
        Busy(Arc::clone(&self.busy))
    }

    /// Counts one more as working, if one is idle.
    pub fn occupy_if_idle(&self) -> Option<Busy> {
        let one_more = |busy: usize| (busy < self.most.get()).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, one_more).ok()?;
        Some(Busy(Arc::clone(&self.busy)))
    }

    /// Whether more are working than should be.
    pub fn is_crowded(&self) -> bool {
        self.busy.load(Relaxed) > self.most.get()
    }
}

/// Counts a thread as working until it is dropped.
#[derive(Debug)]
#[must_use]
pub struct Busy(Arc<AtomicUsize>);

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
