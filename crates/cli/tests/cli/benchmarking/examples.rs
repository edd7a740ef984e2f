//! Real outside programs, and everything under `examples/`.

use super::*;
use crate::support::Run;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const COUNTS: &str = "strategy limit solved multiple unsolvable unsupported wrong errors";

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

/// `mixed.txt` has so many puzzles from each dataset.
fn with_puzzles(datasets: &[(&str, usize)]) -> Folder {
    let first = |&(name, count): &(&str, usize)| {
        nonet::datasets::find(name).unwrap().text().split_inclusive('\n').take(count)
    };
    let folder = Folder::new();
    folder.write("mixed.txt", datasets.iter().flat_map(first).collect::<String>());
    folder
}

fn bench(folder: &Folder, outside: &[&str]) -> Run {
    let command = words("bench mixed.txt -s dlx --repeats 1 --timeout 1m --max-time 0 --out run");
    folder.run(&[command.as_slice(), outside].concat()).exits(0)
}

fn has_latency(folder: &Folder) -> Vec<bool> {
    columns(folder, "run/summary.csv", "p50_ns").iter().map(|ns| !ns.is_empty()).collect()
}

#[test]
#[ignore = "needs qqwing"]
fn qqwing_works_unchanged_and_is_not_ranked_against_another_question() {
    let folder = with_puzzles(&[("minimal", 20), ("multiple", 5), ("unsolvable", 5)]);
    let buffered = "buffered=qqwing --solve --one-line | cut -c1- | cat";
    let run =
        bench(&folder, &["--external", "qqwing=qqwing --solve --one-line", "--external", buffered]);
    assert_eq!(
        columns(&folder, "run/summary.csv", COUNTS),
        ["dlx 2 20 5 5 0 0 0", "qqwing 1 25 0 5 0 0 0", "buffered 1 25 0 5 0 0 0"]
    );
    assert_eq!(has_latency(&folder), [true, true, false]);
    assert!(run.stdout.contains("first solution") && run.stdout.contains("uniqueness"));
}

#[test]
#[ignore = "needs python3"]
fn the_python_example_answers_both_questions() {
    let folder = with_puzzles(&[("minimal", 10), ("multiple", 5), ("unsolvable", 5)]);
    let solver = example("python/solver.py");
    let first = format!("first=python3 '{}'", solver.display());
    let unique = format!("unique=python3 '{}' --unique", solver.display());
    bench(&folder, &["--external", &first, "--external-unique", &unique]);
    assert_eq!(
        columns(&folder, "run/summary.csv", COUNTS)[1..],
        ["first 1 15 0 5 0 0 0", "unique 2 10 5 5 0 0 0"]
    );
    assert_eq!(has_latency(&folder), [true; 3]);
}

#[test]
#[ignore = "needs swipl"]
fn the_prolog_example_solves_lines_and_lists() {
    let folder = with_puzzles(&[("easy", 4)]);
    let solver = example("prolog/solver.pl");
    bench(
        &folder,
        &["--external", &format!("prolog=swipl -g main -t halt '{}'", solver.display())],
    );
    assert_eq!(columns(&folder, "run/summary.csv", COUNTS)[1], "prolog 1 4 0 0 0 0 0");

    let goal = "length(Rows, 9), maplist(same_length(Rows), Rows), \
                \\+ (Rows = [[1, 1|_]|_], solve(Rows)), \
                Rows = [Top|_], Top = [9|_], solve(Rows), print(Top)";
    let output = Command::new("swipl").args(["-g", goal, "-t", "halt"]).arg(solver).output();
    assert_eq!(Run::from(output.unwrap()).exits(0).stdout, "[9,1,2,3,4,5,6,7,8]");
}

