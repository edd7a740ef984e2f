//! Letting other Python threads run, and Ctrl-C through, during a long call.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So work that comes in
//! small steps asks between them, with [`Signals`]. A search may never pause, so it is
//! [`interruptible`]: it gets a thread of its own, and the caller's does the asking.

use nonet::strategy::CancelFlag;
use pyo3::prelude::*;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Too short for a person to notice, and long enough to take no time from other threads.
pub(crate) const INTERVAL: Duration = Duration::from_millis(20);

/// Asks about signals at most once an [`INTERVAL`].
#[derive(Debug)]
pub(crate) struct Signals {
    last: Instant,
}

impl Signals {
    pub(crate) fn new() -> Self {
        Self { last: Instant::now() }
    }

    /// For work that has released the interpreter's lock.
    pub(crate) fn check(&mut self) -> PyResult<()> {
        if self.last.elapsed() < INTERVAL {
            return Ok(());
        }
        let checked = Python::attach(|py| py.check_signals());
        self.last = Instant::now();
        checked
    }

    /// For work that needs the lock, and so must also offer it to others.
    pub(crate) fn release_and_check(&mut self, py: Python<'_>) -> PyResult<()> {
        if self.last.elapsed() < INTERVAL { Ok(()) } else { py.detach(|| self.check()) }
    }
}

/// Runs `work` without the interpreter's lock, and raises its flag if a signal handler raises.
///
/// No thread outlives the call, so a process that forks, as data loaders do, loses none.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&CancelFlag) -> T + Send,
) -> PyResult<T> {
    let cancel = &CancelFlag::new();
    let (running, mut ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            work(cancel)
        })?;
        let mut signal = Ok(());
        while signal.is_ok() && is_running_after_a_wait(py, &mut ended) {
            signal = py.check_signals().inspect_err(|_| cancel.cancel());
        }
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        signal.map(|()| result)
    })
}

/// Waits an [`INTERVAL`] for a thread to end, which it shows by dropping the sender of `ended`.
pub(crate) fn is_running_after_a_wait(py: Python<'_>, ended: &mut Receiver<()>) -> bool {
    py.detach(move || ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout))
}
