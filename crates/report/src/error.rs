//! Why a report or a comparison cannot be made.

use crate::group::distinct;
use crate::histograms::MOST_CATEGORIES;
use crate::text;
use nonet_records::FolderError;

/// Why a report or a comparison cannot be made. Names in its message are not escaped.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    /// A folder cannot be read.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// A folder's `puzzles.csv` is damaged, though the rest can be read.
    #[error("{cause}; the tables can still be had by removing that file")]
    DamagedPuzzles {
        /// The file, and what is wrong with it.
        cause: FolderError,
    },
    /// No selected strategy ran on a selected dataset.
    #[error("none of those strategies ran on any of those datasets")]
    NothingSelected,
    /// A carried column cannot be charted.
    #[error(
        "a chart against {column} needs numbers or at most {MOST_CATEGORIES} different words in \
         it, and a strategy that was timed one puzzle at a time"
    )]
    Undrawable {
        /// The column's name.
        column: String,
    },
    /// The results have nothing of this name.
    #[error("the results have no {kind} named {name}; they have {}", list_or_none(known))]
    UnknownName {
        /// What was looked for, such as `dataset`.
        kind: &'static str,
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// One solver or folder was given where two different ones are needed.
    #[error("{name} is given twice")]
    Repeated {
        /// The solver or folder.
        name: String,
    },
}

impl ReportError {
    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known = distinct(known).into_iter().map(str::to_owned).collect();
        Self::UnknownName { kind, name: name.to_owned(), known }
    }
}

fn list_or_none(names: &[String]) -> String {
    if names.is_empty() { "none".to_owned() } else { text::list(names) }
}
