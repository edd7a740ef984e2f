//! An output may replace an input, which is then kept as `NAME.old`.

use super::*;
use crate::support::{EASY, EASY_SOLUTION, Folder, Run};
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::io::Write;

/// Runs `command` on a file `in` that holds `text`, and writes to that file.
fn in_place(command: &str, text: impl AsRef<[u8]>) -> (Folder, Run) {
    let folder = Folder::new();
    let args: Vec<&str> = command.split(' ').chain(["in", "-o", "in"]).collect();
    let run = folder.write("in", text).run(&args);
    (folder, run)
}

fn table() -> String {
    format!("id,puzzle,solution,rating\n=a,{EASY},{EASY_SOLUTION},1.50\nb,{EASY},,\"so, so\"\n")
}

#[test]
fn every_command_keeps_the_input_that_it_replaces() {
    let commands = ["convert", "solve", "count", "check", "rate", "explain", "minimize", "shuffle"];
    let others =
        ["canon", "export --to sql", "convert --format csv", "convert --format svg", "audit"];
    for command in commands.into_iter().chain(others) {
        let (folder, run) = in_place(command, table());
        run.says("the old file is kept as in.old");
        assert_eq!(folder.read("in.old"), table(), "{command}");
        assert_eq!(folder.names(), ["in", "in.old"]);
    }
    let folder = Folder::new();
    folder.write("in", lines(&[EASY, EASY])).run(&["audit", "in", "--clean", "in"]).exits(1);
    assert_eq!((folder.read("in"), folder.read("in.old")), (lines(&[EASY]), lines(&[EASY, EASY])));
}

#[test]
fn a_file_that_comes_through_a_pipe_is_kept_too() {
    let dataset = |name| nonet::datasets::find(name).unwrap().text();
    // Longer than the part of a pipe that is remembered.
    let (text, other) = (dataset("easy").repeat(3), dataset("minimal").repeat(3));
    let mut sorted: Vec<&str> = text.lines().collect();
    sorted.sort_unstable();
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    for (file, piped) in [
        (text.as_bytes(), text.clone().into_bytes()),
        (text.as_bytes(), lines(&sorted).into_bytes()),
        (text.as_bytes(), lines(&sorted[7..8]).into_bytes()),
        (text.as_bytes(), (other + &text).into_bytes()),
        (SMALL.as_bytes(), SMALL.into()),
        (&packed, packed.clone()),
        (&packed, text.clone().into_bytes()),
    ] {
        let folder = Folder::new();
        folder.write("in", file).pipe(piped, &["check", "-o", "in"]).exits(0).says("in.old");
        assert!(fs::read(folder.path("in.old")).unwrap() == file);
    }
}

#[test]
fn a_file_that_is_no_input_is_just_replaced() {
    let folder = Folder::new();
    for puzzle in [SMALL, EASY, EASY] {
        folder.pipe(lines(&[puzzle]), &["solve", "-o", "out"]).exits(0);
    }
    for puzzle in [SMALL, EASY] {
        folder.pipe(format!("id,puzzle\n1,{puzzle}\n"), &["convert", "-o", "out.csv"]).exits(0);
    }
    assert_eq!(folder.names(), ["out", "out.csv"]);
}

#[test]
fn the_copy_replaces_nothing_however_the_input_is_named() {
    let folder = Folder::new();
    folder.write("in.old", "older").write("other", SMALL).write("in", table());
    let mut command = folder.command(&["count", "-o", "in"]);
    let run = Run::from(command.stdin(File::open(folder.path("in")).unwrap()).output().unwrap());
    run.exits(0).says("kept as in.old.2");
    let run = folder.write("in", EASY).run(&["convert", "other", "in", "-o", "./in"]);
    run.exits(0).says("in.old.3");
    assert_eq!((folder.read("in.old").as_str(), folder.read("in.old.2")), ("older", table()));
}

#[cfg(unix)]
#[test]
fn the_target_of_a_link_is_what_is_kept() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("in", folder.write("in", SMALL).path("link")).unwrap();
    folder.run(&["solve", "in", "-o", "link"]).exits(0).says("in.old");
    assert_eq!(folder.read("link"), lines(&[SMALL_SOLUTION]));
    assert_eq!(folder.read("in.old"), SMALL);
}

#[cfg(target_os = "linux")]
#[test]
fn an_input_that_cannot_be_kept_is_not_replaced() {
    // No longer name is allowed.
    let (folder, name) = (Folder::new(), "a".repeat(255));
    folder.write(&name, SMALL).run(&["solve", &name, "-o", &name]).exits(2).says("no copy");
    assert_eq!((folder.read(&name).as_str(), folder.names().len()), (SMALL, 1));
}

#[test]
fn a_file_is_kept_if_no_puzzle_gets_a_result() {
    let empty = ".".repeat(16);
    let no_result: [&[&str]; 3] = [
        &["minimize", "--puzzle", &empty],
        &["solve", "--puzzle", "11..............", "--format", "svg"],
        &["convert", "samurai", "--format", "sudokupad"],
    ];
    for command in no_result {
        let (folder, command) = (Folder::new(), [command, &["-o", "out"]].concat());
        folder.run(&command).exits(1);
        assert_eq!(folder.names(), ["out"]);
        folder.write("out", "mine").run(&command).exits(1).says("out got no result");
        assert_eq!(folder.read("out.old"), "mine");
    }
    let folder = Folder::new();
    let some = ["minimize", "--puzzle", &empty, "--puzzle", SMALL, "-o", "out"];
    folder.write("out", "mine").run(&some).exits(1);
    assert_eq!(folder.names(), ["out"]);
}
