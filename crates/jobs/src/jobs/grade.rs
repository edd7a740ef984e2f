//! Grading answers, and adding the grades up.

use crate::source::Source;
use crate::{Driver, Entry, Failure, Group, Job, Results, Row, Worker};
use nonet::collections::{Grade, GradeTotals};
use nonet::formats::Value;
use nonet::logic::Level;
use nonet::strategy::{SolveError, StatusWord};
use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::Hash;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// Finds a [`Key`] for each puzzle. The answers stay with the front, since a file of them can be
/// matched to the puzzles only in order.
#[derive(Clone, Copy, Debug)]
pub struct FindKeys;

/// What grades an answer to one puzzle.
#[derive(Clone, Debug)]
pub struct Key(Result<Vec<u8>, SolveError>);

impl Job for FindKeys {
    type Output<'a> = Key;

    /// Those of a [`Grade`].
    fn columns(&self) -> Vec<&'static str> {
        vec!["status", "blanks_right", "fault"]
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let stored = |index| group.entry(index).record().solution()?.ok();
        let solutions =
            Grade::reference_solutions(&mut worker.solver, group.batch, stored, &worker.limits);
        for (index, solution) in solutions.into_iter().enumerate() {
            results.put(group.entry(index), Ok(Key(solution)));
        }
        ControlFlow::Continue(())
    }
}

impl FindKeys {
    /// Shows `visit` each record of `source` in order, with its key.
    ///
    /// # Errors
    /// That of `visit` or of the source, or that the driver is cancelled.
    pub fn in_order(
        driver: &Driver<'_>,
        source: &mut dyn Source<'_>,
        visit: &mut Visit<'_>,
    ) -> anyhow::Result<()> {
        driver.run_in_order(&Self, source, |_, key| key, visit)
    }
}

/// Gets a record with its key.
pub type Visit<'a> = dyn FnMut(Entry<'_>, Result<Key, Failure>) -> anyhow::Result<()> + Send + 'a;

impl Key {
    /// Grades the final answer in `reply` to the entry's puzzle.
    ///
    /// # Errors
    /// If the puzzle has no solution, so that no answer could be right.
    pub fn grade(&self, entry: Entry<'_>, reply: &Value<'_>) -> Result<Grade, Failure> {
        let record = entry.record();
        let puzzle =
            record.puzzle().map_err(|cause| Failure::new(StatusWord::Unreadable, cause))?;
        let answer = reply.final_answer(puzzle, record.alphabet());
        Grade::new(puzzle, answer.as_deref(), &self.0).map_err(|error| Failure::of(&error, puzzle))
    }
}

impl Row for Grade {
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        match self.blanks_right {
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

/// A share to four decimals, but never up to a perfect score.
pub fn rounded(share: f64) -> f64 {
    if share < 1.0 { (share * 1e4).round().min(9999.0) / 1e4 } else { share }
}

/// The totals of all the grades, and of each group of them. A `G` tells the groups apart.
#[derive(Clone, Debug, Default)]
pub struct Summary<G> {
    groups: HashMap<G, GradeTotals>,
    /// The totals of all the puzzles.
    pub all: GradeTotals,
}

impl<G: Hash + Ord> Summary<G> {
    /// Counts one more puzzle, which may have no grade.
    pub fn add(&mut self, group: Option<G>, grade: Option<&Grade>) {
        self.all.add(grade);
        group.into_iter().for_each(|group| self.groups.entry(group).or_default().add(grade));
    }

    /// The groups by the order of their names: numbers first, then levels, then other words.
    pub fn groups<'a>(&'a self, name: impl Fn(&'a G) -> &'a str) -> Vec<(&'a G, &'a GradeTotals)> {
        let mut groups = Vec::from_iter(&self.groups);
        groups.sort_by(|(a, _), (b, _)| order(name(a), name(b)).then(a.cmp(b)));
        groups
    }
}

fn order(a: &str, b: &str) -> Ordering {
    let number = |name: &str| name.trim_end_matches('+').parse().unwrap_or(f64::INFINITY);
    let level = |name: &str| Level::ALL.iter().take_while(|one| one.name() != name).count();
    number(a).total_cmp(&number(b)).then((level(a), a).cmp(&(level(b), b)))
}

/// The columns of a summary, each with its name. A share of no puzzles is empty.
pub fn figures(totals: &GradeTotals) -> [(&'static str, Value<'static>); 7] {
    [
        ("puzzles", totals.puzzles().into()),
        ("correct", totals.correct.into()),
        ("wrong", totals.wrong.into()),
        ("missing", totals.missing.into()),
        ("ungraded", totals.ungraded.into()),
        ("accuracy", totals.accuracy().into()),
        ("blanks_right", totals.blanks_right().into()),
    ]
}
