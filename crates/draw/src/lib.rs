//! Draws puzzles and their solutions, with everything that a player needs: boxes, regions, extra
//! houses, cages, lines, dots, outside clues and pencil marks.
//!
//! A [`Picture`] is one grid. [`sheet`] sets any number of them in one SVG file, and [`booklet`] in
//! an HTML page that prints several to a sheet of paper, with the solutions at the end.
//! [`trees`] draws the searches that a solver has made.
//!
//! ```
//! use nonet_draw::{Picture, booklet, grid::Puzzle, sheet};
//!
//! let puzzle: Puzzle = "1..4.4.....1.1..".parse()?;
//! let picture = Picture::new(puzzle.view()).with_title("Monday");
//! assert!(sheet(&[picture.clone()]).starts_with("<svg"));
//!
//! let solved = picture.with_solution(&[1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3]);
//! assert!(booklet(&[solved]).contains("Solutions"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each rule states its own [marks](nonet_grid::Mark), and its [meaning](nonet_grid::ConstraintKind::meaning)
//! says how it looks. Rules that hold everywhere are named in the caption.

mod booklet;
mod geometry;
mod key;
mod layers;
mod pen;
mod picture;
mod sheet;
#[cfg(test)]
mod tests;
mod tree;

pub use booklet::booklet;
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use picture::Picture;
pub use sheet::sheet;
pub use tree::{SearchTree, trees};
