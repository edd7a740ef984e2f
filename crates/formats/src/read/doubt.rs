//! Decides on a record that holds something which may be a rule, and was not applied.
//!
//! A further rule can only remove solutions, and a published puzzle has one. So if the rules that
//! were understood leave exactly one, it is the answer whatever the rest may mean.

use crate::{ReadOptions, Unreadable};
use nonet_grid::PuzzleView;

/// What a [judge](ReadOptions::judge) has found out about a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is none.
    Unsolvable,
    /// There is exactly one, with these cells.
    Unique(Vec<u8>),
    /// There is more than one.
    Multiple,
    /// The search gave up.
    Unknown,
}

/// The dead ends that a judge may meet, times the puzzle's cells: some seconds of work.
pub(super) const JUDGE_BUDGET: u64 = 40_000_000;

impl ReadOptions {
    pub(super) fn verdict(&self, puzzle: PuzzleView<'_>, budget: u64) -> Option<Verdict> {
        self.judge.map(|judge| judge(puzzle, budget / puzzle.givens().len() as u64))
    }
}

/// Refuses `puzzle` unless the `doubts` cannot change its answer, or the caller has overruled them.
pub(super) fn resolve(
    doubts: &[String],
    puzzle: PuzzleView<'_>,
    stored: Option<&[u8]>,
    options: &ReadOptions,
) -> Result<(), Unreadable> {
    if doubts.is_empty() || options.ignore_unknown {
        return Ok(());
    }
    let evidence = match options.verdict(puzzle, JUDGE_BUDGET) {
        Some(Verdict::Unique(cells)) if stored.is_none_or(|stored| stored == cells) => {
            return Ok(());
        }
        Some(Verdict::Unique(_)) => "the puzzle's solution is not the stored one",
        Some(Verdict::Unsolvable) => "the puzzle has no solution",
        Some(Verdict::Multiple) => "the puzzle has several solutions",
        Some(Verdict::Unknown) => "the puzzle is too hard to show that it has one solution",
        None => "this program cannot tell whether the puzzle has one solution",
    };
    Err(Unreadable::UnknownRule { name: doubts.join(", "), evidence })
}
