//! Reads one file on the caller's thread, for a front that keeps its records and runs no job on them.

use crate::{Input, Share};
use nonet::formats::{Chunk, ReadError, Reader, Records};
use std::io::{self, Read};
use std::sync::Arc;

/// Shows `visit` all that `reader` has, a chunk at a time. `name` is the file's, for messages.
///
/// # Errors
/// That of the reader, or that of `visit` as a [`ReadError::Io`].
pub fn read_serially(
    mut reader: Reader<impl Read>,
    name: &str,
    visit: &mut dyn FnMut(&Share) -> io::Result<()>,
) -> Result<(), ReadError> {
    let input = Arc::new(Input::new(name, &reader));
    let (mut chunk, mut share) =
        (Chunk::new(), Share { input, records: Arc::new(Records::new()), range: 0..0 });
    while reader.read_chunk(&mut chunk)? {
        if let Some(next) = share.input.next_member(&chunk, reader.member()) {
            share.input = next;
        }
        chunk.parse_into(Arc::make_mut(&mut share.records));
        share.range = 0..share.records.len();
        visit(&share)?;
    }
    Ok(())
}
