//! Finding a solution, and saying what the search took.

use crate::solve::Solve;
use crate::{Entry, Failure, Group, Job, Results, Row, Solution, Worker};
use nonet::formats::{Format, Value, Writer};
use nonet::strategy::Counters;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// Does what [`Solve::First`] or [`Solve::Unique`] does, and adds the search's counters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    /// Whether a second solution is looked for, and makes the puzzle fail.
    pub unique: bool,
}

/// One puzzle's search. One that fails has counters too.
#[derive(Clone, Debug)]
pub struct Searched<'a> {
    /// What it found.
    pub result: Result<Solution<'a>, Failure>,
    /// What that took.
    pub counters: Counters,
}

impl Job for Stats {
    type Output<'a> = Searched<'a>;

    fn columns(&self) -> Vec<&'static str> {
        [Solve::First.columns(), vec!["guesses", "backtracks"]].concat()
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let solve = if self.unique { Solve::Unique } else { Solve::First };
        solve.each_first(worker, group, |entry, result, outcome| {
            results.put(entry, Ok(Searched { result, counters: outcome.counters() }));
        });
        ControlFlow::Continue(())
    }
}

impl Searched<'_> {
    fn counters(&self) -> [(&'static str, Option<u64>); 2] {
        [("guesses", self.counters.guesses()), ("backtracks", self.counters.backtracks())]
    }
}

impl Row for Searched<'_> {
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        match &self.result {
            Ok(Solution { cells, layout, alphabet }) => {
                let _ = Writer::new(Format::Line).write_cells(out, layout, cells, *alphabet);
                out.pop();
            }
            Err(failure) => write!(out, "{}", failure.status)?,
        }
        // After a `#`, so that the file still reads as a file of grids.
        let known = self.counters().into_iter().filter_map(|(name, count)| Some((name, count?)));
        for (index, (name, count)) in known.enumerate() {
            write!(out, "{} {name}={count}", if index == 0 { " #" } else { "" })?;
        }
        writeln!(out)
    }

    fn value<'a>(&'a self, entry: Entry<'a>, column: &str) -> Value<'a> {
        match (self.counters().into_iter().find(|(name, _)| *name == column), &self.result) {
            (Some((_, count)), _) => count.into(),
            (None, Ok(solution)) => solution.value(entry, column),
            (None, Err(failure)) => (column == "status").then(|| failure.status.as_str()).into(),
        }
    }

    fn faults(&self) -> Vec<String> {
        Vec::from_iter(self.result.as_ref().err().map(|failure| failure.cause.clone()))
    }
}
