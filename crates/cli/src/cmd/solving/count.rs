use crate::args::{FormatArg, StrategyArg, TimeoutArg};
use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet_jobs::count;
use nonet_jobs::estimate::Estimate;
use std::num::NonZeroU32;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: its number of solutions, N+ on reaching the limit, or one of invalid, \
unreadable, timeout, unsupported and error. In csv and json the number is plain, and the status is exact or limit. \
With --estimate it prints the estimate and its 95% interval, or the count if that is small.

Examples:
  nonet count --puzzle ................
  nonet count --estimate --puzzle 1...................................
  nonet count --limit 2 puzzles.txt
  nonet count --limit 0 --timeout 1m --format csv puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Count {
    #[command(flatten)]
    strategy: StrategyArg,

    /// Stop at N solutions: 2 proves uniqueness, and 0 is no limit [default: 1000000]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Estimate the number from samples of the search tree, to 1% where two seconds' work allows
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    /// Picks the samples
    #[arg(long, value_name = "N", requires = "estimate", default_value_t = Estimate::default().seed)]
    seed: u64,

    /// Allow the estimate N times the work; 4 halves its interval
    #[arg(long, value_name = "N", requires = "estimate", default_value_t = Estimate::default().effort)]
    effort: NonZeroU32,

    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Count {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let stream = Stream::new(&self.stream, Prints::Words(self.format))
            .strategy(&self.strategy)
            .timeout(self.timeout);
        match self.estimate {
            true => stream.run(&Estimate { seed: self.seed, effort: self.effort }),
            false => stream.run(&count::Count { limit: self.limit }),
        }
    }
}
