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
use crate::terminal;
use nonet::report::Report;
use nonet::runner::records::{MASK, Results, Run, StrategyInfo};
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

/// The parts of a resumed or merged run are checked against each other, but only as they were saved.
fn warn_of_unchecked_values(run: &Run) {
    for StrategyInfo { name, command, .. } in &run.strategies {
        if command.as_deref().unwrap_or(name).contains(MASK) {
            terminal::warning(format_args!(
                "the masked values of {name} are taken to be the same in every part of the run"
            ));
        }
    }
}
