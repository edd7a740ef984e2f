//! Reading. Each [`format`] detects and parses its own files, with the helpers beside it, and puts
//! the records into a [`Sink`]. [`diagnose`] words the message when a record fails.
//!
//! No format looks at how much of the input has arrived. Each goes through the text in order, so the
//! same bytes give the same records however they are delivered. The one exception is a rule or a
//! solution on a line after its puzzle. If a pipe stalls between the two, the puzzle has been handed
//! on, and that line gets a message.

mod array_shape;
mod cells;
mod chunk;
pub(crate) mod csv;
mod diagnose;
mod doubt;
pub(crate) mod format;
mod keys;
mod kind;
mod layouts;
mod limits;
mod names;
mod node;
mod rules;
mod shapes;
mod single;
mod sink;
mod source;
mod spelling;
pub(crate) mod text;
mod thresholds;

pub use array_shape::{ArrayShape, ShapeError};
pub use chunk::Chunk;
pub use doubt::Verdict;
pub(crate) use format::rows::SharedRows;
pub(crate) use names::{is_original_name, is_puzzle_name, is_solution_name};
pub(crate) use rules::may_be_rule;
pub use single::SingleReader;
pub(crate) use source::{Block, read_text};

use crate::{Columns, ReadError, ReadOptions, Record, Records};
use format::sniffer::Sniffer;
use format::{Format, Found, npy};
use sink::Sink;
use source::Source;
use std::io::{Cursor, Read};
use std::mem;
use std::sync::Arc;
use text::{count_lines, tidy_line};

/// Reads the puzzles of one input, in any family, packed with gzip or not.
///
/// [`records`](Self::records) is the simple way to use it. [`read_chunk`](Self::read_chunk) is the
/// fast way, and lets other threads do the parsing. The input needs no buffer of its own.
///
/// The text may be UTF-8, Latin-1, or UTF-16 with a byte-order mark, and end its lines in LF, CRLF
/// or CR. Lines that start with `#`, `%` or `//` are comments. A NumPy `.npy` array is read too.
///
/// Memory does not grow with the length of a text, and the same bytes give the same records however
/// they arrive. A line, a table's row or a line of JSON Lines is handed on as soon as it has
/// arrived, and a drawn grid at the empty line after it.
#[derive(Debug)]
pub struct Reader<R> {
    source: Source<R>,
    /// Text that has been read but not yet parsed or handed on.
    text: Block,
    format: Box<dyn Format>,
    sink: Box<Sink>,
    /// Set once the rest of the input is rows that any thread can parse.
    rows: Option<Arc<SharedRows>>,
    /// A fault that waits until the records before it are handed on.
    fault: Option<ReadError>,
    is_finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads enough of `input` to tell its format and reach its first record.
    ///
    /// # Errors
    /// If the input cannot be read, is not text, holds no puzzle, or does not fit the `options`.
    pub fn new(input: R, options: &ReadOptions) -> Result<Self, ReadError> {
        if options.regions.is_some() {
            options.clone().boxes(None).layout(None)?;
        }
        let (is_array, mut bytes) = source::unpack(input)?;
        let mut found = None;
        if is_array {
            let (array, first) = npy::detect(&mut bytes, options)?;
            (found, bytes) = (Some(array), Cursor::new(first).chain(bytes.into_inner().1));
        }
        let (mut source, mut text) = (Source::new(bytes, !is_array)?, Block::default());
        let mut sniffer = Sniffer::default();
        let Found { format, preamble, usual } = loop {
            if let Some(found) = found {
                break found;
            }
            check_length(&text[sniffer.length..], count_lines(&text[..sniffer.length]) as u64 + 1)?;
            source.fill(&mut text)?;
            found = sniffer.look(&text, source.has_ended(), options)?;
        };
        let (mut sink, mut titles) = (Box::new(Sink::new(options, usual)), 0);
        for line in text.split_inclusive(|&byte| byte == b'\n').take(preamble) {
            sink.skip(&tidy_line(line));
            (sink.line, titles) = (sink.line + 1, titles + line.len());
        }
        text.remove_front(titles);
        let mut reader =
            Self { source, text, format, sink, rows: None, fault: None, is_finished: false };
        reader.parse_until(|records| !records.is_empty());
        if reader.sink.records.is_empty() {
            return Err(reader.fault.unwrap_or(ReadError::NoPuzzle));
        }
        Ok(reader)
    }

    /// Parses on this thread until there is `enough`, or the rest can be left to other threads.
    fn parse_until(&mut self, enough: fn(&Records) -> bool) {
        while self.rows.is_none() && !self.is_finished && !enough(&self.sink.records) {
            if let Err(fault) = self.parse_text_at_hand(enough) {
                self.sink.flush();
                self.sink.commit();
                (self.fault, self.is_finished) = (Some(fault), true);
            }
        }
    }

