//! The formats whose file is one whole, and so is written once every grid is known.

use super::array::Array;
use super::drawing::Pictures;
use super::{Encoded, FileFormat};
use crate::Driver;
use anyhow::{Context, Result};
use nonet::draw::{Booklet, sheet};
use nonet::formats::{Columns, NO_PUZZLE};
use nonet::strategy::StatusWord;
use std::io::Write;
use tempfile::SpooledTempFile;

/// What an array or a booklet must know about its grids.
#[derive(Clone, Debug)]
pub struct Contents {
    /// Whether they are solutions, and not puzzles.
    pub are_solutions: bool,
    /// Whether each puzzle comes with its only solution, so that a booklet need not search.
    pub are_solved: bool,
    /// The side of an array that gets no grid.
    pub usual_side: usize,
    /// The bytes of an array or a table that may wait in memory. A larger one waits in a temporary file.
    pub most_in_memory: usize,
    /// How a booklet sets them.
    pub booklet: Booklet,
}

/// Puzzles alone, in constant memory.
impl Default for Contents {
    fn default() -> Self {
        Self {
            are_solutions: false,
            are_solved: false,
            usual_side: 9,
            most_in_memory: 1 << 20,
            booklet: Booklet::default(),
        }
    }
}

type Marked = Vec<(usize, StatusWord)>;

/// A document with all its grids so far.
#[derive(Debug)]
pub(super) enum Document {
    Svg(Pictures),
    Booklet(Pictures),
    Array(Array),
    /// Its rows as JSON, since their types are known only at the end, and the input's columns.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    Parquet(SpooledTempFile, Columns),
}

impl Document {
    /// `None` if the format is text.
    pub(super) fn new(format: FileFormat, contents: &Contents, input: &Columns) -> Option<Self> {
        // A missing solution is zeros. A missing puzzle cannot be, since that would be an empty grid.
        let filler = if contents.are_solutions { 0 } else { NO_PUZZLE };
        Some(match format {
            FileFormat::Text(_) | FileFormat::Link(_) => return None,
            FileFormat::Parquet => {
                Self::Parquet(SpooledTempFile::new(contents.most_in_memory), input.clone())
            }
            FileFormat::Svg => Self::Svg(Pictures::default()),
            FileFormat::Booklet => Self::Booklet(Pictures::default()),
            FileFormat::Array => Self::Array(Array::new(filler, contents.most_in_memory)),
        })
    }

    pub(super) fn extend(&mut self, part: &Encoded) -> Result<()> {
        match self {
            Self::Svg(all) | Self::Booklet(all) => all.extend(&part.pictures),
            Self::Array(array) => array.extend(&part.rows),
            Self::Parquet(rows, _) => {
                rows.write_all(&part.text).context("cannot write to a temporary file")
            }
        }
    }

    /// Returns the index and the status of each puzzle that a booklet found to lack one solution,
    /// and any warnings.
    pub(super) fn write(
        self,
        output: &mut dyn Write,
        contents: &Contents,
        driver: &Driver<'_>,
    ) -> Result<(Marked, Vec<String>)> {
        let mut marked = Vec::new();
        match self {
            Self::Svg(pictures) => output.write_all(sheet(&pictures.list).as_bytes())?,
            Self::Booklet(mut pictures) => {
                marked = pictures.solve(driver, contents.are_solved);
                driver.check()?;
                output.write_all(contents.booklet.html(&pictures.list).as_bytes())?;
            }
            #[cfg(feature = "parquet")]
            Self::Parquet(rows, input) => {
                let rows = std::io::BufReader::with_capacity(1 << 18, rows);
                return Ok((marked, nonet::formats::write_parquet(rows, &input, output)?));
            }
            #[cfg(not(feature = "parquet"))]
            Self::Parquet(..) => return Err(super::OutputError::NoParquet.into()),
            Self::Array(array) => array.write(output, contents.usual_side)?,
        }
        Ok((marked, Vec::new()))
    }
}
