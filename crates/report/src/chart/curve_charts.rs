//! The charts with a line for each strategy.

use super::axis::Axis;
use super::canvas::Title;
use super::curves::{self, Axes, Curve, Mark};
use super::{Charts, Panel, dataset_title};
use crate::caveats::{Caveats, is_whole};
use crate::group::{distinct, group_by};
use crate::histograms::Histogram;
use crate::ranking::{Ranking, Standing, question};
use crate::{text, units};

type Points = Vec<(f64, f64)>;

impl<'a> Charts<'a> {
    pub(super) fn solved(&self, ranking: &Ranking) -> Option<Panel> {
        let curve = |(standing, histogram): (&Standing, &Histogram)| {
            let shares = histogram.answered_within();
            let (points, marks) = (staircase(&shares), few_marks(&shares));
            Curve { key: self.timed_key(standing), points, marks }
        };
        self.timed(ranking).next()?;
        let curves = Vec::from_iter(self.timed(ranking).map(curve).chain(self.untimed(ranking)));
        let times = points(&curves).map(|(ns, _)| ns);
        let x = Axis::log(times, self.size.most_ticks, units::time_tick);
        let (x_title, y_title) = ("time allowed for a puzzle (log scale)", "puzzles solved");
        let axes = Axes { x, x_title, y: percent_axis(), y_title, guide: Vec::new() };
        Some(curves::panel(self.size, &dataset_title(ranking), &axes, &curves))
    }

    pub(super) fn scaling(&self) -> Vec<Panel> {
        let subject = |ranking: &Ranking<'a>| (ranking.datasets[0], ranking.conditions.limit);
        let panel = |(dataset, limit): (&str, u64)| {
            let rankings = self.report.rankings.by_dataset.iter();
            let rankings = rankings.filter(|ranking| subject(ranking) == (dataset, limit));
            let standings = rankings
                .flat_map(|ranking| &ranking.standings)
                .filter(|standing| is_whole(standing.rows[0]) && !standing.caveats.is_bound());
            let strategies = group_by(standings, |standing| standing.strategy);
            let fewest = strategies.iter().map(|(_, runs)| runs[0].rows[0].threads).min()?;
            let curves: Vec<Curve> =
                strategies.iter().filter_map(|(_, runs)| self.speed_up(runs, fewest)).collect();
            let cores = self.report.runs().into_iter().map(|(_, run)| run.machine.cores as u64);
            let cores = distinct(cores.map(|cores| units::counted(cores, "core")));
            let detail = format!("{}, on {}", question(limit), text::list(&cores));
            let title = Title { main: dataset.to_owned(), detail };
            (!curves.is_empty())
                .then(|| curves::panel(self.size, &title, &scaling_axes(&curves), &curves))
        };
        distinct(self.shown.iter().map(|ranking| subject(ranking)))
            .into_iter()
            .filter_map(panel)
            .collect()
    }

    /// `standings` are one strategy's, by rising thread count.
    fn speed_up(&self, standings: &[&Standing], fewest_threads: usize) -> Option<Curve> {
        let base = standings[0];
        if standings.len() < 2 || base.rows[0].threads != fewest_threads.max(1) {
            return None;
        }
        let point =
            |standing: &&Standing| Some((standing.rows[0].threads as f64, base.ns? / standing.ns?));
        let rows: Vec<_> = standings.iter().map(|standing| standing.rows[0]).collect();
        let mut whole = base.clone();
        whole.caveats = Caveats::of(&rows);
        let points: Points = standings.iter().filter_map(point).collect();
        let marks = points.iter().copied().map(Mark::new).collect();
        // It comes from the summary, so it lacks nothing if puzzles.csv does.
        Some(Curve { key: self.key(&whole), points, marks })
    }
}

pub(super) fn percent_axis() -> Axis {
    Axis::linear(0.0..103.0, vec![0.0, 25.0, 50.0, 75.0, 100.0], |percent| format!("{percent}%"))
}

fn points(curves: &[Curve]) -> impl Iterator<Item = (f64, f64)> {
    curves.iter().flat_map(|curve| curve.points.iter().copied())
}

/// A share rises only when a puzzle is solved, so the line stays level across any gap.
pub(super) fn staircase(points: &[(f64, f64)]) -> Points {
    const GAP: f64 = 1.1;
    let mut line = Points::new();
    for &(ns, share) in points {
        let (last_ns, level) = line.last().copied().unwrap_or((0.0, 0.0));
        if ns > last_ns * GAP {
            line.push((ns, level));
        }
        line.push((ns, share));
    }
    line
}

/// A few points of a rising curve, which is enough to tell it by its marker.
pub(super) fn few_marks(points: &[(f64, f64)]) -> Vec<Mark> {
    let first_at = |level: f64| points.iter().find(|point| point.1 >= level);
    let points = [20.0, 50.0, 80.0].into_iter().filter_map(first_at).chain(points.last());
    points.copied().map(Mark::new).collect()
}

/// Both scales are logarithmic, since thread counts tend to double.
fn scaling_axes(curves: &[Curve]) -> Axes<'static> {
    let mut threads: Vec<f64> = points(curves).map(|(threads, _)| threads).collect();
    threads.sort_by(f64::total_cmp);
    threads.dedup();
    let (fewest, most) = (threads[0], threads[threads.len() - 1]);
    let guide = vec![(fewest, 1.0), (most, most / fewest)];
    let speed_ups = points(curves).chain(guide.clone()).map(|(_, speed_up)| speed_up);
    let y = Axis::doubling(speed_ups, units::factor_tick);
    let x = Axis::doubling(threads, units::number_tick);
    Axes { x, x_title: "threads (log scale)", y, y_title: "speed-up (log scale)", guide }
}
