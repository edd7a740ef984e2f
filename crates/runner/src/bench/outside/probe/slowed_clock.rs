//! The probe's clock.
//!
//! The probe concludes things from silence: a program that has not answered in time does not read
//! this form, or holds its output back. On an overloaded machine it may only be waiting for a
//! processor. So the probe's clock runs slow by the machine's load, which lengthens all its waits
//! alike. No reported time comes from this clock.

use crate::bench::clock::{Clock, WallClock};
use std::time::Duration;

pub(super) struct SlowedClock {
    pub(super) wall: WallClock,
    pub(super) slowdown: f64,
}

impl Clock for SlowedClock {
    fn now(&self) -> Duration {
        self.wall.now().div_f64(self.slowdown)
    }
}
