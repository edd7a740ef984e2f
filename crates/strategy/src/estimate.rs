//! A number of solutions that is known only roughly.

use std::fmt;

/// Student's t for a 95% interval from [`Estimate::SAMPLES`] samples.
const T_95: f64 = 2.04;
/// With a larger standard error than this share of the mean, a handful of samples make up the whole
/// mean. Rarer ones that were never drawn are then likely to outweigh them, by any amount.
const MOST_ERROR: f64 = 0.4;
/// An interval is shown to four figures, and must not be rounded to less than its true width.
const LEAST_ERROR: f64 = 0.0005;

/// An estimated number of solutions, and an interval that holds the true one 95% of the time.
/// Displays as `6.67e21 (6.62e21 to 6.72e21)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Estimate {
    pub mean: Amount,
    pub low: Amount,
    pub high: Amount,
}

impl Estimate {
    /// How many independent samples it is made from.
    pub(crate) const SAMPLES: usize = 32;

    /// A count that is known.
    pub fn exactly(count: u64) -> Self {
        let count = Amount::Whole(count);
        Self { mean: count, low: count, high: count }
    }

    /// From the logarithms of unbiased samples, unless they differ too much to be trusted.
    pub(crate) fn of(logarithms: &[f64; Self::SAMPLES]) -> Option<Self> {
        let (largest, count) =
            (logarithms.iter().copied().fold(f64::MIN, f64::max), Self::SAMPLES as f64);
        let samples = logarithms.map(|logarithm| 10_f64.powf(logarithm - largest));
        let mean = samples.iter().sum::<f64>() / count;
        let squares = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>();
        let error = (squares / (count - 1.0) / count).sqrt() / mean;
        let error = if error < LEAST_ERROR { LEAST_ERROR } else { error };
        // Samples are far more often too low than too high, so the margin is a factor.
        let (middle, margin) = (largest + mean.log10(), T_95 * error * std::f64::consts::LOG10_E);
        let [low, mean, high] = [middle - margin, middle, middle + margin].map(Amount::PowerOfTen);
        (error <= MOST_ERROR).then_some(Self { mean, low, high })
    }

    /// Whether it is a count.
    pub fn is_exact(self) -> bool {
        matches!(self.high, Amount::Whole(_))
    }

    /// By what share the interval's top exceeds the mean.
    pub fn margin(self) -> f64 {
        10_f64.powf(self.high.log10() - self.mean.log10()) - 1.0
    }

    /// The same estimate for a puzzle that is known to have `count` solutions or more, unless that
    /// proves it wrong.
    pub fn at_least(self, count: u64) -> Option<Self> {
        let least = Amount::Whole(count);
        let raised = |own: Amount| if own.log10() < least.log10() { least } else { own };
        let Self { mean, low, high } = self;
        (raised(high) == high).then(|| Self { mean: raised(mean), low: raised(low), high })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mean, low, high } = self;
        if self.is_exact() { mean.fmt(f) } else { write!(f, "{mean} ({low} to {high})") }
    }
}

/// A number that may be too large for a float, as that of the full 25×25 grids is.
/// Displays as `288` or as `6.671e21`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// This number exactly.
    Whole(u64),
    /// About ten to this power.
    PowerOfTen(f64),
}

impl Amount {
    /// Its logarithm to the base ten.
    pub fn log10(self) -> f64 {
        match self {
            Self::Whole(number) => (number as f64).log10(),
            Self::PowerOfTen(power) => power,
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(number) => number.fmt(f),
            Self::PowerOfTen(power) => {
                // A number that would round to 10.000 takes the next exponent.
                let exponent = (power - 0.99995_f64.log10()).floor();
                write!(f, "{:.3}e{exponent}", 10_f64.powf(power - exponent))
            }
        }
    }
}
