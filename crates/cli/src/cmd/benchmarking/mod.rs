//! Timing strategies, and joining the shards of a run.

pub(super) mod bench;
mod datasets;
mod faults;
mod folder;
mod inputs;
pub(super) mod merge;
mod outside;
mod pipe;
mod plan;

use crate::output::Output;
use crate::terminal;
use nonet::report::Report;
use nonet::runner::records::{MASK, Results, Run, StrategyInfo};
use std::io::Write;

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
