use crate::output::Output;
use crate::terminal;
use anyhow::{Result, bail};
use nonet::runner::bench::{BenchError, IfExists, merge_folders};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
The shards must be all those of one run, each finished, with the same datasets and options. Counts \
and percentiles are computed afresh from the puzzle rows.

Examples:
  nonet bench hard --shard 1/2 --out shard-1
  nonet bench hard --shard 2/2 --out shard-2
  nonet merge shard-1 shard-2 --out whole";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Merge {
    /// The shards' result folders, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The folder for the joined results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Replace the results that --out already holds
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let out = self.out.display();
        for folder in self.shards.iter().chain([&self.out]) {
            Output::stdout().ensure_spares_results(folder)?;
        }
        let if_exists = if self.force { IfExists::Overwrite } else { IfExists::Refuse };
        let merged = match merge_folders(&self.shards, &self.out, if_exists) {
            Err(error @ BenchError::Exists { .. }) => {
                bail!("{error}; choose another --out, or add --force to replace them")
            }
            merged => merged?,
        };
        super::warn_of_unchecked_values(&merged.run);
        super::print_ranking(&merged)?;
        terminal::message(format_args!("Saved summary.csv, puzzles.csv and run.json in {out}"));
        Ok(ExitCode::SUCCESS)
    }
}
