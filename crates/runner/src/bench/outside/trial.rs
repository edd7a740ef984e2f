//! One untimed run of a program, with all that it wrote.

use super::crash;
use super::habits::Habits;
use super::input;
use super::job::Job;
use super::no_answer::{Exit, NoAnswer};
use super::output::Output;
use super::process::{Process, Watch};
use nonet_grid::PuzzleView;
use std::time::Duration;

/// Enough for a program that draws the grid at every step.
const MOST_OUTPUT: usize = 2 << 20;

/// How often the output is searched, for a program that does not end once it has answered.
const LOOK_EVERY: Duration = Duration::from_millis(300);

/// How much of each text is shown.
const LINES_SHOWN: usize = 14;
const WIDTH_SHOWN: usize = 200;

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) habits: Habits,
    sent: Vec<u8>,
    pub(super) output: Vec<u8>,
    errors: String,
    end: NoAnswer,
    /// From its start to the last that it wrote.
    pub(super) time: Duration,
}

impl Trial {
    /// Runs until the program ends, `time_limit` is over, or a moment after its output `is_enough`.
    pub(super) fn run(
        command: &str,
        habits: &Habits,
        puzzles: &[PuzzleView<'_>],
        time_limit: Duration,
        watch: Watch<'_>,
        is_enough: impl Fn(&[u8]) -> bool,
    ) -> Self {
        let sent = input::text(habits, puzzles);
        let (output, errors, time) = Default::default();
        let mut trial = Self { habits: *habits, sent, output, errors, end: NoAnswer::Late, time };
        let job = Job::new(command, habits, puzzles.iter().copied(), None);
        let mut process = match job.and_then(|job| Process::start(job, LOOK_EVERY, watch)) {
            Ok(process) => process,
            Err(end) => return Self { end, ..trial },
        };
        let (started, mut has_answered) = (process.started, false);
        trial.end = loop {
            match process.unread() {
                Ok(unread) => trial.output.extend(unread.drain(..)),
                Err(NoAnswer::Late)
                    if !has_answered
                        && !watch.cancel.is_cancelled()
                        && watch.clock.since(started) < time_limit =>
                {
                    has_answered = is_enough(&trial.output);
                    process.deadline = watch.clock.now() + LOOK_EVERY;
                }
                Err(end) => break end,
            }
            if trial.output.len() >= MOST_OUTPUT + 32 * trial.sent.len() {
                break NoAnswer::Fault("it wrote megabytes".to_owned());
            }
        };
        Self { errors: process.pipes.errors(), time: process.last_heard() - started, ..trial }
    }

    pub(super) fn exit(&self) -> Option<&Exit> {
        match &self.end {
            NoAnswer::Ended(exit) => Some(exit),
            _ => None,
        }
    }

    /// Whether it wrote a stack trace, or was killed by a signal.
    pub(super) fn has_crashed(&self) -> bool {
        let texts = [&String::from_utf8_lossy(&self.output), self.errors.as_str()];
        texts.into_iter().any(|text| crash::cause(text).is_some())
            || self.exit().is_some_and(|exit| !exit.is_deliberate())
    }

    pub(super) fn lines(&self) -> Vec<String> {
        String::from_utf8_lossy(&self.output).lines().map(str::to_owned).collect()
    }

    /// What to try, for a trial that brought no solution. `idle` runs the program with no puzzle.
    pub(super) fn advice(&self, idle: impl FnOnce() -> Self) -> &'static str {
        let (code, is_silent) = (self.exit().and_then(|exit| exit.code), self.output.is_empty());
        match code {
            Some(127) => "A command was not found. Write ./NAME for a program in this folder.",
            Some(126) => "A file could not be run. Name its interpreter, or use chmod +x on it.",
            _ if self.end == NoAnswer::Late && is_silent => {
                "If it is slow to start or to solve, give it a longer --timeout."
            }
            _ if self.has_crashed() => {
                "It crashed. If it needs an argument, write {file} or {puzzle} in the command, and \
                 if it needs another form of input, set that with --habit."
            }
            Some(0) if is_silent && !self.errors.is_empty() => {
                "Answers must come on standard output. Add 2>&1 if they go to standard error."
            }
            Some(0) if !is_silent && idle().lines().len() != self.lines().len() => {
                "It read the puzzle, which has a solution, but did not write that solution. Look \
                 for a bug in the solver, or set the form of input that it needs with --habit."
            }
            _ => {
                "Puzzles go to standard input unless the command has {file} or {puzzle}, and \
                 answers must come on standard output. An unusual form of input needs --habit."
            }
        }
    }

    /// What was sent and what came back, for people.
    pub(super) fn transcript(&self) -> Vec<String> {
        let texts = [
            ("It was sent", String::from_utf8_lossy(&self.sent)),
            ("It wrote", String::from_utf8_lossy(&self.output)),
            ("On standard error it wrote", self.errors.as_str().into()),
        ];
        let mut lines = Vec::new();
        for (title, text) in texts.iter().filter(|(_, text)| !text.is_empty()) {
            lines.push(format!("{title}:"));
            let shown = |line: &str| line.chars().take(WIDTH_SHOWN).collect::<String>();
            lines.extend(text.lines().take(LINES_SHOWN).map(|line| format!("    {}", shown(line))));
            lines.extend(text.lines().nth(LINES_SHOWN).map(|_| "    …".to_owned()));
        }
        let silence = if self.output.is_empty() { "It gave no output. " } else { "" };
        lines.push(match &self.end {
            NoAnswer::Late => format!("{silence}It had not ended in time, and was stopped."),
            NoAnswer::Ended(exit) => format!("{silence}It ended ({}).", exit.status),
            NoAnswer::Fault(fault) => format!("{silence}It failed: {fault}."),
        });
        lines
    }
}