    fn parse_text_at_hand(&mut self, enough: fn(&Records) -> bool) -> Result<(), ReadError> {
        let ended = self.source.has_ended();
        let (format, sink) = (&mut self.format, &mut *self.sink);
        let used = format.parse(&self.text, ended, sink)?;
        self.text.remove_front(used);
        if ended {
            format.finish(sink);
            sink.finish();
        }
        if let Some(rows) = format.rows().filter(|_| sink.is_settled()) {
            sink.flush();
            self.rows = Some(Arc::new(SharedRows { rows: rows.clone(), sink: sink.settled() }));
        }
        if ended
            || self.rows.is_some()
            || !(format.has_later_lines() && sink.has_later_line(&self.text))
        {
            sink.commit();
        }
        if self.rows.is_none() {
            self.is_finished = ended;
            check_length(&self.text, self.sink.line)?;
            if !enough(&self.sink.records) {
                self.source.fill(&mut self.text)?;
            }
        }
        Ok(())
    }

    /// The input's columns, as far as its header or its first records show them. Ask before
    /// reading a chunk.
    ///
    /// It does not wait for more input. The first records are those that the reads so far have
    /// delivered: about 256 KB of a file, but perhaps only one from a slow pipe. A column or a
    /// layout that turns up later is among the [`Losses`](crate::Losses) of CSV output.
    pub fn columns(&self) -> Columns {
        let mut chunk = Chunk { parsed: self.sink.records.clone(), ..Chunk::new() };
        if let Some(rows) = &self.rows {
            chunk.text.extend(&self.text[..rows.whole(&self.text, self.source.has_ended())]);
            chunk.rows = Some((self.sink.line, Arc::clone(rows)));
        }
        let mut sample = Records::new();
        chunk.parse_into(&mut sample);
        sample.columns(self.format.rows().and_then(|rows| Some(rows.table()?.columns())))
    }

    /// Refills `chunk` with the next records: about 256 KB of them, or what a slow pipe has
    /// delivered. Returns `false` at the end of the input.
    ///
    /// # Errors
    /// If the input cannot be read, or exceeds a limit. The input then counts as ended.
    pub fn read_chunk(&mut self, chunk: &mut Chunk) -> Result<bool, ReadError> {
        self.parse_until(Records::has_record_or_warning);
        chunk.parsed.clear();
        mem::swap(&mut chunk.parsed, &mut self.sink.records);
        // A chunk that holds only a warning must not look like the end.
        chunk.max_records = chunk.parsed.len().max(chunk.parsed.has_record_or_warning().into());
        chunk.rows = None;
        if let Some(rows) = self.rows.clone().filter(|_| !self.is_finished) {
            self.fault = self.cut_rows(chunk, rows).err();
            self.is_finished = self.fault.is_some();
        }
        match self.fault.take_if(|_| chunk.max_records == 0) {
            Some(fault) => Err(fault),
            None => Ok(chunk.max_records > 0),
        }
    }

    /// Adds whole rows to `chunk`. It waits for them only if the chunk is empty.
    fn cut_rows(&mut self, chunk: &mut Chunk, rows: Arc<SharedRows>) -> Result<(), ReadError> {
        // The input is read straight into the chunk, and only an unfinished line is copied.
        let (text, line) = (&mut chunk.text, &mut self.sink.line);
        text.truncate(0);
        if self.text.len() > 4096 {
            mem::swap(text, &mut self.text);
        } else {
            text.extend(&self.text);
        }
        let mut end = rows.whole(text, self.source.has_ended());
        while end == 0 && chunk.max_records == 0 && !self.source.has_ended() {
            check_length(text, *line)?;
            self.source.fill(text)?;
            end = rows.whole(text, self.source.has_ended());
        }
        let mut count = count_lines(&text[..end]);
        if count > limits::CHUNK_LINES {
            let most = memchr::memchr_iter(b'\n', text).nth(limits::CHUNK_LINES - 1);
            let shorter = most.map(|most| rows.whole(&text[..=most], false));
            end = shorter.filter(|&end| end > 0).unwrap_or(end);
            count = count_lines(&text[..end]);
        }
        self.text.truncate(0);
        self.text.extend(&text[end..]);
        text.truncate(end);
        chunk.rows = Some((*line, rows));
        chunk.max_records += count + usize::from(end > 0 && !text.ends_with(b"\n"));
        *line += count as u64;
        Ok(())
    }

    /// The records, one by one, without the [warnings](Records::warnings). The iterator ends after
    /// an error.
    pub fn records(mut self) -> impl Iterator<Item = Result<Record, ReadError>> {
        let (mut chunk, mut records, mut next) = (Chunk::new(), Records::new(), 0);
        std::iter::from_fn(move || {
            while next == records.len() {
                match self.read_chunk(&mut chunk) {
                    Ok(true) => chunk.parse_into(&mut records),
                    Ok(false) => return None,
                    Err(error) => return Some(Err(error)),
                }
                next = 0;
            }
            next += 1;
            records.get(next - 1).map(|record| Ok(record.to_record()))
        })
    }
}

/// Checks the `unfinished` line, row or token that starts on `line`.
fn check_length(unfinished: &[u8], line: u64) -> Result<(), ReadError> {
    let limit = limits::LINE;
    match unfinished.get(..=limit) {
        None => Ok(()),
        Some(start) if start.contains(&b'\n') => Err(ReadError::NotClosed { line, limit }),
        Some(_) => Err(ReadError::LineTooLong { line, limit }),
    }
}
