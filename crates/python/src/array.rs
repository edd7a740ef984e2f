//! NumPy arrays with a grid a row. They are read where they are, a few thousand rows at a time, so
//! that a large one is never copied whole.

use crate::failure::value_error;
use crate::layout::Layout;
use nonet::formats::{ArrayCoding, ArrayShape, Records, ShapeError};
use nonet::grid::{self, Alphabet, Batch, PuzzleView};
use nonet_jobs::source::Puzzles;
use numpy::{
    Element, PyArrayDescrMethods, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::{BitOr, Range};
use std::sync::Arc;

/// An element of an array. Signed ones arrive viewed as unsigned, which makes a negative number
/// too large to be a digit.
pub(crate) trait Cell:
    Element + Copy + Debug + From<u8> + Into<u64> + BitOr<Output = Self>
{
}

impl<T: Element + Copy + Debug + From<u8> + Into<u64> + BitOr<Output = T>> Cell for T {}

pub(crate) enum AnyArray<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
}

impl<'py> FromPyObject<'_, 'py> for AnyArray<'py> {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(match item_size(&array)? {
            1 => Self::U8(array.extract()?),
            2 => Self::U16(array.extract()?),
            4 => Self::U32(array.extract()?),
            _ => Self::U64(array.extract()?),
        })
    }
}

/// The bytes of one element. Trying each type in turn instead would format an error for each miss, which
/// takes longer than a search.
pub(crate) fn item_size(array: &Bound<'_, PyAny>) -> PyResult<usize> {
    Ok(array.cast::<PyUntypedArray>()?.dtype().itemsize())
}

impl AnyArray<'_> {
    pub(crate) fn rows(&self, layout: &Layout) -> PyResult<Box<dyn Rows + '_>> {
        Ok(match self {
            Self::U8(array) => Box::new(Array::new(array, layout)?),
            Self::U16(array) => Box::new(Array::new(array, layout)?),
            Self::U32(array) => Box::new(Array::new(array, layout)?),
            Self::U64(array) => Box::new(Array::new(array, layout)?),
        })
    }
}

/// An array of any type of cell.
pub(crate) trait Rows: Puzzles {
    /// Adds the rows in `range` to `records`. `buffer` is empty memory for their cells.
    fn append(&self, range: Range<usize>, buffer: Vec<u8>, records: &mut Records);
}

#[derive(Debug)]
struct Array<'a, T> {
    cells: &'a [T],
    layout: grid::Layout,
    alphabet: Option<Alphabet>,
}

impl<'a, T: Cell> Array<'a, T> {
    fn new(array: &'a PyReadonlyArray2<'_, T>, keywords: &Layout) -> PyResult<Self> {
        let (layout, alphabet) = keywords.of_side(array.shape()[1].isqrt()).map_err(value_error)?;
        Ok(Self { cells: array.as_slice()?, layout, alphabet: alphabet.map(Cow::into_owned) })
    }

    /// The slow way, for rows among which one is bad.
    fn append_each(&self, cells: &[T], records: &mut Records) {
        let side = self.layout.side();
        for row in cells.chunks_exact(self.cells()) {
            let digit =
                |&cell: &T| u8::try_from(cell.into()).ok().filter(|&d| usize::from(d) <= side);
            let digits: Vec<u8> = row.iter().map_while(digit).collect();
            match PuzzleView::new(&self.layout, &digits) {
                Ok(puzzle) => records.push_puzzle(puzzle, self.alphabet.as_ref()),
                Err(_) => {
                    let position = self.layout.position(digits.len());
                    records.push_unreadable(format!(
                        "{position} holds a number that is not from 0 to {side}"
                    ));
                }
            }
        }
    }
}

impl<T: Cell> Rows for Array<'_, T> {
    fn append(&self, range: Range<usize>, mut buffer: Vec<u8>, records: &mut Records) {
        let cells = &self.cells[range.start * self.cells()..range.end * self.cells()];
        let mut bits = T::from(0);
        buffer.extend(cells.iter().map(|&cell| {
            bits = bits | cell;
            cell.into() as u8
        }));
        match Batch::from_givens(self.layout.clone(), buffer) {
            Ok(batch) if bits.into() <= u8::MAX.into() => {
                records.push_batch(batch, self.alphabet.as_ref())
            }
            _ => self.append_each(cells, records),
        }
    }
}

impl<T: Cell> Puzzles for Array<'_, T> {
    fn count(&self) -> usize {
        self.cells.len() / self.cells()
    }

    fn cells(&self) -> usize {
        self.layout.cell_count()
    }

    fn records(
        &self,
        range: Range<usize>,
        spare: &mut Arc<Records>,
    ) -> (Arc<Records>, Range<usize>) {
        let records = Arc::make_mut(spare);
        self.append(range.clone(), records.restart_after(range.start), records);
        (Arc::clone(spare), 0..range.len())
    }
}

/// The digits of the numbers from -1 on, unless `rows` have 0 for a blank and digits from 1.
#[pyfunction]
pub(crate) fn unusual_digits(
    rows: AnyArray<'_>,
    is_signed: bool,
) -> PyResult<Option<&'static [u8]>> {
    fn coding<T: Cell>(rows: &PyReadonlyArray2<'_, T>, is_signed: bool) -> PyResult<ArrayCoding> {
        /// As many as the reader of files looks at.
        const SAMPLE: usize = 128 << 10;
        let (cells, width) = (rows.as_slice()?, rows.shape()[1]);
        let minus_one = u64::MAX >> (64 - 8 * size_of::<T>());
        let number = |&cell: &T| {
            if is_signed && cell.into() == minus_one { -1.0 } else { cell.into() as f64 }
        };
        let first = || cells.iter().take(width).map(number);
        if first().any(|number| number == 0.0) && first().all(|number| number >= 0.0) {
            return Ok(ArrayCoding::Usual);
        }
        let sample = Vec::from_iter(cells.iter().take(SAMPLE - SAMPLE % width).map(number));
        Ok(ArrayCoding::of(&sample, width.isqrt()))
    }
    let coding = match &rows {
        AnyArray::U8(rows) => coding(rows, is_signed),
        AnyArray::U16(rows) => coding(rows, is_signed),
        AnyArray::U32(rows) => coding(rows, is_signed),
        AnyArray::U64(rows) => coding(rows, is_signed),
    }?;
    Ok((coding != ArrayCoding::Usual).then(|| &coding.table()[..]))
}

/// Whether an array of this `shape` is one puzzle, and not a batch. `numbers()` lists its cells.
#[pyfunction]
pub(crate) fn is_one_grid(
    shape: Vec<usize>,
    size: Option<usize>,
    numbers: &Bound<'_, PyAny>,
) -> PyResult<bool> {
    let mut listed = Ok(());
    let mut numbers =
        || numbers.call0().and_then(|list| list.extract()).map_err(|error| listed = Err(error));
    match ArrayShape::of(&shape, size, || numbers().unwrap_or_default()) {
        Ok(shape) => listed.map(|()| !matches!(shape, ArrayShape::Batch(_))),
        Err(error @ ShapeError::PartOfGrid { side, .. }) => {
            Err(value_error(format_args!("{error}; if not, give size={side}")))
        }
        Err(error) => Err(value_error(error)),
    }
}
