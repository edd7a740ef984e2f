//! Grading answers, and adding the grades up.

mod files;
mod summary;

pub use files::{FileGrading, ReplySource};
pub use summary::{Summary, figures, rounded};

use crate::{Entry, Failure, Group, Job, Results, Row, Worker};
use nonet::collections::Grade;
use nonet::formats::Value;
use nonet::strategy::{SolveError, StatusWord};
use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// The columns of a [`Grade`].
pub const COLUMNS: [&str; 3] = ["status", "blanks_right", "fault"];

/// Grades the final answer in each puzzle's reply. Only one that is not correct needs a search.
#[derive(Clone, Copy)]
pub struct Grading<'a> {
    /// The cells of the answer to a puzzle, if its reply has any. `None` if the reply is not known
    /// yet, since a file of replies can be matched to the puzzles only in order.
    pub answer: &'a (dyn Fn(Entry<'_>) -> Option<Option<Vec<u8>>> + Sync),
}

/// What is known of one puzzle's grade.
#[derive(Clone, Debug)]
pub enum Graded {
    /// All of it.
    Done(Grade),
    /// The solution to score by, once the reply is known.
    Waiting(Result<Vec<u8>, SolveError>),
}

/// The final answer to the entry's puzzle in `reply`.
pub fn final_answer(entry: Entry<'_>, reply: &Value<'_>) -> Option<Vec<u8>> {
    let record = entry.record();
    reply.final_answer(record.puzzle().ok()?, record.alphabet())
}

/// # Errors
/// If the puzzle has no solution, so that no answer could be right.
fn grade(
    entry: Entry<'_>,
    answer: Option<&[u8]>,
    solution: &Result<Vec<u8>, SolveError>,
) -> Result<Grade, Failure> {
    let puzzle =
        entry.record().puzzle().map_err(|cause| Failure::new(StatusWord::Unreadable, cause))?;
    Grade::new(puzzle, answer, solution).map_err(|error| Failure::of(&error, puzzle))
}

impl Job for Grading<'_> {
    type Output<'a> = Graded;

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let (mut wanted, mut answers) = (Vec::new(), Vec::new());
        for (index, (entry, puzzle)) in group.entries().enumerate() {
            match (self.answer)(entry) {
                Some(Some(cells)) if puzzle.verify(&cells).is_ok() => {}
                answer => {
                    wanted.push(index);
                    answers.push(answer);
                }
            }
        }
        let stored = |index| group.entry(index).record().solution()?.ok();
        let solutions = Grade::reference_solutions(
            &mut worker.solver,
            group.batch,
            &wanted,
            stored,
            &worker.limits,
        );
        let mut others = wanted.into_iter().zip(answers.into_iter().zip(solutions)).peekable();
        for (index, (entry, _)) in group.entries().enumerate() {
            let result = match others.next_if(|(own, _)| *own == index) {
                None => Ok(Graded::Done(Grade::CORRECT)),
                Some((_, (None, solution))) => Ok(Graded::Waiting(solution)),
                Some((_, (Some(answer), solution))) => {
                    grade(entry, answer.as_deref(), &solution).map(Graded::Done)
                }
            };
            results.put(entry, result);
        }
        ControlFlow::Continue(())
    }
}

impl fmt::Debug for Grading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grading").finish_non_exhaustive()
    }
}

impl Row for Grade {
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        match self.blanks_right {
            // Printing a float takes longer than all the rest of a correct answer's work.
            Some(_) if *self == Self::CORRECT => out.write_all(b"correct 1.0000\n"),
            Some(share) => writeln!(out, "{} {:.4}", self.status.as_str(), rounded(share)),
            None => writeln!(out, "{}", self.status.as_str()),
        }
    }

    fn value<'a>(&'a self, _: Entry<'a>, column: &str) -> Value<'a> {
        match column {
            "status" => self.status.as_str().into(),
            "blanks_right" => self.blanks_right.map(rounded).into(),
            _ => self.fault.as_deref().into(),
        }
    }
}
