//! Puzzles of any layouts, with the places of those that could not be read.

use crate::array::AnyArray;
use crate::failure::{FailureRow, value_error};
use crate::grids::{Grids, GridsBuilder, NewGrids};
use crate::interrupt::Signals;
use crate::layout::Layout;
use crate::spelling;
use nonet::formats::{Losses, NO_PUZZLE, Records, Run, find_grid_of};
use nonet::grid::{self, Alphabet, Batch, PuzzleView};
use nonet::strategy::StatusWord;
use nonet_jobs::source::Puzzles;
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use std::mem;
use std::ops::Range;
use std::sync::Arc;

/// So many cells of an array are copied between two looks at the signals.
const CELLS_IN_A_STEP: usize = 1 << 22;

/// The same for strings, since a look at the clock takes longer than copying one.
const ITEMS_IN_A_STEP: usize = 1 << 10;

#[pyclass(frozen, module = "nonet._native")]
#[derive(Clone, Debug)]
pub(crate) struct Collection {
    pub(crate) records: Arc<Records>,
    /// How many cells the largest puzzle has. Every row of an array of results has room for them.
    #[pyo3(get)]
    pub(crate) width: usize,
}

impl Collection {
    /// With no readable puzzle, it has `usual_width`.
    pub(crate) fn new(records: Records, usual_width: usize) -> Self {
        let all = Self { records: Arc::new(records), width: 0 };
        let width = all.layouts().map(grid::Layout::cell_count).max();
        Self { width: width.unwrap_or(usual_width), ..all }
    }

    /// `records` that were made from its own, one from each, with rows as wide.
    pub(crate) fn derived(&self, records: Records) -> Self {
        Self { records: Arc::new(records), width: self.width }
    }

    /// The layout of each run of readable puzzles.
    fn layouts(&self) -> impl Iterator<Item = &grid::Layout> {
        self.records.runs().filter_map(|run| Some(run.batch().ok()?.layout()))
    }

    /// A string for each puzzle, from the function that `writer` gives for its run. It is `None` if the
    /// puzzle is unreadable, or that writes nothing.
    fn strings<'a, 'py, W: Fn(usize, PuzzleView<'_>, &mut Vec<u8>)>(
        &'a self,
        py: Python<'py>,
        writer: impl Fn(Run<'a>) -> W,
    ) -> PyResult<Bound<'py, PyList>> {
        let (mut strings, mut text, mut signals) =
            (Vec::with_capacity(self.count()), Vec::new(), Signals::new());
        for run in self.records.runs() {
            let (Ok(batch), write) = (run.batch(), writer(run)) else {
                strings.push(None);
                continue;
            };
            for puzzle in batch.iter() {
                if strings.len() % ITEMS_IN_A_STEP == 0 || text.len() > ITEMS_IN_A_STEP {
                    signals.release_and_check(py)?;
                }
                text.clear();
                write(strings.len(), puzzle, &mut text);
                strings
                    .push((!text.is_empty()).then(|| PyString::from_bytes(py, &text)).transpose()?);
            }
        }
        PyList::new(py, strings)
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

fn push_item(records: &mut Records, item: &Bound<'_, PyAny>, layout: &Layout) -> PyResult<()> {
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
    Ok(())
}

impl Puzzles for Collection {
    fn count(&self) -> usize {
        self.records.len()
    }

    fn cells(&self) -> usize {
        self.width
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
            Ok(Self::new(records, rows.cells()))
        })
    }

