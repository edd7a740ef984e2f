use crate::args::{GridFormatArg, TimeoutArg};
use crate::stream::{Grids, Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet_jobs::convert;
use std::process::ExitCode;

const EXAMPLES: &str = "\
The input's format is detected. By default the output keeps every rule. csv and json keep the \
other columns too, and the other formats say what they lose.

Examples:
  nonet convert --format grid --puzzle 1..4.4.....1.1..
  nonet convert --format numbers puzzles.sdk
  nonet convert easy -o booklet.html
  nonet convert puzzles.csv -o puzzles.jsonl";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Convert {
    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Convert {
    pub(crate) fn run(self) -> Result<ExitCode> {
        Stream::new(&self.stream, Prints::Grids(Grids::Puzzles, &self.format))
            .timeout(self.timeout)
            .run(&convert::Convert)
    }
}
