//! Saving, resuming, shards and merging.

use super::*;
use crate::bench::{IfExists, merge_folders};
use crate::records::{FolderError, Shard};
use nonet_strategy::CancelFlag;
use std::fs;
use std::path::Path;
use tempfile::tempdir;

/// Calls `meanwhile` before each search.
fn benchmark(
    clock: &FakeClock,
    options: Options,
    meanwhile: impl Fn() + Clone + Send + Sync + 'static,
) -> Benchmark {
    let strategy = |name, ms: u64| {
        let meanwhile = meanwhile.clone();
        clock.costing(name, move |request| {
            meanwhile();
            request.blanks() * ms * MS
        })
    };
    let benchmark = Benchmark::new(options).dataset(ladder(10));
    benchmark.strategy(strategy("=a,\n\"b\"", 20)).strategy(strategy("b", 30))
}

fn run(options: Options, folder: &Path, if_exists: IfExists) -> Result<Results, BenchError> {
    let clock = FakeClock::default();
    clock.try_run(benchmark(&clock, options, || {}).save_to(folder, if_exists))
}

fn whole() -> Results {
    run(unbounded(2), tempdir().unwrap().path(), IfExists::Refuse).unwrap()
}

#[track_caller]
fn assert_same_measurements(one: &Results, two: &Results) {
    let essentials = |results: &Results| -> Vec<SummaryRow> {
        let strip = |row: &SummaryRow| changed(row.clone(), |o| o.elapsed_ns = 0);
        results.summary.iter().map(strip).collect()
    };
    assert_eq!(one.puzzles, two.puzzles);
    assert_eq!(essentials(one), essentials(two));
    assert_eq!((&one.run.datasets, one.run.complete), (&two.run.datasets, two.run.complete));
}

#[test]
fn a_run_cancelled_at_any_point_resumes_to_the_same_results() {
    let whole = whole();
    for searches in (0..64).step_by(3) {
        let (folder, clock, flag) = (tempdir().unwrap(), FakeClock::default(), CancelFlag::new());
        let (count, raised) = (Arc::new(AtomicU64::new(0)), flag.clone());
        let cancel = move || {
            if count.fetch_add(1, Relaxed) == searches {
                raised.cancel();
            }
        };
        let first = benchmark(&clock, unbounded(2), cancel).cancel_with(flag);
        let stopped = clock.run(first.save_to(folder.path(), IfExists::Refuse));
        assert!(!stopped.run.complete, "after {searches}");

        let resumed = run(unbounded(2), folder.path(), IfExists::Resume).unwrap();
        assert_same_measurements(&resumed, &whole);
        assert_eq!(Results::read(folder.path()).unwrap(), resumed);
    }
}

#[test]
fn a_run_killed_in_the_middle_of_a_row_resumes_to_the_same_results() {
    let (folder, clock) = (tempdir().unwrap(), FakeClock::default());
    let (source, count) = (folder.path().to_owned(), Arc::new(AtomicU64::new(0)));
    let snapshot = Arc::new(std::sync::OnceLock::new());
    let files = ["run.json", "summary.csv", "puzzles.csv"];
    let taken = snapshot.clone();
    let copy = move || {
        if count.fetch_add(1, Relaxed) == 6 {
            taken.set(files.map(|name| fs::read(source.join(name)).unwrap())).unwrap();
        }
    };
    let whole =
        clock.run(benchmark(&clock, unbounded(2), copy).save_to(folder.path(), IfExists::Refuse));

    let [run_json, summary, puzzles] = snapshot.get().unwrap();
    assert!(puzzles.len() > 250, "rows are saved as they come");
    for cut in puzzles.len() - 50..=puzzles.len() {
        let killed = tempdir().unwrap();
        for (name, bytes) in files.iter().zip([run_json, summary, &puzzles[..cut]]) {
            fs::write(killed.path().join(name), bytes).unwrap();
        }
        assert_same_measurements(
            &run(unbounded(2), killed.path(), IfExists::Resume).unwrap(),
            &whole,
        );
    }
}

#[test]
fn results_are_replaced_only_when_asked_and_resumed_only_if_they_match() {
    let folder = tempdir().unwrap();
    let (path, other_seed) = (folder.path(), changed(unbounded(2), |o| o.seed = 9));
    fs::write(path.join("notes.txt"), "mine").unwrap();
    let first = run(unbounded(2), path, IfExists::Resume).unwrap();

    assert!(matches!(run(unbounded(2), path, IfExists::Refuse), Err(BenchError::Exists { .. })));
    let refusal = run(other_seed.clone(), path, IfExists::Resume).unwrap_err();
    assert!(refusal.to_string().ends_with("seed: 0 against 9"), "{refusal}");
    assert_eq!(run(unbounded(2), path, IfExists::Resume).unwrap(), first);
    assert_eq!(Results::read(path).unwrap(), first);

    run(other_seed, path, IfExists::Overwrite).unwrap();
    assert_eq!(Results::read(path).unwrap().run.options.seed, 9);
    assert_eq!(fs::read_to_string(path.join("notes.txt")).unwrap(), "mine");
}

