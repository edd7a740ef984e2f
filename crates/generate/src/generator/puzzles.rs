//! Shares attempts among threads, and hands their puzzles out in order.

use super::stages::{self, Numbered};
use super::{GenerateError, Generated, Generator};
use crate::pattern::Orbit;
use nonet_collections::{Duplicate, Fingerprint, Ledger};
use nonet_grid::Puzzle;
use nonet_strategy::{Limits, SolveError, Strategy};
use rayon::prelude::*;
use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::time::Duration;
use web_time::Instant;

/// The most attempts that advance in step. More gain nothing, and fall out of the cache.
const MAX_RUN: u64 = 512;

impl Generator {
    /// The first `count` puzzles of the seed, made as they are needed on the current rayon pool.
    /// A larger count gives the same puzzles and then more.
    ///
    /// # Errors
    /// If the request is plainly impossible, or the strategy does not support the layout.
    pub fn puzzles<'a>(
        &'a self,
        strategy: &'a dyn Strategy,
        count: u64,
    ) -> Result<Puzzles<'a>, GenerateError> {
        strategy
            .supports(Puzzle::empty(self.layout.clone()).view())
            .map_err(SolveError::Unsupported)?;
        self.check()?;
        Ok(Puzzles::new(self, strategy, count))
    }
}

/// The puzzles of a [`Generator`]. There are as many as were asked for, unless an error ends them.
pub struct Puzzles<'a> {
    request: &'a Generator,
    strategy: &'a dyn Strategy,
    orbits: Vec<Orbit>,
    wanted: u64,
    delivered: u64,
    /// Attempts made so far.
    attempted: u64,
    /// The attempt after the last one delivered.
    first_miss: u64,
    /// Puzzles not yet delivered, each with the number of its attempt.
    ready: VecDeque<Numbered>,
    seen: Ledger<()>,
    /// Whether the attempts that are too hard now get more givens.
    adds_givens: bool,
    /// The numbers of attempts and puzzles when `adds_givens` was set. The share of attempts that
    /// succeed changes then, so the earlier ones are left out of its estimate.
    first_counted: (u64, u64),
    /// The time spent since the last puzzle was delivered.
    searched: Duration,
    /// The most attempts that a thread makes in one round. Their puzzles all come at its end, so with a
    /// time limit this starts small, and grows only while the rounds are quick.
    round: u64,
}

impl<'a> Puzzles<'a> {
    fn new(request: &'a Generator, strategy: &'a dyn Strategy, wanted: u64) -> Self {
        Self {
            request,
            strategy,
            orbits: request.pattern.orbits(&request.layout),
            wanted,
            delivered: 0,
            attempted: 0,
            first_miss: 0,
            ready: VecDeque::new(),
            seen: Ledger::default(),
            adds_givens: false,
            first_counted: (0, 0),
            searched: Duration::ZERO,
            round: if request.timeout.is_some() { 1 } else { 8 * MAX_RUN },
        }
    }

    fn next_puzzle(&mut self) -> Result<Generated, GenerateError> {
        if let Some(misses) = self.request.misses_before_more_givens().filter(|_| !self.adds_givens)
        {
            match self.next_within(misses) {
                Err(GenerateError::GaveUp { .. }) => {}
                made => return made,
            }
            // How many attempts were made ahead depends on the threads, so those are made again.
            self.first_miss += misses;
            (self.attempted, self.adds_givens) = (self.first_miss, true);
            self.first_counted = (self.attempted, self.delivered);
            self.ready.clear();
        }
        self.next_within(self.request.patience())
    }

    fn next_within(&mut self, attempts: u64) -> Result<Generated, GenerateError> {
        let limit = self.first_miss.saturating_add(attempts);
        loop {
            if self.request.limits.is_cancelled() {
                return Err(SolveError::Cancelled.into());
            }
            match self.ready.pop_front() {
                Some((number, made)) if number < limit => {
                    let made = made?;
                    if self.is_new(&made) {
                        (self.first_miss, self.searched) = (number + 1, Duration::ZERO);
                        return Ok(made);
                    }
                }
                None if self.attempted < limit => self.attempt_more()?,
                _ => return Err(GenerateError::GaveUp { attempts }),
            }
        }
    }

    /// No puzzle is repeated. Hardened ones may not even be equivalent, since separate climbs can
    /// reach the same puzzle in different forms.
    fn is_new(&mut self, made: &Generated) -> bool {
        let hardens = self.request.hardening_steps > 0;
        if !hardens && !self.request.repeats_by_chance() {
            return true;
        }
        match self.seen.record(Fingerprint::up_to_shuffling(made.puzzle.view()), ()) {
            None => true,
            Some(Duplicate::Equivalent(())) => !hardens,
            Some(Duplicate::Exact(())) => false,
        }
    }

    /// Makes about as many attempts as the missing puzzles need, but no more than take a moment.
    fn attempt_more(&mut self) -> Result<(), SolveError> {
        let threads = rayon::current_num_threads() as u64;
        let (attempted, delivered) =
            (self.attempted - self.first_counted.0, self.delivered - self.first_counted.1);
        let attempts_per_puzzle = (attempted / delivered.max(1)).max(1);
        let needed = (self.wanted - self.delivered).saturating_mul(attempts_per_puzzle);
        let total = needed.min(threads * self.request.pace().min(self.round));
        let run = total.div_ceil(threads).min(MAX_RUN);

        let end = self.attempted + total;
        let starts: Vec<u64> = (self.attempted..end).step_by(run as usize).collect();
        let (start, mut request) = (Instant::now(), self.request.clone());
        if let Some(left) = request.timeout.map(|timeout| timeout.saturating_sub(self.searched)) {
            request.limits = Limits::none().with_cancel(request.cancel.expiring_after(left));
        }
        let (request, orbits, strategy) = (&request, &self.orbits, self.strategy);
        let adds_givens = self.adds_givens;
        let runs = starts.par_iter().map_init(
            || strategy.solver(),
            |solver, &start| {
                stages::run(
                    request,
                    orbits,
                    &mut **solver,
                    start..end.min(start + run),
                    adds_givens,
                )
            },
        );
        self.ready.par_extend(runs.flatten_iter());
        self.attempted = end;

        let took = start.elapsed();
        self.searched += took;
        if request.timeout.is_some_and(|timeout| took < timeout / 8) {
            self.round = (2 * self.round).min(8 * MAX_RUN);
        }
        // An attempt that was cut short may have been judged wrongly, so none of the round counts.
        let is_late = request.limits.is_cancelled() && !request.cancel.is_cancelled();
        if is_late { Err(SolveError::Timeout) } else { Ok(()) }
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Result<Generated, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.delivered == self.wanted {
            return None;
        }
        let made = self.next_puzzle();
        self.delivered = if made.is_ok() { self.delivered + 1 } else { self.wanted };
        Some(made)
    }
}

impl FusedIterator for Puzzles<'_> {}

impl fmt::Debug for Puzzles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("request", self.request).finish_non_exhaustive()
    }
}
