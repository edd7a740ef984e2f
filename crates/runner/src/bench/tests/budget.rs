//! Time limits, samples and lower bounds.

use super::*;
use std::collections::BTreeSet;

fn bounded(timeout_ms: u64, max_time_ms: u64) -> Options {
    let (timeout_ns, max_time_ns) = (Some(timeout_ms * MS), Some(max_time_ms * MS));
    changed(Options::default(), |o| (o.timeout_ns, o.max_time_ns) = (timeout_ns, max_time_ns))
}

#[test]
fn time_outs_stay_in_every_figure_as_lower_bounds() {
    let clock = FakeClock::default();
    let cost = |request: &Request| if request.blanks() > 8 { 9000 * MS } else { 10 * MS };
    let benchmark = Benchmark::new(bounded(510, 0)).dataset(ladder(10));
    let results = clock.run(benchmark.strategy(clock.costing("a", cost)));

    let row = row(&results, "a");
    assert_eq!((row.solved, row.timeouts), (8, 2));
    assert_eq!((row.mean_ns, row.ns_per_puzzle), (Some(110e6), Some(110e6)));
    assert_eq!((row.p50_ns, row.p90_ns), (Some(10 * MS), Some(510 * MS)));
}

#[test]
fn nothing_but_time_outs_still_gives_a_bound() {
    let clock = FakeClock::default();
    let benchmark = Benchmark::new(bounded(100, 1000)).dataset(ladder(50));
    let results = clock.run(benchmark.strategy(clock.costing("a", |_| u64::MAX)));
    let row = row(&results, "a");
    assert_eq!((row.attempted, row.timeouts, row.repeats), (9, 9, 0));
    assert_eq!((row.ns_per_puzzle, row.ns_per_puzzle_mad), (Some(100e6), None));
}

#[test]
fn max_time_bounds_all_of_a_strategys_work() {
    for cost in [MS / 10, MS, 7 * MS, 60 * MS] {
        let clock = FakeClock::default();
        let benchmark = Benchmark::new(bounded(100, 1000)).dataset(ladder(500));
        let results = clock.run(benchmark.strategy(clock.costing("a", move |_| cost)));
        let row = row(&results, "a");
        assert!(clock.now() <= Duration::from_secs(1), "{:?} at {cost}", clock.now());
        assert_eq!(u128::from(row.elapsed_ns), clock.now().as_nanos());
        assert_eq!((row.is_sample(), row.timeouts), (cost >= MS, 0), "at {cost}");
        assert_eq!(row.ns_per_puzzle, Some(cost as f64));
        assert!(row.repeats >= 3 || row.attempted <= SummaryRow::SMALL_SAMPLE, "{row:?}");
    }
}

#[test]
fn a_small_sample_gets_the_time_of_the_later_passes() {
    let clock = FakeClock::default();
    let benchmark = Benchmark::new(bounded(2000, 3000)).dataset(ladder(500));
    let results = clock.run(benchmark.strategy(clock.costing("a", |_| 60 * MS)));
    assert_eq!(row(&results, "a").attempted, SummaryRow::SMALL_SAMPLE);
    assert!(clock.now() <= Duration::from_secs(3));
}

#[test]
fn with_no_timeout_max_time_still_ends_a_puzzle() {
    let clock = FakeClock::default();
    let benchmark = Benchmark::new(bounded(0, 1000)).dataset(ladder(5));
    let results = clock.run(benchmark.strategy(clock.costing("a", |_| u64::MAX)));
    assert_eq!(statuses(&results, "a"), [Status::Timeout]);
    assert_eq!(clock.now(), Duration::from_secs(1));
}

#[test]
fn a_sample_is_random_seeded_and_part_of_any_larger_one() {
    let sample = |seed, cost: u64| {
        let clock = FakeClock::default();
        let benchmark =
            Benchmark::new(changed(bounded(100, 1000), |o| o.seed = seed)).dataset(ladder(1000));
        let results = clock.run(benchmark.strategy(clock.costing("a", move |_| cost)));
        results.puzzles.iter().map(|row| row.index).collect::<BTreeSet<_>>()
    };
    let (small, large) = (sample(1, 10 * MS), sample(1, 3 * MS));
    assert!(small.len() < large.len() && small.is_subset(&large));
    assert!(small.range(..250).count() > 0 && small.range(750..).count() > 0);
    assert_eq!(small, sample(1, 10 * MS));
    assert_ne!(small, sample(2, 10 * MS));
}

/// Spends time until it is stopped, whenever `hangs` says so.
fn hanging(clock: &FakeClock, hangs: fn(&Request) -> bool) -> Box<dyn Strategy> {
    let clock = clock.clone();
    scripted("a", move |request| {
        clock.spend(MS);
        while hangs(&request) && request.limits.timeout().is_none() {
            if request.limits.is_cancelled() {
                return End::Cancelled.into();
            }
            std::thread::yield_now();
            clock.spend(200 * MS);
        }
        request.answer_rightly()
    })
}

#[test]
fn a_batch_call_that_never_ends_gives_no_throughput() {
    let clock = FakeClock::default();
    let benchmark = Benchmark::new(bounded(100, 1000)).dataset(ladder(5));
    let results = clock.run(benchmark.strategy(hanging(&clock, |request| request.in_batch)));
    let row = row(&results, "a");
    assert_eq!((row.solved, row.repeats, row.ns_per_puzzle), (5, 0, None));
}

#[test]
fn replicas_that_prove_far_harder_are_left_out() {
    let clock = FakeClock::default();
    let strategy = hanging(&clock, |request| request.puzzle.to_string() != UNIQUE);
    let benchmark = Benchmark::new(changed(bounded(100, 0), |o| o.repeats = 1));
    let results = clock.run(benchmark.dataset(dataset(&[UNIQUE])).strategy(strategy));
    let row = row(&results, "a");
    assert_eq!((row.copies, row.ns_per_puzzle), (Some(1), Some(1e6)));
}
