//! Reading and writing `run.json`.

use super::{FORMAT_VERSION, FolderError, RUN, Run};
use serde::Deserialize;
use std::path::Path;
use std::{fs, io};

impl Run {
    /// Reads a folder's `run.json` alone.
    ///
    /// # Errors
    /// As for [`Results::read`](super::Results::read).
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, FolderError> {
        Self::read_in(folder.as_ref())
    }

    /// It is not generic, so that its large parser is compiled once and not in each caller's crate.
    fn read_in(folder: &Path) -> Result<Self, FolderError> {
        /// The one key that every format will have.
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }

        let file = folder.join(RUN);
        let text = fs::read(&file).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                FolderError::NotResults { folder: folder.to_owned() }
            }
            _ => FolderError::io(&file)(cause),
        })?;
        let damaged = |cause| FolderError::damaged(&file, cause);
        let Versioned { format_version } = serde_json::from_slice(&text).map_err(damaged)?;
        if format_version > FORMAT_VERSION {
            return Err(FolderError::Newer { folder: folder.to_owned(), version: format_version });
        }
        let mut run: Self = serde_json::from_slice(&text).map_err(damaged)?;
        run.masking = run.mask();
        Ok(run)
    }
}

pub(crate) fn text(run: &Run) -> io::Result<Vec<u8>> {
    let mut text = serde_json::to_vec_pretty(run)?;
    text.push(b'\n');
    Ok(text)
}
