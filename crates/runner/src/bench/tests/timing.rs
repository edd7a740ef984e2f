//! The figures, against costs that are known exactly.

use super::*;
use std::collections::HashSet;
use std::sync::Mutex;

#[test]
fn latency_comes_from_single_calls_and_throughput_from_batch_calls() {
    let clock = FakeClock::default();
    let cost = |request: &Request| request.blanks() * if request.in_batch { MS } else { 3 * MS };
    let benchmark = Benchmark::new(unbounded(5)).dataset(ladder(10));
    let results = clock.run(benchmark.strategy(clock.costing("a", cost)));

    let row = row(&results, "a");
    assert_eq!(row.mean_ns, Some(16.5e6));
    let percentiles = [row.p50_ns, row.p90_ns, row.p99_ns, row.max_ns];
    assert_eq!(percentiles, [15, 27, 30, 30].map(|ms| Some(ms * MS)));
    assert_eq!((row.ns_per_puzzle, row.ns_per_puzzle_mad), (Some(5.5e6), Some(0.0)));
    assert_eq!((row.puzzles_per_sec, row.repeats), (Some(181.818182), 5));
    for puzzle in &results.puzzles {
        assert_eq!(
            (puzzle.ns, puzzle.clues as u64),
            (Some(puzzle.index * 3 * MS), 81 - puzzle.index)
        );
    }
    let slowest = &results.run.datasets[0].slowest;
    assert_eq!(slowest.iter().map(|saved| saved.index()).collect::<Vec<_>>(), [6, 7, 8, 9, 10]);
    assert_eq!(slowest[4].puzzle().unwrap().view().given_count(), 71);
}

#[test]
fn strategies_take_turns_and_one_slow_pass_does_not_move_the_median() {
    let (clock, cost) = (FakeClock::default(), Arc::new(AtomicU64::new(0)));
    let strategy = |name| {
        let cost = cost.clone();
        clock.costing(name, move |_| cost.load(Relaxed))
    };
    let benchmark = Benchmark::new(unbounded(5)).dataset(ladder(10));
    let mut turns = String::new();
    let results = (benchmark.strategy(strategy("a")).strategy(strategy("b")))
        .run_on(&clock, &mut |_| true, &mut |progress| {
            turns.push_str(&progress.row.strategy);
            cost.store([9, 12, 10, 500, 11, 14][progress.round.unwrap_or(0)] * MS, Relaxed);
        })
        .unwrap();

    assert_eq!(turns, ["ab", "ab", "ba", "ab", "ba", "ab"].concat());
    let row = row(&results, "b");
    assert_eq!(row.passes, [12e6, 10e6, 500e6, 11e6, 14e6]);
    assert_eq!((row.ns_per_puzzle, row.ns_per_puzzle_mad), (Some(12e6), Some(2e6)));
}

#[test]
fn a_solvers_first_call_is_not_timed() {
    struct SlowToStart(FakeClock);
    impl Strategy for SlowToStart {
        fn name(&self) -> String {
            "a".to_owned()
        }
        fn solver(&self) -> Box<dyn Solver> {
            let first = AtomicU64::new(900 * MS);
            let clock = self.0.clone();
            let script = move |request: Request| {
                clock.spend(first.swap(0, Relaxed) + 10 * MS);
                request.answer_rightly()
            };
            scripted("a", script).solver()
        }
    }
    let clock = FakeClock::default();
    let benchmark = Benchmark::new(unbounded(2)).dataset(ladder(10));
    let results = clock.run(benchmark.strategy(Box::new(SlowToStart(clock.clone()))));
    assert_eq!(row(&results, "a").max_ns, Some(10 * MS));
    assert_eq!(row(&results, "a").passes, [10e6, 10e6]);
}

