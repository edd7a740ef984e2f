use crate::args::{FormatArg, StrategyArg, TimeoutArg};
use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet_jobs::rate;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: the rating and the hardest technique needed, as in `2.6 pointing` or `7.1 \
chain`. If time or techniques run out, the line is a lower bound, as in `9.5+ timeout`. A puzzle with \
no rating gets one of multiple, unsolvable, invalid, unreadable, timeout, unsupported and error.

A shuffled copy keeps a rating of up to 4.4. From 4.5 up its rating can differ, since that depends on \
which of two equally easy steps comes first. Ratings can differ from those that Sudoku Exchange \
publishes, which come from a later Sudoku Explainer, and they can pass 11.9.

Examples:
  nonet rate famous
  nonet rate --timeout 10s large.txt
  nonet rate --full --format csv puzzles.txt
  nonet rate --scrambles 32 puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Rate {
    /// In CSV and JSON, add the columns first_placement, first_step, level and at_least
    #[arg(long)]
    full: bool,

    /// Add the search effort: the mean number of guesses that the strategy needs on N scrambled copies
    #[arg(long, value_name = "N", default_value_t = rate::Rate::default().scrambles)]
    scrambles: u16,

    /// The seed of --scrambles
    #[arg(long, value_name = "N", default_value_t = rate::Rate::default().seed)]
    seed: u64,

    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Rate {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let job = rate::Rate { full: self.full, scrambles: self.scrambles, seed: self.seed };
        Stream::new(&self.stream, Prints::Words(self.format))
            .strategy(&self.strategy)
            .timeout(self.timeout)
            .run(&job)
    }
}
