//! Folders as datasets, and columns that are carried into the results.

use super::*;
use std::fs;

const QUICK: &str = "-s dlx --threads 1 --repeats 1";

#[test]
fn a_folder_is_one_dataset_and_each_row_names_its_file() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("set/more")).unwrap();
    folder.write("set/b.txt", format!("{UNIQUE}\n{SOLUTION}\n")).write("set/a.sdm", UNIQUE);
    folder.write("set/more/c.txt", UNIQUE).write("set/README", "Mine").write("set/.notes", "x");
    // The second run finds the first one's results inside the folder.
    for _ in 0..2 {
        folder.run(&words(&format!("bench set/ {QUICK} --out set/run --force"))).exits(0);
        assert_eq!(columns(&folder, "set/run/summary.csv", "dataset puzzles"), ["set 4"]);
    }
    let rows = columns(&folder, "set/run/puzzles.csv", "index input_file line");
    let nested = format!("4 more{}c.txt 1", std::path::MAIN_SEPARATOR);
    assert_eq!(rows, ["1 a.sdm 1", "2 b.txt 1", "3 b.txt 2", &nested]);

    folder.write("set/broken.txt", "Not a puzzle\n");
    folder.run(&words(&format!("bench set {QUICK} --out run"))).exits(1).says("broken.txt");
    assert_eq!(columns(&folder, "run/puzzles.csv", "index"), ["1", "2", "3", "5"]);
}

#[test]
fn a_folder_without_puzzles_is_refused_and_an_embedded_name_still_wins() {
    let folder = Folder::new();
    fs::create_dir(folder.path("famous")).unwrap();
    folder.run(&words("bench ./famous")).exits(2).says("holds no puzzle file");
    folder.write("famous/notes.txt", "Not a puzzle\n");
    folder.run(&words("bench ./famous")).exits(2).says("holds no puzzle file");
    folder.run(&words(&format!("bench famous {QUICK} --max-time 5ms --out run"))).exits(0);
    assert_eq!(columns(&folder, "run/summary.csv", "puzzles"), ["6"]);
}

#[test]
fn carried_columns_reach_the_rows_through_shards_and_a_resume() {
    let folder = Folder::new();
    folder.write(
        "a.csv",
        format!("id,puzzle,Rating,status\np1,{UNIQUE},2.5,new\n=p2,{UNIQUE},,old\n"),
    );
    folder.write("b.txt", UNIQUE);
    for shard in [1, 2] {
        let rest = format!("--carry rating,id,status --shard {shard}/2 --out s{shard}");
        folder.run(&words(&format!("bench a.csv b.txt {QUICK} {rest}"))).exits(0);
    }
    folder.run(&words("bench --resume --out s1")).exits(0);
    folder.run(&words("merge s1 s2 --out all")).exits(0);
    let rows = columns(&folder, "all/puzzles.csv", "dataset status rating id input_status");
    assert_eq!(rows, ["a solved 2.5 p1 new", "a solved  '=p2 old", "b solved   "]);

    let without = format!("bench a.csv b.txt {QUICK} --shard 1/2 --out s1 --resume");
    folder.run(&words(&without)).exits(2).says("carried columns");
    let misspelled = folder.run(&words("bench a.csv --carry id,level")).exits(2);
    misspelled.says("the column \"level\", but the input has Rating, id, status");
}

#[test]
fn puzzles_from_a_slow_pipe_replace_the_embedded_datasets() {
    use std::io::{BufRead, BufReader, Write};

    let folder = Folder::new();
    let command = "bench -s dlx --limit 1 --threads 1 --repeats 1 --out run";
    let mut child = folder.command(&words(command)).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.next().unwrap().unwrap().contains("embedded datasets"));
    writeln!(child.stdin.take().unwrap(), "{UNIQUE}").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(columns(&folder, "run/summary.csv", "dataset puzzles"), ["stdin 1"]);
}
