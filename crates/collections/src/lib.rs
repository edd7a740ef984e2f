//! Work on whole collections of Sudoku puzzles: finding their faults and duplicates, and grading
//! answers to them.
//!
//! | To | Use |
//! |---|---|
//! | tell whether two puzzles are the same in disguise | [`canonical_form`], or [`Fingerprint`] in any layout |
//! | notice a puzzle that has come before | [`Ledger`] |
//! | audit a collection | [`Auditor`] |
//! | divide one with no leak between its parts | [`Splitter`] |
//! | grade someone's answers | [`Grade`] |

mod audit;
mod bins;
mod canon;
mod grade;

pub use audit::{
    Auditor, Duplicate, Examination, Fault, Findings, Fingerprint, Ledger, Splitter, Undecided,
};
pub use bins::{BINS, bins};
pub use canon::{CanonError, Canonical, canonical_form};
pub use grade::{Grade, GradeStatus, GradeTotals};
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
