//! No output overwrites another, or a benchmark's results, and each is what its name says.

use super::{FIXTURE, save};
use crate::support::{Folder, Run};
use std::fs::{self, File};
use std::os::unix::fs::symlink;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').map(|word| if word == "RUN" { FIXTURE } else { word }).collect()
}

fn append_to(folder: &Folder, name: &str, args: &[&str]) -> Run {
    let file = File::options().append(true).open(folder.path(name)).unwrap();
    folder.command(args).stdout(file).output().unwrap().into()
}

#[test]
fn two_names_for_one_file_are_refused() {
    let folder = Folder::new();
    fs::create_dir(folder.write("old", "old").path("d")).unwrap();
    fs::hard_link(folder.path("old"), folder.path("hard")).unwrap();
    for (link, target) in [("soft", "old"), ("dangling", "new"), ("here", ".")] {
        symlink(target, folder.path(link)).unwrap();
    }
    let before = folder.names();
    let new = ["new", "./new", "d/../new", "here/new", "dangling"].map(|name| ("new", name));
    let old = ["d/../old", "soft", "hard"].map(|name| ("old", name));
    for (one, other) in new.into_iter().chain(old) {
        for line in [
            format!("audit famous --clean {other} -o {one}"),
            format!("report RUN --html {one} --svg {other}"),
            format!("report RUN --svg {one} -o {other}"),
        ] {
            folder.run(&words(&line)).exits(2).says("two outputs go to");
        }
    }
    for line in ["audit famous --clean hard", "report RUN --html soft"] {
        append_to(&folder, "old", &words(line)).exits(2).says("two outputs go to");
    }
    assert_eq!((folder.names(), folder.read("old").as_str()), (before, "old"));

    folder.run(&words("report RUN --html new --svg d/new")).exits(0);
    folder.run(&words("report RUN --html /dev/null -o /dev/null")).exits(0);
}

#[test]
fn results_in_use_are_not_replaced() {
    let folder = Folder::new();
    save(&folder, "done", |_| {});
    save(&folder, "running", |results| results.run.complete = false);
    fs::remove_file(folder.path("running/puzzles.csv")).unwrap();
    let summary = folder.read("done/summary.csv");
    for line in [
        "report done --svg running/../done/summary.csv",
        "compare RUN done -o done/summary.csv",
        "solve famous -o running/summary.csv",
        "generate -o running/puzzles.csv",
    ] {
        folder.run(&words(line)).exits(2).says("holds the results");
    }
    append_to(&folder, "done/summary.csv", &["report", "done"]).exits(2).says("holds the results");
    assert_eq!(folder.read("done/summary.csv"), summary);
    assert_eq!(folder.read("running/summary.csv"), summary);
    folder.run(&words("report running -o running/tables.txt")).exits(0);
}

#[test]
fn a_name_picks_the_format_unless_a_flag_does() {
    let folder = Folder::new();
    for (command, name, flag) in [
        ("report RUN", "a.txt", ""),
        ("report RUN", "a.MD", " --markdown"),
        ("report RUN", "a.tex", " --latex"),
        ("report RUN", "a.csv", " --csv"),
        ("report RUN", "a.html", " --html -"),
        ("report RUN --chart latency --panel", "a.svg", " --svg -"),
        ("report RUN --latex", "b.md", ""),
        ("compare RUN RUN", "c.md", " --markdown"),
    ] {
        let run = |rest: &str| folder.run(&words(&format!("{command}{rest}"))).exits(0).stdout;
        assert_eq!(run(&format!(" -o {name}")), "");
        assert_eq!(folder.read(name), run(flag), "{name}");
    }
}

#[test]
fn a_name_that_promises_what_cannot_be_written_is_refused() {
    let folder = Folder::new();
    for line in [
        "report RUN -o a.json",
        "report RUN --csv -o a.xlsx",
        "report RUN --html a.html --svg a.png",
        "report RUN --html a.pdf",
        "compare RUN RUN -o a.csv",
        "compare RUN RUN -o a.html.gz",
    ] {
        folder.run(&words(line)).exits(2).says("cannot write a.");
    }
    folder.run(&words("report RUN --by-dataset -o a.csv")).exits(2).says("--by-dataset");
    assert_eq!(folder.names(), [""; 0]);
}
