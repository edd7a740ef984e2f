use super::datasets::Loader;
use super::faults;
use super::folder::{self, FolderArgs};
use super::inputs::{self, DatasetFiles};
use super::pipe::Pipe;
use super::plan::Plan;
use crate::progress::Progress;
use crate::{interrupt, status, terminal};
use anyhow::{Result, anyhow, bail, ensure};
use clap::Parser;
use nonet::runner::bench::{BenchError, Benchmark, IfExists};
use nonet::runner::records::{Results, Run, SummaryRow, expand_home};
use std::env;
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Each file or folder is one dataset. With no INPUT and no piped puzzles, it takes a quick look at \
the embedded datasets. Every answer is verified.

An outside solver's habits are found by trial, untimed. --habit can set each:
  via        How it gets puzzles: stdin, file or argument
  input      line or grid, each also after spaced- or comma-; titled-grid; json
  blank      A character, or space
  digits     For sides past 9: 1-9A-Z, 0-9A-Z, A-Z or numbers
  header     What a first line gives: none, count or side
  separator  What follows each puzzle: none or empty-line
  puzzles    How many one process answers: many or one
  answers    Whether it answers before its input ends: at-once, to-terminal or buffered
  output     lines, for one a puzzle; or to look among symbols, words or cells
  cell-gap   How many of those stand between two cells
  row-gap    How many more stand between two rows

Examples:
  nonet bench
  nonet bench hard -s simd,dlx --threads 1,2 --out run
  nonet bench puzzles.txt --limit 1 --external 'qqwing=qqwing --solve'
  nonet bench puzzles.txt --max-time 0 --shard 2/3 --out shard-2 --resume

Exit status: 1 if a strategy gave a wrong answer or failed, or a puzzle was unreadable. Time-outs \
and unsolvable puzzles are results, and leave it at 0.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bench {
    #[command(flatten)]
    plan: Plan,
    #[command(flatten)]
    folder: FolderArgs,

    /// Copy these columns of the input into puzzles.csv, as in id,rating
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', help_heading = "Results")]
    carry: Vec<String>,
}

/// A command line from `run.json`, from the word `bench` on.
#[derive(Parser)]
struct Saved {
    #[command(flatten)]
    bench: Bench,
}

impl Bench {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let named_folder = self.folder.named()?;
        let is_bare_resume = self.folder.resume && self.plan.is_blank() && self.carry.is_empty();
        let (plan, carry) = match &named_folder {
            Some(folder) if is_bare_resume => {
                saved_command(folder).map(|saved| (saved.plan, saved.carry))?
            }
            _ => (self.plan, self.carry),
        };

        plan.check()?;
        let pipe = if plan.input.is_empty() { Pipe::of_stdin() } else { Pipe::HasData };
        let is_overview = !matches!(pipe, Pipe::HasData);
        let prepare = |is_overview, if_exists| {
            prepare(&plan, &carry, is_overview, named_folder.as_deref(), if_exists)
        };
        let (benchmark, mut inputs) = prepare(is_overview, self.folder.if_exists())?;
        let folder = named_folder.clone().map_or_else(folder::create_next, Ok)?;
        let interrupt = interrupt::flag_and_defer_exit();
        // A run that is being resumed is never given up for a pipe's puzzles.
        let is_resumed = self.folder.resume && Results::exist_in(&folder);
        let stop = if is_resumed { interrupt.clone() } else { pipe.data_or(interrupt.clone()) };
        let benchmark = benchmark.cancel_with(stop.clone());
        let mut measured = measure(benchmark.save_to(&folder, self.folder.if_exists()));
        if measured.is_ok() && stop.is_cancelled() && !interrupt.is_cancelled() {
            terminal::message("Puzzles have come from the pipe, so those are timed instead.");
            let benchmark;
            (benchmark, inputs) = prepare(false, IfExists::Overwrite)?;
            let benchmark = benchmark.cancel_with(interrupt);
            measured = measure(benchmark.save_to(&folder, IfExists::Overwrite));
        }
        if named_folder.is_none() {
            folder::remove_if_empty(&folder);
        }
        let results = measured.map_err(|error| advise(error, &folder))?;

