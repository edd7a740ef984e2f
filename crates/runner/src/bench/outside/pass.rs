//! An outside solver's throughput pass: each thread runs copies of it on an equal share.
//!
//! The text is written beforehand and the output is judged afterwards, so while the clock runs
//! nonet only moves bytes. A copy's time ends when its last answer arrives.

use super::ask;
use super::checker::{Checker, Faults};
use super::habits::Delivery;
use super::job::{self, Job, Text, Workspace};
use super::no_answer::NoAnswer;
use super::output::{Output, Recording};
use super::process::{Process, Watch};
use super::program::Program;
use crate::bench::executor::{Pass, PassError};
use crate::bench::pool::{Pool, Timing};
use crate::bench::workload::Workload;
use crate::records::Status;
use std::iter;
use std::sync::Barrier;
use std::time::Duration;

/// A program may write this much, and so many bytes for each cell, before it is stopped.
const MOST_OUTPUT: (usize, usize) = (256 << 20, 256);

const NO_FILE: &str = "its output could not be kept in a temporary file";

pub(super) fn run(
    program: &Program,
    pool: &Pool<'_>,
    workload: &Workload<'_>,
    time_limit: Duration,
) -> Result<Pass, PassError> {
    let (watch, threads) = (Watch::of(pool), pool.threads());
    let (startup, all_threads) =
        (program.startup(watch).unwrap_or_default(), Barrier::new(threads));
    let shares = pool.each(|thread| {
        let (time, faults, workspace) = Default::default();
        let mut share = Share { program, watch, time_limit, startup, time, faults, workspace };
        share.run(groups(program, workload, thread, threads), &all_threads);
        (share.time, share.faults)
    });

    let times = || shares.iter().map(|(time, _)| *time);
    let timing =
        Timing { wall: times().max().unwrap_or_default(), busy: times().sum(), queued: None };
    let faults: Faults = shares.into_iter().flat_map(|(_, faults)| faults).collect();
    if pool.cancel.is_cancelled() || faults.iter().any(|(_, fault)| fault.status == Status::Timeout)
    {
        return Err(PassError::Abandoned);
    }
    if faults.is_empty() { Ok(Pass { laps: 1, timing }) } else { Err(PassError::Faults(faults)) }
}

/// One thread's puzzles, in a group for each process. One process gets them all, if it can take
/// them.
fn groups<'a>(
    program: &'a Program,
    workload: &'a Workload<'a>,
    thread: usize,
    step: usize,
) -> impl Iterator<Item = Checker<'a>> {
    let is_last = move |&place: &usize| {
        let ends_it = program.exit_if_unsolvable.is_some() && workload.solutions(place) == 0;
        program.takes_one_puzzle() || ends_it || place + step >= workload.len()
    };
    let mut places = (thread..workload.len()).step_by(step);
    iter::from_fn(move || {
        let (first, last) = (places.clone().next()?, places.find(is_last)?);
        Some(Checker { program, workload, first, last, step })
    })
}

/// One thread's progress through its puzzles.
struct Share<'a> {
    program: &'a Program,
    watch: Watch<'a>,
    time_limit: Duration,
    startup: Duration,
    time: Duration,
    faults: Faults,
    workspace: Option<Workspace>,
}

/// A group's puzzles, ready to be timed.
enum Ready<'a> {
    ForNewCopy(Box<Job>),
    ForWarmCopy(Box<Process<'a>>, Text),
}

/// A process that is being timed.
struct Timed<'a> {
    group: Checker<'a>,
    process: Process<'a>,
    /// The start-up that is inside its time and should not be.
    startup: Duration,
}

impl<'a> Share<'a> {
    /// The threads start together, and leave their last output unjudged until all have been timed.
    fn run(&mut self, mut groups: impl Iterator<Item = Checker<'a>>, all_threads: &Barrier) {
        let first = groups.next().map(|group| (group, self.prepare(group)));
        all_threads.wait();
        let mut unjudged = first.and_then(|(group, ready)| self.time(group, ready));
        for group in groups {
            self.judge(unjudged.take());
            let is_late =
                self.faults.last().is_some_and(|(_, last)| last.status == Status::Timeout);
            if is_late || self.watch.cancel.is_cancelled() {
                break;
            }
            let ready = self.prepare(group);
            unjudged = self.time(group, ready);
        }
        all_threads.wait();
        self.judge(unjudged);
    }

