use nonet_grid::{Puzzle, Random};
use nonet_report::records::{DatasetInfo, PuzzleRow, Results, SavedPuzzle, Status, SummaryRow};

/// 100 puzzles proved unique on one thread, in seven equal passes.
pub(crate) fn row(dataset: &str, strategy: &str, ns: f64) -> SummaryRow {
    let mut row = SummaryRow::default();
    (row.dataset, row.strategy, row.threads, row.limit) = (dataset.into(), strategy.into(), 1, 2);
    (row.puzzles, row.attempted, row.solved) = (100, 100, 100);
    (row.ns_per_puzzle, row.puzzles_per_sec) = (Some(ns), Some(1e9 / ns));
    (row.repeats, row.passes, row.ns_per_puzzle_mad) = (7, vec![ns; 7], Some(0.0));
    row
}

pub(crate) fn with(mut row: SummaryRow, change: impl FnOnce(&mut SummaryRow)) -> SummaryRow {
    change(&mut row);
    row
}

pub(crate) fn unsupported(dataset: &str, strategy: &str) -> SummaryRow {
    with(row(dataset, strategy, 1.0), |row| {
        (row.solved, row.unsupported, row.repeats, row.passes) = (0, 100, 0, Vec::new());
        (row.ns_per_puzzle, row.puzzles_per_sec, row.ns_per_puzzle_mad) = (None, None, None);
    })
}

/// A finished run with these rows.
pub(crate) fn results(summary: impl IntoIterator<Item = SummaryRow>) -> Results {
    let mut results = Results::default();
    results.run.complete = true;
    results.summary = summary.into_iter().collect();
    for row in &results.summary {
        if results.run.datasets.iter().all(|dataset| dataset.name != row.dataset) {
            results.run.datasets.push(DatasetInfo {
                name: row.dataset.clone(),
                puzzles: row.puzzles,
                puzzles_sha256: format!("hash of {}", row.dataset),
                ..DatasetInfo::default()
            });
        }
    }
    results
}

/// The text with each run of white space as one space, so that wrapping does not matter.
pub(crate) fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A draw from the standard normal distribution, near enough: the sum of twelve uniform ones.
pub(crate) fn normal(random: &mut Random) -> f64 {
    (0..12).map(|_| random.bits() as f64 / u64::MAX as f64).sum::<f64>() - 6.0
}

/// Gives every timed row log-normal latencies about its time, and every dataset its puzzles.
pub(crate) fn with_puzzles(mut results: Results, puzzle: &Puzzle) -> Results {
    let mut random = Random::new(1);
    for row in &mut results.summary {
        let Some(typical) = row.ns_per_puzzle else { continue };
        let mut times: Vec<f64> =
            (0..row.timed()).map(|_| typical * (0.7 * normal(&mut random)).exp()).collect();
        times.sort_by(f64::total_cmp);
        row.p50_ns = times.get(times.len() / 2).map(|&ns| ns as u64);
        for (&ns, index) in times.iter().rev().zip(1..) {
            let mut one = PuzzleRow::default();
            (one.dataset, one.strategy) = (row.dataset.clone(), row.strategy.clone());
            (one.index, one.threads, one.ns) = (index, row.threads, Some(ns as u64));
            one.status = if index <= row.timeouts { Status::Timeout } else { Status::Solved };
            one.guesses = Some((4.0 * ns / typical) as u64);
            one.grid_side = Some([4, 9][index as usize % 2]);
            results.puzzles.push(one);
        }
    }
    for dataset in &mut results.run.datasets {
        dataset.slowest = vec![SavedPuzzle::new(1, puzzle.view())];
    }
    results
}
