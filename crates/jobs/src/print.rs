//! Runs a job straight into a file, with a message for each puzzle that has no sound result.

use crate::jobs::{
    candidates, canon, check, convert, count, estimate, explain, export, minimize, rate, shuffle,
    solve, stats, trace, why,
};
use crate::output::{Encoded, Encoders};
use crate::source::Source;
use crate::{Driver, Entry, Failure, Job, Message, Remedy, Row};
use anyhow::Result;
use nonet::runner::parallel::Product;
use std::io::Write as _;

/// About the memory of one message.
const MESSAGE_BYTES: usize = 128;

/// A job whose results are [rows](Row), as a trait object. Through it a front needs no code of its own
/// for each puzzle, and so loses no speed if it is built without optimisation.
pub trait Print {
    /// The job's [columns](Job::columns).
    fn added_columns(&self) -> Vec<&'static str>;

    /// Does what [`Printer::run`] does.
    ///
    /// # Errors
    /// As for [`Driver::run`].
    fn print(
        &self,
        printer: &Printer<'_>,
        source: &mut dyn Source<'_>,
        write: &mut Write<'_>,
    ) -> Result<()>;
}

macro_rules! printable {
    ($($job:ty),*) => {$(
        impl Print for $job {
            fn added_columns(&self) -> Vec<&'static str> {
                self.columns()
            }

            fn print(&self, printer: &Printer<'_>, source: &mut dyn Source<'_>, write: &mut Write<'_>) -> Result<()> {
                printer.run(self, source, write)
            }
        }
    )*};
}

printable!(
    candidates::Candidates,
    canon::Canon,
    check::Check,
    convert::Convert,
    count::Count,
    estimate::Estimate,
    explain::Explain,
    export::Export,
    minimize::Minimize,
    rate::Rate,
    shuffle::Shuffle,
    solve::Solve,
    stats::Stats,
    trace::Trace,
    why::Why
);

/// Gets what is printed, a piece at a time and in order.
pub type Write<'a> = dyn FnMut(&mut Printed) -> Result<()> + Send + 'a;

/// How to print a job's results.
#[derive(Debug)]
pub struct Printer<'a> {
    /// What runs the job.
    pub driver: &'a Driver<'a>,
    /// Those of the source's inputs.
    pub encoders: &'a Encoders<'a>,
    /// The front's words for a remedy, which end a message.
    pub advice: fn(Option<Remedy>) -> &'static str,
    /// Whether the text is SQL, where a bare status word would become the start of the next query.
    pub is_sql: bool,
}

impl Printer<'_> {
    /// Runs `job` over `source`, and gives `write` its results.
    ///
    /// # Errors
    /// As for [`Driver::run`].
    pub fn run<J: Job>(
        &self,
        job: &J,
        source: &mut dyn Source<'_>,
        write: &mut Write<'_>,
    ) -> Result<()>
    where
        for<'a> J::Output<'a>: Row,
    {
        self.driver.run(
            job,
            source,
            #[inline(always)]
            |printed: &mut Printed, _, entry, result| match result {
                Ok(row) => {
                    self.encoders.get(entry.input()).row(&mut printed.encoded, entry, &row);
                    match printed.encoded.take_refusal() {
                        Some(refusal) => printed.report(entry, &refusal.to_string()),
                        None => printed.has_result = true,
                    }
                    row.faults().iter().for_each(|fault| printed.report(entry, fault));
                    printed.messages.extend(row.note().map(|note| Message::new(entry, &note)));
                }
                Err(failure) => self.print_failure(printed, entry, failure),
            },
            write,
        )
    }

    #[cold]
    fn print_failure(&self, printed: &mut Printed, entry: Entry<'_>, failure: Failure) {
        let out = &mut printed.encoded;
        match self.is_sql {
            true => _ = writeln!(out.text, "/* {} */", failure.status),
            false => self.encoders.get(entry.input()).status(out, entry.record(), &failure),
        }
        printed.report(entry, &(failure.cause + (self.advice)(failure.remedy)));
    }
}

/// Everything that is printed for one piece of the input.
#[derive(Debug, Default)]
pub struct Printed {
    /// Its part of the file.
    pub encoded: Encoded,
    /// One for each failure, each fault and each note.
    pub messages: Vec<Message>,
    /// Whether any is more than a note.
    pub has_fault: bool,
    /// Whether any puzzle got more than a status word.
    pub has_result: bool,
}

impl Printed {
    pub(crate) fn report(&mut self, entry: Entry<'_>, cause: &str) {
        self.messages.push(Message::new(entry, cause));
        self.has_fault = true;
    }
}

impl Product for Printed {
    fn footprint(&self) -> usize {
        self.encoded.footprint() + self.messages.len() * MESSAGE_BYTES
    }

    fn clear(&mut self) {
        self.encoded.clear();
        self.messages.clear();
        (self.has_fault, self.has_result) = (false, false);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.encoded.is_full() || self.messages.len() * MESSAGE_BYTES >= 1 << 20
    }
}
