//! Keeps text from an input from acting in a spreadsheet or on a terminal.
//!
//! Puzzle files and result folders may come from anyone. Every nonet crate that writes their text
//! escapes it here, so that all of them follow the same rules.

pub mod csv;
pub mod terminal;
