//! Reading. Each [`format`] detects and parses its own files, with the helpers beside it, and puts
//! the records into a [`Sink`]. [`diagnose`] words the message when a record fails.
//!
//! No format looks at how much of the input has arrived. Each goes through the text in order, so
//! the same bytes give the same records however they are delivered. The one exception is a rule or
//! a solution on a line after its puzzle. If a pipe stalls between the two, the puzzle has been
//! handed on, and that line gets a message.

mod appearance;
mod areas;
mod array_coding;
mod array_shape;
mod cells;
mod chunk;
#[cfg(feature = "containers")]
mod container;
pub(crate) mod csv;
mod diagnose;
mod doubt;
pub(crate) mod format;
mod keys;
mod kind;
mod layouts;
mod limits;
mod names;
mod node;
pub(crate) mod overlapping;
mod part;
pub(crate) mod prompt;
mod rules;
pub(crate) mod shaped;
mod single;
mod sink;
mod source;
mod spelling;
mod state;
pub(crate) mod text;
mod thresholds;
mod usual;

pub use array_coding::ArrayCoding;
pub use array_shape::{ArrayShape, ShapeError};
pub use chunk::Chunk;
pub use doubt::Verdict;
pub(crate) use format::lists::pattern::ValuePattern;
pub(crate) use format::rows::SharedRows;
pub(crate) use names::{is_original_name, is_puzzle_name, is_solution_name};
pub(crate) use rules::may_be_rule;
pub use single::SingleReader;
pub(crate) use source::{Block, read_text};
pub use state::UnreadableState;

use crate::{ColumnError, Columns, ReadError, ReadOptions, Record, Records, Warning};
use part::PartReader;
use source::Parts;
use std::fmt;
use std::io::Read;

/// Reads the puzzles of one input, in any family, packed with gzip or not.
///
/// [`records`](Self::records) is the simple way to use it. [`read_chunk`](Self::read_chunk) is the
/// fast way, and lets other threads do the parsing. The input needs no buffer of its own.
///
/// The text may be UTF-8, Latin-1 (Windows-1252), or UTF-16 with a byte-order mark, and end its
/// lines in LF, CRLF or CR. Lines that start with `#`, `%` or `//` are comments. A NumPy `.npy`
/// array is read too. So are zip archives, `.npz` and `.xlsx` with the cargo feature `containers`,
/// and Parquet with `parquet`.
///
/// Memory does not grow with the length of a text, and the same bytes give the same records however
/// they arrive. A line, a table's row or a line of JSON Lines is handed on as soon as it has
/// arrived, and a drawn grid at the empty line after it.
pub struct Reader<R> {
    /// `None` after the last. It comes before `parts`, which cannot end while a member is open.
    part: Option<PartReader<R>>,
    parts: Parts<R>,
    member: String,
    options: ReadOptions,
    /// The members that hold no puzzle, which the next chunk tells of.
    skipped: Vec<Warning>,
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// Reads enough of `input` to tell its format and reach its first record.
    ///
    /// # Errors
    /// If the input cannot be read, is not text, holds no puzzle, or does not fit the `options`.
    pub fn new(input: R, options: &ReadOptions) -> Result<Self, ReadError> {
        if options.regions.is_some() {
            options.clone().boxes(None).layout(None)?;
        }
        let parts = Parts::open(input, options)?;
        let (member, options, skipped) = (String::new(), options.clone(), Vec::new());
        let mut reader = Self { part: None, parts, member, options, skipped };
        let first_fault = reader.next_part()?;
        if reader.part.is_none() {
            Err(first_fault.unwrap_or(ReadError::NoPuzzle))
        } else {
            Ok(reader)
        }
    }

    /// Moves on to the next part that has any puzzle. Returns what was amiss with the first that
    /// has none.
    fn next_part(&mut self) -> Result<Option<ReadError>, ReadError> {
        let mut first_fault = None;
        self.part = None;
        while let Some((name, content, bytes)) = self.parts.next()? {
            match PartReader::new(content, bytes, &self.options) {
                Ok(part) => {
                    (self.part, self.member) = (Some(part), name);
                    break;
                }
                Err(
                    fault @ (ReadError::NoPuzzle
                    | ReadError::NotText { .. }
                    | ReadError::NoGrids { .. }
                    | ReadError::Column(ColumnError::NoPuzzle { .. })),
                ) => {
                    self.skipped
                        .push(Warning { line: 0, message: format!("skipped {name:?}: {fault}") });
                    first_fault.get_or_insert(fault.in_member(&name));
                }
                Err(fault) => return Err(fault.in_member(&name)),
            }
        }
        Ok(first_fault)
    }

    /// Whether the input is an archive, a workbook or a Parquet file.
    pub fn is_container(&self) -> bool {
        !matches!(self.parts, Parts::Whole(_))
    }

    /// The name of the file, the sheet or the arrays that the last chunk came from, if the input is
    /// a container with such members. Lines count from 1 in each.
    pub fn member(&self) -> Option<&str> {
        Some(self.member.as_str()).filter(|name| !name.is_empty())
    }

    /// The input's columns, as far as its header or its first records show them. Ask before
    /// reading a chunk.
    ///
    /// It does not wait for more input. The first records are those that the reads so far have
    /// delivered: about 256 KB of a file, but perhaps only one from a slow pipe. A column or a
    /// layout that turns up later is among the [`Losses`](crate::Losses) of CSV output.
    pub fn columns(&self) -> Columns {
        let columns = self.part.as_ref().map(PartReader::columns).unwrap_or_default();
        #[cfg(feature = "parquet")]
        if let Parts::Members(members) = &self.parts {
            return Columns { kinds: members.kinds.get().cloned().unwrap_or_default(), ..columns };
        }
        columns
    }

    /// Refills `chunk` with the next records: about 256 KB of them, or what a slow pipe has
    /// delivered. Returns `false` at the end of the input.
    ///
    /// # Errors
    /// If the input cannot be read, or exceeds a limit. The input then counts as ended.
    pub fn read_chunk(&mut self, chunk: &mut Chunk) -> Result<bool, ReadError> {
        chunk.columns = None;
        while let Some(part) = &mut self.part {
            match part.read_chunk(chunk) {
                Ok(true) => break,
                Ok(false) => _ = self.next_part()?,
                Err(fault) => {
                    self.part = None;
                    return Err(fault.in_member(&self.member));
                }
            }
            chunk.columns = self.part.as_ref().map(PartReader::columns);
        }
        chunk.max_records = chunk.max_records.max(self.skipped.len().min(1));
        chunk.parsed.warnings.append(&mut self.skipped);
        Ok(chunk.max_records > 0)
    }

    /// The records, one by one, without the [warnings](Records::warnings). The iterator ends after
    /// an error.
    pub fn records(mut self) -> impl Iterator<Item = Result<Record, ReadError>> {
        let (mut chunk, mut records, mut next) = (Chunk::new(), Records::new(), 0);
        std::iter::from_fn(move || {
            while next == records.len() {
                match self.read_chunk(&mut chunk) {
                    Ok(true) => chunk.parse_into(&mut records),
                    Ok(false) => return None,
                    Err(error) => return Some(Err(error)),
                }
                next = 0;
            }
            next += 1;
            records.get(next - 1).map(|record| Ok(record.to_record()))
        })
    }
}
