use super::FORMAT_VERSION;
use std::io;
use std::path::{Path, PathBuf};

/// Why a result folder cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// There is no `run.json`.
    #[error(
        "{folder} is not a result folder: it has no run.json; `nonet bench --out DIR` makes one"
    )]
    NotResults {
        /// Where it was looked for.
        folder: PathBuf,
    },
    /// A later release wrote the folder.
    #[error(
        "{folder} has result format {version}, but this nonet reads up to format \
         {FORMAT_VERSION}; upgrade nonet to open it"
    )]
    Newer {
        /// The result folder.
        folder: PathBuf,
        /// Its format version.
        version: u64,
    },
    /// A file cannot be parsed, or lacks rows.
    #[error("{file} is damaged: {cause}")]
    Damaged {
        /// The file.
        file: PathBuf,
        /// What is wrong with it, and where.
        cause: String,
    },
    /// Another benchmark or merge has locked the folder.
    #[error("another benchmark is writing to {folder}")]
    Busy {
        /// The result folder.
        folder: PathBuf,
    },
    /// A file has the name of a result file, but holds something else.
    #[error("{file} is not a benchmark result, so it is never replaced; choose another folder")]
    Foreign {
        /// The file.
        file: PathBuf,
    },
    /// The system refused to read or write.
    #[error("{path}: {cause}")]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
}

impl FolderError {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn damaged(file: &Path, cause: impl ToString) -> Self {
        Self::Damaged { file: file.to_owned(), cause: cause.to_string() }
    }
}
