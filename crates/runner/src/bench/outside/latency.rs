//! An outside solver's latency pass.
//!
//! A program that answers at once, if need be to a terminal, gets one puzzle, and the next when it
//! has answered. One that takes a single puzzle is started for each. One that buffers can only be
//! given a group and the end of its input, so its answers are checked but have no times.

use super::ask::{self, LONG_SILENCE, Question};
use super::job::{self, Job, Workspace};
use super::no_answer::NoAnswer;
use super::output::Output;
use super::process::{Process, Watch};
use super::program::Program;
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

/// Given enough time, a group takes 1/`GROUPS` of it, up to [`LONGEST_GROUP`]. Each group starts a
/// new copy, so short ones would make a program seem slow, and leave it a small sample.
const GROUPS: u32 = 16;
const LONGEST_GROUP: Duration = Duration::from_secs(2);

/// A group also grows to this many times the start-up, which would otherwise use up the time.
const STARTUPS_IN_A_GROUP: u32 = 4;

/// A group stops growing at this many cells, since its replies are held in memory.
const LARGEST_GROUP: usize = 2 << 20;

pub(super) fn attempt_each(program: &Program, worker: &mut Worker<'_>) {
    let watch = Watch::of(worker.pool());
    let start = watch.clock.now();
    // A copy that is ready for a puzzle, and how many it has had.
    let mut waiting = ask::warm_copy(program, watch).map(|process| (process, 0));
    // A slow starter would otherwise have no time left for puzzles.
    worker.exclude_setup(watch.clock.since(start).max(program.startup(watch).unwrap_or_default()));

    let mut pass = LatencyPass {
        program,
        watch,
        worker,
        pending: VecDeque::new(),
        workspace: None,
        per_puzzle: Duration::ZERO,
    };
    let mut group = 1;
    while pass.fill_pending(group) {
        match waiting.take().or_else(|| Some((ask::warm_copy(program, watch)?, 0))) {
            Some((copy, turn)) => waiting = pass.ask_running(copy, turn).zip(Some(turn + 1)),
            None => group = pass.ask_new_copy(group.min(pass.pending.len())),
        }
    }
    waiting.and_then(|(process, _)| ask::finish(program, process));
}

struct LatencyPass<'w, 'a> {
    program: &'w Program,
    watch: Watch<'a>,
    worker: &'w mut Worker<'a>,
    /// Puzzles taken from the queue and not yet answered.
    pending: VecDeque<Entry<'a>>,
    workspace: Option<Workspace>,
    /// What each puzzle of the last group took.
    per_puzzle: Duration,
}

