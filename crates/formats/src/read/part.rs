//! Reads one text or array: a whole input, or one member of a container.

use super::format::sniffer::Sniffer;
use super::format::{Format, Found, npy};
use super::sink::Sink;
use super::source::{Bytes, Content, Rewound, Source};
use super::text::{count_lines, tidy_line};
use super::{Block, Chunk, SharedRows, limits};
use crate::{Columns, ReadError, ReadOptions, Records};
use std::io::{Cursor, Read};
use std::mem;
use std::sync::Arc;

pub(super) struct PartReader<R> {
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

impl<R: Read> PartReader<R> {
    /// Reads enough of the `bytes` to tell their format and reach their first record.
    pub(super) fn new(
        content: Content,
        mut bytes: Rewound<Bytes<R>>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let is_array = content == Content::Array;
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

    pub(super) fn columns(&self) -> Columns {
        let mut chunk = Chunk { parsed: self.sink.records.clone(), ..Chunk::new() };
        if let Some(rows) = &self.rows {
            chunk.text.extend(&self.text[..rows.whole(&self.text, self.source.has_ended())]);
            chunk.rows = Some((self.sink.line, Arc::clone(rows)));
        }
        let mut sample = Records::new();
        chunk.parse_into(&mut sample);
        sample.columns(self.format.rows().and_then(|rows| Some(rows.table()?.columns())))
    }

    pub(super) fn read_chunk(&mut self, chunk: &mut Chunk) -> Result<bool, ReadError> {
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
