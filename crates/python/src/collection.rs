//! Puzzles of any layouts, with the places of those that could not be read.

use crate::array::AnyArray;
use crate::failure::FailureRow;
use crate::grids::{Grids, GridsBuilder, NewGrids};
use crate::interrupt::Signals;
use crate::layout::Layout;
use crate::spelling;
use nonet::formats::{Losses, NO_PUZZLE, RecordView, Records, Run, find_grid};
use nonet::strategy::StatusWord;
use nonet_jobs::source::Puzzles;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use std::ops::Range;
use std::sync::Arc;

/// So many cells of an array are copied between two looks at the signals.
const CELLS_IN_A_STEP: usize = 1 << 22;

#[pyclass(frozen, module = "nonet._native")]
#[derive(Clone, Debug)]
pub(crate) struct Collection {
    pub(crate) records: Arc<Records>,
    /// That of the largest puzzle. Every row of an array of results has room for it.
    #[pyo3(get)]
    pub(crate) side: usize,
}

impl Collection {
    /// With no readable puzzle, it has `usual_side`.
    pub(crate) fn new(records: Records, usual_side: usize) -> Self {
        let sides = records.runs().filter_map(|run| Some(run.batch().ok()?.layout().side()));
        Self { side: sides.max().unwrap_or(usual_side), records: Arc::new(records) }
    }

    /// `records` that were made from its own, one from each, with rows as wide.
    pub(crate) fn derived(&self, records: Records) -> Self {
        Self { records: Arc::new(records), side: self.side }
    }

    /// The same puzzles with any `solutions` stored beside them, as a file has them.
    pub(crate) fn with_solutions(
        &self,
        solutions: &Option<PyReadonlyArray2<'_, u8>>,
    ) -> PyResult<Self> {
        let mut stored = self.clone();
        if let Some(Grids { cells, width }) = Grids::optional(solutions, self)? {
            Arc::make_mut(&mut stored.records).set_solutions(cells.to_vec(), width);
        }
        Ok(stored)
    }
}

impl Puzzles for Collection {
    fn count(&self) -> usize {
        self.records.len()
    }

    fn cells(&self) -> usize {
        self.side.pow(2)
    }

    fn records(&self, range: Range<usize>, _: &mut Arc<Records>) -> (Arc<Records>, Range<usize>) {
        (Arc::clone(&self.records), range)
    }
}

#[pymethods]
impl Collection {
    #[staticmethod]
    fn from_array(py: Python<'_>, array: AnyArray<'_>, layout: &Layout) -> PyResult<Self> {
        let (rows, mut records, mut signals) =
            (array.rows(layout)?, Records::new(), Signals::new());
        let (rows, step) = (&*rows, CELLS_IN_A_STEP / rows.cells());
        py.detach(|| {
            for start in (0..rows.count()).step_by(step) {
                rows.append(start..rows.count().min(start + step), Vec::new(), &mut records);
                signals.check()?;
            }
            Ok(Self::new(records, rows.cells().isqrt()))
        })
    }

    /// An item is a puzzle's text, its cells as bytes, or an exception that says why it is neither.
    #[staticmethod]
    fn from_items(items: Vec<Bound<'_, PyAny>>, layout: &Layout) -> PyResult<Self> {
        let (mut records, mut signals) = (Records::new(), Signals::new());
        for item in &items {
            let parsed = if let Ok(text) = item.cast::<PyString>() {
                layout.parse(&text.to_string_lossy())
            } else if let Ok(cells) = item.cast::<PyBytes>() {
                layout.of_cells(cells.as_bytes())
            } else {
                Err(item.str()?.to_string_lossy().into_owned())
            };
            match parsed {
                Ok((puzzle, alphabet)) => records.push_puzzle(puzzle.view(), alphabet.as_deref()),
                Err(cause) => records.push_unreadable(cause),
            }
            signals.give_way(item.py())?;
        }
        Ok(Self::new(records, 9))
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    /// Whether an array holds all that the puzzles say.
    #[getter]
    fn fits_array(&self) -> bool {
        let mut firsts = self.records.runs().filter_map(|run| run.get(0)?.puzzle().ok());
        firsts.all(|puzzle| Losses::of_array(puzzle).is_empty())
    }

    /// 0 for a puzzle that could not be read.
    fn sides<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        let side = |one: RecordView<'_>| one.puzzle().map_or(0, |one| one.layout().side() as u8);
        PyArray1::from_iter(py, self.records.iter().map(side))
    }

