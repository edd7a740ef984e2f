//! The charts of time against something that a puzzle has: guesses, clues or a carried column.

use super::axis::Axis;
use super::categories::{self, Category};
use super::curves::{self, Axes, Curve, Mark};
use super::{Charts, Panel, dataset_title};
use crate::histograms::{Bin, ByColumn, Histogram, MOST_CATEGORIES};
use crate::ranking::{Ranking, Standing};
use crate::{text, units};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// With more different values than this, a panel groups them.
const MOST_EXACT_VALUES: usize = 40;

/// How many groups of equal width it then makes.
const GROUPS: f64 = 20.0;

/// A strategy's puzzles, by rising value.
type Trend<'r> = (&'r Standing<'r>, Vec<Bin>);

impl Charts<'_> {
    pub(super) fn guesses(&self, ranking: &Ranking) -> Option<Panel> {
        let trends = self.trends(ranking, Histogram::by_guesses)?;
        let most = values(&trends).fold(0.0, f64::max);
        let x = Axis::counts(most, self.size.most_ticks + 1, units::number_tick);
        Some(self.trend_panel(ranking, &trends, x, "guesses"))
    }

    pub(super) fn clues(&self, ranking: &Ranking) -> Option<Panel> {
        self.against_numbers(ranking, |histogram| histogram.by_clues.bins(), "clues")
    }

    /// A column with any word in it is drawn as categories, which leave no puzzle out. If there are
    /// too many of those, it is drawn as numbers, provided that it mostly holds them.
    pub(super) fn column(&self, ranking: &Ranking, name: &str) -> Option<Panel> {
        let timed = self.timed(ranking);
        let columns: Vec<(&Standing, &ByColumn)> =
            timed.filter_map(|(standing, of)| Some((standing, of.by_column(name)?))).collect();
        let total = |count: fn(&ByColumn) -> u64| -> u64 {
            columns.iter().map(|(_, column)| count(column)).sum()
        };
        let words = total(|column| column.word_count);
        let categories = (words > 0).then(|| self.against_categories(ranking, &columns, name));
        let categories = categories.flatten();
        if categories.is_some() || total(|column| column.number_count) <= words {
            return categories;
        }
        let bins = |of: &Histogram| of.by_column(name).map(|column| column.numbers.bins());
        self.against_numbers(ranking, |histogram| bins(histogram).unwrap_or_default(), name)
    }

    /// None if no strategy has any.
    fn trends<'r>(
        &'r self,
        ranking: &'r Ranking<'r>,
        bins: impl Fn(&Histogram) -> Vec<Bin>,
    ) -> Option<Vec<Trend<'r>>> {
        let trends = self.timed(ranking).map(|(standing, histogram)| (standing, bins(histogram)));
        let trends: Vec<Trend> = trends.filter(|(_, bins)| !bins.is_empty()).collect();
        (!trends.is_empty()).then_some(trends)
    }

    fn against_numbers(
        &self,
        ranking: &Ranking,
        bins: impl Fn(&Histogram) -> Vec<Bin>,
        name: &str,
    ) -> Option<Panel> {
        let mut trends = self.trends(ranking, bins)?;
        let x = number_axis(&trends, self.size.most_ticks);
        // Single precision, since the mean of equal values may be off in its last digits.
        let mut distinct: Vec<f32> = values(&trends).map(|value| value as f32).collect();
        distinct.sort_by(f32::total_cmp);
        distinct.dedup();
        if distinct.len() > MOST_EXACT_VALUES || trends[0].1.len() > MOST_EXACT_VALUES {
            trends.iter_mut().for_each(|(_, bins)| *bins = grouped(bins, &x));
        }
        Some(self.trend_panel(ranking, &trends, x, name))
    }

    fn trend_panel(&self, ranking: &Ranking, trends: &[Trend], x: Axis, name: &str) -> Panel {
        let curve = |(standing, bins): &Trend| {
            let marks: Vec<Mark> = bins.iter().map(|&bin| Mark::of_bin(bin.value(), bin)).collect();
            let points = marks.iter().map(|mark| mark.at).collect();
            Curve { key: self.timed_key(standing), points, marks }
        };
        let curves: Vec<Curve> = trends.iter().map(curve).chain(self.untimed(ranking)).collect();
        let times = trends.iter().flat_map(|(_, bins)| bins).map(|bin| bin.ns());
        let y = Axis::log(times, self.size.most_ticks, units::time_tick);
        let scale = if x.is_logarithmic { " (log scale)" } else { "" };
        let x_title = &(text::shorten(name, 30) + scale);
        let axes = Axes { x, x_title, y, y_title: "time (log scale)", guide: Vec::new() };
        curves::panel(self.size, &dataset_title(ranking), &axes, &curves)
    }

    fn against_categories(
        &self,
        ranking: &Ranking,
        columns: &[(&Standing, &ByColumn)],
        name: &str,
    ) -> Option<Panel> {
        let mut by_word = BTreeMap::<&str, Category>::new();
        for (curve, (_, column)) in columns.iter().enumerate() {
            for (word, &bin) in column.categories.as_ref()? {
                let new = || Category { name: word.clone(), marks: Vec::new() };
                by_word.entry(word).or_insert_with(new).marks.push((curve, bin));
            }
        }
        let mut rows: Vec<Category> = by_word.into_values().collect();
        rows.sort_by(category_order);
        let keys = columns.iter().map(|(standing, _)| self.timed_key(standing));
        let legend =
            Vec::from_iter(keys.chain(self.untimed(ranking).into_iter().map(|curve| curve.key)));
        let axis_title = format!("time by {} (log scale)", text::shorten(name, 24));
        (1..=MOST_CATEGORIES).contains(&rows.len()).then(|| {
            categories::panel(self.size, &dataset_title(ranking), &rows, &legend, &axis_title)
        })
    }
}

