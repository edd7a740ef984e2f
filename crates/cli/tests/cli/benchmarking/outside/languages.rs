//! Solvers in C and Python, whose arguments choose their habits, and qqwing.

use super::*;
use std::process::Command;

#[test]
#[ignore = "needs cc"]
fn c_solvers() {
    let folder = with_mixed_puzzles();
    folder.write("solver.c", include_str!("solver.c"));
    let mut compile = Command::new("cc");
    compile.args(words("-O2 -o solver solver.c")).current_dir(folder.path(""));
    assert!(compile.status().unwrap().success());
    for (arguments, habits) in [
        ("line flush", "output=lines answers=at-once"),
        ("line", "output=lines answers=to-terminal"),
        ("line banner totals", "output=symbols answers=to-terminal"),
        ("line zeros prompt flush echo", "blank=0 answers=at-once"),
        ("numbers frame time", "input=spaced-grid blank=0"),
        ("numbers count frame", "header=count"),
        ("rows frame labels colour crlf flush", "input=grid row-gap=1"),
        ("rows zeros once frame echo status", "puzzles=one"),
        ("numbers frame endless flush", "answers=at-once"),
        ("line frame endless", "answers=to-terminal"),
        ("line frame every flush", "puzzles=many"),
        ("rows frame file {file}", "via=file puzzles=many"),
        ("numbers frame once file {file}", "via=file puzzles=one"),
        ("line zeros time argument {puzzle}", "via=argument blank=0"),
    ] {
        assert_ranked(&folder, &format!("./solver {arguments}"), habits);
    }
    let unique = ["--external-unique", "y=./solver line frame every"];
    bench(&folder, "./solver line", &unique).exits(0);
    assert_eq!(statuses(&folder), format!("{MIXED}ussuusmssu"));
}

#[test]
#[ignore = "needs python3"]
fn python_solvers() {
    let folder = with_mixed_puzzles();
    folder.write("solver.py", include_str!("solver.py"));
    for (arguments, habits) in [
        ("prompts lists", "input=grid answers=at-once"),
        ("blocks numpy", "separator=empty-line answers=buffered"),
        ("json scalars", "input=json cell-gap=2"),
        ("underscores beside", "blank=_ output=cells"),
        ("euler floats", "input=titled-grid"),
    ] {
        assert_ranked(&folder, &format!("python3 -S solver.py {arguments}"), habits);
    }
}

#[test]
#[ignore = "needs qqwing"]
fn qqwing_in_each_of_its_styles() {
    for flags in
        ["", "--stats", "--stats --timer --puzzle", "--csv --stats", "--compact --instructions"]
    {
        assert_ranked(&with_mixed_puzzles(), &format!("qqwing --solve {flags}"), "answers=at-once");
    }
}
