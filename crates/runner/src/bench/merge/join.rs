//! Joining checked shards, one summary row at a time, so that only its puzzles are in memory.

use super::part::Part;
use crate::bench::columns::{Numbers, Texts};
use crate::bench::measurements::{Measurement, Measurements};
use crate::bench::origins::Origins;
use crate::bench::statistics::{Latencies, tidy, weighted_mean};
use crate::bench::{BenchError, mismatch};
use crate::records::writing::PuzzlesDraft;
use crate::records::{DatasetInfo, PuzzleRow, Results, Run, SummaryRow};
use std::collections::HashSet;

/// Gives `puzzles` every row in its final order, and returns the rest of the results.
pub(super) fn join(parts: &[Part<'_>], puzzles: &mut PuzzlesDraft) -> Result<Results, BenchError> {
    let mut merged = Results { run: join_runs(parts), ..Results::default() };
    let mut slowest = HashSet::new();
    for (place, first) in parts[0].summary.iter().enumerate() {
        let mut table = Table::new(merged.run.carried_columns.len());
        for part in parts {
            let (before, mut is_own) = (table.origins.len(), true);
            part.for_each_row(&first.key(), |row| {
                is_own &= part.shard.holds(row.index);
                table.push(row);
            })?;
            if !is_own || (table.origins.len() - before) as u64 != part.summary[place].attempted {
                return Err(part.damaged());
            }
        }
        let shares: Vec<_> = parts.iter().map(|part| &part.summary[place]).collect();
        let mut summary = join_summaries(&shares);
        let by_index = |(slot, measurement)| (table.origins.index(slot), measurement);
        let latencies = Latencies::count(&mut summary, table.measurements.iter().map(by_index));
        slowest.extend(latencies.slowest().map(|index| (summary.dataset.clone(), index)));

        let (mut row, mut last_index) = (summary.blank_puzzle_row(), None);
        for slot in table.slots_by_index() {
            table.write_to(slot, &mut row);
            if last_index.replace(row.index) == Some(row.index) {
                let holder = parts.iter().find(|part| part.shard.holds(row.index));
                return Err(holder.unwrap_or(&parts[0]).damaged());
            }
            puzzles.push(&row)?;
        }
        merged.summary.push(summary);
    }
    for (place, info) in merged.run.datasets.iter_mut().enumerate() {
        let DatasetInfo { name, slowest: kept, .. } = info;
        let saved = parts.iter().flat_map(|part| &part.run.datasets[place].slowest);
        *kept =
            saved.filter(|one| slowest.contains(&(name.clone(), one.index()))).cloned().collect();
        kept.sort_by_cached_key(|puzzle| puzzle.index());
    }
    Ok(merged)
}

/// The puzzle rows of one summary row, in the order that they were read.
#[derive(Default)]
struct Table {
    origins: Origins,
    clues: Numbers,
    sides: Numbers,
    measurements: Measurements,
}

impl Table {
    fn new(carried_columns: usize) -> Self {
        let mut table = Self::default();
        table.origins.carried.resize_with(carried_columns, Texts::default);
        table
    }

    fn push(&mut self, row: &PuzzleRow) {
        self.measurements.set(self.origins.len(), Measurement::of_row(row));
        self.origins.push_row(row);
        self.clues.push(Some(row.clues as u64));
        self.sides.push(row.grid_side);
    }

    fn slots_by_index(&self) -> Vec<usize> {
        let mut slots: Vec<usize> = (0..self.origins.len()).collect();
        // Each shard's rows are in order already, and a stable sort merges such runs quickly.
        slots.sort_by_key(|&slot| self.origins.index(slot));
        slots
    }

    fn write_to(&self, slot: usize, row: &mut PuzzleRow) {
        self.origins.write_to(slot, row);
        row.clues = self.clues.place(slot).unwrap_or_default();
        row.grid_side = self.sides.get(slot);
        self.measurements.get(slot).into_iter().for_each(|measurement| measurement.write_to(row));
    }
}

fn join_runs(parts: &[Part<'_>]) -> Run {
    let mut merged = parts[0].run.clone();
    (merged.options.shard, merged.command) = (None, Vec::new());
    for Part { run, .. } in parts {
        merged.started = run.started.clone().min(merged.started);
        mismatch::add_part(&mut merged, run);
    }
    merged
}

/// The columns of a summary row that come from its share in each shard, and not from its puzzles.
fn join_summaries(shares: &[&SummaryRow]) -> SummaryRow {
    let sum =
        |of: fn(&SummaryRow) -> u64| shares.iter().map(|row| of(row)).fold(0, u64::saturating_add);
    let mean = |of: &dyn Fn(&SummaryRow) -> Option<f64>| {
        weighted_mean(shares.iter().filter_map(|row| Some((of(row)?, row.timed() as f64))))
    };
    // A shard with nothing but time-outs has no passes, and adds its bound to each of the others'.
    let answering = shares.iter().filter(|row| row.answered() > 0);
    let repeats = answering.map(|row| row.passes.len()).min().unwrap_or(0);
    let pass = |number| mean(&|row| row.passes.get(number).copied().or(row.ns_per_puzzle));

    let mut joined = shares[0].clone();
    joined.puzzles = sum(|row| row.puzzles);
    joined.elapsed_ns = sum(|row| row.elapsed_ns);
    joined.passes = (0..repeats).filter_map(pass).map(tidy).collect();
    joined.startup_ns = mean(&|row| Some(row.startup_ns? as f64)).map(|ns| ns as u64);
    joined.gauge_ns = mean(&|row| Some(row.gauge_ns? as f64)).map(|ns| ns as u64);
    joined.cpu_share = mean(&|row| row.cpu_share).map(tidy);
    joined.peak_bytes = shares.iter().filter_map(|row| row.peak_bytes).max();
    joined.settled = shares.iter().filter_map(|row| row.settled).min();
    joined.copies = shares.iter().filter_map(|row| row.copies).min();
    joined
}
