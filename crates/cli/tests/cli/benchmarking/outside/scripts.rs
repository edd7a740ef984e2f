//! Shell scripts, which need no other program than nonet.

use super::*;
use std::fs;

/// A command that can call `solve PUZZLE`, which prints a solution or fails, and `draw GRID`.
fn script(body: &str) -> String {
    format!(
        r#"solve() {{ s=$('{}' solve --threads 1 --format line --puzzle "$1" 2>/dev/null) && echo "$s"; }}
        draw() {{ echo "$1" | fold -w 9 | sed 's/./ &/g; s/$/ |/'; }}
        {body}"#,
        env!("CARGO_BIN_EXE_nonet")
    )
}

const PLAIN: &str = "while read -r p; do solve $p || echo none; done";

#[test]
fn a_line_for_a_line_is_read_as_it_stands() {
    let habits = "output=lines input=line blank=. answers=at-once";
    assert_ranked(&with_mixed_puzzles(), &script(PLAIN), habits).says("starts before the clock");
}

#[test]
fn answers_are_found_among_other_text_and_silence_is_no_solution() {
    let body = r#"echo 'Solver 2.0, error free'
        while printf '> '; read -r p; do draw $p; s=$(solve $p) && draw $s && echo $s; done
        echo 'all 10 done'; exit 3"#;
    let folder = with_mixed_puzzles();
    assert_ranked(&folder, &script(body), "output=symbols answers=at-once puzzles=many");
    assert!(columns(&folder, "run/puzzles.csv", "ns").iter().all(|ns| !ns.is_empty()));
}

#[test]
fn a_file_of_grids_with_zeros() {
    let body = r#"grep -q '\.' {file} && exit 1; grep -q '.\{10\}' "{file}" && exit 1
        tr -d '\n' < '{file}' | fold -w 81 | { cat; echo; } | grep . | while read -r p; do
            s=$(solve $p) && draw $s || echo 'No solution'
        done"#;
    let habits = "via=file input=grid blank=0 answers=buffered";
    assert_ranked(&with_mixed_puzzles(), &script(body), habits).says("start-up is subtracted");
}

#[test]
fn one_puzzle_a_process_is_timed_with_its_start_up() {
    for (body, via) in [("solve {puzzle}", "argument"), ("read -r p; solve $p", "stdin")] {
        let folder = with_mixed_puzzles();
        assert_ranked(&folder, &script(body), &format!("puzzles=one via={via}"))
            .says("includes its start-up");
        assert_eq!(columns(&folder, "run/summary.csv", "startup_ns"), [""]);
    }
}

#[test]
fn a_program_may_end_at_a_puzzle_with_no_solution() {
    let body = "while read -r p; do solve $p || { echo 'No solution'; exit 1; }; done";
    assert_ranked(&with_mixed_puzzles(), &script(body), "puzzles=many");
}

