//! Spreads solving over threads, for any strategy.
//!
//! | To | Use |
//! |---|---|
//! | Work through a stream of any length, in order and in constant memory | [`pipeline`] |
//! | Share threads among large counts, alone or in such a stream | [`SplitCounts`] |
//! | Turn a strategy's panics into outcomes | [`GuardedSolver`] |
//!
//! No answer depends on the number of threads, except where a time limit decides it, or where the
//! limits [lend threads](nonet_strategy::Limits::with_threads) to a search.

mod count;
mod guard;
mod pace;
mod pipeline;
mod split;
mod sum;
#[cfg(test)]
mod tests;
pub(crate) mod threads;

pub use count::{SplitCounts, SplittingSolver};
pub use guard::GuardedSolver;
pub use pipeline::{Outlet, Product, pipeline};
pub use threads::{ThreadError, pool};
