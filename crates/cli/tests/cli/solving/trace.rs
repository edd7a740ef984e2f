//! `nonet trace` and `nonet solve --stats`.

use super::{CLASHING_SMALL, SMALL, SMALL_SOLUTION, UNSOLVABLE_SMALL};
use crate::support::{Folder, nonet};
use serde_json::Value;

const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

fn objects(args: &[&str]) -> Vec<Value> {
    let run = nonet(&[args, &["--format", "json", "--puzzle", ESCARGOT]].concat()).exits(0);
    run.lines().iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_steps_are_those_that_the_counters_count() {
    for strategy in ["backtrack:cells=fewest", "propagate", "propagate:rules=naked", "dlx"] {
        let steps = objects(&["trace", "-s", strategy]);
        let count = |kind: &str| steps.iter().filter(|step| step["kind"] == kind).count();
        let stats = &objects(&["solve", "--stats", "-s", strategy])[0];
        assert!(count("guess") > 0, "{strategy}");
        assert_eq!(stats["guesses"], count("guess"), "{strategy}");
        assert_eq!(stats["backtracks"], count("dead end"), "{strategy}");
        assert_eq!((count("solution"), &steps.last().unwrap()["status"]), (1, &"solved".into()));
    }
}

#[test]
fn a_picture_has_a_mark_for_each_end_and_names_stay_text() {
    let folder = Folder::new();
    folder.write("a&b.txt", ESCARGOT);
    folder.run(&["trace", "--limit", "2", "a&b.txt", "-o", "tree.svg"]).exits(0);
    let picture = folder.read("tree.svg");
    let steps = objects(&["trace", "--limit", "2"]);
    let dead_ends = steps.iter().filter(|step| step["kind"] == "dead end").count();
    assert_eq!(picture.matches(">no ").count(), dead_ends);
    assert_eq!(picture.matches(">solution<").count(), 1);
    assert!(picture.contains("a&amp;b.txt:1") && !picture.contains("a&b"));
}

#[test]
fn a_long_search_is_cut_short_and_says_so() {
    let run = nonet(&["trace", "-s", "backtrack", "--max-steps", "5", "--puzzle", ESCARGOT]);
    assert_eq!(run.lines().iter().filter(|line| !line.is_empty()).count(), 5 + 1);
    assert!(run.stdout.contains("cut short after 5 steps"));

    let line = "trace -s backtrack --max-steps 1000000 --limit 2 --format svg --puzzle";
    let run = nonet(&[&Vec::from_iter(line.split(' '))[..], &[ESCARGOT]].concat());
    assert!(run.stdout.contains("the first 1000 branches"));
}

#[test]
fn what_cannot_be_traced_is_named() {
    nonet(&["trace", "-s", "simd", "--puzzle", SMALL]).exits(2).says("backtrack, propagate, dlx");
    nonet(&["trace", "--puzzle", CLASHING_SMALL]).exits(1).says("the givens clash");
    let run = nonet(&["trace", "--puzzle", UNSOLVABLE_SMALL]).exits(0);
    assert!(run.stdout.contains("no candidate in r1c3"), "{run:#?}");
}

#[test]
fn a_solution_with_its_counters_reads_back_as_the_solution() {
    let run = nonet(&["solve", "--stats", "-s", "dlx", "--puzzle", SMALL]).exits(0);
    assert_eq!(run.lines(), [format!("{SMALL_SOLUTION} # guesses=0 backtracks=0")]);
    assert_eq!(crate::support::pipe(&run.stdout, &["solve"]).lines(), [SMALL_SOLUTION]);
}

#[test]
fn the_board_takes_back_what_rests_on_a_failed_guess() {
    let solution = &objects(&["solve"])[0]["solution"];
    for strategy in ["propagate", "dlx", "backtrack:cells=fewest"] {
        let steps = objects(&["trace", "--board", "-s", strategy]);
        assert_eq!(steps[0]["board"].as_str().unwrap(), ESCARGOT.replace('0', "."));
        assert_eq!(&steps[steps.len() - 2]["board"], solution, "{strategy}");
        for step in steps.iter().filter(|step| step["kind"] == "place") {
            let [row, column] = [0, 1].map(|at| step["cell"][at].as_u64().unwrap() as usize - 1);
            assert_eq!(
                step["board"].as_str().unwrap().as_bytes()[9 * row + column],
                b'.',
                "{step}"
            );
        }
    }
}
