//! Which format a file gets, and what that format may lose.

use nonet::formats::{Columns, Format, Losses, NoLink, Site};
use std::path::Path;

/// Endings of formats that nonet does not write. They are refused, since the file would get plain lines.
const FOREIGN_EXTENSIONS: [&str; 22] = [
    "arrow", "cnf", "dimacs", "docx", "feather", "gif", "h5", "jpeg", "jpg", "npz", "ods", "pdf",
    "pkl", "png", "pt", "sql", "tex", "webp", "xls", "xlsx", "xml", "yaml",
];

/// Endings of other compressors than gzip.
const FOREIGN_PACKINGS: [&str; 6] = ["7z", "bz2", "lz4", "xz", "zip", "zst"];

/// What a file of puzzles can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// Text, written a record at a time.
    Text(Format),
    /// A Parquet table, which has the columns that JSON would.
    Parquet,
    /// A NumPy array.
    Array,
    /// One picture of all the grids.
    Svg,
    /// An HTML page to print, with the solutions at the end.
    Booklet,
    /// A link a line, which opens the puzzle on a site.
    Link(Site),
}

impl FileFormat {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        let texts = Format::ALL.iter().copied().map(Self::Text);
        let documents = [Self::Parquet, Self::Svg, Self::Booklet, Self::Array];
        texts.chain(documents).chain(Site::ALL.map(Self::Link))
    }

    /// As in `--format`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text(format) => format.name(),
            Self::Parquet => "parquet",
            Self::Array => "npy",
            Self::Svg => "svg",
            Self::Booklet => "html",
            Self::Link(site) => site.name(),
        }
    }

    /// Whether it keeps a puzzle's solution for the player, though it is no table.
    pub fn keeps_solution(self) -> bool {
        self == Self::Booklet || matches!(self, Self::Link(site) if site.has_extras())
    }

    /// The format of any text that goes with it.
    pub fn text(self) -> Format {
        match self {
            Self::Text(format) => format,
            Self::Parquet => Format::Json,
            _ => Format::Line,
        }
    }
}

impl std::str::FromStr for FileFormat {
    type Err = OutputError;

    fn from_str(name: &str) -> Result<Self, OutputError> {
        let found = Self::all().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| OutputError::UnknownFormat(name.to_owned()))
    }
}

/// Why a file cannot be written as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum OutputError {
    #[error(
        "{0:?} is not a format; the formats are {names}",
        names = FileFormat::all().map(FileFormat::name).collect::<Vec<_>>().join(", ")
    )]
    UnknownFormat(String),
    #[error(
        "nonet writes no puzzles as .{0} files; use .txt, .csv, .jsonl, .parquet, .npy, .svg, or .html, which a browser prints"
    )]
    ForeignExtension(String),
    #[error("nonet writes no .{0} files; a name that ends in .gz gets gzip")]
    ForeignPacking(String),
    #[error("nonet was built without its cargo feature `parquet`")]
    NoParquet,
    #[error("the {format} format would lose {losses}; use json, which keeps every rule")]
    WouldLose { format: &'static str, losses: Losses },
    #[error(
        "the table's header has no column for {0}, which a piped puzzle brought after it was \
         written; use json, or name the input's file"
    )]
    LateRules(Losses),
    #[error(transparent)]
    NoLink(NoLink),
}

/// What a file's name says about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileName {
    /// In lower case, and without any `.gz`.
    pub extension: Option<String>,
    /// Whether it is to be packed with gzip.
    pub is_packed: bool,
}

impl FileName {
    /// Reads the endings of `path`.
    ///
    /// # Errors
    /// If it promises another compression than gzip.
    pub fn of(path: &Path) -> Result<Self, OutputError> {
        let ending = |path: &Path| Some(path.extension()?.to_str()?.to_lowercase());
        let (extension, is_packed) = match ending(path).as_deref() {
            Some("gz" | "gzip") => (path.file_stem().and_then(|stem| ending(stem.as_ref())), true),
            Some("svgz") => (Some("svg".to_owned()), true),
            Some(other) if FOREIGN_PACKINGS.contains(&other) => {
                return Err(OutputError::ForeignPacking(other.to_owned()));
            }
            _ => (ending(path), false),
        };
        Ok(Self { extension, is_packed })
    }

