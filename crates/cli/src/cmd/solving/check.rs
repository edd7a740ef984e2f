use crate::args::FormatArg;
use crate::stream::{Prints, Stream, StreamArgs};
use crate::terminal;
use anyhow::Result;
use nonet_jobs::check::{self, Unchecked};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: consistent; invalid and each clash; wrong and the fault, where the input \
stores a solution that does not solve the puzzle; or unreadable. A consistent puzzle may still have \
no solution: `nonet count --limit 2` tells. Rows, columns and boxes count from 1.

Examples:
  nonet check --puzzle 1..1............
  nonet check --rules x puzzles.txt
  nonet check --format csv puzzles-and-solutions.csv";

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
        let job = check::Check::default();
        let status = Stream::new(&self.stream, Prints::Words(self.format)).run(&job);
        warn_of(&job.unchecked());
        status
    }
}

fn warn_of(unchecked: &Unchecked) {
    for (input, name) in &unchecked.columns {
        terminal::warning(format_args!(
            "{input}: the grids in the column {name:?} were not checked; \
             `nonet grade --answer-column` checks them"
        ));
    }
    for (input, (count, line)) in &unchecked.answers {
        terminal::warning(format_args!(
            "{input}: {count} of the stored answers are not grids, and were not checked; \
             the first is on line {line}, and `nonet grade` counts them as missing"
        ));
    }
}
