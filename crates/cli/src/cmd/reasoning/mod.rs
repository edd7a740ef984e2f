//! Solving puzzles as a person would.

pub(super) mod explain;
pub(super) mod rate;
