use std::path::{Path, PathBuf};
use std::{fs, io};

/// The files in `folder` and below, in order of their names, which every shard must agree on.
/// `skips` is given the folder and the lower-case name of each entry.
pub(crate) fn files(
    folder: &Path,
    skips: &dyn Fn(&Path, &str) -> bool,
) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries {
        if skips(folder, &entry.file_name().to_string_lossy().to_ascii_lowercase()) {
            continue;
        }
        // A link to a folder is not followed, since it could lead in a circle.
        if entry.file_type()?.is_dir() {
            found.extend(files(&entry.path(), skips)?);
        } else if !entry.path().is_dir() {
            found.push(entry.path());
        }
    }
    Ok(found)
}
