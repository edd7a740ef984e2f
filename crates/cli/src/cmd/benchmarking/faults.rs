//! Naming a run's bad answers on standard error.

use super::inputs::DatasetFiles;
use crate::terminal;
use nonet::runner::records::{PuzzleRow, Results, RowKey, SummaryRow};
use std::collections::HashMap;

/// Bad answers to name for each summary row. `puzzles.csv` has the rest.
const SHOWN: usize = 3;

/// Picks the puzzle rows that [`report`] needs.
pub(super) fn first_few() -> impl FnMut(&PuzzleRow) -> bool {
    let mut counts = HashMap::<RowKey, usize>::new();
    move |row| {
        row.is_suspect()
            && *counts.entry(row.key()).and_modify(|count| *count += 1).or_default() <= SHOWN
    }
}

pub(super) fn report(results: &Results, inputs: &[DatasetFiles]) {
    let names = results.run.datasets.iter().map(|dataset| dataset.name.as_str());
    let inputs: HashMap<&str, &DatasetFiles> = names.zip(inputs).collect();
    let file_column =
        results.run.carried_columns.iter().position(|name| name == PuzzleRow::FILE_COLUMN);
    for faults in results.puzzles.chunk_by(|one, two| one.key() == two.key()) {
        let Some(input) = inputs.get(faults[0].dataset.as_str()) else { continue };
        for (number, PuzzleRow { index, line, strategy, status, note, carried, .. }) in
            faults.iter().take(SHOWN).enumerate()
        {
            let file = match (&input.folder, file_column.and_then(|column| carried.get(column))) {
                (Some(folder), Some(file)) => folder.join(file).display().to_string(),
                _ => input.full_name(),
            };
            let line = line.unwrap_or(*index);
            let (cause, evidence) =
                note.split_at(note.find(PuzzleRow::EVIDENCE[0]).unwrap_or(note.len()));
            terminal::message(format_args!("{file}:{line}: {strategy}: {status}: {cause}"));
            for grid in evidence.split("; ").skip(1).filter(|_| number == 0) {
                terminal::message(format_args!("    {grid}"));
            }
        }
        if let Some(PuzzleRow { strategy, .. }) = faults.get(SHOWN) {
            let file = input.full_name();
            terminal::message(format_args!("{file}: {strategy}: puzzles.csv has more of these"));
        }
    }
    for row @ SummaryRow { dataset, strategy, .. } in &results.summary {
        if row.answered() > 0 && row.repeats == 0 && row.wrong + row.errors == 0 {
            terminal::warning(format_args!(
                "{strategy} did not finish a throughput pass on {dataset}; allow more with --max-time"
            ));
        }
    }
}
