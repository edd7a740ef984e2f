//! Jobs whose results are a row of a table for each puzzle.

use crate::collection::Collection;
use crate::failure::{self, FailureRow, index_of};
use crate::settings::Settings;
use crate::value::Field;
use nonet_jobs::candidates::Candidates;
use nonet_jobs::check::Check;
use nonet_jobs::estimate::Estimate;
use nonet_jobs::rate::Rate;
use nonet_jobs::source::InMemory;
use nonet_jobs::stats::Stats;
use nonet_jobs::why::Why;
use nonet_jobs::{Entry, Job, Row};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use std::num::NonZeroU32;

/// Each column with its name, and the failures. A result with a fault has both.
type Table = (Vec<(&'static str, Vec<Option<Field>>)>, Vec<FailureRow>);

fn table<J: Job>(
    py: Python<'_>,
    job: &J,
    puzzles: &Collection,
    settings: &Settings,
    field: impl Fn(&J::Output<'_>, Entry<'_>, &str) -> Option<Field> + Sync,
) -> PyResult<Table>
where
    for<'a> J::Output<'a>: Row,
{
    let names = job.columns();
    let (mut columns, mut failures): Table =
        (names.iter().map(|&name| (name, Vec::new())).collect(), Vec::new());
    let keep = |entry: Entry<'_>, row: J::Output<'_>| {
        let fields = Vec::from_iter(names.iter().map(|name| field(&row, entry, name)));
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

fn field(row: &impl Row, entry: Entry<'_>, column: &str) -> Option<Field> {
    Field::of_result(&row.value(entry, column), entry)
}

#[pyfunction]
pub(crate) fn rate(
    py: Python<'_>,
    puzzles: &Collection,
    scrambles: u16,
    seed: u64,
    settings: &Settings,
) -> PyResult<Table> {
    table(py, &Rate { full: true, scrambles, seed }, puzzles, settings, field)
}

#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    settings: &Settings,
) -> PyResult<Table> {
    table(py, &Check::default(), &puzzles.with_solutions(&solutions)?, settings, field)
}

#[pyfunction]
pub(crate) fn stats(
    py: Python<'_>,
    puzzles: &Collection,
    unique: bool,
    settings: &Settings,
) -> PyResult<Table> {
    table(py, &Stats { unique }, puzzles, settings, |searched, entry, name| {
        field(searched, entry, name)
    })
}

#[pyfunction]
pub(crate) fn candidates(
    py: Python<'_>,
    puzzles: &Collection,
    unique: bool,
    settings: &Settings,
) -> PyResult<Table> {
    table(py, &Candidates { unique, as_line: true }, puzzles, settings, |found, entry, name| {
        if name != "candidates" {
            return field(found, entry, name);
        }
        let layout = found.layout;
        let digits =
            |cell: usize| found.possible[cell].iter().map(|digit| layout.value(digit)).collect();
        let cells = Vec::from_iter(layout.rectangle().map(|cell| cell.map_or(Vec::new(), digits)));
        let outside = Vec::from_iter((layout.grid_cell_count()..layout.cell_count()).map(digits));
        let rows =
            cells.chunks(layout.width()).chain((!outside.is_empty()).then_some(&outside[..]));
        Some(Field::List(rows.map(|row| Some(Field::Rows(row.to_vec()))).collect()))
    })
}

#[pyfunction]
pub(crate) fn estimate(
    py: Python<'_>,
    puzzles: &Collection,
    seed: u64,
    effort: NonZeroU32,
    settings: &Settings,
) -> PyResult<Table> {
    table(py, &Estimate { seed, effort }, puzzles, settings, field)
}

#[pyfunction]
pub(crate) fn why(py: Python<'_>, puzzles: &Collection, settings: &Settings) -> PyResult<Table> {
    table(py, &Why, puzzles, settings, |verdict, entry, name| field(verdict, entry, name))
}
