use crate::args::{GridFormatArg, StrategyArg, TimeoutArg, one_of};
use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet::generate::{MinimizeError, Minimizer, Pattern};
use nonet::runner::parallel::GuardedSolver;
use nonet::strategy::StatusWord;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: one with the same solution that needs every given; or one of unsolvable, \
multiple, invalid, unreadable, timeout, unsupported and error. It takes up to one search for each \
given, and --timeout bounds them all together. In csv and json the new puzzle takes the old one's \
place, which moves to the column original.

Examples:
  nonet minimize --puzzle 1234341223414123
  nonet minimize easy -o minimal.txt
  nonet solve famous | nonet minimize --seed 7 --symmetry rotate180";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Minimize {
    /// Sets the order in which givens are tried, and so which minimal puzzle is left
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Remove givens only in groups that keep this symmetry; mirror is left to right, flip is top to
    /// bottom, and dihedral is all of them
    #[arg(long, value_name = "NAME", default_value_t, ignore_case = true)]
    #[arg(value_parser = one_of(Pattern::ALL, Pattern::name))]
    symmetry: Pattern,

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
        let strategy = self.strategy.build()?;
        let minimizer = Minimizer::default().with_seed(self.seed).with_pattern(self.symmetry);
        let minimizer = minimizer
            .with_limits(self.timeout.limits())
            .with_total_timeout(self.timeout.duration());
        let stream = Stream::new(&self.stream, Prints::NewPuzzles(self.format, self.timeout));
        let solver = || GuardedSolver::new(strategy.as_ref());
        stream.for_each_group(solver, |solver, group, printer| {
            for (entry, result) in
                group.entries().zip(minimizer.minimize_batch(solver, group.batch))
            {
                match result {
                    Ok(minimal) => printer.new_puzzle(entry, minimal.view(), None),
                    Err(MinimizeError::Solve(error)) => printer.no_answer(entry, &error),
                    Err(error @ MinimizeError::Multiple) => {
                        printer.status(entry.record, StatusWord::Multiple, error)
                    }
                    Err(error) => printer.status(entry.record, StatusWord::Unsupported, error),
                }
            }
        })
    }
}