    /// An item is a puzzle's text. For any other, `convert(index, item)` gives its text, its cells as
    /// bytes, or an exception that says why it is neither.
    #[staticmethod]
    fn from_items(
        items: &Bound<'_, PyList>,
        layout: &Layout,
        convert: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (mut records, mut signals) = (Records::new(), Signals::new());
        // The plain lines since the last other item, which share a layout.
        let (mut givens, mut plain) = (Vec::new(), None);
        let end_run =
            |records: &mut Records, givens: Vec<u8>, plain: Option<(&grid::Layout, &Alphabet)>| {
                let Some((layout, alphabet)) = plain else { return Ok(()) };
                Batch::from_givens(layout.clone(), givens)
                    .map(|batch| records.push_batch(batch, Some(alphabet)))
                    .map_err(value_error)
            };
        for (index, item) in items.iter().enumerate() {
            let (start, text) = (givens.len(), item.cast::<PyString>().ok());
            let own =
                text.and_then(|text| layout.reader.append_plain(text.to_str().ok()?, &mut givens));
            let own = own.filter(|(own, _)| layout.size.is_none_or(|size| size == own.side()));
            if own.map(|(own, _)| own.side())
                != plain.map(|(last, _): (&grid::Layout, _)| last.side())
            {
                let next = givens.split_off(start);
                end_run(
                    &mut records,
                    mem::replace(&mut givens, next),
                    mem::replace(&mut plain, own),
                )?;
                givens.reserve(if index == 0 { items.len() * givens.len() } else { 0 });
            }
            if own.is_none() {
                givens.clear();
                let item = if text.is_some() { item } else { convert.call1((index, item))? };
                push_item(&mut records, &item, layout)?;
            }
            if own.is_none() || index % ITEMS_IN_A_STEP == 0 {
                signals.release_and_check(items.py())?;
            }
        }
        end_run(&mut records, givens, plain)?;
        Ok(Self::new(records, 81))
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

    /// Whether any puzzle has constraints, which a scramble moves.
    #[getter]
    fn has_constraints(&self) -> bool {
        self.layouts().any(grid::Layout::has_constraints)
    }

    /// Whether any puzzle is not the usual square.
    #[getter]
    fn has_shape(&self) -> bool {
        self.layouts().any(|layout| layout.shape().is_some())
    }

    /// The height and width of its puzzles, or `None` if they differ in size or shape.
    #[getter]
    fn grid_shape(&self) -> Option<(usize, usize)> {
        let Some(first) = self.layouts().next() else {
            return Some((self.width.isqrt(), self.width.isqrt()));
        };
        let is_alike =
            |one: &grid::Layout| one.side() == first.side() && one.shape() == first.shape();
        self.layouts().all(is_alike).then(|| (first.height(), first.width()))
    }

    /// Each of `grids` as an array with its puzzle's rows and columns, or `None` if that is unreadable.
    fn arrays<'py>(
        &self,
        py: Python<'py>,
        grids: PyReadonlyArray2<'_, u8>,
    ) -> PyResult<Vec<Option<NewGrids<'py>>>> {
        let grids = Grids::new(&grids, self)?;
        let array = |index: usize, layout: &grid::Layout| {
            let cells = PyArray1::from_iter(py, layout.array_of(grids.get(index, layout)));
            cells.reshape([layout.height(), layout.width()])
        };
        let puzzles = self.records.iter().map(|record| record.puzzle().ok()).enumerate();
        puzzles.map(|(index, one)| one.map(|one| array(index, one.layout())).transpose()).collect()
    }

    /// 0 for a puzzle that could not be read.
    fn sides<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        let mut sides = Vec::with_capacity(self.count());
        for run in self.records.runs() {
            let (side, count) =
                run.batch().map_or((0, 1), |batch| (batch.layout().side(), batch.len()));
            sides.resize(sides.len() + count, side as u8);
        }
        PyArray1::from_vec(py, sides)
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
        for run in self.records.runs() {
            match run.batch() {
                Ok(batch) => grids.push_all(batch.givens(), batch.len()),
                Err(_) => grids.push(&missing),
            }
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
        Ok(Self::new(taken, self.width))
    }

    /// Each puzzle as text that reads back as the same puzzle under the keywords of `layout`.
    fn texts<'py>(&self, py: Python<'py>, layout: &Layout) -> PyResult<Bound<'py, PyList>> {
        self.strings(py, |run| {
            // Whether a puzzle needs more than its digits goes by its layout, unless it has marks.
            let is_line = run
                .batch()
                .is_ok_and(|batch| spelling::is_plain_line(layout, batch, run.alphabet()));
            move |_, puzzle, out: &mut Vec<u8>| match is_line {
                true => spelling::append_line(out, puzzle.layout(), puzzle.givens(), None),
                false => out.extend(spelling::under(layout, puzzle, run.alphabet()).bytes()),
            }
        })
    }

    /// Each of `grids` as a line, in the symbols of its puzzle. A row of zeros gives `None`.
    fn spell<'py>(
        &self,
        py: Python<'py>,
        grids: PyReadonlyArray2<'_, u8>,
    ) -> PyResult<Bound<'py, PyList>> {
        let grids = Grids::new(&grids, self)?;
        self.strings(py, |run| {
            let alphabet = run.alphabet();
            move |index, puzzle, out: &mut Vec<u8>| {
                let cells = grids.filled(index, puzzle.layout());
                cells
                    .into_iter()
                    .for_each(|cells| spelling::append_line(out, puzzle.layout(), cells, alphabet));
            }
        })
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
            let find = |layout| find_grid_of(&text.to_string_lossy(), layout, record.alphabet());
            let grid = record.puzzle().ok().and_then(|puzzle| find(puzzle.layout()));
            found.push(grid.is_some());
            grids.push(&grid.unwrap_or_default());
            signals.release_and_check(py)?;
        }
        Ok((grids.finish(py, self.cells())?, found))
    }
}
