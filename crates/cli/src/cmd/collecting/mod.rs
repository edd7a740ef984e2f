//! Making, scrambling and auditing collections, and grading answers to them.

pub(super) mod audit;
pub(super) mod canon;
pub(super) mod generate;
pub(super) mod grade;
pub(super) mod minimize;
pub(super) mod shuffle;
