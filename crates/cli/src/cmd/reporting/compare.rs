use super::format::Format;
use crate::output::{Output, OutputArg};
use crate::terminal;
use anyhow::{Result, bail};
use nonet::report::records::Results;
use nonet::report::{Comparison, Gate, GateStatus};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The exit status under `--fail-inconclusive`.
const INCONCLUSIVE: u8 = 3;

const USAGE: &str = "\
nonet compare [OPTIONS] <OLD> <NEW>
       nonet compare [OPTIONS] <RUN> --old <NAME> --new <NAME>";

const EXAMPLES: &str = "\
Two solvers of one run are compared pass by pass, which resolves the smallest changes. OLD and NEW \
may each be a folder of result folders from one build; let the builds take turns.

Examples:
  nonet bench hard -s none --external a=./old --external b=./new --repeats 60 --out run
  nonet compare run --old a --new b --fail-above 5%
  nonet compare before after --fail-above 5% --fail-guesses-above 0%
  nonet compare before after -o comment.md

Exit status: 1 if a gate fails, as any does if the new side has wrong answers or errors; 2 if it \
can judge no row; 3 under --fail-inconclusive if the runs are too noisy to tell; and otherwise 0.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
#[command(group = clap::ArgGroup::new("gate").multiple(true))]
pub(crate) struct Compare {
    /// The results to compare against, from `nonet bench --out DIR`, or the run with both solvers
    #[arg(value_name = "OLD")]
    folder: PathBuf,
    /// The results to judge
    #[arg(value_name = "NEW", required_unless_present_any = ["old", "new"])]
    #[arg(conflicts_with_all = ["old", "new"])]
    new_folder: Option<PathBuf>,
    /// The strategy or outside solver to compare against, within one run
    #[arg(long, value_name = "NAME", requires = "new")]
    old: Option<String>,
    /// The strategy or outside solver to judge, within one run
    #[arg(long, value_name = "NAME", requires = "old")]
    new: Option<String>,
    /// Exit with 1 if a row is slower by more than this, and by more than noise explains
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, group = "gate")]
    fail_above: Option<f64>,
    /// Exit with 1 if a row's guesses rose by more than this
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, group = "gate")]
    fail_guesses_above: Option<f64>,
    /// Exit with 3 if a row could be above a threshold without the gate seeing it
    #[arg(long, requires = "gate")]
    fail_inconclusive: bool,
    /// Write the table as Markdown, as a name that ends in .md also does
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    output: OutputArg,
}

impl Compare {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let output = self.output.open()?;
        let runs = read_runs(&self.folder, &output)?;
        let comparison = match (&self.new_folder, &self.old, &self.new) {
            (Some(folder), ..) => Comparison::of_runs(&runs, &read_runs(folder, &output)?),
            (None, Some(old), Some(new)) => Comparison::of_solvers(&runs, old, new)?,
            _ => bail!("give a second folder, or --old and --new"),
        };
        let flag = self.markdown.then_some(Format::Markdown);
        let (format, mut output) = Format::of(output, flag, &[Format::Text, Format::Markdown])?;
        let text = match format {
            Format::Markdown => comparison.markdown(),
            _ => comparison.terminal(),
        };
        let written = output.write_all(text.as_bytes()).map_err(Into::into);
        let written = written.and_then(|()| output.finish());
        // The verdict comes first, so that a closed pipe cannot turn a failure into a pass.
        let status = self.judge(&comparison)?;
        written.or_else(|error| if crate::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        Ok(status)
    }

    /// Runs the gates that were asked for, and says what they found.
    fn judge(&self, comparison: &Comparison) -> Result<ExitCode> {
        let result =
            Gate { time: self.fail_above, guesses: self.fail_guesses_above }.check(comparison);
        let status = match result.status {
            GateStatus::NothingJudged => bail!("{}", result.reasons.join("; ")),
            GateStatus::Inconclusive if self.fail_inconclusive => ExitCode::from(INCONCLUSIVE),
            GateStatus::Passed | GateStatus::Inconclusive => {
                result.reasons.iter().for_each(terminal::warning);
                return Ok(ExitCode::SUCCESS);
            }
            GateStatus::Failed => ExitCode::FAILURE,
        };
        result.reasons.iter().for_each(terminal::message);
        Ok(status)
    }
}

fn read_runs(folder: &Path, output: &Output) -> Result<Vec<Results>> {
    let read = |run: &PathBuf| {
        output.ensure_spares_results(run)?;
        Ok(Results::read_summary(run)?)
    };
    runs_in(folder).iter().map(read).collect()
}

/// The run in `folder`, or else the runs in its subfolders.
fn runs_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut runs: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| Results::exist_in(path)).collect();
    if runs.is_empty() || Results::exist_in(folder) {
        runs = vec![folder.to_owned()];
    }
    // Shorter names first, so that 9 is before 10 if they started within a second.
    runs.sort_by_key(|run| (run.as_os_str().len(), run.clone()));
    runs
}

/// Makes 0.05 of `5%`. A bare 0.05 could mean 5% or 0.05%, so the sign is required.
fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .map(|percent| percent / 100.0)
        .ok_or("give a percentage, such as 5%")
}
