//! From a strategy's true cost, through the saved files, to the verdict of a comparison.

use super::*;
use crate::bench::IfExists;
use nonet_report::{Comparison, Verdict, records};

/// The cost in each round, in hundredths of the usual. The first is the latency pass.
const UNEVEN: [u64; 8] = [100, 102, 98, 101, 160, 99, 103, 97];

/// Times a steady rival, and a strategy that works and waits for `cost(round)` ms on each puzzle.
fn saved_run(cost: fn(usize) -> (u64, u64)) -> records::Results {
    let (clock, round) = (FakeClock::default(), Arc::new(AtomicU64::new(0)));
    let (machine, this_round) = (clock.clone(), round.clone());
    let tested = clock.costing("tested", move |_| {
        let (working, waiting) = cost(this_round.load(Relaxed) as usize);
        machine.wait_for_a_processor(waiting * MS);
        working * MS
    });
    let folder = tempfile::tempdir().unwrap();
    Benchmark::new(unbounded(7))
        .dataset(ladder(10))
        .strategy(tested)
        .strategy(clock.costing("rival", |_| 100 * MS))
        .save_to(folder.path(), IfExists::Refuse)
        .run_on(&clock, &mut |_| true, &mut |progress| {
            round.store(progress.round.unwrap_or(0) as u64, Relaxed)
        })
        .unwrap();
    records::Results::read(folder.path()).unwrap()
}

/// The strategies that `nonet compare --fail-above 5%` would name.
fn slower_than_usual(new: &records::Results) -> Vec<String> {
    let comparison = Comparison::new(&saved_run(|round| (UNEVEN[round], 0)), new);
    assert_eq!(comparison.changes()[1].verdict(), Verdict::Noise);
    let slower = comparison.changes().iter().filter(|change| change.is_slower_by(0.05));
    slower.map(|change| change.strategy.clone()).collect()
}

#[test]
fn a_strategy_slowed_by_30_per_cent_is_caught_and_an_unchanged_one_is_not() {
    let slowed = saved_run(|round| (UNEVEN[7 - round] * 13 / 10, 0));
    assert_eq!(slower_than_usual(&slowed), ["tested"]);
    assert!(slower_than_usual(&saved_run(|round| (UNEVEN[7 - round], 0))).is_empty());
}

#[test]
fn one_interrupted_pass_does_not_excuse_a_slowdown() {
    let slowed = saved_run(|round| (130, if round == 3 { 900 } else { 0 }));
    assert_eq!(slowed.summary[0].cpu_share, Some(1.0));
    assert_eq!(slower_than_usual(&slowed), ["tested"]);
}

#[test]
fn waiting_in_most_passes_is_put_down_to_the_machine() {
    let held_up = saved_run(|round| (100, if round == 3 { 0 } else { 100 }));
    assert_eq!(held_up.summary[0].cpu_share, Some(0.5));
    assert!(slower_than_usual(&held_up).is_empty());
}
