//! Large grids, and a strategy that finds solutions only.

use super::{SMALL, SMALL_SOLUTION, UNSOLVABLE_SMALL};
use crate::support::{Folder, nonet};

#[test]
fn a_local_search_solves_and_makes_no_other_claim() {
    let run = |command: &[&str], puzzle| {
        nonet(&[command, &["-s", "anneal", "--puzzle", puzzle]].concat())
    };
    assert_eq!(run(&["solve"], SMALL).exits(0).lines(), [SMALL_SOLUTION]);
    for command in [&["count"][..], &["solve", "--unique"], &["solve", "--all"]] {
        assert_eq!(run(command, SMALL).exits(1).says("solutions only").lines(), ["unsupported"]);
    }
    for command in [&["solve"][..], &["count", "--limit", "1"]] {
        run(command, UNSOLVABLE_SMALL).exits(1).says("cannot prove that there is none");
    }
}

#[test]
fn bench_times_a_local_search_to_the_first_solution() {
    let rows = |flags: &[&str]| {
        let folder = Folder::new();
        let line = ["bench", "--puzzle", SMALL, "--repeats", "1", "--threads", "1", "--out", "."];
        let run = folder.run(&[&line, flags].concat()).exits(0);
        (folder.read("summary.csv"), run.stderr.contains("ranked apart"))
    };
    let (both, warns) = rows(&["-s", "dlx,anneal"]);
    assert!(warns && both.contains(",anneal,1,1,") && both.contains(",dlx,1,2,"), "{both}");
    assert!(!rows(&[]).0.contains("anneal"));
    assert!(matches!(rows(&["--limit", "1"]), (all, false) if all.contains("anneal")));
}

#[test]
fn a_hard_large_grid_gets_a_right_answer_on_any_number_of_threads() {
    let lines = nonet::datasets::find("49x49").unwrap().text().lines();
    let blanks = |line: &&str| line.split(',').filter(|cell| *cell == "0").count();
    let mut lines = Vec::from_iter(lines);
    lines.sort_by_key(blanks);
    let puzzle: nonet::Puzzle = lines[3].parse().unwrap();
    for threads in ["1", "3"] {
        let solved = nonet(&["solve", "--puzzle", lines[3], "--threads", threads]).exits(0);
        let grid: nonet::Puzzle = solved.stdout.trim().parse().unwrap();
        assert_eq!(puzzle.view().verify(grid.givens()), Ok(()));
    }
}
