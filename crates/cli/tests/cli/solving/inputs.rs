use super::*;
use crate::support::{EASY, EASY_SOLUTION, Folder, nonet, pipe};

#[test]
fn files_and_standard_input_are_read_in_the_order_given() {
    let folder = Folder::new();
    folder.write("a.txt", EASY).write("b.txt", lines(&[SMALL, CLASHING_SMALL]));
    let run = folder.pipe(UNSOLVABLE_SMALL, &["solve", "b.txt", "-", "a.txt"]).exits(1);
    let run = run.says("b.txt:2: ").says("<stdin>:1: ");
    assert_eq!(run.lines(), [SMALL_SOLUTION, "invalid", "unsolvable", EASY_SOLUTION]);
}

#[test]
fn a_dataset_is_read_by_name_unless_a_file_has_that_name() {
    let dataset = &nonet::datasets::all()[0];
    let folder = Folder::new();
    assert_eq!(
        folder.run(&["check", dataset.name()]).exits(0).lines().len(),
        dataset.puzzles().count()
    );
    folder.write(dataset.name(), SMALL);
    assert_eq!(folder.run(&["convert", dataset.name()]).exits(0).lines(), [SMALL]);
}

#[test]
fn a_missing_input_stops_the_command_before_it_prints() {
    let folder = Folder::new();
    let run = folder.write("a.txt", SMALL).run(&["solve", "a.txt", "b.txt"]).exits(2);
    let run = run.says("no file or dataset b.txt").says(nonet::datasets::all()[0].name());
    assert_eq!(run.stdout, "");
}

#[test]
fn a_command_that_cannot_run_says_what_to_do() {
    nonet(&["solve", EASY]).exits(2).says("--puzzle");
    nonet(&["solve", "."]).exits(2).says("is a folder");
    nonet(&["solve", "-s", "quick", "--puzzle", SMALL]).exits(2).says("propagate").says("dlx");
    nonet(&["solve", "-s", "propagate:rules=all", "--puzzle", SMALL]).exits(2).says("naked");
    nonet(&["solve", "--timeout", "soon"]).exits(2).says("500ms");
    nonet(&["solve", "--threads", "99999999"]).exits(2).says("from 1 to");
    nonet(&["solve", "--format", "pdf"]).exits(2).says("numbers");
    nonet(&["solve", "--unique", "--all"]).exits(2).says("cannot be used with");
}

#[test]
fn an_input_with_no_puzzle_is_an_error() {
    for text in ["", "# only a comment\n"] {
        let run =
            pipe(text, &["solve", "--format", "csv"]).exits(2).says("<stdin>").says("no puzzle");
        assert_eq!(run.stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn control_characters_stay_off_standard_error() {
    let folder = Folder::new();
    folder.write("a\x1b[2J.txt", lines(&[SMALL, CLASHING_SMALL, &SMALL.replace('.', "\x07")]));
    for name in ["a\x1b[2J.txt", "missing\x1b[2J"] {
        let run = folder.run(&["solve", name]).says(r"\u{1b}[2J");
        assert!(!run.stderr.contains(['\x1b', '\x07']), "{run:?}");
    }
}
