//! Sides that took turns, on a simulated machine that drifts, jumps and interrupts.

use crate::fake::{normal, results, row, with, words};
use nonet_grid::Random;
use nonet_report::records::{Results, SummaryRow};
use nonet_report::{Change, Comparison, Verdict};

/// How a machine disturbs each pass in turn.
#[derive(Clone, Copy, Debug)]
struct Machine {
    /// The scale of a pass's own noise, which has the heavy tails of Student's t with 3 degrees.
    jitter: f64,
    /// The standard deviation of each step of a random walk.
    drift: f64,
    /// It switches between two speeds, 1.5 times apart, once in this many passes.
    switches: usize,
    /// One pass in this many is interrupted, and takes up to three times as long.
    interrupted: usize,
    /// How much longer the first pass of a round takes.
    going_first: f64,
}

const QUIET: Machine =
    Machine { jitter: 0.005, drift: 0.002, switches: 1000, interrupted: 100, going_first: 0.0 };
const BUSY: Machine =
    Machine { jitter: 0.04, drift: 0.02, switches: 12, interrupted: 20, going_first: 0.02 };
const RESTLESS: Machine =
    Machine { jitter: 0.04, drift: 0.03, switches: 5, interrupted: 15, going_first: 0.03 };

const TRIALS: usize = 400;

impl Machine {
    /// The old and the new time of each round. Every other round is in reverse.
    fn rounds(self, random: &mut Random, count: usize, slowdown: f64) -> [Vec<f64>; 2] {
        let (mut level, mut is_slow) = (0.0, false);
        let mut times = [Vec::new(), Vec::new()];
        for turn in 0..2 * count {
            level += self.drift * normal(random);
            is_slow ^= random.below(self.switches) == 0;
            let squares: f64 = (0..3).map(|_| normal(random).powi(2)).sum();
            let jitter = self.jitter * normal(random) / (squares / 3.0).sqrt();
            let delay = if random.below(self.interrupted) == 0 { random.below(200) } else { 0 };
            let side = [0, 1, 1, 0][turn % 4];
            let factors = [
                (level + jitter).exp(),
                [1.0, 1.5][usize::from(is_slow)],
                1.0 + delay as f64 / 100.0,
                [1.0 + self.going_first, 1.0][turn % 2],
                [1.0, slowdown][side],
            ];
            times[side].push(1000.0 * factors.iter().product::<f64>());
        }
        times
    }

    /// The share of seeded trials whose change `holds` is true of.
    fn share(self, compare: Compare, count: usize, slowdown: f64, holds: Holds) -> f64 {
        let mut random = Random::new(12);
        let hits = (0..TRIALS).filter(|_| {
            let [old, new] = self.rounds(&mut random, count, slowdown);
            holds(&compare(&old, &new).changes()[0])
        });
        hits.count() as f64 / TRIALS as f64
    }
}

type Compare = fn(&[f64], &[f64]) -> Comparison;
type Holds = fn(&Change) -> bool;

fn timed(name: &str, passes: &[f64]) -> SummaryRow {
    let mut sorted = passes.to_vec();
    sorted.sort_by(f64::total_cmp);
    with(row("hard", name, sorted[sorted.len() / 2]), |row| row.passes = passes.to_vec())
}

fn of_rows(old: SummaryRow, new: SummaryRow) -> Comparison {
    Comparison::of_solvers(&[results([old, new])], "a", "b").unwrap()
}

fn of_passes(old: &[f64], new: &[f64]) -> Comparison {
    of_rows(timed("a", old), timed("b", new))
}

/// A run for each time, of which the nth starts at `second(n)`.
fn runs(times: &[f64], second: impl Fn(usize) -> usize) -> Vec<Results> {
    let run = |(nth, &ns): (usize, &f64)| {
        let mut results = results([row("hard", "dlx", ns)]);
        results.run.started = format!("2026-01-01T00:00:{:02}Z", second(nth));
        results
    };
    times.iter().enumerate().map(run).collect()
}

fn of_turns(old: &[f64], new: &[f64]) -> Comparison {
    Comparison::of_runs(&runs(old, |nth| 2 * nth), &runs(new, |nth| 2 * nth + 1))
}

fn fails(change: &Change) -> bool {
    change.is_slower_by(0.05)
}

#[test]
fn sixty_pairs_catch_ten_per_cent() {
    for machine in [QUIET, BUSY, RESTLESS] {
        let share = machine.share(of_passes, 60, 1.1, fails);
        assert!(share >= 0.9, "{share} on {machine:?}");
    }
}

#[test]
fn an_unchanged_solver_seldom_fails_however_many_pairs() {
    for machine in [QUIET, BUSY, RESTLESS] {
        for count in [3, 5, 7, 20, 60] {
            let share = machine.share(of_passes, count, 1.0, fails);
            assert!(share <= 0.04, "{share} with {count} pairs on {machine:?}");
        }
        for count in [3, 5, 10] {
            let share = machine.share(of_turns, count, 1.0, fails);
            assert!(share <= 0.04, "{share} with {count} pairs on {machine:?}");
        }
    }
}

