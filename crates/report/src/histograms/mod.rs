//! Puzzle rows folded into histograms, so that neither memory nor a chart grows with the run.

mod by_puzzle;
mod histogram;
mod trend;

pub(crate) use by_puzzle::ByPuzzle;
pub(crate) use histogram::Histogram;
pub(crate) use trend::{Bin, ByColumn, MOST_CATEGORIES};

use crate::group::distinct;
use nonet_records::{PuzzleRow, Results, RowKey, Run, SummaryRow};
use std::borrow::Borrow;
use std::collections::HashMap;
use std::convert::Infallible;

/// Charts stop after this many datasets, which keeps a page small. Tables have them all.
pub(crate) const MOST_DATASETS: usize = 24;

pub(crate) fn charted_datasets(summary: &[SummaryRow]) -> Vec<&str> {
    let mut datasets = distinct(summary.iter().map(|row| row.dataset.as_str()));
    datasets.truncate(MOST_DATASETS);
    datasets
}

/// A histogram for each summary row of the charted datasets.
#[derive(Debug, Clone, Default)]
pub(crate) struct Histograms(HashMap<RowKey, Histogram>);

impl Histograms {
    pub(crate) fn of(Results { run, summary, puzzles, .. }: &Results) -> Self {
        let datasets = charted_datasets(summary);
        let charted = summary.iter().filter(|row| datasets.contains(&row.dataset.as_str()));
        let charted = charted.map(|row| (row.key(), row.key())).collect();
        let mut histograms = Self::default();
        let Ok(_) = histograms.add_run(run, charted, puzzles.iter().map(Ok::<_, Infallible>));
        histograms
    }

    /// Folds in the rows whose key is in `charted`, under the key that it maps to. Returns how many
    /// rows there were in all.
    pub(crate) fn add_run<Error>(
        &mut self,
        run: &Run,
        charted: HashMap<RowKey, RowKey>,
        rows: impl Iterator<Item = Result<impl Borrow<PuzzleRow>, Error>>,
    ) -> Result<u64, Error> {
        let new = |own| (own, Histogram::new(&run.carried_columns));
        let mut histograms: HashMap<RowKey, Histogram> = charted.keys().cloned().map(new).collect();
        // The rows of one key mostly come together, so a look-up serves until the key changes.
        let mut current_key = None;
        let mut current = None;
        let mut count = 0;
        for row in rows {
            let row = row?;
            let row: &PuzzleRow = row.borrow();
            if !current_key.as_ref().is_some_and(|key| row.has_key(key)) {
                let key = row.key();
                current = histograms.get_mut(&key);
                current_key = Some(key);
            }
            if let Some(histogram) = &mut current {
                histogram.add(row);
            }
            count += 1;
        }
        for (own, mut histogram) in histograms {
            histogram.find_slowest_puzzle(run);
            self.0.insert(charted[&own].clone(), histogram);
        }
        Ok(count)
    }

    /// None unless all the row's puzzles were timed one by one, when it has a median.
    pub(crate) fn of_row(&self, row: &SummaryRow) -> Option<&Histogram> {
        self.0.get(&row.key()).filter(|histogram| row.p50_ns.is_some() && !histogram.is_empty())
    }
}
