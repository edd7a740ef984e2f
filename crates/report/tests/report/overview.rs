//! The table of strategies by datasets.

use crate::fake::{results, row, unsupported, with, words};
use nonet_report::Report;
use nonet_report::records::{Results, SummaryRow};

/// The lines of the terminal's first table, without its rules.
fn table(rows: impl IntoIterator<Item = SummaryRow>) -> Vec<String> {
    let text = Report::new(&results(rows)).terminal();
    let lines = text.lines().skip_while(|line| !line.starts_with("dataset "));
    lines
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.contains('─'))
        .map(words)
        .collect()
}

/// `narrow` is the slowest, but skips the slow dataset.
fn with_a_gap() -> Results {
    let mut rows = vec![unsupported("big", "narrow"), row("big", "a", 1e9), row("big", "b", 16e9)];
    for dataset in ["easy", "hard"] {
        rows.extend([("narrow", 3e3), ("a", 1e3), ("b", 2e3)].map(|(s, ns)| row(dataset, s, ns)));
    }
    results(rows)
}

#[test]
fn strategies_are_in_the_order_of_their_geometric_means() {
    // By the arithmetic mean, b would win.
    let times =
        [("easy", "b", 100.0), ("easy", "a", 10.0), ("hard", "b", 400.0), ("hard", "a", 1e3)];
    let expected = [
        "dataset puzzles a b",
        "easy 100 10.0 ns 100 ns",
        "hard 100 1.00 µs 400 ns",
        "geometric mean 100 ns 200 ns",
        "vs best 1.00× 2.00×",
    ];
    assert_eq!(table(times.map(|(dataset, strategy, ns)| row(dataset, strategy, ns))), expected);
}

#[test]
fn skipping_a_slow_dataset_is_no_advantage() {
    let expected = [
        "dataset puzzles a b narrow",
        "big 100 1.00 s 16.0 s n/a",
        "easy 100 1.00 µs 2.00 µs 3.00 µs",
        "hard 100 1.00 µs 2.00 µs 3.00 µs",
        "geometric mean [1] 1.00 µs 2.00 µs 3.00 µs",
        "vs best 1.00× 2.00× 3.00×",
        "geometric mean 100 µs 400 µs -",
        "vs best 1.00× 4.00× -",
        "[1] Without big.",
    ];
    assert_eq!(table(with_a_gap().summary), expected);
    let text = words(&Report::new(&with_a_gap()).terminal());
    let verdict = "a comes first by geometric mean on easy and hard (uniqueness, 1 thread). Next is \
                   b, which takes 2.00× as long. On big, where fewer strategies have a place, a \
                   comes first.";
    assert!(text.contains(verdict), "{text}");
}

#[test]
fn a_time_that_has_no_place_is_not_shown() {
    let lines = table([
        with(row("easy", "cheat", 1.0), |row| row.wrong = 1),
        with(row("easy", "crash", 1.0), |row| row.errors = 1),
        with(row("easy", "slow", 100.0), |row| row.attempted = 30),
        row("hard", "cheat", 1.0),
        with(row("hard", "slow", 100.0), |row| row.timeouts = 1),
    ]);
    let expected = [
        "easy 100 ~100 ns wrong errors",
        "hard 100 ≥100 ns unranked not run",
        "geometric mean ≥~100 ns - -",
    ];
    assert_eq!(lines[1..], expected);
}

#[test]
fn each_question_and_thread_count_has_a_table() {
    let conditions = [(2, 1), (2, 2), (1, 1)].into_iter();
    let rows = conditions.flat_map(|conditions| {
        ["easy", "hard"]
            .map(|of| with(row(of, "a", 1.0), |row| (row.limit, row.threads) = conditions))
    });
    let text = Report::new(&results(rows)).terminal();
    for heading in
        ["uniqueness, 1 thread\n", "uniqueness, 2 threads\n", "first solution, 1 thread\n"]
    {
        assert_eq!(text.matches(heading).count(), 1, "{text}");
    }
}

fn grid(datasets: usize, strategies: usize) -> Results {
    let cell = |at: usize| {
        let (dataset, strategy) = (at / strategies, at % strategies);
        let ns = 123.0 * 9_f64.powi(strategy as i32 % 6);
        with(row(&format!("dataset-{dataset}"), &format!("solver-{strategy}"), ns), |row| {
            (row.attempted, row.timeouts) = (30, u64::from(strategy > 3));
        })
    };
    results((0..datasets * strategies).map(cell))
}

#[test]
fn the_table_fits_a_screen_however_many_strategies_there_are() {
    for (datasets, strategies, most_lines) in [(9, 6, 24), (50, 6, 66), (9, 18, 56)] {
        let text = Report::new(&grid(datasets, strategies)).terminal();
        assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
        assert!(text.lines().count() <= most_lines, "{text}");
        assert!((0..strategies).all(|number| text.contains(&format!("solver-{number}"))));
    }
}

#[test]
fn csv_has_plain_numbers_and_says_what_each_mean_covers() {
    let mut results = with_a_gap();
    results.summary[2].timeouts = 3;
    results
        .summary
        .iter_mut()
        .filter(|row| row.dataset == "big")
        .for_each(|row| row.dataset = "=a,b".into());
    let expected = "\
dataset,limit,threads,puzzles,a_ns,b_ns,narrow_ns,a_note,b_note,narrow_note,mean_of
\"'=a,b\",2,1,100,1000000000,16000000000,,,3 time-outs,unsupported,
easy,2,1,100,1000,2000,3000,,,,
hard,2,1,100,1000,2000,3000,,,,
geometric mean,2,1,,1000,2000,3000,,,,\"easy; hard\"
geometric mean,2,1,,100000,400000,,,3 time-outs,100 unsupported,\"'=a,b; easy; hard\"
";
    assert_eq!(Report::new(&results).csv(), expected);
}

#[test]
fn the_other_forms_set_the_winner_in_bold_and_keep_the_footnote() {
    let results = with_a_gap();
    let report = Report::new(&results);
    for (text, line) in [
        (report.markdown(), "| big | 100 | **1.00 s** | 16.0 s | n/a |"),
        (report.latex(), r"\midrule big & 100 & {\bfseries\boldmath 1.00 s} & 16.0 s & n/a \\"),
        (report.html_tables(), "<strong>1.00 s</strong>"),
        (report.html(), "<strong>1.00 s</strong>"),
    ] {
        assert!(words(&text).contains(line) && text.contains("Without big."), "{text}");
    }
}