/// By the number that they start with, as in `4.5+`. Words have no order of their own, so they
/// follow from the quickest, as timed by the first strategy that has each.
fn category_order(a: &Category, b: &Category) -> Ordering {
    let place = |category: &Category| {
        let is_numeral = |symbol: char| symbol.is_ascii_digit() || ".-".contains(symbol);
        let start = category.name.split(|symbol| !is_numeral(symbol)).next().unwrap_or_default();
        start.parse().map_or((f64::INFINITY, category.marks[0].1.ns()), |number| (number, 0.0))
    };
    place(a).partial_cmp(&place(b)).unwrap_or(Ordering::Equal)
}

fn values<'t>(trends: &'t [Trend]) -> impl Iterator<Item = f64> + 't {
    trends.iter().flat_map(|(_, bins)| bins).map(|bin| bin.value())
}

/// A linear scale, unless that would crowd most of the puzzles into its first twentieth.
fn number_axis(trends: &[Trend], most_ticks: usize) -> Axis {
    let least = values(trends).fold(f64::INFINITY, f64::min);
    let most = values(trends).fold(f64::NEG_INFINITY, f64::max);
    let puzzles_below = |end: f64| -> u64 {
        let bins = trends.iter().flat_map(|(_, bins)| bins);
        bins.filter(|bin| bin.value() < end).map(|bin| bin.puzzles).sum()
    };
    let is_crowded = 2 * puzzles_below(most / 20.0) > puzzles_below(f64::INFINITY);
    let are_counts = values(trends).all(|value| value == 0.0 || value >= 1.0);
    if is_crowded && least > 1e-18 {
        Axis::log(values(trends), most_ticks, units::number_tick)
    } else if is_crowded && are_counts && most > 100.0 {
        Axis::counts(most, most_ticks + 1, units::number_tick)
    } else {
        Axis::round(least, most, most_ticks)
    }
}

/// Joins the bins that fall in one stretch of the axis.
fn grouped(bins: &[Bin], axis: &Axis) -> Vec<Bin> {
    let mut groups = BTreeMap::<u32, Bin>::new();
    for &bin in bins {
        groups.entry((axis.fraction(bin.value()) * GROUPS) as u32).or_default().absorb(bin);
    }
    groups.into_values().collect()
}
