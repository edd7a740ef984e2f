//! The formats that are links to other programs.

use crate::support::{EASY, EASY_SOLUTION, pipe};

const TAXICAB: &str = r#"{"puzzle": "12.43..22.4141.3", "rules": "anti-taxicab"}"#;

#[test]
fn a_puzzle_with_no_link_keeps_its_place() {
    let run = pipe(format!("{TAXICAB}\n{EASY}\n"), &["convert", "--format", "sudokupad"]).exits(1);
    let run = run.says("<stdin>:1: SudokuPad lacks the rule anti-taxicab");
    assert_eq!(run.lines()[0], "unsupported");
    assert!(run.lines()[1].starts_with("https://sudokupad.app/fpuzzlesN4Ig"));
    assert!(!run.lines()[1]["https://sudokupad.app/".len()..].contains(['/', '+', '=']));
}

#[test]
fn generate_stops_at_a_rule_that_the_site_lacks() {
    let words = ["generate", "--size", "4", "--rules", "same-house-digits", "--format", "fpuzzles"];
    let run = pipe("", &words).exits(2).says("f-puzzles lacks the rule same-house-digits");
    assert!(run.lines().is_empty());
}

#[test]
fn a_link_stores_the_solution_that_was_found_generated_or_moved() {
    let table = format!("puzzle,solution\n{EASY},{EASY_SOLUTION}\n");
    for (input, command) in [(EASY, "solve"), ("", "generate"), (&table, "shuffle")] {
        let link = pipe(input, &[command, "--format", "sudokupad"]).exits(0).stdout;
        let solution = pipe(&link, &["solve"]).exits(0).stdout;
        // A second conversion keeps it too.
        let link = pipe(link, &["convert", "--format", "fpuzzles"]).exits(0).stdout;
        let row = pipe(link, &["convert", "--format", "json"]).exits(0).stdout;
        assert!(row.contains(&format!(r#""solution":"{}""#, solution.trim())), "{command}: {row}");
    }
    let solved = pipe(EASY, &["solve", "--format", "iss"]).exits(0).stdout;
    assert_eq!(pipe(solved, &["convert"]).exits(0).lines(), [EASY_SOLUTION]);
}

#[test]
fn what_a_link_leaves_out_is_named() {
    let wrong = EASY_SOLUTION.replacen("48", "84", 1);
    let table = format!("title,puzzle,solution,level\nFirst,{EASY},{wrong},3\n");
    let convert = |format| pipe(&table, &["convert", "--format", format]).exits(0);
    convert("iss").says("the iss format loses the columns title, solution, level;");
    convert("fpuzzles").says("the fpuzzles format loses the columns solution, level;");
    pipe(".Renban~R1C1~R1C2", &["convert", "--format", "fpuzzles"])
        .exits(0)
        .says("its solver needs a user script for them: renban");
}
