//! Each strategy on each embedded dataset that it can finish, proving uniqueness on one thread.
//!
//! `cargo bench --bench strategies -- hard/` runs one dataset.

use criterion::{Criterion, Throughput};
use nonet::grid::{Batch, BatchView, Random};
use nonet::strategy::Answers;
use nonet::{Limits, Solver};
use std::time::{Duration, Instant};

/// Small datasets are scrambled up to this size, so that the branch predictor cannot learn them.
const MOST_PUZZLES: usize = 4096;
/// A slow strategy gets the first puzzles, as many as take about this long.
const TIME_FOR_A_PASS: Duration = Duration::from_millis(200);
/// A strategy that needs longer for one of them cannot finish the dataset.
const TIME_FOR_A_PUZZLE: Duration = Duration::from_secs(1);

fn scrambled(dataset: BatchView<'_>) -> Batch {
    let (mut batch, mut random) = (Batch::new(dataset.layout().clone()), Random::new(1));
    for puzzle in dataset.iter().cycle().take(MOST_PUZZLES) {
        batch.push(puzzle.scrambled(&mut random).view()).expect("scrambling keeps the layout");
    }
    batch
}

/// How many of the first `puzzles` make a pass, if the solver answers them all.
fn pass_length(solver: &mut dyn Solver, puzzles: BatchView<'_>, least: usize) -> Option<usize> {
    let limits = Limits::solutions(2).with_timeout(TIME_FOR_A_PUZZLE);
    let start = Instant::now();
    for (done, puzzle) in puzzles.iter().enumerate() {
        if done >= least && start.elapsed() > TIME_FOR_A_PASS {
            return Some(done);
        }
        solver.search(puzzle, &limits, None).count().ok()?;
    }
    Some(puzzles.len())
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    let (limits, mut answers) = (Limits::solutions(2), Answers::with_solutions());
    for dataset in nonet::datasets::all().iter().filter(|dataset| dataset.is_plain()) {
        let originals = dataset.batch().expect("plain grids share a layout");
        let puzzles = scrambled(originals.view());
        let mut group = criterion.benchmark_group(dataset.name());
        for descriptor in nonet::strategies() {
            let mut solver = descriptor.build("").expect("no option is required").solver();
            let Some(length) = pass_length(&mut *solver, puzzles.view(), originals.len().min(8))
            else {
                eprintln!("{}/{}: unsupported or too slow", dataset.name(), descriptor.name);
                continue;
            };
            let pass = puzzles.view().slice(0..length);
            group.throughput(Throughput::Elements(length as u64));
            group.bench_function(descriptor.name, |bencher| {
                bencher.iter(|| solver.search_batch(pass, &limits, &mut answers));
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
