//! Published puzzles with known answers, from the `shared` folder beside the workspace.

use crate::solver;
use nonet::formats::{ReadOptions, Reader};
use nonet::grid::{Batch, BoxShape};
use nonet::strategy::Answers;
use nonet::{Count, Layout, Limits, Puzzle, SolveError};
use sha2::{Digest, Sha256};
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

const FAST: [&str; 6] = ["auto", "simd", "propagate", "dlx", "sat", "sat:engine=native"];

/// These try the blanks in order, and may run out of time on any puzzle.
const NAIVE: &[&str] = if cfg!(feature = "sql") { &["backtrack", "sql"] } else { &["backtrack"] };

pub(crate) fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name)
}

pub(crate) fn read(path: PathBuf) -> Vec<Puzzle> {
    let file = File::open(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let records = Reader::new(file, &ReadOptions::new()).unwrap().records();
    let puzzles: Vec<_> = records.map(|record| record.unwrap().into_puzzle().unwrap()).collect();
    assert!(!puzzles.is_empty(), "{} holds no puzzle", path.display());
    puzzles
}

pub(crate) fn files_in(folder: &str) -> Vec<PathBuf> {
    fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Each line holds a puzzle and then its count, with `separator` between.
fn check_counts(name: &str, separator: char, limit: u64) {
    let text = fs::read_to_string(shared(name)).unwrap();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let mut fields = line.split(separator);
        let puzzle: Puzzle = fields.next().unwrap().parse().unwrap();
        let expected = fields.next().unwrap();
        for spec in FAST.iter().chain(NAIVE) {
            let timeout = NAIVE.contains(spec).then_some(Duration::from_millis(100));
            let limits = Limits::solutions(limit).with_timeout(timeout);
            match solver(spec).search(puzzle.view(), &limits, None).count() {
                Ok(count) => assert_eq!(count.to_string(), expected, "{spec} on {line}"),
                Err(SolveError::Invalid) => assert_eq!("invalid", expected, "{spec} on {line}"),
                Err(error) => assert_eq!(error, SolveError::Timeout, "{spec} on {line}"),
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_awkward_cases_have_their_counts() {
    check_counts("cases/counts.txt", ' ', 1000);
}

#[test]
#[ignore = "needs ../shared"]
fn tdokus_tests_have_their_counts() {
    check_counts("corpus/9x9/tdoku-tests.txt", ':', 0);
}

#[test]
#[ignore = "needs ../shared"]
fn the_17_clue_solutions_have_the_published_digest() {
    let mut batch = Batch::new(Layout::classic());
    for puzzle in read(shared("corpus/9x9/clue17.txt")) {
        batch.push(puzzle.view()).unwrap();
    }
    let digits = |cells: &[u8]| String::from_iter(cells.iter().map(|&d| char::from(b'0' + d)));
    for spec in ["simd", "propagate", "dlx"] {
        let mut answers = Answers::with_solutions();
        solver(spec).search_batch(batch.view(), &Limits::solutions(1), &mut answers);
        let mut text = format!("{}\n", batch.len());
        for (index, puzzle) in batch.view().iter().enumerate() {
            let solution = answers.solution(index).unwrap();
            writeln!(text, "{},{}", digits(puzzle.givens()), digits(solution)).unwrap();
        }
        let digest: String =
            Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
        let published = "0bc8dda364db7b99f389b42383e37b411d9fa022204d124cb3c8959eba252f05";
        assert_eq!(digest, published, "{spec}");
    }
}

/// Each puzzle has one solution, and the same one, under each strategy.
fn agree_on_the_only_solution(specs: &[&str], puzzles: &[Puzzle]) {
    let mut solvers: Vec<_> = specs.iter().map(|spec| solver(spec)).collect();
    for puzzle in puzzles {
        let expected = nonet::solve(puzzle).unwrap();
        for (spec, solver) in specs.iter().zip(&mut solvers) {
            let mut cells = vec![0; puzzle.givens().len()];
            let outcome =
                solver.search_keeping_first(puzzle.view(), &Limits::solutions(2), &mut cells);
            assert_eq!(outcome.count(), Ok(Count::Exactly(1)), "{spec} on {puzzle:?}");
            assert_eq!(cells, expected.cells(), "{spec} on {puzzle:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_general_strategies_agree_on_the_variants() {
    let puzzles: Vec<Puzzle> = files_in("corpus/variants").into_iter().flat_map(read).collect();
    assert_eq!(puzzles.len(), 500);
    assert!(puzzles.iter().all(|puzzle| !puzzle.layout().is_classic()));
    agree_on_the_only_solution(&["propagate", "dlx", "sat", "sat:engine=native"], &puzzles);
}

#[test]
#[ignore = "needs ../shared"]
fn the_fast_strategies_agree_on_pencil_marks() {
    agree_on_the_only_solution(&FAST, &read(shared("corpus/pencilmarks/low-clue.txt")));
    agree_on_the_only_solution(&FAST, &read(shared("corpus/pencilmarks/hard.txt"))[..2]);
    for puzzle in read(shared("cases/pencilmarks-no-givens.txt")) {
        let counts = FAST.map(|spec| solver(spec).count(puzzle.view(), 2).unwrap());
        assert_eq!(counts, [counts[0]; FAST.len()]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn satdokus_12x12_is_solved_for_3x3_boxes() {
    let puzzle = &read(shared("formats/satdoku-12x12.txt"))[0];
    assert_eq!(puzzle.layout().box_shape(), Some(BoxShape::new(3, 3)));
    for spec in ["auto", "propagate", "dlx", "sat", "sat:engine=native"] {
        assert_eq!(solver(spec).solve(puzzle.view()).err(), None, "{spec}");
    }
    let mut cells = vec![0; 144];
    let limits = Limits::solutions(1).with_timeout(Duration::from_secs(1));
    match solver("backtrack").search_keeping_first(puzzle.view(), &limits, &mut cells).count() {
        Ok(_) => assert_eq!(puzzle.view().verify(&cells), Ok(())),
        Err(error) => assert_eq!(error, SolveError::Timeout),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn auto_solves_every_large_puzzle() {
    let mut files = files_in("corpus/large/lloyd-amos");
    files.extend(files_in("corpus/large").into_iter().filter(|path| path.is_file()));
    let puzzles: Vec<Puzzle> = files.into_iter().flat_map(read).collect();
    assert_eq!(puzzles.len(), 150 + 44 + 4);
    for puzzle in puzzles {
        assert_eq!(nonet::solve(&puzzle).err(), None, "{puzzle}");
    }
}

#[test]
#[ignore = "needs ../shared, minisat and cadical"]
fn outside_solvers_agree_on_a_sample() {
    let outside = ["sat:command=minisat", "sat:command=cadical"];
    agree_on_the_only_solution(&outside, &read(shared("corpus/variants/squiggly_x_5.adk"))[..10]);
    agree_on_the_only_solution(&outside, &read(shared("corpus/pencilmarks/low-clue.txt"))[..10]);
    agree_on_the_only_solution(&outside, &read(shared("corpus/large/top44-16x16.txt"))[..3]);
}
