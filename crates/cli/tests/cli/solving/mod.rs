//! Tests of the solving commands, and through them of the modules that every command shares.

mod answers;
mod arrays;
mod constraints;
mod containers;
mod corpus;
mod doubt;
mod drafts;
mod drawing;
mod export;
mod help;
mod in_place;
mod inputs;
mod large;
mod layouts;
mod messages;
#[cfg(target_os = "linux")]
mod outputs;
mod shapes;
mod streaming;
mod tables;
mod timeouts;
mod trace;

/// A 4×4 puzzle and its only solution.
const SMALL: &str = "12.43..22.4141.3";
const SMALL_SOLUTION: &str = "1234341223414123";
/// It has 288 solutions.
const EMPTY_SMALL: &str = "................";
/// No clash, but r1c3 has no candidate.
const UNSOLVABLE_SMALL: &str = "12....3...4.....";
const CLASHING_SMALL: &str = "1..1............";

/// The empty 9×9, whose solutions nobody finishes counting.
fn empty_classic() -> String {
    ".".repeat(81)
}

fn lines(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}
