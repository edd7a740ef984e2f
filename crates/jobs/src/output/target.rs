//! What writing to a path must do, so that a failure leaves any old file as it was.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// How a path is to be written.
#[derive(Debug)]
pub enum Target {
    /// It is a name for standard output.
    Stdout,
    /// It is a device, a pipe or a file that the shell has opened, which must be appended to.
    InPlace,
    /// This new, hidden file is to be written, and then renamed.
    Draft(File, Replacement),
}

/// A hidden file, and the name that it gets once it is complete. Dropping it removes the file.
#[derive(Debug)]
pub struct Replacement {
    /// The hidden file. [Persisting](TempPath::persist) it at `target` completes the replacement.
    pub temporary: TempPath,
    /// The path, with any symbolic links followed, so that those stay.
    pub target: PathBuf,
    /// Whether there is a file at `target`. The hidden one then has its permissions.
    pub has_old_file: bool,
}

impl Target {
    /// Looks at `path`, and lets `create` make a hidden file if it needs one.
    ///
    /// # Errors
    /// If the path is a read-only file, or no file can be made beside it.
    pub fn open(path: &Path, create: fn(&Path) -> io::Result<File>) -> io::Result<Self> {
        let mut target = path.to_owned();
        for _ in 0..MAX_LINKS {
            if names_a_descriptor(&target) {
                return Ok(if target.ends_with("1") { Self::Stdout } else { Self::InPlace });
            }
            let Ok(link) = fs::read_link(&target) else { break };
            target = folder_of(&target).join(link);
        }
        let permissions = match fs::metadata(&target) {
            Ok(old) if old.is_file() => {
                // Renaming would get round a file's being read-only.
                OpenOptions::new().append(true).open(&target)?;
                Some(old.permissions())
            }
            Ok(_) => return Ok(Self::InPlace),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let mut builder = tempfile::Builder::new();
        let (file, temporary) = builder
            .prefix(".nonet-")
            .suffix(".tmp")
            .make_in(folder_of(&target), create)?
            .into_parts();
        let has_old_file = permissions.is_some();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self::Draft(file, Replacement { temporary, target, has_old_file }))
    }
}

/// Whether `path` stands for a file that the shell opened for us, as `/dev/stdout` leads to.
/// Replacing that file would cut it off from the shell, and undo a `>>`.
fn names_a_descriptor(path: &Path) -> bool {
    let folder = folder_of(path);
    folder == Path::new("/dev/fd") || folder == Path::new("/proc/self/fd")
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
