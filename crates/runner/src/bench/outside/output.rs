//! A program's output, read as it arrives or from a recording.

use super::crash;
use super::job::BYTES_IN_MEMORY;
use super::no_answer::NoAnswer;
use super::scan::Scanner;
use crate::bench::clock::nanos;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::mem;
use std::time::Duration;
use tempfile::SpooledTempFile;

pub(super) trait Output {
    /// The bytes that have arrived and were not taken yet. It waits until there is at least one.
    fn unread(&mut self) -> Result<&mut VecDeque<u8>, NoAnswer>;

    /// When the latest bytes arrived, or the output ended.
    fn last_heard(&self) -> Duration;

    fn byte(&mut self) -> Result<u8, NoAnswer> {
        Ok(self.unread()?.pop_front().unwrap_or_default())
    }

    fn line(&mut self) -> Result<String, NoAnswer> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            // Reading from memory cannot fail.
            let _ = self.unread()?.read_until(b'\n', &mut line);
        }
        Ok(String::from_utf8_lossy(&line).into_owned())
    }

    /// Reads on to the first grid that `pick` makes something of.
    fn find_grid<T>(
        &mut self,
        mut scanner: Scanner,
        pick: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T, NoAnswer> {
        loop {
            if scanner.push(self.byte()?)
                && let Some(picked) = scanner.likely_solution().and_then(|grid| pick(&grid))
            {
                return Ok(picked);
            }
        }
    }
}

/// Output kept with its times of arrival, so that it can be judged once the clock has stopped.
pub(super) struct Recording {
    /// Pieces of output, each after its time and its length.
    file: BufReader<SpooledTempFile>,
    /// Why there is no more, and when that was known.
    end: (NoAnswer, Duration),
    unread: VecDeque<u8>,
    last_heard: Duration,
}

impl Recording {
    /// Records until there have been so many `lines`, or else to the end.
    pub(super) fn of(
        output: &mut impl Output,
        mut most_bytes: usize,
        mut lines: Option<usize>,
    ) -> io::Result<Self> {
        let mut file = BufWriter::with_capacity(1 << 16, SpooledTempFile::new(BYTES_IN_MEMORY));
        let end = loop {
            let piece = match output.unread() {
                Ok(unread) if unread.len() <= most_bytes => Vec::from(mem::take(unread)),
                Ok(_) => break NoAnswer::Fault("it wrote far more than its answers".to_owned()),
                Err(cause) => break cause,
            };
            file.write_all(&nanos(output.last_heard()).to_le_bytes())?;
            file.write_all(&(piece.len() as u64).to_le_bytes())?;
            file.write_all(&piece)?;
            most_bytes -= piece.len();
            lines =
                lines.map(|left| left.saturating_sub(memchr::memchr_iter(b'\n', &piece).count()));
            if lines == Some(0) {
                break NoAnswer::Late;
            }
        };
        let (file, last_heard) = (BufReader::new(file.into_inner()?), output.last_heard());
        Ok(Self { file, end: (end, last_heard), unread: VecDeque::new(), last_heard })
    }

    /// The output from its start.
    pub(super) fn replay(&mut self) -> io::Result<&mut Self> {
        self.unread.clear();
        self.file.rewind().map(|()| self)
    }

    /// The cause, if there is a stack trace anywhere in the output.
    pub(super) fn crash(&mut self) -> Option<String> {
        self.replay().ok()?;
        // The cause may stand a few lines before or after the line that gives the trace away.
        let mut recent = VecDeque::new();
        while let Ok(line) = self.line() {
            let is_trace = crash::cause(&line).is_some();
            recent.drain(..recent.len().saturating_sub(1));
            recent.push_back(line);
            if is_trace {
                recent.extend((0..40).map_while(|_| self.line().ok()));
                return crash::cause(&String::from_iter(recent)).map(str::to_owned);
            }
        }
        None
    }

    fn read_piece(&mut self) -> io::Result<()> {
        if self.file.fill_buf()?.is_empty() {
            return Ok(());
        }
        let (mut time, mut length) = ([0; 8], [0; 8]);
        self.file.read_exact(&mut time)?;
        self.file.read_exact(&mut length)?;
        self.last_heard = Duration::from_nanos(u64::from_le_bytes(time));
        self.unread.resize(u64::from_le_bytes(length) as usize, 0);
        self.file.read_exact(self.unread.make_contiguous())
    }
}

impl Output for Recording {
    fn unread(&mut self) -> Result<&mut VecDeque<u8>, NoAnswer> {
        if self.unread.is_empty() {
            self.read_piece().map_err(NoAnswer::io("its output could not be read back"))?;
        }
        if self.unread.is_empty() {
            self.last_heard = self.end.1;
            return Err(self.end.0.clone());
        }
        Ok(&mut self.unread)
    }

    fn last_heard(&self) -> Duration {
        self.last_heard
    }
}
