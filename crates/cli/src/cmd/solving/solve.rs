use crate::args::{GridFormatArg, StrategyArg, TimeoutArg};
use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet_jobs::solve;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: its solution, or one of unsolvable, multiple, invalid, unreadable, timeout, \
unsupported and error. Which of several solutions comes first depends on the strategy. A list that \
--timeout cuts short ends with the line timeout.

Examples:
  nonet solve --puzzle 1..4.4.....1.1..
  nonet solve puzzles.txt -o solutions.txt
  nonet solve --unique --timeout 2s --format csv puzzles.csv
  nonet solve --all --limit 10 --rules x --puzzle 1...............";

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
        let job = match self.limit.or(self.all.then_some(0)) {
            Some(limit) => solve::Solve::UpTo(limit),
            None if self.unique => solve::Solve::Unique,
            None => solve::Solve::First,
        };
        Stream::new(&self.stream, Prints::Solutions(self.format))
            .strategy(&self.strategy)
            .timeout(self.timeout)
            .run(&job)
    }
}
