//! Result folders saved by each release. They must always open, so never regenerate them.

use super::*;
use std::fs;
use std::path::Path;

const FIRST_RELEASE: &str = "results-v1";
/// It adds the passes' times, carried columns, a folder's file names, habits and constraints.
const SECOND_RELEASE: &str = "results-v1-0.1.1";
/// It adds peak memory, grids' sides, masked secrets, shapes and more kinds of constraint.
const THIRD_RELEASE: &str = "results-v1-0.2.0";

fn with_fixtures(release: &str) -> Folder {
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(release);
    let folder = Folder::new();
    for results in ["whole", "shard-1", "shard-2"] {
        fs::create_dir(folder.path(results)).unwrap();
        for file in ["run.json", "summary.csv", "puzzles.csv"] {
            let name = format!("{results}/{file}");
            folder.write(&name, fs::read(saved.join(&name)).unwrap());
        }
    }
    folder
}

#[test]
fn report_compare_and_merge_open_what_the_first_release_saved() {
    assert_opens(&with_fixtures(FIRST_RELEASE));
}

#[test]
fn they_open_what_the_second_release_saved_with_all_that_it_added() {
    let folder = with_fixtures(SECOND_RELEASE);
    assert_opens(&folder);
    let carried = |file| columns(&folder, file, "dataset index strategy rating input_file");
    assert_eq!(carried("merged/puzzles.csv"), carried("whole/puzzles.csv"));
    let [merged, whole] = ["merged", "whole"].map(|results| run_json(&folder, results));
    assert_eq!(merged["strategies"][2]["habits"]["blank"], ".");
    let killer = |run: &serde_json::Value| run["datasets"][2]["slowest"][0]["layout"].to_string();
    assert!(killer(&whole).contains("cage") && killer(&merged).contains("cage"));

    folder.run(&words("report whole --svg chart.svg --chart-against rating")).exits(0);
    let paired = folder.run(&words("compare whole --old propagate --new dlx")).exits(0);
    assert!(paired.stdout.contains("pairs"), "{paired:#?}");
}

#[test]
fn they_open_what_the_third_release_saved_with_all_that_it_added() {
    let folder = with_fixtures(THIRD_RELEASE);
    assert_opens(&folder);
    let sides = |file| columns(&folder, file, "dataset index strategy grid_side");
    assert_eq!(sides("merged/puzzles.csv"), sides("whole/puzzles.csv"));
    let merged = run_json(&folder, "merged");
    assert!(merged["strategies"][3]["command"].as_str().unwrap().starts_with("TOKEN=[masked] "));
    let slowest = |dataset: usize| merged["datasets"][dataset]["slowest"].to_string();
    assert!(slowest(2).contains("butterfly") && slowest(3).contains("regex"), "{merged}");
    let report = folder.run(&words("report whole --by-dataset")).exits(0);
    assert!(report.stdout.contains(" MB"), "{report:#?}");
    folder.run(&words("report whole --chart side -o chart.svg")).exits(0);
}

fn assert_opens(folder: &Folder) {
    folder.run(&words("merge shard-1 shard-2 --out merged")).exits(0);
    let answers = |file| columns(folder, file, "dataset index strategy status solutions");
    assert_eq!(answers("merged/puzzles.csv"), answers("whole/puzzles.csv"));
    for command in ["report whole", "report shard-1", "compare whole merged"] {
        assert!(folder.run(&words(command)).exits(0).stdout.contains("dlx"), "{command}");
    }
    folder.run(&words("report whole --html page.html")).exits(0);
    assert!(folder.read("page.html").contains("<svg"));
}

#[test]
fn columns_and_keys_added_later_are_ignored() {
    let folder = with_fixtures(FIRST_RELEASE);
    let before = folder.run(&words("report whole")).exits(0);
    for file in ["whole/summary.csv", "whole/puzzles.csv"] {
        folder.write(file, folder.read(file).replace('\n', ",extra\n"));
    }
    folder
        .write("whole/run.json", folder.read("whole/run.json").replacen('{', "{\"extra\": 1,", 1));
    assert_eq!(folder.run(&words("report whole")), before);
}

#[test]
fn a_newer_format_is_refused_by_every_command() {
    let folder = with_fixtures(FIRST_RELEASE);
    let newer =
        folder.read("shard-2/run.json").replace("\"format_version\": 1", "\"format_version\": 2");
    folder.write("shard-2/run.json", newer);
    for command in [
        "report shard-2",
        "compare shard-1 shard-2",
        "merge shard-1 shard-2 --out merged",
        "bench famous --out shard-2 --resume",
    ] {
        folder.run(&words(command)).exits(2).says("format 2").says("upgrade nonet");
    }
}
