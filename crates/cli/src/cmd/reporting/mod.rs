//! Reading saved benchmark results.

mod compare;
mod report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Text,
    Markdown,
    Csv,
    Latex,
}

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

// A doc comment here would replace the summary of each command that flattens it.
#[derive(Clone, Copy, Debug, clap::Args)]
struct StyleArg {
    /// Write the tables as Markdown
    #[arg(long)]
    markdown: bool,
}

impl StyleArg {
    fn kind(self) -> Kind {
        if self.markdown { Kind::Markdown } else { Kind::Text }
    }
}
