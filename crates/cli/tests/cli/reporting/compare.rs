use super::{FIXTURE, save};
use crate::support::{Folder, nonet};
use nonet::report::records::Results;

/// Makes the timings those of a quiet machine, with the first row taking `slowdown` times as long.
fn slowed(slowdown: f64) -> impl FnOnce(&mut Results) {
    move |results| {
        for (row, factor) in
            results.summary.iter_mut().zip([slowdown].into_iter().chain([1.0; 999]))
        {
            row.ns_per_puzzle = row.ns_per_puzzle.map(|_| 1000.0 * factor);
            row.passes = vec![995.0 * factor, 1000.0 * factor, 1005.0 * factor];
        }
    }
}

fn before_and_after(slowdown: f64) -> Folder {
    let folder = Folder::new();
    save(&folder, "old", slowed(1.0));
    save(&folder, "new", slowed(slowdown));
    folder
}

#[test]
fn format_1_against_itself_is_noise() {
    let run = nonet(&["compare", FIXTURE, FIXTURE, "--fail-above", "0%"]).exits(0);
    assert!(run.stdout.contains(" noise") && !run.stdout.contains("differs"), "{run:#?}");
    assert!(nonet(&["compare", FIXTURE, FIXTURE, "--markdown"]).stdout.starts_with("| dataset"));
}

#[test]
fn only_a_slowdown_above_the_threshold_fails() {
    let folder = before_and_after(1.3);
    let run = folder.run(&["compare", "old", "new", "--fail-above", "5%"]).exits(1);
    assert_eq!(run.says("is more than 5% slower on").stderr.lines().count(), 1);
    assert!(folder.run(&["compare", "old", "new"]).exits(0).stdout.contains("slower (+30.0%)"));
    folder.run(&["compare", "old", "new", "--fail-above", "35%"]).exits(0);
    folder.run(&["compare", "new", "old", "--fail-above", "5%"]).exits(0);
}

#[test]
fn a_closed_pipe_does_not_hide_a_slowdown() {
    let folder = before_and_after(1.3);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&["compare", "old", "new", "--fail-above", "5%"]);
    assert_eq!(command.stdout(writer).output().unwrap().status.code(), Some(1));
}

#[test]
fn folders_of_runs_resolve_what_single_runs_cannot() {
    let folder = Folder::new();
    for (name, drift) in [("1", 0.998), ("2", 1.0), ("3", 1.002)] {
        save(&folder, &format!("old/{name}"), slowed(drift));
        save(&folder, &format!("new/{name}"), slowed(drift * 1.07));
    }
    folder.run(&["compare", "old/2", "new/2", "--fail-above", "5%"]).exits(0);
    folder.run(&["compare", "old", "new", "--fail-above", "5%"]).exits(1);
}

#[test]
fn a_gate_that_can_judge_nothing_does_not_pass() {
    let folder = Folder::new();
    save(&folder, "other", |results| {
        results.run.datasets.iter_mut().for_each(|dataset| dataset.puzzles_sha256.clear());
    });
    assert!(folder.run(&["compare", FIXTURE, "other"]).exits(0).stdout.contains("Dataset differs"));
    let gate = folder.run(&["compare", FIXTURE, "other", "--fail-above", "5%"]);
    gate.exits(2).says("no row could be judged");
}

#[test]
fn the_threshold_is_a_percentage() {
    for threshold in ["0.05", "-5%", "NaN%", "inf%", "%"] {
        let argument = format!("--fail-above={threshold}");
        nonet(&["compare", FIXTURE, FIXTURE, &argument]).exits(2).says("such as 5%");
    }
}

#[test]
fn no_output_replaces_the_results() {
    let folder = before_and_after(1.0);
    let summary = folder.read("new/summary.csv");
    for command in [
        &["compare", "old", "new", "-o"][..],
        &["report", "new", "-o"],
        &["report", "new", "--html"],
        &["report", "new", "--svg"],
    ] {
        let run = folder.run(&[command, &["./new/summary.csv"]].concat());
        run.exits(2).says("holds the results");
    }
    assert_eq!(folder.read("new/summary.csv"), summary);
}

#[test]
fn two_solvers_of_one_run_are_compared_pass_by_pass() {
    let folder = Folder::new();
    save(&folder, "run", |results| {
        let row = results.summary[1].clone();
        results.summary = vec![row.clone(), row];
        results.run.strategies.clear();
        for (row, (name, factor)) in results.summary.iter_mut().zip([("a", 1.0), ("b", 1.1)]) {
            row.strategy = name.into();
            row.passes = (0..20).map(|round| factor * [1e3, 1.5e3][round / 3 % 2]).collect();
        }
    });
    let run = |rest: &str| folder.run_line(&format!("compare run {rest}"));
    let failed = run("--old a --new b --fail-above 5%").exits(1).says("b is more than 5% slower");
    assert!(failed.stdout.contains("slower (+10.0%)"), "{failed:#?}");
    run("--old b --new a --fail-above 5% --fail-inconclusive").exits(0);
    run("--old a --new c").exits(2).says("no strategy named c; they have a and b");
    run("--old a --new a").exits(2).says("a is given twice");
    run("--old a").exits(2).says("--new");
    run("run --old a --new b").exits(2).says("cannot be used with");
    run("--markdown").exits(2).says("<NEW>");
}

#[test]
fn a_blunt_gate_has_its_own_status_only_if_asked() {
    let folder = before_and_after(1.0);
    let run = |rest: &str| folder.run_line(&format!("compare old new {rest}"));
    run("--fail-above 5%").exits(0).says("warning: a slowdown of 5% could go unseen");
    run("--fail-above 5% --fail-inconclusive").exits(3).says("Three runs or more");
    run("--fail-inconclusive").exits(2).says("--fail-above");
    let slowed = before_and_after(1.3);
    slowed.run_line("compare old new --fail-above 5% --fail-inconclusive").exits(1);
}

#[test]
fn more_guesses_fail_their_own_gate() {
    let folder = Folder::new();
    save(&folder, "old", |_| {});
    save(&folder, "new", |results| results.summary[1].guesses_per_puzzle = Some(2.0));
    let run = |rest: &str| folder.run_line(&format!("compare old new {rest}"));
    run("--fail-guesses-above 10%").exits(1).says("dlx makes over 10% more guesses on puzzles");
    run("--fail-guesses-above 12% --fail-inconclusive").exits(0);
    run("--fail-above 50%").exits(0);
}
