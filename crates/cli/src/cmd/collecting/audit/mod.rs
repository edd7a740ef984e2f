mod log;
mod report;

use crate::args::{GridFormatArg, StrategyArg, TimeoutArg};
use crate::input::{self, Source};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::status;
use crate::stream::{DocumentOptions, Encoder, Encoders, Group, Scan, Sink, StreamArgs, Visit};
use anyhow::Result;
use log::Log;
use nonet::collections::Examination;
use nonet::formats::{Columns, Format, Writer};
use nonet::frontend::{FileFormat, FormatChoice};
use nonet::runner::parallel::GuardedSolver;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints how many puzzles have each fault, and a histogram of givens. Each fault also gets FILE:LINE: \
cause on standard error, and makes the exit status 1. Several inputs are one collection.

Examples:
  nonet audit famous
  nonet audit train.csv --against test.csv
  nonet audit puzzles.txt --clean cleaned.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.requires("clean").help(
    "The cleaned file's format [default: by its name, or else csv for an input with columns, or else auto]"
)))]
pub(crate) struct Audit {
    /// Also find the puzzles that are in this file or dataset, however scrambled, or that share a
    /// solution with one there (from 7x7 up); may be repeated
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
        let (strategy, limits) = (self.strategy.build()?, self.timeout.limits());
        let (inputs, options) = (self.stream.input.sources()?, self.stream.input.read_options());
        let others =
            self.against.iter().map(|name| Source::find(name)).collect::<Result<Vec<_>>>()?;
        let sources = [inputs.as_slice(), &others].concat();
        input::ensure_one_stdin(&sources)?;

        let mut output = self.stream.output.open()?.for_text()?.beside(&sources)?;
        let clean =
            self.clean.as_deref().map(|path| Output::named(path)?.beside(&sources)).transpose()?;
        output::ensure_distinct(clean.iter().chain([&output]))?;

        let names: Vec<String> = sources.iter().map(Source::name).collect();
        let (input_names, other_names) = names.split_at(inputs.len());
        let progress = Progress::new("puzzles", None);
        let threads = self.stream.threads.count();
        let scan = Scan::open(&inputs, &options, threads, &progress)?;
        let mut cleaner = None;
        if let Some(clean) = clean {
            let choice = self.clean_format(&clean, scan.columns())?;
            let writer =
                Writer::new(choice.format.text()).terminal(clean.is_terminal()).like_input(true);
            let mut encoders = Encoders::new(&inputs, &options, move |columns| {
                Encoder::new(choice.format, writer.clone().columns(columns, &[]))
            });
            let (encoder, document) = (
                encoders.next(scan.columns().clone()),
                DocumentOptions::new(self.timeout, threads),
            );
            cleaner =
                Some((Sink::new(clean, choice, &encoder, document, &progress)?, encoders, encoder));
        }
        let mut log = Log::default();
        let solver = || GuardedSolver::new(strategy.as_ref());
        let examine = match others.is_empty() {
            true => Examination::of_batch,
            false => Examination::of_batch_with_solutions,
        };
        if !others.is_empty() {
            Scan::open(&others, &options, threads, &progress)?.run(
                solver,
                |solver, group| examine(solver, group.batch, &limits),
                |visit| {
                    if let Visit::Record(input, record, examination) = visit {
                        log.exclude(&other_names[input], record, examination);
                    }
                    Ok(())
                },
            )?;
        }
        scan.run(
            solver,
            |solver, group| with_stored_solutions(examine(solver, group.batch, &limits), group),
            |visit| {
                match (visit, &mut cleaner) {
                    (Visit::Input(columns), Some((_, encoders, encoder))) => {
                        *encoder = encoders.next(columns.clone())
                    }
                    (Visit::Input(_), None) => {}
                    (Visit::Record(input, record, examination), cleaner) => {
                        let is_kept = log.judge(&input_names[input], record, examination);
                        if let Some((sink, _, encoder)) = cleaner.as_mut().filter(|_| is_kept) {
                            sink.print(|printed| encoder.record(printed, record, &[]))?;
                        }
                    }
                }
                Ok(())
            },
        )?;
        cleaner.map(|(sink, ..)| sink.finish()).transpose()?;
        drop(progress);

        log.report.write(&mut output, !others.is_empty())?;
        output.finish()?;
        Ok(status::exit_code(!log.report.is_clean()))
    }

    /// Where neither a flag nor the name picks the format, it is one that holds the `input`'s columns.
    fn clean_format(&self, clean: &Output, input: &Columns) -> Result<FormatChoice> {
        let mut choice = clean.format_for_grids(self.format.format)?;
        let has_columns = input.names() != Columns::default().names();
        if has_columns && !choice.is_given && choice.format == FileFormat::Text(Format::Auto) {
            choice.format =
                FileFormat::Text(if input.has_tabs() { Format::Tsv } else { Format::Csv });
        }
        Ok(choice)
    }
}

fn with_stored_solutions(examinations: Vec<Examination>, group: Group<'_>) -> Vec<Examination> {
    let faults = group.entries().map(|one| status::stored_solution_fault(one.puzzle, one.record));
    examinations
        .into_iter()
        .zip(faults)
        .map(|(one, fault)| one.with_wrong_solution(fault))
        .collect()
}
