//! The lock on a result folder. It is taken on a file, since NFS does not share the lock of a
//! directory between machines.

use super::FolderError;
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

const LOCK_FILE: &str = ".nonet-lock";

/// Dropping it removes the file. One that a kill leaves behind is not locked, and does no harm.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// `None` if the file cannot be made, as in a read-only folder, where a finished run can still
    /// be read. On a file system that has no locks, it keeps nobody out.
    pub(crate) fn take(folder: &Path) -> Result<Option<Self>, FolderError> {
        let path = folder.join(LOCK_FILE);
        // NFS locks only a file that is open for writing, but another user's may not allow that.
        let file = File::options().read(true).append(true).create(true).open(&path);
        let Ok(file) = file.or_else(|_| File::open(&path)) else { return Ok(None) };
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // A writer that was just finishing may have removed the file, whose lock then guards
        // nothing.
        let own = file.try_clone().and_then(Handle::from_file);
        if is_held || own.ok() != Handle::from_path(&path).ok() {
            return Err(FolderError::Busy { folder: folder.to_owned() });
        }
        Ok(Some(Self { path, file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing the file is not enough while a child that another thread is starting has a copy.
        let _ = self.file.unlock();
    }
}
