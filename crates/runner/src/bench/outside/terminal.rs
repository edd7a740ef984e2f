//! A pseudo-terminal in place of a program's output pipe.
//!
//! C, Python and many others hold their output back if it goes to a pipe, but write each line at
//! once to a terminal. That lets their latencies be measured.

use std::fs::File;
use std::io;

/// The end to read from, and the end for the program to write to.
#[cfg(unix)]
pub(super) fn open() -> io::Result<(File, File)> {
    use rustix::fs::{Mode, OFlags};
    use rustix::io::{FdFlags, fcntl_setfd};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    grantpt(&ours).and_then(|()| unlockpt(&ours))?;
    let flags = OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    // Otherwise the terminal would add a carriage return to every line.
    let mut settings = tcgetattr(&theirs)?;
    settings.make_raw();
    tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((ours.into(), theirs.into()))
}

#[cfg(not(unix))]
pub(super) fn open() -> io::Result<(File, File)> {
    Err(io::ErrorKind::Unsupported.into())
}
