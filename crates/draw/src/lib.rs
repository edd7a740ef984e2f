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
//! Cages, thermometers, arrows, dots and outside clues look as they usually do. The rest:
//!
//! | Rule | Drawn as |
//! |---|---|
//! | Whisper, renban, region sum, between, palindrome | A green, wide purple, dashed blue, thin orange or dotted grey line |
//! | Windows and extra houses | Shading |
//! | Clones, and cages or regions that overlap or are in pieces | Small letters in their cells |
//! | Anti-knight and the other rules that hold everywhere | Their names in the caption |
//! | Pencil marks | Small digits, unless they allow everything |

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
