//! Bounds on what an input may make the reader hold. Each is well above any real file's needs.

/// Bytes in a line, a table's row, or one string or tag of JSON or XML, once unpacked. Past it,
/// reading stops. A 255×255 with its solution takes half a megabyte.
pub(super) const LINE: usize = 4 << 20;

/// Bytes of memory for one record of several lines. Past it, the reading of a document stops.
pub(super) const RECORD: usize = 32 << 20;

/// Bytes, once unpacked, of what has to be held whole: a workbook, one column of a Parquet row
/// group, an array in Fortran's order, or a container inside another. Past it, reading stops.
pub(super) const UNPACKED: usize = 512 << 20;

/// Lists, objects or elements inside one another. Past it, reading stops.
pub(super) const DEPTH: usize = 64;

/// Named columns in a table. A longer header is taken for a title.
pub(super) const COLUMNS: usize = 4096;

/// Bytes in which the format must show itself. After so many of titles, no puzzle is found.
pub(super) const PREAMBLE: usize = 1 << 20;

/// Lines in which the format must show itself, however short they are.
pub(super) const PREAMBLE_LINES: usize = 32 << 10;

/// Bytes of puzzles that wait for the end of a JSON object or XML element, which may state a rule.
/// Past it they are handed on, and reading stops at any rule that comes later.
pub(super) const HELD: usize = 1 << 20;

/// Bytes of memory that dividing a run of rows takes for each of its lines, and for each byte.
pub(super) const ROW_WEIGHT: (usize, usize) = (1000, 32);

/// Rows that may wait over empty lines for the rest of their grid: the largest side's, and borders.
pub(super) const WAITING_ROWS: usize = 4 * nonet_grid::MAX_SIDE;

/// Bytes of text in one XML element, which is room for the largest grid.
pub(super) const ELEMENT_TEXT: usize = 512 << 10;

/// Values that are kept beside a document's puzzles, such as a list of their solutions.
pub(super) const DETAILS: usize = 64;

/// Lines in a chunk, which bounds the memory of its records however short they are.
pub(super) const CHUNK_LINES: usize = 16 << 10;
