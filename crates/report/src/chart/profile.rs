//! The performance profile of Dolan and Moré, "Benchmarking optimization software with performance
//! profiles" (2002): how often each strategy is within some factor of the best one.

use super::axis::Axis;
use super::curve_charts::{few_marks, percent_axis, staircase};
use super::curves::{self, Axes, Curve};
use super::{Charts, Panel, dataset_title};
use crate::histograms::ByPuzzle;
use crate::ranking::Ranking;
use crate::units;

/// A line has no more points than this.
const POINTS: usize = 200;

impl Charts<'_> {
    pub(super) fn profile(&self, ranking: &Ranking) -> Option<Panel> {
        let (standings, times): (Vec<_>, Vec<_>) =
            self.timed(ranking).map(|(standing, of)| (standing, &of.by_puzzle)).unzip();
        let ratios = ByPuzzle::ratios(&times);
        let puzzles = ratios.get(1).map(Vec::len).filter(|&puzzles| puzzles > 0)?;
        let finite = ratios.iter().flatten().copied().filter(|ratio| ratio.is_finite());
        let end = finite.fold(5.0, f64::max);

        let curve = |(standing, ratios): (_, &Vec<f64>)| {
            let shares = shares_within(ratios);
            let level = shares.last().map_or(0.0, |&(_, share)| share);
            let (mut points, marks) = (staircase(&shares), few_marks(&shares));
            // A line starts at the share on which it is the best, and runs on to the right edge.
            points.insert(0, (1.0, 0.0));
            points.drain(..points.partition_point(|&(ratio, _)| ratio <= 1.0) - 1);
            points.push((end, level));
            Curve { key: self.timed_key(standing), points, marks }
        };
        let mut curves: Vec<Curve> = standings.into_iter().zip(&ratios).map(curve).collect();
        curves.extend(self.untimed(ranking));
        let x = Axis::log([1.0, end], self.size.most_ticks, units::factor_tick).starting_at(1.0);
        let (x_title, y_title) =
            ("time against the best on each puzzle (log scale)", "puzzles within it");
        let axes = Axes { x, x_title, y: percent_axis(), y_title, guide: Vec::new() };
        let mut title = dataset_title(ranking);
        if (puzzles as u64) < ranking.puzzles() {
            title.detail += &format!("; on {} that all tried", units::count(puzzles as u64));
        }
        Some(curves::panel(self.size, &title, &axes, &curves))
    }
}

/// Some of the ascending `ratios`, each with the percentage that are no larger.
fn shares_within(ratios: &[f64]) -> Vec<(f64, f64)> {
    let answered = &ratios[..ratios.partition_point(|ratio| ratio.is_finite())];
    let shown = answered.iter().step_by(ratios.len().div_ceil(POINTS)).chain(answered.last());
    let share = |&ratio: &f64| {
        (
            ratio,
            100.0 * answered.partition_point(|&other| other <= ratio) as f64 / ratios.len() as f64,
        )
    };
    let mut shares: Vec<(f64, f64)> = shown.map(share).collect();
    shares.dedup();
    shares
}
