//! An output file is replaced only by a complete one.

use super::*;
use crate::support::{EASY, EASY_SOLUTION, Folder, Run};
use std::fs::{self, File, OpenOptions, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::{thread, time::Duration};

#[test]
fn the_output_may_name_the_input() {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[EASY]).repeat(5000));
    fs::set_permissions(folder.path("in.txt"), Permissions::from_mode(0o640)).unwrap();
    assert_eq!(folder.run(&["solve", "in.txt", "-o", "./in.txt"]).exits(0).stdout, "");
    assert!(folder.read("in.txt") == lines(&[EASY_SOLUTION]).repeat(5000));
    assert_eq!(fs::metadata(folder.path("in.txt")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.names(), ["in.txt", "in.txt.old"]);
}

#[test]
fn appending_to_an_input_is_refused() {
    let folder = Folder::new();
    let file = OpenOptions::new().append(true).open(folder.write("in.txt", SMALL).path("in.txt"));
    let output = folder.command(&["solve", "in.txt"]).stdout(file.unwrap()).output();
    Run::from(output.unwrap()).exits(2).says("-o");
    assert_eq!(folder.read("in.txt"), SMALL);
}

#[test]
fn a_failed_run_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("good.txt", SMALL).write("empty.txt", "").write("out.txt", "old");
    folder.run(&["solve", "good.txt", "empty.txt", "-o", "out.txt"]).exits(2).says("empty.txt");
    assert_eq!((folder.read("out.txt").as_str(), folder.names().len()), ("old", 3));
    folder
        .run(&["solve", "good.txt", "-o", "nowhere/out.txt"])
        .exits(2)
        .says("cannot write nowhere/out.txt");
    folder.run(&["solve", "good.txt", "-o", "."]).exits(2).says("cannot write .");
}

#[test]
fn a_full_disk_is_an_error_and_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[EASY]).repeat(100)).write("out.txt", "old");
    // A limit on the size of files makes writes fail part of the way, as a full disk does.
    let script = r#"trap "" XFSZ; ulimit -f 2; exec "$0" solve in.txt -o out.txt"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_nonet")]).current_dir(folder.path(""));
    Run::from(shell.output().unwrap()).exits(2).says("cannot write out.txt");
    assert_eq!((folder.read("out.txt").as_str(), folder.names().len()), ("old", 2));

    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = folder.command(&["count", "in.txt"]).stdout(full).output();
    Run::from(output.unwrap()).exits(2).says("cannot write standard output");
}

#[test]
fn a_link_is_kept_and_its_target_replaced() {
    let folder = Folder::new();
    folder.write("old.txt", "old");
    for (link, target) in [("link", "old.txt"), ("dangling", "new.txt")] {
        symlink(target, folder.path(link)).unwrap();
        folder.run(&["solve", "--puzzle", SMALL, "-o", link]).exits(0);
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(target), lines(&[SMALL_SOLUTION]));
    }
    symlink("loop", folder.path("loop")).unwrap();
    folder.run(&["solve", "--puzzle", SMALL, "-o", "loop"]).exits(2).says("cannot write loop");
}

#[test]
fn a_name_for_standard_output_writes_to_it() {
    let folder = Folder::new();
    for name in ["-", "/dev/stdout", "/dev/fd/1"] {
        let args = ["solve", "--puzzle", SMALL, "-o", name];
        assert_eq!(folder.run(&args).exits(0).lines(), [SMALL_SOLUTION]);
        let log = OpenOptions::new().append(true).open(folder.write("log", "old\n").path("log"));
        Run::from(folder.command(&args).stdout(log.unwrap()).output().unwrap()).exits(0);
        assert_eq!(folder.read("log"), lines(&["old", SMALL_SOLUTION]));
    }
}

#[test]
fn a_named_pipe_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let pipe = folder.path("pipe");
    let reader = thread::spawn(move || fs::read_to_string(pipe).unwrap());
    folder.run(&["solve", "--puzzle", SMALL, "-o", "pipe"]).exits(0);
    assert!(!folder.path("pipe").is_file());
    assert_eq!(reader.join().unwrap(), lines(&[SMALL_SOLUTION]));
}

#[test]
fn an_interrupt_leaves_the_old_file_and_nothing_else() {
    // In the middle of a search, and while waiting for input.
    for (input, signal) in [(empty_classic(), 2), (SMALL.to_owned(), 2), (empty_classic(), 15)] {
        let folder = Folder::new();
        folder.write("out.txt", "old");
        let mut child =
            folder.command(&["count", "--limit", "0", "-o", "out.txt"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(lines(&[&input]).as_bytes()).unwrap();
        while folder.names().len() < 2 {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(20));
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), output.stderr), (Some(signal), vec![]));
        assert_eq!((folder.read("out.txt").as_str(), folder.names().len()), ("old", 1));
    }
}
