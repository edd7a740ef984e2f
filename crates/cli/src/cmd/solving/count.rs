use crate::args::{FormatArg, StrategyArg, TimeoutArg};
use crate::status;
use crate::stream::{Entry, Group, Printer, Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet::runner::parallel::SplitCounts;
use nonet::strategy::{Answers, End, Outcome, SolveError, Solver, StatusWord};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: its number of solutions, N+ on reaching the limit, or one of invalid, \
unreadable, timeout, unsupported and error. In csv and json the number is plain, and the status is exact or limit.

Examples:
  nonet count --puzzle ................
  nonet count --limit 2 puzzles.txt
  nonet count --limit 0 --timeout 1m --format csv puzzles.txt";

const COLUMNS: &[&str] = &["solutions", "status"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Count {
    #[command(flatten)]
    strategy: StrategyArg,

    /// Stop at N solutions: 2 proves uniqueness, and 0 is no limit
    #[arg(long, value_name = "N", default_value_t = nonet::frontend::COUNT_LIMIT)]
    limit: u64,

    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Count {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let strategy = self.strategy.build()?;
        let limits = self.timeout.limits().with_solutions(self.limit);
        let counts = SplitCounts::new(strategy.as_ref(), self.stream.threads.count());
        let stream = Stream::new(&self.stream, Prints::Words(self.format)).columns(COLUMNS);
        let state = || (counts.solver(), Answers::counts_only());
        stream.for_each_group(state, |(solver, answers), group, printer| {
            solver.search_batch(group.batch, &limits, answers);
            print_counts(group, answers.outcomes(), printer);
        })
    }
}

fn print_counts(group: Group<'_>, outcomes: &[Outcome], printer: &mut Printer<'_>) {
    let is_table = printer.format().is_table();
    for (index, outcome) in outcomes.iter().enumerate() {
        match outcome.end() {
            End::Exhausted if !is_table => append(printer.bytes(), outcome.solutions(), b"\n"),
            End::Enough if !is_table => append(printer.bytes(), outcome.solutions(), b"+\n"),
            _ => group
                .get(index)
                .into_iter()
                .for_each(|entry| print_in_full(entry, outcome, printer)),
        }
    }
}

#[inline]
fn append(out: &mut Vec<u8>, count: u64, end: &[u8]) {
    match count {
        0..=9 => out.push(b'0' + count as u8),
        _ => out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
    }
    out.extend_from_slice(end);
}

fn print_in_full(entry: Entry<'_>, outcome: &Outcome, printer: &mut Printer<'_>) {
    match outcome.count() {
        Ok(_) => {
            let status = if *outcome.end() == End::Exhausted { "exact" } else { "limit" };
            printer.record(entry.record, &[outcome.solutions().into(), status.into()]);
        }
        Err(error @ SolveError::Timeout) => {
            let found = outcome.solutions();
            let noun = if found == 1 { "solution" } else { "solutions" };
            let cause = format!("{error}, with {found} {noun} so far{}", status::advice(&error));
            printer.status(entry.record, StatusWord::Timeout, cause);
        }
        Err(error) => printer.no_answer(entry, &error),
    }
}
