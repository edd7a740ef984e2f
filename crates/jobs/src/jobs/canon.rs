//! The one form that all equivalent 9×9 puzzles share.

use crate::{Failure, Group, Job, NewPuzzle, Results, Worker};
use nonet::collections::{CanonError, Canonical};
use nonet::strategy::{SolveError, StatusWord};
use std::ops::ControlFlow;

/// Gives each puzzle's [canonical form](nonet::collections::canonical_form).
#[derive(Clone, Copy, Debug)]
pub struct Canon;

impl Job for Canon {
    type Output<'a> = NewPuzzle<'a>;

    fn columns(&self) -> Vec<&'static str> {
        NewPuzzle::COLUMNS.to_vec()
    }

    fn run(
        &self,
        _: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        group.entries().try_for_each(|(entry, puzzle)| {
            match Canonical::of(puzzle) {
                Ok(form) => {
                    let change = |cells: &[u8]| form.apply(cells);
                    results.put(
                        entry,
                        Ok(NewPuzzle { puzzle: form.puzzle().view(), change: Some(&change) }),
                    );
                }
                Err(CanonError::Invalid) => {
                    results.put(entry, Err(Failure::of(&SolveError::Invalid, puzzle)))
                }
                Err(error) => results.put(entry, Err(Failure::new(StatusWord::Unsupported, error))),
            }
            results.pause()
        })
    }
}
