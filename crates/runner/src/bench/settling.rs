//! Whether an outside solver's lap is long enough for its time to have settled.
//!
//! A runtime that compiles as it goes starts slowly in every pass. To measure what that costs, a
//! new copy solves a part of the lap, and another solves the same puzzles twice over. The
//! difference is their time once the program is warm, and the rest of the first copy's time is its
//! warm-up.

use super::executor::{Pass, PassError};
use super::turn::{Turn, ns_per_puzzle};
use super::workload::Workload;
use std::time::Duration;

/// A lap grows until the warm-up is no more than this share of it. The warm-up may go on beyond the
/// puzzles that measure it, so this leaves a margin.
const GOOD_SHARE: f64 = 0.05;

/// If time runs out with the share still over this, the row says that it never settled.
const WORST_SHARE: f64 = 0.12;

/// The warm-up is measured on a half, a quarter or an eighth of a lap's puzzles: the largest part
/// that is quick to run. A very small part might end before the program is warm, and so hide the
/// warm-up.
const PARTS: [usize; 3] = [2, 4, 8];

/// A measurement that takes no longer than this is made even if the time allowed is gone.
const SHORT_CHECK: Duration = Duration::from_millis(500);

/// Two runs differ by this much for no reason, so a shorter warm-up counts as none.
const NOISE: Duration = Duration::from_millis(8);

/// A lap grows by no more than this factor at once, so that a false alarm costs little.
const MOST_GROWTH: usize = 8;

/// No lap grows beyond this time, or this many cells.
const LONGEST_LAP: Duration = Duration::from_secs(20);
const MOST_CELLS: usize = 64 << 20;

impl<'a> Turn<'_, 'a> {
    /// Adds replicas to a `workload` that took this `lap`, for as long as its warm-up matters and
    /// there is time. Notes whether the time has [settled](Self::is_settled).
    pub(super) fn settle(
        &mut self,
        mut workload: Workload<'a>,
        mut lap: Pass,
    ) -> (Workload<'a>, Pass) {
        let Some(mut warm_up) = self.warm_up(&workload, lap) else { return (workload, lap) };
        loop {
            let time = lap.timing.wall;
            let share = warm_up.div_duration_f64(time);
            self.is_settled = Some(share <= WORST_SHARE);
            let longest = (self.time_left() / 2).min(LONGEST_LAP);
            let fit = (longest.div_duration_f64(time) as usize).min(MOST_CELLS / workload.cells);
            let growth = ((share / GOOD_SHARE).ceil() as usize).next_power_of_two();
            let growth = growth.min(fit).min(MOST_GROWTH);
            if growth < 2 {
                return (workload, lap);
            }
            let larger = self.workload(workload.copies() << growth.ilog2());
            // Replicas that are slower than the puzzles are no gain.
            let slowest = ns_per_puzzle(&workload, lap);
            let expected = self.last_cost + time * growth as u32;
            let Ok(longer) = self.lap_within(&larger, expected, slowest) else {
                return (workload, lap);
            };
            if ns_per_puzzle(&larger, longer) > slowest * (1.0 - GOOD_SHARE) {
                // A longer lap gained little, so the warm-up was small, or was the machine's noise.
                self.is_settled = Some(true);
                return (larger, longer);
            }
            (workload, lap) = (larger, longer);
            warm_up = warm_up.max(self.warm_up(&workload, lap).unwrap_or_default());
        }
    }

    /// `None` if there is no time to measure it.
    fn warm_up(&mut self, workload: &Workload<'a>, lap: Pass) -> Option<Duration> {
        let size =
            |part: usize| (workload.len() / part).max(self.case.pool.threads()).min(workload.len());
        let expected =
            |size: usize| lap.timing.wall.mul_f64(3.0 * size as f64 / workload.len() as f64);
        let [quick @ .., least] = PARTS.map(size);
        let size = quick.into_iter().find(|&size| expected(size) <= SHORT_CHECK).unwrap_or(least);
        if expected(size) > (self.time_left() / 2).max(SHORT_CHECK) {
            return None;
        }
        let (cost, limit) = (self.last_cost, self.time_limit(workload));
        let mut time = |times| -> Result<Duration, PassError> {
            Ok(self.lap(&workload.start(size, times), limit)?.timing.wall)
        };
        let mut measure =
            || time(1).and_then(|once| Ok((once * 2).saturating_sub(time(2)?).min(once)));
        let mut warm_up = measure();
        // Noise can pass for a warm-up, but seldom twice.
        if let Ok(first) = warm_up
            && first > lap.timing.wall.mul_f64(GOOD_SHARE)
            && expected(size) <= SHORT_CHECK
        {
            warm_up = measure().map(|second| second.min(first));
        }
        self.last_cost = cost;
        warm_up.ok().map(|time| if time < NOISE { Duration::ZERO } else { time })
    }
}
