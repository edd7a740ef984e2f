//! Published collections with known answers.

use crate::support::{nonet, pipe, shared};
use sha2::{Digest, Sha256};
use std::fs;

#[test]
#[ignore = "needs ../shared"]
fn the_seventeen_clue_solutions_have_their_published_hash() {
    let path = shared("corpus/9x9/clue17.txt");
    let text = fs::read_to_string(&path).unwrap();
    for strategy in ["auto", "simd", "propagate", "dlx"] {
        let run = nonet(&["solve", "-s", strategy, &path]).exits(0);
        let mut hash = Sha256::new_with_prefix("49151\n");
        for (puzzle, solution) in text.lines().filter(|line| line.len() == 81).zip(run.lines()) {
            hash.update(format!("{puzzle},{solution}\n"));
        }
        let hash: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(
            hash, "0bc8dda364db7b99f389b42383e37b411d9fa022204d124cb3c8959eba252f05",
            "{strategy}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_awkward_cases_have_their_known_counts() {
    let path = shared("cases/counts.txt");
    let text = fs::read_to_string(&path).unwrap();
    let cases = text.lines().filter(|line| !line.starts_with('#'));
    let counts: Vec<&str> = cases.filter_map(|line| line.split(' ').nth(1)).collect();
    for strategy in ["auto", "simd", "propagate", "dlx"] {
        assert_eq!(
            nonet(&["count", "--limit", "1000", "-s", strategy, &path]).exits(1).lines(),
            counts
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_kaggle_file_is_solved_as_it_stores_and_passes_check() {
    let text = fs::read_to_string(shared("corpus/9x9/kaggle.csv")).unwrap();
    let stored: Vec<&str> = text.lines().skip(1).filter_map(|row| row.split(',').nth(1)).collect();
    assert!(pipe(&text, &["solve", "--unique"]).exits(0).lines() == stored);
    assert_eq!(pipe(&text, &["check"]).exits(0).lines().len(), 20_000);
}

#[test]
#[ignore = "needs ../shared"]
fn files_as_they_are_distributed_are_solved() {
    let paths = fs::read_dir(shared("faults/solve")).unwrap().map(|entry| entry.unwrap().path());
    let samples = paths.filter(|path| path.extension().is_some_and(|ending| ending == "expected"));
    let checked = samples.inspect(|expected| {
        let run =
            nonet(&["solve", "--format", "numbers", expected.with_extension("").to_str().unwrap()]);
        assert_eq!(run.exits(0).stdout, fs::read_to_string(expected).unwrap(), "{expected:?}");
    });
    assert!(checked.count() >= 18);
}
