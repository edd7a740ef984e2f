//! Reads Sudoku files as people have them, and writes them back.
//!
//! A [`Reader`] tells an input's [family](InputFormat) from its content: a puzzle a line, tables,
//! drawn grids, rows of numbers, nested lists, XML or satdoku's files. It never guesses silently.
//! A damaged or ambiguous puzzle keeps its place as an [`Unreadable`] record that names the cause.
//!
//! ```
//! use nonet_formats::{ReadOptions, Reader};
//!
//! let text = "id,puzzle\nfirst,1..4.4.....1.1..\nsecond,1..4.4.....1.1.\n";
//! let mut records = Reader::new(text.as_bytes(), &ReadOptions::new())?.records();
//!
//! let first = records.next().unwrap()?;
//! assert_eq!(first.puzzle().unwrap().givens()[..4], [1, 0, 0, 4]);
//! assert_eq!(first.columns()[0].value(), &"first".into());
//!
//! let second = records.next().unwrap()?;
//! assert_eq!(second.line(), 3);
//! assert_eq!(second.puzzle().unwrap_err().to_string(), "found 15 cells, expected 16");
//! # Ok::<(), nonet_formats::ReadError>(())
//! ```
//!
//! # Millions a second
//!
//! The work divides so that little of it is serial. The reader only cuts [`Chunk`]s. Any thread
//! parses a chunk into [`Records`], whose [runs](Run) are batches ready for a solver, and a
//! [`Writer`] appends to that thread's buffer. All three buffers are reused, and a plain 9×9 line
//! passes through without an allocation.
//!
//! ```
//! use nonet_formats::{Chunk, Format, ReadOptions, Reader, Records, Writer};
//!
//! let mut reader = Reader::new("1004\n0400\n0001\n0100\n".as_bytes(), &ReadOptions::new())?;
//! let writer = Writer::new(Format::Line);
//! let (mut chunk, mut records, mut out) = (Chunk::new(), Records::new(), Vec::new());
//! while reader.read_chunk(&mut chunk)? {
//!     chunk.parse_into(&mut records);
//!     for run in records.runs() {
//!         let batch = run.batch().map_err(Clone::clone)?;
//!         writer.write_cells(&mut out, batch.layout(), batch.givens(), run.alphabet());
//!     }
//! }
//! assert_eq!(out, b"1..4.4.....1.1..\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod columns;
mod error;
mod losses;
mod options;
#[cfg(feature = "parquet")]
mod parquet_kind;
mod read;
mod record;
mod records;
mod symbols;
mod text;
mod value;
mod variants;
mod write;

pub use answer::{Replies, find_grid_of};
pub use columns::Columns;
pub use error::{ColumnError, ReadError, Unreadable, Warning};
pub use losses::Losses;
pub use nonet_grid as grid;
pub use options::{InputFormat, ReadOptions};
pub use read::format::has_cell_titles;
pub use read::format::npy::{NO_PUZZLE, npy_header};
pub use read::overlapping::overlapping_sizes;
pub use read::{
    ArrayCoding, ArrayShape, Chunk, Reader, ShapeError, SingleReader, UnreadableState, Verdict,
};
pub use record::{Record, RecordView};
pub use records::{Records, Run};
pub use value::{Column, Value};
pub use variants::short_killer;
pub use variants::site::{Extras, Link, NoLink, Site};
#[cfg(feature = "parquet")]
pub use write::parquet::write_parquet;
pub use write::{Format, GridChange, Writer, write_framed};