    /// The format that the name stands for, if any does.
    ///
    /// # Errors
    /// If nonet cannot write that format.
    pub fn format(&self) -> Result<Option<FileFormat>, OutputError> {
        Ok(Some(match self.extension.as_deref().unwrap_or_default() {
            "csv" => FileFormat::Text(Format::Csv),
            "tsv" => FileFormat::Text(Format::Tsv),
            "json" | "jsonl" | "ndjson" => FileFormat::Text(Format::Json),
            "parquet" | "pq" => FileFormat::Parquet,
            "npy" => FileFormat::Array,
            "svg" => FileFormat::Svg,
            "html" | "htm" => FileFormat::Booklet,
            other if FOREIGN_EXTENSIONS.contains(&other) => {
                return Err(OutputError::ForeignExtension(other.to_owned()));
            }
            _ => return Ok(None),
        }))
    }
}

/// The format of one output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormatChoice {
    /// What is written.
    pub format: FileFormat,
    /// Whether the user asked for it by name, and so accepts that it has no room for rules.
    pub is_given: bool,
}

impl FormatChoice {
    /// The `given` format, or else the one that the file's `name` stands for, or else `auto`.
    ///
    /// # Errors
    /// If it is left to the name, and nonet cannot write that format.
    pub fn new(given: Option<FileFormat>, name: &FileName) -> Result<Self, OutputError> {
        let format = if given.is_some() { given } else { name.format()? };
        if format == Some(FileFormat::Parquet) && !cfg!(feature = "parquet") {
            return Err(OutputError::NoParquet);
        }
        Ok(Self {
            format: format.unwrap_or(FileFormat::Text(Format::Auto)),
            is_given: given.is_some(),
        })
    }

    /// The format for a copy of an input. Where neither the user nor the file's name has picked one, it is
    /// a table if the `input` has columns.
    #[must_use]
    pub fn with_room_for(self, input: &Columns) -> Self {
        let has_columns = input.names() != Columns::default().names();
        if !has_columns || self.is_given || self.format != FileFormat::Text(Format::Auto) {
            return self;
        }
        let table = if input.has_tabs() { Format::Tsv } else { Format::Csv };
        Self { format: FileFormat::Text(table), ..self }
    }

    /// Refuses to write a puzzle that would read back as another, unless that is what the user chose.
    pub(super) fn allow(self, losses: Losses) -> Result<(), OutputError> {
        let (losses, text) = (losses.rules(), self.format.text());
        if losses.is_empty() || self.is_given && !text.is_table() {
            Ok(())
        } else if text.has_header() && !losses.contains(Losses::MARKS) {
            Err(OutputError::LateRules(losses))
        } else {
            Err(OutputError::WouldLose { format: self.format.name(), losses })
        }
    }

    /// What to tell the user of the `losses` that were allowed, and of the `columns` among them.
    pub(super) fn warnings(self, losses: Losses, columns: &[String]) -> Vec<String> {
        let name = match self.format {
            FileFormat::Text(Format::Auto) => Format::Line.name(),
            format => format.name(),
        };
        let losses = losses.without(Losses::COLUMNS);
        let rules = (!losses.is_empty()).then(|| format!("the {name} format loses {losses}"));
        let columns = (!columns.is_empty()).then(|| {
            let advice = match self.format.text().has_header() {
                true => "the header was written before they came, and json keeps them",
                false => "csv and json keep them",
            };
            format!("the {name} format loses the columns {}; {advice}", columns.join(", "))
        });
        rules.into_iter().chain(columns).collect()
    }
}
