//! Looking for clashing givens and wrong stored solutions, without a search.

use crate::{Entry, Group, Job, Results, Row, Worker};
use nonet::SolveError;
use nonet::formats::{RecordView, Value};
use nonet::grid::PuzzleView;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Other columns of grids are looked for only in so many lines, since parsing every column is slow.
const LINES_LOOKED_AT: u64 = 10_000;

/// Checks each puzzle, and notes what it leaves [`Unchecked`].
#[derive(Debug, Default)]
pub struct Check {
    unchecked: Mutex<Unchecked>,
}

/// The grids and answers that were not checked, although a user may expect `consistent` to cover them.
#[derive(Clone, Debug, Default)]
pub struct Unchecked {
    /// The inputs and their columns that have grids other than the stored solutions.
    pub columns: BTreeSet<(String, String)>,
    /// For each input, how many stored answers are not grids, and the line of the first.
    pub answers: BTreeMap<String, (u64, u64)>,
}

/// What was found in one record.
#[derive(Clone, Debug)]
pub struct Checked {
    /// `consistent`; `invalid` if the givens clash; or `wrong` if the stored solution is.
    pub status: &'static str,
    /// Every fault, in one text.
    pub faults: Option<String>,
    /// The same in short.
    cause: Option<String>,
}

impl Check {
    /// What has been passed over so far.
    pub fn unchecked(&self) -> MutexGuard<'_, Unchecked> {
        self.unchecked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_unchecked(&self, entry: Entry<'_>, record: RecordView<'_>) {
        let (columns, input) = (&entry.input().columns, entry.input());
        if columns.solution().is_some() && record.solution().is_none() {
            let mut all = self.unchecked();
            let (count, first) = all.answers.entry(input.to_string()).or_insert((0, u64::MAX));
            (*count, *first) = (*count + 1, record.line().min(*first));
        }
        if columns.names().len() > 1 && record.line() <= LINES_LOOKED_AT {
            let names = record.grids().into_iter().map(|(name, _)| name);
            let others = names.filter(|name| Some(name.as_str()) != columns.solution());
            self.unchecked().columns.extend(others.map(|name| (input.to_string(), name)));
        }
    }
}

impl Job for Check {
    type Output<'a> = Checked;

    fn columns(&self) -> Vec<&'static str> {
        vec!["status", "faults"]
    }

    fn run(
        &self,
        _: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        group.entries().try_for_each(|(entry, puzzle)| {
            let record = entry.record();
            results.put(entry, Ok(check(puzzle, record)));
            self.note_unchecked(entry, record);
            results.pause()
        })
    }
}

fn check(puzzle: PuzzleView<'_>, record: RecordView<'_>) -> Checked {
    if puzzle.is_consistent() {
        let cause = stored_solution_fault(puzzle, record);
        return Checked {
            status: if cause.is_some() { "wrong" } else { "consistent" },
            faults: cause.clone(),
            cause,
        };
    }
    let mut clashes = Vec::from_iter(puzzle.clashes().iter().map(ToString::to_string));
    clashes.extend(puzzle.breaches().iter().map(ToString::to_string));
    Checked {
        status: "invalid",
        faults: Some(clashes.join("; ")),
        cause: Some(SolveError::Invalid.describe(puzzle)),
    }
}

/// What is wrong with the solution that `record` stores beside `puzzle`, if anything.
pub(super) fn stored_solution_fault(
    puzzle: PuzzleView<'_>,
    record: RecordView<'_>,
) -> Option<String> {
    Some(match record.solution()? {
        Ok(cells) => format!("the stored solution is wrong: {}", puzzle.verify(&cells).err()?),
        Err(cause) => format!("the stored solution is unreadable: {cause}"),
    })
}

impl Row for Checked {
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        match &self.faults {
            Some(faults) => writeln!(out, "{} {faults}", self.status),
            None => out.write_all(b"consistent\n"),
        }
    }

    fn value<'a>(&'a self, _: Entry<'a>, column: &str) -> Value<'a> {
        if column == "status" { self.status.into() } else { self.faults.as_deref().into() }
    }

    fn faults(&self) -> Vec<String> {
        Vec::from_iter(self.cause.clone())
    }
}
