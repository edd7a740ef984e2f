use super::require_column;
use crate::args::{self, GridFormatArg, StrategyArg, ThreadsArg, TimeoutArg};
use crate::input::{self, InputArgs, Source};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::stream::Subset;
use crate::{status, terminal};
use anyhow::{Context, Result, ensure};
use nonet_jobs::convert::Convert;
use nonet_jobs::{Message, Monitor, split};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Puzzles that are equivalent, or whose solutions are (from 8x8 up), go into the same file, so that \
`nonet audit --against` finds no leak. Each file keeps the input's order, columns and spelling. A \
record that is unreadable, or that `audit` calls undecided, could hide a leak: it gets FILE:LINE: \
cause on standard error, and makes the exit status 1.

Examples:
  nonet split minimal --into train.txt=90 --into test.txt=10
  nonet split results.csv --balance rating --into train.csv=8 --into val.csv=1 --into test.csv=1";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.help(
    "The files' format [default: by their names, or else csv for an input with columns, or else auto]"
)))]
pub(crate) struct Split {
    /// A file to write, and its share of the puzzles, as in test.csv=10; give two or more. The shares
    /// may have any total
    #[arg(long, value_name = "FILE=SHARE", required = true, value_parser = parse_part)]
    into: Vec<(PathBuf, f64)>,

    /// Give each file its share of the puzzles with each value in this column; numbers count by ten ranges
    #[arg(long, value_name = "COLUMN")]
    balance: Option<String>,

    /// The seed; the same seed and input give the same files
    #[arg(long, value_name = "N", default_value_t = split::Split::default().seed)]
    seed: u64,

    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    input: InputArgs,
}

fn parse_part(text: &str) -> Result<(PathBuf, f64), String> {
    let part = text.rsplit_once('=').filter(|(file, _)| !file.is_empty());
    let part = part
        .and_then(|(file, share)| Some((file.into(), share.trim_end_matches('%').parse().ok()?)));
    part.ok_or_else(|| "write a file and its share, as in test.csv=10".to_owned())
}

impl Split {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (strategy, sources) = (self.strategy.build()?, self.input.sources()?);
        let open = |(path, _): &(PathBuf, f64)| Output::named(path)?.beside(&sources);
        let outputs = self.into.iter().map(open).collect::<Result<Vec<_>>>()?;
        output::ensure_distinct(&outputs)?;
        // The last puzzle may belong with the first, so the input is read twice.
        let sources = sources.into_iter().map(Source::kept).collect::<Result<Vec<_>>>()?;
        let (progress, options) = (Progress::new("puzzles"), self.input.read_options());
        let driver = args::driver(strategy.as_ref(), self.threads, self.timeout, &progress);
        let mut files = input::open_files(&sources, &options)?;
        let subsets =
            outputs.into_iter().map(|output| Subset::new(output, &self.format, &files, &driver));
        let mut subsets = subsets.collect::<Result<Vec<_>>>()?;

        let job = split::Split {
            shares: self.into.iter().map(|&(_, share)| share).collect(),
            seed: self.seed,
        };
        let (mut checked, mut has_fault) = (None, false);
        let parts = job.run(
            &driver,
            &mut files,
            &mut |entry| {
                let Some(column) = &self.balance else { return Ok(String::new()) };
                if checked.replace(entry.input().index) != Some(entry.input().index) {
                    require_column(&entry.input().columns, column)?;
                }
                Ok(entry.record().column(column).to_text().unwrap_or_default())
            },
            &mut |entry, failure| {
                has_fault = true;
                terminal::report(&[Message::new(
                    entry,
                    &(failure.cause + status::advice(failure.remedy)),
                )]);
            },
        )?;

        progress.restart("writing");
        let (mut left, changed) = (parts.iter(), "the input has changed while it was read");
        // The reader's warnings have been shown.
        let silent = nonet_jobs::Driver { monitor: &(), ..driver.clone() };
        silent.run_in_order(
            &Convert,
            &mut input::open_files(&sources, &options)?,
            |_, _| (),
            |entry, _| subsets[*left.next().context(changed)?].add(entry),
        )?;
        ensure!(left.next().is_none(), changed);
        for subset in subsets {
            has_fault |= subset.finish(&driver)?;
        }
        drop(progress);

        for (part, (path, _)) in self.into.iter().enumerate() {
            let count = parts.iter().filter(|&&own| own == part).count();
            let percent = 100.0 * count as f64 / parts.len() as f64;
            terminal::message(format_args!(
                "{}: {count} of {} puzzles, {percent:.1}%",
                path.display(),
                parts.len()
            ));
        }
        Ok(status::exit_code(has_fault))
    }
}
