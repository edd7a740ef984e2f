//! One running copy of an outside solver.
//!
//! Its three pipes are polled from the calling thread. A reader thread would add its own waking to
//! every latency, and a blocking write would hang on a program that does not read. So its input is
//! sent only while its [`Output`] is being waited for.

use super::job::{Job, Text, Workspace};
use super::no_answer::{Exit, NoAnswer};
use super::output::Output;
use super::pipes::Pipes;
use super::{crash, terminal};
use crate::bench::clock::Clock;
use crate::bench::pool::Pool;
use nonet_strategy::CancelFlag;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::process::Stdio;
use std::time::Duration;

/// Several times a puzzle and a solution of the largest side.
const LONGEST_LINE: usize = 4 << 20;

/// A stack trace shows itself within so many bytes.
const TRACE_START: usize = 1024;

/// The longest wait between looks at the cancel flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How long a program that has finished its work may take to tidy up.
const GRACE: Duration = Duration::from_millis(250);

/// The clock that times a program, and the flag that stops it.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub(super) clock: &'a dyn Clock,
    pub(super) cancel: &'a CancelFlag,
}

impl<'a> Watch<'a> {
    pub(super) fn of(pool: &'a Pool<'_>) -> Self {
        Self { clock: pool.clock, cancel: &pool.cancel }
    }
}

/// Dropping it kills the program.
pub(super) struct Process<'a> {
    child: nonet_process::Process,
    workspace: Workspace,
    pub(super) pipes: Pipes,
    watch: Watch<'a>,
    input: Text,
    /// If not, its input is closed once all is sent.
    pub(super) gets_more_puzzles: bool,
    /// When it was started, or last [sent](Self::send) puzzles.
    pub(super) started: Duration,
    /// When to stop waiting for its output.
    pub(super) deadline: Duration,
    unread: VecDeque<u8>,
    last_heard: Duration,
    line_length: usize,
}

impl<'a> Process<'a> {
    pub(super) fn start(job: Job, time: Duration, watch: Watch<'a>) -> Result<Self, NoAnswer> {
        let Job { mut shell, stdin, workspace, has_terminal } = job;
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let failed = NoAnswer::io("it could not be started");
        let (terminal, its_end) =
            has_terminal.then(terminal::open).transpose().map_err(&failed)?.unzip();
        if let Some(its_end) = its_end {
            shell.stdout(its_end);
        }
        let started = watch.clock.now();
        let mut child = workspace.watchdog.spawn(&mut shell).map_err(&failed)?;
        Ok(Self {
            pipes: Pipes::new(&mut child, terminal).map_err(failed)?,
            child,
            workspace,
            watch,
            input: stdin,
            gets_more_puzzles: false,
            started,
            deadline: started + time,
            unread: VecDeque::new(),
            last_heard: started,
            line_length: 0,
        })
    }

    /// Gives it more puzzles, and this much `time` for them.
    pub(super) fn send(&mut self, text: Text, time: Duration) {
        (self.input, self.started) = (text, self.watch.clock.now());
        self.deadline = self.started + time;
    }

    /// Lets a program that has done its work end by itself. If it does, the workspace is free.
    pub(super) fn finish(mut self) -> Option<Workspace> {
        self.pipes.close_input();
        self.discard_output_until(Pipes::has_output_ended);
        (self.pipes.has_output_ended() && self.ends_soon()).then_some(self.workspace)
    }

    /// The cause, if there is a stack trace in `text` or in the output that waits behind it.
    pub(super) fn crash_in_output(&self, text: &str) -> Option<String> {
        let waiting = Vec::from_iter(self.unread.iter().copied().take(TRACE_START));
        crash::cause(&(text.to_owned() + &String::from_utf8_lossy(&waiting))).map(str::to_owned)
    }

    /// Sends what input it can, and waits a moment for output.
    fn exchange(&mut self) -> Result<(), NoAnswer> {
        let has_more = self.pipes.write(&mut self.input);
        let has_more = has_more.map_err(NoAnswer::io("its puzzles could not be read back"))?;
        if !has_more && !self.gets_more_puzzles {
            self.pipes.close_input();
        }
        let left = self.deadline.saturating_sub(self.watch.clock.now());
        if self.pipes.has_output_ended() {
            return Err(NoAnswer::Ended(self.exit()));
        } else if self.line_length > LONGEST_LINE {
            return Err(NoAnswer::Fault("it wrote megabytes with no line end".to_owned()));
        } else if left.is_zero() || self.watch.cancel.is_cancelled() {
            return Err(NoAnswer::Late);
        }
        self.pipes.wait(has_more, left.min(POLL_INTERVAL));

        let new = self.pipes.read();
        self.unread.extend(new);
        let after_line_end = new.iter().rev().position(|&byte| byte == b'\n');
        self.line_length = after_line_end.unwrap_or(self.line_length + new.len());
        if !new.is_empty() || self.pipes.has_output_ended() {
            self.last_heard = self.watch.clock.now();
        }
        if self.pipes.has_output_ended() && self.line_length > 0 {
            self.unread.push_back(b'\n');
        }
        Ok(())
    }

    fn discard_output_until(&mut self, is_over: fn(&Pipes) -> bool) {
        let start = self.watch.clock.now();
        while !is_over(&self.pipes) && self.watch.clock.since(start) < GRACE {
            self.pipes.wait(false, POLL_INTERVAL);
            self.pipes.read();
        }
    }

    fn ends_soon(&mut self) -> bool {
        let (clock, start) = (self.watch.clock, self.watch.clock.now());
        let ended = self.child.wait_while(|_| match clock.since(start) < GRACE {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        });
        matches!(ended, Ok(ControlFlow::Continue(_)))
    }

    fn exit(&mut self) -> Exit {
        self.discard_output_until(Pipes::have_errors_ended);
        self.ends_soon();
        let (status, errors) = (self.child.kill(), self.pipes.errors());
        let last_line = errors.lines().rfind(|line| !line.trim().is_empty());
        let last_line = crash::cause(&errors).or(last_line).unwrap_or_default();
        Exit {
            code: status.as_ref().ok().and_then(|status| status.code()),
            status: status.map_or_else(|error| error.to_string(), |status| status.to_string()),
            last_line: last_line.to_owned(),
        }
    }
}

impl Output for Process<'_> {
    fn unread(&mut self) -> Result<&mut VecDeque<u8>, NoAnswer> {
        while self.unread.is_empty() {
            self.exchange()?;
        }
        Ok(&mut self.unread)
    }

    fn last_heard(&self) -> Duration {
        self.last_heard
    }
}
