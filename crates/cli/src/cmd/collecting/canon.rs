use crate::args::{GridFormatArg, TimeoutArg};
use crate::stream::{Grids, Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet_jobs::canon;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: the equivalent puzzle that reads smallest, with a blank as 0; or one of \
invalid, unreadable and unsupported. Equivalent puzzles differ by relabelling digits, transposing, \
and reordering bands, stacks and the lines within them. In csv and json the form takes the \
puzzle's place, which moves to the column original, and a stored solution is rearranged alike.

Examples:
  nonet canon famous
  nonet canon puzzles.txt | sort -u
  nonet canon --format csv puzzles.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Canon {
    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Canon {
    pub(crate) fn run(self) -> Result<ExitCode> {
        Stream::new(&self.stream, Prints::Grids(Grids::NewPuzzles, &self.format))
            .timeout(self.timeout)
            .run(&canon::Canon)
    }
}
