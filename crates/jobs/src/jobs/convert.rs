//! Passing puzzles on, to be written in another format.

use crate::{Group, Job, NewPuzzle, Results, Worker};
use std::ops::ControlFlow;

/// Gives each puzzle as it is, and adds no column.
#[derive(Clone, Copy, Debug)]
pub struct Convert;

impl Job for Convert {
    type Output<'a> = NewPuzzle<'a>;

    fn run(
        &self,
        _: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        group.entries().try_for_each(|(entry, puzzle)| {
            results.put(entry, Ok(NewPuzzle { puzzle, change: None }));
            results.pause()
        })
    }
}
