//! Draws puzzles and their solutions, with everything that a player needs: boxes, regions, extra
//! houses, cages, lines, dots, outside clues and pencil marks.
//!
//! A [`Picture`] is one grid. [`sheet`] sets any number of them in one SVG file, and a [`Booklet`] in
//! an HTML page that prints several to a sheet of paper, with the solutions at the end.
//! [`trees`] and [`depths`] draw the searches that a solver has made. A [`Board`] is a grid for a web
//! page, with a player's or a solver's notes in it.
//!
//! ```
//! use nonet_draw::{Booklet, Picture, grid::Puzzle, sheet};
//!
//! let puzzle: Puzzle = "1..4.4.....1.1..".parse()?;
//! let picture = Picture::new(puzzle.view()).with_title("Monday");
//! assert!(sheet(&[picture.clone()]).starts_with("<svg"));
//!
//! let solved = picture.with_solution(&[1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3]);
//! let booklet = Booklet { title: Some("This week".into()), ..Booklet::default() };
//! assert!(booklet.html(&[solved]).contains("Solutions"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each rule states its own [marks](nonet_grid::Mark), and its [meaning](nonet_grid::ConstraintKind::meaning)
//! says how it looks. Rules that hold everywhere are named in the caption. No clue hides another: one
//! that finds no room in the grid is stated in words beside it.
//!
//! A drawing needs no style sheet, but a page can change its colours, as for a dark theme. Ink is
//! always `#111` and paper `#fff`, and each layer is a group with a class: `shades`, `discs`, `lines`,
//! `rings`, `walls`, `outlines`, `signs`, `givens` and `digits`. Black and white dots use neither colour.

mod board;
mod booklet;
mod depths;
mod figure;
mod geometry;
mod key;
mod layers;
mod pen;
mod picture;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use board::{Board, CellNotes, Role};
pub use booklet::{Booklet, PerPage, PerPageError};
pub use depths::depths;
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use picture::Picture;
pub use sheet::sheet;
pub use tree::{SearchTree, trees};
