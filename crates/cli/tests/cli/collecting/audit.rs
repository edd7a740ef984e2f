use super::{run, words};
use crate::support::{EASY, EASY_SOLUTION, Folder, Run, nonet, pipe, shared};
use std::collections::HashSet;

/// The number on the report's line for `name`.
#[track_caller]
fn counted(report: &Run, name: &str) -> usize {
    let count = |line: &str| line.strip_prefix(name)?.trim().parse().ok();
    report.stdout.lines().find_map(count).unwrap()
}

fn shuffled(puzzle: &str) -> String {
    pipe(puzzle, &["shuffle"]).stdout.trim().to_owned()
}

#[test]
fn finds_a_planted_fault_of_every_kind() {
    let famous = run("convert famous");
    let famous = famous.lines();
    let lines = [
        famous[0].to_owned(),
        famous[1].to_owned(),
        "nonsense".to_owned(),
        famous[0].replacen('.', "1", 1),
        famous[0].replacen('.', "2", 1),
        famous[0].replacen('1', ".", 1),
        famous[0].replace('.', "0"),
        shuffled(famous[1]),
        famous[2].to_owned(),
    ];
    let folder = Folder::new();
    folder.write("in.txt", lines.join("\n")).write("other.txt", shuffled(famous[2]));
    let report = folder
        .run(&words("audit in.txt --against other.txt --clean clean.txt"))
        .exits(1)
        .says("in.txt:3: unreadable")
        .says("in.txt:4: invalid")
        .says("in.txt:5: unsolvable")
        .says("in.txt:6: multiple")
        .says("in.txt:7: exact duplicate: the same as in.txt:1")
        .says("in.txt:8: equivalent duplicate: equivalent to in.txt:2")
        .says("in.txt:9: overlap: equivalent to other.txt:1");
    for fault in [
        "unreadable",
        "invalid",
        "unsolvable",
        "multiple",
        "exact duplicate",
        "equivalent duplicate",
        "overlap",
    ] {
        assert_eq!(counted(&report, fault), 1, "{fault}");
    }
    assert_eq!((counted(&report, "puzzles"), counted(&report, "clean")), (9, 2));
    assert!(report.stdout.contains("\n    21         3  ####"), "{}", report.stdout);
    assert_eq!(folder.read("clean.txt"), format!("{}\n{}\n", famous[0], famous[1]));
    folder.run(&words("audit clean.txt --against other.txt")).exits(0);
}

#[test]
fn a_sound_copy_stands_in_for_one_with_a_wrong_solution() {
    let (folder, wrong) = (Folder::new(), EASY_SOLUTION.replacen("48", "84", 1));
    let rows = format!("1,{EASY},{wrong}\n2,{EASY},{EASY_SOLUTION}\n3,{EASY},{EASY_SOLUTION}\n");
    folder.write("in.csv", format!("id,puzzle,solution\n{rows}"));
    let report =
        folder.run(&words("audit in.csv --clean out")).exits(1).says("in.csv:2: wrong solution");
    assert_eq!(
        ["wrong solution", "exact duplicate", "clean"].map(|name| counted(&report, name)),
        [1, 2, 1]
    );
    assert_eq!(folder.read("out"), format!("id,puzzle,solution\n2,{EASY},{EASY_SOLUTION}\n"));
}

#[test]
fn text_in_the_place_of_a_solution_is_a_fault_but_an_empty_field_is_not() {
    let table =
        |last: &str| format!("puzzle,solution\n{EASY},{EASY_SOLUTION}\n12.43..22.4141.3,{last}\n");
    pipe(table("error"), &["audit"])
        .exits(1)
        .says(":3: wrong solution: the stored solution is not a grid");
    pipe(table(""), &["audit"]).exits(0);
}

#[test]
fn cleaning_keeps_pencil_marks() {
    let places = |given: char| {
        ('1'..='9').map(move |digit| if given == '0' || given == digit { digit } else { '.' })
    };
    let marks: String = EASY.chars().flat_map(places).collect();
    let folder = Folder::new();
    let report = folder
        .write("in", marks.replacen('1', ".", 1))
        .run(&words("audit in --clean out"))
        .exits(0);
    assert_eq!(report.stderr, "");
    assert_eq!(counted(&folder.run(&words("audit in out")), "exact duplicate"), 1);
}

#[test]
fn finds_equivalents_at_other_sizes() {
    let report =
        pipe(run("shuffle 16x16 --count 2").stdout, &words("audit --against 16x16")).exits(1);
    assert_eq!(["equivalent duplicate", "overlap"].map(|name| counted(&report, name)), [50, 100]);
}

#[test]
fn a_puzzle_that_was_not_searched_is_not_clean() {
    let report = run(&format!("audit -s simd --puzzle {}", ".".repeat(25 * 25))).exits(1);
    assert_eq!((counted(&report, "undecided"), counted(&report, "clean")), (1, 0));
}

#[test]
fn no_output_is_written_over_another() {
    let folder = Folder::new();
    folder.write("a", EASY).write("b", EASY);
    for flags in ["--clean c -o ./c", "--clean -"] {
        folder.run(&words(&format!("audit a {flags}"))).exits(2).says("two outputs go to");
    }
    folder.run(&words("audit --against -")).exits(2).says("only once");
    assert_eq!(folder.names(), ["a", "b"]);
    assert_eq!([folder.read("a"), folder.read("b")], [EASY; 2]);
}

#[test]
#[ignore = "needs ../shared"]
fn finds_the_repeated_lines_of_a_real_collection() {
    let file = shared("corpus/9x9/serg.txt");
    let text = std::fs::read_to_string(&file).unwrap();
    let different: HashSet<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
    let report = nonet(&["audit", &file]).exits(1);
    assert!(different.len() < 10_000);
    assert_eq!(counted(&report, "exact duplicate"), 10_000 - different.len());
    assert_eq!(counted(&report, "multiple"), 10_000);
}
