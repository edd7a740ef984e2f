//! `bench` and `merge` lose nothing that is in the result folder.

use super::*;
use std::fs;

#[test]
fn force_never_replaces_an_input_or_any_file_that_is_not_a_result() {
    let (folder, text) = (Folder::new(), format!("puzzle\n{UNIQUE}\n"));
    folder.write("puzzles.csv", &text);
    folder.run(&words("bench puzzles.csv --out . --force")).exits(2).says("is an input");
    for flag in [" --force", " --resume", ""] {
        let run = folder.run(&words(&format!("bench famous --out .{flag}")));
        run.exits(2).says("puzzles.csv is not a benchmark result");
    }
    assert_eq!((folder.names(), folder.read("puzzles.csv")), (vec!["puzzles.csv".into()], text));
}

#[test]
fn runs_that_start_together_each_get_a_folder() {
    let folder = Folder::new();
    let start = |_| folder.command(&words("bench famous -s dlx --max-time 20ms")).spawn().unwrap();
    for child in (0..6).map(start).collect::<Vec<_>>() {
        crate::support::Run::from(child.wait_with_output().unwrap()).exits(0);
    }
    for number in 1..=6 {
        assert_eq!(run_json(&folder, &format!("nonet-results/run-{number}"))["complete"], true);
    }
}

#[test]
fn merge_respects_the_lock_of_a_running_benchmark() {
    let folder = Folder::new();
    folder.run(&words("bench famous -s dlx --max-time 5ms --shard 1/1 --out s")).exits(0);
    fs::create_dir(folder.path("m")).unwrap();
    let lock = fs::File::create(folder.path("m/.nonet-lock")).unwrap();
    lock.lock().unwrap();
    folder.run(&words("merge s --out m --force")).exits(2).says("another benchmark is writing");
    lock.unlock().unwrap();
    folder.run(&words("merge s --out m --force")).exits(0);
    drop(lock);
    assert_eq!(fs::read_dir(folder.path("m")).unwrap().count(), 3, "the lock's file is gone");
}

#[test]
fn an_emptied_or_cut_file_is_named() {
    for (file, cause) in [("s/puzzles.csv", "it is empty"), ("s/summary.csv", "it is cut short")] {
        let folder = Folder::new();
        folder.run(&words("bench famous -s dlx --max-time 50ms --shard 1/1 --out s")).exits(0);
        let text = folder.read(file);
        folder.write(file, if cause == "it is empty" { "" } else { &text[..text.len() - 2] });
        for command in ["bench --resume --out s", "merge s --out m"] {
            folder.run(&words(command)).exits(2).says(&format!(".csv is damaged: {cause}"));
        }
        assert_eq!(folder.names(), ["s"]);
    }
}
