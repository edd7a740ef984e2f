//! Finding out that a file was cut short. What is left of one often still parses.

use super::{FolderError, PUZZLES, Results, RowKey, Run, SUMMARY, SummaryRow};
use std::collections::HashSet;
use std::path::Path;

/// Every row that nonet writes ends its line, so a number without a line end may have lost digits.
pub(crate) fn check_last_byte(file: &Path, last: Option<u8>) -> Result<(), FolderError> {
    match last {
        Some(b'\n' | b'\r') => Ok(()),
        Some(_) => Err(FolderError::damaged(file, "it is cut short: its last row has no line end")),
        None => Err(FolderError::damaged(file, "it is empty")),
    }
}

/// Checks that a complete run has every one of its summary rows.
pub(crate) fn check_summary_rows(
    folder: &Path,
    run: &Run,
    summary: &[SummaryRow],
) -> Result<(), FolderError> {
    let present: HashSet<RowKey> = summary.iter().map(SummaryRow::key).collect();
    let Some(key) = run.row_keys().find(|key| run.complete && !present.contains(key)) else {
        return Ok(());
    };
    Err(FolderError::damaged(&folder.join(SUMMARY), format!("it has no row for {}", words(&key))))
}

impl Results {
    /// Checks the number of puzzle rows `found` in `folder` against the summary of a complete run.
    ///
    /// # Errors
    /// If there are too few, as when the file was cut short at the end of a row.
    pub fn check_puzzle_count(&self, folder: &Path, found: u64) -> Result<(), FolderError> {
        let attempted = self.summary.iter().map(|row| row.attempted).fold(0, u64::saturating_add);
        if found >= attempted || !self.run.complete {
            return Ok(());
        }
        let cause = format!("it has {found} rows, but {SUMMARY} counts {attempted}");
        Err(FolderError::damaged(&folder.join(PUZZLES), cause))
    }
}

/// Checks the number of puzzle rows `found` for a summary row.
pub fn check_row_count(
    folder: &Path,
    run: &Run,
    row: &SummaryRow,
    found: u64,
) -> Result<(), FolderError> {
    // Puzzle rows are saved before their summary, so an unfinished run may have more.
    if found == row.attempted || (found > row.attempted && !run.complete) {
        return Ok(());
    }
    let (key, attempted) = (words(&row.key()), row.attempted);
    let cause = format!("it has {found} rows for {key}, but {SUMMARY} counts {attempted}");
    Err(FolderError::damaged(&folder.join(PUZZLES), cause))
}

fn words((dataset, strategy, threads): &RowKey) -> String {
    format!("{:?} on {:?} with --threads {threads}", strategy.as_str(), dataset.as_str())
}
