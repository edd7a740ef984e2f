//! The keywords that every search takes. Each call of the package makes its own.

use crate::failure::value_error;
use crate::interrupt::interruptible;
use nonet::runner::parallel::ThreadError;
use nonet::strategy::Strategy;
use nonet_jobs::{Driver, MAX_THREADS, all_cores};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

#[pyclass(frozen, module = "nonet._native")]
#[derive(Debug)]
pub(crate) struct Settings {
    /// The strategy as it was written.
    pub(crate) spec: String,
    pub(crate) strategy: Box<dyn Strategy>,
    /// `None` is all cores. Counting them reads files, so it waits until threads are needed.
    threads: Option<NonZeroUsize>,
    /// Zero is no limit.
    pub(crate) timeout: Option<Duration>,
    /// Whether the call has tried the [short cut](crate::quick), which it does only once.
    pub(crate) has_tried_short_cut: AtomicBool,
}

#[pymethods]
impl Settings {
    #[new]
    fn new(strategy: String, threads: Option<i64>, timeout: Option<f64>) -> PyResult<Self> {
        Ok(Self {
            strategy: nonet::strategy(&strategy).map_err(value_error)?,
            spec: strategy,
            threads: thread_count(threads.unwrap_or(0))?,
            timeout: time_limit("timeout", timeout)?,
            has_tried_short_cut: AtomicBool::new(false),
        })
    }
}

impl Settings {
    /// Runs `work` with a driver that Ctrl-C cancels, and without the interpreter's lock.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Driver<'_>) -> anyhow::Result<T> + Send,
    ) -> PyResult<T> {
        let (strategy, timeout) = (self.strategy.as_ref(), self.timeout);
        let threads = self.threads.unwrap_or_else(recent_cores);
        interruptible(py, |cancel| {
            work(&Driver { strategy, threads, timeout, cancel: cancel.clone(), monitor: &() })
        })?
        .map_err(|error| match error.is::<ThreadError>() {
            true => PyRuntimeError::new_err(error.to_string()),
            false => value_error(format_args!("{error:#}")),
        })
    }
}

/// How many cores there were a moment ago. Counting them takes longer than a small call's work.
fn recent_cores() -> NonZeroUsize {
    thread_local!(static LAST: Cell<Option<(Instant, NonZeroUsize)>> = const { Cell::new(None) });
    let recent = LAST.get().filter(|(time, _)| time.elapsed() < Duration::from_millis(100));
    let (time, cores) = recent.unwrap_or_else(|| (Instant::now(), all_cores()));
    LAST.set(Some((time, cores)));
    cores
}

/// 0 gives `None`, for all cores.
pub(crate) fn thread_count(threads: i64) -> PyResult<Option<NonZeroUsize>> {
    match usize::try_from(threads) {
        Ok(threads @ ..=MAX_THREADS) => Ok(NonZeroUsize::new(threads)),
        _ => Err(value_error(format_args!(
            "threads is {threads}; give a number from 1 to {MAX_THREADS}, or 0 for all cores"
        ))),
    }
}

/// 0 is no limit, as on the command line.
pub(crate) fn time_limit(keyword: &str, seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        None => Ok(None),
        Some(0.0) => Ok(Some(Duration::ZERO)),
        // Too short a time must not round to no limit. Too long a one may.
        Some(seconds) if seconds > 0.0 => {
            Ok(Some(Duration::try_from_secs_f64(seconds.max(1e-9)).unwrap_or_default()))
        }
        Some(seconds) => Err(value_error(format_args!(
            "{keyword} is {seconds}; give a number of seconds, or None for no limit"
        ))),
    }
}
