//! A setter's questions: candidates, estimates and reasons.

use super::*;
use crate::support::{Folder, Run, nonet, pipe};
use serde_json::{Value, json};

/// Two solutions, which differ in r3c2, r3c4, r4c2 and r4c4.
const TWICE: &str = "123434122.4.....";

fn row(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn candidates_read_back_as_the_same_puzzle() {
    let drafts = lines(&[TWICE, EMPTY_SMALL, SMALL, "1..............."]);
    for flags in
        [&["--format", "grid"][..], &["--format", "line"], &["--format", "line", "--unique"]]
    {
        let marks = pipe(&drafts, &[&["candidates"], flags].concat()).exits(0).stdout;
        assert_eq!(pipe(marks, &["count"]).lines(), ["2", "288", "1", "72"], "{flags:?}");
    }
}

#[test]
fn a_puzzle_with_no_candidates_keeps_its_place() {
    let run = pipe(lines(&[UNSOLVABLE_SMALL, CLASHING_SMALL, "junk"]), &["candidates"]).exits(1);
    assert_eq!(run.lines(), ["unsolvable", "invalid", "unreadable"]);
}

#[test]
fn candidates_that_make_it_unique_are_listed() {
    let found = row(&pipe(TWICE, &["candidates", "--unique", "--format", "json"]).exits(0));
    let expected = json!([
        [3, 2, 1],
        [3, 2, 3],
        [3, 4, 1],
        [3, 4, 3],
        [4, 2, 1],
        [4, 2, 3],
        [4, 4, 1],
        [4, 4, 3]
    ]);
    assert_eq!((&found["unique"], &found["status"]), (&expected, &json!("ok")));
}

#[test]
fn candidates_that_are_cut_short_say_which_are_undecided() {
    let args = ["candidates", "--timeout", "1ns", "--puzzle", ".Thermo~R1C1~R1C2"];
    assert!(nonet(&args).exits(1).says("of the candidates undecided").stdout.contains("1?2?"));
    let found = row(&nonet(&[&args[..], &["--format", "json"]].concat()).exits(1));
    assert_eq!((&found["undecided"][0][0], &found["status"]), (&json!(1), &json!("timeout")));
}

#[test]
fn a_shape_shows_its_own_numbers_and_its_outside_cells() {
    let run = nonet(&["candidates", "--puzzle", ".Shape~4x4~0-3.Var~A~x~2.Sum~1~VA1~VA2"]).exits(0);
    assert_eq!(run.lines()[1], "| 0123 0123 | 0123 0123 |");
    assert_eq!(run.lines()[7..9], ["r6c1: 01", "r6c2: 01"]);
}

#[test]
fn an_estimate_has_an_interval_unless_it_is_a_count() {
    let estimate =
        |puzzle: &str| row(&pipe(puzzle, &["count", "--estimate", "--format", "json"]).exits(0));
    let small = estimate(EMPTY_SMALL);
    assert_eq!([&small["low"], &small["estimate"], &small["high"]], [288; 3]);
    assert_eq!(small["status"], "exact");
    let large = estimate(&".".repeat(36));
    let [low, mean, high] = ["low", "estimate", "high"].map(|name| large[name].as_f64().unwrap());
    assert!(
        [2.76e7, low, mean, high, 2.88e7].is_sorted() && large["status"] == "estimate",
        "{large}"
    );
}

#[test]
fn only_the_default_limit_brings_an_estimate_and_it_is_no_failure() {
    let empty = ".".repeat(36);
    let run = pipe(&empty, &["count"]).exits(0).says("the estimate for all is 2.");
    assert_eq!(run.stdout, "1000000+\n");
    assert_eq!(pipe(&empty, &["count", "--limit", "1000"]).exits(0).stderr, "");
}

#[test]
fn a_table_has_the_count_so_far() {
    let run =
        pipe(empty_classic(), &["count", "--limit", "0", "--timeout", "1s", "--format", "json"]);
    let found = row(&run.exits(1));
    assert!(found["status"] == "timeout" && found["solutions"].as_u64() > Some(0), "{found}");
}

#[test]
fn why_keeps_one_record_for_each_puzzle() {
    let run = pipe(lines(&[SMALL, TWICE, UNSOLVABLE_SMALL]), &["solve", "--why"]).exits(1);
    let records = Vec::from_iter(run.lines().into_iter().filter(|line| !line.starts_with('#')));
    assert_eq!(
        records,
        [
            SMALL_SOLUTION,
            "multiple # two solutions differ in r3c2 r3c4 r4c2 r4c4",
            "unsolvable # these 3 clues cannot hold together: r1c1=1; r1c2=2; r2c3=3",
        ]
    );
}

#[test]
fn why_names_constraints_and_their_cells() {
    let puzzle = ".Thermo~R1C1~R1C2~R1C3.Cage~10~R9C1~R9C2.~R1C1_8~R5C5_1";
    let found = row(&nonet(&["solve", "--why", "--format", "json", "--puzzle", puzzle]).exits(1));
    assert_eq!(found["conflict"], json!(["r1c1=8", "the thermometer clue at r1c1, r1c2 and r1c3"]));
    assert_eq!(found["cells"], json!([[1, 1], [1, 2], [1, 3]]));
    assert_eq!([&found["status"], &found["conflict_size"]], ["unsolvable", "smallest"]);
}

#[test]
fn minimize_removes_cages_only_on_request() {
    let killer = nonet(&["generate", "--killer", "--size", "6"]).exits(0).stdout;
    let minimized = |flags: &[&str]| {
        pipe(&killer, &[&["minimize", "--format", "json"], flags].concat()).exits(0)
    };
    let (all, fewer) = (minimized(&[]), minimized(&["--constraints"]));
    let cages = |run: &Run| row(run)["constraints"].as_array().unwrap().len();
    assert!(cages(&fewer) < cages(&all));
    assert_eq!(
        pipe(fewer.stdout, &["solve", "--unique"]).exits(0).stdout,
        pipe(&killer, &["solve"]).stdout
    );
}

#[test]
fn a_draft_is_finished_through_a_table_and_never_loses_its_constraints_in_silence() {
    let (folder, draft) = (Folder::new(), ".Shape~4x4.Thermo~R1C1~R1C2~R1C3");
    let solved = |format| nonet(&["solve", "--puzzle", draft, "--format", format]).exits(0).stdout;
    let finished = folder.pipe(solved("json"), &["minimize", "--column", "solution"]).exits(0);
    assert!(finished.stdout.contains("thermometer"));
    assert_eq!(folder.pipe(&finished.stdout, &["count"]).lines(), ["1"]);
    let bare = folder.pipe(solved("auto"), &["minimize", "--constraints"]);
    assert_eq!(bare.exits(1).says("no constraints").lines(), ["unsupported"]);
}
