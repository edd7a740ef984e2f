//! What the charts need of the puzzles behind one summary row.

use super::by_puzzle::ByPuzzle;
use super::trend::{Bin, ByColumn, ByNumber};
use nonet_records::{PuzzleRow, Run, SavedPuzzle, Status};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const BINS_PER_DECADE: f64 = 40.0;
const GUESS_BINS_PER_DECADE: f64 = 4.0;

/// A distribution's outline is smoothed over this many bins on each side.
const SMOOTHING: i32 = 4;

/// Fewer times than this are too few for a smooth outline, so each is kept and drawn as a stroke.
const TOO_FEW_FOR_A_SHAPE: usize = 30;

#[derive(Debug, Clone, Default)]
pub(crate) struct Histogram {
    pub(crate) rows: u64,
    /// Puzzles tried, less those whose givens clash, which nobody can solve.
    valid: u64,
    first_times: Vec<f64>,
    by_time: BTreeMap<i32, TimeBin>,
    by_guesses: BTreeMap<i32, Bin>,
    pub(crate) by_clues: ByNumber,
    pub(crate) by_side: BTreeMap<usize, Bin>,
    pub(crate) by_puzzle: ByPuzzle,
    by_column: Vec<(String, ByColumn)>,
    pub(crate) slowest: Option<PuzzleRow>,
    /// The puzzle of that row, if the run kept it.
    pub(crate) slowest_puzzle: Option<SavedPuzzle>,
}

#[derive(Debug, Clone, Default)]
struct TimeBin {
    timed: u64,
    answered: u64,
    longest_ns: f64,
}

impl Histogram {
    pub(super) fn new(carried_columns: &[String]) -> Self {
        let by_column = carried_columns.iter().map(|name| (name.clone(), ByColumn::new()));
        Self { by_column: by_column.collect(), ..Self::default() }
    }

    pub(super) fn add(&mut self, row: &PuzzleRow) {
        self.rows += 1;
        if row.status != Status::Invalid {
            self.valid += 1;
            self.by_puzzle.add(row.index, row.ns.filter(|_| row.status.is_answered()));
        }
        let Some(ns) = row.ns.filter(|_| row.status.is_timed()) else { return };
        let ns = ns.max(1) as f64;
        let bin = self.by_time.entry((ns.log10() * BINS_PER_DECADE) as i32).or_default();
        bin.timed += 1;
        bin.answered += u64::from(row.status.is_answered());
        bin.longest_ns = bin.longest_ns.max(ns);
        if self.first_times.len() < TOO_FEW_FOR_A_SHAPE {
            self.first_times.push(ns);
        }

        let puzzle = Bin::of_time(ns, row.status == Status::Timeout);
        self.by_clues.add(row.clues as f64, puzzle);
        if let Some(side) = row.grid_side {
            self.by_side.entry(side as usize).or_default().absorb(puzzle);
        }
        for ((_, column), text) in self.by_column.iter_mut().zip(&row.carried) {
            column.add(text, puzzle);
        }
        if let Some(guesses) = row.guesses.filter(|_| row.status.is_answered()) {
            let number = ((guesses as f64).log10() * GUESS_BINS_PER_DECADE).max(-1.0) as i32;
            self.by_guesses.entry(number).or_default().absorb(puzzle.with_value(guesses as f64));
        }
        let slowness = |row: &PuzzleRow| (row.ns, Reverse(row.index));
        if self.slowest.as_ref().is_none_or(|so_far| slowness(row) > slowness(so_far)) {
            self.slowest = Some(row.clone());
        }
    }

    pub(super) fn find_slowest_puzzle(&mut self, run: &Run) {
        let find = |row: &PuzzleRow| {
            let dataset = run.datasets.iter().find(|info| info.name == row.dataset)?;
            dataset.slowest.iter().find(|saved| saved.index() == row.index).cloned()
        };
        self.slowest_puzzle = self.slowest.as_ref().and_then(find);
    }

