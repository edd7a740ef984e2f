//! `solve` and `count`.

use crate::array::{AnyArray, Cell, item_size};
use crate::collection::Collection;
use crate::failure::{self, FailureRow, value_error};
use crate::grids::{GridsBuilder, NewGrids};
use crate::layout::Layout;
use crate::quick::search_if_few;
use crate::settings::Settings;
use nonet::strategy::Answers;
use nonet_jobs::count::Count;
use nonet_jobs::solve::Solve;
use nonet_jobs::source::{InMemory, Puzzles};
use nonet_jobs::{Job, Row};
use numpy::{IntoPyArray, PyArray1, PyReadwriteArray2};
use pyo3::prelude::*;

pub(crate) enum Given<'py> {
    Array(AnyArray<'py>),
    Collection(Bound<'py, Collection>),
}

/// The derived version would try each variant in turn, and format an error for each miss. That takes longer
/// than a search.
impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match given.cast::<Collection>() {
            Ok(collection) => Ok(Self::Collection(collection.to_owned())),
            Err(_) => given.extract().map(Self::Array),
        }
    }
}

impl Given<'_> {
    pub(crate) fn puzzles(&self, layout: &Layout) -> PyResult<Box<dyn Puzzles + '_>> {
        Ok(match self {
            Self::Array(array) => array.rows(layout)?,
            Self::Collection(collection) => Box::new(collection.get().clone()),
        })
    }
}

/// Runs `job`, and lets the threads `write` each result to its puzzle's part of `rows`. Those of the
/// failures stay as they are. `write` may itself give a status word and a cause.
fn fill<J: Job, T: Send>(
    py: Python<'_>,
    settings: &Settings,
    job: &J,
    (puzzles, rows): (&dyn Puzzles, &mut [T]),
    write: impl Fn(&mut [T], J::Output<'_>) -> Option<(&'static str, String)> + Send + Sync,
) -> PyResult<Vec<FailureRow>> {
    let mut all = Vec::new();
    settings.run(py, |driver| {
        driver.run(
            job,
            &mut InMemory::with_rows(puzzles, rows),
            |failures: &mut Vec<FailureRow>, piece, entry, result| match result {
                Ok(output) => {
                    if let Some((status, cause)) = write(piece.row(entry), output) {
                        failures.push((failure::index_of(entry), status.to_owned(), cause));
                    }
                }
                Err(cause) => failures.push(failure::row(entry, cause)),
            },
            |failures| {
                all.append(failures);
                Ok(())
            },
        )
    })?;
    Ok(all)
}

pub(crate) fn solve_job(unique: bool) -> Solve {
    if unique { Solve::Unique } else { Solve::First }
}

/// Writes each solution to its row of `out`, and leaves the rows of the failures as they are.
#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    puzzles: Given<'_>,
    layout: &Layout,
    settings: &Settings,
    unique: bool,
    out: &Bound<'_, PyAny>,
) -> PyResult<Vec<FailureRow>> {
    let solve_into = match item_size(out)? {
        1 => solve_into::<u8>,
        2 => solve_into::<u16>,
        4 => solve_into::<u32>,
        _ => solve_into::<u64>,
    };
    solve_into(py, &*puzzles.puzzles(layout)?, settings, solve_job(unique), out)
}

fn solve_into<T: Cell>(
    py: Python<'_>,
    puzzles: &dyn Puzzles,
    settings: &Settings,
    job: Solve,
    out: &Bound<'_, PyAny>,
) -> PyResult<Vec<FailureRow>> {
    let mut out: PyReadwriteArray2<'_, T> = out.extract()?;
    let out = out.as_slice_mut()?;
    if out.len() != puzzles.count() * puzzles.cells() {
        return Err(value_error("there must be one row for each puzzle"));
    }
    let write_row = |row: &mut [T], cells: &[u8]| {
        row.iter_mut().zip(cells).for_each(|(place, &digit)| *place = digit.into())
    };
    if let Some(answers) =
        search_if_few(py, puzzles, settings, job.limit(), Answers::with_solutions())
        && let Some(solutions) = (0..puzzles.count())
            .map(|index| Solve::found(&answers, index))
            .collect::<Option<Vec<_>>>()
    {
        out.chunks_mut(puzzles.cells())
            .zip(solutions)
            .for_each(|(row, cells)| write_row(row, cells));
        return Ok(Vec::new());
    }
    fill(py, settings, &job, (puzzles, out), |row, solution| {
        write_row(row, solution.cells);
        None
    })
}

/// Up to `limit` solutions of each puzzle, the index of each one's puzzle, and the failures.
#[pyfunction]
pub(crate) fn list_solutions<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    limit: u64,
    settings: &Settings,
) -> PyResult<(NewGrids<'py>, Vec<usize>, Vec<FailureRow>)> {
    let (mut grids, mut indices, mut failures) = (GridsBuilder::default(), Vec::new(), Vec::new());
    settings.run(py, |driver| {
        driver.run_in_order(
            &Solve::UpTo(limit),
            &mut InMemory::new(puzzles),
            |_, solution| solution.cells.to_vec(),
            |entry, solution| {
                match solution {
                    Ok(cells) => {
                        grids.push(&cells);
                        indices.push(failure::index_of(entry));
                    }
                    Err(cause) => failures.push(failure::row(entry, cause)),
                }
                Ok(())
            },
        )
    })?;
    Ok((grids.finish(py, puzzles.width)?, indices, failures))
}

/// Each puzzle's number of solutions up to `limit`, or -1 for a failure. With no limit, reaching the
/// default one is a failure, so that it cannot pass for a count.
#[pyfunction]
pub(crate) fn count<'py>(
    py: Python<'py>,
    puzzles: Given<'_>,
    layout: &Layout,
    settings: &Settings,
    limit: Option<u64>,
) -> PyResult<(Bound<'py, PyArray1<i64>>, Vec<FailureRow>)> {
    let (puzzles, signed) =
        (puzzles.puzzles(layout)?, |count: u64| count.try_into().unwrap_or(i64::MAX));
    let most = limit.unwrap_or(Count::LIMIT);
    if let Some(answers) = search_if_few(py, &*puzzles, settings, most, Answers::counts_only())
        && (limit.is_some() || answers.outcomes().iter().all(|one| one.solutions() < Count::LIMIT))
    {
        let counts = answers.outcomes().iter().map(|outcome| signed(outcome.solutions()));
        return Ok((PyArray1::from_iter(py, counts), Vec::new()));
    }
    let mut counts = vec![-1; puzzles.count()];
    let failures = fill(py, settings, &Count { limit }, (&*puzzles, &mut counts), |row, count| {
        let note = count.note();
        row[0] = if note.is_some() { -1 } else { signed(count.solutions) };
        note.map(|note| ("limit", note + "; give a limit, or limit=0 to count them all"))
    })?;
    Ok((counts.into_pyarray(py), failures))
}
