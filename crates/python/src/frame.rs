//! A data frame's columns as the text of a file, so that the one reader finds its puzzles and its rules.

use crate::failure::value_error;
use crate::interrupt::Signals;
use nonet::formats::has_cell_titles;
use nonet_escape::csv::write_field;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use std::io::Write;

/// Lists inside one another. Past it, a list is taken to hold itself.
const DEPTH: usize = 32;

/// The rows as JSON Lines, or as CSV if there is a column for each cell.
#[pyfunction]
pub(crate) fn frame_text<'py>(
    py: Python<'py>,
    names: Vec<String>,
    columns: Vec<Bound<'py, PyList>>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (is_csv, mut text, mut signals) = (has_cell_titles(&names), Vec::new(), Signals::new());
    let end_row = |text: &mut Vec<u8>, end: &[u8]| {
        text.pop();
        text.extend_from_slice(end);
    };
    if is_csv {
        for name in &names {
            write_field(&mut text, name);
            text.push(b',');
        }
        end_row(&mut text, b"\n");
    }
    let keys = Vec::from_iter(names.iter().map(|name| format!("{}:", serde_json::json!(name))));
    for row in 0..columns.first().map_or(0, |column| column.len()) {
        text.extend((!is_csv).then_some(b'{'));
        for (key, column) in keys.iter().zip(&columns) {
            text.extend_from_slice(if is_csv { b"" } else { key.as_bytes() });
            let start = text.len();
            write_json(&column.get_item(row)?, &mut text, 0)?;
            if is_csv && !text[start..].iter().all(u8::is_ascii_digit) {
                let json = String::from_utf8_lossy(&text.split_off(start)).into_owned();
                write_field(
                    &mut text,
                    &serde_json::from_str::<Option<String>>(&json)
                        .map_or(json, Option::unwrap_or_default),
                );
            }
            text.push(b',');
        }
        end_row(&mut text, if is_csv { b"\n" } else { b"}\n" });
        if row % 256 == 0 {
            signals.release_and_check(py)?;
        }
    }
    Ok(PyBytes::new(py, &text))
}

fn write_json(item: &Bound<'_, PyAny>, out: &mut Vec<u8>, depth: usize) -> PyResult<()> {
    let string =
        |out: &mut Vec<u8>, text: &str| serde_json::to_writer(out, text).map_err(value_error);
    if let Ok(text) = item.cast::<PyString>() {
        return string(out, &text.to_string_lossy());
    } else if item.is_instance_of::<PyBool>() {
        write!(out, "{}", item.is_truthy()?)?;
    } else if item.is_instance_of::<PyInt>() {
        match item.extract::<u8>() {
            Ok(digit @ ..=9) => out.push(b'0' + digit),
            _ => write!(out, "{item}")?,
        }
    } else if let Ok(number) = item.cast::<PyFloat>() {
        serde_json::to_writer(out, &number.value()).map_err(value_error)?;
    } else if let Ok(bytes) = item.cast::<PyBytes>() {
        return string(out, &String::from_utf8_lossy(bytes.as_bytes()));
    } else if depth > DEPTH {
        return Err(value_error("a value of the table is nested too deeply"));
    } else if item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>() {
        out.push(b'[');
        for (index, inner) in item.try_iter()?.enumerate() {
            out.extend((index > 0).then_some(b','));
            write_json(&inner?, out, depth + 1)?;
        }
        out.push(b']');
    } else if let Ok(members) = item.cast::<PyDict>() {
        out.push(b'{');
        for (index, (key, value)) in members
            .items()
            .extract::<Vec<(Bound<'_, PyAny>, Bound<'_, PyAny>)>>()?
            .into_iter()
            .enumerate()
        {
            out.extend((index > 0).then_some(b','));
            string(out, &key.str()?.to_string_lossy())?;
            out.push(b':');
            write_json(&value, out, depth + 1)?;
        }
        out.push(b'}');
    } else if item.is_none() || item.get_type().name()? == "NAType" {
        out.extend_from_slice(b"null");
    } else if item.hasattr("tolist")? {
        return write_json(&item.call_method0("tolist")?, out, depth + 1);
    } else {
        return string(out, &item.str()?.to_string_lossy());
    }
    Ok(())
}
