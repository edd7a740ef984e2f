//! The values of a table's columns, to and from Python.

use nonet::formats::Value;
use nonet::grid::PuzzleView;
use nonet_jobs::Entry;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyString};

/// A value as Python gets it.
#[derive(Debug, IntoPyObject)]
pub(crate) enum Field {
    Text(String),
    Integer(i64),
    Decimal(f64),
    Truth(bool),
    /// A row and a column, from 1.
    Cell((usize, usize)),
    /// The same with a digit.
    Candidate((usize, usize, i64)),
    List(Vec<Option<Field>>),
    /// The rows of a grid.
    Rows(Vec<Vec<i64>>),
    Nested(Nested),
}

/// The JSON of a list or an object, which Python gets as a list or a dict.
#[derive(Debug)]
pub(crate) struct Nested(String);

impl<'py> IntoPyObject<'py> for Nested {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // Python refuses a number of thousands of figures, which is then kept in the text.
        let text = PyString::new(py, &self.0).into_any();
        Ok(py.import("json")?.call_method1("loads", (&text,)).unwrap_or(text))
    }
}

impl Field {
    /// A value of a result for `entry`, with the numbers and the rows of its puzzle's shape.
    pub(crate) fn of_result(value: &Value<'_>, entry: Entry<'_>) -> Option<Self> {
        let Ok(layout) = entry.record().puzzle().map(PuzzleView::layout) else {
            return Self::of(value);
        };
        Some(match *value {
            Value::Cell(cell, None) => Self::Cell((cell.row() + 1, cell.column() + 1)),
            Value::Cell(cell, Some(digit)) => {
                Self::Candidate((cell.row() + 1, cell.column() + 1, layout.value(digit)))
            }
            Value::List(ref items) => {
                Self::List(items.iter().map(|item| Self::of_result(item, entry)).collect())
            }
            Value::Grid(cells) => {
                let numbers = Vec::from_iter(layout.array_of(cells).map(i64::from));
                Self::Rows(numbers.chunks(layout.width()).map(<[i64]>::to_vec).collect())
            }
            _ => return Self::of(value),
        })
    }

    /// Text, a number or JSON. Anything else gives `None`.
    pub(crate) fn of(value: &Value<'_>) -> Option<Self> {
        let text = match value {
            Value::Json(json) if json.starts_with(['[', '{']) => {
                return Some(Self::Nested(Nested(json.to_string())));
            }
            Value::Text(text) | Value::Json(text) => text,
            Value::Decimal(number) => return Some(Self::Decimal(*number)),
            Value::Integer(number) => return i64::try_from(*number).ok().map(Self::Integer),
            _ => return None,
        };
        let is_whole = !text.contains(['.', 'e', 'E']);
        let typed = || match (text.parse(), text.parse(), text.parse()) {
            (Ok(number), ..) => Some(Self::Integer(number)),
            // A whole number that is too long would lose figures as a float, and a huge one everything.
            (_, Ok(number), _) if !is_whole && f64::is_finite(number) => {
                Some(Self::Decimal(number))
            }
            (.., truth) => truth.ok().map(Self::Truth),
        };
        let typed = matches!(value, Value::Json(_)).then(typed).flatten();
        Some(typed.unwrap_or_else(|| Self::Text(text.to_string())))
    }
}

/// A list, an array or a dict becomes JSON. Anything else but a number, a truth value or `None`
/// becomes text.
pub(crate) fn from_python(item: &Bound<'_, PyAny>) -> PyResult<Value<'static>> {
    Ok(if item.is_none() {
        Value::Empty
    } else if item.is_instance_of::<PyBool>() {
        Value::Json(item.is_truthy()?.to_string().into())
    } else if item.is_exact_instance_of::<PyInt>() {
        Value::Json(item.to_string().into())
    } else if let Ok(number) = item.cast::<PyFloat>() {
        Value::Decimal(number.value())
    } else if !item.is_instance_of::<PyString>()
        && !item.is_instance_of::<PyBytes>()
        && item.len().is_ok()
    {
        let json = item.py().import("nonet._arrays")?.call_method1("as_json", (item,))?;
        Value::Json(json.str()?.to_string_lossy().into_owned().into())
    } else {
        item.str()?.to_string_lossy().into_owned().into()
    })
}
