//! Outside solvers that are small shell scripts, mostly on the real clock.

use super::*;
use crate::bench::{OutsideSolver, ProbeError};
use Status::{Error, Invalid, Multiple, Solved, Timeout, Unsolvable, Unsupported, Wrong};
use nonet_formats::short_killer;
use nonet_strategy::CancelFlag;
use std::fs;
use std::process::Command;
use tempfile::{NamedTempFile, tempdir};

/// Solves any 1×1 puzzle, and so also their replicas.
const ONES: &str = "while read -r line; do echo 1; done";

fn run(solver: OutsideSolver, lines: &[&str], timeout_ms: u64) -> Results {
    let options = changed(unbounded(1), |o| o.timeout_ns = Some(timeout_ms * MS));
    let benchmark = Benchmark::new(options).dataset(dataset(lines));
    benchmark.referee(Box::new(Dlx::default())).outside(solver).run().unwrap()
}

fn command(command: &str, lines: &[&str]) -> Results {
    run(OutsideSolver::new("x", command), lines, 20_000)
}

/// A solver whose habits were found on 1×1 puzzles.
fn probed_on_ones(command: &str) -> OutsideSolver {
    let layouts = [puzzle(".").layout().clone()];
    OutsideSolver::new("x", command).probe(&layouts, None, &CancelFlag::new()).unwrap()
}

/// A script spends a millisecond by adding a byte to this file.
struct FileClock(NamedTempFile);

impl Clock for FileClock {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.as_file().metadata().unwrap().len())
    }
}

/// Times a program that takes 300 ms to start, and 1 ms for each of three puzzles.
fn slow_starter(options: Options) -> Results {
    let clock = FileClock(NamedTempFile::new().unwrap());
    let spend = |ms: u64| format!("printf %{ms}s >> '{}'", clock.0.path().display());
    let script = format!("{}; while read -r line; do {}; echo 1; done", spend(300), spend(1));
    let benchmark = Benchmark::new(options).dataset(dataset(&[".", "1", "."]));
    benchmark.outside(probed_on_ones(&script)).run_on(&clock, &mut |_| true, &mut |_| {}).unwrap()
}

#[test]
fn a_prompt_program_gets_latencies_without_its_startup() {
    let results = slow_starter(unbounded(1));
    let row = row(&results, "x");
    assert_eq!((row.solved, row.limit, row.repeats), (3, 1, 1));
    assert_eq!(
        (row.startup_ns, row.p50_ns, row.ns_per_puzzle),
        (Some(300 * MS), Some(MS), Some(1e6))
    );
}

#[test]
fn every_puzzle_is_timed_however_the_threads_share_them() {
    for script in [
        ONES,
        &format!("{ONES} < {{file}}"),
        "read -r line && echo 1",
        "echo Hello; sed 's/.*/[1]/'",
    ] {
        let options = changed(unbounded(1), |o| o.threads = vec![2, 5]);
        let benchmark = Benchmark::new(options).dataset(dataset(&["."; 3]));
        for row in benchmark.outside(probed_on_ones(script)).run().unwrap().summary {
            assert_eq!((row.solved, row.repeats), (3, 1), "{script}: {row:?}");
        }
    }
}

#[test]
fn a_buffering_program_gets_throughput_but_no_latencies() {
    let solver = probed_on_ones(&format!("text=$({ONES}); printf %s \"$text\""));
    let results = run(solver, &["."; 20], 20_000);
    let row = row(&results, "x");
    assert_eq!((row.solved, row.repeats, row.mean_ns, row.max_ns), (20, 1, None, None));
    assert!(
        row.ns_per_puzzle.is_some() && results.puzzles.iter().all(|puzzle| puzzle.ns.is_none())
    );
}

#[test]
fn a_crash_costs_only_its_own_puzzle_whether_or_not_the_program_buffers() {
    let crashing =
        "while read -r line; do [ ${#line} = 1 ] || { echo oops >&2; exit 3; }; echo 1; done";
    let buffering = format!("text=$({crashing}) && echo \"$text\"");
    let mut lines = ["."; 12];
    (lines[2], lines[9]) = (UNIQUE, MULTIPLE);
    for script in [crashing, &buffering] {
        let results = run(probed_on_ones(script), &lines, 20_000);
        assert_eq!(
            statuses(&results, "x"),
            lines.map(|line| if line == "." { Solved } else { Error })
        );
        assert_eq!(notes(&results, "x")[2], "it ended without an answer (exit status: 3): oops");
    }
}

