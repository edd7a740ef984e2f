//! `audit`.

use crate::array::Grids;
use crate::collection::Collection;
use crate::interrupt::interruptible;
use crate::parallel::{Job, Task};
use crate::settings::Settings;
use nonet::collections::{Auditor, Examination, Fault};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use std::fmt;

/// Names a puzzle in a message, as Python would index it.
#[derive(Clone, Copy, Debug)]
struct Place(&'static str, usize);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.0, self.1)
    }
}

#[derive(Debug, Default, IntoPyObject)]
pub(crate) struct Audit {
    /// The name of every fault that was looked for.
    names: Vec<&'static str>,
    /// Each with its puzzle's index, its name and its cause.
    faults: Vec<(usize, &'static str, String)>,
    keep: Vec<bool>,
}

impl Audit {
    fn note(&mut self, index: usize, fault: Fault, cause: impl ToString) {
        self.faults.push((index, fault.name(), cause.to_string()));
    }
}

#[pyfunction]
pub(crate) fn audit(
    py: Python<'_>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    against: Option<&Collection>,
    settings: &Settings,
) -> PyResult<Audit> {
    let solutions = Grids::optional(&solutions, puzzles)?;
    let examine = match against {
        None => Examination::of_batch,
        Some(_) => Examination::of_batch_with_solutions,
    };
    interruptible(py, |cancel| {
        let names = Fault::possible(against.is_some()).map(Fault::name).collect();
        let (mut audit, mut auditor) = (Audit { names, ..Audit::default() }, Auditor::new());
        let (limits, threads) = (settings.limits(cancel), settings.threads());
        if let Some(others) = against {
            Job { source: others, threads, cancel }.run(
                || settings.solver(),
                |solver, Task { batch, results, .. }| {
                    results.extend(examine(solver, batch, &limits).into_iter().map(Ok));
                },
                |index, one| match one.map(|one| auditor.exclude(Place("against", index), &one)) {
                    Ok(Ok(())) => {}
                    Ok(Err(error)) => audit.note(index, Fault::UndecidedInOther, error),
                    Err(cause) => audit.note(index, Fault::UnreadableInOther, cause),
                },
            )?;
        }
        Job { source: puzzles, threads, cancel }.run(
            || settings.solver(),
            |solver, Task { first, batch, results, .. }| {
                let faults = batch.iter().zip(first..).map(|(puzzle, index)| {
                    let fault = puzzle.verify(solutions?.get(index, puzzle.layout())).err()?;
                    Some(format!("the stored solution is wrong: {fault}"))
                });
                let examined = examine(solver, batch, &limits).into_iter().zip(faults);
                results.extend(examined.map(|(one, fault)| Ok(one.with_wrong_solution(fault))));
            },
            |index, examination| match (examination, puzzles.get(index)) {
                (Ok(examination), Some(Ok((puzzle, _)))) => {
                    let findings = auditor.judge(Place("puzzles", index), puzzle, &examination);
                    for (fault, cause) in findings.faults {
                        audit.note(index, fault, cause);
                    }
                    audit.keep.push(findings.is_kept);
                }
                (failed, _) => {
                    audit.note(index, Fault::Unreadable, failed.err().unwrap_or_default());
                    audit.keep.push(false);
                }
            },
        )?;
        Ok(audit)
    })?
}
