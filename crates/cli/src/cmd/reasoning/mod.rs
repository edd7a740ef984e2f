//! Solving puzzles as a person would.

pub(super) mod explain;
pub(super) mod rate;
mod rows;

use crate::stream::{Entry, Printer};
use nonet::SolveError;

/// Logic takes no constraints whatever the strategy is, so it would not help to try another.
fn no_answer(entry: Entry<'_>, error: &SolveError, printer: &mut Printer<'_>) {
    match entry.puzzle.layout().has_constraints() {
        true => printer.no_answer_without_advice(entry, error),
        false => printer.no_answer(entry, error),
    }
}
