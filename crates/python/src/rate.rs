//! `rate`, and the names of the levels.

use crate::collection::Collection;
use crate::failure::{Failure, FailureRow};
use crate::interrupt::interruptible;
use crate::parallel::{Job, Task};
use crate::settings::Settings;
use crate::value::Field;
use nonet::frontend::{RATING_COLUMNS, lower_bound, rating_values};
use nonet::grid::PuzzleView;
use nonet::logic::{DifficultyError, DifficultyMeter};
use pyo3::prelude::*;

/// The columns of `nonet rate --full` but for the status, each with its name.
type Columns = [(&'static str, Vec<Option<Field>>); RATING_COLUMNS.len()];

/// A rating that is only a lower bound has both values and a failure.
#[pyfunction]
pub(crate) fn rate(
    py: Python<'_>,
    puzzles: &Collection,
    settings: &Settings,
) -> PyResult<(Columns, Vec<FailureRow>)> {
    let (mut columns, mut bounds) = (RATING_COLUMNS.map(|name| (name, Vec::new())), Vec::new());
    let mut failures = interruptible(py, |cancel| {
        let meter = DifficultyMeter::default().with_limits(settings.limits(cancel));
        Job { source: puzzles, threads: settings.threads(), cancel }.run(
            || (meter.clone(), settings.solver()),
            |(meter, solver), Task { batch, results, .. }| {
                results.extend(batch.iter().map(|puzzle| {
                    let difficulty = meter.measure(solver, puzzle);
                    difficulty.map(|one| one.ratings).map_err(|error| failure(error, puzzle))
                }));
            },
            |index, ratings| {
                let bound = ratings.as_ref().ok().and_then(lower_bound);
                bounds.extend(bound.map(|(status, cause)| Failure::new(status, cause).at(index)));
                let values = ratings.as_ref().ok().map(rating_values);
                for (place, (_, column)) in columns.iter_mut().enumerate() {
                    column.push(values.as_ref().and_then(|values| Field::of(&values[place])));
                }
            },
        )
    })??;
    failures.extend(bounds);
    failures.sort_unstable();
    Ok((columns, failures))
}

fn failure(error: DifficultyError, puzzle: PuzzleView<'_>) -> Failure {
    match error {
        DifficultyError::Solve(error) => Failure::of(&error, puzzle),
        DifficultyError::Multiple => Failure::multiple(),
    }
}

/// The levels' names, from the easiest up.
#[pyfunction]
pub(crate) fn levels() -> Vec<&'static str> {
    nonet::logic::Level::ALL.iter().map(|level| level.name()).collect()
}
