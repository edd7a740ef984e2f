//! Why a puzzle has no result, and why a call is refused.

use nonet_jobs::{Entry, Failure};
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;
use std::fmt::Display;

/// A failure as Python gets it: the puzzle's index, the status word and the cause.
pub(crate) type FailureRow = (usize, String, String);

pub(crate) fn row(entry: Entry<'_>, failure: Failure) -> FailureRow {
    (index_of(entry), failure.status.to_string(), failure.cause)
}

/// The puzzle's index in the call.
pub(crate) fn index_of(entry: Entry<'_>) -> usize {
    entry.record().line() as usize - 1
}

pub(crate) fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
