//! `audit`.

use crate::collection::Collection;
use crate::failure::index_of;
use crate::settings::Settings;
use nonet_jobs::Entry;
use nonet_jobs::audit::{Audit, Finding};
use nonet_jobs::source::InMemory;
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
pub(crate) struct Found {
    counts: Vec<(&'static str, u64)>,
    /// Each with its puzzle's index, its name and its cause.
    faults: Vec<(usize, &'static str, String)>,
    keep: Vec<bool>,
}

#[pyfunction]
pub(crate) fn audit(
    py: Python<'_>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    against: Option<&Collection>,
    settings: &Settings,
) -> PyResult<Found> {
    let (puzzles, mut audit, mut found) =
        (puzzles.with_solutions(&solutions)?, Audit::new(), Found::default());
    let place = |name| move |entry: Entry<'_>| Place(name, index_of(entry));
    let row = |entry: Entry<'_>, one: Finding| (index_of(entry), one.fault.name(), one.cause);
    settings.run(py, |driver| {
        if let Some(others) = against {
            audit.exclude(driver, InMemory::new(others), place("against"), |entry, finding| {
                found.faults.push(row(entry, finding))
            })?;
        }
        audit.judge(
            driver,
            InMemory::new(&puzzles),
            place("puzzles"),
            |entry, findings, is_kept| {
                found.faults.extend(findings.into_iter().map(|finding| row(entry, finding)));
                found.keep.push(is_kept);
                Ok(())
            },
        )
    })?;
    Ok(Found { counts: audit.counts(), ..found })
}
