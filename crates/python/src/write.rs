//! `write`.

use crate::collection::Collection;
use crate::failure::value_error;
use crate::grids::Grids;
use crate::settings::Settings;
use crate::value;
use nonet::draw::{Booklet, PerPage};
use nonet::formats::{Columns, Value, Writer};
use nonet_jobs::output::{
    Contents, Encoder, FileFormat, FileName, Finished, FormatChoice, Sink, Target,
};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

/// The format for a file called `name`, unless one is `given`, and whether to pack it with gzip.
#[pyfunction]
pub(crate) fn file_format(name: PathBuf, given: Option<&str>) -> PyResult<(&'static str, bool)> {
    let name = FileName::of(&name).map_err(value_error)?;
    let given = given.map(str::parse).transpose().map_err(value_error)?;
    Ok((FormatChoice::new(given, &name).map_err(value_error)?.format.name(), name.is_packed))
}

/// The file's bytes, and a warning for each thing that is amiss in them. The caller has checked
/// that every puzzle is readable. `format` comes with whether the user named it, and `booklet` is
/// a title and the puzzles a page.
#[pyfunction]
pub(crate) fn render<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    columns: Vec<(String, Vec<Bound<'py, PyAny>>)>,
    format: (String, bool),
    booklet: (Option<String>, Option<i64>),
    settings: &Settings,
) -> PyResult<(Bound<'py, PyBytes>, Vec<String>)> {
    let ((format, is_given), (title, per_page)) = (format, booklet);
    let choice = FormatChoice { format: format.parse().map_err(value_error)?, is_given };
    let format = choice.format;
    let per_page = per_page.map(PerPage::try_from).transpose().map_err(value_error)?;
    let is_link = matches!(format, FileFormat::Link(_));
    let solutions =
        Grids::optional(&solutions, puzzles)?.filter(|_| format.text().is_table() || is_link);
    let names = columns.iter().map(|(name, _)| name.as_str());
    let names = Vec::from_iter(solutions.map(|_| "solution").into_iter().chain(names));
    let values = columns.iter().map(|(_, values)| values.iter().map(value::from_python).collect());
    let columns: Vec<Vec<Value<'_>>> = values.collect::<PyResult<_>>()?;

    let mut refusals = Vec::new();
    let Finished { output, marked, warnings } = settings.run(py, |driver| {
        let batches = puzzles.records.runs().filter_map(|run| run.batch().ok());
        let header =
            batches.map(|batch| batch.layout()).fold(Columns::default(), Columns::with_layout);
        let encoder = Encoder::new(format, Writer::new(format.text()), header, &names);
        let contents = Contents {
            usual_side: puzzles.width.isqrt(),
            most_in_memory: usize::MAX,
            booklet: Booklet { title, per_page },
            ..Contents::default()
        };
        let (mut sink, mut row) = (Sink::new(Vec::new(), choice, &encoder, contents)?, Vec::new());
        let records = puzzles.records.iter().take_while(|_| !driver.cancel.is_cancelled());
        for (index, record) in records.enumerate() {
            let Ok(puzzle) = record.puzzle() else { continue };
            row.clear();
            let solution = solutions.map(|all| all.filled(index, puzzle.layout()));
            row.extend(solution.map(|cells| cells.map(Value::Grid).into()));
            row.extend(columns.iter().map(|values| values.get(index).cloned().into()));
            sink.add(|out| {
                encoder.puzzle(out, puzzle, record.alphabet(), solution.flatten(), &row);
                refusals.extend(out.take_refusal().map(|refusal| (index, refusal)));
            })?;
        }
        sink.finish(driver)
    })?;
    let marked = marked.into_iter().map(|(index, status)| {
        format!("the puzzle at index {index} is marked {status} in the booklet")
    });
    let refused = refusals.first().map(|(index, refusal)| {
        let (count, all) = (refusals.len(), puzzles.records.len());
        format!("{count} of {all} puzzles are written as unsupported, the first at index {index}: {refusal}")
    });
    Ok((PyBytes::new(py, &output), marked.chain(refused).chain(warnings).collect()))
}

/// Puts a file with these `bytes` in the place of `path`. It returns false, and writes nothing, for a pipe or
/// a device. Python writes to those itself, since it can be interrupted while it waits for them.
#[pyfunction]
pub(crate) fn replace_file(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> PyResult<bool> {
    let replace = || -> io::Result<bool> {
        let Target::Draft(mut file, new) = Target::open(&path, |at| File::create_new(at))? else {
            return Ok(false);
        };
        file.write_all(bytes)?;
        drop(file);
        new.temporary.persist(new.target).map(|()| true).map_err(|failure| failure.error)
    };
    py.detach(replace).map_err(|error| match error.raw_os_error() {
        // From the number, Python picks the subclass, such as `FileNotFoundError`.
        Some(number) if cfg!(unix) => {
            let words = error.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, words, path.into_os_string()))
        }
        _ => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    })
}
