//! Reports and comparisons of made-up results, whose right reading is known.

mod compare;
mod fake;
mod gate;
mod overview;
mod page;
mod pairs;
mod run_set;
mod style;
mod tables;
