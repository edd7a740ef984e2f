//! Timing strategies, and joining the shards of a run.

mod bench;
mod datasets;
mod faults;
mod folder;
mod inputs;
mod merge;
mod outside;
mod pipe;
mod plan;

use crate::output::Output;
use nonet::report::Report;
use nonet::runner::records::Results;
use std::io::Write;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Time strategies on datasets, rank them, and save the results as CSV
    Bench(Box<bench::Bench>),
    /// Join the shards of a benchmark into one result folder
    Merge(merge::Merge),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<std::process::ExitCode> {
        match self {
            Self::Bench(command) => command.run(),
            Self::Merge(command) => command.run(),
        }
    }
}

fn print_ranking(results: &Results) -> anyhow::Result<()> {
    let mut output = Output::stdout();
    output.write_all(Report::new(results).terminal().as_bytes())?;
    output.finish()
}
