//! Runs outside programs, and leaves no process or temporary file behind.
//!
//! Dropping a [`Process`] kills the program, and dropping its [`Watchdog`] kills whatever the
//! program started. Nothing is dropped when this process is itself killed, so on Unix the watchdog
//! is a small process of its own, which notices that and tidies up. Elsewhere only the program
//! itself is killed, and only by dropping it.
//!
//! ```no_run
//! use nonet_process::Watchdog;
//! use std::{ops::ControlFlow, process::Command};
//!
//! let watchdog = Watchdog::new(None);
//! let mut process = watchdog.spawn(&mut Command::new("minisat"))?;
//! let ended = process.wait_while(|waited| match waited.as_secs() {
//!     ..5 => ControlFlow::Continue(()),
//!     _ => ControlFlow::Break("too slow"),
//! })?;
//! # Ok::<(), std::io::Error>(())
//! ```

#[cfg_attr(not(unix), path = "no_group.rs")]
mod group;
mod memory;

use group::Group;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::thread;
use std::time::Duration;
use web_time::Instant;

const SHORTEST_SLEEP: Duration = Duration::from_micros(50);
const LONGEST_SLEEP: Duration = Duration::from_millis(5);

/// Starts programs, one at a time, and sees that none outlives this process.
///
/// Whatever they left running is killed once it and every [`Process`] from it have been dropped.
#[derive(Debug)]
pub struct Watchdog(Arc<Group>);

impl Watchdog {
    /// `temporary` is a file or folder to remove if this process ends without dropping the
    /// watchdog. Otherwise it is the caller's to remove or keep.
    pub fn new(temporary: Option<&Path>) -> Self {
        Self(Arc::new(Group::new(temporary)))
    }

    /// Starts a program.
    ///
    /// # Errors
    /// As for [`Command::spawn`].
    pub fn spawn(&self, command: &mut Command) -> io::Result<Process> {
        Ok(Process { child: self.0.spawn(command)?, group: Arc::clone(&self.0), status: None })
    }
}

/// A running program, which is killed when this is dropped.
#[derive(Debug)]
pub struct Process {
    child: Child,
    group: Arc<Group>,
    status: Option<ExitStatus>,
}

/// What was seen of a program's memory.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    /// The most resident bytes.
    pub bytes: Option<u64>,
    /// Whether it was seen up to its end. On a busy machine, a quick program can do most of its
    /// work between two looks.
    pub is_whole: bool,
}

impl Process {
    /// Takes whichever of the program's input, output and error streams were piped.
    pub fn take_pipes(&mut self) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        (self.child.stdin.take(), self.child.stdout.take(), self.child.stderr.take())
    }

    /// Waits for the program to end, unless `check` breaks first. That is called every few
    /// milliseconds, with the time waited so far.
    ///
    /// # Errors
    /// If the system cannot say whether the program has ended.
    pub fn wait_while<B>(
        &mut self,
        mut check: impl FnMut(Duration) -> ControlFlow<B>,
    ) -> io::Result<ControlFlow<B, ExitStatus>> {
        let start = Instant::now();
        while self.child.try_wait()?.is_none() {
            if let ControlFlow::Break(reason) = check(start.elapsed()) {
                return Ok(ControlFlow::Break(reason));
            }
            // The sleeps grow with the run, so that they add about 1% to the measured time.
            thread::sleep((start.elapsed() / 50).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
        }
        self.kill().map(ControlFlow::Continue)
    }

    /// Waits as [`wait_while`](Self::wait_while) does, and returns the most resident bytes that the
    /// program and its children were seen to have had. Only Linux tells.
    ///
    /// While the program has work to do, `check` is given its processor time. So a busy machine or
    /// a slow disk does not get it stopped before it has started.
    pub fn peak_bytes_while(&mut self, mut check: impl FnMut(Duration) -> ControlFlow<()>) -> Peak {
        let (id, mut bytes, mut whole_until) = (self.child.id(), None, None);
        let ended = self.wait_while(|waited| {
            let had = memory::time_if_working(id).unwrap_or(waited);
            let (now, seen) = (Instant::now(), memory::peak_bytes(id));
            // A program that is ending has no memory to show.
            if seen.is_some() {
                bytes = bytes.max(seen);
                whole_until = Some(now + (had / 25).max(Duration::from_millis(1)));
            }
            check(had).map_break(|()| seen.is_some())
        });
        let is_whole = match ended {
            Ok(ControlFlow::Break(was_seen)) => was_seen,
            _ => whole_until.is_some_and(|limit| Instant::now() <= limit),
        };
        Peak { bytes, is_whole }
    }

    /// Kills the program, unless it has ended, and returns how it ended.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        self.group.release(&self.child);
        self.child.kill()?;
        Ok(*self.status.insert(self.child.wait()?))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}
