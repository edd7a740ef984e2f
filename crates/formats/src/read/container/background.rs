//! The libraries for containers want to drive their own loops, so one thread unpacks while the
//! caller's reads. A browser has no threads, so there all is unpacked before any of it is read.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

#[cfg(target_arch = "wasm32")]
pub(super) use mpsc::Sender;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use mpsc::SyncSender as Sender;

/// A channel whose sender waits once it is `bound` messages ahead.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn channel<T>(bound: usize) -> (Sender<T>, Receiver<T>) {
    mpsc::sync_channel(bound)
}

/// The receiver starts only when the sender has ended, so the sender must never wait.
#[cfg(target_arch = "wasm32")]
pub(super) fn channel<T>(_bound: usize) -> (Sender<T>, Receiver<T>) {
    mpsc::channel()
}

/// Returns the thread that does the `work`, or none if it is done already.
pub(super) fn start(work: impl FnOnce() + Send + 'static) -> io::Result<Option<JoinHandle<()>>> {
    if cfg!(target_arch = "wasm32") {
        work();
        return Ok(None);
    }
    thread::Builder::new().name("container".to_owned()).spawn(work).map(Some)
}
