//! Counting solutions.

use crate::estimate::rough_estimate;
use crate::{Entry, Failure, Group, Job, Results, Row, Worker};
use nonet::formats::Value;
use nonet::grid::PuzzleView;
use nonet::strategy::{End, Estimate, Limits, SolveError, Solver};
use std::io::{self, Write};
use std::ops::ControlFlow;

/// Counts each puzzle's solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    /// The solutions to stop at, where 0 is no limit. With none it stops at [`Count::LIMIT`], and
    /// [notes](Row::note) that it has.
    pub limit: Option<u64>,
}

impl Count {
    /// The limit, unless the user says.
    pub const LIMIT: u64 = 1_000_000;
}

/// One puzzle's count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counted {
    /// How many were found.
    pub solutions: u64,
    /// Whether those are all. Otherwise the limit was reached.
    pub is_exact: bool,
    note: Option<String>,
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
        let limit = self.limit.unwrap_or(Self::LIMIT);
        counter.search_batch(group.batch, &limits.clone().with_solutions(limit), counts);
        for ((entry, puzzle), outcome) in group.entries().zip(counts.outcomes()) {
            let (solutions, is_exact) =
                (outcome.solutions(), matches!(outcome.end(), End::Exhausted));
            match outcome.count() {
                Ok(_) => {
                    let note =
                        (!is_exact && self.limit.is_none()).then(|| limit_note(puzzle, limits));
                    results.put(entry, Ok(Counted { solutions, is_exact, note }));
                }
                Err(error) => results.put(entry, Err(failure(&error, solutions, puzzle, limits))),
            }
        }
        ControlFlow::Continue(())
    }
}

#[cold]
fn limit_note(puzzle: PuzzleView<'_>, limits: &Limits) -> String {
    let estimate = in_words(rough_estimate(puzzle, Count::LIMIT, limits));
    format!("the count stopped at its default limit of {} solutions{estimate}", Count::LIMIT)
}

#[cold]
fn failure(error: &SolveError, found: u64, puzzle: PuzzleView<'_>, limits: &Limits) -> Failure {
    let mut failure = Failure::of(error, puzzle);
    if *error == SolveError::Timeout {
        let noun = if found == 1 { "solution" } else { "solutions" };
        let estimate = in_words(rough_estimate(puzzle, found, limits));
        failure.cause += &format!(", with {found} {noun} so far{estimate}");
        failure.solutions = Some(found);
    }
    failure
}

fn in_words(estimate: Option<Estimate>) -> String {
    estimate.map_or(String::new(), |estimate| format!("; the estimate for all is {estimate}"))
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

    #[inline]
    fn note(&self) -> Option<String> {
        self.note.clone()
    }
}
