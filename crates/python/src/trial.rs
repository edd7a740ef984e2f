//! A short search for a lone small puzzle, on the caller's thread.
//!
//! Nearly every such puzzle takes microseconds, and starting a thread and a solver would cost it many
//! times that. One that outlasts the trial starts again in the usual way, where Ctrl-C can reach it.

use crate::settings::Settings;
use nonet::grid::PuzzleView;
use nonet::strategy::{Answers, Limits, Solver};
use nonet_jobs::source::Puzzles;
use pyo3::Python;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const TIME: Duration = Duration::from_millis(5);

/// A larger grid would outlast the trial, and leave much memory in the solver that is kept.
const MOST_CELLS: usize = 16 * 16;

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
    /// The answers, if the search ran to its end. A call gets one trial, so a line that failed in
    /// the short cut is not tried again as a collection.
    pub(crate) fn run(mut self, py: Python<'_>, puzzle: PuzzleView<'_>) -> Option<Answers> {
        let Settings { spec, strategy, timeout, has_had_trial, .. } = self.settings;
        if has_had_trial.swap(true, Relaxed) {
            return None;
        }
        strategy.supports(puzzle).ok()?;
        let timeout = timeout.filter(|time| !time.is_zero()).map_or(TIME, |time| time.min(TIME));
        let limits = Limits::solutions(self.limit).with_timeout(timeout);
        let last = LAST.take().filter(|(last, _)| last == spec);
        let (spec, mut solver) = last.unwrap_or_else(|| (spec.clone(), strategy.solver()));
        py.detach(|| solver.search_batch(puzzle.into(), &limits, &mut self.answers));
        LAST.set(Some((spec, solver)));
        self.answers.outcomes().first()?.count().is_ok().then_some(self.answers)
    }

    /// Like [`run`](Self::run), if `puzzles` are one small puzzle.
    pub(crate) fn run_if_lone(self, py: Python<'_>, puzzles: &dyn Puzzles) -> Option<Answers> {
        (puzzles.count() == 1 && puzzles.cells() <= MOST_CELLS).then_some(())?;
        let (records, _) = puzzles.records(0..1, &mut Arc::default());
        self.run(py, records.get(0)?.puzzle().ok()?)
    }
}
