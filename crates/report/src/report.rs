//! Results, ready to be written in any form.

use crate::chart::{Chart, Charts, Figure, Size};
use crate::document::{self, Block};
use crate::group::distinct;
use crate::histograms::Histograms;
use crate::ranking::Rankings;
use crate::{
    ReportError, RunSet, TableStyle, conclusion, overview, page, setup, tables, text, warnings,
};
use maud::html;
use nonet_records::{Results, Run, SummaryRow};
use std::borrow::Cow;
use std::collections::HashSet;

/// The rankings, tables and charts of one benchmark run, or of a [`RunSet`].
#[derive(Debug, Clone)]
pub struct Report<'a> {
    source: Source<'a>,
    pub(crate) summary: &'a [SummaryRow],
    pub(crate) rankings: Rankings<'a>,
    is_by_dataset: bool,
    pub(crate) style: TableStyle,
}

#[derive(Debug, Clone, Copy)]
enum Source<'a> {
    One(&'a Results),
    Set(&'a RunSet),
}

impl<'a> Report<'a> {
    /// Ranks the strategies. Only the charts need the results' puzzle rows.
    pub fn new(results: &'a Results) -> Self {
        let wrong = results.summary.iter().filter(|row| row.wrong > 0);
        let wrong = wrong.map(|row| row.strategy.as_str()).collect();
        Self::of(Source::One(results), &results.summary, &wrong)
    }

    pub(crate) fn of_set(set: &'a RunSet) -> Self {
        let wrong = set.wrong.iter().map(|strategy| strategy.as_str()).collect();
        Self::of(Source::Set(set), &set.summary, &wrong)
    }

    fn of(source: Source<'a>, summary: &'a [SummaryRow], wrong: &HashSet<&str>) -> Self {
        let rankings = Rankings::new(summary, wrong);
        Self { source, summary, rankings, is_by_dataset: false, style: TableStyle::default() }
    }

    /// Adds a table for each dataset, with latencies, guesses and memory, to every form but CSV.
    #[must_use]
    pub fn by_dataset(self) -> Self {
        Self { is_by_dataset: true, ..self }
    }

    /// Changes how the tables look.
    #[must_use]
    pub fn with_style(self, style: TableStyle) -> Self {
        Self { style, ..self }
    }

    /// Plain text: the table of strategies by datasets, who won, and any warnings. With only one
    /// dataset, its [own table](Self::by_dataset) is shown instead.
    pub fn terminal(&self) -> String {
        document::terminal(&self.blocks())
    }

    /// The same as [`terminal`](Self::terminal), in GitHub's dialect of Markdown.
    pub fn markdown(&self) -> String {
        document::markdown(&self.blocks())
    }

    /// The same as [`terminal`](Self::terminal), as a `tabular` for each table. It needs the
    /// booktabs package. The machine and the warnings are comments.
    pub fn latex(&self) -> String {
        document::latex(&self.blocks())
    }

    /// The same as [`terminal`](Self::terminal), as a fragment of HTML without styles, such as a
    /// notebook shows.
    pub fn html_tables(&self) -> String {
        document::html::blocks(&self.blocks(), &|_| html! {}).into_string()
    }

    /// The table of strategies by datasets, in plain nanoseconds. It has no room for the
    /// [warnings](Self::warnings).
    ///
    /// | Column | Meaning |
    /// |---|---|
    /// | `dataset` | Its name, or `geometric mean` |
    /// | `limit`, `threads`, `puzzles` | As in a [`SummaryRow`] |
    /// | `NAME_ns` | A strategy's nanoseconds per puzzle. Empty if it has no place |
    /// | `NAME_note` | Its time-outs, sample or failures, in words |
    /// | `NAME_low_ns`, `NAME_high_ns` | The ends of its interval, if the [style](TableStyle) has intervals |
    /// | `mean_of` | The datasets of a mean, with `; ` between |
    pub fn csv(&self) -> String {
        overview::csv(&self.rankings, self.style)
    }

    /// One HTML page with every chart and table, the slowest puzzles, the machine and the method.
    /// It has no script and needs no network, and its size does not grow with the puzzles.
    pub fn html(&self) -> String {
        page::render(self)
    }

    /// One chart as an SVG file, with its caption, the machine and any warnings.
    ///
    /// # Errors
    /// If the run lacks what the chart needs.
    pub fn svg(&self, chart: Chart) -> Result<String, ReportError> {
        Charts::new(self, Size::PAGE).sheet(chart).ok_or_else(|| self.undrawn(chart))
    }

    /// Each panel of a chart alone, for a paper.
    ///
    /// # Errors
    /// As for [`svg`](Self::svg).
    pub fn figures(&self, chart: Chart) -> Result<Vec<Figure>, ReportError> {
        let figures = Charts::new(self, Size::PAPER).figures(chart);
        if figures.is_empty() { Err(self.undrawn(chart)) } else { Ok(figures) }
    }

    /// What is wrong with the results, a paragraph each, safe to print. Show them beside
    /// [`csv`](Self::csv), [`latex`](Self::latex) and [`figures`](Self::figures).
    pub fn warnings(&self) -> Vec<String> {
        let warnings = match self.source {
            Source::One(results) => warnings::of(results),
            Source::Set(set) => set.warnings.clone(),
        };
        warnings.iter().map(|warning| text::printable(warning)).collect()
    }

    /// Each run with the name of its folder, which is empty if there is none.
    pub(crate) fn runs(&self) -> Vec<(&'a str, &'a Run)> {
        match self.source {
            Source::One(results) => vec![("", &results.run)],
            Source::Set(set) => set.runs.iter().map(|(name, run)| (name.as_str(), run)).collect(),
        }
    }

    pub(crate) fn byline(&self) -> String {
        distinct(self.runs().into_iter().map(|(_, run)| setup::byline(run))).join("; ")
    }

    pub(crate) fn carried_columns(&self) -> Vec<&'a str> {
        let columns = self.runs().into_iter().flat_map(|(_, run)| &run.carried_columns);
        distinct(columns.map(String::as_str))
    }

    pub(crate) fn histograms(&self) -> Cow<'a, Histograms> {
        match self.source {
            Source::One(results) => Cow::Owned(Histograms::of(results)),
            Source::Set(set) => Cow::Borrowed(&set.histograms),
        }
    }

    pub(crate) fn has_several_datasets(&self) -> bool {
        self.summary.windows(2).any(|rows| rows[0].dataset != rows[1].dataset)
    }

    fn undrawn(&self, chart: Chart) -> ReportError {
        let (name, needs, known) = (chart.name(), chart.needs(), self.carried_columns());
        match chart {
            Chart::Column(_) if !known.contains(&name) => {
                ReportError::unknown("carried column", name, known)
            }
            Chart::Column(_) => {
                ReportError::Invalid(format!("a chart against {name} needs {needs}"))
            }
            _ => ReportError::Invalid(format!("the {name} chart needs {needs}")),
        }
    }

    fn blocks(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Paragraph(self.byline())];
        let mut ending: Vec<String> = conclusion::of(&self.rankings).into_iter().collect();
        if self.summary.is_empty() {
            ending.push("Nothing has been measured.".to_owned());
        } else if self.is_by_dataset || !self.has_several_datasets() {
            blocks.extend(tables::blocks(self, self.is_by_dataset));
        }
        // A terminal shows the end, so the main table goes there.
        if self.has_several_datasets() {
            blocks.extend(overview::blocks(self));
        }
        blocks.extend((!ending.is_empty()).then(|| Block::Paragraph(ending.join(" "))));
        blocks.extend(self.warnings().into_iter().map(Block::Warning));
        blocks
    }
}
