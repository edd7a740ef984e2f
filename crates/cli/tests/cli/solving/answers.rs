use super::*;
use crate::support::{EASY, EASY_SOLUTION, Folder, nonet, pipe};
use nonet::grid::Puzzle;
use std::collections::HashSet;

#[test]
fn a_puzzle_may_start_with_hyphens() {
    let puzzle =
        "--64----2--7-35--1--58-----27---3--4---------4--2---96-----27--7--58-6--3----18--";
    let run = nonet(&["solve", "--unique", "--puzzle", puzzle]).exits(0);
    let solution =
        "936417582827935461145826937278693154693154278451278396584362719712589643369741825";
    assert_eq!((run.lines(), run.stderr.as_str()), (vec![solution], ""));
}

#[test]
fn a_bad_puzzle_keeps_its_place_and_is_named_on_standard_error() {
    let folder = Folder::new();
    let text =
        ["# a comment", SMALL, UNSOLVABLE_SMALL, CLASHING_SMALL, &SMALL[1..], EMPTY_SMALL, SMALL];
    folder.write("in.txt", lines(&text));
    let run = folder.run(&["solve", "--unique", "in.txt"]).exits(1);
    assert_eq!(
        run.lines(),
        [SMALL_SOLUTION, "unsolvable", "invalid", "unreadable", "multiple", SMALL_SOLUTION]
    );
    let messages: Vec<&str> = run.stderr.lines().collect();
    assert_eq!(messages.len(), 4);
    assert_eq!(messages[0], "in.txt:3: the puzzle has no solution");
    assert_eq!(messages[1], "in.txt:4: the givens clash: 1 twice in row 1: r1c1 r1c4");
    assert!(messages[2].starts_with("in.txt:5: found 15 cells, expected 16"), "{messages:?}");
    assert_eq!(messages[3], "in.txt:6: the puzzle has more than one solution");

    let run = folder.run(&["count", "--limit", "100", "in.txt"]).exits(1);
    assert_eq!(run.lines(), ["1", "0", "invalid", "unreadable", "100+", "1"]);
}

#[test]
fn no_solution_is_a_count_like_any_other() {
    let run = nonet(&["count", "--puzzle", UNSOLVABLE_SMALL]).exits(0);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("0\n", ""));
}

#[test]
fn a_count_gets_a_plus_on_reaching_the_limit() {
    for (limit, count) in [("0", "288"), ("289", "288"), ("288", "288+"), ("1", "1+")] {
        assert_eq!(
            nonet(&["count", "--limit", limit, "--puzzle", EMPTY_SMALL]).exits(0).lines(),
            [count]
        );
    }
}

#[test]
fn a_large_count_is_the_same_on_any_number_of_threads() {
    // There are 28,200,960 grids of side 6, and 720 ways to fill the first row.
    let text = lines(&[&format!("123456{}", ".".repeat(30))]).repeat(2);
    for (threads, limit, count) in
        [("1", "0", "39168"), ("4", "0", "39168"), ("4", "30000", "30000+")]
    {
        let run =
            pipe(&text, &["count", "-s", "propagate", "--threads", threads, "--limit", limit]);
        assert_eq!(run.exits(0).lines(), [count, count]);
    }
}

#[test]
fn all_lists_each_solution_once() {
    let run = nonet(&["solve", "--all", "--puzzle", EMPTY_SMALL]).exits(0);
    let puzzle: Puzzle = EMPTY_SMALL.parse().unwrap();
    for line in run.lines() {
        puzzle.view().verify(line.parse::<Puzzle>().unwrap().givens()).unwrap();
    }
    assert_eq!((run.lines().len(), run.lines().iter().collect::<HashSet<_>>().len()), (288, 288));

    let text = lines(&[EMPTY_SMALL, UNSOLVABLE_SMALL, SMALL]);
    let limited = pipe(text, &["solve", "--all", "--limit", "3"]).exits(1);
    assert_eq!(limited.lines(), [&run.lines()[..3], &["unsolvable", SMALL_SOLUTION]].concat());
}

#[test]
fn a_time_out_is_a_status_word_and_the_run_goes_on() {
    for threads in ["1", "3"] {
        let args = ["count", "--limit", "0", "--timeout", "300ms", "--threads", threads];
        let run = pipe(lines(&[&empty_classic(), EASY]), &args)
            .exits(1)
            .says("<stdin>:1: the time limit");
        assert_eq!(run.lines(), ["timeout", "1"]);
    }
}

#[test]
fn a_strategy_says_when_it_cannot_handle_a_puzzle() {
    let large = ".".repeat(25 * 25);
    let run = nonet(&["solve", "-s", "simd", "--puzzle", &large, "--puzzle", EASY]);
    assert_eq!(run.exits(1).says("-s auto").lines(), ["unsupported", EASY_SOLUTION]);
}

#[test]
fn a_failing_solver_is_an_error_and_never_unsolvable() {
    let run = nonet(&["solve", "-s", "sat:command=./no-such-solver", "--puzzle", EMPTY_SMALL]);
    assert_eq!(run.exits(1).says("no-such-solver").lines(), ["error"]);
}

#[test]
fn check_names_every_clash_and_does_not_search() {
    let run = pipe(lines(&[UNSOLVABLE_SMALL, "11..........1..."]), &["check"]).exits(1);
    let clashes = "invalid 1 twice in row 1: r1c1 r1c2; 1 twice in column 1: r1c1 r4c1; \
                   1 twice in box 1: r1c1 r1c2";
    assert_eq!(run.says("<stdin>:2: the givens clash").lines(), ["consistent", clashes]);
}
