//! The contents of a file, for `write`.

use crate::array::Grids;
use crate::collection::Collection;
use crate::failure::value_error;
use crate::interrupt::interruptible;
use crate::source::Source;
use crate::value;
use nonet::draw::{Picture, booklet, sheet};
use nonet::formats::{Columns, Format, Losses, Value, Writer, npy_header};
use nonet::frontend::{self, FileFormat, FileName, FormatChoice};
use nonet::strategy::CancelFlag;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

type Column = (String, Vec<Value<'static>>);

/// The format for a file called `name`, unless one is `given`, and whether to pack it with gzip.
#[pyfunction]
pub(crate) fn file_format(name: PathBuf, given: Option<&str>) -> PyResult<(&'static str, bool)> {
    let name = FileName::of(&name).map_err(value_error)?;
    let given = given.map(str::parse).transpose().map_err(value_error)?;
    Ok((FormatChoice::new(given, &name).map_err(value_error)?.format.name(), name.is_packed))
}

/// The file's bytes, and a warning for each thing that is amiss in them. The caller has checked
/// that every puzzle is readable.
#[pyfunction]
pub(crate) fn render<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    columns: Vec<(String, Vec<Bound<'py, PyAny>>)>,
    format: &str,
    is_given: bool,
    timeout: Option<f64>,
) -> PyResult<(Bound<'py, PyBytes>, Vec<String>)> {
    let choice = FormatChoice { format: format.parse().map_err(value_error)?, is_given };
    let timeout = timeout.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
    let solutions = Grids::optional(&solutions, puzzles)?;
    let column = |(name, values): (String, Vec<_>)| {
        Ok((name, values.iter().map(value::from_python).collect::<PyResult<_>>()?))
    };
    let mut columns = columns.into_iter().map(column).collect::<PyResult<Vec<Column>>>()?;
    let (mut bytes, mut warnings) = (Vec::new(), Vec::new());
    let losses = interruptible(py, |cancel| {
        let mut losses = Losses::NONE;
        match choice.format {
            FileFormat::Text(format) => {
                losses = write_text(&mut bytes, format, puzzles, solutions, &columns, cancel)
            }
            FileFormat::Array => losses = write_array(&mut bytes, puzzles),
            FileFormat::Svg => bytes = sheet(&pictures(puzzles, &mut columns)?).into_bytes(),
            FileFormat::Booklet => {
                let mut pictures = pictures(puzzles, &mut columns)?;
                let marked = frontend::solve_for_booklet(
                    &mut pictures,
                    timeout,
                    frontend::all_cores(),
                    cancel,
                    || (),
                );
                warnings.extend(marked.into_iter().map(|(index, status)| {
                    format!("the puzzle at index {index} is marked {status} in the booklet")
                }));
                bytes = booklet(&pictures).into_bytes();
            }
        }
        Ok::<_, PyErr>(losses)
    })??;
    choice.allow(losses).map_err(value_error)?;
    let is_filled = |values: &[Value<'_>]| values.iter().any(|value| *value != Value::Empty);
    columns.retain(|(_, values)| !choice.format.text().is_table() && is_filled(values));
    let lost: Vec<String> = columns.into_iter().map(|(name, _)| name).collect();
    warnings.extend(choice.warnings(losses, &lost));
    Ok((PyBytes::new(py, &bytes), warnings))
}

fn write_text(
    out: &mut Vec<u8>,
    format: Format,
    puzzles: &Collection,
    solutions: Option<Grids<'_>>,
    columns: &[Column],
    cancel: &CancelFlag,
) -> Losses {
    let names = columns.iter().map(|(name, _)| name.as_str());
    let names: Vec<&str> = solutions.map(|_| "solution").into_iter().chain(names).collect();
    let header = puzzles.layouts().fold(Columns::default(), Columns::with_layout);
    let writer = Writer::new(format).columns(header, &names);
    writer.write_header(out);
    let (mut losses, mut row) = (Losses::NONE, Vec::new());
    for (index, (puzzle, alphabet)) in
        puzzles.iter().flatten().enumerate().take_while(|_| !cancel.is_cancelled())
    {
        row.clear();
        row.extend(
            solutions
                .map(|all| all.filled(index, puzzle.layout()).map_or(Value::Empty, Value::Grid)),
        );
        row.extend(
            columns.iter().map(|(_, values)| values.get(index).cloned().unwrap_or(Value::Empty)),
        );
        losses |= writer.write_puzzle(out, puzzle, alphabet, &row);
    }
    losses
}

/// The caller has checked that the puzzles have one size.
fn write_array(out: &mut Vec<u8>, puzzles: &Collection) -> Losses {
    *out = npy_header(puzzles.len(), puzzles.width().isqrt());
    puzzles.iter().flatten().fold(Losses::NONE, |losses, (puzzle, _)| {
        out.extend_from_slice(puzzle.givens());
        losses | frontend::array_losses(puzzle)
    })
}

/// Takes each title out of `columns`.
fn pictures(puzzles: &Collection, columns: &mut [Column]) -> PyResult<Vec<Picture>> {
    let cells = puzzles.iter().flatten().map(|(puzzle, _)| frontend::drawn_cells(Some(puzzle)));
    frontend::check_drawn_cells(cells.sum()).map_err(value_error)?;
    let pictures = puzzles.iter().flatten().enumerate().map(|(index, (puzzle, alphabet))| {
        let filled = columns.iter().enumerate().filter(|(_, (_, values))| {
            values.get(index).is_some_and(|value| *value != Value::Empty)
        });
        let filled = Vec::from_iter(filled);
        let place = frontend::title_column(&filled, |(_, (name, _))| name).map(|one| one.0);
        let title = place.map(|place| mem::replace(&mut columns[place].1[index], Value::Empty));
        let title = title.as_ref().and_then(frontend::text_of);
        let picture = Picture::new(puzzle).with_alphabet(alphabet);
        title.as_deref().into_iter().fold(picture, Picture::with_title)
    });
    Ok(pictures.collect())
}
