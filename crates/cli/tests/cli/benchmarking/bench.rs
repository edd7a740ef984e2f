use super::*;
use crate::support::nonet;

#[test]
fn with_no_input_it_ranks_every_strategy_on_every_dataset_and_can_run_twice() {
    let folder = Folder::new();
    let first = folder.run(&words("bench --max-time 4ms --repeats 1")).exits(0);
    assert!(first.says("nonet-results/run-1").stdout.contains("geometric mean"));
    let summary = rows(&folder, "nonet-results/run-1/summary.csv");
    // `auto` and `anneal` are left out.
    assert_eq!(summary.len(), 9 * (nonet::strategies().len() - 2));
    assert!(summary.iter().any(|row| row["timeouts"] != "0"));

    folder.run(&words("bench -s dlx --max-time 1ms")).exits(0).says("nonet-results/run-2");
    assert_eq!(rows(&folder, "nonet-results/run-1/summary.csv"), summary);
}

#[test]
fn the_files_have_the_promised_columns_and_keys() {
    let folder = Folder::new();
    folder.write("mixed.txt", MIXED);
    let command = "bench mixed.txt -s dlx,simd --threads 2,1,2 --repeats 1 --out run";
    folder.run(&words(command)).exits(1).says("mixed.txt:4: ");

    let counts = "dataset strategy threads limit puzzles attempted solved multiple unsolvable \
                  invalid timeouts unsupported wrong errors repeats";
    let summary = columns(&folder, "run/summary.csv", counts);
    assert_eq!(
        summary[..2],
        ["mixed dlx 1 2 4 4 1 1 1 1 0 0 0 0 1", "mixed dlx 2 2 4 4 1 1 1 1 0 0 0 0 1"]
    );
    assert_eq!(summary[3], "mixed simd 2 2 4 4 1 1 1 1 0 0 0 0 1");
    folder.write("large.txt", ".".repeat(25 * 25));
    folder.run(&words("bench large.txt -s simd --threads 1 --out large")).exits(0);
    let refused = columns(&folder, "large/summary.csv", counts);
    assert_eq!(refused, ["large simd 1 2 1 1 0 0 0 0 0 1 0 0 0"]);
    let times =
        "puzzles_per_sec ns_per_puzzle mean_ns p50_ns p90_ns p99_ns max_ns guesses_per_puzzle";
    assert_eq!(columns(&folder, "large/summary.csv", times)[0].trim(), "");
    let times = columns(&folder, "run/summary.csv", times);
    assert!(times[0].split(' ').all(|number| number.parse::<f64>().is_ok()), "{times:?}");
    assert_eq!(columns(&folder, "run/summary.csv", "ns_per_puzzle_mad")[0], "");

    assert_eq!(
        columns(&folder, "run/puzzles.csv", "index line clues status solutions")[..4],
        ["1 1 11 solved 1", "2 2 4 multiple 2", "3 3 3 unsolvable 0", "5 5 2 invalid "]
    );
    let run = run_json(&folder, "run");
    assert_eq!((&run["format_version"], &run["datasets"][0]["unreadable"]), (&1.into(), &1.into()));
    assert_eq!(run["machine"]["vector_level"], nonet::simd::detected_level());
    assert!(run["rustc_version"].as_str().unwrap().starts_with("rustc 1."));
    // As sha256sum gives it.
    assert_eq!(
        run["datasets"][0]["sha256"],
        "a15c73135d65df0adc707e0e77b37446b3ed25c6145219245d3c345faba49042"
    );
    assert_eq!(std::fs::read_dir(folder.path("run")).unwrap().count(), 3);
}

#[test]
fn piped_puzzles_and_puzzle_arguments_are_datasets() {
    let folder = Folder::new();
    folder.pipe(UNIQUE, &words("bench -s dlx --max-time 10ms --out piped")).exits(0);
    assert_eq!(columns(&folder, "piped/summary.csv", "dataset puzzles"), ["stdin 1"]);
    let command =
        format!("bench -s dlx --max-time 10ms --puzzle {UNIQUE} --puzzle {SOLUTION} --out typed");
    folder.run(&words(&command)).exits(0);
    assert_eq!(columns(&folder, "typed/summary.csv", "dataset puzzles"), ["puzzle 2"]);
}