#[test]
fn a_time_out_ends_the_whole_process_group() {
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // Opening a named pipe waits for its other end, unless one handle is both.
    let both_ends = fs::File::options().read(true).write(true).open(&pipe).unwrap();
    let reading_end = fs::File::open(&pipe).unwrap();
    let child = format!("(echo started; sleep 60; echo survived) > '{}'", pipe.display());
    let script = format!("read -r line || exit; {child} & wait");
    let results = run(OutsideSolver::new("x", script), &[UNIQUE, MULTIPLE], 400);
    assert_eq!(statuses(&results, "x"), [Timeout, Timeout]);
    assert!(row(&results, "x").p50_ns >= Some(400 * MS));

    // The pipe ends once every process that holds it has.
    drop(both_ends);
    let text = std::io::read_to_string(reading_end).unwrap();
    assert!(text.contains("started") && !text.contains("survived"), "{text}");
}

#[test]
fn false_answers_are_wrong_even_with_no_rival() {
    let lines = [UNIQUE, MULTIPLE, UNSOLVABLE, CLASHING];
    let echo = command("cat", &lines);
    assert_eq!(statuses(&echo, "x"), [Wrong, Wrong, Unsolvable, Invalid]);
    assert_eq!(notes(&echo, "x")[0], format!("it wrote \"{UNIQUE}\", but there is a solution"));

    let constant = command("yes 1111111111111111", &lines);
    assert_eq!(statuses(&constant, "x"), [Wrong, Wrong, Wrong, Invalid]);
}

#[test]
fn claims_of_uniqueness_are_checked() {
    let unique = |script| {
        run(OutsideSolver::new("x", script).proving_uniqueness(), &[UNIQUE, MULTIPLE], 20_000)
    };
    let always_multiple = unique("while read -r line; do echo multiple; done".to_owned());
    assert_eq!(statuses(&always_multiple, "x"), [Wrong, Multiple]);
    assert_eq!(row(&always_multiple, "x").limit, 2);

    let remembered = unique(format!("while read -r line; do echo {SOLUTION}; done"));
    assert_eq!(statuses(&remembered, "x"), [Wrong, Wrong]);
    let notes = notes(&remembered, "x");
    assert!(notes[0].starts_with("in a throughput pass, on a scrambled replica"), "{notes:?}");
    assert_eq!(notes[1], "it counted 1, but there are at least 2 solutions");
}

#[test]
fn the_word_multiple_proves_no_solution() {
    let solver = for_each_line("echo multiple").proving_uniqueness();
    let benchmark = Benchmark::new(unbounded(1)).dataset(dataset(&[UNSOLVABLE]));
    let results = benchmark.strategy(Box::new(Dlx::default())).outside(solver).run().unwrap();
    assert_eq!(statuses(&results, "dlx"), [Unsolvable]);
    assert_eq!(statuses(&results, "x"), [Wrong]);
}

#[test]
fn a_claim_that_the_referee_cannot_check_in_time_is_unconfirmed() {
    let unique = OutsideSolver::proving_uniqueness;
    let answering =
        |line| OutsideSolver::new("x", format!("while read -r p; do echo {line}; done"));
    for (solver, status, doubt) in [
        (
            answering("none"),
            Unsolvable,
            "it found no solution, and the search for one did not finish",
        ),
        (unique(answering("1")), Solved, "it counted 1, and the search for more did not finish"),
        (unique(answering("1 multiple")), Multiple, "only 1 solutions were shown"),
        (answering("1"), Solved, ""),
    ] {
        let benchmark = Benchmark::new(unbounded(1)).dataset(dataset(&["."])).outside(solver);
        let results = benchmark.referee(scripted("slow", |_| End::Timeout.into())).run().unwrap();
        let note = if doubt.is_empty() { String::new() } else { format!("unconfirmed: {doubt}") };
        assert_eq!((statuses(&results, "x"), notes(&results, "x")), (vec![status], vec![note]));
    }
    assert_eq!(
        notes(&command("while read -r p; do echo no; done", &[UNSOLVABLE]), "x"),
        ["it wrote \"no\""]
    );
}

#[test]
fn a_missing_or_babbling_program_is_an_error() {
    let missing = command("./no-such-solver", &[UNIQUE]);
    assert!(notes(&missing, "x")[0].contains("no-such-solver"));
    let babbling = command("cat /dev/zero", &[UNIQUE]);
    assert_eq!(notes(&babbling, "x"), ["it wrote megabytes with no line end"]);
    assert_eq!((row(&missing, "x").errors, row(&babbling, "x").errors), (1, 1));
}

