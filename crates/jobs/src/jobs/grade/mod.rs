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
    /// Adds the answer in each reply to a puzzle. It adds none if they are not known yet, since a
    /// file of replies can be matched to the puzzles only in order.
    pub answers: &'a (dyn Fn(Entry<'_>, &mut Vec<Answer>) + Sync),
}

/// The cells of a reply's final answer, or why it has none.
pub type Answer = Result<Vec<u8>, String>;

/// What is known of one reply's grade.
#[derive(Clone, Debug)]
pub enum Graded {
    /// All of it.
    Done(Grade),
    /// The solution to score by, once the reply is known.
    Waiting(Result<Vec<u8>, SolveError>),
}

/// Adds the final answer to the entry's puzzle in `reply`, or in each reply if it is a list of them.
pub fn add_answers(entry: Entry<'_>, reply: &Value<'_>, answers: &mut Vec<Answer>) {
    let (record, alphabet) = (entry.record(), entry.record().alphabet());
    let Ok(puzzle) = record.puzzle() else { return };
    let answer = |reply: &Value<'_>| reply.final_answer(puzzle, alphabet);
    match reply.replies(puzzle.layout(), alphabet) {
        Some(replies) => answers.extend(replies.into_iter().map(|one| answer(&one.into()))),
        None => answers.push(answer(reply)),
    }
}

/// # Errors
/// If the puzzle has no solution, so that no answer could be right.
fn grade(
    entry: Entry<'_>,
    answer: Answer,
    solution: &Result<Vec<u8>, SolveError>,
) -> Result<Grade, Failure> {
    let puzzle =
        entry.record().puzzle().map_err(|cause| Failure::new(StatusWord::Unreadable, cause))?;
    let grade = Grade::new(puzzle, answer.as_deref().ok(), solution);
    let grade = grade.map_err(|error| Failure::of(&error, puzzle))?;
    Ok(Grade { fault: answer.err().or(grade.fault), ..grade })
}

impl Job for Grading<'_> {
    type Output<'a> = Graded;

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let (mut wanted, mut counts, mut answers) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (entry, puzzle)) in group.entries().enumerate() {
            let start = answers.len();
            (self.answers)(entry, &mut answers);
            match &answers[start..] {
                [Ok(cells)] if puzzle.verify(cells).is_ok() => answers.truncate(start),
                own => {
                    wanted.push(index);
                    counts.push(own.len());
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
        let mut others = wanted.into_iter().zip(counts.into_iter().zip(solutions)).peekable();
        let mut answers = answers.into_iter();
        for (index, (entry, _)) in group.entries().enumerate() {
            match others.next_if(|(own, _)| *own == index) {
                None => results.put(entry, Ok(Graded::Done(Grade::CORRECT))),
                Some((_, (0, solution))) => results.put(entry, Ok(Graded::Waiting(solution))),
                Some((_, (count, solution))) => {
                    for answer in answers.by_ref().take(count) {
                        results.put(entry, grade(entry, answer, &solution).map(Graded::Done));
                    }
                }
            }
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