#[test]
fn a_small_dataset_is_timed_on_distinct_replicas_but_counted_once() {
    let (clock, seen) = (FakeClock::default(), Arc::new(Mutex::new(HashSet::new())));
    let record = seen.clone();
    let cost = move |request: &Request| {
        record.lock().unwrap().insert(request.puzzle.givens().to_vec());
        MS / 10
    };
    let benchmark = Benchmark::new(unbounded(2)).dataset(ladder(2));
    let results = clock.run(benchmark.strategy(clock.costing("a", cost)));

    let row = row(&results, "a");
    assert_eq!((row.puzzles, row.attempted, row.solved, row.copies), (2, 2, 2, Some(128)));
    assert_eq!(row.ns_per_puzzle, Some(1e5));
    assert_eq!(seen.lock().unwrap().len(), 256);
}

#[test]
fn a_fast_batch_call_gets_thousands_of_puzzles_and_no_time_limit() {
    let (clock, timed_limits) = (FakeClock::default(), Arc::new(AtomicU64::new(0)));
    let count = timed_limits.clone();
    let cost = move |request: &Request| {
        let limited = request.limits.timeout().is_some_and(|time| time > Duration::from_millis(2));
        count.fetch_add(u64::from(request.in_batch && limited), Relaxed);
        10_000
    };
    let options = changed(Options::default(), |o| o.repeats = 1);
    clock.run(
        Benchmark::new(options).dataset(dataset(&[UNIQUE])).strategy(clock.costing("a", cost)),
    );
    assert_eq!(timed_limits.load(Relaxed), 0);
}

#[test]
fn puzzles_that_need_no_search_do_not_flatter_the_times() {
    let clock = FakeClock::default();
    let spend = clock.clone();
    let picky = scripted("a", move |request| {
        if request.puzzle.layout().side() == 1 {
            return End::Unsupported(nonet_strategy::Unsupported::new("too small")).into();
        }
        spend.spend(if request.puzzle.is_consistent() { 50 * MS } else { 0 });
        request.answer_rightly()
    });
    let puzzles = dataset(&[UNIQUE, ".", CLASHING, ".", UNSOLVABLE, CLASHING]);
    let results = clock.run(Benchmark::new(unbounded(3)).dataset(puzzles).strategy(picky));

    let row = row(&results, "a");
    assert_eq!((row.solved, row.unsolvable, row.invalid, row.unsupported), (1, 1, 2, 2));
    assert_eq!((row.ns_per_puzzle, row.mean_ns), (Some(50e6), Some(50e6)));
}

#[test]
fn each_thread_count_has_its_own_rows() {
    let clock = FakeClock::default();
    let options = changed(unbounded(1), |o| o.threads = vec![1, 3]);
    let benchmark = Benchmark::new(options).dataset(ladder(40));
    let results = clock.run(benchmark.strategy(clock.costing("a", |_| 10 * MS)));
    assert_eq!(results.summary.iter().map(|row| row.threads).collect::<Vec<_>>(), [1, 3]);
    for row in &results.summary {
        assert!(puzzles_of(&results, row).map(|puzzle| puzzle.index).eq(1..=40));
        assert_eq!((row.solved, row.repeats), (40, 1));
    }
}

#[test]
fn permuting_follows_the_seed_and_keeps_the_answers() {
    let slowest = |permute, seed| {
        let clock = FakeClock::default();
        let mut puzzles = Dataset::new("set");
        puzzles.push_solved(puzzle(UNIQUE).view(), None, puzzle(SOLUTION).givens()).unwrap();
        let benchmark =
            Benchmark::new(changed(unbounded(1), |o| (o.permute, o.seed) = (permute, seed)))
                .dataset(puzzles);
        let results = clock.run(benchmark.strategy(clock.costing("a", |_| 200 * MS)));
        assert_eq!(statuses(&results, "a"), [Status::Solved]);
        results.run.datasets[0].slowest[0].puzzle().unwrap().to_string()
    };
    assert_eq!(slowest(false, 1), UNIQUE);
    assert_eq!(slowest(true, 1), slowest(true, 1));
    assert_ne!(slowest(true, 1), UNIQUE);
    assert_ne!(slowest(true, 1), slowest(true, 2));
}
