//! Telling a crash from an answer.
//!
//! A program that fails may still end well, or go on, or write its stack trace among its answers.
//! It has then given no answer, which must not pass for a claim that there is no solution.

/// Lines that only a stack trace has, in Python, Java, Rust, Go and C++.
const OPENINGS: [&str; 5] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "panicked at",
    "goroutine 1 [",
    "terminate called",
];

/// Many programs read until they fail for lack of input. That comes after their last answer, and is
/// how they end.
const ENDS_OF_INPUT: [&str; 5] =
    ["EOFError", "Scanner.throwFor", "No line found", "UnexpectedEof", "panic: EOF"];

/// If `text` holds a stack trace, the line that is likeliest to give the cause.
pub(super) fn cause(text: &str) -> Option<&str> {
    if ENDS_OF_INPUT.iter().any(|end| text.contains(end)) {
        return None;
    }
    // JavaScript, C# and a caught exception in Java have no opening line, but list their calls.
    let is_call = |line: &str| {
        let call = line.strip_prefix([' ', '\t']).map(str::trim_start);
        call.is_some_and(|call| call.starts_with("at ") && call.contains(['(', ':']))
    };
    let opens = |line: &str| OPENINGS.iter().any(|opening| line.contains(opening));
    let first = text.lines().find(|line| opens(line) || is_call(line))?;
    let names_error = |line: &&str| {
        !line.starts_with([' ', '\t']) && (line.contains("Error") || line.contains("Exception"))
    };
    Some(text.lines().find(names_error).unwrap_or(first).trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_stack_traces_and_leaves_messages_alone() {
        let python = "Traceback (most recent call last):\n  File \"s.py\", line 3\nKeyError: 7\n";
        assert_eq!(cause(python), Some("KeyError: 7"));
        let java = "java.lang.NullPointerException\n\tat Sudoku.search(Sudoku.java:80)\n";
        assert_eq!(cause(java), Some("java.lang.NullPointerException"));
        let rust = "thread 'main' panicked at src/main.rs:2:5:\nindex out of bounds\n";
        assert_eq!(cause(rust), rust.lines().next());
        assert_eq!(
            cause(&python.replace("KeyError: 7", "EOFError: EOF when reading a line")),
            None
        );
        for message in ["ValueError: no solution", "Gave up\n  at depth 3", "error free"] {
            assert_eq!(cause(message), None);
        }
    }
}
