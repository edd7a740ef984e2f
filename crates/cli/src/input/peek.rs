//! Looks at the start of an input, without holding up a slow pipe for long.

use nonet::formats::{ReadOptions, Reader};
use nonet_jobs::source::Bytes;
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{thread, time::Duration, time::Instant};

/// How long after its first bytes an input must end, to count as complete.
const WAIT_FOR_END: Duration = Duration::from_millis(100);
/// How long after its first bytes an input may take to show the columns that a table needs.
const WAIT_FOR_COLUMNS: Duration = Duration::from_secs(2);
/// More than the largest grid takes as rows of numbers.
const MAX_BYTES: usize = 1 << 19;

/// Whether `bytes` hold just one record, and the same bytes to read again.
pub(crate) fn peek(bytes: Bytes, options: &ReadOptions) -> (bool, Bytes) {
    let records = |reader: Reader<&[u8]>| reader.records().take(2).count();
    gather(bytes, WAIT_FOR_END, |all| Reader::new(all, options).map(records).is_ok_and(|n| n == 1))
}

/// The same bytes, of which the first read delivers as many as it would from a file. A reader
/// tells the columns from those, so they do not depend on how a pipe's writer divides its output.
pub(crate) fn with_whole_start(bytes: Bytes) -> Bytes {
    gather(bytes, WAIT_FOR_COLUMNS, |_| true).1
}

/// Whether `bytes` end in time and pass the `test`, and the same bytes to read again.
fn gather(bytes: Bytes, wait: Duration, test: impl Fn(&[u8]) -> bool) -> (bool, Bytes) {
    let blocks = read_in_background(bytes);
    let (mut seen, mut deadline) = (Vec::new(), None::<Instant>);
    let mut failure = None;
    let ended = loop {
        let block = match deadline {
            None => blocks.recv().map_err(RecvTimeoutError::from),
            Some(deadline) => {
                blocks.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            }
        };
        match block {
            Ok(Ok(block)) => seen.extend(block),
            Ok(Err(error)) => failure = Some(error),
            Err(error) => break error == RecvTimeoutError::Disconnected && failure.is_none(),
        }
        if seen.len() > MAX_BYTES {
            break false;
        }
        deadline.get_or_insert_with(|| Instant::now() + wait);
    };
    let blocks = failure.map(Err).into_iter().chain(blocks);
    (ended && test(&seen), Box::new(Blocks { current: Cursor::new(seen), blocks }))
}

fn read_in_background(mut bytes: Bytes) -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let block = match bytes.read(&mut buffer) {
                Ok(0) => return,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result.map(|length| buffer[..length].to_vec()),
            };
            let failed = block.is_err();
            if sender.send(block).is_err() || failed {
                return;
            }
        }
    });
    receiver
}

struct Blocks<I> {
    current: Cursor<Vec<u8>>,
    blocks: I,
}

impl<I: Iterator<Item = io::Result<Vec<u8>>>> Read for Blocks<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            self.current = Cursor::new(self.blocks.next().transpose()?.unwrap_or_default());
        }
        self.current.read(buffer)
    }
}
