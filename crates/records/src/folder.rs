//! The one way to change a result folder: under its lock, and a whole file at a time.

use super::draft::Draft;
use super::lock::Lock;
use super::{FILES, PUZZLES, RUN, SUMMARY, puzzle_writer, run_file, summary_file};
use super::{FolderError, PuzzleRow, Run, SummaryRow};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// Enough of a file's start to tell whether nonet wrote it.
const START_BYTES: u64 = 1 << 20;

/// A result folder that nothing else in nonet can write to, until this is dropped.
#[derive(Debug)]
pub struct LockedFolder {
    path: PathBuf,
    lock: Option<Lock>,
    is_new: bool,
}

impl LockedFolder {
    /// Makes the folder if need be. If nothing is then written, it is removed again.
    pub fn open(path: &Path) -> Result<Self, FolderError> {
        let is_new = !path.exists();
        fs::create_dir_all(path).map_err(FolderError::io(path))?;
        Ok(Self { path: path.to_owned(), lock: Lock::take(path)?, is_new })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses a folder in which writing results would replace anything but results.
    pub fn refuse_foreign_files(&self) -> Result<(), FolderError> {
        for name in FILES {
            let file = self.path.join(name);
            if !is_result_or_nothing(&file, name).map_err(FolderError::io(&file))? {
                return Err(FolderError::Foreign { file });
            }
        }
        Ok(())
    }

    /// Removes the three files, and leaves any others.
    pub fn clear(&self) -> Result<(), FolderError> {
        FILES.into_iter().try_for_each(|name| self.remove(name))
    }

    /// Writes `run.json` anew.
    pub fn replace_run(&self, run: &Run) -> Result<(), FolderError> {
        self.draft(RUN, run_file::text(run))?.commit()
    }

    /// Writes `summary.csv` anew, once the puzzle rows that it counts are on the disk.
    pub fn replace_summary<'a>(
        &self,
        rows: impl IntoIterator<Item = &'a SummaryRow>,
    ) -> Result<(), FolderError> {
        self.with_puzzles_file(|file| file.sync_data())?;
        self.draft(SUMMARY, summary_file::text(&mut rows.into_iter()))?.commit()
    }

    /// Adds rows to `puzzles.csv`, as [`write_puzzle_row`](puzzle_writer::write_puzzle_row) spelled
    /// them.
    pub fn append_puzzles(&self, text: &[u8]) -> Result<(), FolderError> {
        self.with_puzzles_file(|mut file| file.write_all(text))
    }

    /// Starts a new `puzzles.csv`, with the `carried` columns after the usual ones.
    pub fn puzzles_draft(&self, carried: &[String]) -> Result<PuzzlesDraft, FolderError> {
        let draft = Draft::new(&self.path, PUZZLES, &puzzle_writer::header(carried))?;
        Ok(PuzzlesDraft { draft, carried_columns: carried.len(), text: Vec::new() })
    }

    /// Replaces all three files. A full disk shows before any of them is touched.
    pub fn replace_all(
        &self,
        run: &Run,
        summary: &[SummaryRow],
        puzzles: PuzzlesDraft,
    ) -> Result<(), FolderError> {
        // `run.json` comes last, since it is what says that the others are complete.
        let mut drafts = [
            puzzles.draft,
            self.draft(SUMMARY, summary_file::text(&mut summary.iter()))?,
            self.draft(RUN, run_file::text(run))?,
        ];
        drafts.iter_mut().try_for_each(Draft::sync)?;
        drafts.into_iter().try_for_each(Draft::commit)
    }

    fn with_puzzles_file(
        &self,
        act: impl FnOnce(File) -> io::Result<()>,
    ) -> Result<(), FolderError> {
        let path = self.path.join(PUZZLES);
        File::options().append(true).open(&path).and_then(act).map_err(FolderError::io(&path))
    }

    fn draft(&self, name: &str, text: io::Result<Vec<u8>>) -> Result<Draft, FolderError> {
        Draft::new(&self.path, name, &text.map_err(FolderError::io(&self.path.join(name)))?)
    }

    fn remove(&self, name: &str) -> Result<(), FolderError> {
        let file = self.path.join(name);
        match fs::remove_file(&file) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(FolderError::io(&file)(error)),
            _ => Ok(()),
        }
    }
}

impl Drop for LockedFolder {
    fn drop(&mut self) {
        self.lock = None;
        if self.is_new {
            // It fails if the folder holds anything.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// A new `puzzles.csv`, which is given its rows one at a time.
#[derive(Debug)]
pub struct PuzzlesDraft {
    draft: Draft,
    carried_columns: usize,
    text: Vec<u8>,
}

impl PuzzlesDraft {
    /// Adds a row.
    pub fn push(&mut self, row: &PuzzleRow) -> Result<(), FolderError> {
        self.text.clear();
        puzzle_writer::write_puzzle_row(&mut self.text, row, self.carried_columns);
        self.draft.write(&self.text)
    }

    /// Puts it in the place of the old file.
    pub fn commit(self) -> Result<(), FolderError> {
        self.draft.commit()
    }
}

/// Only the start is looked at, so that a damaged result can still be replaced.
fn is_result_or_nothing(file: &Path, name: &str) -> io::Result<bool> {
    match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        found if !found.as_ref().is_ok_and(fs::Metadata::is_file) => return found.map(|_| false),
        _ => {}
    }
    let mut start = Vec::new();
    File::open(file)?.take(START_BYTES).read_to_end(&mut start)?;
    let text = String::from_utf8_lossy(&start);
    let has_columns = |names: &[&str]| {
        let header = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
        names.iter().all(|name| header.split(',').any(|field| field.trim_matches('"') == *name))
    };
    let usual_start = match name {
        RUN => run_file::text(&Run::default())?,
        SUMMARY => summary_file::text(&mut [].iter())?,
        _ => puzzle_writer::header(&[]),
    };
    Ok(match name {
        // It is empty, or was cut short before anything of its own.
        _ if usual_start.starts_with(&start) => true,
        RUN => text.contains("\"format_version\"") && text.contains("\"nonet_version\""),
        SUMMARY => has_columns(&["dataset", "strategy", "threads", "attempted", "ns_per_puzzle"]),
        _ => has_columns(&["dataset", "index", "strategy", "threads", "clues", "status", "ns"]),
    })
}
