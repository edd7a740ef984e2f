//! The choices for how tables look.

use crate::compare;
use crate::ranking::Standing;
use crate::units;

nonet_grid::named_enum! {
    /// A unit of time.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum TimeUnit {
        /// Nanoseconds.
        Nanoseconds = "ns",
        /// Microseconds.
        Microseconds = "us",
        /// Milliseconds.
        Milliseconds = "ms",
        /// Seconds.
        Seconds = "s",
    }
}

/// How a [`Report`](crate::Report)'s tables look.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TableStyle {
    /// The unit of every time. By default each has the one that suits it.
    pub unit: Option<TimeUnit>,
    /// Whether a time for a puzzle has its 95% confidence interval beside it.
    pub has_intervals: bool,
    /// Whether the main table has a row for each strategy, in place of a column. With many
    /// strategies and fewer datasets, it does anyway.
    pub has_strategies_in_rows: bool,
}

impl TableStyle {
    pub(crate) fn time(self, ns: f64) -> String {
        self.unit.map_or_else(|| units::time(ns), |unit| units::time_in(ns, unit as usize))
    }

    /// A standing's time for a puzzle, with its marks and any interval.
    pub(crate) fn time_per_puzzle(self, standing: &Standing, ns: Option<f64>) -> String {
        let time = standing.caveats.cost(ns, |ns| self.time(ns));
        match compare::margin(&standing.rows).filter(|_| self.has_intervals && ns.is_some()) {
            Some(factor) if factor < 1.5 => format!("{time} ±{}", units::percent(factor - 1.0)),
            Some(factor) => format!("{time} within {}", units::factor(factor)),
            None => time,
        }
    }

    pub(crate) fn key(self) -> Option<&'static str> {
        self.has_intervals.then_some(
            "± gives a 95% confidence interval, from the passes and the size of any sample. A wide \
             one is a factor: within 2× means from half the time to twice the time. It leaves \
             out how one run differs from the next. A bound or a single pass has none.",
        )
    }
}
