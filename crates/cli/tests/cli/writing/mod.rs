//! What is written keeps the puzzle.

mod columns;
mod links;
mod names;
mod rules;

use crate::support::{Folder, Run};

/// Runs a command whose words have no spaces in them.
fn run(folder: &Folder, command: &str) -> Run {
    folder.run(&Vec::from_iter(command.split(' ')))
}

/// The standard output of a command that must succeed.
#[track_caller]
fn printed(folder: &Folder, command: &str) -> String {
    run(folder, command).exits(0).stdout
}

/// The same, with `input` piped in.
#[track_caller]
fn piped(input: &str, command: &str) -> String {
    Folder::new().pipe(input, &Vec::from_iter(command.split(' '))).exits(0).stdout
}
