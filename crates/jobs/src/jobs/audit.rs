//! Finding a collection's faults and duplicates, and what it shares with another.

use super::check::stored_solution_fault;
use crate::entry::Place;
use crate::source::Source;
use crate::{Driver, Entry, Failure, Group, Job, Remedy, Results, Worker};
use anyhow::Result;
use nonet::collections::{Auditor, Examination, Fault, Undecided};
use std::collections::BTreeMap;
use std::ops::ControlFlow;

/// One fault of one record.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its kind.
    pub fault: Fault,
    /// Its cause, in words.
    pub cause: String,
    /// What could decide a puzzle that is undecided.
    pub remedy: Option<Remedy>,
}

/// Gets a record with its faults, and whether a cleaned collection keeps it.
pub type Visit<'a> = dyn FnMut(Entry<'_>, Vec<Finding>, bool) -> Result<()> + Send + 'a;

/// An audit so far.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    auditor: Auditor<Place>,
    has_other: bool,
    puzzles: u64,
    kept: u64,
    faults: BTreeMap<Fault, u64>,
    givens: BTreeMap<usize, u64>,
}

impl Audit {
    /// Reads a collection that the audited one must not overlap, such as a test set. `report` hears
    /// of each record there that could hide an overlap.
    ///
    /// # Errors
    /// If the source cannot be read, or the driver is cancelled.
    pub fn exclude(
        &mut self,
        driver: &Driver<'_>,
        other: &mut dyn Source<'_>,
        report: &mut (dyn FnMut(Entry<'_>, Finding) + Send),
    ) -> Result<()> {
        self.has_other = true;
        let job = Examine { finds_solutions: true, checks_stored: false };
        job.each(driver, other, &mut |entry, examination| {
            let finding = match examination.map(|one| self.auditor.exclude(entry.place(), &one)) {
                Ok(Ok(())) => return Ok(()),
                Ok(Err(Undecided::Search(error))) => {
                    self.count(Fault::UndecidedInOther, error.to_string(), Remedy::of(&error))
                }
                Ok(Err(cause)) => self.count(Fault::UndecidedInOther, cause.to_string(), None),
                Err(failure) => self.count(Fault::UnreadableInOther, failure.cause, None),
            };
            report(entry, finding);
            Ok(())
        })
    }

    /// Audits `puzzles`, and shows `visit` each record in order.
    ///
    /// # Errors
    /// That of `visit` or of the source, or that the driver is cancelled.
    pub fn judge(
        &mut self,
        driver: &Driver<'_>,
        puzzles: &mut dyn Source<'_>,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let job = Examine { finds_solutions: self.has_other, checks_stored: true };
        job.each(driver, puzzles, &mut |entry, examination| {
            self.puzzles += 1;
            let (examination, puzzle) = match (examination, entry.record().puzzle()) {
                (Ok(examination), Ok(puzzle)) => (examination, puzzle),
                (failed, _) => {
                    let cause = failed.err().map(|failure| failure.cause).unwrap_or_default();
                    return visit(entry, vec![self.count(Fault::Unreadable, cause, None)], false);
                }
            };
            *self.givens.entry(puzzle.given_count()).or_default() += 1;
            let found = self.auditor.judge(entry.place(), puzzle, &examination);
            self.kept += u64::from(found.is_kept);
            let remedy = examination.solutions().as_ref().err().and_then(Remedy::of);
            let finding = |(fault, cause)| {
                self.count(fault, cause, remedy.filter(|_| fault == Fault::Undecided))
            };
            visit(entry, found.faults.into_iter().map(finding).collect(), found.is_kept)
        })
    }

    fn count(&mut self, fault: Fault, cause: String, remedy: Option<Remedy>) -> Finding {
        *self.faults.entry(fault).or_default() += 1;
        Finding { fault, cause, remedy }
    }

    /// How many `puzzles` there are, readable or not; how many have each fault that was looked for;
    /// and how many are `clean`.
    pub fn counts(&self) -> Vec<(&'static str, u64)> {
        let count = |fault: Fault| (fault.name(), self.faults.get(&fault).copied().unwrap_or(0));
        let faults = Fault::possible(self.has_other).map(count);
        [("puzzles", self.puzzles)]
            .into_iter()
            .chain(faults)
            .chain([("clean", self.kept)])
            .collect()
    }

    /// For each number of givens, how many puzzles have it.
    pub fn givens(&self) -> &BTreeMap<usize, u64> {
        &self.givens
    }

    /// Whether no fault was found.
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }
}

/// The slow part, which looks at each puzzle alone.
pub(super) struct Examine {
    pub(super) finds_solutions: bool,
    pub(super) checks_stored: bool,
}

/// Gets a record with its examination, or with the reason that it is unreadable.
type Examined<'a> = dyn FnMut(Entry<'_>, Result<Examination, Failure>) -> Result<()> + Send + 'a;

impl Examine {
    /// Shows `visit` each record in order. It is not generic, so that the driver is compiled for it once.
    pub(super) fn each(
        &self,
        driver: &Driver<'_>,
        source: &mut dyn Source<'_>,
        visit: &mut Examined<'_>,
    ) -> Result<()> {
        driver.run_in_order(self, source, |_, examination| examination, visit)
    }
}

impl Job for Examine {
    type Output<'a> = Examination;

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let examine = match self.finds_solutions {
            true => Examination::of_batch_with_solutions,
            false => Examination::of_batch,
        };
        let examinations = examine(&mut worker.solver, group.batch, &worker.limits);
        for ((entry, puzzle), examination) in group.entries().zip(examinations) {
            let fault = self.checks_stored.then(|| {
                stored_solution_fault(puzzle, entry.record()).or_else(|| text_for_solution(entry))
            });
            results.put(entry, Ok(examination.with_wrong_solution(fault.flatten())));
        }
        ControlFlow::Continue(())
    }
}

/// The fault of a record whose column of solutions has something other than a grid. An empty field is none.
fn text_for_solution(entry: Entry<'_>) -> Option<String> {
    let column =
        entry.input().columns.solution().filter(|_| entry.record().solution().is_none())?;
    let text = entry.record().column(column).to_text()?;
    (!text.trim().is_empty()).then(|| "the stored solution is not a grid".to_owned())
}
