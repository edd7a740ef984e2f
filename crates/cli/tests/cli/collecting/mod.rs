//! `generate`, `minimize`, `canon`, `shuffle`, `audit` and `split`, and the datasets that they make.

mod audit;
mod datasets;
mod generate;
mod grade;
mod labels;
mod split;
mod transform;

use crate::support::{Run, nonet, words};

/// Runs a command line that has no quotes in it.
fn run(line: &str) -> Run {
    nonet(&words(line))
}

fn given_count(line: &str) -> usize {
    line.chars().filter(|&symbol| symbol != '.').count()
}
