//! What to say about a puzzle that got no answer, and how it affects the exit status.

use nonet_jobs::Remedy;
use std::process::ExitCode;

/// How to ask for a `remedy`, as the end of a message. It may be nothing.
pub(crate) fn advice(remedy: Option<Remedy>) -> &'static str {
    match remedy {
        Some(Remedy::MoreTime) => "; allow more with --timeout",
        Some(Remedy::OtherStrategy) => "; try -s auto",
        Some(Remedy::MoreEffort) => "; allow more work with --effort",
        None => "",
    }
}

/// 1 if any puzzle got a status word, and otherwise 0.
pub(crate) fn exit_code(any_status_word: bool) -> ExitCode {
    ExitCode::from(u8::from(any_status_word))
}
