use super::*;
use crate::support::{Run, nonet};

fn count_empty(flags: &[&str]) -> Run {
    nonet(&[&["count", "--puzzle", EMPTY_SMALL], flags].concat())
}

#[test]
fn boxes_rules_and_regions_change_the_count() {
    // Boxes or regions that repeat the rows leave the 576 Latin squares.
    assert_eq!(count_empty(&["--box", "1x4"]).exits(0).lines(), ["576"]);
    assert_eq!(count_empty(&["--regions", "aaaabbbbccccdddd"]).exits(0).lines(), ["576"]);
    assert_eq!(count_empty(&["--rules", "x"]).exits(0).lines(), ["48"]);
    assert_eq!(count_empty(&["--rules", "windoku"]).exits(0).lines(), ["168"]);
    assert_eq!(
        count_empty(&["--rules", "x,windoku"]),
        count_empty(&["--rules", "windoku", "--rules", "x"])
    );
}

#[test]
fn check_follows_the_rules() {
    let run = nonet(&["check", "--rules", "x", "--puzzle", "1..............1"]).exits(1);
    assert_eq!(run.lines(), ["invalid 1 twice in diagonal 1: r1c1 r4c4"]);
}

#[test]
fn an_impossible_layout_is_named() {
    for (flags, cause) in [
        (["--box", "3x1"], "do not tile"),
        (["--box", "square"], "HEIGHTxWIDTH"),
        (["--regions", "aaaaabbbccccdddd"], "has 5 cells"),
        (["--rules", "killer"], "x, windoku"),
    ] {
        assert_ne!(count_empty(&flags).says(cause).status, Some(0));
    }
}

#[test]
fn convert_warns_once_of_what_a_format_loses() {
    let convert = |format| {
        nonet(&[
            "convert", "--rules", "x", "--format", format, "--puzzle", SMALL, "--puzzle", SMALL,
        ])
    };
    let run = convert("line").exits(0).says("the line format loses the rules");
    assert_eq!((run.lines(), run.stderr.lines().count()), (vec![SMALL, SMALL], 1));
    assert_eq!(convert("json").exits(0).stderr, "");
}