#[test]
fn a_slow_start_does_not_use_up_the_time_allowed() {
    let options = changed(Options::default(), |o| (o.max_time_ns, o.repeats) = (Some(500 * MS), 1));
    assert_eq!(statuses(&slow_starter(options), "x"), [Solved; 3]);
}

/// Answers the `$line` that is the probe's killer, or a [`row_killer`].
const KILLERS: &str = "case $line in 8\\<*|j*) echo \
    534678912672195348198342567859761423426853791713924856961537284287419635345286179;; \
    *) echo none;; esac";

/// Any full grid fits cages that are whole rows.
fn row_killer() -> Puzzle {
    short_killer::read(&"j<<<<<<<<".repeat(9)).unwrap()
}

/// Probes the solver and runs it. Returns the statuses, and what the probe said.
fn probed(solver: OutsideSolver, puzzles: &[Puzzle]) -> Result<(Vec<Status>, String), ProbeError> {
    let mut dataset = Dataset::new("set");
    puzzles.iter().for_each(|puzzle| dataset.push(puzzle.view(), None));
    let layouts: Vec<_> = dataset.layouts().cloned().collect();
    let solver = solver.probe(&layouts, None, &CancelFlag::new())?;
    let said = solver.notes().join("\n");
    let results = Benchmark::new(unbounded(1)).dataset(dataset).outside(solver).run().unwrap();
    Ok((statuses(&results, "x"), said))
}

fn for_each_line(answer: &str) -> OutsideSolver {
    OutsideSolver::new("x", format!("while read -r line; do {answer}; done"))
}

#[test]
fn a_program_is_sent_only_the_kinds_of_puzzle_that_it_solves() {
    let (plain, both) =
        ("echo 1", format!("if [ ${{#line}} = 1 ]; then echo 1; else {KILLERS}; fi"));
    let any_grid = format!("if [ ${{#line}} = 1 ]; then echo 1; else echo {}; fi", "1".repeat(81));
    for (answer, expected, note) in [
        (plain, [Solved, Unsupported], "an easy killer, so killers are unsupported"),
        (&any_grid, [Solved, Unsupported], "an easy killer, so killers are unsupported"),
        (&format!("echo answer; {both}"), [Solved, Unsupported], "not one line for each puzzle"),
        (&both, [Solved, Solved], "output=lines"),
        (KILLERS, [Unsupported, Solved], "no easy plain puzzle, so those are unsupported"),
    ] {
        let (statuses, said) = probed(for_each_line(answer), &[puzzle("."), row_killer()]).unwrap();
        assert_eq!(statuses, expected, "{answer}");
        assert!(said.contains(note), "{answer}: {said}");
    }
}

#[test]
fn killers_alone_are_unsupported_by_a_solver_of_plain_puzzles() {
    // Fills each blank with the digit that its row, column and box lack, as the probe's puzzles
    // allow.
    let fill = r#"awk '{
        for (i = 0; i < 81; i++) cell[i] = substr($0, i + 1, 1)
        for (i = 0; i < 81; i++) if (cell[i] !~ /[1-9]/) {
            seen = ""
            for (j = 0; j < 81; j++)
                if (int(i / 9) == int(j / 9) || i % 9 == j % 9 ||
                    (int(i / 27) == int(j / 27) && int(i % 9 / 3) == int(j % 9 / 3))) seen = seen cell[j]
            for (digit = 1; digit < 9 && index(seen, digit); digit++) {}
            cell[i] = digit
        }
        for (i = 0; i < 81; i++) printf "%s", cell[i]
        print ""
    }'"#;
    let (statuses, said) = probed(OutsideSolver::new("x", fill), &[row_killer()]).unwrap();
    assert_eq!(statuses, [Unsupported]);
    assert!(said.contains("did not solve an easy killer"), "{said}");
}

#[test]
fn with_killers_alone_a_program_that_solves_nothing_is_refused_with_a_transcript() {
    let error = probed(for_each_line("echo pardon"), &[row_killer()]).unwrap_err();
    let ProbeError::NoFit { transcript, .. } = error else { panic!("{error}") };
    assert!(transcript[1].starts_with("    8<46F<912"), "{transcript:?}");
    assert_eq!(transcript[2..4], ["It wrote:", "    pardon"]);
}

#[test]
fn a_solver_of_killers_alone_is_seen_to_answer_at_once() {
    let (_, said) = probed(for_each_line(KILLERS), &[row_killer()]).unwrap();
    assert!(said.contains("at once"), "{said}");
}

