use crate::args::{GridFormatArg, StrategyArg, TimeoutArg};
use crate::stream::{Entry, Group, Item, Printer, Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet::formats::Value;
use nonet::runner::parallel::GuardedSolver;
use nonet::strategy::{Answers, End, Limits, SolveError, Solver, StatusWord};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Prints a line a puzzle: its solution, or one of unsolvable, multiple, invalid, unreadable, timeout, \
unsupported and error. Which of several solutions comes first depends on the strategy. A list that \
--timeout cuts short ends with the line timeout.

Examples:
  nonet solve --puzzle 1..4.4.....1.1..
  nonet solve puzzles.txt -o solutions.txt
  nonet solve --unique --timeout 2s --format csv puzzles.csv
  nonet solve --all --limit 10 --rules x --puzzle 1...............";

const COLUMNS: &[&str] = &["solution", "status"];

/// How long a listed solution may be held back, to be written with others.
const MAX_DELAY: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    #[command(flatten)]
    strategy: StrategyArg,

    /// Print `multiple` for a puzzle with a second solution
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    unique: bool,

    /// Print every solution, a line each
    #[arg(long)]
    all: bool,

    /// Print up to N solutions of each puzzle; 0 is no limit [default: 1]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Solve {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let strategy = self.strategy.build()?;
        let solver = || GuardedSolver::new(strategy.as_ref());
        let stream = Stream::new(&self.stream, Prints::Solutions(self.format, self.timeout))
            .columns(COLUMNS);
        let wanted = self.limit.unwrap_or(if self.all { 0 } else { 1 });
        if wanted != 1 {
            let limits = self.timeout.limits().with_solutions(wanted);
            return stream.for_each_puzzle(solver, |solver, entry, printer| {
                list_solutions(solver, entry, &limits, printer);
            });
        }
        let limits = self.timeout.limits().with_solutions(if self.unique { 2 } else { 1 });
        let state = || (solver(), Answers::with_solutions());
        stream.for_each_group(state, |(solver, answers), group, printer| {
            solver.search_batch(group.batch, &limits, answers);
            print_answers(group, answers, printer);
        })
    }
}

fn print_answers(group: Group<'_>, answers: &Answers, printer: &mut Printer<'_>) {
    let (layout, alphabet) = (group.batch.layout(), group.alphabet());
    let needs_record = printer.format().is_table() || printer.makes_document();
    for (index, outcome) in answers.outcomes().iter().enumerate() {
        let status = StatusWord::of(outcome);
        let solution = answers.solution(index).filter(|_| status == StatusWord::Solved);
        if let Some(cells) = solution.filter(|_| !needs_record) {
            printer.solution(layout, cells, alphabet);
            continue;
        }
        let Some(entry) = group.get(index) else { break };
        match (solution, status) {
            (Some(cells), _) => print_solution(entry, cells, printer),
            (None, StatusWord::Multiple) => {
                printer.status(entry.record, status, "the puzzle has more than one solution");
            }
            (None, _) => {
                printer.no_answer(entry, &outcome.count().err().unwrap_or(SolveError::Unsolvable));
            }
        }
    }
}

fn print_solution(entry: Entry<'_>, cells: &[u8], printer: &mut Printer<'_>) {
    if printer.format().is_table() {
        printer.record(entry.record, &[Value::Grid(cells), StatusWord::Solved.as_str().into()]);
    } else if printer.makes_document() {
        printer.item(Item { solution: Some(cells), ..Item::of(entry.record) });
    } else {
        printer.solution(entry.puzzle.layout(), cells, entry.record.alphabet());
    }
}

fn list_solutions(
    solver: &mut dyn Solver,
    entry: Entry<'_>,
    limits: &Limits,
    printer: &mut Printer<'_>,
) {
    let (mut printed, mut last_write) = (0, Instant::now());
    let outcome = loop {
        let (mut found, mut waited) = (0_u64, false);
        let mut print = |cells: &[u8]| {
            found += 1;
            if found > printed {
                printed = found;
                print_solution(entry, cells, printer);
            }
            if last_write.elapsed() > MAX_DELAY {
                last_write = Instant::now();
                if printer.is_due() {
                    printer.flush()?;
                }
            }
            waited |= printer.is_full() && !printer.is_due();
            printer.flush_if_full()
        };
        let outcome = solver.search(entry.puzzle, limits, Some(&mut print));
        // The clock ran while this puzzle waited for earlier ones to be written. Its turn has
        // now come, so it gets its time again, and skips the solutions that it has printed.
        if !(waited && *outcome.end() == End::Timeout) {
            break outcome;
        }
    };
    match outcome.count() {
        Err(error) => printer.no_answer(entry, &error),
        Ok(_) if printed == 0 => printer.no_answer(entry, &SolveError::Unsolvable),
        Ok(_) => {}
    }
}
