use super::format::Format;
use crate::args::one_of;
use crate::output::{self, Output, OutputArg};
use crate::terminal;
use anyhow::{Result, bail, ensure};
use nonet::report::{self, Chart, Figure, RunSet, Selection, TableStyle, TimeUnit};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
The name after -o picks the format, unless a flag does: .md, .tex, .csv, .html or .svg.

Charts:
  ranking     Time against the winner's, by geometric mean
  throughput  Puzzles a second on each dataset
  latency     The distribution of the time for one puzzle
  solved      The share of the puzzles solved against the time allowed for each
  profile     How often each strategy is within a factor of the best (Dolan and Moré)
  guesses     Time against the number of guesses
  clues       Time against the number of givens
  side        Time against the side of the grid
  scaling     Speed-up against threads

Examples:
  nonet report run
  nonet report run -o run.html
  nonet report mine theirs --dataset hard,minimal -o table.tex
  nonet report run --intervals --unit us --strategies-in-rows -o table.tex
  nonet report run -o throughput.svg --chart throughput
  nonet report run -o figure.svg --chart-against rating --dataset rated --panel";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Report {
    /// Result folders, from `nonet bench --out DIR`. Several are ranked together
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Only these datasets, as in easy,hard
    #[arg(long = "dataset", value_name = "NAMES")]
    datasets: Vec<String>,
    /// Only these strategies and outside solvers, as in simd,dlx
    #[arg(short, long = "strategy", value_name = "NAMES")]
    strategies: Vec<String>,
    /// Add a table for each dataset, with latencies, guesses and memory
    #[arg(long)]
    by_dataset: bool,
    /// Give each time for a puzzle its 95% confidence interval
    #[arg(long)]
    intervals: bool,
    /// Give every time in this unit [default: the one that suits each]
    #[arg(long, value_parser = one_of(TimeUnit::ALL, TimeUnit::name))]
    unit: Option<TimeUnit>,
    /// Give the main table a row for each strategy, and a column for each dataset [default: with more
    /// than seven strategies]
    #[arg(long)]
    strategies_in_rows: bool,
    /// Write the tables as Markdown
    #[arg(long)]
    markdown: bool,
    /// Write the table of strategies by datasets as CSV, in nanoseconds
    #[arg(long, conflicts_with_all = ["markdown", "latex"])]
    csv: bool,
    /// Write the tables as LaTeX, for the booktabs package
    #[arg(long, conflicts_with = "markdown")]
    latex: bool,
    /// Write one self-contained page with every table and chart
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write one chart as an image
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The chart for an SVG image [default: ranking]
    #[arg(long, value_name = "NAME", value_parser = one_of(Chart::ALL, Chart::name))]
    chart: Option<Chart<'static>>,
    /// For an SVG image, chart time against this column from `nonet bench --carry`
    #[arg(long, value_name = "COLUMN", conflicts_with = "chart")]
    chart_against: Option<String>,
    /// For an SVG image, write only the Nth panel, without title or notes, sized for a paper's
    /// column. N may be left out if there is only one
    #[arg(long, value_name = "N", require_equals = true)]
    panel: Option<Option<NonZeroUsize>>,
    #[command(flatten)]
    output: OutputArg,
}

