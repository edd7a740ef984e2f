use crate::parallel::ThreadError;
use crate::records::FolderError;
use std::path::PathBuf;

/// Why a benchmark or merge could not run. What goes wrong with a strategy is a row, never an
/// error.
#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    /// What was asked for cannot be done, for the reason given.
    #[error("{0}")]
    Invalid(String),
    /// The threads could not start.
    #[error(transparent)]
    Threads(#[from] ThreadError),
    /// The folder holds results, and was to be [refused](super::IfExists::Refuse) if so.
    #[error("{folder} already holds results")]
    Exists {
        /// The result folder.
        folder: PathBuf,
    },
    /// The run to resume has other puzzles, strategies or options, or another build.
    #[error("cannot resume {folder}, which is a different run: {difference}")]
    DifferentRun {
        /// The result folder.
        folder: PathBuf,
        /// The first difference, in words.
        difference: String,
    },
    /// The folder could not be read or written.
    #[error(transparent)]
    Folder(#[from] FolderError),
}
