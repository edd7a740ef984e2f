//! Whether puzzles are being piped in, when no input is named.
//!
//! Scripts often leave standard input open and silent, so `nonet bench` cannot wait for it to end.
//! But a slow program that makes puzzles is just as silent at first.

use nonet::strategy::CancelFlag;
use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(super) enum Pipe {
    HasData,
    /// Standard input is a terminal, or has ended with nothing in it.
    Empty,
    /// It has sent nothing yet. The receiver hears whether it does.
    Silent(Receiver<bool>),
}

impl Pipe {
    pub(super) fn of_stdin() -> Self {
        if io::stdin().is_terminal() {
            return Self::Empty;
        }
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let has_data = io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty());
            sender.send(has_data)
        });
        match receiver.recv_timeout(FIRST_WAIT) {
            Ok(true) => Self::HasData,
            Err(RecvTimeoutError::Timeout) => Self::Silent(receiver),
            _ => Self::Empty,
        }
    }

    /// A flag that is raised when `interrupt` is, or when a silent pipe sends data.
    pub(super) fn data_or(self, interrupt: CancelFlag) -> CancelFlag {
        let Self::Silent(receiver) = self else { return interrupt };
        let flag = CancelFlag::new();
        let raised = flag.clone();
        thread::spawn(move || {
            while receiver.try_recv() != Ok(true) && !interrupt.is_cancelled() {
                thread::sleep(POLL_INTERVAL);
            }
            raised.cancel();
        });
        flag
    }
}