#[test]
fn placeholders_and_habits_apply_to_killers() {
    for (script, habit) in [
        ("line={puzzle}; ANSWER", ("blank", ".")),
        ("while read -r line; do ANSWER; done < {file}", ("blank", ".")),
        ("line='{puzzle}'; ANSWER", ("via", "argument")),
        ("read -r count; while read -r line; do ANSWER; done", ("header", "count")),
    ] {
        let solver = OutsideSolver::new("x", script.replace("ANSWER", KILLERS));
        let solver = solver.with_habit(habit.0, habit.1).unwrap();
        assert_eq!(probed(solver, &[row_killer()]).unwrap().0, [Solved], "{script}");
    }
}

/// Times a program whose first 10 puzzles take 3 ms each, and the rest 1 ms.
fn slow_at_first(budget_ms: u64) -> SummaryRow {
    let clock = FileClock(NamedTempFile::new().unwrap());
    let script = format!(
        "n=0; while read -r line; do n=$((n + 1)); printf %$((n > 10 ? 1 : 3))s >> '{}'; echo 1; done",
        clock.0.path().display()
    );
    let options = changed(unbounded(1), |o| o.max_time_ns = Some(budget_ms * MS));
    let benchmark = Benchmark::new(options).dataset(dataset(&["."; 40]));
    let benchmark = benchmark.outside(probed_on_ones(&script));
    row(&benchmark.run_on(&clock, &mut |_| true, &mut |_| {}).unwrap(), "x").clone()
}

#[test]
fn a_lap_grows_until_the_warm_up_is_lost_in_it_or_the_row_says_otherwise() {
    let settled = slow_at_first(20_000);
    assert_eq!(settled.settled, Some(true));
    assert!((1e6..1.06e6).contains(&settled.ns_per_puzzle.unwrap()), "{settled:?}");
    let hurried = slow_at_first(250);
    assert_eq!(hurried.settled, Some(false), "{hurried:?}");
}

#[test]
fn programs_of_about_one_speed_get_the_same_replicas_whichever_needs_more() {
    for warm_ups in [[1, 3], [3, 1]] {
        let clock = FileClock(NamedTempFile::new().unwrap());
        let program = |name, first_ms| {
            let path = clock.0.path().display();
            let spend = format!("n=$((n + 1)); printf %$((n > 10 ? 1 : {first_ms}))s >> '{path}'");
            OutsideSolver::new(name, format!("n=0; while read -r p; do {spend}; echo 1; done"))
        };
        let benchmark = Benchmark::new(unbounded(2)).dataset(dataset(&["."; 40]));
        let benchmark =
            benchmark.outside(program("a", warm_ups[0])).outside(program("b", warm_ups[1]));
        let results = benchmark.run_on(&clock, &mut |_| true, &mut |_| {}).unwrap();
        let [a, b] = ["a", "b"].map(|name| row(&results, name));
        assert_eq!((a.copies, a.repeats, b.repeats), (b.copies, 2, 2));
    }
}

#[test]
fn a_program_that_is_started_for_each_group_spends_its_time_on_puzzles() {
    let clock = FileClock(NamedTempFile::new().unwrap());
    let spend = |ms: u64| format!("printf %{ms}s >> '{}'", clock.0.path().display());
    let script = format!("{}; while read -r line; do {}; echo 1; done", spend(220), spend(50));
    let options = changed(Options::default(), |o| o.max_time_ns = Some(3000 * MS));
    let benchmark = Benchmark::new(options).dataset(dataset(&["."; 500]));
    let benchmark = benchmark.outside(OutsideSolver::new("x", script));
    let results = benchmark.run_on(&clock, &mut |_| true, &mut |_| {}).unwrap();
    let row = row(&results, "x");
    // The check of its warm-up is made even if the time is gone, and starts it twice more.
    assert!(row.attempted == 20 && row.elapsed_ns <= 3440 * MS, "{row:?}");
    assert_eq!(row.ns_per_puzzle, Some(50e6));
}

#[test]
fn each_way_to_fail_the_probe_has_its_own_advice() {
    for (command, advice) in [
        ("no-such-solver", "./NAME"),
        ("/dev/null", "chmod"),
        ("while read -r p; do echo no solution; done < {file}", "It read the puzzle"),
        ("echo usage: solver FILE", "{file} or {puzzle}"),
        ("echo 1 >&2", "2>&1"),
        ("kill -KILL $$", "It crashed"),
    ] {
        let error = probed(OutsideSolver::new("x", command), &[puzzle(".")]).unwrap_err();
        let ProbeError::NoFit { transcript, .. } = error else { panic!("{error}") };
        assert!(transcript.last().unwrap().contains(advice), "{transcript:?}");
    }
}
