//! The keywords that say what a puzzle's digits do not.

use crate::failure::value_error;
use nonet::formats::{Chunk, Reader, Records, SingleReader, Unreadable, overlapping_sizes};
use nonet::grid::{self, Alphabet, BoxShape, Puzzle, Rule, Shape};
use pyo3::prelude::*;
use std::borrow::Cow;

/// A puzzle and the symbols that it is written in, or why there is none.
pub(crate) type Parsed<'a> = Result<(Puzzle, Option<Cow<'a, Alphabet>>), String>;

#[pyclass(frozen, module = "nonet._native")]
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) reader: SingleReader,
    /// The side, if it was stated.
    #[pyo3(get)]
    pub(crate) size: Option<usize>,
    #[pyo3(get)]
    has_shape: bool,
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
        shape: Option<&str>,
    ) -> PyResult<Self> {
        let shape = shape.map(str::parse::<Shape>).transpose().map_err(value_error)?;
        let has_shape = shape.is_some();
        let boxes = boxes.map(str::parse::<BoxShape>).transpose().map_err(value_error)?;
        let rules = rules.iter().map(|rule| rule.parse::<Rule>().map_err(value_error));
        if boxes.is_some() && regions.is_some() {
            return Err(value_error(grid::LayoutError::BoxesAndRegions));
        }
        let options = nonet::read_options()
            .boxes(boxes)
            .regions(regions)
            .ignore_unknown(ignore_unknown)
            .shape(shape);
        Ok(Self {
            reader: SingleReader::new(options.rules(rules.collect::<PyResult<Vec<_>>>()?)),
            size,
            has_shape,
        })
    }

    /// The height and width of each shape that has a name.
    #[staticmethod]
    fn shape_sizes() -> Vec<(usize, usize)> {
        overlapping_sizes().collect()
    }
}

impl Layout {
    /// The layout of the side that the keywords imply, or else of 9.
    pub(crate) fn implied(&self) -> PyResult<grid::Layout> {
        self.reader.options().layout(self.size).map_err(value_error)
    }

    pub(crate) fn of_side(
        &self,
        side: usize,
    ) -> Result<(grid::Layout, Option<Cow<'_, Alphabet>>), String> {
        self.check_side(side)?;
        self.reader.layout(side).map_err(|error| error.to_string())
    }

    /// Takes whatever a file with one puzzle may hold.
    pub(crate) fn parse(&self, text: &str) -> Parsed<'_> {
        let (puzzle, alphabet) = self.reader.read(text).map_err(|error| match error {
            Unreadable::SeveralPuzzles => format!("{error}; use a list, or nonet.read"),
            _ => error.to_string(),
        })?;
        self.check_side(puzzle.layout().side()).map(|()| (puzzle, alphabet))
    }

    pub(crate) fn of_cells(&self, cells: &[u8]) -> Parsed<'_> {
        let (layout, alphabet) = self.of_side(cells.len().isqrt())?;
        Ok((Puzzle::new(layout, cells).map_err(|error| error.to_string())?, alphabet))
    }

    /// The start of `text` with all that stands beside its puzzle. It is empty for a bare grid.
    pub(crate) fn records_in(&self, text: &str) -> Records {
        let (mut chunk, mut records) = (Chunk::new(), Records::new());
        if self.reader.read_plain(text).is_none()
            && let Ok(mut reader) = Reader::new(text.as_bytes(), self.reader.options())
            && let Ok(true) = reader.read_chunk(&mut chunk)
        {
            chunk.parse_into(&mut records);
        }
        records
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
