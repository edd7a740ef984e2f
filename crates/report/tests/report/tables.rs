use crate::fake::{results, row, with, words};
use nonet_report::Report;
use nonet_report::records::{Shard, SummaryRow};

fn terminal(rows: impl IntoIterator<Item = SummaryRow>) -> String {
    Report::new(&results(rows)).by_dataset().terminal()
}

/// The rows of the table whose heading contains `heading`.
fn table(text: &str, heading: &str) -> Vec<String> {
    let lines = text.lines().skip_while(|line| !line.contains(heading));
    lines.skip(3).take_while(|line| !line.is_empty()).map(words).collect()
}

#[test]
fn each_dataset_has_a_ranking_of_its_own() {
    let text =
        terminal([row("easy", "a", 10.0), row("hard", "b", 400.0), row("hard", "a", 1000.0)]);
    assert!(table(&text, "hard: 100 puzzles")[0].starts_with("1 b 2.50M 400 ns ±0.0% 1.00×"));
}

#[test]
fn questions_and_thread_counts_are_ranked_apart() {
    let text = terminal([
        row("easy", "a", 100.0),
        with(row("easy", "a", 50.0), |row| row.threads = 2),
        with(row("easy", "outsider", 10.0), |row| row.limit = 1),
    ]);
    for heading in ["uniqueness, 1 thread", "uniqueness, 2 threads", "first solution, 1 thread"] {
        assert_eq!(table(&text, heading).len(), 1, "{text}");
    }
    assert!(words(&text).contains("ranked apart: uniqueness for a; first solution for outsider"));
}

#[test]
fn one_wrong_answer_loses_every_place() {
    let text = terminal([
        with(row("easy", "cheat", 1.0), |row| (row.solved, row.wrong) = (99, 1)),
        row("easy", "honest", 100.0),
        row("hard", "cheat", 1.0),
        row("hard", "honest", 100.0),
    ]);
    for (heading, note) in
        [("easy: 100", "1 wrong answer"), ("hard: 100", "wrong answers elsewhere")]
    {
        let rows = table(&text, heading);
        assert!(rows[0].starts_with("1 honest") && rows[0].contains("1.00×"), "{text}");
        assert!(rows[1].starts_with("- cheat") && rows[rows.len() - 1].ends_with(note), "{text}");
    }
    assert!(text.contains("Warning: cheat gave wrong answers"));
}

#[test]
fn times_over_fewer_puzzles_have_no_place() {
    let text = terminal([
        with(row("easy", "crashes", 1.0), |row| (row.solved, row.errors) = (60, 40)),
        with(row("easy", "picky", 1.0), |row| (row.solved, row.unsupported) = (70, 30)),
        row("easy", "whole", 100.0),
    ]);
    let rows = table(&text, "easy: 100");
    assert!(rows[0].starts_with("1 whole"), "{text}");
    assert!(rows[1].starts_with("- crashes") && rows[1].ends_with("40 errors"), "{text}");
    assert!(rows[2].starts_with("- picky") && rows[2].ends_with("30 unsupported"), "{text}");
}

#[test]
fn bounds_and_samples_are_marked_and_a_bound_cannot_win() {
    let text = terminal([
        with(row("easy", "cut", 50.0), |row| (row.solved, row.timeouts) = (98, 2)),
        with(row("easy", "slow", 400.0), |row| (row.solved, row.attempted) = (30, 30)),
        row("easy", "whole", 100.0),
    ]);
    let expected = [
        "1 whole 10.0M 100 ns ±0.0% 1.00× -",
        "2 cut ≤20.0M ≥50.0 ns ±0.0% ≥0.500× - 2 time-outs",
        "3 slow ~2.50M ~400 ns ±0.0% ~4.00× - tried 30 of 100",
    ];
    assert_eq!(table(&text, "easy: 100"), expected);
}

#[test]
fn a_ratio_to_a_sample_is_an_estimate() {
    let sample = with(row("easy", "a", 100.0), |row| (row.solved, row.attempted) = (30, 30));
    let text = terminal([sample, row("easy", "b", 200.0)]);
    assert!(table(&text, "easy: 100")[0].starts_with("1 a ~10.0M ~100 ns ±0.0% 1.00×"), "{text}");
    assert!(table(&text, "easy: 100")[1].starts_with("2 b 5.00M 200 ns ±0.0% ~2.00×"), "{text}");
}

#[test]
fn long_notes_become_footnotes() {
    let text = terminal([with(row("easy", "propagate", 100.0), |row| {
        (row.solved, row.timeouts, row.attempted, row.startup_ns) = (28, 2, 30, Some(5000));
    })]);
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    assert!(text.contains(" [1]\n[1] 2 time-outs, tried 30 of 100, 5.00 µs start-up"), "{text}");
}

