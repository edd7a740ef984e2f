//! Time against the grid's side, over all the datasets.

use super::axis::Axis;
use super::canvas::Title;
use super::curves::{self, Axes, Curve, Mark};
use super::{Charts, Panel};
use crate::caveats::Caveats;
use crate::group::{distinct, group_by};
use crate::histograms::{Bin, Histogram};
use crate::ranking::{Conditions, Ranking, Standing};
use crate::{text, units};
use std::collections::BTreeMap;

impl Charts<'_> {
    /// A panel for each question and thread count that has grids of two sides or more.
    pub(super) fn side(&self) -> Vec<Panel> {
        let groups = group_by(self.shown.iter().copied(), |ranking| ranking.conditions);
        groups.iter().filter_map(|(conditions, of)| self.side_panel(*conditions, of)).collect()
    }

    fn side_panel(&self, conditions: Conditions, rankings: &[&Ranking]) -> Option<Panel> {
        let mut datasets_of_side = BTreeMap::<usize, usize>::new();
        for ranking in rankings {
            let sides = self.timed(ranking).flat_map(|(_, of)| of.by_side.keys().copied());
            distinct(sides)
                .into_iter()
                .for_each(|side| *datasets_of_side.entry(side).or_default() += 1);
        }
        if datasets_of_side.len() < 2 {
            return None;
        }
        let timed = rankings.iter().flat_map(|ranking| self.timed(ranking));
        let strategies = group_by(timed, |(standing, _)| standing.strategy);
        let curve = |(_, timed): &(_, Vec<_>)| self.side_curve(timed, &datasets_of_side);
        let mut curves: Vec<Curve> = strategies.iter().map(curve).collect();
        for curve in rankings.iter().flat_map(|ranking| self.untimed(ranking)) {
            if curves.iter().all(|other| other.key.name != curve.key.name) {
                curves.push(curve);
            }
        }

        let times = curves.iter().flat_map(|curve| &curve.points).map(|&(_, ns)| ns);
        let y = Axis::log(times, self.size.most_ticks, units::time_tick);
        let x = Axis::at(
            datasets_of_side.keys().map(|&side| side as f64).collect(),
            units::number_tick,
        );
        let axes = Axes {
            x,
            x_title: "side (log scale)",
            y,
            y_title: "time (log scale)",
            guide: Vec::new(),
        };
        let has_side =
            |ranking: &&&Ranking| self.timed(ranking).any(|(_, of)| !of.by_side.is_empty());
        let datasets =
            Vec::from_iter(rankings.iter().filter(has_side).map(|ranking| ranking.datasets[0]));
        let detail = format!("{conditions}, on {}", text::long_list(&datasets));
        let title = Title { main: format!("{} sides", datasets_of_side.len()), detail };
        Some(curves::panel(self.size, &title, &axes, &curves))
    }

    /// A side is left out unless the strategy has every dataset with it, or its time would be for
    /// other puzzles than the other strategies'.
    fn side_curve(
        &self,
        timed: &[(&Standing, &Histogram)],
        datasets_of_side: &BTreeMap<usize, usize>,
    ) -> Curve {
        let mark = |(side, &datasets): (&usize, &usize)| {
            let bins =
                Vec::from_iter(timed.iter().filter_map(|(_, of)| of.by_side.get(side).copied()));
            (bins.len() == datasets).then(|| Mark::of_bin(*side as f64, Bin::evenly(&bins)))
        };
        let marks: Vec<Mark> = datasets_of_side.iter().filter_map(mark).collect();
        let rows = Vec::from_iter(timed.iter().map(|(standing, _)| standing.rows[0]));
        let mut whole = timed[0].0.clone();
        whole.caveats = Caveats::of(&rows);
        Curve { key: self.key(&whole), points: marks.iter().map(|mark| mark.at).collect(), marks }
    }
}
