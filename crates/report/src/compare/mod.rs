//! What changed between two builds, or between two solvers of one run.

mod change;
mod comparison;
mod differences;
mod gate;
mod guesses;
mod interval;
mod matches;
mod pairs;
mod side;
mod table;

pub use change::{Change, Verdict};
pub use comparison::Comparison;
pub use gate::{Gate, GateResult, GateStatus};
pub(crate) use side::margin;