#[test]
fn two_bounds_give_no_ratio() {
    let cut = |name, ns| with(row("easy", name, ns), |row| (row.solved, row.timeouts) = (99, 1));
    assert!(!terminal([cut("a", 1.0), cut("b", 2.0)]).contains('×'));
}

#[test]
fn a_doubtful_run_says_so() {
    let mut results = results([row("easy", "a", 1.0)]);
    assert!(!Report::new(&results).terminal().contains("Warning"));
    (results.run.debug_build, results.run.complete) = (true, false);
    results.run.options.shard = Shard::new(2, 3).ok();
    results.run.datasets[0].unreadable = 2;
    results.summary[0].cpu_share = Some(0.5);
    let text = words(&Report::new(&results).terminal());
    for warning in ["debug build", "did not finish", "shard 2/3", "2 unreadable", "only 50.0%"] {
        assert!(text.contains(warning), "{warning} in {text}");
    }
}

#[test]
fn the_machine_is_called_busy_only_if_it_was() {
    let warning = |held_up: usize, change: fn(&mut SummaryRow)| {
        let mut results =
            results(["a", "b", "c", "d", "e", "f"].map(|name| row("easy", name, 1.0)));
        results.run.machine.cores = 2;
        results.summary.iter_mut().for_each(|row| row.cpu_share = Some(0.99));
        results.summary[..held_up].iter_mut().for_each(change);
        let text = words(&Report::new(&results).terminal());
        text.split_once("Warning: ").unwrap_or_default().1.to_owned()
    };
    assert_eq!(warning(1, |row| row.cpu_share = Some(0.87)), "");
    assert_eq!(warning(1, |row| (row.cpu_share, row.timeouts) = (Some(0.5), 1)), "");
    assert!(warning(2, |row| row.cpu_share = Some(0.87)).starts_with("The machine was busy"));
    let one = warning(1, |row| row.cpu_share = Some(0.5));
    assert!(one.starts_with("Other programs held up a on easy,"), "{one}");
    let crowded = warning(3, |row| (row.cpu_share, row.threads) = (Some(0.5), 4));
    assert!(crowded.starts_with("The machine has 2 cores") && !crowded.contains("busy"));
}

#[test]
fn a_small_sample_has_no_p99_and_its_max_is_a_bound() {
    let text = terminal([with(row("easy", "a", 100.0), |row| {
        (row.solved, row.attempted, row.p50_ns, row.p99_ns) = (3, 3, Some(90), Some(120));
        row.max_ns = row.p99_ns;
    })]);
    assert!(text.contains("easy: samples from 100 puzzles"), "{text}");
    assert!(table(&text, "easy: ")[0].contains("~90.0 ns - ≥120 ns"), "{text}");
}

#[test]
fn throughput_that_contradicts_the_latencies_is_marked() {
    let line = |ns: f64, change: fn(&mut SummaryRow)| {
        let timed = with(row("easy", "a", ns), |row| {
            (row.copies, row.mean_ns) = (Some(64), Some(1e6));
            (row.p50_ns, row.max_ns) = (Some(1_000_000), Some(1_500_000));
        });
        table(&terminal([with(timed, change)]), "easy: 100").remove(0)
    };
    let marked = line(15.8e6, |_| {});
    assert!(marked.contains("†15.8 ms") && marked.contains(" 1.50 ms"), "{marked}");
    assert!(line(1e6, |row| row.threads = 8).contains('†'));
    assert!(line(1e4, |_| {}).contains('†'));
    for unmarked in [
        line(1.5e6, |_| {}),
        line(2e5, |_| {}),
        line(15.8e6, |row| row.copies = Some(1)),
        line(4e6, |row| row.cpu_share = Some(0.25)),
    ] {
        assert!(!unmarked.contains('†'), "{unmarked}");
    }
}

#[test]
fn a_narrow_lead_is_not_called_a_win() {
    let text = |ns| words(&terminal([row("easy", "a", 100.0), row("easy", "b", ns)]));
    assert!(text(102.0).contains("1.02× as long: too close to call."));
    assert!(text(120.0).contains("1.20× as long."));
}

#[test]
fn names_cannot_steer_a_terminal_or_break_out_of_markdown() {
    let name = "x\x1b[2J|<img>\n[a](b)";
    let mut results = results([with(row(name, name, 1.0), |row| row.wrong = 1)]);
    results.run.machine.cpu = Some(name.to_owned());
    let report = Report::new(&results);
    assert!(!report.terminal().contains('\x1b'));
    let markdown = report.markdown();
    assert_eq!(markdown.matches(r"x\\u{1b}\[2J\|&lt;img>\\n\[a\](b)").count(), 4, "{markdown}");
    assert!(markdown.lines().any(|line| line.starts_with("|--:|---")), "{markdown}");
}
