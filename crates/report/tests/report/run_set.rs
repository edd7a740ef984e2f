//! Several folders, ranked together.

use crate::fake::{results, row, with, with_puzzles, words};
use nonet_report::records::{Results, SummaryRow};
use nonet_report::{Chart, Report, ReportError, RunSet, Selection};

fn run(rows: impl IntoIterator<Item = SummaryRow>) -> Results {
    with_puzzles(results(rows), &"1..4.4.....1.1..".parse().unwrap())
}

fn read(
    runs: &[(&str, &Results)],
    datasets: &str,
    strategies: &str,
) -> Result<RunSet, ReportError> {
    let root = tempfile::tempdir().unwrap();
    let save = |(name, results): &(&str, &Results)| {
        results.write(root.path().join(name)).unwrap();
        root.path().join(name)
    };
    let list = |names: &str| names.split_whitespace().map(String::from).collect();
    let selection = Selection { datasets: list(datasets), strategies: list(strategies) };
    RunSet::read(&runs.iter().map(save).collect::<Vec<_>>(), &selection)
}

/// The first column of the CSV, and the strategies from the fastest.
fn names(set: &RunSet) -> (String, String) {
    let csv = set.report().csv();
    let rows: Vec<&str> = csv.lines().skip(1).map(|line| line.split(',').next().unwrap()).collect();
    let header = csv.lines().next().unwrap().split(',');
    (
        rows.join("|"),
        header.filter_map(|name| name.strip_suffix("_ns")).collect::<Vec<_>>().join("|"),
    )
}

fn together(a: &Results, b: &Results) -> (String, String, String) {
    let set = read(&[("a", a), ("b", b)], "", "").unwrap();
    let (datasets, strategies) = names(&set);
    (datasets, strategies, set.report().warnings().join(" "))
}

#[test]
fn a_streamed_folder_gives_the_same_page_as_all_its_rows() {
    let mut results = run([row("easy", "a", 1e3), row("easy", "b", 2e3), row("hard", "a", 9e3)]);
    results.run.debug_build = true;
    let whole = Report::new(&results).html();
    assert!(read(&[("run", &results)], "", "").unwrap().report().html() == whole);
}

#[test]
fn folders_that_only_add_to_each_other_keep_their_names() {
    let easy = run([row("easy", "dlx", 1e3)]);
    let joined = together(&easy, &run([row("easy", "simd", 1e2)]));
    assert_eq!(joined, ("easy".into(), "simd|dlx".into(), String::new()));
    let joined = together(&easy, &run([row("hard", "dlx", 1e4)]));
    assert_eq!(joined, ("easy|hard|geometric mean".into(), "dlx".into(), String::new()));
}

#[test]
fn one_strategy_measured_twice_or_elsewhere_is_told_apart() {
    let (old, new) = (run([row("easy", "dlx", 2e3)]), run([row("easy", "dlx", 1e3)]));
    assert_eq!(together(&old, &new).1, "dlx@b|dlx@a");
    let set = read(&[("old/1", &old), ("new/1", &new)], "", "").unwrap();
    assert_eq!(names(&set).1.replace('\\', "/"), "dlx@new/1|dlx@old/1");
    assert_eq!(set.report().svg(Chart::Clues).unwrap().matches("dlx@").count(), 2);

    let mut elsewhere = run([row("hard", "dlx", 1e3)]);
    elsewhere.run.machine.cpu = Some("Other".to_owned());
    let (datasets, strategies, _) = together(&old, &elsewhere);
    assert_eq!((datasets.as_str(), strategies.as_str()), ("easy|hard", "dlx@a|dlx@b"));

    let namesake = run([row("easy", "dlx", 1e3), row("easy", "dlx@a", 3e3)]);
    assert_eq!(together(&old, &namesake).1, "dlx@b|dlx@a'|dlx@a");
}

#[test]
fn other_puzzles_of_the_same_name_are_never_ranked_as_one() {
    let mine = run([row("easy", "dlx", 1e3)]);
    let changes: [fn(&mut Results); 2] = [
        |theirs| theirs.run.datasets[0].puzzles_sha256 = "other".to_owned(),
        |theirs| theirs.run.options.shard = "1/2".parse().ok(),
    ];
    for change in changes {
        let mut theirs = run([row("easy", "simd", 1e2)]);
        change(&mut theirs);
        let (datasets, _, warnings) = together(&mine, &theirs);
        assert_eq!(datasets, "easy@a|easy@b");
        assert!(warnings.contains("different puzzles in easy"), "{warnings}");
    }
}

#[test]
fn every_difference_in_the_setup_is_a_warning() {
    let gauged = |name, ns| run([with(row("easy", name, 1e3), |row| row.gauge_ns = Some(ns))]);
    let (a, mut b) = (gauged("dlx", 100), gauged("simd", 150));
    assert!(together(&a, &b).2.contains("took 50.0% longer in b than in a"));
    (b.run.machine.cores, b.run.debug_build, b.run.options.seed) = (64, true, 9);
    let warnings = together(&a, &b).2;
    for warning in [
        "unlike machines",
        "different builds",
        "Seed: 0 in a; 9 in b.",
        "In b: This was a debug build",
    ] {
        assert!(warnings.contains(warning), "{warning} in {warnings}");
    }
}

#[test]
fn a_selection_takes_names_or_lists_and_refuses_what_is_not_there() {
    let rows = [("easy", "a"), ("easy", "b"), ("hard", "a"), ("hard", "b"), ("odd", "c,d")];
    let results = run(rows.map(|(dataset, strategy)| row(dataset, strategy, 1e3)));
    let select = |datasets, strategies| read(&[("run", &results)], datasets, strategies);
    assert_eq!(names(&select("hard", "").unwrap()), ("hard".into(), "a|b".into()));
    assert_eq!(names(&select("easy,odd", "b").unwrap()), ("easy".into(), "b".into()));
    assert_eq!(names(&select("", "c,d").unwrap()).0, "odd");
    assert!(select("hard", "a").unwrap().report().warnings().is_empty());
    let message = select("", "a,x").unwrap_err().to_string();
    assert_eq!(message, "the results have no strategy named x; they have a, b and c,d");
    assert!(matches!(select("odd", "a"), Err(ReportError::NothingSelected)));
}

#[test]
fn a_selection_cannot_hide_a_wrong_answer() {
    let wrong = with(row("easy", "cheat", 1.0), |row| row.wrong = 1);
    let results = run([wrong, row("hard", "cheat", 1.0), row("hard", "honest", 1e3)]);
    let text = words(&read(&[("run", &results)], "hard", "").unwrap().report().terminal());
    assert!(text.contains("1 honest") && text.contains("cheat gave wrong answers"), "{text}");
}

#[test]
fn any_dataset_can_be_charted_by_selecting_it() {
    let results = run((0..30).map(|number| row(&format!("file{number}"), "dlx", 1e4)));
    let set = read(&[("run", &results)], "file29", "").unwrap();
    assert!(set.report().figures(Chart::Latency).unwrap()[0].title.starts_with("file29"));
}