    fn failures(&self) -> Vec<FailureRow> {
        let failure = |(index, run): (usize, Run<'_>)| {
            let cause = run.batch().err()?.to_string();
            Some((index, StatusWord::Unreadable.to_string(), cause))
        };
        self.records.runs_in(0..self.count()).filter_map(failure).collect()
    }

    fn grids<'py>(&self, py: Python<'py>) -> PyResult<NewGrids<'py>> {
        let (mut grids, missing) = (GridsBuilder::default(), vec![NO_PUZZLE; self.cells()]);
        for record in self.records.iter() {
            grids.push(record.puzzle().map_or(&missing, |puzzle| puzzle.givens()));
        }
        grids.finish(py, self.cells())
    }

    fn take(&self, indices: PyReadonlyArray1<'_, usize>) -> PyResult<Self> {
        let mut taken = Records::new();
        for &index in indices.as_array() {
            let record = self.records.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
            match record.puzzle() {
                Ok(puzzle) => taken.push_puzzle(puzzle, record.alphabet()),
                Err(cause) => taken.push_unreadable(cause.to_string()),
            }
        }
        Ok(Self::new(taken, self.side))
    }

    /// Each puzzle as text that reads back as the same puzzle under the keywords of `layout`.
    fn texts(&self, py: Python<'_>, layout: &Layout) -> PyResult<Vec<Option<String>>> {
        let mut signals = Signals::new();
        let text = |record: RecordView<'_>| {
            signals.check()?;
            Ok(record
                .puzzle()
                .ok()
                .map(|puzzle| spelling::under(layout, puzzle, record.alphabet())))
        };
        py.detach(|| self.records.iter().map(text).collect())
    }

    /// Each of `grids` as a line, in the symbols of its puzzle. A row of zeros gives `None`.
    fn spell(
        &self,
        py: Python<'_>,
        grids: PyReadonlyArray2<'_, u8>,
    ) -> PyResult<Vec<Option<String>>> {
        let (grids, mut signals) = (Grids::new(&grids, self)?, Signals::new());
        let spell = |(index, record): (usize, RecordView<'_>)| {
            signals.check()?;
            Ok(record.puzzle().ok().and_then(|puzzle| {
                let cells = grids.filled(index, puzzle.layout())?;
                Some(spelling::line(puzzle.layout(), cells, record.alphabet()))
            }))
        };
        py.detach(|| self.records.iter().enumerate().map(spell).collect())
    }

    /// The grid in the text for each puzzle, whatever is written around it, and whether it has one.
    fn find_grids<'py>(
        &self,
        py: Python<'py>,
        texts: Vec<Bound<'py, PyString>>,
    ) -> PyResult<(NewGrids<'py>, Vec<bool>)> {
        let (mut grids, mut found, mut signals) =
            (GridsBuilder::default(), Vec::new(), Signals::new());
        for (record, text) in self.records.iter().zip(texts) {
            let side = record.puzzle().ok().map(|puzzle| puzzle.layout().side());
            let grid =
                side.and_then(|side| find_grid(&text.to_string_lossy(), side, record.alphabet()));
            found.push(grid.is_some());
            grids.push(&grid.unwrap_or_default());
            signals.give_way(py)?;
        }
        Ok((grids.finish(py, self.cells())?, found))
    }
}
