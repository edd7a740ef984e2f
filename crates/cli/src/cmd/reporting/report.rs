use super::Kind;
use super::StyleArg;
use crate::args::one_of;
use crate::output::{self, Output, OutputArg};
use crate::terminal;
use anyhow::{Result, anyhow, bail, ensure};
use nonet::report::{self, Chart, Figure, RunSet, Selection};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Charts:
  ranking     Time against the winner's, by geometric mean
  throughput  Puzzles a second on each dataset
  latency     The distribution of the time for one puzzle
  solved      The share of the puzzles solved against the time allowed for each
  guesses     Time against the number of guesses
  clues       Time against the number of givens
  scaling     Speed-up against threads

Examples:
  nonet report run
  nonet report run --html run.html
  nonet report mine theirs --dataset hard,minimal --latex -o table.tex
  nonet report run --svg throughput.svg --chart throughput
  nonet report run --svg figure.svg --chart-against rating --dataset rated --panel";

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
    /// Add a table for each dataset, with latencies and guesses
    #[arg(long, conflicts_with = "csv")]
    by_dataset: bool,
    #[command(flatten)]
    style: StyleArg,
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
    /// The chart for --svg
    #[arg(long, value_name = "NAME", requires = "svg", default_value = "ranking")]
    #[arg(value_parser = one_of(Chart::ALL, Chart::name))]
    chart: Chart,
    /// For --svg, chart time against this column from `nonet bench --carry`
    #[arg(long, value_name = "COLUMN", requires = "svg", conflicts_with = "chart")]
    chart_against: Option<String>,
    /// For --svg, write only the Nth panel, without title or notes, sized for a paper's column.
    /// N may be left out if there is only one
    #[arg(long, value_name = "N", requires = "svg", require_equals = true)]
    panel: Option<Option<NonZeroUsize>>,
    #[command(flatten)]
    output: OutputArg,
}

impl Report {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let runs = self.read()?;
        let report = if self.by_dataset { runs.report().by_dataset() } else { runs.report() };

        // Everything is drawn and opened first, so that a mistake leaves no file changed.
        let mut outputs = Vec::new();
        let mut figure = None;
        if let Some(path) = &self.svg {
            figure = self.panel.map(|number| self.figure(&report, number)).transpose()?;
            let chart = match &figure {
                Some(figure) => figure.svg().to_owned(),
                None => self.chart(&report)?,
            };
            outputs.push((chart, Output::named(path)?));
        }
        if let Some(path) = &self.html {
            outputs.push((report.html(), Output::named(path)?));
        }
        let stdout_is_taken = outputs.iter().any(|(.., output)| output.is_stdout());
        let wants_tables = figure.is_none() || self.by_dataset || self.table_kind() != Kind::Text;
        if self.output.path().is_some() || wants_tables && !stdout_is_taken {
            outputs.push((self.tables(&report), self.output.open()?));
        }
        for folder in &self.folders {
            outputs.iter().try_for_each(|(.., output)| output.ensure_spares_results(folder))?;
        }
        output::ensure_distinct(outputs.iter().map(|(.., output)| output))?;
        for (text, mut output) in outputs {
            output.write_all(text.as_bytes())?;
            output.finish()?;
        }

        // These forms leave out what the reader must still be told.
        if let Some(figure) = &figure {
            terminal::message(format_args!("{}. {}", figure.title(), figure.caption()));
        }
        if figure.is_some() || self.csv || self.latex {
            report.warnings().iter().for_each(terminal::warning);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn read(&self) -> Result<RunSet> {
        let mut selection = Selection::default();
        selection.datasets.clone_from(&self.datasets);
        selection.strategies.clone_from(&self.strategies);
        Ok(if self.html.is_some() || self.svg.is_some() {
            RunSet::read(&self.folders, &selection)?
        } else {
            RunSet::read_tables(&self.folders, &selection)?
        })
    }

    fn table_kind(&self) -> Kind {
        match (self.csv, self.latex) {
            (true, _) => Kind::Csv,
            (_, true) => Kind::Latex,
            _ => self.style.kind(),
        }
    }

    fn tables(&self, report: &report::Report) -> String {
        match self.table_kind() {
            Kind::Csv => report.csv(),
            Kind::Latex => report.latex(),
            Kind::Markdown => report.markdown(),
            Kind::Text => report.terminal(),
        }
    }

    fn chart(&self, report: &report::Report) -> Result<String> {
        match &self.chart_against {
            Some(column) => Ok(report.svg_against(column)?),
            None => report.svg(self.chart).ok_or_else(|| anyhow!(self.lack())),
        }
    }

    /// Without a `number`, the chart must have only one panel.
    fn figure(&self, report: &report::Report, number: Option<NonZeroUsize>) -> Result<Figure> {
        let figures = match &self.chart_against {
            Some(column) => report.figures_against(column)?,
            None => report.figures(self.chart),
        };
        ensure!(!figures.is_empty(), self.lack());
        let index = number.map(|number| number.get() - 1).or((figures.len() == 1).then_some(0));
        if let Some(figure) = index.and_then(|index| figures.get(index)) {
            return Ok(figure.clone());
        }
        for (figure, number) in figures.iter().zip(1..) {
            terminal::message(format_args!("--panel={number}  {}", figure.title()));
        }
        bail!("choose one of the panels above, or narrow them down with --dataset and --strategy")
    }

    fn lack(&self) -> String {
        format!("the {} chart needs {}", self.chart, self.chart.needs())
    }
}
