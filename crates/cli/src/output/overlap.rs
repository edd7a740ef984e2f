//! Refuses outputs that would overwrite each other, or a benchmark's results.
//!
//! One file has many names: `d/../x`, a symbolic or hard link, or standard output redirected to
//! it. So files are compared by identity, and never by name alone.

use super::file::{Output, regular_file};
use anyhow::{Result, bail, ensure};
use nonet::runner::records::Run;
use nonet_jobs::output::folder_of;
use std::path::Path;

pub(crate) const RESULT_FILES: [&str; 3] = ["run.json", "summary.csv", "puzzles.csv"];

/// Refuses two outputs that go to one file. Call it before writing to any of them.
pub(crate) fn ensure_distinct<'a>(outputs: impl IntoIterator<Item = &'a Output>) -> Result<()> {
    let outputs: Vec<&Output> = outputs.into_iter().collect();
    for (at, output) in outputs.iter().enumerate() {
        if let Some(other) = outputs[..at].iter().find(|other| other.shares_file_with(output)) {
            let (name, other) = (output.name(), other.name());
            let alias = if name == other { String::new() } else { format!(", which is {name}") };
            bail!("two outputs go to {other}{alias}; give each its own file");
        }
    }
    Ok(())
}

impl Output {
    /// Refuses to write to a file of the result folder `folder`.
    pub(crate) fn ensure_spares_results(&self, folder: &Path) -> Result<()> {
        ensure!(
            !self.writes_results_in(folder),
            "{} holds the results in {}; write to another file",
            self.name,
            folder.display()
        );
        Ok(())
    }

    /// Refuses to replace a file of a benchmark that is running, or waiting to be resumed.
    pub(super) fn ensure_spares_unfinished_run(&self) -> Result<()> {
        let Some(folder) = self.target().map(folder_of) else { return Ok(()) };
        ensure!(
            !(self.writes_results_in(folder) && Run::read(folder).is_ok_and(|run| !run.complete)),
            "{} holds the results of an unfinished benchmark; write to another file",
            self.name
        );
        Ok(())
    }

    fn writes_results_in(&self, folder: &Path) -> bool {
        RESULT_FILES.iter().any(|name| self.writes_to(&folder.join(name)))
    }

    /// Devices and pipes may be shared, since nothing in them is overwritten.
    fn shares_file_with(&self, other: &Self) -> bool {
        match other.target() {
            Some(target) => self.writes_to(target),
            None if self.is_stdout() && other.is_stdout() => true,
            None => self.existing_file().is_some_and(|own| Some(own) == other.existing_file()),
        }
    }

    /// Whether it writes to the file at `path`, which need not exist yet.
    fn writes_to(&self, path: &Path) -> bool {
        if let Some(file) = regular_file(path) {
            return self.existing_file() == Some(file);
        }
        let Some(replacement) = &self.replacement else { return false };
        let (Some(own), Some(name), Some(temporary)) =
            (replacement.target.file_name(), path.file_name(), replacement.temporary.file_name())
        else {
            return false;
        };
        // Our temporary file shows whether the folder is ours. In capitals, it also shows whether
        // the file system ignores case, as is usual on macOS and Windows.
        let folder = folder_of(path);
        if own == name {
            folder.join(temporary).exists()
        } else {
            own.eq_ignore_ascii_case(name) && folder.join(temporary.to_ascii_uppercase()).exists()
        }
    }
}
