//! Translating puzzles for other programs.

use crate::{Failure, Group, Job, Results, Worker};
use std::ops::ControlFlow;

/// Gives the text that the `sat` or the `sql` strategy would run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// Clauses in DIMACS CNF.
    Dimacs,
    /// A recursive query for SQLite.
    #[cfg(feature = "sql")]
    Sql,
}

impl Job for Export {
    type Output<'a> = String;

    fn run(
        &self,
        _: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        group.entries().try_for_each(|(entry, puzzle)| {
            let text = match self {
                Self::Dimacs => nonet::sat::Dimacs::new(puzzle).map(|clauses| clauses.to_string()),
                #[cfg(feature = "sql")]
                Self::Sql => nonet::sql::query(puzzle),
            };
            // No search is made, so no other strategy would help.
            results.put(
                entry,
                text.map_err(|error| Failure { remedy: None, ..Failure::of(&error, puzzle) }),
            );
            results.pause()
        })
    }
}
