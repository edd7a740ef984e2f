use crate::error::{UnknownFormat, find_format};
use std::{fmt, str::FromStr};

/// An output format.
///
/// Each reads back as the same puzzles, but for the [`Losses`](crate::Losses) that the
/// [`Writer`](crate::Writer) reports. A status word reads back as an unreadable record.
///
/// | Format | Box shape | Regions, rules, constraints | Pencil marks | Other columns |
/// |---|---|---|---|---|
/// | `Auto` | Yes | Yes | Sides up to 35 | Beside those |
/// | `Line`, `Numbers` | No | No | No | No |
/// | `Satdoku` | If square | No | No | No |
/// | `Grid` | If 2×2 or more | No | Sides 4 to 9 | No |
/// | `Csv`, `Tsv`, `Json` | Yes | Yes | Sides up to 35 | Yes |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    /// A line a puzzle: as `Line` if that holds the whole puzzle, and otherwise as `Json`.
    #[default]
    Auto,
    /// One symbol a cell, with `.` for a blank. Without an alphabet, a side over 9 is `Numbers`.
    /// A killer is in the short format, where that can hold it.
    Line,
    /// One line of comma-separated values, with 0 for a blank.
    Numbers,
    /// A boxed drawing.
    Grid,
    /// A header, then a row a record. Text that a spreadsheet would run gets an apostrophe before
    /// it.
    Csv,
    /// The same, with tabs between the fields.
    Tsv,
    /// JSON Lines: an object a record.
    Json,
    /// satdoku's `n k`, then a line of values.
    Satdoku,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Line,
        Self::Numbers,
        Self::Grid,
        Self::Csv,
        Self::Tsv,
        Self::Json,
        Self::Satdoku,
    ];

    /// The name that it parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Line => "line",
            Self::Numbers => "numbers",
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::Satdoku => "satdoku",
        }
    }

    /// Whether every record has columns. The other formats hold puzzles and words alone.
    pub const fn is_table(self) -> bool {
        self.has_header() || matches!(self, Self::Json)
    }

    /// Whether its columns are fixed before the first record.
    pub const fn has_header(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        find_format(name, Self::ALL, Self::name)
    }
}
