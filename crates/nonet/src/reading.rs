//! The solver that a reader asks about a puzzle in doubt.

use crate::Auto;
use nonet_formats::{ReadOptions, Verdict};
use nonet_grid::PuzzleView;
use nonet_propagate::PropagateSolver;
use nonet_strategy::{Count, Limits, Strategy};
use std::ops::ControlFlow;

/// Options that read as the command and the Python package do. Unlike [`ReadOptions::new`], they
/// have a [judge](ReadOptions::judge), so a puzzle with one solution is read even if it comes with
/// something that may be a rule.
///
/// ```
/// use nonet::formats::Reader;
///
/// let text = r#"{"puzzle": "12.43..22.4141.3", "description": "Good luck!"}"#;
/// let mut records = Reader::new(text.as_bytes(), &nonet::read_options())?.records();
/// assert!(records.next().unwrap()?.puzzle().is_ok());
/// # Ok::<(), nonet::formats::ReadError>(())
/// ```
pub fn read_options() -> ReadOptions {
    ReadOptions::new().judge(judge)
}

fn judge(puzzle: PuzzleView<'_>, patience: u64) -> Verdict {
    if !puzzle.is_consistent() {
        return Verdict::Unsolvable;
    }
    let (limits, mut last) = (Limits::solutions(2), Vec::new());
    let mut keep = |cells: &[u8]| {
        cells.clone_into(&mut last);
        ControlFlow::Continue(())
    };
    // No classic puzzle takes long, and a dataset may have a description beside each of millions.
    let outcome = if puzzle.layout().is_classic() {
        Some(Auto.solver().search(puzzle, &limits, Some(&mut keep)))
    } else {
        PropagateSolver::default().search_within(puzzle, &limits, Some(&mut keep), patience).ok()
    };
    match outcome.and_then(|outcome| outcome.count().ok()) {
        Some(Count::Exactly(0)) => Verdict::Unsolvable,
        Some(Count::Exactly(1)) => Verdict::Unique(last),
        Some(_) => Verdict::Multiple,
        None => Verdict::Unknown,
    }
}
