//! `shuffle` and `canon`, which make a new puzzle from each one.

use crate::array::{Grids, GridsBuilder, NewGrids};
use crate::collection::Collection;
use crate::failure::{Failure, FailureRow};
use crate::interrupt::{Signals, interruptible};
use crate::parallel::{Job, Task};
use crate::settings::Settings;
use crate::source::Source;
use nonet::collections::{CanonError, canonical_form};
use nonet::grid::{Alphabet, Puzzle, PuzzleView, Random, Symmetry};
use nonet::strategy::{SolveError, StatusWord};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

/// Scrambles each puzzle, and its solution with it. It needs no threads to keep up with a model.
#[pyfunction]
pub(crate) fn shuffle<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    seed: u64,
) -> PyResult<(Collection, Option<NewGrids<'py>>)> {
    let solutions = Grids::optional(&solutions, puzzles)?;
    let (mut copies, mut grids) = (puzzles.emptied(), GridsBuilder::default());
    let (mut random, mut signals) = (Random::new(seed), Signals::new());
    py.detach(|| {
        puzzles.iter().enumerate().try_for_each(|(index, entry)| {
            let copy = entry.map_err(str::to_owned).and_then(|(puzzle, alphabet)| {
                let solution = solutions.map(|all| all.get(index, puzzle.layout()));
                Ok((scramble(puzzle, solution, &mut random)?, alphabet))
            });
            let copy = copy.as_ref().map_err(String::as_str);
            copies.push(copy.map(|((puzzle, _), alphabet)| (puzzle.view(), *alphabet)));
            grids.push(copy.map_or(&[], |((_, solution), _)| solution));
            signals.check()
        })
    })?;
    let grids = solutions.map(|_| grids.finish(py, copies.width())).transpose()?;
    Ok((copies, grids))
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
    let (layout, mut same_numbers) = (puzzle.layout(), random.clone());
    let symmetry = Symmetry::random(layout, random);
    // Marks and constraints must move too. Givens alone are spared drawing the symmetry twice.
    let copy = match puzzle.marks().is_some() || layout.has_constraints() {
        true => Ok(puzzle.scrambled(&mut same_numbers)),
        false => {
            symmetry.apply(puzzle.givens()).and_then(|cells| Puzzle::new(layout.clone(), cells))
        }
    };
    let solution = solution.map(|cells| symmetry.apply(cells)).transpose();
    let solution = solution.map_err(|error| format!("in the solution, {error}"))?;
    Ok((copy.map_err(|error| error.to_string())?, solution.unwrap_or_default()))
}

#[pyfunction]
pub(crate) fn canon(
    py: Python<'_>,
    puzzles: &Collection,
    settings: &Settings,
) -> PyResult<(Collection, Vec<FailureRow>)> {
    interruptible(py, |cancel| {
        let (mut forms, alphabet) = (puzzles.emptied(), Alphabet::standard(9));
        let failures = Job { source: puzzles, threads: settings.threads(), cancel }.run(
            || (),
            |(), Task { batch, results, .. }| results.extend(batch.iter().map(canonical)),
            |_, form| match form {
                Ok(form) => forms.push(Ok((form.view(), alphabet.as_ref()))),
                Err(cause) => forms.push(Err(cause)),
            },
        )?;
        Ok((forms, failures))
    })?
}

fn canonical(puzzle: PuzzleView<'_>) -> Result<Puzzle, Failure> {
    canonical_form(puzzle).map_err(|error| match error {
        CanonError::Invalid => Failure::of(&SolveError::Invalid, puzzle),
        error => Failure::new(StatusWord::Unsupported, error),
    })
}
