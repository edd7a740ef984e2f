//! Real files from the folder beside the workspace.

use crate::support::{Trickle, convert, judged, puzzles, puzzles_with, try_read};
use nonet_formats::grid::{Alphabet, Rule};
use nonet_formats::{Format, ReadOptions, Unreadable};
use std::fs;
use std::path::{Path, PathBuf};

const AMBIGUOUS: &str = "16x16-ambiguous-1F.txt";

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

fn files(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths.collect();
    paths.sort();
    paths
}

/// Each sample's name, text, options and expected numbers.
fn samples() -> Vec<(String, Vec<u8>, ReadOptions, String)> {
    let expected = files("formats")
        .into_iter()
        .filter(|path| path.extension().is_some_and(|e| e == "expected"));
    let sample = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let options = judged().symbols(Alphabet::standard(16).filter(|_| name == AMBIGUOUS));
        let text = fs::read(path.with_extension("")).unwrap();
        (name, text, options, fs::read_to_string(path).unwrap())
    };
    let samples: Vec<_> = expected.map(sample).collect();
    assert!(samples.len() >= 50);
    samples
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_reads_as_expected_however_it_arrives() {
    for (name, text, options, expected) in samples() {
        let whole = puzzles_with(&text, &options);
        assert_eq!(convert(&text, &options, Format::Numbers).0, expected, "{name}");
        for size in [1, 7, 100] {
            let records = try_read(Trickle(&text, size), &options).unwrap();
            let trickled: Result<Vec<_>, _> =
                records.into_iter().map(|r| r.into_puzzle()).collect();
            assert_eq!(trickled.as_ref(), Ok(&whole), "{name}, {size} bytes at a time");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_survives_every_format_that_reports_no_loss() {
    for (name, text, options, _) in samples() {
        for &format in Format::ALL {
            let (written, losses) = convert(&text, &options, format);
            assert!(losses.is_empty() || !format.is_table(), "{name} as {format}");
            if losses.is_empty() {
                assert_eq!(
                    puzzles_with(&written, &judged()),
                    puzzles_with(&text, &options),
                    "{name} as {format}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_ambiguous_sample_is_called_so() {
    let file = fs::File::open(shared("formats").join(AMBIGUOUS)).unwrap();
    let records = try_read(file, &ReadOptions::new()).unwrap();
    assert!(matches!(records[0].puzzle(), Err(Unreadable::AmbiguousAlphabet { .. })));
}

#[test]
#[ignore = "needs ../shared"]
fn every_collection_has_its_stated_count() {
    let collections = [
        ("9x9/clue17.txt", 49_151, 9),
        ("9x9/kaggle.csv", 20_000, 9),
        ("9x9/top1465.txt", 1_465, 9),
        ("9x9/hardest11.txt", 48_766, 9),
        ("9x9/hardest1106.txt", 375, 9),
        ("9x9/serg.txt", 10_000, 9),
        ("9x9/exchange-diabolical.txt", 39_719, 9),
        ("9x9/rated.txt", 21_695, 9),
        ("9x9/tdoku-tests.txt", 43, 9),
        ("9x9/euler96.txt", 50, 9),
        ("large/top44-16x16.txt", 44, 16),
        ("large/25x25.txt", 1, 25),
        ("large/36x36.txt", 1, 36),
        ("large/64x64.txt", 1, 64),
        ("large/144x144.txt", 1, 144),
        ("pencilmarks/low-clue.txt", 200, 9),
        ("pencilmarks/hard.txt", 100, 9),
    ];
    let singles = files("corpus/large/lloyd-amos");
    assert_eq!(singles.len(), 150);
    let collections =
        collections.map(|(name, count, side)| (shared("corpus").join(name), count, side));
    for (path, count, side) in
        collections.into_iter().chain(singles.into_iter().map(|path| (path, 1, 25)))
    {
        let puzzles = puzzles(fs::read(&path).unwrap());
        assert_eq!(puzzles.len(), count, "{path:?}");
        let has_marks = path.parent().unwrap().ends_with("pencilmarks");
        for puzzle in puzzles {
            assert_eq!(
                (puzzle.layout().side(), puzzle.view().marks().is_some()),
                (side, has_marks)
            );
            assert!(puzzle.view().is_consistent() || path.ends_with("tdoku-tests.txt"), "{path:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn andoku_files_have_the_rules_of_their_names() {
    for path in files("corpus/variants") {
        let name = path.file_name().unwrap().to_str().unwrap();
        let rules: &[Rule] = match name.split('_').nth(1) {
            Some("x") => &[Rule::X],
            Some("h") => &[Rule::Windoku],
            _ => &[],
        };
        let text = fs::read(&path).unwrap();
        let read = puzzles(&text);
        assert_eq!(read.len(), 100, "{name}");
        for puzzle in &read {
            assert_eq!(puzzle.layout().rules(), rules, "{name}");
            assert_eq!(puzzle.layout().box_shape().is_none(), name.starts_with("squiggly"));
            assert!(puzzle.view().is_consistent(), "{name}");
        }
        for format in [Format::Csv, Format::Json] {
            assert_eq!(puzzles(convert(&text, &ReadOptions::new(), format).0), read, "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn stored_solutions_solve_their_puzzles() {
    let with_solutions = [
        ("corpus/9x9/kaggle.csv", 20_000),
        ("formats/codegolf-out.txt", 3),
        ("formats/qqwing-csv-stats.csv", 2),
        ("formats/sudoku-extreme.csv", 3),
        ("formats/sudoku-bench.jsonl", 3),
        ("formats/tdoku-test-puzzles.txt", 1),
    ];
    for (name, count) in with_solutions {
        let records = try_read(fs::File::open(shared(name)).unwrap(), &ReadOptions::new()).unwrap();
        let verified = records.iter().filter_map(|record| {
            record.puzzle().unwrap().view().verify(record.solution()?.unwrap()).ok()
        });
        assert_eq!(verified.count(), count, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn what_the_first_release_misread_is_read_or_refused() {
    for (folder, may_refuse) in [("misreads/ordinary", false), ("misreads/exotic", true)] {
        let expected = files(folder)
            .into_iter()
            .filter(|path| path.extension().is_some_and(|e| e == "expected"));
        let count = expected.inspect(|path| {
            let text = fs::read(path.with_extension("")).unwrap();
            let read = convert(&text, &judged(), Format::Numbers).0;
            let is_refused = may_refuse && read.lines().all(|line| line == "unreadable");
            assert!(is_refused || read == fs::read_to_string(path).unwrap(), "{path:?}");
        });
        assert!(count.count() >= 6);
    }
}
