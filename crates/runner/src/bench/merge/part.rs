//! One shard's folder.
//!
//! Its `puzzles.csv` is read twice: once to check it and note where each summary row's puzzles lie,
//! and once to join them. Only one is open at a time, however many shards there are.

use crate::bench::BenchError;
use crate::records::writing::{RowPosition, check_row_count};
use crate::records::{FolderError, PuzzleRow, PuzzleRows, Results, RowKey, Run, Shard, SummaryRow};
use std::collections::HashMap;
use std::path::Path;

const DAMAGED: &str = "damaged: its puzzle rows do not match its summary";

pub(super) struct Part<'a> {
    folder: &'a Path,
    pub(super) shard: Shard,
    pub(super) run: Run,
    pub(super) summary: Vec<SummaryRow>,
    /// One stretch for each key, unless someone has reordered the file.
    stretches: HashMap<RowKey, Vec<Stretch>>,
}

/// Neighbouring rows with one key.
struct Stretch {
    start: RowPosition,
    rows: usize,
}

impl<'a> Part<'a> {
    pub(super) fn read(folder: &'a Path) -> Result<Self, BenchError> {
        let Results { run, summary, .. } = Results::read_summary(folder)?;
        let Some(shard) = run.options.shard else {
            return Err(refuse(folder, "not a shard: it was run without --shard"));
        };
        if !run.complete {
            return Err(refuse(folder, "unfinished; run its command again with --resume"));
        }
        if !summary.iter().map(SummaryRow::key).eq(run.row_keys()) {
            return Err(refuse(folder, DAMAGED));
        }
        let stretches = find_stretches(PuzzleRows::open(folder, &run)?)?;
        for row in &summary {
            let own = stretches.get(&row.key()).into_iter().flatten();
            check_row_count(folder, &run, row, own.map(|one| one.rows as u64).sum())?;
        }
        Ok(Self { folder, shard, run, summary, stretches })
    }

    pub(super) fn name(&self) -> String {
        self.folder.display().to_string()
    }

    pub(super) fn damaged(&self) -> BenchError {
        refuse(self.folder, DAMAGED)
    }

    pub(super) fn for_each_row(
        &self,
        key: &RowKey,
        mut visit: impl FnMut(&PuzzleRow),
    ) -> Result<(), FolderError> {
        let mut rows = PuzzleRows::open(self.folder, &self.run)?;
        for stretch in self.stretches.get(key).into_iter().flatten() {
            rows.seek(&stretch.start)?;
            for row in rows.by_ref().take(stretch.rows) {
                // The key differs only if the file has changed since, which the count then shows.
                Some(row?).iter().filter(|row| row.has_key(key)).for_each(&mut visit);
            }
        }
        Ok(())
    }
}

fn refuse(folder: &Path, what: &str) -> BenchError {
    BenchError::Invalid(format!("{} is {what}", folder.display()))
}

fn find_stretches(mut rows: PuzzleRows) -> Result<HashMap<RowKey, Vec<Stretch>>, FolderError> {
    let mut in_order: Vec<(RowKey, Stretch)> = Vec::new();
    while let Some(row) = rows.next().transpose()? {
        match in_order.last_mut() {
            Some((key, stretch)) if row.has_key(key) => stretch.rows += 1,
            _ => in_order.push((row.key(), Stretch { start: rows.last_position(), rows: 1 })),
        }
    }
    let mut by_key = HashMap::<RowKey, Vec<Stretch>>::new();
    in_order.into_iter().for_each(|(key, stretch)| by_key.entry(key).or_default().push(stretch));
    Ok(by_key)
}
