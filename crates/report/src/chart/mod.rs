//! The charts. Each is a set of small panels of one width, drawn as SVG by plotters.
//!
//! Scales of time and speed are logarithmic. An arrow marks a bound, a hollow mark a sample, and a
//! small mark fewer than [`FEW_PUZZLES`] puzzles. The charts by dataset show each strategy with its
//! fewest threads, and stop after [`MOST_DATASETS`] datasets.

mod axis;
mod canvas;
mod categories;
mod curve_charts;
mod curves;
mod figure;
mod kind;
mod look;
mod profile;
mod row_charts;
mod rows;
mod sheet;
mod side_chart;
mod trend_charts;

pub(crate) use canvas::{Panel, Size};
pub use figure::Figure;
pub use kind::Chart;
pub(crate) use look::Look;

use crate::caveats::{self, present};
use crate::group::distinct;
use crate::histograms::{self, Histogram, Histograms, MOST_DATASETS};
use crate::ranking::{Ranking, Standing};
use crate::{Report, units};
use canvas::Title;
use curves::{Curve, FEW_PUZZLES};
use look::{Key, Looks};
use nonet_records::SummaryRow;
use std::borrow::Cow;
use std::collections::HashSet;

/// Draws the charts of one report.
pub(crate) struct Charts<'a> {
    report: &'a Report<'a>,
    size: Size,
    looks: Looks,
    /// The datasets' rankings that get a panel.
    pub(crate) shown: Vec<&'a Ranking<'a>>,
    dataset_count: usize,
    histograms: Cow<'a, Histograms>,
}

impl<'a> Charts<'a> {
    pub(crate) fn new(report: &'a Report<'a>, size: Size) -> Self {
        let summary = report.summary;
        let datasets = distinct(summary.iter().map(|row| row.dataset.as_str()));
        // A strategy is shown with its fewest threads. The scaling chart has the rest.
        let mut seen = HashSet::new();
        let adds_a_strategy = |ranking: &&Ranking<'a>| {
            let strategies = ranking.standings.iter().map(|standing| standing.strategy);
            strategies.filter(|&strategy| seen.insert((ranking.datasets[0], strategy))).count() > 0
        };
        let charted = histograms::charted_datasets(summary);
        let rankings = report.rankings.by_dataset.iter();
        let rankings = rankings.filter(|ranking| charted.contains(&ranking.datasets[0]));
        Self {
            report,
            size,
            looks: Looks::new(summary.iter().map(|row| row.strategy.as_str())),
            shown: rankings.filter(adds_a_strategy).collect(),
            dataset_count: datasets.len(),
            histograms: report.histograms(),
        }
    }

    /// Empty if the run lacks what the chart [needs](Chart::needs).
    pub(crate) fn panels(&self, chart: Chart) -> Vec<Panel> {
        let by_dataset = |panel: &dyn Fn(&Ranking) -> Option<Panel>| {
            self.shown.iter().copied().filter_map(panel).collect()
        };
        match chart {
            Chart::Ranking => {
                self.report.rankings.overall.iter().map(|of| self.ranking(of)).collect()
            }
            Chart::Throughput => self.throughput(),
            Chart::Latency => self.latency(),
            Chart::Solved => by_dataset(&|ranking| self.solved(ranking)),
            Chart::Profile => by_dataset(&|ranking| self.profile(ranking)),
            Chart::Side => self.side(),
            Chart::Guesses => by_dataset(&|ranking| self.guesses(ranking)),
            Chart::Scaling => self.scaling(),
            Chart::Clues => by_dataset(&|ranking| self.clues(ranking)),
            Chart::Column(name) => by_dataset(&|ranking| self.column(ranking, name)),
        }
    }

    /// How to read the chart, with the marks that this run needs. It is not escaped.
    pub(crate) fn caption(&self, chart: Chart) -> String {
        use Chart::{Clues, Column, Guesses, Latency, Ranking, Side, Throughput};
        let any = |holds: fn(&SummaryRow) -> bool| self.report.summary.iter().any(holds);
        let has_arrows = matches!(chart, Ranking | Throughput | Latency | Clues | Side | Column(_));
        let few = format!("A small mark stands for fewer than {FEW_PUZZLES} puzzles.");
        let cut =
            format!("The first {MOST_DATASETS} of {} datasets are shown.", self.dataset_count);
        let caption = chart.caption();
        let sentences = present([
            (true, caption.as_str()),
            (matches!(chart, Guesses | Clues | Side | Column(_)), &few),
            (
                has_arrows && any(|row| row.timeouts > 0),
                "An arrow marks a bound: puzzles timed out.",
            ),
            (
                any(SummaryRow::is_sample),
                "A hollow mark comes from a random sample of the puzzles.",
            ),
            (
                matches!(chart, Ranking | Throughput) && any(caveats::has_unlike_replicas),
                caveats::REPLICAS_KEY,
            ),
            (
                matches!(chart, Ranking | Throughput) && any(caveats::is_unsettled),
                caveats::UNSETTLED_KEY,
            ),
            (chart != Ranking && self.dataset_count > MOST_DATASETS, &cut),
        ]);
        sentences.join(" ")
    }

    pub(crate) fn look(&self, strategy: &str) -> Look {
        self.looks.of(strategy)
    }

    /// The strategies of a dataset's ranking that were timed one puzzle at a time.
    pub(crate) fn timed<'r>(
        &'r self,
        ranking: &'r Ranking<'r>,
    ) -> impl Iterator<Item = (&'r Standing<'r>, &'r Histogram)> {
        let timed = |standing: &'r Standing<'r>| {
            Some((standing, self.histograms.of_row(standing.rows[0])?))
        };
        ranking.standings.iter().filter_map(timed)
    }

    /// A curve with no points for each strategy that has a time but no latencies, so that the
    /// legend says why it is missing.
    fn untimed(&self, ranking: &Ranking) -> Vec<Curve> {
        let has_none =
            |standing: &&Standing| standing.ns.is_some() && standing.rows[0].p50_ns.is_none();
        let curve = |standing| {
            let key = Key { caveat: "not shown: no latencies".to_owned(), ..self.key(standing) };
            Curve { key, points: Vec::new(), marks: Vec::new() }
        };
        ranking.standings.iter().filter(has_none).map(curve).collect()
    }

    fn key(&self, standing: &Standing) -> Key {
        Key {
            name: standing.strategy.to_owned(),
            caveat: standing.brief_notes(),
            look: self.look(standing.strategy),
            is_sample: standing.caveats.is_sample(),
        }
    }

    /// The key of a strategy that is drawn from its puzzle rows, which says if some are missing.
    fn timed_key(&self, standing: &Standing) -> Key {
        let (row, mut key) = (standing.rows[0], self.key(standing));
        let rows = self.histograms.of_row(row).map_or(row.attempted, |histogram| histogram.rows);
        if rows < row.attempted && standing.place.is_some() {
            key.caveat =
                format!("only {} of {}", units::count(rows), units::counted(row.attempted, "row"));
        }
        key
    }
}

fn dataset_title(ranking: &Ranking) -> Title {
    Title { main: ranking.datasets[0].to_owned(), detail: crate::tables::dataset_detail(ranking) }
}
