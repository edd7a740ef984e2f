//! Why a report or a comparison cannot be made.

use crate::text;
use nonet_records::FolderError;

/// Why a report or a comparison cannot be made. Names in its message are not escaped.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    /// A folder cannot be read.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// No selected strategy ran on a selected dataset.
    #[error("none of those strategies ran on any of those datasets")]
    NothingSelected,
    /// What was asked for cannot be done, for the reason given.
    #[error("{0}")]
    Invalid(String),
}

impl ReportError {
    /// The results have no `kind` of thing, such as a dataset, with this name.
    pub(crate) fn unknown<'a>(
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known = text::distinct_list(known).unwrap_or("none".to_owned());
        Self::Invalid(format!("the results have no {kind} named {name}; they have {known}"))
    }
}
