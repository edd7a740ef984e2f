//! `audit` and `split`.

use crate::collection::Collection;
use crate::failure::{self, FailureRow, index_of};
use crate::settings::Settings;
use nonet_jobs::Entry;
use nonet_jobs::audit::{Audit, Finding};
use nonet_jobs::source::InMemory;
use nonet_jobs::split::Split;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use std::collections::BTreeMap;

#[derive(Debug, Default, IntoPyObject)]
pub(crate) struct Findings {
    counts: Vec<(&'static str, u64)>,
    /// Each with its puzzle's index, its name and its cause.
    faults: Vec<(usize, &'static str, String)>,
    keep: Vec<bool>,
    givens: BTreeMap<usize, u64>,
}

#[pyfunction]
pub(crate) fn audit(
    py: Python<'_>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    against: Option<&Collection>,
    settings: &Settings,
) -> PyResult<Findings> {
    let puzzles = puzzles.with_solutions(&solutions)?;
    let (mut audit, mut found) = (Audit::default(), Findings::default());
    let row = |entry: Entry<'_>, one: Finding| (index_of(entry), one.fault.name(), one.cause);
    settings.run(py, |driver| {
        if let Some(others) = against {
            let mut report = |entry: Entry<'_>, finding| found.faults.push(row(entry, finding));
            audit.exclude(driver, &mut InMemory::named(others, "against"), &mut report)?;
        }
        audit.judge(
            driver,
            &mut InMemory::named(&puzzles, "puzzles"),
            &mut |entry, findings, is_kept| {
                found.faults.extend(findings.into_iter().map(|finding| row(entry, finding)));
                found.keep.push(is_kept);
                Ok(())
            },
        )
    })?;
    Ok(Findings { counts: audit.counts(), givens: audit.givens().clone(), ..found })
}

/// The part of each puzzle, and those that could hide a leak. `labels` may be empty.
#[pyfunction]
pub(crate) fn split<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    shares: Vec<f64>,
    labels: Vec<String>,
    seed: u64,
    settings: &Settings,
) -> PyResult<(Bound<'py, PyArray1<usize>>, Vec<FailureRow>)> {
    let mut failures = Vec::new();
    let parts = settings.run(py, |driver| {
        Split { shares, seed }.run(
            driver,
            &mut InMemory::new(puzzles),
            &mut |entry| Ok(labels.get(index_of(entry)).cloned().unwrap_or_default()),
            &mut |entry, failed| failures.push(failure::row(entry, failed)),
        )
    })?;
    Ok((parts.into_pyarray(py), failures))
}