    /// The file of the slowest puzzle, if the dataset is a folder.
    pub(crate) fn slowest_file(&self) -> Option<&str> {
        let column = self.by_column.iter().position(|(name, _)| name == PuzzleRow::FILE_COLUMN)?;
        let file = self.slowest.as_ref()?.carried.get(column)?;
        (!file.is_empty()).then_some(file)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_time.is_empty()
    }

    pub(crate) fn by_column(&self, name: &str) -> Option<&ByColumn> {
        self.by_column.iter().find(|(own, _)| own == name).map(|(_, column)| column)
    }

    /// Every time, if there are too few for a [`density`](Self::density).
    pub(crate) fn few_times(&self) -> Option<&[f64]> {
        (self.first_times.len() < TOO_FEW_FOR_A_SHAPE).then_some(&self.first_times)
    }

    /// Times from the shortest to the longest, with how common each is, from 0 to 1.
    pub(crate) fn density(&self) -> Vec<(f64, f64)> {
        let ends = self.by_time.first_key_value().zip(self.by_time.last_key_value());
        let Some(((&first, _), (&last, slowest))) = ends else { return Vec::new() };
        let smoothed = |centre: i32| -> f64 {
            let near = self.by_time.range(centre - SMOOTHING..=centre + SMOOTHING);
            near.map(|(at, bin)| bin.timed as f64 * f64::from(SMOOTHING + 1 - (at - centre).abs()))
                .sum()
        };
        let peak = (first..=last).map(smoothed).fold(0.0, f64::max);
        let start = |bin: i32| 10_f64.powf(f64::from(bin) / BINS_PER_DECADE);
        let mut outline: Vec<(f64, f64)> =
            (first..=last).step_by(2).map(|bin| (start(bin), smoothed(bin) / peak)).collect();
        outline.push((slowest.longest_ns, smoothed(last) / peak));
        outline
    }

    /// Times, each with the percentage of the puzzles that were answered within it.
    pub(crate) fn answered_within(&self) -> Vec<(f64, f64)> {
        let mut answered = 0;
        let step = |bin: &TimeBin| {
            answered += bin.answered;
            (bin.longest_ns, 100.0 * answered as f64 / self.valid as f64)
        };
        self.by_time.values().map(step).collect()
    }

    /// The answered puzzles, in groups that took about the same number of guesses.
    pub(crate) fn by_guesses(&self) -> Vec<Bin> {
        self.by_guesses.values().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(rows: &[(Status, u64, u64)]) -> Histogram {
        let mut histogram = Histogram::default();
        for &(status, ns, guesses) in rows {
            let (ns, guesses) = (Some(ns), Some(guesses));
            histogram.add(&PuzzleRow { status, ns, guesses, ..PuzzleRow::default() });
        }
        histogram
    }

    #[test]
    fn time_outs_and_wrong_answers_keep_the_curve_below_the_top() {
        let histogram = histogram(&[
            (Status::Solved, 100, 0),
            (Status::Wrong, 5, 0),
            (Status::Invalid, 5, 0),
            (Status::Timeout, 9000, 0),
            (Status::Unsolvable, 700, 0),
        ]);
        assert_eq!(histogram.answered_within(), [(100.0, 25.0), (700.0, 50.0), (9000.0, 50.0)]);
        let density = histogram.density();
        assert_eq!((density[0].0, density[density.len() - 1].0), (100.0, 9000.0));
    }

    #[test]
    fn no_guess_and_one_guess_are_kept_apart() {
        let rows =
            [(10, 0), (1000, 0), (500, 1)].map(|(ns, guesses)| (Status::Solved, ns, guesses));
        let points = histogram(&rows).by_guesses();
        let rounded: Vec<_> = points.iter().map(|bin| (bin.value(), bin.ns().round())).collect();
        assert_eq!(rounded, [(0.0, 100.0), (1.0, 500.0)]);
    }
}
