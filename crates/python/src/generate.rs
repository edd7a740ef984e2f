//! `generate`.

use crate::collection::Collection;
use crate::failure::value_error;
use crate::grids::{GridsBuilder, NewGrids};
use crate::layout::Layout;
use crate::settings::Settings;
use crate::value::Field;
use nonet::formats::Records;
use nonet::generate::parse_givens;
use nonet::grid::Alphabet;
use nonet::strategy::Solutions;
use nonet_jobs::generate::Generate;
use pyo3::prelude::*;

/// The flags of `nonet generate`.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    count: u64,
    seed: u64,
    symmetry: String,
    clues: Option<String>,
    keep: Option<String>,
    rating: Option<String>,
    minimal: bool,
    harden: u32,
    solutions: String,
    killer: bool,
    jigsaw: bool,
    attempts: Option<u64>,
    with_rating: bool,
}

impl Request {
    fn job(self) -> PyResult<Generate> {
        let solutions = Solutions::ALL.iter().find(|kind| kind.name() == self.solutions);
        let &solutions = solutions.ok_or_else(|| value_error(
            "solutions must be 'unique', 'multiple' or 'none'; unique puzzles always come with theirs",
        ))?;
        let refuse =
            |keyword: &'static str| move |error| value_error(format_args!("{keyword}: {error}"));
        let ratings = self.rating.iter().flat_map(|ranges| ranges.split(','));
        Ok(Generate {
            count: self.count,
            seed: self.seed,
            symmetry: self.symmetry.parse().map_err(value_error)?,
            clues: self.clues.as_deref().map(parse_givens).transpose().map_err(refuse("clues"))?,
            keep: self.keep.as_deref().map(str::parse).transpose().map_err(refuse("keep"))?,
            ratings: ratings.map(str::parse).collect::<Result<_, _>>().map_err(refuse("rating"))?,
            minimal: self.minimal,
            harden: self.harden,
            solutions,
            killer: self.killer,
            jigsaw: self.jigsaw,
            attempts: self.attempts,
            with_solution: true,
            with_rating: self.with_rating,
        })
    }
}

/// The puzzles, their solutions, their other columns by name, and any error that ended them early.
type Generated<'py> =
    (Collection, NewGrids<'py>, Vec<(&'static str, Vec<Option<Field>>)>, Option<String>);

#[pyfunction]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    request: Request,
    layout: &Layout,
    settings: &Settings,
) -> PyResult<Generated<'py>> {
    let (layout, job) = (layout.implied()?, request.job()?);
    let (width, alphabet) = (layout.cell_count(), Alphabet::standard(layout.side()));
    let (mut puzzles, mut solutions) = (Records::new(), GridsBuilder::default());
    // The first of the job's columns has the solutions.
    let mut columns = Vec::from_iter(job.columns()[1..].iter().map(|&name| (name, Vec::new())));
    let made = settings.run(py, |driver| {
        job.run(driver, layout, &mut |all| {
            for made in all {
                puzzles.push_puzzle(made.puzzle().view(), alphabet.as_ref());
                solutions.push(made.solution().unwrap_or_default());
                if job.with_rating {
                    for ((_, column), value) in columns.iter_mut().zip(&Generate::values(made)[1..])
                    {
                        column.push(Field::of(value));
                    }
                }
            }
            Ok(())
        })
    })?;
    let cause = made.error.map(|error| error.to_string());
    Ok((Collection::new(puzzles, width), solutions.finish(py, width)?, columns, cause))
}
