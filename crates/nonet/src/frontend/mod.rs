//! The choices that the command and the Python package share, so that they cannot drift apart.
//!
//! It is public only because they are other crates. It is no part of the API, and may change in any
//! release.

mod drawing;
mod output;
mod rating;

pub use drawing::{TooManyCells, check_drawn_cells, drawn_cells, solve_for_booklet, title_column};
pub use output::{FileFormat, FileName, FormatChoice, OutputError};
pub use rating::{RATING_COLUMNS, lower_bound, rating_values};

use crate::Auto;
use nonet_formats::{Format, Losses, Value, Writer};
use nonet_grid::{BoxShape, PuzzleView};
use nonet_runner::bench::{Benchmark, IfExists};
use nonet_runner::records::Options;
use std::num::NonZeroUsize;

/// How many solutions a count looks for, unless the user says.
pub const COUNT_LIMIT: u64 = 1_000_000;

/// Far above any core count, and low enough that a mistyped number exhausts nothing.
pub const MAX_THREADS: usize = 4096;

/// The default number of threads.
pub fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// A benchmark with no strategy or dataset yet, in which `auto` checks an outside solver's
/// claim of no solution.
pub fn benchmark(options: Options) -> Benchmark {
    Benchmark::new(options).referee(Box::new(Auto)).vector_level(nonet_simd::detected_level())
}

/// The time for a strategy on a dataset when the user gives none: that of `options`, or room for
/// three time-outs if that is more.
pub fn default_max_time_ns(options: &Options) -> Option<u64> {
    options.max_time_ns.max(options.timeout_ns.map(|ns| ns.saturating_mul(3)))
}

/// What `resume` and `force` ask of a result folder. Asking for both is the caller's to refuse.
pub fn if_exists(resume: bool, force: bool) -> IfExists {
    match (resume, force) {
        (true, _) => IfExists::Resume,
        (_, true) => IfExists::Overwrite,
        _ => IfExists::Refuse,
    }
}

/// Whether an array of its givens says everything about `puzzle`.
#[inline]
pub fn fits_array(puzzle: PuzzleView<'_>) -> bool {
    let layout = puzzle.layout();
    let has_default_boxes = || layout.box_shape() == Some(BoxShape::default_for(layout.side()));
    puzzle.marks().is_none() && (layout.is_classic() || (layout.is_plain() && has_default_boxes()))
}

/// What such an array leaves out.
#[inline]
pub fn array_losses(puzzle: PuzzleView<'_>) -> Losses {
    if fits_array(puzzle) {
        return Losses::NONE;
    }
    // An array holds just what a line of numbers does.
    Writer::new(Format::Numbers).write_puzzle(&mut Vec::new(), puzzle, None, &[])
}

/// A column's value as text, unless it is empty or a grid.
pub fn text_of(value: &Value<'_>) -> Option<String> {
    match value {
        Value::Text(text) | Value::Json(text) => Some(text.to_string()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Decimal(number) => Some(number.to_string()),
        _ => None,
    }
}
