//! `shuffle` and `canon`, which make a new puzzle from each one.

use crate::collection::Collection;
use crate::failure::{self, FailureRow};
use crate::grids::{Grids, GridsBuilder, NewGrids};
use crate::interrupt::Signals;
use crate::settings::Settings;
use nonet::formats::Records;
use nonet::grid::{Alphabet, Puzzle, PuzzleView, Random};
use nonet_jobs::canon::Canon;
use nonet_jobs::source::{InMemory, Puzzles};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

/// Scrambles each puzzle, and its solution with it. It needs no threads to keep up with a model.
///
/// The command's job gives each puzzle random numbers of its own. Here they come from one series,
/// because a seed must keep the copies that it has always given.
#[pyfunction]
pub(crate) fn shuffle<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    seed: u64,
) -> PyResult<(Collection, Option<NewGrids<'py>>)> {
    let solutions = Grids::optional(&solutions, puzzles)?;
    let (mut copies, mut grids) = (Records::new(), GridsBuilder::default());
    let (mut random, mut signals) = (Random::new(seed), Signals::new());
    py.detach(|| {
        puzzles.records.iter().enumerate().try_for_each(|(index, record)| {
            let copy = record.puzzle().map_err(ToString::to_string).and_then(|puzzle| {
                scramble(puzzle, solutions.map(|all| all.get(index, puzzle.layout())), &mut random)
            });
            grids.push(copy.as_ref().map_or(&[], |(_, solution)| solution));
            match copy {
                Ok((puzzle, _)) => copies.push_puzzle(puzzle.view(), record.alphabet()),
                Err(cause) => copies.push_unreadable(cause),
            }
            signals.check()
        })
    })?;
    let grids = solutions.map(|_| grids.finish(py, puzzles.cells())).transpose()?;
    Ok((puzzles.derived(copies), grids))
}

fn scramble(
    puzzle: PuzzleView<'_>,
    solution: Option<&[u8]>,
    random: &mut Random,
) -> Result<(Puzzle, Vec<u8>), String> {
    // Such as labels that count from 0, which would come out as other digits altogether.
    let differs = |(&given, &digit): (&u8, &u8)| (given != 0) & (digit != 0) & (given != digit);
    if solution.is_some_and(|cells| puzzle.givens().iter().zip(cells).any(differs)) {
        return Err("the solution does not keep the givens".to_owned());
    }
    let (copy, symmetry) = puzzle.scrambled_with_symmetry(random);
    let solution = solution.map(|cells| symmetry.apply(cells)).transpose();
    Ok((copy, solution.map_err(|error| format!("in the solution, {error}"))?.unwrap_or_default()))
}

#[pyfunction]
pub(crate) fn canon(
    py: Python<'_>,
    puzzles: &Collection,
    settings: &Settings,
) -> PyResult<(Collection, Vec<FailureRow>)> {
    let (mut forms, mut failures, alphabet) = (Records::new(), Vec::new(), Alphabet::standard(9));
    settings.run(py, |driver| {
        driver.run_in_order(
            &Canon,
            &mut InMemory::new(puzzles),
            |_, form| form.puzzle.to_puzzle(),
            |entry, form| {
                match form {
                    Ok(form) => forms.push_puzzle(form.view(), alphabet.as_ref()),
                    Err(failed) => {
                        forms.push_unreadable(&failed.cause);
                        failures.push(failure::row(entry, failed));
                    }
                }
                Ok(())
            },
        )
    })?;
    Ok((puzzles.derived(forms), failures))
}
