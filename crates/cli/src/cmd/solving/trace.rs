use crate::args::{self, FormatArg, TimeoutArg};
use crate::progress::Progress;
use crate::stream::{Prints, Stream, StreamArgs};
use crate::{input, status, terminal};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use nonet::formats::Format;
use nonet::strategy::Strategy;
use nonet_jobs::output::{FileFormat, FileName};
use nonet_jobs::trace::{self, Part};
use nonet_jobs::{Message, Row};
use std::io::Write;
use std::process::ExitCode;

/// The most searches in one picture.
const MOST_TREES: usize = 20;

const EXAMPLES: &str = "\
Prints each guess, deduction, dead end and solution after its depth, which is the number of guesses \
that it rests on. After a dead end or a solution, the search takes its latest guess back. backtrack, \
propagate and dlx can be traced. A picture has room for 20 puzzles, and 1,000 branches of each.

Examples:
  nonet trace -s backtrack --puzzle 1..4.4.....1.1..
  nonet trace -s dlx --format json puzzles.txt
  nonet trace -s propagate:rules=naked --limit 2 puzzle.txt -o tree.svg";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Trace {
    /// The strategy and its options, as in backtrack:cells=fewest; `nonet strategies` lists them
    #[arg(short, long, value_name = "NAME", default_value = trace::Trace::STRATEGY)]
    strategy: String,

    /// Stop at N solutions: 2 proves uniqueness, and 0 is no limit
    #[arg(long, value_name = "N", default_value_t = trace::Trace::default().limit)]
    limit: u64,

    /// Cut a search short after N steps, up to 10,000,000
    #[arg(long, value_name = "N", default_value_t = trace::Trace::STEPS)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=trace::Trace::MOST_STEPS as u64))]
    max_steps: usize,

    /// In a table, add the digits as they stand before each step
    #[arg(long)]
    board: bool,

    /// A line, an object or a row for each step, or a picture of the tree [default: by the name given to -o, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<TraceFormat>,

    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    stream: StreamArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum TraceFormat {
    #[value(alias = "line")]
    Text,
    Json,
    Csv,
    Tsv,
    Parquet,
    Svg,
}

impl Trace {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let strategy = nonet::strategy(&self.strategy)?;
        trace::Trace::check(strategy.as_ref())?;
        let job = trace::Trace { limit: self.limit, max_steps: self.max_steps, board: self.board };
        let name = self.stream.output.path().map(FileName::of).transpose()?.unwrap_or_default();
        let format = match self.format {
            None if name.extension.as_deref() != Some("svg") => None,
            None | Some(TraceFormat::Svg) => return self.draw(&job, strategy.as_ref()),
            Some(TraceFormat::Text) => Some(FileFormat::Text(Format::Line)),
            Some(TraceFormat::Json) => Some(FileFormat::Text(Format::Json)),
            Some(TraceFormat::Csv) => Some(FileFormat::Text(Format::Csv)),
            Some(TraceFormat::Tsv) => Some(FileFormat::Text(Format::Tsv)),
            Some(TraceFormat::Parquet) => Some(FileFormat::Parquet),
        };
        Stream::new(&self.stream, Prints::Words(FormatArg { format }))
            .strategy(&self.strategy)
            .timeout(self.timeout)
            .run(&job)
    }

    fn draw(&self, job: &trace::Trace, strategy: &dyn Strategy) -> Result<ExitCode> {
        let sources = self.stream.input.sources()?;
        let mut output = self.stream.output.open()?.beside(&sources)?;
        let progress = Progress::default();
        let driver = args::driver(strategy, self.stream.threads, self.timeout, &progress);
        let mut files = input::open_files(&sources, &self.stream.input.read_options())?;
        let (mut trees, mut has_fault) = (Vec::new(), false);
        driver.run_in_order(
            job,
            &mut files,
            |entry, part| match part {
                Part::Whole(traced) => Some((traced.tree(entry), part.faults())),
                Part::Step { .. } => None,
            },
            |entry, result| {
                let faults = match result {
                    Ok(None) => return Ok(()),
                    Ok(Some((tree, faults))) => {
                        trees.push(tree);
                        faults
                    }
                    Err(failure) => vec![failure.cause + status::advice(failure.remedy)],
                };
                has_fault |= !faults.is_empty();
                faults.iter().for_each(|fault| terminal::report(&[Message::new(entry, fault)]));
                ensure!(trees.len() <= MOST_TREES, "a picture has room for {MOST_TREES} puzzles");
                Ok(())
            },
        )?;
        output.write_all(trace::trees(&trees).as_bytes())?;
        output.finish()?;
        Ok(status::exit_code(has_fault))
    }
}
