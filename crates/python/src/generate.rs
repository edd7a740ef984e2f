//! `generate`.

use crate::array::{GridsBuilder, NewGrids};
use crate::collection::Collection;
use crate::failure::value_error;
use crate::interrupt::interruptible;
use crate::layout::Layout;
use crate::settings::Settings;
use crate::source::Source;
use nonet::generate::{Generator, parse_givens};
use nonet::grid::{self, Alphabet};
use nonet::strategy::Solutions;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// The flags of `nonet generate`.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    count: u64,
    seed: u64,
    symmetry: String,
    clues: Option<String>,
    rating: Option<String>,
    minimal: bool,
    harden: u32,
    solutions: String,
    killer: bool,
    jigsaw: bool,
    attempts: Option<u64>,
}

impl Request {
    fn generator(&self, layout: grid::Layout) -> PyResult<Generator> {
        let kinds = [Solutions::Unique, Solutions::Multiple, Solutions::None];
        let solutions = kinds.into_iter().find(|kind| kind.name() == self.solutions);
        let solutions = solutions.ok_or_else(|| value_error(
            "solutions must be 'unique', 'multiple' or 'none'; unique puzzles always come with theirs",
        ))?;
        let mut generator = Generator::new(layout)
            .with_seed(self.seed)
            .with_pattern(self.symmetry.parse().map_err(value_error)?)
            .with_minimal_only(self.minimal)
            .with_solutions(solutions)
            .with_hardening(self.harden)
            .with_killer(self.killer)
            .with_jigsaw(self.jigsaw)
            .with_solution_kept(solutions == Solutions::Unique);
        let refuse =
            |keyword: &'static str| move |error| value_error(format_args!("{keyword}: {error}"));
        if let Some(clues) = &self.clues {
            generator = generator.with_givens(parse_givens(clues).map_err(refuse("clues"))?);
        }
        if let Some(rating) = &self.rating {
            generator = generator.with_rating_range(rating.parse().map_err(refuse("rating"))?);
        }
        Ok(self.attempts.into_iter().fold(generator, Generator::with_patience))
    }
}

/// The puzzles, their solutions, and the error that ended them early, if one did.
#[pyfunction]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    request: Request,
    layout: &Layout,
    settings: &Settings,
) -> PyResult<(Collection, NewGrids<'py>, Option<String>)> {
    let layout = layout.implied()?;
    let (mut puzzles, alphabet) =
        (Collection::with_side(layout.side()), Alphabet::standard(layout.side()));
    let (generator, mut solutions) = (request.generator(layout)?, GridsBuilder::default());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads().get()).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let made = interruptible(py, |cancel| {
        let generator = generator.with_timeout(settings.timeout).with_cancel(cancel.clone());
        pool.install(|| {
            generator.puzzles(settings.strategy.as_ref(), request.count)?.try_for_each(|made| {
                made.map(|made| {
                    puzzles.push(Ok((made.puzzle().view(), alphabet.as_ref())));
                    solutions.push(made.solution().unwrap_or_default());
                })
            })
        })
    })?;
    let solutions = solutions.finish(py, puzzles.width())?;
    Ok((puzzles, solutions, made.err().map(|error| error.to_string())))
}
