//! Jobs whose results are a row of a table for each puzzle.

use crate::collection::Collection;
use crate::failure::{self, FailureRow, index_of};
use crate::settings::Settings;
use crate::value::Field;
use nonet_jobs::rate::Rate;
use nonet_jobs::source::InMemory;
use nonet_jobs::{Entry, Job, Row};
use pyo3::prelude::*;

/// Each column but the status, with its name; and the failures. A result with a fault has both.
type Table = (Vec<(&'static str, Vec<Option<Field>>)>, Vec<FailureRow>);

fn table<J: Job>(
    py: Python<'_>,
    job: &J,
    puzzles: &Collection,
    settings: &Settings,
) -> PyResult<Table>
where
    for<'a> J::Output<'a>: Row,
{
    let names = Vec::from_iter(job.columns().into_iter().filter(|&name| name != "status"));
    let (mut columns, mut failures): Table =
        (names.iter().map(|&name| (name, Vec::new())).collect(), Vec::new());
    let keep = |entry: Entry<'_>, row: J::Output<'_>| {
        let fields = Vec::from_iter(names.iter().map(|name| Field::of(&row.value(entry, name))));
        let status = || row.value(entry, "status").to_text().unwrap_or_default();
        (fields, row.faults().pop().map(|cause| (index_of(entry), status(), cause)))
    };
    settings.run(py, |driver| {
        driver.run_in_order(job, &mut InMemory::new(puzzles), keep, |entry, result| {
            let (fields, failed) =
                result.unwrap_or_else(|cause| (Vec::new(), Some(failure::row(entry, cause))));
            let mut fields = fields.into_iter();
            columns.iter_mut().for_each(|(_, column)| column.push(fields.next().flatten()));
            failures.extend(failed);
            Ok(())
        })
    })?;
    Ok((columns, failures))
}

#[pyfunction]
pub(crate) fn rate(py: Python<'_>, puzzles: &Collection, settings: &Settings) -> PyResult<Table> {
    table(py, &Rate { full: true, ..Rate::default() }, puzzles, settings)
}
