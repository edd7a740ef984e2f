//! The formats whose file is one whole, and so is written once every grid is known.

use super::FileFormat;
use super::array::{Array, Rows};
use super::drawing::Pictures;
use crate::Driver;
use anyhow::Result;
use nonet::draw::{booklet, sheet};
use nonet::formats::NO_PUZZLE;
use nonet::strategy::StatusWord;
use std::io::Write;

/// What an array or a booklet must know about its grids.
#[derive(Clone, Copy, Debug)]
pub struct Contents {
    /// Whether they are solutions, and not puzzles.
    pub are_solutions: bool,
    /// Whether each puzzle comes with its only solution, so that a booklet need not search.
    pub are_solved: bool,
    /// The side of an array that gets no grid.
    pub usual_side: usize,
    /// The bytes of an array that may wait in memory. A larger one waits in a temporary file.
    pub most_in_memory: usize,
}

/// Puzzles alone, in constant memory.
impl Default for Contents {
    fn default() -> Self {
        Self { are_solutions: false, are_solved: false, usual_side: 9, most_in_memory: 1 << 20 }
    }
}

/// A document with all its grids so far.
#[derive(Debug)]
pub(super) enum Document {
    Svg(Pictures),
    Booklet(Pictures),
    Array(Array),
}

impl Document {
    /// `None` if the format is text.
    pub(super) fn new(format: FileFormat, contents: Contents) -> Option<Self> {
        // Zeros cannot pass for a solution, but they could for a puzzle.
        let filler = if contents.are_solutions { 0 } else { NO_PUZZLE };
        Some(match format {
            FileFormat::Text(_) => return None,
            FileFormat::Svg => Self::Svg(Pictures::default()),
            FileFormat::Booklet => Self::Booklet(Pictures::default()),
            FileFormat::Array => Self::Array(Array::new(filler, contents.most_in_memory)),
        })
    }

    pub(super) fn extend(&mut self, pictures: &Pictures, rows: &Rows) -> Result<()> {
        match self {
            Self::Svg(all) | Self::Booklet(all) => all.extend(pictures),
            Self::Array(array) => array.extend(rows),
        }
    }

    /// Returns the index and the status of each puzzle that a booklet found to lack one solution.
    pub(super) fn write(
        self,
        output: &mut dyn Write,
        contents: Contents,
        driver: &Driver<'_>,
    ) -> Result<Vec<(usize, StatusWord)>> {
        let mut marked = Vec::new();
        match self {
            Self::Svg(pictures) => output.write_all(sheet(&pictures.list).as_bytes())?,
            Self::Booklet(mut pictures) => {
                if !contents.are_solved {
                    marked = pictures.solve(driver);
                }
                driver.check()?;
                output.write_all(booklet(&pictures.list).as_bytes())?;
            }
            Self::Array(array) => array.write(output, contents.usual_side)?,
        }
        Ok(marked)
    }
}