#[test]
#[ignore = "needs cargo, and builds a second project"]
fn the_rust_example_builds_outside_the_workspace() {
    let folder = with_puzzles(&[("easy", 20), ("multiple", 3), ("unsolvable", 2)]);
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--manifest-path"])
        .arg(example("rust-strategy/Cargo.toml"))
        .args(["--target-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/rust-strategy")])
        .args(["--", "mixed.txt", "run"])
        .current_dir(folder.path(""))
        .output();
    assert!(Run::from(output.unwrap()).exits(0).stdout.contains("fewest-first"));
    assert_eq!(columns(&folder, "run/summary.csv", COUNTS)[0], "fewest-first 2 20 3 2 0 0 0");
    folder.run(&words("report run")).exits(0);
}

fn script(folder: &Folder, name: &str, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.arg(example(name)).args(words(arguments)).current_dir(folder.path(""));
    command.env("NONET", env!("CARGO_BIN_EXE_nonet"));
    command
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_gnu_parallel_recipe_can_be_run_again_and_loses_no_results() {
    let folder = with_puzzles(&[("minimal", 30)]);
    let run = |arguments: &str| {
        Run::from(script(&folder, "cluster/parallel.sh", arguments).output().unwrap())
    };
    let usual = "3 run mixed.txt -s dlx --repeats 1 --max-time 0 --timeout 1m";
    run(usual).exits(0);
    assert_eq!(columns(&folder, "run/merged/summary.csv", COUNTS), ["dlx 2 30 0 0 0 0 0"]);
    let merged = folder.read("run/merged/summary.csv");
    assert!(run(usual).exits(0).stdout.contains("dlx"));

    // The old shards must not be passed off as the answer to another question.
    for other in [usual.replace("dlx", "simd"), usual.replace('3', "2"), usual.replace('3', "x")] {
        assert_eq!(run(&other).exits(2).stdout, "");
    }
    for shard in 1..=3 {
        std::fs::remove_dir_all(folder.path(&format!("run/shard-{shard}"))).unwrap();
    }
    run(usual).exits(2).says("name another folder");
    assert_eq!(folder.read("run/merged/summary.csv"), merged);
}

/// Starts all the tasks of an array at once, with the variables that Slurm would set.
fn run_array(folder: &Folder, job: usize, tasks: &[usize]) {
    let start = |&task: &usize| {
        let variables = [
            ("SLURM_ARRAY_JOB_ID", job),
            ("SLURM_ARRAY_TASK_ID", task),
            ("SLURM_ARRAY_TASK_MIN", tasks[0]),
            ("SLURM_ARRAY_TASK_MAX", tasks[tasks.len() - 1]),
            ("SLURM_ARRAY_TASK_COUNT", tasks.len()),
            ("SLURM_CPUS_PER_TASK", 1),
        ];
        let arguments = "run mixed.txt -s dlx --repeats 1 --max-time 0 --timeout 1m";
        let mut command = script(folder, "cluster/bench.sbatch", arguments);
        command.envs(variables.map(|(name, value)| (name, value.to_string())));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for task in tasks.iter().map(start).collect::<Vec<_>>() {
        Run::from(task.wait_with_output().unwrap()).exits(0);
    }
}

#[test]
#[ignore = "needs examples/, which the packaged crate lacks"]
fn the_slurm_script_gives_each_task_of_any_array_a_shard_of_its_own() {
    for tasks in [&[7][..], &[0, 1], &[1, 2, 3], &[0, 2, 4], &[1, 2, 3, 90], &[0, 97, 98, 99]] {
        let folder = with_puzzles(&[("minimal", 30)]);
        // A first run, the same tasks requeued, and the array submitted again.
        for job in [1, 1, 2] {
            run_array(&folder, job, tasks);
        }
        let shards: String = (1..=tasks.len()).map(|shard| format!(" run/shard-{shard}")).collect();
        folder.run(&words(&format!("merge{shards} --out merged"))).exits(0);
        let counts = columns(&folder, "merged/summary.csv", COUNTS);
        assert_eq!(counts, ["dlx 2 30 0 0 0 0 0"], "{tasks:?}");
    }
}
