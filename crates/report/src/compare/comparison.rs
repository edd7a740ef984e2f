//! Setting one side against the other.

use super::change::Change;
use super::differences;
use super::matches::Matches;
use super::pairs::Pairs;
use super::side::Series;
use super::table::{Sides, Text};
use crate::{ReportError, document};
use nonet_records::{Results, shorten_home};

/// The times of a new build against those of an old one.
///
/// Each row's ratio has an interval, and the intervals hold together with 95% confidence. They
/// allow for the scatter of the passes or the runs, for samples of different puzzles,
/// and for any change in the machine that the runner saw. Where the sides took turns they are
/// compared in pairs, so drift that they share does not widen the interval.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    sides: Sides,
    changes: Vec<Change>,
    warnings: Vec<String>,
}

impl Comparison {
    /// Compares one run with another. Their puzzle rows are not needed.
    pub fn new(old: &Results, new: &Results) -> Self {
        Self::of_runs(std::slice::from_ref(old), std::slice::from_ref(new))
    }

    /// Compares several runs of each build. From three runs a side, the drift between runs is
    /// measured and no longer assumed. If their start times alternate, they are compared in pairs.
    pub fn of_runs(old_runs: &[Results], new_runs: &[Results]) -> Self {
        let [old, new] = [old_runs, new_runs].map(|runs| Series::all_of(runs, None));
        let matches = Matches::new(&old, &new, Pairs::of_runs);
        Self {
            sides: Sides::Builds,
            changes: Change::all_of(&matches),
            warnings: differences::between_runs(old_runs, new_runs, &matches),
        }
    }

    /// Compares two strategies or outside solvers that were timed together, pass by pass. One run
    /// is enough; the pairs of several are pooled.
    ///
    /// # Errors
    /// If no run has one of the names, or they are the same.
    pub fn of_solvers(runs: &[Results], old: &str, new: &str) -> Result<Self, ReportError> {
        let (old, new) = (&*shorten_home(old), &*shorten_home(new));
        if old == new {
            return Err(ReportError::Invalid(format!("{old} is given twice")));
        }
        let series_of = |name: &str| {
            let series = Series::all_of(runs, Some(name));
            let known = runs.iter().flat_map(|run| &run.summary).map(|row| row.strategy.as_str());
            if series.is_empty() {
                return Err(ReportError::unknown("strategy", name, known));
            }
            Ok(series)
        };
        let (old_side, new_side) = (series_of(old)?, series_of(new)?);
        let matches = Matches::new(&old_side, &new_side, Pairs::of_passes);
        Ok(Self {
            sides: Sides::Solvers { old: old.to_owned(), new: new.to_owned() },
            changes: Change::all_of(&matches),
            warnings: differences::between_solvers(runs, &matches),
        })
    }

    /// One for each dataset, strategy and thread count that both sides have.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Plain text: a table of the changes, a summary, and any warnings.
    pub fn terminal(&self) -> String {
        document::terminal(&self.text().blocks(&self.warnings))
    }

    /// The same as [`terminal`](Self::terminal), in GitHub's dialect of Markdown.
    pub fn markdown(&self) -> String {
        document::markdown(&self.text().blocks(&self.warnings))
    }

    pub(super) fn text(&self) -> Text<'_> {
        Text { sides: &self.sides, changes: &self.changes }
    }
}
