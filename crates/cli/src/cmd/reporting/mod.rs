//! Reading saved benchmark results.

mod compare;
mod format;
mod report;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Show a saved benchmark, or several, as tables, an HTML page or SVG charts
    Report(report::Report),
    /// Compare two saved benchmarks, or two solvers of one, telling real changes from noise
    Compare(compare::Compare),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<std::process::ExitCode> {
        match self {
            Self::Report(command) => command.run(),
            Self::Compare(command) => command.run(),
        }
    }
}