        let shown = folder.display();
        if !results.run.complete {
            terminal::message(format_args!(
                "Interrupted. To finish, run the same command with --out {shown} --resume"
            ));
            bail!("interrupted");
        }
        if is_resumed {
            super::warn_of_unchecked_values(&results.run);
        }
        faults::report(&results, &inputs);
        super::print_ranking(&results)?;
        terminal::message(format_args!("Saved summary.csv, puzzles.csv and run.json in {shown}"));
        let more = ["nonet", "report", &shown.to_string(), "--by-dataset"].map(str::to_owned);
        terminal::message(format_args!("For more, run: {}", quoted(&more)));
        let failed = results.summary.iter().any(|row| row.wrong > 0 || row.errors > 0);
        let unreadable = results.run.datasets.iter().any(|dataset| dataset.unreadable > 0);
        Ok(status::exit_code(failed || unreadable))
    }
}

/// Reads the inputs, or for an overview the embedded datasets, and probes the outside solvers.
fn prepare(
    plan: &Plan,
    carry: &[String],
    is_overview: bool,
    folder: Option<&Path>,
    if_exists: IfExists,
) -> Result<(Benchmark, Vec<DatasetFiles>)> {
    let inputs = match is_overview {
        true => inputs::overview(plan.has_outside_solvers()),
        false => inputs::named(&plan.input)?,
    };
    if let Some(folder) = folder {
        folder::ensure_spares(folder, &inputs)?;
        if_exists.check(folder).map_err(|error| advise(error, folder))?;
    }
    let loader = Loader::new(plan.input.read_options(), plan.options(is_overview).shard, carry);
    let datasets = loader.read(&inputs)?;
    let benchmark = plan.benchmark(is_overview, &datasets)?;
    let benchmark = datasets.into_iter().fold(benchmark, Benchmark::dataset);
    if is_overview {
        terminal::message(
            "Taking a quick look at the embedded datasets. Name one, or a file, for a longer one.",
        );
    }
    let words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    Ok((benchmark.command(["nonet".to_owned()].into_iter().chain(words)), inputs))
}

fn measure(benchmark: Benchmark) -> Result<Results, BenchError> {
    let bar = Progress::new("steps");
    let watched = benchmark.watch(move |progress| {
        let SummaryRow { dataset, strategy, .. } = progress.row;
        let stage = progress.round.map_or("latency".to_owned(), |round| format!("pass {round}"));
        bar.set_total(progress.steps);
        bar.set_position(progress.done);
        bar.set_label(&format!("{stage}: {strategy} on {dataset}"));
    });
    watched.keep_rows(faults::first_few()).run()
}

/// What the run in `folder` was asked to do.
fn saved_command(folder: &Path) -> Result<Bench> {
    let run = Run::read(folder)?;
    let words = run.command.iter().skip(1).map(|word| expand_home(word));
    let Ok(Saved { bench }) = Saved::try_parse_from(words) else {
        return Err(anyhow!(
            "give the datasets and options of the run in {} again",
            folder.display()
        ));
    };
    // A result folder may come from anyone, so nothing in it is ever run.
    ensure!(
        !bench.plan.runs_programs(),
        "that run has outside solvers, so give its command again with --resume: {}",
        quoted(&run.command)
    );
    Ok(bench)
}

fn advise(error: BenchError, folder: &Path) -> anyhow::Error {
    let command = || Run::read(folder).ok().filter(|run| !run.command.is_empty());
    match (&error, command()) {
        (BenchError::Exists { .. }, _) => {
            anyhow!(
                "{error}; choose another --out, or add --resume to finish them or --force to replace them"
            )
        }
        (BenchError::DifferentRun { .. }, Some(run)) => {
            anyhow!("{error}; its command was: {}", quoted(&run.command))
        }
        _ => error.into(),
    }
}

/// The words as a shell would need them.
fn quoted(words: &[String]) -> String {
    let plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_./,:=".contains(symbol);
    let quote = |word: &String| match !word.is_empty() && word.chars().all(plain) {
        true => word.clone(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