#[test]
fn the_interval_holds_the_true_ratio() {
    let holds: Holds = |change| change.interval().unwrap().contains(&1.1);
    for machine in [QUIET, BUSY, RESTLESS] {
        for count in [3, 7, 20, 60] {
            // 95%, less two standard errors of so many trials.
            let share = machine.share(of_passes, count, 1.1, holds);
            assert!(share >= 0.928, "{share} with {count} pairs on {machine:?}");
        }
    }
}

const DRIFTING: [f64; 5] = [1000.0, 1500.0, 950.0, 1450.0, 1020.0];

fn slowed() -> Vec<f64> {
    DRIFTING.iter().zip([1.33, 1.32, 1.36, 1.41, 1.32]).map(|(ns, ratio)| ns * ratio).collect()
}

#[test]
fn shared_drift_hides_a_slowdown_only_if_the_sides_did_not_take_turns() {
    let paired = of_turns(&DRIFTING, &slowed());
    let text = words(&paired.terminal());
    assert!(fails(&paired.changes()[0]) && text.contains("took turns"), "{text}");
    assert!(text.contains("hard dlx 1 5 1.15 µs 1.53 µs 1.34"), "{text}");

    let two_a_second = Comparison::of_runs(
        &runs(&DRIFTING, |nth| nth / 2),
        &runs(&slowed(), |nth| nth.div_ceil(2)),
    );
    assert_eq!(two_a_second.changes(), paired.changes());

    let apart = Comparison::of_runs(&runs(&DRIFTING, |nth| nth), &runs(&slowed(), |nth| nth + 5));
    assert_eq!(apart.changes()[0].verdict(), Verdict::Noise);
    assert!(words(&apart.terminal()).contains("taking turns"));
}

#[test]
fn a_machine_that_is_slower_in_every_turn_is_not_a_slower_build() {
    let verdict = |new_gauges: [u64; 5]| {
        let (mut old, mut new) = (runs(&DRIFTING, |n| 2 * n), runs(&slowed(), |n| 2 * n + 1));
        for ((old, new), gauge) in old.iter_mut().zip(&mut new).zip(new_gauges) {
            (old.summary[0].gauge_ns, new.summary[0].gauge_ns) = (Some(100), Some(gauge));
        }
        Comparison::of_runs(&old, &new).changes()[0].verdict()
    };
    assert_eq!(verdict([133, 134, 135, 133, 134]), Verdict::Noise);
    assert_eq!(verdict([150, 100, 150, 70, 150]), Verdict::Slower);
}

#[test]
fn passes_without_a_partner_are_left_out() {
    let longer = [&DRIFTING[..], &[9000.0; 20]].concat();
    assert_eq!(of_passes(&longer, &slowed()).changes(), of_passes(&DRIFTING, &slowed()).changes());
}

#[test]
fn few_pairs_come_with_advice() {
    for count in [1, 2, 5] {
        let text = words(&of_passes(&DRIFTING[..count], &DRIFTING[..count]).terminal());
        assert!(text.starts_with("b (new) against a (old)"), "{text}");
        assert!(text.contains("1 noise") && text.contains("--repeats 60"), "{text}");
    }
}

#[test]
fn other_samples_or_replicas_widen_the_interval_and_are_named() {
    let compare = |change: fn(&mut SummaryRow)| {
        let comparison =
            of_rows(timed("a", &[1000.0; 60]), with(timed("b", &[1100.0; 60]), change));
        (comparison.changes()[0].verdict(), words(&comparison.terminal()))
    };
    let (verdict, text) = compare(|_| {});
    assert!(verdict == Verdict::Slower && !text.contains("Warning"), "{text}");
    let (verdict, text) = compare(|row| (row.attempted, row.solved) = (50, 50));
    assert!(verdict == Verdict::Noise && text.contains("samples of different sizes"), "{text}");
    let (verdict, text) = compare(|row| row.copies = Some(2));
    assert!(verdict == Verdict::Noise && text.contains("1 against 2 copies"), "{text}");
    assert_eq!(compare(|row| row.limit = 1).0, Verdict::NotComparable);
    assert!(compare(|row| row.wrong = 1).1.contains("Wrong answers came from b."));
}

#[test]
fn an_outside_solver_is_not_faster_for_having_had_longer_passes() {
    let verdict = |new_copies, new_ns, settled| {
        let side = |name, ns, copies| {
            with(timed(name, &[ns; 60]), |row| {
                (row.copies, row.settled) = (Some(copies), Some(settled))
            })
        };
        of_rows(side("a", 1000.0, 64), side("b", new_ns, new_copies)).changes()[0].verdict()
    };
    assert_eq!(verdict(256, 911.0, true), Verdict::Noise);
    assert_eq!(verdict(256, 600.0, false), Verdict::Noise);
    assert_eq!(verdict(256, 600.0, true), Verdict::Faster);
    assert_eq!(verdict(64, 911.0, true), Verdict::Faster);
}
