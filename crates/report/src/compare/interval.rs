//! How far two measurements of the same build may differ by chance.
//!
//! Everything here works on the logarithms of times, where a ratio is a difference, and a small
//! standard deviation reads as a share: 0.03 is 3%. An interval is the measured difference, plus or
//! minus its standard error times a quantile of Student's t. The 5% risk is divided among the rows
//! of a comparison (Bonferroni's correction), so that all the intervals hold together.
//!
//! Sides that took turns are compared [in pairs](super::pairs). The others get Welch's t interval,
//! with each run as [one value](super::side::Series::uncertainty). Either interval is widened by
//! any [sampling error](super::side::sampling_error), and also holds the ratio with the
//! [machine's changes](super::side::machine_changes) taken out.
//!
//! # How far to trust it
//!
//! `tests/report/compare.rs` and `pairs.rs` check it on simulated machines, with 200 and 400 seeded
//! trials:
//!
//! | Comparison | Simulated noise | Caught at least 9 times in 10 | False alarms |
//! |---|---|---|---|
//! | 60 pairs of passes | Heavy tails, drift, interruptions, and two speeds 1.5× apart that switch as often as every fifth pass | 10% slower, at a 5% gate | At most 1 in 20 |
//! | One run a side, up to 30 rows | Passes vary by 2% and runs by 3% | 30% slower | At most 1 in 20 |
//!
//! Without pairs, a disturbance that lasts a whole side and shows in neither `cpu_share` nor
//! `gauge_ns`, such as another program that fills the shared cache, can pass for a slowdown.

use crate::group::median;
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::ops::Add;

/// The chance that any of a comparison's intervals misses its true ratio.
pub(super) const RISK: f64 = 0.05;

/// The most weight that the other rows have in a row's scatter, in degrees of freedom.
const MOST_BORROWED: f64 = 8.0;

/// With four degrees of freedom, as seven passes have, chance makes a variance this many times too
/// small about one time in fifty. A row that is steadier still is taken to be truly steady.
const MOST_UNDERESTIMATE: f64 = 10.0;

/// One value in this many, at each end of the sorted values, is treated as an outlier.
const TRIMMED_PART: usize = 5;

/// An estimate of a variance, and the degrees of freedom behind it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Scatter {
    pub(super) variance: f64,
    freedom: f64,
}

impl Scatter {
    /// A variance that is assumed, or known well.
    pub(super) fn known(variance: f64) -> Self {
        Self { variance, freedom: f64::INFINITY }
    }

    /// The scatter of two values or more. As in Yuen's test, they are [winsorised] first: one
    /// interrupted pass does not move the median, so it should not widen the interval.
    pub(super) fn of_passes(values: &[f64]) -> Self {
        let count = values.len();
        let inner = (count - 2 * (count / TRIMMED_PART)) as f64;
        let squares = squared_deviations(&winsorised(values));
        Self::from_squares(squares * count as f64 / inner, inner - 1.0)
    }

    /// The sample variance of two values or more.
    pub(super) fn of_runs(values: &[f64]) -> Self {
        Self::from_squares(squared_deviations(values), values.len() as f64 - 1.0)
    }

    fn from_squares(squares: f64, freedom: f64) -> Self {
        Self { variance: squares / freedom, freedom }
    }

    /// A few values can agree by chance, so a row's scatter is blended with that of the `others`.
    /// Their median stands for them, so that one erratic strategy does not widen every interval.
    pub(super) fn blended_with(self, others: impl Iterator<Item = Self>) -> Self {
        if self.freedom >= MOST_BORROWED {
            return self;
        }
        let others: Vec<Self> = others.collect();
        let borrowed = others.iter().map(|other| other.freedom).sum::<f64>().min(MOST_BORROWED);
        let typical = median(others.iter().map(|other| other.variance)).unwrap_or(0.0);
        let freedom = self.freedom + borrowed;
        let ceiling =
            if self.freedom >= 4.0 { MOST_UNDERESTIMATE * self.variance } else { f64::INFINITY };
        let blend = (self.freedom * self.variance + borrowed * typical.min(ceiling)) / freedom;
        Self { variance: blend.max(self.variance), freedom }
    }

