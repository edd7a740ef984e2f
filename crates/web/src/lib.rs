//! The compiled part of the page in `web/`: a thin front on the shared jobs.
//!
//! The page's workers call one function, with a request in JSON. Each request holds the whole
//! document, so a worker can be ended at any moment, which is how a search is stopped. Each answer
//! holds its words and its drawings, so the page needs to know nothing of Sudoku.

// Other platforms have no use for it, and need not spend time on building it.
#![cfg(any(target_arch = "wasm32", test))]

mod bench;
#[cfg(target_arch = "wasm32")]
pub mod bindings;
mod catalog;
mod document;
mod edit;
mod export;
mod open;
mod play;
mod request;
mod run;
mod set;
mod solve;
mod steps;
#[cfg(test)]
mod tests;
mod trace;
