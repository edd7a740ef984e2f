use crate::fake::{results, row, with};
use nonet_report::GateStatus::{Failed, Inconclusive, NothingJudged, Passed};
use nonet_report::records::SummaryRow;
use nonet_report::{Comparison, Gate, GateResult};

fn time_gate(allowed: f64) -> Gate {
    Gate { time: Some(allowed), guesses: None }
}

fn guesses_gate(allowed: f64) -> Gate {
    Gate { time: None, guesses: Some(allowed) }
}

/// Sets a solver against itself on `easy`, and `old` against `new` on `hard`.
fn check(gate: Gate, old: SummaryRow, new: SummaryRow) -> GateResult {
    let steady = |name| with(row("easy", name, 1.0), |row| row.guesses_per_puzzle = Some(1.0));
    let run = results([steady("a"), steady("b"), old, new]);
    gate.check(&Comparison::of_solvers(&[run], "a", "b").unwrap())
}

#[test]
fn a_gate_is_inconclusive_only_where_a_slowdown_could_hide() {
    let status = |ratio: f64, swing: f64, timeouts: u64| {
        let new = with(row("hard", "b", ratio), |row| {
            row.passes = (0..7).map(|at| ratio * swing.powi([1, -1][at % 2])).collect();
            row.timeouts = timeouts;
        });
        check(time_gate(0.05), row("hard", "a", 1.0), new).status
    };
    assert_eq!(status(1.0, 1.0, 0), Passed);
    assert_eq!(status(1.045, 1.0, 0), Passed);
    assert_eq!(status(1.0, 1.1, 0), Inconclusive);
    assert_eq!(status(1.08, 1.1, 0), Inconclusive);
    assert_eq!(status(0.5, 1.1, 0), Passed);
    assert_eq!(status(2.0, 1.1, 0), Failed);
    assert_eq!(status(1.0, 1.0, 1), Inconclusive);
    assert_eq!(status(2.0, 1.0, 1), Failed);
}

#[test]
fn wrong_answers_or_errors_on_the_new_side_fail_any_gate() {
    let faults: [fn(&mut SummaryRow); 2] = [|row| row.wrong = 1, |row| row.errors = 1];
    for fault in faults {
        let (good, bad) =
            (|name| row("hard", name, 1.0), |name| with(row("hard", name, 1.0), fault));
        for gate in [time_gate(0.05), guesses_gate(0.05)] {
            assert_eq!(check(gate, good("a"), bad("b")).status, Failed);
            assert_ne!(check(gate, bad("a"), good("b")).status, Failed);
        }
        assert_eq!(check(Gate::default(), good("a"), bad("b")).status, Passed);
    }
}

fn guessing(name: &str, guesses: f64) -> SummaryRow {
    with(row("hard", name, 1.0), |row| row.guesses_per_puzzle = Some(guesses))
}

#[test]
fn guesses_fail_above_the_threshold_but_not_by_rounding() {
    for (old, new, allowed, expected) in [
        (10.0, 10.0, 0.0, Passed),
        (10.0, 10.001, 0.0, Failed),
        (10.0, 10.5, 0.05, Passed),
        (10.0, 10.51, 0.05, Failed),
        (10.0, 5.0, 0.0, Passed),
        (0.0, 0.0, 0.0, Passed),
        (0.0, 0.5, 0.05, Failed),
        (0.001, 0.002, 0.05, Passed),
    ] {
        let result = check(guesses_gate(allowed), guessing("a", old), guessing("b", new));
        assert_eq!(result.status, expected, "{old} to {new}");
    }
}

#[test]
fn guesses_on_other_puzzles_are_not_judged() {
    let gate = guesses_gate(0.0);
    for (new, reason) in [
        (with(guessing("b", 99.0), |row| row.attempted = 50), "--max-time 0"),
        (with(guessing("b", 99.0), |row| row.limit = 1), "the same work"),
        (with(guessing("b", 1.0), |row| row.timeouts = 1), "timed out"),
        (row("hard", "b", 1.0), "does not count"),
    ] {
        let result = check(gate, guessing("a", 10.0), new);
        assert_eq!(result.status, Inconclusive);
        assert!(result.reasons[0].contains(reason), "{result:?}");
    }
    let cut_short = with(guessing("b", 99.0), |row| row.timeouts = 1);
    assert_eq!(check(gate, guessing("a", 10.0), cut_short).status, Failed);
    assert_eq!(check(gate, row("hard", "a", 1.0), row("hard", "b", 1.0)).status, Passed);
}

#[test]
fn a_seed_matters_to_guesses_only_where_it_changes_the_puzzles() {
    let status = |permute: bool, guesses: Option<f64>| {
        let [old, new] = [0, 1].map(|seed| {
            let mut run =
                results([with(row("hard", "a", 1.0), |row| row.guesses_per_puzzle = guesses)]);
            (run.run.options.seed, run.run.options.permute) = (seed, permute);
            run
        });
        guesses_gate(0.0).check(&Comparison::new(&old, &new)).status
    };
    assert_eq!(status(false, Some(1.0)), Passed);
    assert_eq!(status(true, Some(1.0)), NothingJudged);
    assert_eq!(status(false, None), NothingJudged);
}
