use crate::args::{FormatArg, GridFormatArg, StrategyArg, TimeoutArg};
use crate::stream::{Grids, Prints, Stream, StreamArgs};
use anyhow::{Result, bail};
use nonet::formats::Format;
use nonet_jobs::output::FileFormat;
use nonet_jobs::print::Print;
use nonet_jobs::solve;
use nonet_jobs::stats::Stats;
use nonet_jobs::why::Why;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: its solution, or one of unsolvable, multiple, invalid, unreadable, timeout, \
unsupported and error. Which of several solutions comes first depends on the strategy. A list that \
--timeout cuts short ends with the line timeout.

Examples:
  nonet solve --puzzle 1..4.4.....1.1..
  nonet solve puzzles.txt -o solutions.txt
  nonet solve --unique --timeout 2s --format csv puzzles.csv
  nonet solve --why --puzzle 12....3....4..4.
  nonet solve --stats -s dlx famous
  nonet solve --all --limit 10 --rules x --puzzle 1...............";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    #[command(flatten)]
    strategy: StrategyArg,

    /// Print `multiple` for a puzzle with a second solution
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    unique: bool,

    /// Print every solution, a line each
    #[arg(long)]
    all: bool,

    /// Print up to N solutions of each puzzle; 0 is no limit [default: 1]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Add the search's guesses and backtracks: to a table as columns, and to a line after a #
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    stats: bool,

    /// Say why a puzzle is not unique: name a smallest set of clues that cannot hold together, or show
    /// two solutions and where they differ
    #[arg(long, conflicts_with_all = ["all", "limit", "stats"])]
    why: bool,

    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Solve {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let job = match self.limit.or(self.all.then_some(0)) {
            Some(limit) => solve::Solve::UpTo(limit),
            None if self.unique => solve::Solve::Unique,
            None => solve::Solve::First,
        };
        let stats = Stats { unique: self.unique };
        let (prints, job): (_, &dyn Print) = match &self {
            Self { stats: true, .. } => (Prints::Words(self.format_for_words("--stats")?), &stats),
            Self { why: true, .. } => (Prints::Words(self.format_for_words("--why")?), &Why),
            _ => (Prints::Grids(Grids::Solutions, &self.format), &job),
        };
        Stream::new(&self.stream, prints).strategy(&self.strategy).timeout(self.timeout).run(job)
    }

    fn format_for_words(&self, flag: &str) -> Result<FormatArg> {
        self.format.booklet.for_format(FileFormat::Text(Format::Line))?;
        let format = self.format.format.map(|format| match format {
            FileFormat::Text(Format::Auto | Format::Line) => Ok(format),
            _ if format.text().is_table() => Ok(format),
            _ => bail!("{} has no room for {flag}; use line, csv, tsv or json", format.name()),
        });
        Ok(FormatArg { format: format.transpose()? })
    }
}
