//! A program's three pipes, none of which ever blocks.

use super::crash;
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

/// As much as a pipe usually holds.
const PIPE_BYTES: usize = 1 << 16;

/// How much of the end of standard error is kept, to explain a crash.
const ERRORS_KEPT: usize = 4096;

/// Each pipe is `None` once it has closed.
pub(super) struct Pipes {
    input: Option<ChildStdin>,
    output: Option<File>,
    errors: Option<ChildStderr>,
    error_text: Vec<u8>,
    buffer: Vec<u8>,
}

impl Pipes {
    /// The output comes from the `terminal`, if the program has one.
    pub(super) fn new(
        child: &mut nonet_process::Process,
        terminal: Option<File>,
    ) -> io::Result<Self> {
        let (input, output, errors) = child.take_pipes();
        let output = terminal.or(output.and_then(as_file));
        let pipes =
            Self { input, output, errors, error_text: Vec::new(), buffer: vec![0; PIPE_BYTES] };
        pipes.never_block().map(|()| pipes)
    }

    /// Sends as much of `text` as the pipe has room for, and returns whether more is waiting.
    pub(super) fn write(&mut self, text: &mut dyn BufRead) -> io::Result<bool> {
        let (Some(input), bytes @ [_, ..]) = (&mut self.input, text.fill_buf()?) else {
            return Ok(false);
        };
        match input.write(bytes) {
            Ok(length) => text.consume(length),
            Err(error) if is_temporary(&error) => {}
            Err(_) => self.input = None,
        }
        Ok(self.input.is_some() && !text.fill_buf()?.is_empty())
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Any output that is ready.
    pub(super) fn read(&mut self) -> &[u8] {
        let length = read_some(&mut self.output, &mut self.buffer).len();
        // An answer must not wait for a look at standard error.
        if length == 0 {
            self.read_errors();
        }
        &self.buffer[..length]
    }

    fn read_errors(&mut self) {
        self.error_text.extend_from_slice(read_some(&mut self.errors, &mut self.buffer));
        self.error_text.drain(..self.error_text.len().saturating_sub(ERRORS_KEPT));
    }

    /// The cause, if it has lately written a stack trace to standard error.
    pub(super) fn crash(&mut self) -> Option<String> {
        self.read_errors();
        crash::cause(&self.errors()).map(str::to_owned)
    }

    pub(super) fn has_output_ended(&self) -> bool {
        self.output.is_none()
    }

    pub(super) fn have_errors_ended(&self) -> bool {
        self.errors.is_none()
    }

    /// The end of what it has written to standard error.
    pub(super) fn errors(&self) -> String {
        String::from_utf8_lossy(&self.error_text).into_owned()
    }
}

#[cfg(unix)]
impl Pipes {
    fn never_block(&self) -> io::Result<()> {
        self.open(true).try_for_each(|(pipe, _)| Ok(rustix::io::ioctl_fionbio(pipe, true)?))
    }

    /// Returns once there is something to read, or room to write if `writing`, or `time` is over.
    pub(super) fn wait(&self, writing: bool, time: Duration) {
        use rustix::event::{PollFd, Timespec, poll};
        let watch = |(pipe, event)| PollFd::from_borrowed_fd(pipe, event);
        let mut watched: Vec<_> = self.open(writing).map(watch).collect();
        // If a signal interrupts it, the caller's loop comes round again.
        let _ = poll(&mut watched, Timespec::try_from(time).ok().as_ref());
    }

    fn open(
        &self,
        writing: bool,
    ) -> impl Iterator<Item = (std::os::fd::BorrowedFd<'_>, rustix::event::PollFlags)> {
        use {rustix::event::PollFlags, std::os::fd::AsFd};
        let input = self.input.as_ref().filter(|_| writing);
        let input = input.map(|pipe| (pipe.as_fd(), PollFlags::OUT));
        let output = self.output.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN));
        let errors = self.errors.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN));
        [input, output, errors].into_iter().flatten()
    }
}

/// Other systems have no `poll`, so there can be no `Pipes`.
#[cfg(not(unix))]
impl Pipes {
    fn never_block(&self) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(super) fn wait(&self, _writing: bool, _time: Duration) {}
}

#[cfg(unix)]
fn as_file(pipe: ChildStdout) -> Option<File> {
    Some(std::os::fd::OwnedFd::from(pipe).into())
}

#[cfg(not(unix))]
fn as_file(_pipe: ChildStdout) -> Option<File> {
    None
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// What the pipe has ready. Drops a pipe that has ended.
fn read_some<'b>(pipe: &mut Option<impl Read>, buffer: &'b mut [u8]) -> &'b [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(length @ 1..)) => return &buffer[..length],
        Some(Err(error)) if is_temporary(&error) => {}
        _ => *pipe = None,
    }
    &[]
}
