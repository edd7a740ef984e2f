//! The charts with a row for each strategy.

use super::axis::Axis;
use super::canvas::Title;
use super::rows::{self, Arrow, Row, Shape};
use super::{Charts, Panel, dataset_title};
use crate::ranking::{Ranking, Standing};
use crate::{tables, text, units};
use plotters::prelude::Ranged;

impl<'a> Charts<'a> {
    pub(super) fn ranking(&self, ranking: &Ranking) -> Panel {
        let row = |standing: &Standing| {
            let bar = standing.relative.map(Shape::Bar);
            self.row(standing, tables::relative(standing), bar, Arrow::Right)
        };
        let ratios = ranking.standings.iter().filter_map(|standing| standing.relative);
        let most_ticks = self.size.most_ticks - 1;
        let axis = Axis::log(ratios.chain([1.0, 5.0]), most_ticks, units::factor_tick);
        // Bars grow from just short of the winner's 1×, however far the others reach.
        let least = ranking.ranked().filter_map(|standing| standing.relative).fold(1.0, f64::min);
        let start = least / (axis.range().end / least).powf(0.03);
        let title = match ranking.datasets.as_slice() {
            [_] => dataset_title(ranking),
            several => Title {
                main: format!("Geometric mean of {} datasets", units::count(several.len() as u64)),
                detail: format!("{}, on {}", ranking.conditions, text::long_list(several)),
            },
        };
        let rows: Vec<Row> = ranking.standings.iter().map(row).collect();
        let axis = axis.starting_at(start);
        rows::panel(self.size, &title, &rows, &axis, "time against the winner (log scale)")
    }

    pub(super) fn throughput(&self) -> Vec<Panel> {
        // A rate that cannot be ranked is in the tables. Drawn, it might pass for the fastest.
        let row = |standing: &Standing| match standing.ranked_ns() {
            Some(ns) => {
                self.row(standing, tables::rate(standing), Some(Shape::Dot(1e9 / ns)), Arrow::Left)
            }
            None => self.row(standing, units::UNKNOWN.to_owned(), None, Arrow::Left),
        };
        self.by_dataset(row, units::number_tick, "puzzles a second (log scale)")
    }

    pub(super) fn latency(&self) -> Vec<Panel> {
        let row = |standing: &Standing<'a>| {
            let median = standing.rows[0].p50_ns.map(|ns| ns.max(1) as f64);
            let timed = self.histograms.of_row(standing.rows[0]).zip(median);
            let shape = timed.map(|(histogram, median)| match histogram.few_times() {
                Some(times) => Shape::Strokes(times.to_vec(), median),
                None => Shape::Violin(histogram.density(), median),
            });
            let label = standing.caveats.of_puzzles_as_given().cost(median, units::time);
            let mut key = self.timed_key(standing);
            if median.is_none() && standing.ns.is_some() {
                key.caveat = "no latencies".to_owned();
            }
            Row { key, ..self.row(standing, label, shape, Arrow::Right) }
        };
        self.by_dataset(row, units::time_tick, "time for one puzzle (log scale)")
    }

    /// The panels share an axis, so that they can be read against each other.
    fn by_dataset(
        &self,
        row: impl Fn(&Standing<'a>) -> Row,
        tick: fn(f64) -> String,
        axis_title: &str,
    ) -> Vec<Panel> {
        let panel = |ranking: &&Ranking<'a>| {
            (dataset_title(ranking), ranking.standings.iter().map(&row).collect::<Vec<Row>>())
        };
        let mut panels: Vec<_> = self.shown.iter().map(panel).collect();
        panels.retain(|(_, rows)| rows.iter().any(|row| row.shape.is_some()));
        let shapes = panels.iter().flat_map(|(_, rows)| rows).filter_map(|row| row.shape.as_ref());
        let axis = Axis::log(shapes.flat_map(Shape::values), self.size.most_ticks, tick);
        panels
            .iter()
            .map(|(title, rows)| rows::panel(self.size, title, rows, &axis, axis_title))
            .collect()
    }

    fn row(&self, standing: &Standing, label: String, shape: Option<Shape>, bound: Arrow) -> Row {
        let arrow = standing.caveats.is_bound().then_some(bound);
        Row { key: self.key(standing), label, shape, arrow }
    }
}
