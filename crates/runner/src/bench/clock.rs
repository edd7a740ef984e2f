use super::machine;
use crate::records::Options;
use std::time::Duration;
use web_time::Instant;

/// The source of every measurement, so that tests can decide what things cost.
pub(super) trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// How long the calling thread has waited for a processor so far, if that is known.
    fn queued(&self) -> Option<Duration> {
        None
    }

    fn since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }
}

/// The system's monotonic clock.
pub(super) struct WallClock(Instant);

impl WallClock {
    pub(super) fn new() -> Self {
        Self(Instant::now())
    }
}

impl Clock for WallClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn queued(&self) -> Option<Duration> {
        machine::time_queued()
    }
}

/// Stands for no limit. Sums and small multiples of it do not overflow.
pub(super) const FOREVER: Duration = Duration::from_nanos(u64::MAX);

/// A run's limits as durations, with [`FOREVER`] for none.
pub(super) trait TimeLimits {
    fn timeout(&self) -> Duration;
    fn max_time(&self) -> Duration;
}

impl TimeLimits for Options {
    fn timeout(&self) -> Duration {
        bound(self.timeout_ns)
    }

    fn max_time(&self) -> Duration {
        bound(self.max_time_ns)
    }
}

fn bound(ns: Option<u64>) -> Duration {
    ns.filter(|&ns| ns > 0).map_or(FOREVER, Duration::from_nanos)
}

pub(super) fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

/// Now, in UTC, as RFC 3339 writes it.
pub(super) fn date_and_time() -> String {
    // In WebAssembly, web_time's `SystemTime` is not the standard one that humantime takes.
    let since_epoch = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
    humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + since_epoch).to_string()
}
