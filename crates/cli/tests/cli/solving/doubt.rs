//! Puzzles that come with something which may be a rule, through the commands.

use super::{EMPTY_SMALL, SMALL, SMALL_SOLUTION};
use crate::support::{EASY, EASY_SOLUTION, Folder, nonet, pipe, shared};
use std::fs;

fn described(puzzle: &str) -> String {
    format!("{{\"puzzle\": \"{puzzle}\", \"description\": \"Mind the corners.\"}}\n")
}

#[test]
fn every_command_refuses_a_puzzle_in_doubt_unless_it_has_one_solution() {
    for command in ["solve", "count", "check", "convert", "rate", "canon", "audit"] {
        pipe(described(EASY), &[command]).exits(0);
        let run = pipe(described(EMPTY_SMALL), &[command]).exits(1);
        let said = run.stdout + &run.stderr;
        assert!(said.contains("description: Mind the corners."), "{command}: {said}");
    }
    let solved = pipe(described(SMALL) + &described(EASY), &["solve"]).exits(0);
    assert_eq!(solved.lines(), [SMALL_SOLUTION, EASY_SOLUTION]);
}

#[test]
fn the_user_may_overrule_the_doubt() {
    let folder = Folder::new();
    folder.write("in.json", described(EMPTY_SMALL));
    assert_eq!(folder.run(&["count", "in.json"]).says("--ignore-unknown").lines(), ["unreadable"]);
    assert_eq!(folder.run(&["count", "in.json", "--ignore-unknown"]).exits(0).lines(), ["288"]);
}

#[test]
fn what_nonet_writes_raises_no_doubt() {
    for command in ["solve", "count", "check", "rate", "explain", "canon", "shuffle"] {
        for format in ["csv", "json"] {
            let written = pipe("1234341.........", &[command, "--format", format]).stdout;
            pipe(written, &["count"]).exits(0);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_samples_of_dropped_rules_are_counted_or_refused() {
    let mut checked = 0;
    for entry in fs::read_dir(shared("faults/count")).unwrap() {
        let path = entry.unwrap().path().display().to_string();
        let Ok(expected) = fs::read_to_string(format!("{path}.expected")) else { continue };
        let run = nonet(&["count", &path]);
        match expected.trim() {
            "refuse" => {
                assert!(run.status != Some(0) && !run.stdout.contains(char::is_numeric), "{path}")
            }
            count => assert_eq!(run.exits(0).lines(), [count], "{path}"),
        }
        checked += 1;
    }
    assert!(checked > 20);
}
