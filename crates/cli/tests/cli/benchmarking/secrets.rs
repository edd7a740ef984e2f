//! No secret or home folder gets into results or pages, and runs still resume and merge.

use super::*;
use crate::support::Run;
use std::fs;

const SECRET: &str = "hunter2";

/// It answers the probe, and fails on the second puzzle with its secrets in the message.
const SOLVER: &str = r#"while read -r line; do
    case $line in 1234....*) echo "$0: $API_KEY was refused ($*)" >&2; exit 3 ;; esac
    echo "$line" | "$NONET" solve 2>/dev/null
done"#;

/// A folder that is also the home folder, with the solver and two datasets of one name.
fn home() -> Folder {
    let folder = Folder::new();
    for name in ["a", "b"] {
        fs::create_dir(folder.path(name)).unwrap();
        folder.write(&format!("{name}/set.txt"), format!("{UNIQUE}\n1234............\n"));
    }
    folder.write("solver.sh", SOLVER);
    folder
}

fn path_of(home: &Folder) -> String {
    home.path("").display().to_string().trim_end_matches('/').to_owned()
}

/// Runs a command in which `HOME` stands for the home folder's path.
fn run(home: &Folder, line: &str, more: &[&str]) -> Run {
    let path = path_of(home);
    let args = words(line).into_iter().chain(more.iter().copied());
    let args: Vec<String> = args.map(|word| word.replace("HOME", &path)).collect();
    let mut command = home.command(&args.iter().map(String::as_str).collect::<Vec<_>>());
    command.env("HOME", &path).env("NONET", env!("CARGO_BIN_EXE_nonet")).output().unwrap().into()
}

const BENCH: &str = "bench HOME/a/set.txt HOME/b/set.txt --limit 1 --threads 1 --repeats 1 \
    --max-time 0 --timeout 1m";

fn bench(home: &Folder, external: &str, rest: &str) -> Run {
    let line = format!("{BENCH} {rest}");
    run(home, &line, &["-s", "none", "--external", external])
}

#[track_caller]
fn assert_private(home: &Folder, results: &str) {
    run(home, &format!("report {results} -o page.html"), &[]).exits(0);
    let files = fs::read_dir(home.path(results)).unwrap().map(|entry| entry.unwrap().path());
    for file in files.chain([home.path("page.html")]) {
        let text = fs::read_to_string(&file).unwrap();
        assert!(!text.contains(SECRET) && !text.contains(&path_of(home)), "{file:?}: {text}");
    }
}

fn mark_unfinished(home: &Folder, results: &str) {
    let file = format!("{results}/run.json");
    home.write(&file, home.read(&file).replace("\"complete\": true", "\"complete\": false"));
}

#[test]
fn an_outside_solver_gets_its_secrets_but_the_results_do_not() {
    let home = home();
    let solver = "x=API_KEY=hunter2a sh HOME/solver.sh --token hunter2b";
    for shard in [1, 2] {
        bench(&home, solver, &format!("--shard {shard}/2 --out {shard}")).exits(shard - 1);
    }
    let masked = "API_KEY=[masked] sh ~/solver.sh --token [masked]";
    assert_eq!(run_json(&home, "2")["strategies"][0]["command"], masked);
    let notes = columns(&home, "2/puzzles.csv", "dataset note");
    assert!(notes[0].starts_with("~/a/set.txt") && notes[0].contains("[masked] was refused"));
    assert_private(&home, "2");

    mark_unfinished(&home, "2");
    let resume = |solver: &str| bench(&home, solver, "--shard 2/2 --out 2 --resume");
    resume(&format!("{solver} --fast")).exits(2).says("different run");
    resume("x=touch ran; A=[masked] cat").exits(2).says("put the real value");
    assert!(!home.path("ran").exists());
    resume(solver).exits(1).says("masked values of x");
    run(&home, "merge 1 2 --out whole", &[]).exits(0);
    assert_private(&home, "whole");
}

#[test]
fn strategies_that_differ_only_in_a_secret_keep_their_own_rows() {
    let home = home();
    let both = "sat:command=HOME/missing --key hunter2a,SAT:command=HOME/missing --key hunter2b";
    let bench = |rest: &str| run(&home, &format!("{BENCH} --out run{rest}"), &["-s", both]);
    bench("").exits(1);
    let name = "sat:command=~/missing --key [masked]";
    assert_eq!(columns(&home, "run/summary.csv", "strategy")[..2], [name, &format!("{name} (2)")]);
    assert_private(&home, "run");

    mark_unfinished(&home, "run");
    run(&home, "bench --resume --out run", &[]).exits(2).says("give its command again");
    run(&home, BENCH, &["-s", name]).exits(2).says("put the real value");
    bench(" --resume").exits(1);
}

#[test]
fn a_run_on_files_in_the_home_folder_resumes_from_its_saved_command() {
    let home = home();
    run(&home, &format!("{BENCH} -s dlx --out HOME/run"), &[]).exits(0);
    assert_private(&home, "run");
    mark_unfinished(&home, "run");
    run(&home, "bench --resume --out run", &[]).exits(0);
    run(&home, "report run --dataset HOME/a/set.txt", &[]).exits(0);
}

#[test]
fn what_an_older_release_saved_unmasked_is_masked_when_it_is_used() {
    let home = home();
    let solver = "x=API_KEY=hunter2 sh HOME/solver.sh";
    for shard in [1, 2] {
        bench(&home, solver, &format!("--shard {shard}/2 --out {shard}"));
    }
    for file in ["2/run.json", "2/summary.csv", "2/puzzles.csv"] {
        home.write(file, home.read(file).replace("[masked]", SECRET).replace('~', &path_of(&home)));
    }
    let page = run(&home, "report 2 --html -", &[]).exits(0).stdout;
    assert!(page.contains("~/solver.sh") && !page.contains(SECRET));
    run(&home, "merge 1 2 --out whole", &[]).exits(0);
    assert_private(&home, "whole");

    mark_unfinished(&home, "2");
    bench(&home, solver, "--shard 2/2 --out 2 --resume").exits(1);
    assert_private(&home, "2");
}
