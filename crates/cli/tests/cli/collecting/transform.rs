use super::{given_count, run, words};
use crate::support::{EASY, EASY_SOLUTION, nonet, pipe, shared};
use std::collections::HashSet;

#[test]
fn minimize_keeps_the_solution_and_each_bad_puzzle_keeps_its_place() {
    let input = format!("{EASY}\n{}\n11{}\nnonsense\n", ".".repeat(81), ".".repeat(79));
    let output =
        pipe(input, &["minimize"]).exits(1).says("<stdin>:2: the puzzle has more than one");
    let lines = output.lines();
    assert_eq!(lines[1..], ["multiple", "invalid", "unreadable"]);
    assert!(given_count(lines[0]) < 32);
    assert_eq!(pipe(lines[0], &["solve", "--unique"]).lines(), [EASY_SOLUTION]);
}

#[test]
fn shuffled_copies_differ_and_share_a_canonical_form() {
    let copies = run("shuffle famous --count 4 --seed 3 --threads 1").exits(0);
    assert_eq!(HashSet::<&str>::from_iter(copies.lines()).len(), 24);
    assert_eq!(run("shuffle famous --count 4 --seed 3 --threads 3"), copies);
    assert_ne!(run("shuffle famous --count 4 --seed 4"), copies);

    let forms = run("canon famous").exits(0);
    let expected: Vec<&str> = forms.lines().into_iter().flat_map(|form| [form; 4]).collect();
    assert_eq!(pipe(&copies.stdout, &["canon"]).lines(), expected);
}

#[test]
fn canon_names_what_it_cannot_do() {
    let clashing = format!("11{}", ".".repeat(79));
    let output = nonet(&["canon", "--puzzle", "1..4.4.....1.1..", "--puzzle", &clashing]).exits(1);
    assert_eq!(output.says("1 twice in row 1").lines(), ["unsupported", "invalid"]);
}

#[test]
fn a_table_keeps_the_original_beside_the_new_puzzle() {
    let (original, form) = (format!("7{}", ".".repeat(80)), format!("{}1", ".".repeat(80)));
    let table = pipe(&original, &words("canon --format csv")).exits(0);
    assert_eq!(table.stdout, format!("puzzle,original,status\n{form},{original},ok\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_17_clue_puzzles_are_all_different() {
    let file = shared("corpus/9x9/clue17.txt");
    let forms = nonet(&["canon", &file]).exits(0);
    assert_eq!(HashSet::<&str>::from_iter(forms.lines()).len(), 49_151);
    assert!(pipe(nonet(&["shuffle", &file]).stdout, &["canon"]) == forms);
}
