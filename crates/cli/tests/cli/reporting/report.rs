use super::{FIXTURE, save};
use crate::support::{Folder, nonet};
use nonet::report::records::Results;

#[test]
fn format_1_opens_in_every_form() {
    let folder = Folder::new();
    let run =
        folder.run(&["report", FIXTURE, "--html", "page.html", "--svg", "chart.svg"]).exits(0);
    folder.run(&["report", FIXTURE, "--markdown", "-o", "tables.md"]).exits(0);
    let [page, chart, markdown] =
        ["page.html", "chart.svg", "tables.md"].map(|name| folder.read(name));
    for row in Results::read(FIXTURE).unwrap().summary {
        for text in [&run.stdout, &page, &chart, &markdown] {
            assert!(text.contains(row.strategy.as_str()), "{} in {text}", row.strategy);
        }
    }
    assert!(page.starts_with("<!DOCTYPE html>") && page.contains("class=\"grid\""));
    assert!(chart.starts_with("<svg") && chart.contains("<title>Ranking</title>"));
    assert!(markdown.contains("| puzzles/s |"));
}

#[test]
fn a_chart_on_standard_output_is_alone_there() {
    let run = nonet(&["report", FIXTURE, "--svg", "-", "--chart", "latency"]).exits(0);
    assert!(run.stdout.contains("<title>Latency</title>") && run.stdout.ends_with("</svg>\n"));
}

#[test]
fn a_mistake_writes_no_file() {
    let folder = Folder::new();
    save(&folder, "run", |_| {});
    let fails = |args: &[&str]| folder.run(&[&["report", "run"], args].concat()).exits(2);
    fails(&["--html", "a", "--svg", "b", "--chart", "scaling"]).says("--threads 1,2,4");
    fails(&["--svg", "b", "--chart", "pie"]).says("throughput");
    fails(&["--chart", "latency"]).says("--svg");
    fails(&["--svg", "a", "--html", "missing/b"]).says("cannot write missing/b");
    fails(&["--svg", "a", "--html", "a"]).says("two outputs go to a");
    assert_eq!(folder.names(), ["run"]);
}

#[test]
fn a_newer_damaged_or_missing_folder_is_refused() {
    let folder = Folder::new();
    save(&folder, "newer", |results| results.run.format_version = 2);
    save(&folder, "damaged", |_| {});
    folder.write("damaged/summary.csv", "dataset,threads\neasy,many\n");
    for (name, cause) in [
        ("newer", "newer has result format 2"),
        ("damaged", "summary.csv is damaged"),
        ("missing", "missing is not a result folder"),
    ] {
        folder.run(&["report", name]).exits(2).says(cause);
        folder.run(&["compare", FIXTURE, name]).exits(2).says(cause);
        folder.run(&["compare", name, FIXTURE]).exits(2).says(cause);
    }
}

#[test]
fn help_starts_with_the_summary() {
    assert!(nonet(&["report", "--help"]).exits(0).stdout.starts_with("Show a saved benchmark"));
    assert!(nonet(&["compare", "--help"]).exits(0).stdout.starts_with("Compare two saved"));
}

#[test]
fn even_the_tables_name_the_damage_in_puzzles_csv() {
    let folder = Folder::new();
    save(&folder, "run", |_| {});
    let whole = folder.read("run/puzzles.csv");
    let report = |rest: &str| folder.run_line(&format!("report run{rest}"));
    for cut in ["", &whole[..whole.len() - 3], &whole[..=whole.trim_end().rfind('\n').unwrap()]] {
        folder.write("run/puzzles.csv", cut);
        report("").exits(2).says("puzzles.csv is damaged").says("by removing that file");
    }
    std::fs::remove_file(folder.path("run/puzzles.csv")).unwrap();
    assert!(report("").exits(0).stdout.contains("Warning: puzzles.csv cannot be read"));
    report(" --html page.html").exits(2).says("puzzles.csv");
}

#[test]
fn folders_are_ranked_together_and_filtered() {
    let folder = Folder::new();
    save(&folder, "a", |_| {});
    save(&folder, "b", |results| results.run.machine.cores += 1);
    let run = |line| folder.run_line(line);
    let csv =
        run("report a b --csv -s dlx,simd@b --dataset puzzles").exits(0).says("unlike machines");
    assert!(csv.stdout.starts_with("dataset,limit,threads,puzzles,dlx@a_ns,dlx@b_ns,simd@b_ns,"));
    run("report a b --dataset hard").exits(2).says("no dataset named hard; they have puzzles");
    run("report a ./a").exits(2).says("given twice");
    run("report a b -o b/summary.csv").exits(2).says("holds the results");
    run("report a --csv --latex").exits(2).says("cannot be used with");
}

#[test]
fn a_panel_is_bare_and_its_words_go_to_standard_error() {
    let folder = Folder::new();
    save(&folder, "a", |results| results.run.debug_build = true);
    save(&folder, "b", |results| results.run.datasets[0].puzzles_sha256.clear());
    let run = |line| folder.run_line(line);
    let one = run("report --panel a --svg - --chart latency").exits(0);
    let svg = one.says("puzzles: 5 puzzles").says("warning: This was a debug build").stdout;
    assert!(
        svg.contains("width=\"240pt\"") && !svg.contains("debug") && !svg.contains("5 puzzles")
    );

    run("report a b --svg - --chart clues --panel").exits(2).says("--panel=2  puzzles@b");
    run("report a b --svg - --chart clues --panel=3").exits(2).says("choose one");
    run("report a b --svg - --chart clues --panel=2").exits(0).says("puzzles@b: 5 puzzles");
    run("report a --svg - --chart-against rating").exits(2).says("no carried column named rating");
}
