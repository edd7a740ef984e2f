use super::FolderError;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that is written under a hidden name, and replaces the real one only once it is whole.
#[derive(Debug)]
pub(crate) struct Draft {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
}

impl Draft {
    /// The hidden name is fixed, so that a draft left by a kill is removed by the next one.
    pub(crate) fn new(folder: &Path, name: &str, text: &[u8]) -> Result<Self, FolderError> {
        let (path, hidden) = (folder.join(name), format!(".nonet-{name}.part"));
        // Opening an old draft instead would write through it, if it were a link.
        let _ = fs::remove_file(folder.join(&hidden));
        let mut builder = tempfile::Builder::new();
        let file = builder.prefix(&hidden).rand_bytes(0).make_in(folder, |at| File::create_new(at));
        let file = BufWriter::with_capacity(1 << 16, file.map_err(FolderError::io(&path))?);
        let mut draft = Self { path, file };
        draft.write(text).map(|()| draft)
    }

    pub(crate) fn write(&mut self, text: &[u8]) -> Result<(), FolderError> {
        self.file.write_all(text).map_err(FolderError::io(&self.path))
    }

    /// Waits until it is on the disk.
    pub(crate) fn sync(&mut self) -> Result<(), FolderError> {
        let synced = self.file.flush().and_then(|()| self.file.get_ref().as_file().sync_all());
        synced.map_err(FolderError::io(&self.path))
    }

    /// Without the first sync, a power cut could leave the real name on an empty file. Without the
    /// second, it could undo this rename and keep a later one that relies on it.
    pub(crate) fn commit(mut self) -> Result<(), FolderError> {
        self.sync()?;
        let (file, _) = self.file.into_parts();
        file.persist(&self.path).map_err(|failure| FolderError::io(&self.path)(failure.error))?;
        // Windows and some network file systems cannot sync a folder.
        let _ = File::open(self.path.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}