#[test]
fn a_wrong_stored_solution_is_the_files_fault() {
    let folder = Folder::new();
    folder.write(
        "k.csv",
        format!("quizzes,solutions\n{UNIQUE},{SOLUTION}\n{UNIQUE},1234341223414132\n"),
    );
    let run = folder.run(&words("bench k.csv -s dlx --repeats 1 --permute --out run"));
    run.exits(0).says("k.csv:3: the stored solution is wrong: ");
    assert_eq!(columns(&folder, "run/summary.csv", "solved wrong"), ["2 0"]);
    assert_eq!(run_json(&folder, "run")["datasets"][0]["wrong_stored_solutions"][0], 2);
}

#[test]
#[cfg(unix)]
fn names_stay_text_and_a_wrong_answer_sets_the_exit_status() {
    let folder = Folder::new();
    folder.write("=2+2\u{1b}[31m.txt", UNIQUE).write("=2+2\u{1b}[31m.sdm", UNIQUE);
    let mut command = words("bench -s none --out run --external");
    command.extend(["@cat=cat", "=2+2\u{1b}[31m.txt", "=2+2\u{1b}[31m.sdm"]);
    let run = folder.run(&command).exits(1).says(".txt:1: @cat: wrong: it wrote");
    let run = run.says(&format!("\n    puzzle: {UNIQUE}\n")).says("nonet report run --by-dataset");
    assert!(!run.stdout.contains('\u{1b}') && !run.stderr.contains('\u{1b}'));
    assert_eq!(
        columns(&folder, "run/summary.csv", "dataset strategy limit wrong"),
        ["'=2+2\u{1b}[31m.txt '@cat 1 1", "'=2+2\u{1b}[31m.sdm '@cat 1 1"]
    );
}

#[test]
fn a_bad_command_line_says_what_to_do_and_writes_nothing() {
    for (command, advice) in [
        ("bench easy -s dancing", "dlx"),
        ("bench easy -s backtrack:seed=*", "no list of values"),
        ("bench easy easy", "given twice"),
        ("bench easy -s none", "--external"),
        ("bench easy --external qqwing", "a name, = and a command"),
        ("bench easy --shard 0/3", "from 1 to N"),
        ("bench easy --shard 4/3", "from 1 to N"),
        ("bench easy --repeats 0", "--repeats"),
        ("bench nowhere.txt", "no file or dataset"),
        ("bench --resume", "--out"),
    ] {
        let folder = Folder::new();
        folder.run(&words(command)).exits(2).says(advice);
        assert_eq!(folder.names(), [""; 0], "{command}");
    }
    nonet(&words("merge nowhere --out whole")).exits(2).says("not a result folder");
}

#[test]
fn a_star_makes_a_row_for_each_value_and_each_row_has_its_memory() {
    let folder = Folder::new();
    folder.write("one.txt", UNIQUE);
    let line = "bench one.txt -s dlx:column=*,dlx,simd --threads 1 --repeats 1 --out run";
    folder.run(&words(line)).exits(0);
    let mut names = columns(&folder, "run/summary.csv", "strategy solved");
    names.sort();
    assert_eq!(names, ["dlx:column=fewest 1", "dlx:column=first 1", "simd 1"]);
    assert_eq!(columns(&folder, "run/puzzles.csv", "grid_side"), ["4"; 3]);
    if cfg!(target_os = "linux") {
        for bytes in columns(&folder, "run/summary.csv", "peak_bytes") {
            assert!((1 << 20..1 << 28).contains(&bytes.parse::<u64>().unwrap()), "{bytes}");
        }
    }
}

#[test]
fn a_samurai_is_not_charted_as_a_grid_of_side_nine() {
    let folder = Folder::new();
    folder
        .write("one.txt", nonet::datasets::find("samurai").unwrap().text().lines().next().unwrap());
    folder.run(&words("bench one.txt -s dlx --threads 1 --repeats 1 --out run")).exits(0);
    assert_eq!(columns(&folder, "run/puzzles.csv", "grid_side"), [""]);
}
