//! Outside solvers: shell scripts that behave and misbehave, and real ones.

use nonet_grid::{Layout, Puzzle};
use nonet_sat::Sat;
use nonet_strategy::conformance::planted;
use nonet_strategy::{Count, Counters, End, Limits, SolveError, Strategy, conformance};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};
use tempfile::TempDir;

/// Its variables are r1c1=1 and r1c2=2, and both are true.
const TWO_BLANKS: &str = "..34 3412 2341 4123";

/// A script in a folder of its own, which it knows as `$here`.
struct Script(TempDir);

impl Script {
    fn new(body: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("solver"), format!("here=$(dirname \"$0\")\n{body}\n"))
            .unwrap();
        Self(folder)
    }

    fn strategy(&self) -> Sat {
        Sat::with_command(format!("sh {}", self.0.path().join("solver").display()))
    }

    fn count(&self, puzzle: &str, limit: u64) -> Result<Count, SolveError> {
        self.strategy().solver().count(puzzle.parse::<Puzzle>().unwrap().view(), limit)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap().trim().to_owned()
    }
}

#[test]
fn reads_each_convention() {
    for (body, count) in [
        (r#"printf 'SAT\n1 2 0\n' > "$2"; exit 10"#, Count::AtLeast(1)),
        (r#"echo chatter; printf 'SAT\r\n1 2 0\r\n' > "$2""#, Count::AtLeast(1)),
        (r"printf 'c hello\ns SATISFIABLE\nv 1\nv 2 0\n'; exit 10", Count::AtLeast(1)),
        (r#"printf 'c hello\ns SATISFIABLE\nv 1 2 0\n' > "$2""#, Count::AtLeast(1)),
        (r#"echo 's SATISFIABLE'; echo '1 2 0' > "$2""#, Count::AtLeast(1)),
        (r#"echo UNSAT > "$2"; exit 20"#, Count::Exactly(0)),
        (r#"echo 's UNSATISFIABLE'; echo 'd a proof' > "$2"; exit 20"#, Count::Exactly(0)),
    ] {
        assert_eq!(Script::new(body).count(TWO_BLANKS, 1), Ok(count), "{body}");
    }
}

#[test]
fn a_fault_is_an_error_that_names_it() {
    for (body, fault) in [
        ("true", "gave no answer"),
        ("exit 20", "gave no answer"),
        (r"printf 'c hello\nno\033licence\n\n'", "`s` line; it said no licence"),
        ("yes", "more than 8 MB to its standard output"),
        ("yes >&2", "more than 8 MB to its standard error"),
        (r#"yes > "$2""#, "more than 8 MB to its output file"),
        (r#"mkfifo "$2"; exit 10"#, "other than a plain file as its output file"),
        (r#"mkfifo "$2"; echo UNSAT > "$2""#, "other than a plain file"),
        (r#"ln -s /dev/zero "$2""#, "other than a plain file"),
        (r#"mkdir "$2""#, "other than a plain file"),
        ("echo 'out of memory' >&2; exit 3", "failed (exit status: 3); it said out of memory"),
        (r#"echo UNSAT > "$2"; kill -KILL $$"#, "failed (signal: 9"),
        (r#"echo UNSAT > "$2"; exit 10"#, "contradicts"),
        (r#"echo UNSATISFACTORY > "$2""#, "garbled output, at \"UNSATISFACTORY\""),
        (r#"echo 'SAT 1 two 0' > "$2""#, "garbled output, at \"two\""),
        (r#"echo 'SAT 99999999999 0' > "$2""#, "garbled output"),
        (r#"echo 'UNSAT 1 2 0' > "$2""#, "yet said that there is none"),
        ("echo 's SATISFIABLE'; echo 's UNSATISFIABLE'", "two different answers"),
        (r#"echo INDET > "$2""#, "gave up"),
        (r#"echo SAT > "$2""#, "no solution: r1c1 is blank"),
        (r#"echo 'SAT 1 -2 0' > "$2""#, "no solution: r1c2 is blank"),
        (r#"echo 'SAT 1 2 0' > "$2""#, "a model that the clauses forbid"),
    ] {
        let answer = Script::new(body).count(TWO_BLANKS, 2);
        let named = matches!(&answer, Err(SolveError::Failed(text)) if text.contains(fault));
        assert!(named, "{body} gave {answer:?}");
    }
}

#[test]
fn a_program_that_refuses_or_fills_its_output_file_is_not_given_it_again() {
    for with_two_files in ["echo 'too many files'; exit", r#"yes > "$2""#] {
        let script = Script::new(&format!(
            r#"echo $# >> "$here/calls"
            [ $# = 1 ] || {{ {with_two_files}; }}
            echo 's SATISFIABLE'
            if grep -q 'p cnf 1 ' "$1"; then echo 'v 1 0'; else echo 'v 1 2 0'; fi"#
        ));
        let (mut solver, puzzle) = (script.strategy().solver(), TWO_BLANKS.parse::<Puzzle>());
        for _ in 0..2 {
            assert_eq!(solver.count(puzzle.as_ref().unwrap().view(), 1), Ok(Count::AtLeast(1)));
        }
        assert_eq!(script.read("calls"), "2\n1\n1\n1");
    }
}

#[test]
fn a_time_limit_that_passes_during_the_trial_with_one_file_is_a_time_out() {
    let script = Script::new("[ $# = 1 ] || exit 1; sleep 60");
    let puzzle: Puzzle = TWO_BLANKS.parse().unwrap();
    let limits = Limits::none().with_timeout(Duration::from_millis(700));
    let outcome = script.strategy().solver().search(puzzle.view(), &limits, None);
    assert_eq!(outcome.end(), &End::Timeout);
}

#[test]
fn an_earlier_answer_is_not_read_again() {
    let script = Script::new(r#"mkdir "$here/once" && echo 'SAT 1 2 0' > "$2"; true"#);
    let answer = script.count(TWO_BLANKS, 2);
    assert!(matches!(&answer, Err(SolveError::Failed(text)) if text.contains("gave no answer")));
}

#[test]
fn a_missing_program_is_an_error_even_for_a_full_grid() {
    let full: Puzzle = "1234 3412 2341 4123".parse().unwrap();
    let answer = Sat::with_command("no-such-solver").solver().solve(full.view());
    let message = "no-such-solver was not found; install it, or give its path";
    assert_eq!(answer, Err(SolveError::Failed(message.into())));
}

#[test]
fn a_time_out_kills_the_program_and_its_children_and_leaves_no_file() {
    let script = Script::new(
        r#"echo "$1" > "$here/infile"
        sleep 60 > "$here/pipe" & wait"#,
    );
    // The child holds the pipe open for as long as it lives.
    let pipe = script.0.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let (sender, closed) = std::sync::mpsc::channel();
    thread::spawn(move || sender.send(fs::read(pipe).is_ok()));

    let puzzle: Puzzle = TWO_BLANKS.parse().unwrap();
    let limits = Limits::none().with_timeout(Duration::from_millis(700));
    let outcome = script.strategy().solver().search(puzzle.view(), &limits, None);
    assert_eq!((outcome.end(), outcome.counters()), (&End::Timeout, Counters::UNKNOWN));
    assert!(!Path::new(&script.read("infile")).parent().unwrap().exists());
    assert_eq!(closed.recv_timeout(Duration::from_secs(20)), Ok(true));
}

fn conforms(program: &str) {
    let strategy = Sat::with_command(program);
    conformance::solves_known_puzzles(&strategy);
    conformance::matches_the_oracle(&strategy);
    conformance::stops_at_the_solution_limit(&strategy);
    conformance::stops_at_the_time_limit(&strategy);
    conformance::stops_when_cancelled(&strategy);
    let needs_helpers = planted(&Sat::native(), &Layout::with_side(20).unwrap(), 3, 1);
    assert_eq!(strategy.solver().count(needs_helpers.view(), 2), Ok(Count::AtLeast(2)));
}

#[test]
#[ignore = "needs minisat"]
fn minisat_conforms() {
    conforms("minisat");
}

#[test]
#[ignore = "needs cadical"]
fn cadical_conforms() {
    conforms("cadical");
}

#[test]
#[ignore = "needs picosat"]
fn picosat_conforms() {
    conforms("picosat");
}
