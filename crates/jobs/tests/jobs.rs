//! What the driver promises every job. The command's tests cover each job's results.

use anyhow::{Result, bail};
use nonet::formats::{Records, Value};
use nonet::logic::{Difficulty, Shortfall};
use nonet::{Auto, Puzzle};
use nonet_jobs::count::Count;
use nonet_jobs::rate::{Rate, Rated};
use nonet_jobs::source::InMemory;
use nonet_jobs::{Cancelled, Driver, Monitor, Row};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const UNIQUE: &str = "12.43..22.4141.3";
const RECORDS: usize = 3000;

/// Lines of two sizes, each with its count. Seven is prime, so pieces do not end where the list does.
const CYCLE: [(&str, Option<u64>); 7] = [
    (UNIQUE, Some(1)),
    ("................", Some(288)),
    ("no puzzle", None),
    (".", Some(1)),
    ("1...............", Some(72)),
    ("1234............", Some(12)),
    (UNIQUE, Some(1)),
];

fn records(lines: impl IntoIterator<Item = &'static str>) -> Arc<Records> {
    let mut records = Records::new();
    for line in lines {
        match line.parse::<Puzzle>() {
            Ok(puzzle) => records.push_puzzle(puzzle.view(), None),
            Err(_) => records.push_unreadable(line),
        }
    }
    Arc::new(records)
}

/// Counts the records of the cycle, and shows `visit` each count.
fn count(
    driver: &Driver<'_>,
    mut visit: impl FnMut(Option<u64>) -> Result<()> + Send,
) -> Result<()> {
    let records = records(CYCLE.iter().cycle().take(RECORDS).map(|&(line, _)| line));
    driver.run_in_order(
        &Count::default(),
        &mut InMemory::new(&records),
        |_, counted| counted.solutions,
        |_, solutions| visit(solutions.ok()),
    )
}

fn drivers(strategy: &Auto) -> [Driver<'_>; 2] {
    [1, 3].map(|threads| Driver {
        threads: NonZeroUsize::new(threads).unwrap(),
        ..Driver::new(strategy)
    })
}

#[test]
fn results_keep_the_order_of_the_records() {
    for driver in drivers(&Auto::default()) {
        let mut counts = Vec::new();
        count(&driver, |solutions| {
            counts.push(solutions);
            Ok(())
        })
        .unwrap();
        assert!(counts.iter().eq(CYCLE.iter().cycle().take(RECORDS).map(|(_, count)| count)));
    }
}

#[test]
fn progress_ends_at_the_total() {
    #[derive(Default)]
    struct Progress {
        done: AtomicU64,
        total: AtomicU64,
    }
    impl Monitor for Progress {
        fn advance(&self, puzzles: u64) {
            self.done.fetch_add(puzzles, Relaxed);
        }
        fn set_total(&self, puzzles: u64) {
            self.total.store(puzzles, Relaxed);
        }
    }
    for driver in drivers(&Auto::default()) {
        let progress = Progress::default();
        count(&Driver { monitor: &progress, ..driver }, |_| Ok(())).unwrap();
        assert_eq!([progress.done, progress.total].map(AtomicU64::into_inner), [RECORDS as u64; 2]);
    }
}

#[test]
fn a_cancelled_run_hands_on_only_a_right_start_of_its_results() {
    for driver in drivers(&Auto::default()) {
        let mut seen = 0;
        let ended = count(&driver, |solutions| {
            assert_eq!(solutions, CYCLE[seen % CYCLE.len()].1);
            seen += 1;
            driver.cancel.cancel();
            Ok(())
        });
        assert!(ended.unwrap_err().is::<Cancelled>());
        assert!((1..RECORDS).contains(&seen), "{seen}");
    }
}

#[test]
fn an_error_of_the_front_ends_the_run_and_is_the_one_returned() {
    for driver in drivers(&Auto::default()) {
        let mut calls = 0;
        let ended = count(&driver, |_| {
            calls += 1;
            bail!("the disk is full")
        });
        assert_eq!((ended.unwrap_err().to_string().as_str(), calls), ("the disk is full", 1));
    }
}

#[test]
fn a_lower_bound_fills_only_its_own_column() {
    let mut filled = Vec::new();
    let run = Driver::new(&Auto::default()).run_in_order(
        &Rate::default(),
        &mut InMemory::new(&records([UNIQUE])),
        |_, rated| rated.0,
        |entry, exact| {
            let exact: Difficulty = exact.unwrap();
            let mut stopped = exact.clone();
            stopped.ratings.shortfall = Some(Shortfall::Stopped);
            for rated in [Rated(exact), Rated(stopped)] {
                let columns = ["rating", "technique", "level", "at_least"];
                filled.push(columns.map(|column| rated.value(entry, column) != Value::Empty));
            }
            Ok(())
        },
    );
    run.unwrap();
    assert_eq!(filled, [[true, true, true, false], [false, false, false, true]]);
}
