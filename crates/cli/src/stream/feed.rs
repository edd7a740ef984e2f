//! The serial part of a stream: opening the inputs in turn, and cutting them into pieces.

use crate::input::{Bytes, Source};
use crate::progress::Progress;
use crate::{interrupt, terminal};
use anyhow::{Result, ensure};
use nonet::formats::{Chunk, Columns, ReadOptions, Reader, Records};
use nonet::strategy::CancelFlag;
use nonet_escape::terminal::safe;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What all the pieces of one input share.
#[derive(Debug)]
pub(super) struct Origin<T> {
    /// Its place among the inputs, from 0.
    pub(super) index: usize,
    pub(super) name: String,
    /// What the stream has made of the input's columns.
    pub(super) about: T,
}

/// One thread's share of an input, and the memory that the thread reuses for it.
#[derive(Debug)]
pub(super) struct Piece<T> {
    origin: Option<Arc<Origin<T>>>,
    chunk: Chunk,
    records: Arc<Records>,
    /// Some records of a divided chunk. Otherwise the piece is all of `chunk`.
    share: Option<Share>,
}

#[derive(Debug)]
pub(super) struct Share {
    pub(super) records: Arc<Records>,
    pub(super) range: Range<usize>,
}

impl<T> Default for Piece<T> {
    fn default() -> Self {
        Self { origin: None, chunk: Chunk::default(), records: Arc::default(), share: None }
    }
}

impl<T> Piece<T> {
    /// Takes its records, parsed now if they are not yet.
    pub(super) fn open(&mut self) -> Option<(Arc<Origin<T>>, Share)> {
        let origin = self.origin.take()?;
        let share = self.share.take().unwrap_or_else(|| self.parse());
        if share.range.start == 0 {
            terminal::reader_warnings(&origin.name, &share.records);
        }
        Some((origin, share))
    }

    fn parse(&mut self) -> Share {
        if Arc::get_mut(&mut self.records).is_none() {
            self.records = Arc::default();
        }
        self.chunk.parse_into(Arc::make_mut(&mut self.records));
        Share { records: Arc::clone(&self.records), range: 0..self.records.len() }
    }
}

pub(super) struct Feed<'a, T> {
    sources: &'a [Source],
    options: ReadOptions,
    describe: Box<dyn FnMut(Columns) -> T + Send + 'a>,
    origin: Arc<Origin<T>>,
    reader: Reader<Counted>,
    /// What is left of a chunk that was too much for one thread.
    divided: Option<Share>,
    chunks_read: u64,
    threads: NonZeroUsize,
    estimate: Estimate<'a>,
    cancel: CancelFlag,
}

impl<'a, T> Feed<'a, T> {
    /// Starts on the first of `sources`, which is already open as `first`. `describe` is given
    /// the columns of each input in turn.
    pub(super) fn new(
        sources: &'a [Source],
        first: Bytes,
        options: ReadOptions,
        threads: NonZeroUsize,
        progress: &'a Progress,
        mut describe: impl FnMut(Columns) -> T + Send + 'a,
    ) -> Result<Self> {
        let total_bytes = sources.iter().map(Source::size).sum();
        let estimate = Estimate { progress, total_bytes, bytes: Arc::default(), records: 0 };
        let reader = estimate.reader(&sources[0], first, &options)?;
        let origin = Origin::new(0, &sources[0], describe(reader.columns()));
        Ok(Self {
            sources,
            options,
            describe: Box::new(describe),
            origin,
            reader,
            divided: None,
            chunks_read: 0,
            threads,
            estimate,
            cancel: interrupt::flag(),
        })
    }

    /// The input that is being read.
    pub(super) fn origin(&self) -> &Origin<T> {
        &self.origin
    }

    /// Makes `piece` the next `wanted` records at most, and returns how many it may hold.
    pub(super) fn next(&mut self, piece: &mut Piece<T>, wanted: usize) -> Result<Option<usize>> {
        ensure!(!self.cancel.is_cancelled(), "interrupted");
        piece.share = None;
        let Share { records, range } = match self.divided.take() {
            Some(rest) => rest,
            None => {
                if !self.read_chunk(&mut piece.chunk)? {
                    return Ok(None);
                }
                let size = piece.chunk.max_records();
                self.estimate.add(size);
                self.chunks_read += 1;
                if size <= wanted {
                    piece.origin = Some(Arc::clone(&self.origin));
                    return Ok(Some(size));
                }
                // Past the start only slow puzzles get here, so the serial parsing does not show.
                piece.parse()
            }
        };
        // The first chunk may be all there is. Its pieces shrink towards its end, in case the
        // slow puzzles come last.
        let sharers = if self.chunks_read == 1 { self.threads.get() } else { 1 };
        let size = wanted.min(range.len().div_ceil(sharers));
        let middle = range.start + size;
        if middle < range.end {
            self.divided = Some(Share { records: Arc::clone(&records), range: middle..range.end });
        }
        piece.origin = Some(Arc::clone(&self.origin));
        piece.share = Some(Share { records, range: range.start..middle });
        Ok(Some(size))
    }

    fn read_chunk(&mut self, chunk: &mut Chunk) -> Result<bool> {
        loop {
            let index = self.origin.index;
            if self.reader.read_chunk(chunk).map_err(|error| self.sources[index].locate(error))? {
                return Ok(true);
            }
            let Some(source) = self.sources.get(index + 1) else { return Ok(false) };
            self.reader = self.estimate.reader(source, source.open()?, &self.options)?;
            self.origin = Origin::new(index + 1, source, (self.describe)(self.reader.columns()));
        }
    }
}

impl<T> Origin<T> {
    fn new(index: usize, source: &Source, about: T) -> Arc<Self> {
        Arc::new(Self { index, name: safe(&source.name()).into_owned(), about })
    }
}

/// Scales the records read so far by the bytes still to come, to give the progress bar a total.
struct Estimate<'a> {
    progress: &'a Progress,
    total_bytes: Option<u64>,
    bytes: Arc<AtomicU64>,
    records: u64,
}

impl Estimate<'_> {
    fn reader(
        &self,
        source: &Source,
        bytes: Bytes,
        options: &ReadOptions,
    ) -> Result<Reader<Counted>> {
        let counted = Counted { bytes, count: Arc::clone(&self.bytes) };
        Reader::new(counted, options).map_err(|error| source.locate(error))
    }

    fn add(&mut self, records: usize) {
        self.records += records as u64;
        if let Some(total_bytes) = self.total_bytes {
            let scale = total_bytes as f64 / self.bytes.load(Relaxed).max(1) as f64;
            self.progress.set_total((self.records as f64 * scale) as u64);
        }
    }
}

struct Counted {
    bytes: Bytes,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Relaxed))
    }
}
