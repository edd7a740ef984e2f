//! Arrays of bytes with a grid for each puzzle, such as its solution.

use crate::failure::value_error;
use nonet::grid;
use nonet_jobs::source::Puzzles;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// Each grid is at the start of its row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grids<'a> {
    pub(crate) cells: &'a [u8],
    pub(crate) width: usize,
}

impl<'a> Grids<'a> {
    pub(crate) fn new(array: &'a PyReadonlyArray2<'_, u8>, of: &dyn Puzzles) -> PyResult<Self> {
        if array.shape() != [of.count(), of.cells()] {
            return Err(value_error("there must be one grid for each puzzle"));
        }
        Ok(Self { cells: array.as_slice()?, width: of.cells() })
    }

    pub(crate) fn optional(
        array: &'a Option<PyReadonlyArray2<'_, u8>>,
        of: &dyn Puzzles,
    ) -> PyResult<Option<Self>> {
        array.as_ref().map(|array| Self::new(array, of)).transpose()
    }

    pub(crate) fn get(self, index: usize, layout: &grid::Layout) -> &'a [u8] {
        &self.cells[index * self.width..][..layout.cell_count()]
    }

    /// Like [`get`](Self::get), unless the row is all zeros, which stands for no grid.
    pub(crate) fn filled(self, index: usize, layout: &grid::Layout) -> Option<&'a [u8]> {
        Some(self.get(index, layout)).filter(|cells| cells.iter().any(|&digit| digit != 0))
    }
}

pub(crate) type NewGrids<'py> = Bound<'py, PyArray2<u8>>;

/// Makes an array that [`Grids`] can read.
#[derive(Debug, Default)]
pub(crate) struct GridsBuilder {
    /// End to end, since the widest is not known until the last.
    pub(crate) cells: Vec<u8>,
    /// The length of each run of grids that are equally long, and how many it has.
    runs: Vec<(usize, usize)>,
}

impl GridsBuilder {
    /// No cells give a row of zeros.
    pub(crate) fn push(&mut self, cells: &[u8]) {
        self.push_all(cells, 1);
    }

    /// Adds so many grids of one size.
    pub(crate) fn push_all(&mut self, cells: &[u8], count: usize) {
        self.cells.extend_from_slice(cells);
        self.count(cells.len() / count, count);
    }

    /// Takes note of so many grids of this `length`, which the caller has put in [`cells`](Self::cells).
    pub(crate) fn count(&mut self, length: usize, count: usize) {
        match self.runs.last_mut() {
            Some((last, earlier)) if *last == length => *earlier += count,
            _ => self.runs.push((length, count)),
        }
    }

    pub(crate) fn finish(self, py: Python<'_>, width: usize) -> PyResult<NewGrids<'_>> {
        let shape = [self.runs.iter().map(|&(_, count)| count).sum(), width];
        if self.runs.iter().all(|&(length, _)| length == width) {
            return self.cells.into_pyarray(py).reshape(shape);
        }
        // NumPy raises MemoryError where Rust would abort, as one huge grid among many can cause.
        let array: NewGrids<'_> =
            py.import("numpy")?.call_method1("zeros", (shape, "uint8"))?.cast_into()?;
        let (mut rows, mut rest) = (array.readwrite(), self.cells.as_slice());
        let lengths =
            self.runs.iter().flat_map(|&(length, count)| std::iter::repeat_n(length, count));
        for (row, length) in rows.as_slice_mut()?.chunks_exact_mut(width).zip(lengths) {
            row.iter_mut()
                .zip(rest.split_off(..length).unwrap_or_default())
                .for_each(|(to, from)| *to = *from);
        }
        Ok(array)
    }
}
