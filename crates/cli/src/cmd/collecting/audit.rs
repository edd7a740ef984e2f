use crate::args::{self, GridFormatArg, StrategyArg, TimeoutArg};
use crate::input::{self, Source};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::stream::{StreamArgs, Subset};
use crate::{status, terminal};
use anyhow::Result;
use nonet_jobs::audit::{self, Finding};
use nonet_jobs::{Entry, Message};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints how many puzzles have each fault, and a histogram of givens. The first faults of each kind also get \
FILE:LINE: cause on standard error. Any fault makes the exit status 1. Several inputs are one collection.

Examples:
  nonet audit famous
  nonet audit train.csv --against test.csv
  nonet audit puzzles.txt --clean cleaned.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("title", |flag| flag.requires("clean")))]
#[command(mut_arg("per_page", |flag| flag.requires("clean")))]
#[command(mut_arg("format", |format| format.requires("clean").help(
    "The cleaned file's format [default: by its name, or else csv for an input with columns, or else auto]"
)))]
pub(crate) struct Audit {
    /// Also find the puzzles that are in this file or dataset, however scrambled, or that share a
    /// solution with one there (from 8x8 up); may be repeated
    #[arg(long, value_name = "OTHER")]
    against: Vec<PathBuf>,

    /// Write the first copy of each puzzle that has no other fault to this file, shaped and spelled
    /// like the input
    #[arg(long, value_name = "FILE")]
    clean: Option<PathBuf>,

    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Audit {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let strategy = self.strategy.build()?;
        let (inputs, options) = (self.stream.input.sources()?, self.stream.input.read_options());
        let others =
            self.against.iter().map(|name| Source::find(name)).collect::<Result<Vec<_>>>()?;
        let sources = [inputs.as_slice(), &others].concat();
        input::ensure_one_stdin(&sources)?;

        let mut output = self.stream.output.open()?.for_text()?.beside(&sources)?;
        let clean =
            self.clean.as_deref().map(|path| Output::named(path)?.beside(&sources)).transpose()?;
        output::ensure_distinct(clean.iter().chain([&output]))?;

        let progress = Progress::new("puzzles");
        let driver = args::driver(strategy.as_ref(), self.stream.threads, self.timeout, &progress);
        let mut files = input::open_files(&inputs, &options)?;
        let mut clean =
            clean.map(|clean| Subset::new(clean, &self.format, &files, &driver)).transpose()?;

        let mut audit = audit::Audit::default();
        if !others.is_empty() {
            audit.exclude(&driver, &mut input::open_files(&others, &options)?, &mut report)?;
        }
        audit.judge(&driver, &mut files, &mut |entry, findings, is_kept| {
            findings.into_iter().for_each(|finding| report(entry, finding));
            clean.iter_mut().filter(|_| is_kept).try_for_each(|clean| clean.add(entry))
        })?;
        let has_status_word = clean.map_or(Ok(false), |clean| clean.finish(&driver))?;
        drop(progress);

        write_counts(&mut output, &audit)?;
        output.finish()?;
        Ok(status::exit_code(!audit.is_clean() || has_status_word))
    }
}

fn report(entry: Entry<'_>, Finding { fault, cause, remedy }: Finding) {
    terminal::report(&[Message::new(
        entry,
        &format!("{}: {cause}{}", fault.name(), status::advice(remedy)),
    )]);
}

fn write_counts(out: &mut Output, audit: &audit::Audit) -> io::Result<()> {
    const BAR_WIDTH: u64 = 40;
    for (name, count) in audit.counts() {
        writeln!(out, "{name:<20} {count:>9}")?;
    }
    let Some(&most) = audit.givens().values().max() else { return Ok(()) };
    writeln!(out, "\ngivens   puzzles")?;
    for (givens, count) in audit.givens() {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        writeln!(out, "{givens:>6} {count:>9}  {bar}")?;
    }
    Ok(())
}
