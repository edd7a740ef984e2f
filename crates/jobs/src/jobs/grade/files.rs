//! Grading the replies to the puzzles of some files, and printing the grades.

use super::{Graded, Grading, Summary, final_answer, grade};
use crate::output::Encoders;
use crate::print::{Printed, Write};
use crate::source::Source;
use crate::{Driver, Entry, Input};
use anyhow::Result;
use nonet::formats::Value;
use nonet::runner::parallel::Product;
use std::sync::{PoisonError, RwLock};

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
    /// The column whose labels divide the totals.
    pub by: Option<&'a str>,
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
        let answer = |entry: Entry<'_>| match &*known.read().unwrap_or_else(PoisonError::into_inner)
        {
            Some((input, column)) if *input == entry.input().index => {
                Some(final_answer(entry, &entry.record().column(column)))
            }
            _ => None,
        };
        let (mut summary, mut printed) = (Summary::default(), Printed::default());
        let (mut started, mut asked) = (None, None);
        let result = self.driver.run_in_order(
            &Grading { answer: &answer },
            source,
            |_, graded| graded,
            |entry, graded| {
                let (input, record) = (entry.input(), entry.record());
                if started.replace(input.index) != Some(input.index) {
                    replies.start(input)?;
                }
                if graded.is_ok() && asked.replace(input.index) != Some(input.index) {
                    let column = replies.column(entry)?.map(|column| (input.index, column));
                    *known.write().unwrap_or_else(PoisonError::into_inner) = column;
                }
                let grade = match graded {
                    Ok(Graded::Done(grade)) => Ok(grade),
                    Ok(Graded::Waiting(solution)) => {
                        let answer = answer(entry).map_or_else(
                            || anyhow::Ok(final_answer(entry, &replies.next(entry)?)),
                            Ok,
                        )?;
                        grade(entry, answer.as_deref(), &solution)
                    }
                    Err(failure) => replies.next(entry).map(|_| Err(failure))?,
                };
                let label = self.by.map(|by| record.column(by).to_text().unwrap_or_default());
                summary.add(label.as_deref(), grade.as_ref().ok());
                match (&grade, self.encoders.map(|encoders| encoders.get(input))) {
                    (Ok(grade), Some(encoder)) => encoder.row(&mut printed.encoded, entry, grade),
                    (Err(failure), Some(encoder)) => {
                        encoder.status(&mut printed.encoded, record, failure)
                    }
                    (_, None) => {}
                }
                if let Err(failure) = &grade {
                    printed.report(entry, &failure.cause);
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
}
