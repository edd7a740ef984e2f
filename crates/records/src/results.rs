use super::{
    FILES, FolderError, LockedFolder, PuzzleRow, PuzzleRows, Run, SummaryRow, summary_file,
};
use std::path::Path;

/// Everything in a result folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// `run.json`.
    pub run: Run,
    /// `summary.csv`.
    pub summary: Vec<SummaryRow>,
    /// `puzzles.csv`.
    pub puzzles: Vec<PuzzleRow>,
}

impl Results {
    /// Reads a folder. Columns and keys that this release does not know are ignored.
    ///
    /// A run that is not [complete](Run::complete) gives the rows that it had saved.
    ///
    /// # Errors
    /// If a file is missing or damaged, or the format is newer than
    /// [`FORMAT_VERSION`](super::FORMAT_VERSION).
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, FolderError> {
        let mut results = Self::read_summary(&folder)?;
        results.puzzles = PuzzleRows::open(&folder, &results.run)?.collect::<Result<_, _>>()?;
        results.check_puzzle_count(folder.as_ref(), results.puzzles.len() as u64)?;
        Ok(results)
    }

    /// Like [`read`](Self::read), but leaves out the puzzle rows, of which there may be millions.
    /// [`PuzzleRows`] reads those one at a time.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_summary(folder: impl AsRef<Path>) -> Result<Self, FolderError> {
        let run = Run::read(&folder)?;
        let summary = summary_file::read(folder.as_ref(), &run)?;
        Ok(Self { run, summary, puzzles: Vec::new() })
    }

    /// Whether `folder` holds any of the three files, so that writing there would replace it.
    pub fn exist_in(folder: impl AsRef<Path>) -> bool {
        FILES.iter().any(|name| folder.as_ref().join(name).exists())
    }

    /// Writes the three files, making the folder if need be. They replace older files only once
    /// all are whole.
    ///
    /// # Errors
    /// If a file cannot be written, or a benchmark is writing to the folder.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), FolderError> {
        let folder = LockedFolder::open(folder.as_ref())?;
        let mut puzzles = folder.puzzles_draft(&self.run.carried_columns)?;
        self.puzzles.iter().try_for_each(|row| puzzles.push(row))?;
        folder.replace_all(&self.run, &self.summary, puzzles)
    }

    /// The bytes of `summary.csv`, for a program that has no folder to write to.
    ///
    /// # Errors
    /// If a row cannot be written as CSV.
    pub fn summary_csv(&self) -> std::io::Result<Vec<u8>> {
        summary_file::text(&mut self.summary.iter())
    }
}