#[test]
fn names_never_become_formulas_and_come_back_unchanged() {
    let folder = tempdir().unwrap();
    let mut results = whole();
    results.run.datasets.clear();
    for name in ["=1+1", "+x", "-x", "@x", " =x", "\tx", "'=x", "'", "''x", "x=", "12"] {
        results.summary[0].dataset = name.into();
        results.puzzles[0].note = name.to_owned();
        results.write(folder.path()).unwrap();
        assert_eq!(Results::read(folder.path()).unwrap(), results);
        for file in ["summary.csv", "puzzles.csv"] {
            for record in csv::Reader::from_path(folder.path().join(file)).unwrap().records() {
                let is_formula = |field: &str| field.trim().starts_with(['=', '+', '-', '@']);
                assert!(!record.unwrap().iter().any(is_formula), "{name:?} in {file}");
            }
        }
    }
}

#[test]
fn a_newer_format_is_refused_whatever_else_it_holds() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run.json"), r#"{"format_version": 2, "options": 7}"#).unwrap();
    assert!(matches!(Results::read(folder.path()), Err(FolderError::Newer { version: 2, .. })));
}

fn shard(number: u64, count: u64) -> (String, Results) {
    let options = changed(unbounded(2), |o| o.shard = Shard::new(number, count).ok());
    let clock = FakeClock::default();
    (format!("s{number}"), clock.run(benchmark(&clock, options, || {})))
}

/// Saves each shard under its name, and merges the folders. An error names them without their
/// parent.
fn merge(shards: impl IntoIterator<Item = (String, Results)>) -> Result<Results, String> {
    let parent = tempdir().unwrap();
    let save = |(name, results): (String, Results)| {
        let folder = parent.path().join(name);
        results.write(&folder).map(|()| folder).unwrap()
    };
    let (folders, out) = (Vec::from_iter(shards.into_iter().map(save)), parent.path().join("out"));
    let prefix = parent.path().join("").display().to_string();
    merge_folders(&folders, &out, IfExists::Refuse)
        .map_err(|error| error.to_string().replace(&prefix, ""))?;
    Ok(Results::read(out).unwrap())
}

#[test]
fn merged_shards_equal_one_whole_run() {
    let whole = whole();
    assert_same_measurements(&merge([3, 1, 2].map(|number| shard(number, 3))).unwrap(), &whole);

    // Two of these have no puzzle, and one is so quick that it is timed on replicas.
    let merged = merge((1..=12).map(|number| shard(number, 12))).unwrap();
    assert_same_measurements(&merged, &whole);
    assert_eq!(merged.run.options, whole.run.options);
}

#[test]
fn merging_refuses_what_is_not_exactly_one_run() {
    let refusal = |edit: fn(&mut Vec<(String, Results)>)| {
        let mut shards = vec![shard(1, 3), shard(2, 3), shard(3, 3)];
        edit(&mut shards);
        merge(shards).unwrap_err()
    };
    assert_eq!(refusal(|all| _ = all.remove(1)), "shard 2/3 is missing");
    assert_eq!(refusal(|all| all.truncate(1)), "shard 2/3 is missing, and 1 more");
    assert_eq!(refusal(|all| all.push(shard(2, 3))), "s2 and s2 are both shard 2/3");
    assert!(refusal(|all| all[2] = shard(3, 4)).ends_with("number of shards: 3 against 4"));
    assert!(refusal(|all| all[1].1.run.options.limit = 1).ends_with("limit: 2 against 1"));
    assert!(
        refusal(|all| all[1].1.run.datasets[0].puzzles_sha256.clear()).contains("other puzzles")
    );
    assert!(refusal(|all| all[1].1.run.complete = false).starts_with("s2 is unfinished"));
    assert!(refusal(|all| all[0].1 = whole()).starts_with("s1 is not a shard"));
    assert!(refusal(|all| _ = all[2].1.puzzles.pop()).contains("puzzles.csv is damaged"));
    assert!(refusal(|all| _ = all[2].1.summary.pop()).contains("summary.csv is damaged"));
    assert!(refusal(|all| all[2].1.puzzles[0].index = 1).starts_with("s3 is damaged"));
}

#[test]
fn merging_records_every_kind_of_machine() {
    let mut shards = [shard(1, 2), shard(2, 2)];
    shards[1].1.run.machine.cpu = Some("another".to_owned());
    let other = shards[1].1.run.machine.clone();
    assert_eq!(merge(shards).unwrap().run.other_machines, [other]);
}

#[test]
fn an_older_releases_run_is_merged_or_resumed_and_both_versions_are_recorded() {
    let (mut shards, version) = ([shard(1, 2), shard(2, 2)], env!("CARGO_PKG_VERSION"));
    shards[0].1.run.nonet_version = "0.0.1".to_owned();
    assert_eq!(merge(shards).unwrap().run.other_versions, [version]);

    let (folder, mut older) = (tempdir().unwrap(), whole());
    (older.run.nonet_version, older.run.complete) = ("0.0.1".to_owned(), false);
    older.write(&folder).unwrap();
    let resumed = run(unbounded(2), folder.path(), IfExists::Resume).unwrap();
    assert_eq!(resumed.run.other_versions, [version]);
}

#[test]
fn the_hash_of_the_puzzles_never_changes() {
    let hash = |lines: &[&str]| dataset(lines).info().puzzles_sha256;
    assert_eq!(
        hash(&["1..4.4.....1.1..", MULTIPLE]),
        "0ac80ac389f2f925b051a70229ae24fcfd0c72eadc986dd834bd5fcb127c2024"
    );
    assert_ne!(hash(&[UNIQUE, MULTIPLE]), hash(&[MULTIPLE, UNIQUE]));
}
