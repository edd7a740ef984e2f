//! The formats whose file is one whole, and so is written once every grid is known.

mod array;
mod drawing;

use crate::args::TimeoutArg;
use crate::output::Output;
use crate::progress::Progress;
use anyhow::Result;
use array::{Array, Rows};
use drawing::Pictures;
use nonet::formats::{Losses, NO_PUZZLE, RecordView};
use nonet::frontend::FileFormat;
use nonet::grid::{Alphabet, PuzzleView};
use nonet::strategy::StatusWord;
use std::io::Write;
use std::num::NonZeroUsize;

/// What a document needs to know beside its items.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DocumentOptions {
    /// Whether its grids are solutions, and not puzzles.
    pub(crate) holds_solutions: bool,
    /// Whether each puzzle comes with its only solution, so that a booklet need not search.
    pub(crate) is_solved: bool,
    /// These bound a booklet's searches.
    pub(crate) timeout: TimeoutArg,
    pub(crate) threads: NonZeroUsize,
}

impl DocumentOptions {
    pub(crate) fn new(timeout: TimeoutArg, threads: NonZeroUsize) -> Self {
        Self { holds_solutions: false, is_solved: false, timeout, threads }
    }
}

/// One grid of a document.
#[derive(Clone, Copy, Default)]
pub(crate) struct Item<'a> {
    /// `None` if it is unreadable.
    pub(crate) puzzle: Option<PuzzleView<'a>>,
    pub(crate) solution: Option<&'a [u8]>,
    pub(crate) status: Option<StatusWord>,
    pub(crate) alphabet: Option<&'a Alphabet>,
    /// The record that it came from.
    pub(crate) record: Option<RecordView<'a>>,
}

impl<'a> Item<'a> {
    pub(crate) fn of(record: RecordView<'a>) -> Self {
        let (puzzle, alphabet) = (record.puzzle().ok(), record.alphabet());
        Self { puzzle, alphabet, record: Some(record), ..Self::default() }
    }
}

/// The items that one thread has made.
#[derive(Debug, Default)]
pub(crate) struct Items {
    pictures: Pictures,
    rows: Rows,
}

impl Items {
    pub(crate) fn add(&mut self, format: FileFormat, item: Item<'_>) -> Losses {
        if format == FileFormat::Array {
            return self.rows.add(item);
        }
        self.pictures.add(item);
        Losses::NONE
    }

    /// About how much memory they take.
    pub(super) fn size(&self) -> usize {
        self.pictures.size() + self.rows.size()
    }
}

/// A document with all its items so far.
#[derive(Debug)]
pub(super) enum Builder {
    Svg(Pictures),
    Booklet(Pictures, DocumentOptions),
    Array(Array),
}

impl Builder {
    /// `None` if the format is text.
    pub(super) fn new(format: FileFormat, options: DocumentOptions) -> Option<Self> {
        // Zeros cannot pass for a solution, but they could for a puzzle.
        let filler = if options.holds_solutions { 0 } else { NO_PUZZLE };
        Some(match format {
            FileFormat::Text(_) => return None,
            FileFormat::Svg => Self::Svg(Pictures::default()),
            FileFormat::Booklet => Self::Booklet(Pictures::default(), options),
            FileFormat::Array => Self::Array(Array::new(filler)),
        })
    }

    pub(super) fn extend(&mut self, items: &Items) -> Result<()> {
        match self {
            Self::Svg(pictures) | Self::Booklet(pictures, _) => pictures.extend(&items.pictures),
            Self::Array(array) => array.extend(&items.rows),
        }
    }

    /// Returns whether it found a puzzle that needs a status word.
    pub(super) fn write(self, output: &mut Output, progress: &Progress) -> Result<bool> {
        let (text, has_status_word) = match self {
            Self::Svg(pictures) => (pictures.sheet(), false),
            Self::Booklet(pictures, options) => pictures.booklet(options, progress)?,
            Self::Array(array) => return array.write(output).map(|()| false),
        };
        output.write_all(text.as_bytes())?;
        Ok(has_status_word)
    }
}
