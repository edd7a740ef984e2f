//! Reading what an outside solver answered.
//!
//! MiniSat writes `SAT` and a model, or `UNSAT`, to its second argument. Competition solvers print
//! `s SATISFIABLE` and `v` lines, or `s UNSATISFIABLE`, and may put a proof in that file instead.

use crate::terms::Literal;
use std::process::ExitStatus;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

/// The model, or `None` for "unsatisfiable". An error completes a sentence about the program.
pub(super) fn read(
    status: ExitStatus,
    stdout: &str,
    outfile: impl FnOnce() -> String,
) -> Result<Option<Vec<Literal>>, String> {
    // Both conventions exit with 10 or 20. Many wrappers exit with 0, and say nothing by it.
    let by_status = match status.code() {
        Some(0) => None,
        Some(10) => Some(Answer::Satisfiable),
        Some(20) => Some(Answer::Unsatisfiable),
        _ => return Err(format!("failed ({status})")),
    };
    let mut reply = Reply::default();
    reply.read(stdout.lines().filter(|line| line.starts_with("s ") || line.starts_with("v ")))?;
    if reply.lacks_something() {
        reply.read(outfile().lines())?;
    }
    match reply.answer {
        None => Err("gave no answer, neither in its output file nor as an `s` line".into()),
        Some(Answer::Unknown) => Err("gave up without an answer".into()),
        answer if by_status.is_some() && answer != by_status => {
            Err(format!("gave an answer that its {status} contradicts"))
        }
        Some(Answer::Satisfiable) => Ok(Some(reply.literals)),
        Some(Answer::Unsatisfiable) if reply.literals.is_empty() => Ok(None),
        Some(Answer::Unsatisfiable) => Err("gave a model, yet said that there is none".into()),
    }
}

#[derive(Default)]
struct Reply {
    answer: Option<Answer>,
    literals: Vec<Literal>,
    has_model: bool,
}

impl Reply {
    fn lacks_something(&self) -> bool {
        self.answer.is_none() || (self.answer == Some(Answer::Satisfiable) && !self.has_model)
    }

    fn read<'a>(&mut self, lines: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let said = lines.filter(|line| line.split_whitespace().next() != Some("c"));
        for word in said.flat_map(str::split_whitespace) {
            match word {
                "s" | "v" => {}
                "SAT" | "SATISFIABLE" => self.conclude(Answer::Satisfiable)?,
                "UNSAT" | "UNSATISFIABLE" => self.conclude(Answer::Unsatisfiable)?,
                "INDET" | "INDETERMINATE" | "UNKNOWN" => self.conclude(Answer::Unknown)?,
                _ => {
                    let shown = || word.chars().take(20).collect::<String>();
                    let garbled = |_| format!("gave garbled output, at {:?}", shown());
                    let literal: Literal = word.parse().map_err(garbled)?;
                    self.literals.extend((literal != 0).then_some(literal));
                    self.has_model = true;
                }
            }
        }
        Ok(())
    }

    fn conclude(&mut self, answer: Answer) -> Result<(), String> {
        match self.answer.replace(answer) {
            Some(earlier) if earlier != answer => Err("gave two different answers".into()),
            _ => Ok(()),
        }
    }
}
