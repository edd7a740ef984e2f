use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The system would not start the threads.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot start {threads} threads: {reason}; ask for fewer")]
pub struct ThreadError {
    threads: usize,
    reason: String,
}

/// Exactly `threads` threads, where rayon would quietly start fewer.
///
/// # Errors
/// If they cannot all be started.
pub fn pool(threads: usize) -> Result<ThreadPool, ThreadError> {
    let reason = match ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) if pool.current_num_threads() == threads => return Ok(pool),
        Ok(_) => "that is too many".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(ThreadError { threads, reason })
}

/// The threads that join the calling one to make `threads`. `None` if it works alone.
pub(super) fn others(threads: NonZeroUsize) -> Result<Option<ThreadPool>, ThreadError> {
    let threads = threads.get();
    let others = (threads > 1).then(|| pool(threads - 1)).transpose();
    others.map_err(|error| ThreadError { threads, ..error })
}

/// Locks even after a panic on another thread, which the scope that joins them passes on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