    /// The scatter of the mean of `count` independent values.
    pub(super) fn divided_by(self, count: f64) -> Self {
        Self { variance: self.variance / count, ..self }
    }

    /// Half the width of an interval that is one of `rows`, which share the risk (Bonferroni).
    pub(super) fn half_width(self, rows: usize) -> f64 {
        let level = 1.0 - RISK / (2.0 * rows.max(1) as f64);
        let student = StudentsT::new(0.0, 1.0, self.freedom.clamp(1.0, 1000.0));
        student.map_or(f64::INFINITY, |student| student.inverse_cdf(level) * self.variance.sqrt())
    }
}

/// The scatter of a sum or difference, by the Welch–Satterthwaite equation.
impl Add for Scatter {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let divisor = self.variance.powi(2) / self.freedom + other.variance.powi(2) / other.freedom;
        Self {
            variance,
            freedom: if divisor > 0.0 { variance.powi(2) / divisor } else { f64::INFINITY },
        }
    }
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The mean without the highest 20% and the lowest 20% of the values.
pub(super) fn trimmed_mean(values: &[f64]) -> f64 {
    mean(&inner_values(values))
}

/// The values in their own order, with the highest 20% and the lowest 20% each replaced by the
/// nearest of the other values: 1, 2, 3, 4, 90 becomes 2, 2, 3, 4, 4.
fn winsorised(values: &[f64]) -> Vec<f64> {
    let inner = inner_values(values);
    values.iter().map(|value| value.clamp(inner[0], inner[inner.len() - 1])).collect()
}

fn inner_values(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let outer = sorted.len() / TRIMMED_PART;
    sorted[outer..sorted.len() - outer].to_vec()
}

/// How many independent values a series is worth. A disturbance that lasts makes neighbours alike,
/// and then each tells less. This is the usual correction for a first-order autoregression.
pub(super) fn effective_count(series: &[f64]) -> f64 {
    let values = winsorised(series);
    let (mean, squares) = (mean(&values), squared_deviations(&values));
    let products: f64 = values.windows(2).map(|two| (two[0] - mean) * (two[1] - mean)).sum();
    let correlation = if squares > 0.0 { (products / squares).max(0.0) } else { 0.0 };
    (values.len() as f64 * (1.0 - correlation) / (1.0 + correlation)).max(1.0)
}

fn squared_deviations(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_widths_match_the_tables_of_t() {
        let scatter = Scatter::of_runs(&[-1.0, 0.0, 1.0]);
        assert!((scatter.half_width(1) - 4.303).abs() < 1e-3);
        assert!((scatter.half_width(5) - 9.925).abs() < 1e-3);
        assert!(((scatter + scatter).half_width(1) - 2.776 * 2_f64.sqrt()).abs() < 1e-3);
        assert!((Scatter::known(4.0).half_width(1) - 2.0 * 1.96).abs() < 1e-2);
    }

    #[test]
    fn one_wild_pass_in_five_changes_nothing() {
        let calm = Scatter::of_passes(&[0.0, 0.01, 0.02, 0.03, 0.04]);
        assert_eq!(Scatter::of_passes(&[0.0, 0.01, 0.02, 0.03, 2.0]), calm);
    }

    #[test]
    fn values_that_come_in_spells_count_for_less() {
        let spells = |length: usize| (0..60).map(|at| (at / length % 2) as f64).collect::<Vec<_>>();
        assert_eq!(effective_count(&spells(1)), 60.0);
        assert!(effective_count(&spells(10)) < 8.0);
    }

    #[test]
    fn a_few_values_that_agree_take_on_some_scatter_of_the_other_rows() {
        let [steady, other] = [[0.0; 3], [0.0, 0.2, 0.4]].map(|values| Scatter::of_passes(&values));
        assert_eq!(steady.blended_with([other].into_iter()).variance, other.variance / 2.0);
        assert_eq!(other.blended_with([steady].into_iter()).variance, other.variance);
    }
}
