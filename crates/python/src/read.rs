//! `read`, and the embedded datasets.

use crate::collection::Collection;
use crate::failure::value_error;
use crate::grids::{GridsBuilder, NewGrids};
use crate::layout::Layout;
use crate::value::Field;
use nonet::formats::{Chunk, InputFormat, ReadError, Reader, RecordView, Records};
use nonet::grid::Alphabet;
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
    /// Each with its line.
    doubts: Vec<(u64, String)>,
}

#[derive(Default)]
struct Draft {
    puzzles: Records,
    solutions: GridsBuilder,
    has_solutions: bool,
    solution_column: Option<String>,
    columns: Vec<(String, Vec<Option<Field>>)>,
    place_of_column: HashMap<String, usize>,
    doubts: Vec<(u64, String)>,
}

impl Draft {
    fn add(&mut self, record: RecordView<'_>, name: &str, layout: &Layout) {
        let (index, line) = (self.puzzles.len(), record.line());
        let puzzle = record.puzzle().map_err(ToString::to_string);
        match puzzle.and_then(|puzzle| layout.check_side(puzzle.layout().side()).map(|()| puzzle)) {
            Ok(puzzle) => self.puzzles.push_puzzle(puzzle, record.alphabet()),
            Err(cause) => self.puzzles.push_unreadable(format!("{name}:{line}: {cause}")),
        }
        let solution = record.solution();
        if let Some(Err(cause)) = &solution {
            self.doubts.push((line, format!("the stored solution is unreadable: {cause}")));
        }
        let is_damaged = matches!(solution, Some(Err(_)));
        self.has_solutions |= solution.is_some();
        let solution = solution.and_then(Result::ok);
        self.solutions.push(solution.as_deref().unwrap_or_default());

        for column in record.columns() {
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

/// `name` is the file's, for messages.
#[pyfunction]
pub(crate) fn read<'py>(
    py: Python<'py>,
    read: Py<PyAny>,
    name: &str,
    layout: &Layout,
    format: Option<&str>,
    symbols: Option<&str>,
    column: Option<String>,
) -> PyResult<Contents<'py>> {
    let format = format.map(str::parse::<InputFormat>).transpose().map_err(value_error)?;
    let symbols = symbols.map(str::parse::<Alphabet>).transpose().map_err(value_error)?;
    let options = layout.reader.options().clone().format(format).symbols(symbols).column(column);
    let mut draft = Draft::default();
    py.detach(|| {
        let mut reader = Reader::new(PythonFile(read), &options)?;
        // Under any other name the grids stay a column too, since they may be a model's answers.
        let is_so_named = |name: &String| name.to_ascii_lowercase().starts_with("solution");
        draft.solution_column = reader.columns().solution().map(str::to_owned).filter(is_so_named);
        let (mut chunk, mut records) = (Chunk::new(), Records::new());
        while reader.read_chunk(&mut chunk)? {
            chunk.parse_into(&mut records);
            draft.doubts.extend(records.warnings().iter().map(|one| (one.line(), one.to_string())));
            records.iter().for_each(|record| draft.add(record, name, layout));
        }
        Ok(())
    })
    .map_err(|error| exception(error, name))?;
    let Draft { puzzles, solutions, has_solutions, columns, doubts, .. } = draft;
    let puzzles = Collection::new(puzzles, 9);
    let solutions = has_solutions.then(|| solutions.finish(py, puzzles.side.pow(2))).transpose()?;
    Ok(Contents { puzzles, solutions, columns, doubts })
}

fn exception(error: ReadError, name: &str) -> PyErr {
    match (error.line(), error) {
        (_, ReadError::Io(error)) if error.get_ref().is_some_and(|inner| inner.is::<PyErr>()) => {
            error.into()
        }
        (Some(line), error) => value_error(format_args!("{name}:{line}: {error}")),
        (None, error) => value_error(format_args!("{name}: {error}")),
    }
}

/// The name, description and text of each.
#[pyfunction]
pub(crate) fn datasets() -> Vec<(&'static str, &'static str, &'static [u8])> {
    let all = nonet::datasets::all().iter();
    all.map(|set| (set.name(), set.description(), set.text().as_bytes())).collect()
}