    fn prepare(&mut self, group: Checker<'a>) -> Result<Ready<'a>, NoAnswer> {
        let (habits, puzzles) = (&self.program.habits, group.to_send());
        // A terminal would make it write each line alone, which it does not do when it is left to
        // itself.
        let at_once = habits.answers == Delivery::AtOnce;
        Ok(match at_once.then(|| ask::warm_copy(self.program, self.watch)).flatten() {
            Some(process) => Ready::ForWarmCopy(process.into(), job::text_of(habits, puzzles)?),
            None => {
                let job = Job::new(self.program.command(), habits, puzzles, self.workspace.take())?;
                Ready::ForNewCopy(job.into())
            }
        })
    }

    fn start(&self, group: Checker<'a>, ready: Ready<'a>) -> Result<Timed<'a>, NoAnswer> {
        let (left, startup) = (self.time_limit.saturating_sub(self.time), self.startup);
        Ok(match ready {
            Ready::ForNewCopy(job) => {
                Timed { group, process: Process::start(*job, startup + left, self.watch)?, startup }
            }
            Ready::ForWarmCopy(mut process, text) => {
                process.gets_more_puzzles = false;
                process.send(text, left);
                Timed { group, process: *process, startup: Duration::ZERO }
            }
        })
    }

    /// Returns the output, if it is still to be judged.
    fn time(
        &mut self,
        group: Checker<'a>,
        ready: Result<Ready<'a>, NoAnswer>,
    ) -> Option<(Timed<'a>, Recording)> {
        let (program, puzzles) = (self.program, group.places().count());
        let cells = puzzles * group.workload.puzzle(0).givens().len();
        let most_bytes = MOST_OUTPUT.0 + MOST_OUTPUT.1.saturating_mul(cells);
        let lines = program.answers_in_lines().then_some(puzzles);
        let recorded = ready.and_then(|ready| {
            let mut timed = self.start(group, ready)?;
            // A single answer is judged after its time is taken anyway. And if the program never
            // ends, only judging its output can show when it is done.
            if program.takes_one_puzzle() || (program.outlives_input && lines.is_none()) {
                let (faults, end) = (group.check(&mut timed.process), timed.process.last_heard());
                self.add(timed, end, faults);
                return Ok(None);
            }
            let recording = Recording::of(&mut timed.process, most_bytes, lines);
            Ok(Some((timed, recording.map_err(NoAnswer::io(NO_FILE))?)))
        });
        recorded.map_err(|cause| self.faults.push((group.first, cause.answer()))).ok()?
    }

    fn judge(&mut self, unjudged: Option<(Timed<'a>, Recording)>) {
        let Some((timed, mut recording)) = unjudged else { return };
        let faults = timed.group.check_recording(&mut recording).map_err(NoAnswer::io(NO_FILE));
        let mut faults = faults.unwrap_or_else(|fault| vec![(timed.group.first, fault.answer())]);
        let end = recording.last_heard();
        if !faults.is_empty() {
            blame_crash(&mut faults, recording.crash());
        }
        self.add(timed, end, faults);
    }

    fn add(&mut self, mut timed: Timed<'a>, end: Duration, mut faults: Faults) {
        let time = end.saturating_sub(timed.process.started);
        // If start-up is most of the time, the difference is mostly noise, so a quarter is kept.
        self.time += time - timed.startup.min(time * 3 / 4);
        if faults.is_empty() {
            self.workspace = ask::finish(self.program, timed.process);
        } else {
            blame_crash(&mut faults, timed.process.pipes.crash());
        }
        self.faults.extend(faults);
    }
}

/// After a crash, the first missing or wrong answer is an error. The rest may only have shifted,
/// and are left for the next pass to judge.
fn blame_crash(faults: &mut Faults, cause: Option<String>) {
    if let Some((cause, &(first, _))) = cause.zip(faults.first()) {
        *faults = vec![(first, NoAnswer::crash(&cause).answer())];
    }
}
