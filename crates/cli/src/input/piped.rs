//! Tells whether a pipe's bytes came from a file, as in `cat in.txt | nonet count -o in.txt`.
//!
//! A pipe hides the name of its source, so the bytes have to show it. Lines are compared and not
//! whole texts, because `sort`, `head` or `grep` may stand in between.

use flate2::read::MultiGzDecoder;
use nonet_jobs::source::Bytes;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// So much of each text's start is compared. Two such samples of millions of lines still share
/// some, in whatever order the lines come.
const START: usize = 1 << 20;
/// And so much of its end, for `tail`, and for a file that `cat` joins to a longer one.
const END: usize = 1 << 12;

/// The start and the end of all that the pipes have delivered.
static SAMPLE: Mutex<(Vec<u8>, Vec<u8>)> = Mutex::new((Vec::new(), Vec::new()));

fn sample() -> MutexGuard<'static, (Vec<u8>, Vec<u8>)> {
    SAMPLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A pipe that adds to the sample as it is read.
pub(super) struct Sampled(pub(super) Bytes);

impl Read for Sampled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        let (start, end) = &mut *sample();
        start.extend_from_slice(&buffer[..length.min(START - start.len())]);
        end.extend_from_slice(&buffer[length.saturating_sub(END)..length]);
        end.drain(..end.len().saturating_sub(END));
        Ok(length)
    }
}

/// Whether the pipes that have been read seem to have carried the file at `path`, or part of it.
pub(crate) fn came_from(path: &Path) -> bool {
    let (start, end) = &*sample();
    let piped = lines([start, end]);
    let Some(parts) = (!piped.is_empty()).then(|| sample_of_file(path).ok()).flatten() else {
        return false;
    };
    let own = lines(&parts);
    // One line of many proves nothing, since unrelated tables may have the same header.
    let shared = own.intersection(&piped).count();
    shared > 1 || shared == 1 && own.len().min(piped.len()) == 1
}

/// The file's start and end, and the start of what it unpacks to if it is packed.
fn sample_of_file(path: &Path) -> io::Result<[Vec<u8>; 3]> {
    let (mut file, [mut start, mut end, mut unpacked]) = (File::open(path)?, Default::default());
    file.by_ref().take(START as u64).read_to_end(&mut start)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(END as u64)))?;
    file.read_to_end(&mut end)?;
    let _ =
        MultiGzDecoder::new(Vec::as_slice(&start)).take(START as u64).read_to_end(&mut unpacked);
    Ok([start, end, unpacked])
}

/// The lines that are long enough to be a row of a grid.
fn lines<'a>(texts: impl IntoIterator<Item = &'a Vec<u8>>) -> HashSet<&'a [u8]> {
    let all = texts.into_iter().flat_map(|text| text.split(|byte| matches!(byte, b'\n' | b'\r')));
    all.filter(|line| line.len() >= 4).collect()
}
