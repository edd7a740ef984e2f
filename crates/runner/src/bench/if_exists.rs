use super::error::BenchError;
use crate::records::Results;
use crate::records::writing::LockedFolder;
use std::path::Path;

/// What to do if the folder already holds results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum IfExists {
    /// Stop with an error.
    #[default]
    Refuse,
    /// Replace the three files, and leave any others. A file that only has a result's name is
    /// never replaced.
    Overwrite,
    /// Finish that run, which must have the same datasets, strategies and options.
    Resume,
}

impl IfExists {
    /// Tries `folder` ahead of a run, so that no time goes on preparing one that it would refuse.
    ///
    /// # Errors
    /// If the folder is in use, or holds files that may not be replaced.
    pub fn check(self, folder: &Path) -> Result<(), BenchError> {
        if folder.exists() { self.claim(folder).map(drop) } else { Ok(()) }
    }

    /// Locks `folder` for writing, unless what it holds forbids that.
    pub(super) fn claim(self, folder: &Path) -> Result<LockedFolder, BenchError> {
        let locked = LockedFolder::open(folder)?;
        locked.refuse_foreign_files()?;
        if self == Self::Refuse && Results::exist_in(folder) {
            return Err(BenchError::Exists { folder: folder.to_owned() });
        }
        Ok(locked)
    }
}
