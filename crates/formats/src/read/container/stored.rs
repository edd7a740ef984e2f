//! A container's index is at its end, and an input can only be read forwards. So it is copied, to a
//! temporary file if it is large.

use super::{check_size, limits};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};
use tempfile::SpooledTempFile;

/// A browser has no temporary files.
const MOST_IN_MEMORY: usize = if cfg!(target_arch = "wasm32") { usize::MAX } else { 32 << 20 };

/// The copy. Each clone reads at a place of its own.
#[derive(Clone)]
pub(super) struct Stored {
    file: Arc<Mutex<SpooledTempFile>>,
    pub(super) length: u64,
    pub(super) position: u64,
}

impl Stored {
    /// An input that `is_packed` in something else could unpack to any size, and so has a limit.
    pub(super) fn new(input: &mut dyn Read, is_packed: bool) -> io::Result<Self> {
        let most = if is_packed { limits::UNPACKED as u64 + 1 } else { u64::MAX };
        let mut file = SpooledTempFile::new(MOST_IN_MEMORY);
        let length =
            io::copy(&mut BufReader::with_capacity(super::BLOCK, input.take(most)), &mut file)?;
        check_size("it", if is_packed { length.into() } else { 0 })?;
        Ok(Self { file: Arc::new(Mutex::new(file)), length, position: 0 })
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position.min(self.length)))?;
        file.read(buffer).inspect(|&count| self.position += count as u64)
    }
}

impl Seek for Stored {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let position = match place {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
