//! Axes with round ticks and labels in our units.

use super::canvas::text_width;
use crate::units;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use std::ops::Range;

/// Where an axis of [`Axis::counts`] puts 0, which has no logarithm.
const ZERO_COUNT: f64 = 0.3;

#[derive(Debug, Clone)]
pub(super) struct Axis {
    range: Range<f64>,
    pub(super) is_logarithmic: bool,
    ticks: Vec<f64>,
    label: fn(f64) -> String,
}

impl Axis {
    /// A log scale that just holds the positive `values`, with at most `most_ticks` ticks.
    pub(super) fn log(
        values: impl IntoIterator<Item = f64>,
        most_ticks: usize,
        label: fn(f64) -> String,
    ) -> Self {
        let (low, high) = extent(values);
        // A range of at least 5 to 1 has two round numbers in it.
        let margin = (high / low).powf(0.04).max((5.1 * low / high).sqrt());
        let range = low / margin..high * margin;
        Self { ticks: log_ticks(&range, most_ticks), range, is_logarithmic: true, label }
    }

    /// A log scale from 1 to `most`, with a place for 0 before it.
    pub(super) fn counts(most: f64, most_ticks: usize, label: fn(f64) -> String) -> Self {
        let mut axis = Self::log([ZERO_COUNT, most.max(10.0)], most_ticks, label);
        axis.ticks = log_ticks(&(1.0..axis.range.end), most_ticks - 1);
        axis.ticks.insert(0, 0.0);
        axis
    }

    /// A log scale that holds the positive `values`, with a tick at each power of two.
    pub(super) fn doubling(
        values: impl IntoIterator<Item = f64>,
        label: fn(f64) -> String,
    ) -> Self {
        let (low, high) = extent(values);
        let margin = (high / low).max(2.0).powf(0.06);
        let range = low / margin..high * margin;
        let ticks = (-8..32).map(|power| 2_f64.powi(power)).filter(|tick| range.contains(tick));
        let mut ticks: Vec<f64> = ticks.collect();
        if ticks.len() < 2 {
            ticks = vec![low, high];
        }
        Self { ticks, range, is_logarithmic: true, label }
    }

    /// A log scale with a tick at each of the ascending `values` that has room for its label.
    pub(super) fn at(mut values: Vec<f64>, label: fn(f64) -> String) -> Self {
        let axis = Self::doubling(values.clone(), label);
        values.dedup_by(|next, last| axis.fraction(*next) - axis.fraction(*last) < 0.06);
        Self { ticks: values, ..axis }
    }

    pub(super) fn linear(range: Range<f64>, ticks: Vec<f64>, label: fn(f64) -> String) -> Self {
        Self { range, is_logarithmic: false, ticks, label }
    }

    /// A linear scale that holds both values, with ticks at round numbers.
    pub(super) fn round(least: f64, most: f64, most_ticks: usize) -> Self {
        let magnitude = least.abs().max(most.abs());
        let is_point = most - least <= magnitude * 1e-9 + 1e-18;
        let margin = if is_point { 1.2_f64.max(magnitude / 100.0) } else { (most - least) * 0.05 };
        let range = least - margin..most + margin;
        // Between whole numbers, such as of clues, a fraction would mean nothing.
        let finest = if least.fract() == 0.0 && most.fract() == 0.0 { 1.0 } else { 0.0 };
        // Short labels leave room for more.
        let most_ticks = most_ticks + if finest > 0.0 && magnitude < 1000.0 { 2 } else { 0 };
        let wanted = ((range.end - range.start) / (most_ticks as f64 - 0.01)).max(finest);
        let decade = 10_f64.powf(wanted.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * decade);
        let step = steps.into_iter().find(|&step| step >= wanted).unwrap_or(10.0 * decade);
        let first = (range.start / step).ceil();
        let ticks = (0..most_ticks).map(|number| (first + number as f64) * step);
        let ticks = ticks.filter(|&tick| tick < range.end).collect();
        Self::linear(range, ticks, units::plain_tick)
    }

    /// A scale of 1 for each of so many rows, from the top down, with no ticks.
    pub(super) fn rows(rows: usize) -> Self {
        Self::linear(rows as f64..0.0, Vec::new(), |_| String::new())
    }

    /// The same axis, from `start` instead.
    pub(super) fn starting_at(mut self, start: f64) -> Self {
        self.range.start = start;
        self.ticks.retain(|&tick| tick >= start);
        self
    }

