//! Grading the replies to the puzzles of some files, and printing the grades.

use super::{Answer, Graded, Grading, Summary, add_answers, grade};
use crate::jobs::check::stored_solution_fault;
use crate::output::Encoders;
use crate::print::{Printed, Write};
use crate::source::Source;
use crate::{Driver, Entry, Failure, Input, Message};
use anyhow::Result;
use nonet::collections::Grade;
use nonet::formats::{Column, Value};
use nonet::runner::parallel::Product;
use std::sync::{PoisonError, RwLock};

/// No grade depends on the stored solutions, so only those in an input's first lines are checked.
const LINES_CHECKED: u64 = 1000;

/// Where the replies are. Any error ends the grading.
#[allow(clippy::missing_errors_doc, reason = "the trait says it once")]
pub trait ReplySource: Send {
    /// Looks at an input before its first record.
    fn start(&mut self, input: &Input) -> Result<()>;

    /// The input's column of replies, if they are not in a file of their own. `first` is its first
    /// readable record.
    fn column(&mut self, first: Entry<'_>) -> Result<Option<String>>;

    /// The reply to the next record, if they are in such a file.
    fn next(&mut self, entry: Entry<'_>) -> Result<Value<'_>>;
}

/// How to print the grades.
#[derive(Debug)]
pub struct FileGrading<'a> {
    /// What runs the job.
    pub driver: &'a Driver<'a>,
    /// Those of the source's inputs, unless only the totals are wanted.
    pub encoders: Option<&'a Encoders<'a>>,
    /// The columns whose labels divide the totals.
    pub by: &'a [String],
}

impl FileGrading<'_> {
    /// Grades all of `source`, and gives `write` the grades.
    ///
    /// # Errors
    /// That of `replies`, or as for [`Driver::run`].
    pub fn run(
        &self,
        source: &mut dyn Source<'_>,
        replies: &mut dyn ReplySource,
        write: &mut Write<'_>,
    ) -> Result<Summary> {
        // Once an input's column is known, every thread can grade its records.
        let known = RwLock::new(None::<(usize, String)>);
        let column = || known.read().unwrap_or_else(PoisonError::into_inner);
        let answers = |entry: Entry<'_>, answers: &mut Vec<Answer>| {
            if let Some((_, name)) = column().as_ref().filter(|one| one.0 == entry.input().index) {
                let reply = match entry.record().column(name) {
                    Value::Text(text)
                        if Column::names_several_replies(name)
                            && entry.input().columns.has_header() =>
                    {
                        Value::Json(text)
                    }
                    reply => reply,
                };
                add_answers(entry, &reply, answers);
            }
        };
        let (mut summary, mut printed) = (Summary::default(), Printed::default());
        let (mut started, mut asked, mut checks_stored) = (None, None, false);
        let mut waiting = Vec::new();
        let result = self.driver.run_in_order(
            &Grading { answers: &answers },
            source,
            |_, graded| graded,
            |entry, graded| {
                let (input, record) = (entry.input(), entry.record());
                if started.replace(input.index) != Some(input.index) {
                    replies.start(input)?;
                }
                if graded.is_ok() && asked.replace(input.index) != Some(input.index) {
                    let column = replies.column(entry)?;
                    // A column such as `answer` looks like stored solutions, but may be the replies.
                    let names = column.as_deref().zip(input.columns.solution());
                    checks_stored =
                        names.is_none_or(|(own, stored)| !own.eq_ignore_ascii_case(stored));
                    *known.write().unwrap_or_else(PoisonError::into_inner) =
                        column.map(|column| (input.index, column));
                }
                if checks_stored
                    && graded.is_ok()
                    && record.line() <= LINES_CHECKED
                    && let Ok(puzzle) = record.puzzle()
                    && let Some(fault) = stored_solution_fault(puzzle, record)
                {
                    let note = "; no grade depends on it, and `nonet check` lists any others";
                    printed.messages.push(Message::new(entry, &(fault + note)));
                    checks_stored = false;
                }
                let mut add = |grade| self.add(entry, &grade, &mut summary, &mut printed);
                match graded {
                    Ok(Graded::Done(grade)) => add(Ok(grade)),
                    Ok(Graded::Waiting(solution)) => {
                        answers(entry, &mut waiting);
                        if waiting.is_empty() {
                            add_answers(entry, &replies.next(entry)?, &mut waiting);
                        }
                        waiting.drain(..).for_each(|answer| add(grade(entry, answer, &solution)));
                    }
                    Err(failure) => add(replies.next(entry).map(|_| Err(failure))?),
                }
                if entry.ends_share() {
                    write(&mut printed)?;
                    printed.clear();
                }
                Ok(())
            },
        );
        // The grades before an error are good.
        let rest = write(&mut printed);
        result.and(rest).map(|()| summary)
    }

    /// Counts and prints the grade of one reply.
    fn add(
        &self,
        entry: Entry<'_>,
        grade: &Result<Grade, Failure>,
        summary: &mut Summary,
        printed: &mut Printed,
    ) {
        let record = entry.record();
        let labels = self.by.iter().map(|by| record.column(by).to_text().unwrap_or_default());
        summary.add(labels, grade.as_ref().ok());
        match (grade, self.encoders.map(|encoders| encoders.get(entry.input()))) {
            (Ok(grade), Some(encoder)) => encoder.row(&mut printed.encoded, entry, grade),
            (Err(failure), Some(encoder)) => encoder.status(&mut printed.encoded, record, failure),
            (_, None) => {}
        }
        if let Err(failure) = grade {
            printed.report(entry, &failure.cause);
        }
    }
}
