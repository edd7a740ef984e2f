//! Solving, counting, tracing, checking, converting and exporting puzzles, and the commands that describe
//! nonet itself.

pub(super) mod candidates;
pub(super) mod check;
pub(super) mod completions;
pub(super) mod convert;
pub(super) mod count;
pub(super) mod export;
pub(super) mod man;
pub(super) mod solve;
pub(super) mod strategies;
pub(super) mod trace;
