//! Opens files in turn, and cuts them into pieces that the threads parse.

use super::piece::{Content, Piece, Source};
use crate::{Input, Share};
use anyhow::{Result, anyhow};
use nonet::formats::{Chunk, Columns, ReadError, ReadOptions, Reader, Records};
use nonet::strategy::CancelFlag;
use std::fmt::{self, Debug};
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An open file.
pub type Bytes = Box<dyn Read + Send>;

/// Anything that holds puzzles as bytes, such as a file, a pipe or a string.
pub trait File: Debug + Sync {
    /// The `FILE` of `FILE:LINE: cause`.
    fn name(&self) -> String;

    /// Its length in bytes. `None` for a stream, which can be opened only once.
    fn size(&self) -> Option<u64>;

    /// Starts to read it.
    ///
    /// # Errors
    /// If it cannot be opened.
    fn open(&self) -> Result<Bytes>;

    /// Its path, if it is [part of a table](ReadOptions::partition) that fills a folder.
    fn partition(&self) -> Option<String> {
        None
    }

    /// Puts `FILE:LINE:` before an error in reading it.
    fn locate(&self, error: ReadError) -> anyhow::Error {
        anyhow!(error.located(&self.name()))
    }
}

/// A [`Source`] of the puzzles in some files.
pub struct Files<'a> {
    files: Vec<&'a dyn File>,
    options: ReadOptions,
    input: Arc<Input>,
    /// Of the same type as every other reader here, so that its generic code is compiled once.
    reader: Reader<Bytes>,
    /// What is left of a chunk that was too much for one thread.
    divided: Option<Share>,
    chunks_read: u64,
    records_read: u64,
    bytes_read: Arc<AtomicU64>,
    total_bytes: Option<u64>,
}

impl<'a> Files<'a> {
    /// Starts on the first of `files`, which the caller has opened as `first`.
    ///
    /// # Errors
    /// If that holds no puzzles.
    ///
    /// # Panics
    /// If there is no file.
    pub fn new(files: &'a [impl File], first: Bytes, options: ReadOptions) -> Result<Self> {
        let (files, bytes_read) =
            (Vec::from_iter(files.iter().map(|file| file as _)), Arc::default());
        let (reader, input) = start(&files, 0, 0, first, &options, &bytes_read)?;
        Ok(Self {
            total_bytes: files.iter().map(|file| file.size()).sum(),
            files,
            options,
            input,
            reader,
            divided: None,
            chunks_read: 0,
            records_read: 0,
            bytes_read,
        })
    }

    /// The file that is being read.
    pub fn input(&self) -> &Input {
        &self.input
    }

    pub(crate) fn count(&self) -> usize {
        self.files.len()
    }

    /// The columns that the records of all the files need. It reads through each but the streams. An
    /// error is passed over, since it is reported in its place when the records are read again.
    pub(crate) fn all_columns(&self, cancel: &CancelFlag) -> Columns {
        let columns_of = |file: &&dyn File| {
            file.size()?;
            let options = self.options.clone().partition(file.partition());
            let mut reader = Reader::new(file.open().ok()?, &options).ok()?;
            let (mut columns, mut chunk, mut records) =
                (reader.columns(), Chunk::new(), Records::new());
            while !cancel.is_cancelled() && reader.read_chunk(&mut chunk).unwrap_or(false) {
                columns =
                    chunk.new_columns().cloned().into_iter().fold(columns, Columns::with_input);
                chunk.parse_into(&mut records);
                columns = columns.with_records(&records);
            }
            Some(columns)
        };
        self.files
            .iter()
            .filter_map(columns_of)
            .fold(self.input.columns.clone(), Columns::with_input)
    }

    fn read_chunk(&mut self, chunk: &mut Chunk) -> Result<bool> {
        loop {
            let Input { index, file: at, .. } = *self.input;
            if self.reader.read_chunk(chunk).map_err(|error| self.files[at].locate(error))? {
                if let Some(next) = self.input.next_member(chunk, self.reader.member()) {
                    self.input = next;
                }
                self.chunks_read += 1;
                self.records_read += chunk.max_records() as u64;
                return Ok(true);
            }
            let Some(file) = self.files.get(at + 1) else { return Ok(false) };
            (self.reader, self.input) = start(
                &self.files,
                index + 1,
                at + 1,
                file.open()?,
                &self.options,
                &self.bytes_read,
            )?;
        }
    }
}

fn start(
    files: &[&dyn File],
    index: usize,
    at: usize,
    bytes: Bytes,
    options: &ReadOptions,
    count: &Arc<AtomicU64>,
) -> Result<(Reader<Bytes>, Arc<Input>)> {
    let (file, counted) = (files[at], Counted { bytes, count: Arc::clone(count) });
    let options = options.clone().partition(file.partition());
    let reader =
        Reader::new(Box::new(counted) as Bytes, &options).map_err(|error| file.locate(error))?;
    let input = Input { index, file: at, ..Input::new(&file.name(), &reader) };
    Ok((reader, Arc::new(input)))
}

impl Source<'_> for Files<'_> {
    fn next(
        &mut self,
        piece: &mut Piece<'_>,
        wanted: usize,
        threads: NonZeroUsize,
    ) -> Result<Option<usize>> {
        let mut share = match self.divided.take() {
            Some(rest) => rest,
            None if !self.read_chunk(&mut piece.chunk)? => return Ok(None),
            None if piece.chunk.max_records() <= wanted => {
                piece.content = Some(Content::Chunk(Arc::clone(&self.input)));
                return Ok(Some(piece.chunk.max_records()));
            }
            // The chunk is too much for one thread, so it is parsed here and then divided. After the first
            // few chunks that happens only if the puzzles are slow, and parsing then takes no time beside them.
            None => piece.parse(Arc::clone(&self.input)),
        };
        // The first chunk may be all there is. Its pieces shrink towards its end, in case the
        // slow puzzles come last.
        let sharers = if self.chunks_read == 1 { threads.get() } else { 1 };
        let size = wanted.min(share.range.len().div_ceil(sharers));
        let rest = share.range.start + size..share.range.end;
        share.range.end = rest.start;
        self.divided = (!rest.is_empty()).then(|| Share { range: rest, ..share.clone() });
        piece.content = Some(Content::Parsed(share));
        Ok(Some(size))
    }

    /// The records so far, scaled by the bytes that are still to come.
    fn total(&self) -> Option<u64> {
        // A container is read whole before its first record, so its bytes show no progress.
        let total_bytes = self.total_bytes.filter(|_| !self.reader.is_container())?;
        let scale = total_bytes as f64 / self.bytes_read.load(Relaxed).max(1) as f64;
        (self.records_read > 0).then_some((self.records_read as f64 * scale) as u64)
    }
}

/// Counts the bytes as the file has them, before any unpacking.
struct Counted {
    bytes: Bytes,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Relaxed))
    }
}

impl Debug for Files<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").field("files", &self.files).finish_non_exhaustive()
    }
}
