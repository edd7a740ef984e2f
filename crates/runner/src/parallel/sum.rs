//! One count, as the sum over a puzzle's parts.
//!
//! A search tells its count only when it ends. So that the threads reach a limit together, rather
//! than each on its own, a part is counted only up to a share of the limit. If the total falls
//! short, the parts that reached their share are split further and counted again in a new round.

use super::split::{Part, split};
use super::threads::lock;
use nonet_grid::PuzzleView;
use nonet_strategy::{CancelFlag, Counters, End, Limits, Outcome, Solver, Watch};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{mem, thread, time::Duration, vec};

/// Parts differ widely in size, so only many of them keep every thread busy to the end.
const PARTS_PER_THREAD: usize = 64;
/// A share shrinks by at most this factor, so that a round has parts enough to reach the limit.
const SMALLEST_SHARE_DIVISOR: u64 = 16;
const WATCH_INTERVAL: Duration = Duration::from_millis(5);

pub(super) struct Sum<'a> {
    puzzle: PuzzleView<'a>,
    limit: u64,
    threads: usize,
    /// Stops the parts in hand once the answer is known, or can no longer be.
    over: CancelFlag,
    state: Mutex<SumState>,
}

struct SumState {
    todo: vec::IntoIter<Part>,
    share: u64,
    /// Parts that reached their share in this round, and the solutions seen in them.
    capped: Vec<Part>,
    in_capped: u64,
    /// Solutions in parts that will not be searched again.
    settled: u64,
    /// The most that an earlier round found, some of which this round has yet to find again.
    found_before: u64,
    counters: Counters,
    cut_short: Option<End>,
}

impl SumState {
    fn found(&self) -> u64 {
        self.settled.saturating_add(self.in_capped)
    }

    /// Shares shrink as the limit nears, since the work in hand is lost when it is reached.
    fn next_share(&self, limit: u64, threads: usize) -> u64 {
        let missing = limit - self.found();
        let fair = missing / (2 * threads as u64);
        fair.clamp(self.share.div_ceil(SMALLEST_SHARE_DIVISOR), self.share).min(missing)
    }
}

impl<'a> Sum<'a> {
    pub(super) fn new(puzzle: PuzzleView<'a>, limit: u64, threads: NonZeroUsize) -> Self {
        let state = SumState {
            todo: vec::IntoIter::default(),
            share: limit.div_ceil(8 * threads.get() as u64),
            capped: vec![Part::default()],
            in_capped: 0,
            settled: 0,
            found_before: 0,
            counters: Counters::new(0, 0),
            cut_short: None,
        };
        let (threads, state) = (threads.get(), Mutex::new(state));
        Self { puzzle, limit, threads, over: CancelFlag::new(), state }
    }

    /// Runs `rounds`, stopping the parts when `watch` says so, and returns the total.
    pub(super) fn within(&self, watch: Watch, rounds: impl FnOnce()) -> Outcome {
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            let watcher = thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    watch.interruption().into_iter().for_each(|end| self.cut_short(end));
                }
            });
            match watcher {
                Ok(_) => rounds(),
                Err(error) => self.cut_short(End::Error(format!("cannot start a thread: {error}"))),
            }
        });
        let state = lock(&self.state);
        let end = match state.found() >= self.limit {
            true => End::Enough,
            false => state.cut_short.clone().unwrap_or(End::Exhausted),
        };
        Outcome::new(end, state.found().max(state.found_before).min(self.limit), state.counters)
    }

    /// Splits what is not yet counted, and returns whether there is any.
    pub(super) fn start_round(&self) -> bool {
        let capped = mem::take(&mut lock(&self.state).capped);
        if capped.is_empty() || self.over.is_cancelled() {
            return false;
        }
        let wanted = capped.len() + PARTS_PER_THREAD * self.threads;
        let parts = split(self.puzzle, capped, wanted, || self.over.is_cancelled());
        let mut state = lock(&self.state);
        state.todo = parts.into_iter();
        state.found_before = state.found_before.max(state.found());
        state.in_capped = 0;
        // A growing share ends the rounds even if the parts never get smaller.
        state.share = state.share.saturating_mul(2);
        true
    }

    pub(super) fn parts_left(&self) -> usize {
        lock(&self.state).todo.len()
    }

    /// Returns whether there was one to count.
    pub(super) fn count_a_part(&self, solver: &mut dyn Solver) -> bool {
        let mut state = lock(&self.state);
        let Some(part) = state.todo.next().filter(|_| !self.over.is_cancelled()) else {
            return false;
        };
        let wanted = state.next_share(self.limit, self.threads);
        drop(state);
        let limits = Limits::solutions(wanted).with_cancel(self.over.clone());
        let outcome = match part.to_puzzle(self.puzzle) {
            // Splitting looks at the houses alone, so a part may break a constraint.
            Ok(puzzle) if !puzzle.view().breaches().is_empty() => {
                Outcome::new(End::Exhausted, 0, Counters::new(0, 0))
            }
            Ok(puzzle) => solver.search(puzzle.view(), &limits, None),
            Err(error) => End::Error(error.to_string()).into(),
        };
        if !matches!(outcome.end(), End::Exhausted | End::Enough) {
            self.cut_short(outcome.end().clone());
        }
        self.add(part, &outcome);
        true
    }

    fn add(&self, part: Part, outcome: &Outcome) {
        let mut state = lock(&self.state);
        // A part that was stopped before it began has no counters.
        if *outcome != End::Cancelled.into() {
            state.counters = state.counters + outcome.counters();
        }
        if *outcome.end() == End::Enough {
            state.capped.push(part);
            state.in_capped = state.in_capped.saturating_add(outcome.solutions());
        } else {
            state.settled = state.settled.saturating_add(outcome.solutions());
        }
        if state.found() >= self.limit {
            self.over.cancel();
        }
    }

    fn cut_short(&self, end: End) {
        lock(&self.state).cut_short.get_or_insert(end);
        self.over.cancel();
    }
}
