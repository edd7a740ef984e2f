//! `canon` and `minimize`, which make a new puzzle from each one.

use crate::collection::Collection;
use crate::failure::{self, FailureRow, value_error};
use crate::settings::Settings;
use nonet::formats::Records;
use nonet::grid::Alphabet;
use nonet_jobs::canon::Canon;
use nonet_jobs::minimize::Minimize;
use nonet_jobs::source::InMemory;
use nonet_jobs::{Job, NewPuzzle};
use pyo3::prelude::*;

type Derived = PyResult<(Collection, Vec<FailureRow>)>;

/// The new puzzles are in the `alphabet`, or else each in that of its original.
fn derive(
    py: Python<'_>,
    job: &impl for<'a> Job<Output<'a> = NewPuzzle<'a>>,
    puzzles: &Collection,
    alphabet: Option<Alphabet>,
    settings: &Settings,
) -> Derived {
    let (mut made, mut failures) = (Records::new(), Vec::new());
    settings.run(py, |driver| {
        driver.run_in_order(
            job,
            &mut InMemory::new(puzzles),
            |_, new| new.puzzle.to_puzzle(),
            |entry, new| {
                match new {
                    Ok(new) => made
                        .push_puzzle(new.view(), alphabet.as_ref().or(entry.record().alphabet())),
                    Err(failed) => {
                        made.push_unreadable(&failed.cause);
                        failures.push(failure::row(entry, failed));
                    }
                }
                Ok(())
            },
        )
    })?;
    Ok((puzzles.derived(made), failures))
}

#[pyfunction]
pub(crate) fn canon(py: Python<'_>, puzzles: &Collection, settings: &Settings) -> Derived {
    derive(py, &Canon, puzzles, Alphabet::standard(9), settings)
}

#[pyfunction]
pub(crate) fn minimize(
    py: Python<'_>,
    puzzles: &Collection,
    seed: u64,
    symmetry: &str,
    constraints: bool,
    settings: &Settings,
) -> Derived {
    let job = Minimize { seed, symmetry: symmetry.parse().map_err(value_error)?, constraints };
    derive(py, &job, puzzles, None, settings)
}
