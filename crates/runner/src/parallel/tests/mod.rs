//! No test here depends on how fast the machine is: where threads must overlap, they wait for
//! each other, and only a failure runs into the deadline.

mod first_only;
mod pipeline;
mod solvers;

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

/// Holds each arrival until a number of them have come.
struct Meeting {
    missing: Mutex<usize>,
    arrived: Condvar,
}

impl Meeting {
    fn of(count: usize) -> Self {
        Self { missing: Mutex::new(count), arrived: Condvar::new() }
    }

    fn attend(&self) {
        let mut missing = self.missing.lock().unwrap();
        *missing = missing.saturating_sub(1);
        self.arrived.notify_all();
        let deadline = Duration::from_secs(30);
        let waited = self.arrived.wait_timeout_while(missing, deadline, |missing| *missing > 0);
        assert!(!waited.unwrap().1.timed_out(), "the other threads never came");
    }
}
