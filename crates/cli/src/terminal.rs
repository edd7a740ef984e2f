//! Messages for people. They go to standard error, clear of the progress bar, and no control
//! character in them reaches the terminal.

use crate::progress::{self, Progress};
use nonet::formats::Records;
use nonet_escape::terminal::safe;
use nonet_jobs::Monitor;
use std::fmt::Display;
use std::io::{self, Write};

pub(crate) fn message(text: impl Display) {
    write_messages(&format!("{}\n", safe(&text.to_string())));
}

pub(crate) fn warning(text: impl Display) {
    message(format_args!("warning: {text}"));
}

/// Shows the doubts that the reader had about `records`, which come from the input `name`.
pub(crate) fn reader_warnings(name: &str, records: &Records) {
    for doubt in records.warnings() {
        warning(format_args!("{name}:{}: {doubt}", doubt.line()));
    }
}

pub(crate) fn error(text: impl Display) {
    message(format_args!("error: {text}"));
}

/// Writes whole lines that are already safe.
pub(crate) fn write_messages(lines: &str) {
    if !lines.is_empty() {
        // If standard error is closed, there is nowhere to say so.
        let _ = progress::suspend(|| io::stderr().write_all(lines.as_bytes()));
    }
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

    fn message(&self, text: &str) {
        message(text);
    }
}
