//! `read`, and the embedded datasets.

use crate::collection::Collection;
use crate::failure::value_error;
use crate::grids::{GridsBuilder, NewGrids};
use crate::layout::Layout;
use crate::value::Field;
use nonet::formats::{Columns, InputFormat, ReadError, Reader, RecordView, Records, Run};
use nonet::grid::Alphabet;
use nonet_jobs::Share;
use nonet_jobs::source::read_serially;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::collections::HashMap;
use std::io::{self, Read};

/// Calls a Python function that works as a binary file's `read` does. Python then deals with
/// paths, pipes and signals in its usual way.
struct PythonFile(Py<PyAny>);

impl Read for PythonFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = |py: Python<'_>| {
            py.check_signals()?;
            let bytes = self.0.bind(py).call1((buffer.len(),))?.cast_into::<PyBytes>()?;
            let place = buffer.get_mut(..bytes.as_bytes().len());
            let place =
                place.ok_or_else(|| value_error("read() gave more bytes than it was asked for"))?;
            place.copy_from_slice(bytes.as_bytes());
            Ok::<_, PyErr>(place.len())
        };
        // Not `into`, which would make some exceptions into errors that a reader tries again.
        Python::attach(read).map_err(io::Error::other)
    }
}

#[derive(Debug, IntoPyObject)]
pub(crate) struct Contents<'py> {
    puzzles: Collection,
    solutions: Option<NewGrids<'py>>,
    /// A column ends with the last record that has it.
    columns: Vec<(String, Vec<Option<Field>>)>,
    doubts: Vec<String>,
    /// What the first rows show: the columns' names, those of the puzzles and of the solutions, and
    /// the titles of each grid that has a column for each cell.
    names: Vec<String>,
    puzzle_name: String,
    solution_name: Option<String>,
    cell_titles: Vec<(String, Vec<String>)>,
}

/// What has been read so far.
#[derive(Default)]
struct ContentsBuilder {
    puzzles: Records,
    solutions: GridsBuilder,
    has_solutions: bool,
    solution_column: Option<String>,
    columns: Vec<(String, Vec<Option<Field>>)>,
    place_of_column: HashMap<String, usize>,
    doubts: Vec<String>,
}

impl ContentsBuilder {
    fn add_puzzles(&mut self, run: Run<'_>, name: &str, layout: &Layout) {
        let batch = run.batch().map_err(ToString::to_string);
        match batch.and_then(|batch| layout.check_side(batch.layout().side()).map(|()| batch)) {
            Ok(batch) => {
                batch.iter().for_each(|puzzle| self.puzzles.push_puzzle(puzzle, run.alphabet()))
            }
            Err(cause) => run.iter().for_each(|one| {
                self.puzzles.push_unreadable(format!("{name}:{}: {cause}", one.line()))
            }),
        }
    }

    /// Adds what the record with this `index` has beside its puzzle.
    fn add_details(
        &mut self,
        record: RecordView<'_>,
        index: usize,
        name: &str,
        keeps_columns: bool,
    ) {
        let solution = record.solution();
        if let Some(Err(cause)) = &solution {
            self.doubts.push(format!(
                "{name}:{}: the stored solution is unreadable: {cause}",
                record.line()
            ));
        }
        let is_damaged = matches!(solution, Some(Err(_)));
        self.has_solutions |= solution.is_some();
        let solution = solution.and_then(Result::ok);
        self.solutions.push(solution.as_deref().unwrap_or_default());

        for column in if keeps_columns { record.columns() } else { Vec::new() } {
            if !is_damaged && self.solution_column.as_deref() == Some(column.name()) {
                continue;
            }
            let field = Field::of(column.value());
            let values = self.column(column.name());
            values.resize_with(index, || None);
            values.push(field);
        }
    }

    fn column(&mut self, name: &str) -> &mut Vec<Option<Field>> {
        let place = self.place_of_column.get(name).copied().unwrap_or_else(|| {
            self.place_of_column.insert(name.to_owned(), self.columns.len());
            self.columns.push((name.to_owned(), Vec::new()));
            self.columns.len() - 1
        });
        &mut self.columns[place].1
    }
}

/// The keywords of `read`.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    format: Option<String>,
    symbols: Option<String>,
    column: Option<String>,
    member: Option<String>,
    /// A data frame has its columns already.
    keeps_columns: bool,
}

/// `name` is the file's, for messages.
#[pyfunction]
pub(crate) fn read<'py>(
    py: Python<'py>,
    read: Py<PyAny>,
    name: &str,
    layout: &Layout,
    request: Request,
) -> PyResult<Contents<'py>> {
    let Request { format, symbols, column, member, keeps_columns } = request;
    let format =
        format.as_deref().map(str::parse::<InputFormat>).transpose().map_err(value_error)?;
    let symbols =
        symbols.as_deref().map(str::parse::<Alphabet>).transpose().map_err(value_error)?;
    let options = layout
        .reader
        .options()
        .clone()
        .format(format)
        .symbols(symbols)
        .column(column)
        .member(member);
    let mut contents = ContentsBuilder::default();
    let mut add = |share: &Share| {
        // A container's bytes are all read at the start, so `PythonFile` alone would miss Ctrl-C.
        Python::attach(|py| py.check_signals()).map_err(io::Error::other)?;
        contents.solution_column = solution_column(&share.input.columns);
        contents.doubts.extend(share.warnings("").iter().map(ToString::to_string));
        let (name, indices) = (share.input.to_string(), contents.puzzles.len()..);
        share.records.runs().for_each(|run| contents.add_puzzles(run, &name, layout));
        for (record, index) in share.records.iter().zip(indices) {
            contents.add_details(record, index, &name, keeps_columns);
        }
        Ok(())
    };
    let read_all = || {
        let reader = Reader::new(PythonFile(read), &options)?;
        let first = reader.columns();
        read_serially(reader, name, &mut add).map(|()| first)
    };
    let first = py.detach(read_all).map_err(|error| exception(error, name))?;
    let ContentsBuilder { puzzles, solutions, has_solutions, columns, doubts, .. } = contents;
    let puzzles = Collection::new(puzzles, 81);
    let solutions = has_solutions.then(|| solutions.finish(py, puzzles.width)).transpose()?;
    Ok(Contents {
        puzzles,
        solutions,
        columns,
        doubts,
        names: first.names().to_vec(),
        puzzle_name: first.puzzle().to_owned(),
        solution_name: solution_column(&first),
        cell_titles: first.cell_titles().to_vec(),
    })
}

/// Under any other name the stored solutions stay a column too, since they may be a model's answers.
fn solution_column(columns: &Columns) -> Option<String> {
    columns
        .solution()
        .filter(|name| name.to_ascii_lowercase().starts_with("solution"))
        .map(str::to_owned)
}

fn exception(error: ReadError, name: &str) -> PyErr {
    match error {
        ReadError::Io(error) if error.get_ref().is_some_and(|inner| inner.is::<PyErr>()) => {
            error.into()
        }
        error => value_error(error.located(name)),
    }
}

/// The name, description and text of each.
#[pyfunction]
pub(crate) fn datasets() -> Vec<(&'static str, &'static str, &'static [u8])> {
    let all = nonet::datasets::all().iter();
    all.map(|set| (set.name(), set.description(), set.text().as_bytes())).collect()
}