impl Report {
    pub(crate) fn run(self) -> Result<ExitCode> {
        // Everything is opened and drawn first, so that a mistake leaves no file changed.
        let outputs = self.open_outputs()?;
        let writes = |wanted| outputs.iter().any(|&(format, _)| format == wanted);
        let has_chart_flags =
            self.chart.is_some() || self.chart_against.is_some() || self.panel.is_some();
        ensure!(
            writes(Format::Svg) || !has_chart_flags,
            "--chart, --chart-against and --panel are for an image; add --svg FILE or -o FILE.svg"
        );
        let reshapes = self.by_dataset || self.unit.is_some() || self.strategies_in_rows;
        ensure!(
            !(writes(Format::Csv) && reshapes),
            "--by-dataset, --unit and --strategies-in-rows cannot be used with CSV"
        );

        let selection =
            Selection { datasets: self.datasets.clone(), strategies: self.strategies.clone() };
        let runs = match writes(Format::Html) || writes(Format::Svg) {
            true => RunSet::read(&self.folders, &selection)?,
            false => RunSet::read_tables(&self.folders, &selection)?,
        };
        let report = if self.by_dataset { runs.report().by_dataset() } else { runs.report() };
        let report = report.with_style(TableStyle {
            unit: self.unit,
            has_intervals: self.intervals,
            has_strategies_in_rows: self.strategies_in_rows,
        });
        let figure = self.panel.map(|number| self.figure(&report, number)).transpose()?;
        let hides_warnings = figure.is_some() || writes(Format::Csv) || writes(Format::Latex);
        let texts = outputs.iter().map(|&(format, _)| self.text(format, &report, figure.as_ref()));
        for (text, (_, mut output)) in texts.collect::<Result<Vec<_>>>()?.iter().zip(outputs) {
            output.write_all(text.as_bytes())?;
            output.finish()?;
        }

        if let Some(figure) = &figure {
            terminal::message(format_args!("{}. {}", figure.title, figure.caption));
        }
        if hides_warnings {
            report.warnings().iter().for_each(terminal::warning);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn open_outputs(&self) -> Result<Vec<(Format, Output)>> {
        let mut flagged = Vec::new();
        for (format, path) in [(Format::Svg, &self.svg), (Format::Html, &self.html)] {
            flagged.extend(
                path.as_deref().map(Output::named).transpose()?.map(|to| (Some(format), to)),
            );
        }
        let flags = [
            (self.markdown, Format::Markdown),
            (self.csv, Format::Csv),
            (self.latex, Format::Latex),
        ];
        let flag = flags.into_iter().find_map(|(is_given, format)| is_given.then_some(format));
        let stdout_is_taken = flagged.iter().any(|(_, output)| output.is_stdout());
        let wants_tables = self.panel.is_none() || self.by_dataset || flag.is_some();
        if self.output.path().is_some() || wants_tables && !stdout_is_taken {
            flagged.push((flag, self.output.open()?));
        }
        for folder in &self.folders {
            flagged.iter().try_for_each(|(_, output)| output.ensure_spares_results(folder))?;
        }
        output::ensure_distinct(flagged.iter().map(|(_, output)| output))?;
        flagged.into_iter().map(|(flag, output)| Format::of(output, flag, Format::ALL)).collect()
    }

    fn text(
        &self,
        format: Format,
        report: &report::Report,
        figure: Option<&Figure>,
    ) -> Result<String> {
        Ok(match (format, figure) {
            (Format::Text, _) => report.terminal(),
            (Format::Markdown, _) => report.markdown(),
            (Format::Csv, _) => report.csv(),
            (Format::Latex, _) => report.latex(),
            (Format::Html, _) => report.html(),
            (Format::Svg, Some(figure)) => figure.svg.clone(),
            (Format::Svg, None) => report.svg(self.chart())?,
        })
    }

    fn chart(&self) -> Chart<'_> {
        self.chart_against.as_deref().map(Chart::Column).or(self.chart).unwrap_or(Chart::Ranking)
    }

    /// Without a `number`, the chart must have only one panel.
    fn figure(&self, report: &report::Report, number: Option<NonZeroUsize>) -> Result<Figure> {
        let figures = report.figures(self.chart())?;
        let index = number.map(|number| number.get() - 1).or((figures.len() == 1).then_some(0));
        if let Some(figure) = index.and_then(|index| figures.get(index)) {
            return Ok(figure.clone());
        }
        for (figure, number) in figures.iter().zip(1..) {
            terminal::message(format_args!("--panel={number}  {}", figure.title));
        }
        bail!("choose one of the panels above, or narrow them down with --dataset and --strategy")
    }
}