    /// How far the last tick's label reaches past the end of an axis that is `width` pixels long.
    pub(super) fn overhang(&self, width: i32) -> i32 {
        self.ticks.last().map_or(0, |&tick| {
            let room = (1.0 - self.fraction(tick)) * f64::from(width);
            text_width(&(self.label)(tick), 12) / 2 + 3 - room as i32
        })
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        let Range { start, end } = self.range;
        let fraction = if self.is_logarithmic {
            let value = if value > 0.0 { value } else { ZERO_COUNT };
            (value / start).ln() / (end / start).ln()
        } else {
            (value - start) / (end - start)
        };
        fraction.clamp(0.0, 1.0)
    }
}

/// The least and greatest of the values that have a logarithm.
fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let values = values.into_iter().filter(|value| value.is_normal() && *value > 0.0);
    let spans = values.map(|value| (value, value));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 10.0))
}

/// The densest ladder of round numbers that has at most `most` steps in the range.
fn log_ticks(range: &Range<f64>, most: usize) -> Vec<f64> {
    let ladders: [(&[f64], i32); 4] =
        [(&[1.0, 2.0, 5.0], 1), (&[1.0, 3.0], 1), (&[1.0], 1), (&[1.0], 2)];
    let mut ladders =
        ladders.into_iter().map(|(multiples, decades)| ladder(range, multiples, decades));
    ladders.find(|ticks| ticks.len() <= most).unwrap_or_else(|| ladder(range, &[1.0], 3))
}

/// The `multiples` of every so many `decades` that lie in the range.
fn ladder(range: &Range<f64>, multiples: &[f64], decades: i32) -> Vec<f64> {
    let powers = (-30..30).filter(|power| power % decades == 0);
    powers
        .flat_map(|power| multiples.iter().map(move |multiple| multiple * 10_f64.powi(power)))
        .filter(|tick| range.contains(tick))
        .collect()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (f64::from(to - from) * self.fraction(*value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if !hint.weight().allow_light_points() {
            return self.ticks.clone();
        }
        // Where the labels skip decades, the decades between still get a line.
        let skips = matches!(self.ticks[..], [.., a, b] if self.is_logarithmic && b > 50.0 * a);
        let decades = ladder(&self.range, &[1.0], 1).into_iter();
        decades.filter(|decade| skips && !self.ticks.contains(decade)).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        (self.label)(*value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::number_tick;

    #[test]
    fn any_range_has_a_few_ticks_and_holds_its_values() {
        for low in [0.013, 1.0, 2.1, 870.0] {
            for span in [1.0, 1.01, 4.0, 30.0, 1e3, 1e5, 1e9] {
                let axis = Axis::log([low, low * span], 6, number_tick);
                assert!((2..=6).contains(&axis.ticks.len()), "{axis:?}");
                assert!(axis.fraction(low) > 0.0 && axis.fraction(low * span) < 1.0, "{axis:?}");
            }
        }
    }

    #[test]
    fn a_linear_axis_has_round_ticks_whatever_its_range() {
        assert_eq!(Axis::round(17.0, 17.0, 6).ticks, [16.0, 17.0, 18.0]);
        assert_eq!(Axis::round(22.0, 23.0, 6).ticks, [22.0, 23.0]);
        assert_eq!(Axis::round(17.0, 40.0, 6).ticks, [20.0, 25.0, 30.0, 35.0, 40.0]);
        for (least, most) in [(-3.5, 0.02), (0.0, 0.0), (1e-7, 3e-7), (1.0, 2e6), (-1e18, 1e18)] {
            let axis = Axis::round(least, most, 6);
            assert!((2..=6).contains(&axis.ticks.len()), "{axis:?}");
            assert!(axis.fraction(least) > 0.0 && axis.fraction(most) < 1.0, "{axis:?}");
        }
    }

    #[test]
    fn decades_are_evenly_spaced_and_zero_comes_before_one() {
        let axis = Axis::counts(1000.0, 6, number_tick);
        assert_eq!(axis.ticks, [0.0, 1.0, 10.0, 100.0, 1000.0]);
        let [zero, one, ten, hundred] = [0.0, 1.0, 10.0, 100.0].map(|value| axis.fraction(value));
        assert!(zero < one);
        assert!(((ten - one) - (hundred - ten)).abs() < 1e-9);
    }
}
