//! Reading `puzzles.csv` a row at a time.

use super::completeness::check_last_byte;
use super::text_field::unguarded;
use super::{FolderError, Masking, Name, PUZZLES, PuzzleRow, Run, Status};
use csv::StringRecord;
use serde::Deserialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};

/// The rows of a folder's `puzzles.csv`, read as they are asked for. It ends after an error.
///
/// ```
/// use nonet_records::{PuzzleRows, Results};
///
/// # let folder = tempfile::tempdir()?;
/// # Results::default().write(&folder)?;
/// let results = Results::read_summary(&folder)?;
/// let mut slowest = None;
/// for row in PuzzleRows::open(&folder, &results.run)? {
///     slowest = slowest.max(row?.ns);
/// }
/// # assert_eq!(slowest, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PuzzleRows {
    path: PathBuf,
    /// `None` once there is nothing more to read.
    reader: Option<csv::Reader<Take<File>>>,
    header: StringRecord,
    /// Where each carried column is, unless someone has removed it.
    carried: Vec<Option<usize>>,
    /// Where the side is. An older file has none, but may carry a column of that name.
    side: Option<usize>,
    record: StringRecord,
    /// The last row's dataset and strategy, as saved and as masked. The next nearly always shares
    /// them.
    names: [(String, Name); 2],
    masking: Masking,
}

/// Where a row starts in the file.
#[derive(Clone, Debug)]
pub struct RowPosition(csv::Position);

/// A [`PuzzleRow`] that borrows its text.
#[derive(Deserialize)]
struct Fields<'a> {
    dataset: &'a str,
    index: u64,
    line: Option<u64>,
    strategy: &'a str,
    threads: usize,
    clues: usize,
    status: Status,
    solutions: Option<u64>,
    ns: Option<u64>,
    guesses: Option<u64>,
    backtracks: Option<u64>,
    #[serde(default)]
    note: &'a str,
}

impl PuzzleRows {
    /// Opens the file that belongs to `run`. A run that is not [complete](Run::complete) gives the
    /// rows that it had saved.
    ///
    /// # Errors
    /// If the file of a complete run is missing, empty, or cut short inside a row.
    pub fn open(folder: impl AsRef<Path>, run: &Run) -> Result<Self, FolderError> {
        Self::open_file(folder.as_ref().join(PUZZLES), run)
    }

    fn open_file(path: PathBuf, run: &Run) -> Result<Self, FolderError> {
        let whole_rows = open_whole_rows(&path, run)?;
        let mut reader = whole_rows.map(csv::Reader::from_reader);
        let header = reader.as_mut().map(|reader| reader.headers().cloned()).transpose();
        let header = header.map_err(|cause| error(&path, cause))?.unwrap_or_default();
        let places =
            |name| header.iter().enumerate().filter(move |(_, other)| unguarded(other) == name);
        let place = |name| places(name).last().map(|(place, _)| place);
        let carried: Vec<_> = run.carried_columns.iter().map(|name| place(name.as_str())).collect();
        let side =
            places("grid_side").map(|(place, _)| place).find(|&at| !carried.contains(&Some(at)));
        let (record, names) = Default::default();
        Ok(Self {
            path,
            reader,
            header,
            carried,
            side,
            record,
            names,
            masking: run.masking.clone(),
        })
    }

    /// Where the row that was read last starts.
    pub fn last_position(&self) -> RowPosition {
        RowPosition(self.record.position().cloned().unwrap_or_else(csv::Position::new))
    }

    /// Goes back to a row that was read before, as merging does.
    pub fn seek(&mut self, position: &RowPosition) -> Result<(), FolderError> {
        let sought = self.reader.as_mut().map(|reader| reader.seek(position.0.clone()));
        sought.unwrap_or(Ok(())).map_err(|cause| error(&self.path, cause))
    }

    fn read(&mut self) -> csv::Result<Option<PuzzleRow>> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        if !reader.read_record(&mut self.record)? {
            return Ok(None);
        }
        let fields: Fields<'_> = self.record.deserialize(Some(&self.header))?;
        for (last, text) in self.names.iter_mut().zip([fields.dataset, fields.strategy]) {
            if last.0 != text {
                *last = (text.to_owned(), self.masking.name(unguarded(text)));
            }
        }
        let [dataset, strategy] = self.names.each_ref().map(|(_, masked)| masked.clone());
        let text = |place: &Option<usize>| place.and_then(|place| self.record.get(place));
        let carried = self.carried.iter().map(|place| unguarded(text(place).unwrap_or_default()));
        Ok(Some(PuzzleRow {
            dataset,
            index: fields.index,
            line: fields.line,
            strategy,
            threads: fields.threads,
            clues: fields.clues,
            status: fields.status,
            solutions: fields.solutions,
            ns: fields.ns,
            guesses: fields.guesses,
            backtracks: fields.backtracks,
            note: self.masking.note(unguarded(fields.note)),
            grid_side: text(&self.side).and_then(|side| side.parse().ok()),
            carried: carried.map(str::to_owned).collect(),
        }))
    }
}

impl Iterator for PuzzleRows {
    type Item = Result<PuzzleRow, FolderError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read().inspect_err(|_| self.reader = None);
        read.map_err(|cause| error(&self.path, cause)).transpose()
    }
}

fn error(path: &Path, cause: csv::Error) -> FolderError {
    match cause.is_io_error() {
        true => FolderError::io(path)(cause.into()),
        false => FolderError::damaged(path, cause),
    }
}

/// An unfinished run may have been killed before it made the file, or in the middle of a row.
fn open_whole_rows(path: &Path, run: &Run) -> Result<Option<Take<File>>, FolderError> {
    let mut file = match File::open(path) {
        Err(cause) if !run.complete && cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened.map_err(FolderError::io(path))?,
    };
    let length = if run.complete {
        let (length, last) = length_and_last_byte(&mut file).map_err(FolderError::io(path))?;
        check_last_byte(path, last).map(|()| length)?
    } else {
        length_of_whole_rows(&file).map_err(FolderError::io(path))?
    };
    file.rewind().map_err(FolderError::io(path))?;
    Ok(Some(file.take(length)))
}

fn length_and_last_byte(file: &mut File) -> io::Result<(u64, Option<u8>)> {
    let (length, mut last) = (file.metadata()?.len(), [0]);
    file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
    Ok((length, (file.read(&mut last)? == 1).then_some(last[0])))
}

/// Up to the last line end that is not inside quotes.
fn length_of_whole_rows(file: &File) -> io::Result<u64> {
    let (mut file, mut line) = (BufReader::new(file), Vec::new());
    let (mut whole, mut read, mut quoted) = (0, 0, false);
    while file.read_until(b'\n', &mut line)? > 0 {
        read += line.len() as u64;
        quoted ^= line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        if line.ends_with(b"\n") && !quoted {
            whole = read;
        }
        line.clear();
    }
    Ok(whole)
}