impl<'a> LatencyPass<'_, 'a> {
    fn expected(&self, puzzles: usize) -> Duration {
        self.per_puzzle.saturating_mul(puzzles as u32)
    }

    /// Returns whether there is a puzzle to ask about.
    fn fill_pending(&mut self, group: usize) -> bool {
        if self.worker.is_cancelled() || (self.pending.len() > 1 && self.worker.is_overdue()) {
            return false;
        }
        while self.pending.len() < group
            && let Some(entry) = self.worker.next_puzzle_after(self.expected(self.pending.len()))
        {
            match self.reason_to_withhold(entry).map(Answer::plain) {
                Some(answer) => self.worker.record(entry, Attempt::new(answer, Duration::ZERO)),
                None => self.pending.push_back(entry),
            }
        }
        !self.pending.is_empty()
    }

    /// Only the givens or a killer's cages are sent, so a program cannot be told about marks,
    /// regions, extra houses or other constraints. Nor is it told the shape of the boxes.
    fn reason_to_withhold(&self, entry: Entry<'_>) -> Option<Status> {
        let (layout, has_marks) = (entry.puzzle.layout(), entry.puzzle.marks().is_some());
        let fits = layout.is_plain() || short_killer::write(entry.puzzle).is_some();
        if has_marks || !fits || !self.program.can_be_sent(layout) {
            return Some(Status::Unsupported);
        }
        (!entry.puzzle.is_consistent()).then_some(Status::Invalid)
    }

    /// Records what became of the first pending puzzle.
    fn record(&mut self, reply: Result<&Reply, &NoAnswer>, time: Duration, timed_alone: bool) {
        let (Some(entry), limit) = (self.pending.pop_front(), self.program.info.limit) else {
            return;
        };
        let answer = reply.map_or_else(NoAnswer::answer, |reply| {
            let grid = reply.grid.as_deref().unwrap_or_default();
            reply.judge(entry.puzzle, limit).checked_against_stored(limit, grid, entry.stored)
        });
        self.worker.record(entry, Attempt { timed_alone, ..Attempt::new(answer, time) });
    }

    /// The time from sending the puzzles until the last reply, or until it was clear that none
    /// would come.
    fn time_of(&self, process: &Process<'_>, has_replied: bool) -> Duration {
        let end = if has_replied { process.last_heard() } else { self.watch.clock.now() };
        end.saturating_sub(process.started)
    }

    /// Gives a copy that has had `turn` puzzles one more. It comes back if it is ready for another.
    fn ask_running(&mut self, mut process: Process<'a>, turn: usize) -> Option<Process<'a>> {
        let question = Question::new(self.program, self.pending[0].puzzle, turn, true);
        let reply = job::text_of(&self.program.habits, question.to_send()).and_then(|text| {
            process.send(text, self.worker.allowance());
            question.read(&mut process)
        });
        let time = self.time_of(&process, reply.is_ok());
        self.record(reply.as_ref(), time, true);

        process.deadline =
            self.watch.clock.now() + (time + self.program.example_time) * 3 + LONG_SILENCE;
        question.skip_rest(&reply.ok()?, &mut process).ok()?;
        (!process.pipes.has_output_ended()).then_some(process)
    }

    /// Starts a copy for the first `asked` pending puzzles, and returns how many the next copy
    /// should get.
    fn ask_new_copy(&mut self, asked: usize) -> usize {
        let (program, watch) = (self.program, self.watch);
        let startup = program.startup(watch).unwrap_or_default();
        let marker_time =
            if program.needs_markers() { program.example_time } else { Duration::ZERO };
        let slack =
            if asked > 1 { (GOOD_GROUP * 4).max(self.expected(asked) * 2) } else { Duration::ZERO };
        let time_limit = self.worker.allowance() + startup.max(marker_time) * 2 + slack;
        let has_room = asked * self.pending[0].puzzle.givens().len() < LARGEST_GROUP;

        let question =
            |turn: usize| Question::new(program, self.pending[turn].puzzle, turn, asked == 1);
        let questions: Vec<Question<'_>> = (0..asked).map(question).collect();
        let puzzles = questions.iter().flat_map(|question| question.to_send());
        let job = Job::new(program.command(), &program.habits, puzzles, self.workspace.take());
        let (mut replies, mut time) = (Vec::new(), Duration::ZERO);
        let result = job.and_then(|job| {
            let mut process = Process::start(job, time_limit, watch)?;
            let result = ask::read_all(&questions, &mut process, &mut replies);
            time = self.time_of(&process, result.is_ok()).saturating_sub(startup);
            result.map(|()| self.workspace = ask::finish(program, process))
        });

        for reply in &replies {
            self.record(Ok(reply), time / replies.len() as u32, program.takes_one_puzzle());
        }
        let good = self
            .worker
            .max_time()
            .map_or(GOOD_GROUP, |all| (all / GROUPS).clamp(GOOD_GROUP, LONGEST_GROUP))
            .max(startup * STARTUPS_IN_A_GROUP);
        let growth = if time < good && has_room { 2 + 2 * u32::from(time < good / 4) } else { 1 };
        self.per_puzzle = time / asked as u32;
        match result {
            Ok(()) if program.takes_one_puzzle() => 1,
            Ok(()) if time > good * 3 => asked.div_ceil(2),
            Ok(()) => asked * growth as usize,
            // Answers may be lost in the program's buffer, so only a lone puzzle is marked failed.
            Err(_) if asked > 1 => 1,
            Err(cause) => {
                self.record(Err(&cause), time, true);
                1
            }
        }
    }
}
