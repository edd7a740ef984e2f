//! `generate`.

use crate::collection::Collection;
use crate::failure::value_error;
use crate::grids::{GridsBuilder, NewGrids};
use crate::layout::Layout;
use crate::settings::Settings;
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
}

impl Request {
    fn job(self) -> PyResult<Generate> {
        let solutions = Solutions::ALL.iter().find(|kind| kind.name() == self.solutions);
        let &solutions = solutions.ok_or_else(|| value_error(
            "solutions must be 'unique', 'multiple' or 'none'; unique puzzles always come with theirs",
        ))?;
        let refuse =
            |keyword: &'static str| move |error| value_error(format_args!("{keyword}: {error}"));
        Ok(Generate {
            count: self.count,
            seed: self.seed,
            symmetry: self.symmetry.parse().map_err(value_error)?,
            clues: self.clues.as_deref().map(parse_givens).transpose().map_err(refuse("clues"))?,
            keep: self.keep.as_deref().map(str::parse).transpose().map_err(refuse("keep"))?,
            rating: self.rating.as_deref().map(str::parse).transpose().map_err(refuse("rating"))?,
            minimal: self.minimal,
            harden: self.harden,
            solutions,
            killer: self.killer,
            jigsaw: self.jigsaw,
            attempts: self.attempts,
            with_solution: true,
            with_rating: false,
        })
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
    let (layout, job) = (layout.implied()?, request.job()?);
    let (width, alphabet) = (layout.cell_count(), Alphabet::standard(layout.side()));
    let (mut puzzles, mut solutions) = (Records::new(), GridsBuilder::default());
    let made = settings.run(py, |driver| {
        job.run(driver, layout, &mut |all| {
            for made in all {
                puzzles.push_puzzle(made.puzzle().view(), alphabet.as_ref());
                solutions.push(made.solution().unwrap_or_default());
            }
            Ok(())
        })
    })?;
    let cause = made.error.map(|error| error.to_string());
    Ok((Collection::new(puzzles, width), solutions.finish(py, width)?, cause))
}
