use nonet_grid::{LayoutError, Position, PuzzleError};
use std::{fmt, io};

/// Why an input cannot be read any further. The message leaves out the [line](Self::line).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("found no puzzle")]
    NoPuzzle,
    #[error("this is {kind}, not text; {}", remedy(kind))]
    NotText { kind: &'static str },
    #[error("cannot read the NumPy array: {cause}")]
    NoGrids { cause: String },
    #[error("{error}")]
    Member { name: String, error: Box<ReadError> },
    #[error("the line is longer than the limit of {} MiB", limit >> 20)]
    LineTooLong { line: u64, limit: usize },
    #[error("a quote, tag or comment is not closed within the limit of {} MiB", limit >> 20)]
    NotClosed { line: u64, limit: usize },
    #[error("the record is larger than the limit of {} MiB", limit >> 20)]
    RecordTooLarge { line: u64, limit: usize },
    #[error("the nesting is deeper than the limit of {limit}")]
    TooDeep { line: u64, limit: usize },
    #[error("{cause}")]
    Syntax { line: u64, cause: String },
    #[error(
        "the lines are either {0} puzzles of side {1} or the rows of one {0}x{0}; \
         choose with --input-format {2} or --input-format grid", side, side.isqrt(), lines
    )]
    AmbiguousFormat { side: usize, lines: crate::InputFormat },
    #[error(transparent)]
    Column(#[from] ColumnError),
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

fn remedy(kind: &str) -> &'static str {
    if kind.ends_with("archive") { "unpack it" } else { "save its puzzles as text or CSV" }
}

impl ReadError {
    /// The line at which reading stopped, from 1, if the fault has a place.
    pub fn line(&self) -> Option<u64> {
        match *self {
            Self::LineTooLong { line, .. }
            | Self::NotClosed { line, .. }
            | Self::RecordTooLarge { line, .. }
            | Self::TooDeep { line, .. }
            | Self::Syntax { line, .. } => Some(line),
            Self::Member { ref error, .. } => error.line(),
            _ => None,
        }
    }

    /// The whole message, for an input of this `name`: `FILE:LINE: cause`.
    pub fn located(&self, name: &str) -> String {
        match (self, self.line()) {
            (Self::Member { name: member, error }, _) => error.located(&format!("{name}/{member}")),
            (_, Some(line)) => format!("{name}:{line}: {self}"),
            (_, None) => format!("{name}: {self}"),
        }
    }

    pub(crate) fn in_member(self, name: &str) -> Self {
        if name.is_empty() {
            self
        } else {
            Self::Member { name: name.to_owned(), error: Box::new(self) }
        }
    }
}

/// Why the column or key that holds the puzzle is not known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum ColumnError {
    #[error("both {first:?} and {second:?} could hold the puzzle; choose with --column")]
    Ambiguous { first: String, second: String },
    #[error("found no column {wanted:?} among {known:?}")]
    Missing { wanted: String, known: Vec<String> },
    #[error("found no puzzle among {known:?}; name its column with --column")]
    NoPuzzle { known: Vec<String> },
    #[error("no header names a column {wanted:?}; give --column the number of the field, from 1")]
    NoHeader { wanted: String },
}

/// Why one record is not a puzzle. The records after it are still read.
///
/// Text from the input is quoted with its control characters spelled out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum Unreadable {
    #[error("found {}, expected {expected}", counted(*found, "cell"))]
    CellCount { found: usize, expected: usize },
    #[error("found {found} cells, expected {expected}; they do not make a {0}x{0} either", found.isqrt())]
    OtherSide { found: usize, expected: usize },
    #[error("found {} in row {}, expected {expected}", counted(*found, "cell"), row + 1)]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("found {} of {side} cells, expected {side} rows to a grid", counted(*found, "row"))]
    RowCount { found: usize, side: usize },
    #[error("spaces stand for blanks here, but the {rows} rows do not line up as a square grid")]
    Misaligned { rows: usize },
    #[error(
        "found {found} cells, expected {expected}; \
         if a spreadsheet dropped leading zeros, export the column as text"
    )]
    LostZeros { found: usize, expected: usize },
    #[error(
        "a spreadsheet has rounded this puzzle to the number {text}; export the column as text"
    )]
    Rounded { text: String },
    #[error(
        "{position} holds {symbol:?}, which is neither a blank nor one of {alphabet}; \
         --symbols sets another alphabet"
    )]
    BadSymbol { position: Position, symbol: char, alphabet: String },
    #[error("{position} holds {text:?}, which is neither a blank nor a digit of a {side}x{side}")]
    BadValue { position: Position, text: String, side: usize },
    #[error("the pencil marks of {position} have {symbol:?} in the place of {expected:?}")]
    MisplacedMark { position: Position, symbol: char, expected: char },
    #[error(
        "the alphabet is ambiguous: the symbols fit both {} and {}; \
         choose with --symbols {first} or --symbols {second}",
        span(first),
        span(second)
    )]
    AmbiguousAlphabet { first: String, second: String },
    #[error("no usual alphabet has {side} symbols; give one with --symbols")]
    NoAlphabet { side: usize },
    #[error("found the status word {word:?} in the place of a puzzle")]
    Status { word: &'static str },
    #[error(
        "{name} may state a rule that was not applied, and without it {evidence}; \
         --ignore-unknown reads the puzzle as it stands"
    )]
    UnknownRule { name: String, evidence: &'static str },
    #[error("{cause}")]
    Syntax { cause: String },
    #[error(transparent)]
    Column(#[from] ColumnError),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("the text holds more than one puzzle")]
    SeveralPuzzles,
    #[error("the puzzle has irregular regions, but does not state them; give them with --regions")]
    MissingRegions,
    #[error("found {name}, but this program reads no puzzles with constraints")]
    ConstraintsNotAllowed { name: &'static str },
    #[error("{cause}")]
    Constraints { cause: String },
}

impl Unreadable {
    pub(crate) fn syntax(cause: impl Into<String>) -> Self {
        Self::Syntax { cause: cause.into() }
    }

    pub(crate) fn constraints(cause: impl Into<String>) -> Self {
        Self::Constraints { cause: cause.into() }
    }
}

/// A remark on an input that still reads, such as a line that may have been cut. The message
/// leaves out the [line](Self::line), and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: u64,
    pub(crate) message: String,
}

impl Warning {
    /// The line that it is about, from 1. It is 0 if a whole member of a container was skipped.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What it is about, as `FILE:LINE`, for an input of this `name` and the `member` that is being
    /// read.
    pub fn place(&self, name: &str, member: Option<&str>) -> String {
        match (self.line, member) {
            (0, _) => name.to_owned(),
            (line, Some(member)) => format!("{name}/{member}:{line}"),
            (line, None) => format!("{name}:{line}"),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// An alphabet by its ends, such as `0-F`.
fn span(symbols: &str) -> String {
    let ends = [symbols.chars().next(), Some('-'), symbols.chars().next_back()];
    ends.into_iter().flatten().collect()
}

/// The start of `text`, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
