//! `explain` and `trace`, whose result for a puzzle is a list of steps.

use crate::collection::Collection;
use crate::failure::{self, FailureRow, index_of, value_error};
use crate::grids::Grids;
use crate::interrupt::Signals;
use crate::layout::Layout;
use crate::settings::Settings;
use crate::value::Field;
use nonet::logic::Technique;
use nonet_jobs::explain::Explain;
use nonet_jobs::source::{InMemory, Puzzles};
use nonet_jobs::trace::Trace;
use nonet_jobs::{Entry, Job, Row};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// Each puzzle's steps and its status, and the failures.
type Steps<'py> = PyResult<(Vec<Vec<Bound<'py, PyDict>>>, Vec<String>, Vec<FailureRow>)>;

fn steps<'py, J: Job>(
    py: Python<'py>,
    job: &J,
    puzzles: &Collection,
    settings: &Settings,
) -> Steps<'py>
where
    for<'a> J::Output<'a>: Row,
{
    let names =
        Vec::from_iter(job.columns().into_iter().filter(|name| !["line", "status"].contains(name)));
    let keep = |entry: Entry<'_>, row: J::Output<'_>| {
        let fields = Vec::from_iter(
            names.iter().map(|name| Field::of_result(&row.value(entry, name), entry)),
        );
        (fields, row.value(entry, "status").to_text(), row.faults().pop())
    };
    let (mut rows, mut failures) = (Vec::new(), Vec::new());
    let mut statuses = vec![String::new(); puzzles.count()];
    settings.run(py, |driver| {
        driver.run_in_order(job, &mut InMemory::new(puzzles), keep, |entry, result| {
            let index = index_of(entry);
            match result {
                Err(failed) => failures.push(failure::row(entry, failed)),
                // Such a row closes the steps, and is none itself.
                Ok((fields, Some(status), fault)) if fields.iter().all(Option::is_none) => {
                    failures.extend(fault.map(|cause| (index, status.clone(), cause)));
                    statuses[index] = status;
                }
                Ok((fields, status, _)) => {
                    status.into_iter().for_each(|status| statuses[index] = status);
                    rows.push((index, fields));
                }
            }
            Ok(())
        })
    })?;
    let keys = Vec::from_iter(names.iter().map(|name| PyString::intern(py, name)));
    let (mut steps, mut signals) = (vec![Vec::new(); puzzles.count()], Signals::new());
    for (index, fields) in rows {
        let step = PyDict::new(py);
        keys.iter().zip(fields).try_for_each(|(key, field)| step.set_item(key, field))?;
        steps[index].push(step);
        signals.release_and_check(py)?;
    }
    Ok((steps, statuses, failures))
}

#[pyfunction]
pub(crate) fn explain<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    flags: (bool, bool, bool),
    techniques: Option<Vec<String>>,
    states: Option<PyReadonlyArray2<'_, u8>>,
    texts: (Vec<String>, PyRef<'_, Layout>),
    settings: &Settings,
) -> Steps<'py> {
    let (full, next, board) = flags;
    let technique = |name: String| {
        let known = Technique::ALL.iter().find(|one| one.name().eq_ignore_ascii_case(name.trim()));
        let names = || Vec::from_iter(Technique::ALL.iter().map(|one| one.name())).join(", ");
        known.copied().ok_or_else(|| {
            value_error(format_args!("{name:?} is not a technique; they are {}", names()))
        })
    };
    let techniques =
        techniques.map(|names| names.into_iter().map(technique).collect()).transpose()?;
    let notes = Grids::optional(&states, puzzles)?.map_or(Vec::new(), |Grids { cells, width }| {
        cells.chunks(width).map(Explain::entries).collect()
    });
    let (texts, layout) = texts;
    let texts = texts.iter().map(|text| layout.records_in(text)).collect();
    steps(py, &Explain { full, next, board, techniques, notes, texts }, puzzles, settings)
}

#[pyfunction]
pub(crate) fn trace<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    flags: (u64, usize, bool),
    settings: &Settings,
) -> Steps<'py> {
    let (limit, max_steps, board) = flags;
    Trace::check(settings.strategy.as_ref()).map_err(value_error)?;
    if !(1..=Trace::MOST_STEPS).contains(&max_steps) {
        return Err(value_error(format_args!("max_steps must be from 1 to {}", Trace::MOST_STEPS)));
    }
    steps(py, &Trace { limit, max_steps, board }, puzzles, settings)
}
