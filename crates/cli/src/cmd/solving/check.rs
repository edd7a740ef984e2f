use crate::args::FormatArg;
use crate::status::stored_solution_fault;
use crate::stream::{Entry, Printer, Prints, Stream, StreamArgs};
use crate::terminal;
use anyhow::Result;
use nonet::formats::Value;
use nonet::strategy::{SolveError, StatusWord};
use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

const EXAMPLES: &str = "\
Prints a line a puzzle: consistent; invalid and each clash; wrong and the fault, where the input \
stores a solution that does not solve the puzzle; or unreadable. A consistent puzzle may still have \
no solution: `nonet count --limit 2` tells. Rows, columns and boxes count from 1.

Examples:
  nonet check --puzzle 1..1............
  nonet check --rules x puzzles.txt
  nonet check --format csv puzzles-and-solutions.csv";

const COLUMNS: &[&str] = &["status", "faults"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Check {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let stream = Stream::new(&self.stream, Prints::Words(self.format)).columns(COLUMNS);
        let unchecked = Mutex::new(Unchecked::default());
        let lock = || unchecked.lock().unwrap_or_else(PoisonError::into_inner);
        let status = stream.for_each_puzzle(
            || (),
            |(), entry, printer| {
                check(entry, printer);
                Unchecked::note(lock, entry, printer);
            },
        );
        lock().warn();
        status
    }
}

/// What `consistent` could be taken to vouch for, but does not.
#[derive(Default)]
struct Unchecked {
    /// The inputs and their columns that have grids other than the stored solutions.
    columns: BTreeSet<(String, String)>,
    /// For each input, how many stored answers are not grids, and the line of the first.
    answers: BTreeMap<String, (u64, u64)>,
}

impl Unchecked {
    /// Parsing every column is slow, and a column of grids shows early.
    const LINES_LOOKED_AT: u64 = 10_000;

    fn note<'a>(
        lock: impl Fn() -> MutexGuard<'a, Self>,
        Entry { record, .. }: Entry<'_>,
        printer: &Printer<'_>,
    ) {
        let (columns, input) = (printer.input_columns(), printer.input_name());
        if columns.solution().is_some() && record.solution().is_none() {
            let mut all = lock();
            let (count, first) = all.answers.entry(input.to_owned()).or_insert((0, u64::MAX));
            (*count, *first) = (*count + 1, record.line().min(*first));
        }
        if columns.names().len() > 1 && record.line() <= Self::LINES_LOOKED_AT {
            let others = record
                .grids()
                .into_iter()
                .filter(|(name, _)| Some(name.as_str()) != columns.solution());
            lock().columns.extend(others.map(|(name, _)| (input.to_owned(), name)));
        }
    }

    fn warn(&self) {
        for (input, name) in &self.columns {
            terminal::warning(format_args!(
                "{input}: the grids in the column {name:?} were not checked; \
                 `nonet grade --answer-column` checks them"
            ));
        }
        for (input, (count, line)) in &self.answers {
            terminal::warning(format_args!(
                "{input}: {count} of the stored answers are not grids, and were not checked; \
                 the first is on line {line}, and `nonet grade` counts them as missing"
            ));
        }
    }
}

fn check(entry: Entry<'_>, printer: &mut Printer<'_>) {
    if !entry.puzzle.is_consistent() {
        let mut clashes: Vec<String> =
            entry.puzzle.clashes().iter().map(ToString::to_string).collect();
        clashes.extend(entry.puzzle.breaches().iter().map(ToString::to_string));
        print_faults(entry, StatusWord::Invalid.as_str(), &clashes.join("; "), printer);
        printer.fail(entry.record, SolveError::Invalid.describe(entry.puzzle));
    } else if let Some(fault) = stored_solution_fault(entry.puzzle, entry.record) {
        print_faults(entry, "wrong", &fault, printer);
        printer.fail(entry.record, fault);
    } else if printer.format().is_table() {
        printer.record(entry.record, &["consistent".into(), Value::Empty]);
    } else {
        printer.bytes().extend_from_slice(b"consistent\n");
    }
}

fn print_faults(entry: Entry<'_>, word: &str, faults: &str, printer: &mut Printer<'_>) {
    if printer.format().is_table() {
        printer.record(entry.record, &[word.into(), faults.into()]);
    } else {
        printer.line(format_args!("{word} {faults}"));
    }
}
