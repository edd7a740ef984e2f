//! A short cut for a few small puzzles: one brief search on the caller's thread.
//!
//! Nearly every such puzzle takes microseconds, and starting the driver's thread and a new solver would
//! take many times that. The short cut gives only plain successes. After anything else, such as a failure
//! or a search that takes too long, the caller runs the usual job, which Ctrl-C can stop.

use crate::layout::Layout;
use crate::search::solve_job;
use crate::settings::Settings;
use nonet::grid::{BatchView, Puzzle};
use nonet::strategy::{Answers, CancelFlag, Limits, Solver};
use nonet_jobs::solve::Solve;
use nonet_jobs::source::Puzzles;
use pyo3::prelude::*;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const TIME: Duration = Duration::from_millis(5);

/// A larger grid would take too long, and leave much memory in the solver that is kept.
const MOST_CELLS: usize = 16 * 16;

/// With more cells than these in all, starting other threads is worth its time.
const MOST_CELLS_IN_ALL: usize = 256 * 81;

thread_local! {
    /// The last search's strategy, as it was written, and its solver.
    static LAST: Cell<Option<(String, Box<dyn Solver>)>> = const { Cell::new(None) };
}

/// Searches `batch` up to `limit` solutions, and returns the `answers` if every search ran to its end.
fn search(
    py: Python<'_>,
    batch: BatchView<'_>,
    settings: &Settings,
    limit: u64,
    mut answers: Answers,
) -> Option<Answers> {
    let Settings { spec, strategy, timeout, has_tried_short_cut, .. } = settings;
    // A line that has failed here must not be tried again once it is part of a collection.
    if has_tried_short_cut.swap(true, Relaxed) {
        return None;
    }
    strategy.supports(batch.get(0)?).ok()?;
    let limits = Limits::solutions(limit).with_timeout(timeout.filter(|time| !time.is_zero()));
    let limits = limits.with_cancel(CancelFlag::new().expiring_after(TIME));
    let last = LAST.take().filter(|(last, _)| last == spec);
    let (spec, mut solver) = last.unwrap_or_else(|| (spec.clone(), strategy.solver()));
    py.detach(|| solver.search_batch(batch, &limits, &mut answers));
    LAST.set(Some((spec, solver)));
    answers.outcomes().iter().all(|outcome| outcome.count().is_ok()).then_some(answers)
}

/// Does the [`search`] if `puzzles` are few and small, and share a layout.
pub(crate) fn search_if_few(
    py: Python<'_>,
    puzzles: &dyn Puzzles,
    settings: &Settings,
    limit: u64,
    answers: Answers,
) -> Option<Answers> {
    let (count, cells) = (puzzles.count(), puzzles.cells());
    if cells > MOST_CELLS || count * cells > MOST_CELLS_IN_ALL {
        return None;
    }
    let (records, _) = puzzles.records(0..count, &mut Arc::default());
    let batch = records.runs().next()?.batch().ok().filter(|batch| batch.len() == count)?;
    search(py, batch, settings, limit, answers)
}

/// The solution of one plain line, without making a collection of it.
#[pyfunction]
pub(crate) fn solve_line(
    text: &Bound<'_, PyAny>,
    layout: &Layout,
    settings: &Settings,
    unique: bool,
) -> Option<String> {
    let (puzzle, limit) = (small_line(text, layout)?, solve_job(unique).limit());
    let answers =
        search(text.py(), puzzle.view().into(), settings, limit, Answers::with_solutions())?;
    Some(Solve::found(&answers, 0)?.iter().map(|digit| char::from(b'0' + digit)).collect())
}

/// The same for its count.
#[pyfunction]
pub(crate) fn count_line(
    text: &Bound<'_, PyAny>,
    layout: &Layout,
    settings: &Settings,
    limit: u64,
) -> Option<u64> {
    let puzzle = small_line(text, layout)?;
    let answers = search(text.py(), puzzle.view().into(), settings, limit, Answers::counts_only())?;
    Some(answers.outcomes().first()?.solutions())
}

/// The puzzle in `text`, if that is a line of a side up to 9, whose solution can be spelled in numerals.
fn small_line(text: &Bound<'_, PyAny>, layout: &Layout) -> Option<Puzzle> {
    let text = text.extract().ok().filter(|text: &&str| text.len() < 10 * 10)?;
    let (puzzle, _) = layout.reader.read_plain(text)?;
    layout.check_side(puzzle.layout().side()).is_ok().then_some(puzzle)
}
