//! Keeps the result folder fit to resume from, at whatever moment the process or the machine stops.
//!
//! Puzzle rows are appended. A summary row appears when its latency pass is over, and gains each
//! throughput pass. Files are otherwise only ever replaced whole.

use super::case::Case;
use super::clock::Clock;
use super::error::BenchError;
use super::measurements::Measurement;
use super::mismatch;
use crate::records::writing::{LockedFolder, check_row_count};
use crate::records::{FolderError, PuzzleRow, PuzzleRows, Results, RowKey, Run, SummaryRow};
use std::collections::HashMap;
use std::time::Duration;

/// Saving rewrites every summary row and waits for the disk, so it cannot follow every step. It
/// waits until the run has gone on for this many times as long as the last save took.
const WORK_PER_SAVE: u32 = 100;

/// Saves a run's progress to a folder, or nowhere.
pub(super) struct Journal<'a> {
    pub(super) folder: Option<&'a LockedFolder>,
    run: &'a Run,
    clock: &'a dyn Clock,
    next_save: Duration,
    /// Whether `puzzles.csv` has rows that were since found to be false.
    has_stale_rows: bool,
}

impl<'a> Journal<'a> {
    /// Saves `run` and whatever the cases hold already.
    pub(super) fn start(
        folder: Option<&'a LockedFolder>,
        run: &'a Run,
        clock: &'a dyn Clock,
        cases: &[Case<'_>],
    ) -> Result<Self, FolderError> {
        let mut journal =
            Self { folder, run, clock, next_save: Duration::ZERO, has_stale_rows: false };
        // First, since a folder that has it can be resumed. Rewriting drops a half-saved row.
        folder.map(|folder| folder.replace_run(run)).transpose()?;
        journal.save(cases, true).map(|()| journal)
    }

    /// Saves the summary, and the puzzle rows if any has changed, unless it is too soon.
    pub(super) fn save(
        &mut self,
        cases: &[Case<'_>],
        rows_changed: bool,
    ) -> Result<(), FolderError> {
        self.has_stale_rows |= rows_changed;
        let start = self.clock.now();
        let Some(folder) = self.folder.filter(|_| start >= self.next_save) else { return Ok(()) };
        if std::mem::take(&mut self.has_stale_rows) {
            let mut puzzles = folder.puzzles_draft(&self.run.carried_columns)?;
            cases.iter().try_for_each(|case| case.for_each_row(|row| puzzles.push(row)))?;
            puzzles.commit()?;
        }
        let sampled = cases.iter().filter(|case| case.sampled);
        folder.replace_summary(sampled.map(|case| &case.summary))?;
        self.next_save = self.clock.now() + self.clock.since(start) * WORK_PER_SAVE;
        Ok(())
    }

    /// Saves the final `results`, and gives them the puzzle rows that `keep` asks for.
    pub(super) fn finish(
        self,
        cases: &[Case<'_>],
        results: &mut Results,
        keep: &mut dyn FnMut(&PuzzleRow) -> bool,
    ) -> Result<(), FolderError> {
        let draft = self.folder.map(|folder| folder.puzzles_draft(&self.run.carried_columns));
        let mut draft = draft.transpose()?;
        for case in cases {
            case.for_each_row(|row| {
                results.puzzles.extend(keep(row).then(|| row.clone()));
                draft.as_mut().map_or(Ok(()), |draft| draft.push(row))
            })?;
        }
        let Some((folder, puzzles)) = self.folder.zip(draft) else { return Ok(()) };
        folder.replace_all(&results.run, &results.summary, puzzles)
    }
}

/// The run in `folder` without its puzzle rows, if it is the same run as `run`.
pub(super) fn saved_run(folder: &LockedFolder, run: &Run) -> Result<Results, BenchError> {
    let mut saved = Results::read_summary(folder.path())?;
    let shard = |run: &Run| run.options.shard.map_or("none".to_owned(), String::from);
    let (then, now) = (shard(&saved.run), shard(run));
    let other_shard = || (then != now).then(|| format!("shard: {then} against {now}"));
    if let Some(difference) = mismatch::difference(&saved.run, run).or_else(other_shard) {
        return Err(BenchError::DifferentRun { folder: folder.path().to_owned(), difference });
    }
    if !saved.run.complete {
        mismatch::add_part(&mut saved.run, run);
    }
    Ok(saved)
}

/// Gives the cases what was `saved` for them, and shows `visit` each puzzle row.
pub(super) fn restore(
    folder: &LockedFolder,
    saved: &Results,
    cases: &mut [Case<'_>],
    mut visit: impl FnMut(PuzzleRow),
) -> Result<(), FolderError> {
    let numbers: HashMap<RowKey, usize> =
        cases.iter().enumerate().map(|(number, case)| (case.summary.key(), number)).collect();
    for row in PuzzleRows::open(folder.path(), &saved.run)? {
        let row = row?;
        if let Some(case) = numbers.get(&row.key()).map(|&number| &mut cases[number])
            && let Some(position) = case.dataset.position(row.index)
        {
            case.measurements.set(position, Measurement::of_row(&row));
            // Only an estimate, which the saved summary replaces if there is one.
            let share = row.ns.unwrap_or(0) / case.summary.threads as u64;
            case.summary.elapsed_ns = case.summary.elapsed_ns.saturating_add(share);
        }
        visit(row);
    }
    for summary in &saved.summary {
        let Some(case) = numbers.get(&summary.key()).map(|&number| &mut cases[number]) else {
            continue;
        };
        (case.summary, case.sampled) = (SummaryRow::clone(summary), true);
        case.recount();
        check_row_count(folder.path(), &saved.run, summary, case.summary.attempted)?;
    }
    Ok(())
}
