//! The keywords that say what a puzzle's digits do not.

use crate::failure::value_error;
use nonet::formats::ReadOptions;
use nonet::grid::{self, BoxShape, Rule};
use pyo3::prelude::*;
use std::sync::OnceLock;

#[pyclass(frozen, module = "nonet._native")]
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) options: ReadOptions,
    /// The side, if it was stated.
    #[pyo3(get)]
    pub(crate) size: Option<usize>,
    /// By side. Building a small layout takes longer than solving a puzzle in it.
    built: [OnceLock<Result<grid::Layout, String>>; 17],
}

#[pymethods]
impl Layout {
    #[new]
    fn new(
        size: Option<usize>,
        boxes: Option<&str>,
        rules: Vec<String>,
        regions: Option<String>,
        ignore_unknown: bool,
    ) -> PyResult<Self> {
        let boxes = boxes.map(str::parse::<BoxShape>).transpose().map_err(value_error)?;
        let rules = rules.iter().map(|rule| rule.parse::<Rule>().map_err(value_error));
        if boxes.is_some() && regions.is_some() {
            return Err(value_error(grid::LayoutError::BoxesAndRegions));
        }
        let options =
            nonet::read_options().boxes(boxes).regions(regions).ignore_unknown(ignore_unknown);
        Ok(Self {
            options: options.rules(rules.collect::<PyResult<Vec<_>>>()?),
            size,
            built: Default::default(),
        })
    }
}

impl Layout {
    /// The layout of the side that the keywords imply, or else of 9.
    pub(crate) fn implied(&self) -> PyResult<grid::Layout> {
        self.options.layout(self.size).map_err(value_error)
    }

    pub(crate) fn of_side(&self, side: usize) -> Result<grid::Layout, String> {
        self.check_side(side)?;
        let build = || self.options.layout(Some(side)).map_err(|error| error.to_string());
        self.built.get(side).map_or_else(build, |built| built.get_or_init(build).clone())
    }

    pub(crate) fn check_side(&self, side: usize) -> Result<(), String> {
        match self.size {
            Some(size) if size != side => {
                Err(format!("the grid is {side}x{side}, but size is {size}"))
            }
            _ => Ok(()),
        }
    }
}
