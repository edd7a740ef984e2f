//! Result folders that are damaged, in use, or hold someone's own files.

use super::*;
use crate::bench::{IfExists, merge_folders};
use crate::records::{FolderError, Shard};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::{TempDir, tempdir};

fn benchmark(clock: &FakeClock, shard: Option<Shard>) -> Benchmark {
    let mut puzzles = Dataset::new("a;=1+1;");
    for (number, text) in [UNIQUE, MULTIPLE, UNSOLVABLE].repeat(3).into_iter().enumerate() {
        puzzles.push(puzzle(text).view(), None);
        puzzles.carry("index", &format!("=\"{number}\",\n"));
        puzzles.carry("rating", "-1.5");
    }
    let benchmark = Benchmark::new(changed(unbounded(2), |o| o.shard = shard)).dataset(ladder(4));
    let strategy = |name| clock.costing(name, |request| request.blanks() * 20_000_123);
    benchmark.dataset(puzzles).strategy(strategy("a")).strategy(strategy("b"))
}

fn run(folder: &Path, shard: Option<Shard>, if_exists: IfExists) -> Result<Results, BenchError> {
    let clock = FakeClock::default();
    clock.try_run(benchmark(&clock, shard).save_to(folder, if_exists))
}

fn two_shards() -> (TempDir, [PathBuf; 2]) {
    let parent = tempdir().unwrap();
    let shards = [1, 2].map(|number| {
        let folder = parent.path().join(number.to_string());
        run(&folder, Shard::new(number, 2).ok(), IfExists::Refuse).unwrap();
        folder
    });
    (parent, shards)
}

#[test]
fn merging_keeps_carried_columns_and_takes_rows_in_any_order() {
    let (parent, shards) = two_shards();
    merge_folders(&shards, parent.path().join("first"), IfExists::Refuse).unwrap();
    let expected = Results::read(parent.path().join("first")).unwrap();
    assert_eq!(expected.run.carried_columns, ["input_index", "rating"]);
    assert_eq!(expected.puzzles[0].carried, ["", ""]);
    assert_eq!(expected.puzzles.last().unwrap().carried, ["=\"8\",\n", "-1.5"]);

    // As a spreadsheet might leave it.
    let mut reordered = Results::read(&shards[0]).unwrap();
    reordered.puzzles.sort_by_key(|row| std::cmp::Reverse(row.ns));
    reordered.write(&shards[0]).unwrap();

    let out = parent.path().join("merged");
    let merged = merge_folders(&shards, &out, IfExists::Refuse).unwrap();
    assert_eq!((&merged.summary, merged.puzzles.len()), (&expected.summary, 0));
    assert_eq!(Results::read(&out).unwrap(), expected);
}

#[test]
fn a_semicolon_is_quoted_so_that_no_spreadsheet_finds_a_formula() {
    let folder = tempdir().unwrap();
    run(folder.path(), None, IfExists::Refuse).unwrap();
    for file in ["summary.csv", "puzzles.csv"] {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains("\n\"a;=1+1;\",") && !text.contains("\na;"), "{text}");
    }
}

#[test]
fn a_file_cut_at_any_byte_is_named_by_reading_resuming_and_merging() {
    let (parent, shards) = two_shards();
    let out = parent.path().join("merged");
    for name in ["summary.csv", "puzzles.csv"] {
        let file = shards[0].join(name);
        let whole = fs::read(&file).unwrap();
        for length in 0..whole.len() {
            fs::write(&file, &whole[..length]).unwrap();
            let resumed = run(&shards[0], Shard::new(1, 2).ok(), IfExists::Resume);
            let read = Results::read(&shards[0]).map_err(BenchError::from);
            for error in [read, resumed, merge_folders(&shards, &out, IfExists::Refuse)] {
                let error = error.expect_err(&format!("{name} cut to {length}")).to_string();
                assert!(error.contains(&format!("{name} is damaged")), "at {length}: {error}");
            }
            assert!(!out.exists());
        }
        fs::write(&file, whole).unwrap();
    }
}

#[test]
fn an_unfinished_run_that_has_lost_its_puzzle_rows_is_not_resumed() {
    let folder = tempdir().unwrap();
    let mut results = run(folder.path(), None, IfExists::Refuse).unwrap();
    results.run.complete = false;
    results.write(&folder).unwrap();
    fs::write(folder.path().join("puzzles.csv"), "").unwrap();
    let error = run(folder.path(), None, IfExists::Resume).unwrap_err().to_string();
    assert!(error.contains("puzzles.csv is damaged: it has 0 rows for \"a\""), "{error}");
}

#[test]
fn a_file_that_only_has_a_results_name_is_never_replaced() {
    let (_parent, shards) = two_shards();
    for name in ["run.json", "summary.csv", "puzzles.csv"] {
        for if_exists in [IfExists::Refuse, IfExists::Overwrite, IfExists::Resume] {
            let folder = tempdir().unwrap();
            fs::write(folder.path().join(name), "puzzle,status\n").unwrap();
            for result in
                [run(folder.path(), None, if_exists), merge_folders(&shards, &folder, if_exists)]
            {
                assert!(matches!(result, Err(BenchError::Folder(FolderError::Foreign { .. }))));
            }
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "puzzle,status\n");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
}

#[test]
fn damaged_results_can_be_replaced_and_files_beside_them_are_left() {
    let folder = tempdir().unwrap();
    let whole = run(folder.path(), None, IfExists::Refuse).unwrap();
    let cut = fs::read(folder.path().join("run.json")).unwrap()[..100].to_vec();
    let files = [("run.json", &cut[..]), ("summary.csv", b""), ("puzzles.part", b"mine")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    run(folder.path(), None, IfExists::Overwrite).unwrap();
    assert_eq!(Results::read(&folder).unwrap().puzzles, whole.puzzles);
    assert_eq!(fs::read(folder.path().join("puzzles.part")).unwrap(), b"mine");
}

#[test]
fn no_writer_gets_into_a_folder_while_a_benchmark_is_writing() {
    let ((parent, shards), clock) = (two_shards(), FakeClock::default());
    let folder = parent.path().join("busy");
    let mut tries = 0;
    let mut intrude = |_: crate::bench::Progress| {
        let benched = run(&folder, None, IfExists::Overwrite);
        for result in [benched, merge_folders(&shards, &folder, IfExists::Overwrite)] {
            assert!(
                matches!(result, Err(BenchError::Folder(FolderError::Busy { .. }))),
                "{result:?}"
            );
        }
        assert!(matches!(Results::default().write(&folder), Err(FolderError::Busy { .. })));
        tries += 1;
    };
    let first = benchmark(&clock, None).save_to(&folder, IfExists::Refuse);
    let results = first.run_on(&clock, &mut |_| true, &mut intrude).unwrap();
    assert_eq!((tries, Results::read(&folder).unwrap()), (12, results));
}

#[test]
fn a_negative_number_that_format_1_guarded_reads_as_it_was() {
    let folder = tempdir().unwrap();
    run(folder.path(), None, IfExists::Refuse).unwrap();
    for file in ["run.json", "summary.csv", "puzzles.csv"].map(|name| folder.path().join(name)) {
        let text = fs::read_to_string(&file).unwrap();
        fs::write(&file, text.replace("\nset,", "\n'-5,").replace("\"set\"", "\"-5\"")).unwrap();
    }
    let results = Results::read(&folder).unwrap();
    assert!(results.summary[0].dataset == "-5" && results.puzzles[0].dataset == "-5");
}
