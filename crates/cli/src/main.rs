//! The `nonet` command.

mod args;
mod cmd;
mod help;
mod input;
mod interrupt;
mod output;
mod progress;
mod status;
mod stream;
mod terminal;

use clap::{CommandFactory, FromArgMatches, Parser};
use std::io;
use std::process::ExitCode;

/// The command could not run. clap gives a bad command line the same status.
const COULD_NOT_RUN: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  nonet solve --puzzle 1..4.4.....1.1..   Solve one puzzle
  nonet solve puzzles.txt -o solved.txt   Solve a file on every core
  nonet bench                             Rank the strategies on the embedded datasets
  nonet help solve                        Read about one command

Exit status: 0 if all went well, 1 if any puzzle got a status word, 2 if the command could not run.";

/// Solves, benchmarks, generates and audits Sudoku collections.
#[derive(Debug, Parser)]
#[command(name = "nonet", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: cmd::Command,
    #[command(flatten)]
    verbosity: terminal::Verbosity,
}

fn main() -> ExitCode {
    let matches = help::grouped_by_job(Arguments::command()).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    terminal::set(arguments.verbosity);
    let result = arguments.command.run();
    terminal::report_left_out();
    interrupt::exit_if_happened();
    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        terminal::error(format_args!("{error:#}"));
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
