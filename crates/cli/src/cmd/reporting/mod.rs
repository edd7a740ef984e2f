//! Reading saved benchmark results.

pub(super) mod compare;
mod format;
pub(super) mod report;
