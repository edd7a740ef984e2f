//! Counting solutions.

use crate::{Entry, Failure, Group, Job, Results, Row, Worker};
use nonet::formats::Value;
use nonet::grid::PuzzleView;
use nonet::strategy::{End, Outcome, SolveError, Solver};
use std::io::{self, Write};
use std::ops::ControlFlow;

/// Counts each puzzle's solutions.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    /// The solutions to stop at. 0 is no limit.
    pub limit: u64,
}

impl Count {
    /// The limit, unless the user says.
    pub const LIMIT: u64 = 1_000_000;
}

impl Default for Count {
    fn default() -> Self {
        Self { limit: Self::LIMIT }
    }
}

/// One puzzle's count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    /// How many were found.
    pub solutions: u64,
    /// Whether those are all. Otherwise the limit was reached.
    pub is_exact: bool,
}

impl Job for Count {
    type Output<'a> = Counted;

    fn columns(&self) -> Vec<&'static str> {
        vec!["solutions", "status"]
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let Worker { counter, limits, counts, .. } = worker;
        counter.search_batch(group.batch, &limits.clone().with_solutions(self.limit), counts);
        for ((entry, puzzle), outcome) in group.entries().zip(counts.outcomes()) {
            let counted = Counted {
                solutions: outcome.solutions(),
                is_exact: matches!(outcome.end(), End::Exhausted),
            };
            match outcome.count() {
                Ok(_) => results.put(entry, Ok(counted)),
                Err(error) => results.put(entry, Err(failure(&error, outcome, puzzle))),
            }
        }
        ControlFlow::Continue(())
    }
}

#[cold]
fn failure(error: &SolveError, outcome: &Outcome, puzzle: PuzzleView<'_>) -> Failure {
    let (mut failure, found) = (Failure::of(error, puzzle), outcome.solutions());
    if *error == SolveError::Timeout {
        let noun = if found == 1 { "solution" } else { "solutions" };
        failure.cause += &format!(", with {found} {noun} so far");
    }
    failure
}

impl Row for Counted {
    #[inline]
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        match self.solutions {
            0..=9 => out.push(b'0' + self.solutions as u8),
            _ => out.extend_from_slice(itoa::Buffer::new().format(self.solutions).as_bytes()),
        }
        if self.is_exact { out.write_all(b"\n") } else { out.write_all(b"+\n") }
    }

    fn value<'a>(&'a self, _: Entry<'a>, column: &str) -> Value<'a> {
        match column {
            "solutions" => self.solutions.into(),
            _ if self.is_exact => "exact".into(),
            _ => "limit".into(),
        }
    }
}
