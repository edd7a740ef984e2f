//! Why a program gave no answer.

use crate::bench::answer::Answer;
use crate::records::Status;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum NoAnswer {
    /// The time ran out, or the run was cancelled.
    Late,
    Ended(Exit),
    /// Something else went wrong, as described.
    Fault(String),
}

impl NoAnswer {
    /// Makes a fault of the system's error, with `what` before it.
    pub(super) fn io(what: &str) -> impl Fn(std::io::Error) -> Self {
        move |error| Self::Fault(format!("{what}: {error}"))
    }

    pub(super) fn crash(cause: &str) -> Self {
        Self::Fault(format!("{}: {cause}", Answer::CRASHED))
    }

    /// The answer to record for the puzzle that the program was working on.
    pub(super) fn answer(&self) -> Answer {
        match self {
            Self::Late => Answer::plain(Status::Timeout),
            Self::Ended(Exit { status, last_line, .. }) => {
                let colon = if last_line.is_empty() { "" } else { ": " };
                Answer::error(format!("it ended without an answer ({status}){colon}{last_line}"))
            }
            Self::Fault(fault) => Answer::error(fault),
        }
    }
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Exit {
    pub(super) code: Option<i32>,
    /// In words.
    pub(super) status: String,
    /// The cause in its stack trace, or else its last line on standard error, or nothing.
    pub(super) last_line: String,
}

impl Exit {
    /// Whether it chose to end. A shell gives 126 or more for one that was killed or never ran.
    pub(super) fn is_deliberate(&self) -> bool {
        self.code.is_some_and(|code| code < 126)
    }
}
