//! Whether lines of constraint strings are a puzzle each, or make one puzzle together.
//!
//! Interactive Sudoku Solver ignores white space, and its files have a constraint a line.

use super::Context;
use super::vote::Seen;
use crate::Verdict;
use crate::variants::{Notation, constraint_string};

/// Whether `text` is a constraint string with exactly one solution, as far as the judge can tell.
fn is_unique(text: &str, context: Context<'_>) -> bool {
    let verdict = context.options.judge.and_then(|judge| {
        let variant = Notation::ConstraintString.read(text, context.options).ok()?;
        Some(judge(variant.puzzle.view()))
    });
    matches!(verdict, Some(Verdict::Unique(_)))
}

/// Whether `line` is a puzzle as it stands, so that the lines after it need not be waited for.
pub(super) fn is_whole(line: &str, context: Context<'_>) -> bool {
    !constraint_string::is_part(line) && is_unique(line, context)
}

/// Whether `lines`, of which the first is not [whole](is_whole), make one puzzle: many are no
/// more than a part of one, or they have one solution together.
pub(super) fn are_one_puzzle(lines: &[&Seen], context: Context<'_>) -> bool {
    let parts = lines.iter().filter(|line| constraint_string::is_part(&line.text)).count();
    let joined = || String::from_iter(lines.iter().map(|line| constraint_string::bare(&line.text)));
    lines.len() > 1 && (4 * parts >= lines.len() || is_unique(&joined(), context))
}
