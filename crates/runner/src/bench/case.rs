use super::answer;
use super::executor::Executor;
use super::measurements::{Measurement, Measurements};
use super::pool::Pool;
use super::shuffled::Shuffled;
use super::statistics::Latencies;
use crate::records::{Masking, Name, PuzzleRow, Status, SummaryRow};
use std::time::Duration;

/// One executor on one dataset with one thread count: a summary row in the making.
pub(super) struct Case<'a> {
    pub(super) dataset: &'a Shuffled,
    pub(super) executor: &'a dyn Executor,
    pub(super) pool: &'a Pool<'a>,
    masking: &'a Masking,
    /// By position in the dataset.
    pub(super) measurements: Measurements,
    pub(super) summary: SummaryRow,
    /// What the last [recount](Self::recount) found, beyond the summary.
    pub(super) latencies: Latencies,
    /// Whether the latency pass is over. Only then is the summary row saved.
    pub(super) sampled: bool,
}

impl<'a> Case<'a> {
    pub(super) fn new(
        [dataset_name, strategy_name]: [&Name; 2],
        dataset: &'a Shuffled,
        executor: &'a dyn Executor,
        pool: &'a Pool<'a>,
        masking: &'a Masking,
    ) -> Self {
        let summary = SummaryRow {
            dataset: dataset_name.clone(),
            strategy: strategy_name.clone(),
            threads: pool.threads(),
            limit: executor.info().limit,
            puzzles: dataset.len() as u64,
            ..SummaryRow::default()
        };
        let (measurements, latencies) = Default::default();
        Self { dataset, executor, pool, masking, measurements, summary, latencies, sampled: false }
    }

    pub(super) fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.summary.elapsed_ns)
    }

    pub(super) fn has_same_dataset(&self, other: &Self) -> bool {
        self.summary.dataset == other.summary.dataset
    }

    /// Whether the two have the same task, so that their times can be compared.
    pub(super) fn is_comparable_with(&self, other: &Self) -> bool {
        let task = |case: &Self| (case.summary.threads, case.summary.limit);
        self.has_same_dataset(other) && task(self) == task(other)
    }

    /// Brings the summary up to date with the measurements.
    pub(super) fn recount(&mut self) {
        let by_index = |(position, measurement)| (self.dataset.index(position), measurement);
        self.latencies =
            Latencies::count(&mut self.summary, self.measurements.iter().map(by_index));
    }

    /// Makes `row` that of the puzzle at `position`, as it is saved.
    pub(super) fn write_row(
        &self,
        position: usize,
        measurement: Measurement<'_>,
        row: &mut PuzzleRow,
    ) {
        self.dataset.write_to(position, row);
        measurement.write_to(row);
        // The cause is masked by itself, since a secret that was cut short is sought at its end.
        let cause_end = row.note.find(PuzzleRow::EVIDENCE[0]).unwrap_or(row.note.len());
        let (cause, evidence) = row.note.split_at(cause_end);
        row.note = self.masking.note(cause) + &self.masking.note(evidence);
        if matches!(row.status, Status::Wrong | Status::Error) {
            answer::name_puzzle(&mut row.note, self.dataset.puzzle(position));
        }
    }

    /// Shows `visit` each of the case's rows, in the input's order.
    pub(super) fn for_each_row<E>(
        &self,
        mut visit: impl FnMut(&PuzzleRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut row = self.summary.blank_puzzle_row();
        for position in self.dataset.positions_in_input_order() {
            let Some(measurement) = self.measurements.get(position) else { continue };
            self.write_row(position, measurement, &mut row);
            visit(&row)?;
        }
        Ok(())
    }
}
