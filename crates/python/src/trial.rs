//! A short search for a few small puzzles, on the caller's thread.
//!
//! Nearly every such puzzle takes microseconds, and starting a thread and a solver would cost it many
//! times that. Puzzles that outlast the trial start again in the usual way, where Ctrl-C can reach them.

use crate::settings::Settings;
use nonet::grid::BatchView;
use nonet::strategy::{Answers, CancelFlag, Limits, Solver};
use nonet_jobs::source::Puzzles;
use pyo3::Python;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const TIME: Duration = Duration::from_millis(5);

/// A larger grid would outlast the trial, and leave much memory in the solver that is kept.
const MOST_CELLS: usize = 16 * 16;

/// The cells of so many puzzles that other threads would repay their start.
const MOST_CELLS_IN_ALL: usize = 256 * 81;

thread_local! {
    /// The last trial's strategy, as it was written, and its solver.
    static LAST: Cell<Option<(String, Box<dyn Solver>)>> = const { Cell::new(None) };
}

pub(crate) struct Trial<'a> {
    pub(crate) settings: &'a Settings,
    /// Solutions to stop at.
    pub(crate) limit: u64,
    pub(crate) answers: Answers,
}

impl Trial<'_> {
    /// The answers, if each search ran to its end. A call gets one trial, so a line that failed in
    /// the short cut is not tried again as a collection.
    pub(crate) fn run(mut self, py: Python<'_>, batch: BatchView<'_>) -> Option<Answers> {
        let Settings { spec, strategy, timeout, has_had_trial, .. } = self.settings;
        if has_had_trial.swap(true, Relaxed) {
            return None;
        }
        strategy.supports(batch.get(0)?).ok()?;
        let limits =
            Limits::solutions(self.limit).with_timeout(timeout.filter(|time| !time.is_zero()));
        let limits = limits.with_cancel(CancelFlag::new().expiring_after(TIME));
        let last = LAST.take().filter(|(last, _)| last == spec);
        let (spec, mut solver) = last.unwrap_or_else(|| (spec.clone(), strategy.solver()));
        py.detach(|| solver.search_batch(batch, &limits, &mut self.answers));
        LAST.set(Some((spec, solver)));
        self.answers
            .outcomes()
            .iter()
            .all(|outcome| outcome.count().is_ok())
            .then_some(self.answers)
    }

    /// Like [`run`](Self::run), if `puzzles` are few and small, and share a layout.
    pub(crate) fn run_if_few(self, py: Python<'_>, puzzles: &dyn Puzzles) -> Option<Answers> {
        let (count, cells) = (puzzles.count(), puzzles.cells());
        (cells <= MOST_CELLS && count * cells <= MOST_CELLS_IN_ALL).then_some(())?;
        let (records, _) = puzzles.records(0..count, &mut Arc::default());
        let batch = records.runs().next()?.batch().ok().filter(|batch| batch.len() == count)?;
        self.run(py, batch)
    }
}
