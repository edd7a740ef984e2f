use super::{CLASHING, ONE_BLANK, TWO_SOLUTIONS, UNSOLVABLE, X_CHAIN};
use crate::support::{EASY_SOLUTION, nonet, pipe, shared};
use serde_json::json;
use std::collections::BTreeSet;

/// Arto Inkala's puzzle of 2012.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn effort(line: &str) -> f64 {
    line.split(' ').nth(2).and_then(|effort| effort.parse().ok()).expect(line)
}

#[test]
fn the_rating_comes_first_and_then_the_hardest_technique() {
    let input = [ONE_BLANK, "1.....2..3.....4", X_CHAIN, EASY_SOLUTION].join("\n");
    let lines = ["1.0 last-cell", "1.2 hidden-single-in-box", "7.3 chain", "0.0"];
    for args in [&["rate"][..], &["rate", "--full"], &["rate", "--scrambles", "0"]] {
        assert_eq!(pipe(&input, args).exits(0).lines(), lines, "{args:?}");
    }
}

#[test]
fn json_has_numbers_and_full_adds_columns() {
    let rate = |flags: &[&str]| -> serde_json::Value {
        let run = pipe(X_CHAIN, &[&["rate", "--format", "json"], flags].concat()).exits(0);
        serde_json::from_str(&run.stdout).unwrap()
    };
    let mut expected =
        json!({"puzzle": X_CHAIN, "rating": 7.3, "technique": "chain", "status": "rated"});
    assert_eq!(rate(&[]), expected);
    assert!(rate(&["--scrambles", "4"])["effort"].is_number());

    let further =
        json!({"first_placement": 1.2, "first_step": 1.2, "level": "diabolical", "at_least": null});
    expected.as_object_mut().unwrap().extend(further.as_object().unwrap().clone());
    assert_eq!(rate(&["--full"]), expected);
}

#[test]
fn a_shuffled_copy_keeps_a_rating_only_up_to_4_4() {
    let ratings_of_copies = |puzzle: &str| {
        let copies = pipe(puzzle, &["shuffle", "-n", "12", "--seed", "1"]).exits(0).stdout;
        BTreeSet::from_iter(pipe(copies, &["rate"]).exits(0).stdout.lines().map(str::to_owned))
    };
    let wing = nonet(&["generate", "--seed", "1", "--rating", "4.2"]).exits(0).stdout;
    assert_eq!(Vec::from_iter(ratings_of_copies(&wing)), ["4.2 xy-wing"]);

    // From `nonet generate --seed 21`.
    let chains =
        ".7.465....4..9....2.987....1..5..6.9..41..8.3...6..5..43......1......9.8....1....";
    assert!(ratings_of_copies(chains).len() > 1);
}

#[test]
fn a_puzzle_without_exactly_one_solution_gets_a_status_word_in_its_place() {
    // A wrong given that no technique exposes: the cell holds 1 in the solution.
    let deeply_unsolvable = HARD.replacen('.', "2", 1);
    let lines = [CLASHING, UNSOLVABLE, &deeply_unsolvable, TWO_SOLUTIONS, "12345", ONE_BLANK];
    let run = pipe(lines.join("\n"), &["rate"]).exits(1);
    let run = run.says(":1: the givens clash").says(":4: the puzzle has more than one solution");
    assert_eq!(
        run.lines(),
        ["invalid", "unsolvable", "unsolvable", "multiple", "unreadable", "1.0 last-cell"]
    );
    assert_eq!(pipe(deeply_unsolvable, &["explain"]).exits(1).lines().last(), Some(&"unsolvable"));
}

#[test]
fn the_effort_depends_on_the_seed_and_not_on_the_place_or_the_threads() {
    let input = format!("{HARD}\n{ONE_BLANK}\n{HARD}\n");
    let run = pipe(&input, &["rate", "--scrambles", "32", "--threads", "1"]).exits(0);
    assert!(effort(run.lines()[0]) > 10.0);
    assert_eq!(run.lines()[1..], ["1.0 last-cell 0.0", run.lines()[0]]);
    assert_eq!(pipe(&input, &["rate", "--scrambles", "32", "--threads", "3"]).stdout, run.stdout);
    assert_ne!(
        pipe(&input, &["rate", "--scrambles", "32", "--seed", "1"]).exits(0).stdout,
        run.stdout
    );
}

#[test]
fn a_search_that_is_cut_short_gives_no_rating() {
    let args = ["rate", "-s", "backtrack", "--timeout", "1ns", "--puzzle", HARD];
    assert_eq!(nonet(&args).exits(1).stdout, "timeout\n");
}

#[test]
fn the_layout_decides_the_rating() {
    let puzzle = "..3434124321..43";
    assert_eq!(nonet(&["rate", "--puzzle", puzzle]).exits(1).stdout, "multiple\n");
    let run = nonet(&["rate", "--rules", "x", "--puzzle", puzzle]).exits(0);
    assert_eq!(run.stdout, "1.0 last-cell\n");
}

#[test]
fn csv_keeps_the_input_columns_and_leaves_the_unknown_empty() {
    let input = format!("id,puzzle\na,{ONE_BLANK}\nb,{TWO_SOLUTIONS}\n");
    assert_eq!(
        pipe(input, &["rate", "--format", "csv"]).exits(1).lines(),
        [
            "id,puzzle,rating,technique,status",
            &format!("a,{ONE_BLANK},1.0,last-cell,rated"),
            &format!("b,{TWO_SOLUTIONS},,,multiple"),
        ]
    );
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_effort_rises_with_the_published_rating() {
    let text = std::fs::read_to_string(shared("corpus/9x9/rated.txt")).unwrap();
    let mean_effort = |units: &str| {
        let lines: Vec<&str> = text.lines().filter(|line| line.contains(units)).take(100).collect();
        let run = pipe(lines.join("\n"), &["rate", "--scrambles", "32"]).exits(0);
        run.lines().into_iter().map(effort).sum::<f64>() / lines.len() as f64
    };
    let means = [" 5.", " 7.", " 8.", " 9."].map(mean_effort);
    assert!(means.is_sorted_by(|easier, harder| easier < harder), "{means:?}");
}
