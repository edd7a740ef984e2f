//! Messages for people. They go to standard error, clear of the progress bar, and no control
//! character in them reaches the terminal.

use crate::progress::{self, Progress};
use nonet_escape::terminal::safe;
use nonet_jobs::{Message, Monitor, Repeats};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct Verbosity {
    /// Print nothing on standard error, unless the command cannot run
    #[arg(short, long, global = true, display_order = 900, overrides_with = "verbose")]
    quiet: bool,

    /// Print every message about a puzzle [default: the first 20 of each kind, and then their number]
    #[arg(long, global = true, display_order = 901, overrides_with = "quiet")]
    verbose: bool,
}

static VERBOSITY: OnceLock<Verbosity> = OnceLock::new();

pub(crate) fn set(verbosity: Verbosity) {
    VERBOSITY.get_or_init(|| verbosity);
}

pub(crate) fn is_quiet() -> bool {
    VERBOSITY.get().is_some_and(|verbosity| verbosity.quiet)
}

fn repeats() -> MutexGuard<'static, Repeats> {
    static REPEATS: LazyLock<Mutex<Repeats>> = LazyLock::new(Mutex::default);
    REPEATS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn message(text: impl Display) {
    write_messages(&format!("{}\n", safe(&text.to_string())));
}

pub(crate) fn warning(text: impl Display) {
    message(format_args!("warning: {text}"));
}

/// Shows messages about single records, unless there have been many like them.
pub(crate) fn report(messages: &[Message]) {
    if VERBOSITY.get().is_some_and(|verbosity| verbosity.verbose) {
        write_messages(&String::from_iter(messages.iter().map(|one| format!("{one}\n"))));
    } else if !messages.is_empty() && !is_quiet() {
        write_messages(&repeats().filter(messages));
    }
}

/// Says how many of those were not shown.
pub(crate) fn report_left_out() {
    let lines = std::mem::take(&mut *repeats()).left_out();
    lines.iter().for_each(message);
    if lines.iter().any(|line| line.contains(" more like this ")) {
        message("--verbose prints every message");
    }
}

pub(crate) fn error(text: impl Display) {
    write_lines(&format!("error: {}\n", safe(&text.to_string())));
}

/// Writes whole lines that are already safe.
pub(crate) fn write_messages(lines: &str) {
    if !lines.is_empty() && !is_quiet() {
        write_lines(lines);
    }
}

fn write_lines(lines: &str) {
    // If standard error is closed, there is nowhere to say so.
    let _ = progress::suspend(|| io::stderr().write_all(lines.as_bytes()));
}

impl Monitor for Progress {
    fn advance(&self, puzzles: u64) {
        self.advance(puzzles);
    }

    fn set_total(&self, puzzles: u64) {
        self.set_total(puzzles);
    }

    fn restart(&self, stage: &str) {
        self.set_position(0);
        self.set_label(stage);
    }

    fn message(&self, message: Message) {
        report(&[message]);
    }
}
