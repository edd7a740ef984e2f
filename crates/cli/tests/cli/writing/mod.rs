//! What is written keeps the puzzle.

mod columns;
mod links;
mod names;
mod released;
mod rules;

use crate::support::{Folder, words};

/// The standard output of a command that must succeed.
#[track_caller]
fn printed(folder: &Folder, command: &str) -> String {
    folder.run_line(command).exits(0).stdout
}

/// The same, with `input` piped in.
#[track_caller]
fn piped(input: &str, command: &str) -> String {
    Folder::new().pipe(input, &words(command)).exits(0).stdout
}
