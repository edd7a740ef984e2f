//! Names each record's faults on standard error, and counts them.

use super::report::Report;
use crate::{status, terminal};
use nonet::collections::{Auditor, Examination, Fault};
use nonet::formats::RecordView;
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug)]
struct Place<'a> {
    input: &'a str,
    line: u64,
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.input, self.line)
    }
}

#[derive(Debug, Default)]
pub(super) struct Log<'a> {
    auditor: Auditor<Place<'a>>,
    pub(super) report: Report,
}

impl<'a> Log<'a> {
    /// Notes a record of an input that the collection should not overlap.
    pub(super) fn exclude(
        &mut self,
        input: &'a str,
        record: RecordView<'_>,
        examination: Option<Examination>,
    ) {
        let place = Place { input, line: record.line() };
        if let Err(cause) = record.puzzle() {
            self.note(place, Fault::UnreadableInOther, cause);
        } else if let Some(Err(error)) = examination.map(|one| self.auditor.exclude(place, &one)) {
            let cause = format_args!("{error}{}", status::advice(&error));
            self.note(place, Fault::UndecidedInOther, cause);
        }
    }

    /// Reports the record's faults, and returns whether the cleaned collection keeps it.
    pub(super) fn judge(
        &mut self,
        input: &'a str,
        record: RecordView<'_>,
        examination: Option<Examination>,
    ) -> bool {
        let place = Place { input, line: record.line() };
        self.report.puzzles += 1;
        if let Err(cause) = record.puzzle() {
            self.note(place, Fault::Unreadable, cause);
        }
        let (Ok(puzzle), Some(examination)) = (record.puzzle(), examination) else { return false };
        self.report.count_givens(puzzle.given_count());
        let findings = self.auditor.judge(place, puzzle, &examination);
        for (fault, cause) in findings.faults {
            let advice = match (fault, examination.solutions()) {
                (Fault::Undecided, Err(error)) => status::advice(error),
                _ => "",
            };
            self.note(place, fault, format_args!("{cause}{advice}"));
        }
        self.report.kept += u64::from(findings.is_kept);
        findings.is_kept
    }

    fn note(&mut self, place: Place<'_>, fault: Fault, cause: impl Display) {
        self.report.count_fault(fault);
        terminal::message(format_args!("{place}: {}: {cause}", fault.name()));
    }
}
