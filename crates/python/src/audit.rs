//! `audit`.

use crate::collection::Collection;
use crate::failure::index_of;
use crate::settings::Settings;
use nonet_jobs::Entry;
use nonet_jobs::audit::{Audit, Finding, Label};
use nonet_jobs::source::InMemory;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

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
    let (puzzles, labels) =
        (puzzles.with_solutions(&solutions)?, ["puzzles", "against"].map(Label::List));
    let (mut audit, mut found) = (Audit::default(), Found::default());
    let row = |entry: Entry<'_>, one: Finding| (index_of(entry), one.fault.name(), one.cause);
    settings.run(py, |driver| {
        if let Some(others) = against {
            let mut report = |entry: Entry<'_>, finding| found.faults.push(row(entry, finding));
            audit.exclude(driver, &mut InMemory::new(others), &labels[1..], &mut report)?;
        }
        audit.judge(
            driver,
            &mut InMemory::new(&puzzles),
            &labels,
            &mut |entry, findings, is_kept| {
                found.faults.extend(findings.into_iter().map(|finding| row(entry, finding)));
                found.keep.push(is_kept);
                Ok(())
            },
        )
    })?;
    Ok(Found { counts: audit.counts(), ..found })
}
