//! Seeded collections of puzzles.
//!
//! A seed gives an endless numbered series of *attempts*, each with random numbers of its own. An
//! attempt makes one puzzle, which may miss the request. The output is the attempts that meet it,
//! in order, so it does not matter how they were shared among threads.

mod attempt;
mod budget;
mod checks;
mod harden;
mod outcome;
mod puzzles;
mod range;
mod rating;
mod request;
mod share;
mod spoil;
mod stages;

pub use outcome::{GenerateError, Generated, Minimality};
pub use puzzles::Puzzles;
pub use range::{ParseRangeError, RatingRange, parse_givens};
pub use request::Generator;
pub use share::Shares;
