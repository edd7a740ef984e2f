use crate::args::{FormatArg, StrategyArg, TimeoutArg};
use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet_jobs::count;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: its number of solutions, N+ on reaching the limit, or one of invalid, \
unreadable, timeout, unsupported and error. In csv and json the number is plain, and the status is exact or limit.

Examples:
  nonet count --puzzle ................
  nonet count --limit 2 puzzles.txt
  nonet count --limit 0 --timeout 1m --format csv puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Count {
    #[command(flatten)]
    strategy: StrategyArg,

    /// Stop at N solutions: 2 proves uniqueness, and 0 is no limit
    #[arg(long, value_name = "N", default_value_t = count::Count::LIMIT)]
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
        Stream::new(&self.stream, Prints::Words(self.format))
            .strategy(&self.strategy)
            .timeout(self.timeout)
            .run(&count::Count { limit: self.limit })
    }
}
