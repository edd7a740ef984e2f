//! An outside solver's latency pass.
//!
//! A program that answers at once gets one puzzle, and the next when it has answered. One that takes
//! a single puzzle is started for each. One that buffers can only be given a group and the end of
//! its input, so its answers are checked but have no times.

use super::job::{Running, Workspace};
use super::process::Watch;
use super::program::{Program, Received};
use super::reply::Reply;
use crate::bench::answer::Answer;
use crate::bench::queue::{Attempt, Worker};
use crate::bench::shuffled::Entry;
use crate::records::Status;
use nonet_formats::short_killer;
use std::collections::VecDeque;
use std::time::Duration;

/// Groups grow until they take this long, beyond start-up.
const GOOD_GROUP: Duration = Duration::from_millis(100);

/// And until they have this many cells, since their replies are held in memory.
const LARGEST_GROUP: usize = 2 << 20;

pub(super) fn attempt_each(program: &Program, worker: &mut Worker<'_>) {
    let watch = Watch::of(worker.pool());
    let mut feeder = Feeder {
        program,
        watch,
        worker,
        pending: VecDeque::new(),
        group: 1,
        waiting: None,
        workspace: None,
        setup: Duration::ZERO,
    };
    feeder.prepare(Duration::ZERO);
    while feeder.fill_pending() {
        // Read first, since another thread may learn it at any moment.
        let was_unknown = program.answers_at_once().is_none();
        match feeder.waiting.take().or_else(|| Some((program.warm_copy(watch)?, 0))) {
            Some((running, turn)) => feeder.ask_running(running, turn),
            None if program.findings.takes_one_puzzle() => feeder.ask_alone(),
            None => feeder.ask_group(was_unknown),
        }
    }
    if let Some((running, _)) = feeder.waiting {
        program.finish(running, watch);
    }
}

struct Feeder<'w, 'a> {
    program: &'w Program,
    watch: Watch<'a>,
    worker: &'w mut Worker<'a>,
    /// Puzzles taken from the queue and not yet answered.
    pending: VecDeque<Entry<'a>>,
    /// How many to send at once.
    group: usize,
    /// A copy that is ready for a puzzle, and how many it has had.
    waiting: Option<(Running, usize)>,
    workspace: Option<Workspace>,
    setup: Duration,
}

impl Feeder<'_, '_> {
    /// Starts a copy, if the program is known to answer at once. Neither that nor the time spent
    /// `learning` so is charged, or a slow starter would have no time left for puzzles.
    fn prepare(&mut self, learning: Duration) {
        let start = self.watch.clock.now();
        self.waiting = self.program.warm_copy(self.watch).map(|running| (running, 0));
        self.setup += learning + self.watch.clock.since(start);
        self.worker.exclude_setup(self.setup);
    }

    /// Returns whether there is a puzzle to ask about.
    fn fill_pending(&mut self) -> bool {
        if self.worker.is_cancelled() || (self.pending.len() > 1 && self.worker.is_overdue()) {
            return false;
        }
        while self.pending.len() < self.group
            && let Some(entry) = self.worker.next_puzzle()
        {
            match self.reason_to_withhold(entry) {
                Some(status) => {
                    self.worker.record(entry, Attempt::new(Answer::plain(status), Duration::ZERO));
                }
                None => self.pending.push_back(entry),
            }
        }
        !self.pending.is_empty()
    }

    /// Only the givens or a killer's cages are sent, so a program cannot be told about marks,
    /// regions, extra houses or other constraints. Nor is it told the shape of the boxes. A killer
    /// goes in the short format, and only to a program that answers in lines and knows killers.
    fn reason_to_withhold(&self, entry: Entry<'_>) -> Option<Status> {
        let (layout, has_marks) = (entry.puzzle.layout(), entry.puzzle.marks().is_some());
        let fits = layout.is_plain() || short_killer::write(entry.puzzle).is_some();
        if has_marks || !fits || !self.program.findings.can_be_sent(layout) {
            return Some(Status::Unsupported);
        }
        (!entry.puzzle.is_consistent()).then_some(Status::Invalid)
    }

    fn judge(&self, entry: Entry<'_>, reply: &Reply) -> Answer {
        let (limit, grid) = (self.program.info.limit, reply.grid.as_deref().unwrap_or_default());
        let answer = reply.judge(entry.puzzle, limit);
        answer.checked_against_stored(limit, grid, entry.stored)
    }

    fn record(&mut self, entry: Entry<'_>, received: &Received) {
        let answer = match &received.shortfall {
            Some(shortfall) => shortfall.answer(),
            None => self.judge(entry, &received.replies[0]),
        };
        self.worker.record(entry, Attempt::new(answer, received.time));
    }

    fn ask_running(&mut self, running: Running, turn: usize) {
        let Some(entry) = self.pending.pop_front() else { return };
        let time_limit = self.worker.allowance();
        let (received, running) =
            self.program.ask(running, turn, entry.puzzle, time_limit, self.watch);
        self.waiting = running.map(|running| (running, turn + 1));
        self.record(entry, &received);
    }

    fn ask_alone(&mut self) {
        let Some(entry) = self.pending.pop_front() else { return };
        let (time_limit, workspace) = (self.worker.allowance(), &mut self.workspace);
        let received =
            self.program.ask_new_copy(&[entry.puzzle], time_limit, workspace, self.watch);
        self.record(entry, &received);
    }

    fn ask_group(&mut self, was_unknown: bool) {
        let (program, watch) = (self.program, self.watch);
        let puzzles: Vec<_> =
            self.pending.iter().take(self.group).map(|entry| entry.puzzle).collect();
        let (asked, startup) = (puzzles.len(), program.startup(watch).unwrap_or_default());
        let slack = if asked > 1 { GOOD_GROUP * 4 } else { Duration::ZERO };
        let overhead = match program.findings.needs_markers() {
            true => startup.max(program.findings.example_time),
            false => startup,
        };
        let time_limit = self.worker.allowance() + overhead * 2 + slack;
        let mut received = program.ask_new_copy(&puzzles, time_limit, &mut self.workspace, watch);

        if was_unknown && received.shortfall.is_none() {
            let start = watch.clock.now();
            program.learn_from(puzzles[0], &received, watch);
            self.prepare(received.time + watch.clock.since(start));
            if self.waiting.is_some() {
                // The puzzle stays pending, to be timed properly.
                return;
            }
        }
        received.time = received.time.saturating_sub(startup);
        for reply in &received.replies {
            let Some(entry) = self.pending.pop_front() else { break };
            let share = received.time / received.replies.len() as u32;
            let attempt = Attempt::new(self.judge(entry, reply), share);
            self.worker.record(entry, Attempt { timed_alone: false, ..attempt });
        }
        let has_room = asked * puzzles[0].givens().len() < LARGEST_GROUP;
        self.group = match received.shortfall {
            None if received.time < GOOD_GROUP && has_room => asked * 2,
            None => asked.div_ceil(if received.time > GOOD_GROUP * 3 { 2 } else { 1 }),
            Some(_) => 1,
        };
        // Answers may be lost in the program's buffer, so only a lone puzzle is marked failed.
        if asked == 1
            && received.shortfall.is_some()
            && let Some(entry) = self.pending.pop_front()
        {
            self.record(entry, &received);
        }
    }
}
