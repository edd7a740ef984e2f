use crate::args::{GridFormatArg, StrategyArg, TimeoutArg, one_of};
use crate::stream::{Grids, Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet::generate::Pattern;
use nonet_jobs::minimize;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: one with the same solution that needs every given; or one of unsolvable, \
multiple, invalid, unreadable, timeout, unsupported and error. It takes up to one search for each \
given, and --timeout bounds them all together. In csv and json the new puzzle takes the old one's \
place, which moves to the column original.

Examples:
  nonet minimize --puzzle 1234341223414123
  nonet minimize easy -o minimal.txt
  nonet solve famous | nonet minimize --seed 7 --symmetry rotate180
  nonet solve variant-x --format json | nonet minimize --column solution";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Minimize {
    /// Sets the order in which givens are tried, and so which minimal puzzle is left
    #[arg(long, value_name = "N", default_value_t = minimize::Minimize::default().seed)]
    seed: u64,

    /// Remove givens only in groups that keep this symmetry; mirror is left to right, flip is top to
    /// bottom, and dihedral is all of them
    #[arg(long, value_name = "NAME", default_value_t, ignore_case = true)]
    #[arg(value_parser = one_of(Pattern::ALL, Pattern::name))]
    symmetry: Pattern,

    /// Then also remove each cage, line, dot or other constraint that is not needed. Rules for the
    /// whole grid stay
    #[arg(long)]
    constraints: bool,

    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Minimize {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let job = minimize::Minimize {
            seed: self.seed,
            symmetry: self.symmetry,
            constraints: self.constraints,
        };
        Stream::new(&self.stream, Prints::Grids(Grids::NewPuzzles, &self.format))
            .strategy(&self.strategy)
            .timeout(self.timeout)
            .run(&job)
    }
}