#[test]
fn more_or_fewer_lines_for_some_puzzles_do_not_shift_the_answers() {
    let folder = with_mixed_puzzles();
    let twice_if_several = format!(
        "while read -r p; do solve $p || echo none
            [ $('{}' count --limit 2 --puzzle $p 2>/dev/null) != 2+ ] || solve $p
        done",
        env!("CARGO_BIN_EXE_nonet")
    );
    assert_ranked(&folder, &script(&twice_if_several), "output=symbols");

    // It has a line for the probe's puzzle with no solution, but not for the dataset's.
    let body =
        "all=$(while read -r p; do solve $p || case $p in *.........) ;; *) echo none;; esac; done)
        [ -z \"$all\" ] || echo \"$all\"";
    bench(&folder, &script(body), &[]).exits(1).says("output=lines");
    assert_eq!(statuses(&folder), MIXED.replace('u', "e"));
}

#[test]
fn a_placeholder_in_quotes_stays_as_it_is_if_the_command_works_so() {
    let body = format!("[ $(printf %s '{{puzzle}}' | wc -c) -eq 8 ] || exit; {PLAIN}");
    assert_ranked(&with_mixed_puzzles(), &script(&body), "via=stdin output=lines");
}

#[test]
fn a_wrong_grid_or_a_crash_costs_only_its_own_puzzle() {
    let folder = with_mixed_puzzles();
    let puzzles: Vec<String> = folder.read("mixed.txt").lines().map(str::to_owned).collect();
    let cases = format!(
        "case $p in {}) s=$(solve $p | tr 12 21);; {}) s={};; {}) exit 7;; *) s=$(solve $p);; esac",
        puzzles[1].replace('0', "."),
        puzzles[3],
        "1".repeat(81),
        puzzles[7].replace('0', "."),
    );
    let lines = format!("while read -r p; do {cases}; echo $s; done");
    let drawn = format!("echo Hello; while read -r p; do {cases}; draw $s; done");
    let buffered = format!("all=$({drawn}) && echo \"$all\"");
    for body in [lines, drawn, buffered] {
        bench(&folder, &script(&body), &[]).exits(1);
        assert_eq!(statuses(&folder), "uwswussesw", "{body}");
    }
}

#[test]
fn a_grid_that_goes_wrong_only_in_a_throughput_pass_is_blamed_on_its_own_puzzle() {
    // In the latency pass a marker comes between any two of the dataset's puzzles.
    let folder = with_mixed_puzzles();
    let puzzles = folder.read("mixed.txt").replace('0', ".");
    folder.write("mixed.txt", &puzzles);
    let body = format!(
        r#"echo Hello; last=none; while read -r p; do
            if [ $p = {} ] && grep -qxF $last mixed.txt; then solve $p | tr 12 21; else solve $p; fi
            last=$p
        done"#,
        puzzles.lines().nth(7).unwrap()
    );
    bench(&folder, &script(&body), &[]).exits(1).says("in a throughput pass");
    assert_eq!(statuses(&folder), "ussuusswsu");
}

#[test]
fn a_solver_of_one_size_is_sent_no_other() {
    let folder = with_mixed_puzzles();
    let large = nonet::datasets::find("16x16").unwrap().text().lines().next().unwrap();
    folder.write("mixed.txt", format!("{}\n{large}\n", crate::support::EASY));
    let body = "echo Hello; while read -r p; do [ ${#p} = 256 ] || exit 1; solve $p; done";
    bench(&folder, &script(body), &[])
        .exits(0)
        .says("9x9 with 3x3 boxes, so those are unsupported");
    assert_eq!(columns(&folder, "run/puzzles.csv", "status"), ["unsupported", "solved"]);
}

#[test]
fn when_nothing_fits_the_exchange_is_shown_and_no_folder_is_touched() {
    let folder = with_mixed_puzzles();
    let command = r"printf 'usage:\033[2J solver FILE\n'; echo 'no file' >&2; exit 64";
    let run = bench(&folder, command, &[]).exits(2).says("It was sent:\n    .").says("    no file");
    assert!(!run.says("solver FILE").says("exit status: 64").stderr.contains('\x1b'));
    assert_eq!(folder.names(), ["mixed.txt"]);

    bench(&folder, command, &["--habit", "x:output=lines"]).exits(1).says("solved no easy puzzle");
    let saved = folder.read("run/puzzles.csv");
    bench(&folder, "yes", &[]).exits(2).says("megabytes");
    assert_eq!(folder.read("run/puzzles.csv"), saved);

    let again = ["bench", "mixed.txt", "--out", "run", "--external", "x=touch ran"];
    folder.run(&again).exits(2).says("already holds results");
    assert!(!folder.path("ran").exists());
}

#[test]
fn habits_can_be_overridden_and_must_agree_between_the_parts_of_a_run() {
    let (folder, command) = (with_mixed_puzzles(), script(PLAIN));
    let shard = |shard: &str, habit: &str| {
        bench(&folder, &command, &["--shard", shard, "--habit", habit]).exits(0);
        fs::rename(folder.path("run"), folder.path(&shard[..1])).unwrap();
    };
    shard("1/2", "x:blank=.");
    shard("2/2", "x:blank=0");
    assert_eq!(run_json(&folder, "2")["strategies"][0]["habits"]["blank"], "0");
    folder.run(&words("merge 1 2 --out whole")).exits(2).says("the habit \"blank\" of \"x\"");

    // The first release recorded no habits.
    let mut older = run_json(&folder, "2");
    older["strategies"][0].as_object_mut().unwrap().remove("habits");
    folder.write("2/run.json", older.to_string());
    folder.run(&words("merge 1 2 --out whole")).exits(0);

    for (habit, advice) in [
        ("y:blank=0", "no --external does"),
        ("x:colour=red", "the habits are answers, blank"),
        ("x:input=tree", "choose from line"),
        ("x:blank=5", "other than 1 to 9"),
        ("blank=0", "as in mine:blank=0"),
    ] {
        bench(&folder, &command, &["--habit", habit]).exits(2).says(advice);
    }
}

#[test]
fn being_ranked_apart_is_announced_before_anything_runs() {
    let warns = |flags: &str| {
        let (line, solver) =
            (format!("bench mixed.txt {flags} --out mixed.txt/run --external"), script(PLAIN));
        // The folder cannot be made, so the run ends before its first puzzle.
        let folder = with_mixed_puzzles();
        let run = folder.run(&[&words(&line)[..], &[&format!("x={solver}")]].concat()).exits(2);
        run.stderr.contains("ranked apart from nonet's strategies unless you give --limit 1")
    };
    assert_eq!(["-s dlx", "-s dlx --limit 1", "-s none"].map(warns), [true, false, false]);
}

#[test]
fn killers_are_sent_in_the_short_format_and_other_constraints_are_not() {
    let killer = nonet::datasets::find("killer").unwrap().text().lines().next().unwrap();
    let folder = Folder::new();
    folder.write("mixed.txt", format!("{killer}\n.AntiKnight\n"));
    bench(&folder, &script(r#"while read -r p; do solve "$p"; done"#), &[]);
    assert_eq!(columns(&folder, "run/puzzles.csv", "status"), ["solved", "unsupported"]);
}

#[test]
fn a_stack_trace_is_an_error_and_a_form_that_avoids_it_is_used() {
    let trace = r#"{ echo 'Exception in thread "main" java.lang.IllegalStateException'
        printf '\tat Solver.main(Solver.java:12)\n'; }"#;
    let folder = with_mixed_puzzles();
    let puzzles = folder.read("mixed.txt").replace('0', ".");
    let fatal = puzzles.lines().nth(7).unwrap();
    let body = |is_fatal: &str| {
        let answer = format!("if [ {is_fatal} ]; then {trace}; else solve $p || echo none; fi");
        script(&format!("while read -r p; do {answer}; done"))
    };
    bench(&folder, &body(&format!("x$(solve $p) = x$(solve {fatal})")), &[]).exits(1);
    assert_eq!(statuses(&folder), "ussuussesu");
    assert_ranked(&folder, &body(&format!("$p = {fatal}")), "blank=0");
}

#[test]
fn only_a_program_that_finds_a_second_solution_is_ranked_for_uniqueness() {
    let count = format!("'{}' count --limit 2 --puzzle $p | tr -d +", env!("CARGO_BIN_EXE_nonet"));
    let counting = format!("while read -r p; do echo $p:$({count}):$(solve $p); done");
    for (body, expected) in [(PLAIN, "1 0 0"), (&counting, "2 1 0")] {
        let (folder, solver) = (with_mixed_puzzles(), format!("x={}", script(body)));
        let flags = "bench mixed.txt -s none --threads 1 --repeats 1 --timeout 1m --max-time 0";
        let rest = ["--out", "run", "--external-unique", &solver];
        folder.run(&[&words(flags)[..], &rest].concat()).exits(0);
        assert_eq!(columns(&folder, "run/summary.csv", "limit multiple wrong"), [expected]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_buffers_a_pipe_gets_its_latencies_through_a_terminal() {
    // As with the C library, `tr` holds its output back unless that is a terminal.
    let folder = with_mixed_puzzles();
    let body = format!("{PLAIN} | if [ -t 1 ]; then cat; else tr x x; fi");
    assert_ranked(&folder, &script(&body), "answers=to-terminal");
    assert!(columns(&folder, "run/puzzles.csv", "ns").iter().all(|ns| !ns.is_empty()));
    for column in ["peak_bytes", "cpu_share", "startup_ns"] {
        assert_ne!(columns(&folder, "run/summary.csv", column), [""], "{column}");
    }
}
