//! Turns an input's bytes into text: unpacked, and with every line ending in a line feed.
//!
//! A byte-order mark shows UTF-16. All other text passes as it is, for [`decode`] to read a line
//! or a field at a time.

#[cfg(feature = "containers")]
use super::container::{Member, Members};
use super::format::npy;
use super::limits;
use super::text::decode;
use crate::{ReadError, ReadOptions};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::bufread::GzDecoder;

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::mem;
use std::ops::Deref;

/// Small enough to stay in a core's cache, and large enough to make each read worth its cost.
const READ_SIZE: usize = 256 << 10;

/// A buffer that remembers how much of it is initialised, so that refilling it clears nothing.
#[derive(Clone, Default)]
pub(crate) struct Block {
    bytes: Vec<u8>,
    len: usize,
}

impl Block {
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(super) fn remove_front(&mut self, count: usize) {
        self.bytes.copy_within(count..self.len, 0);
        self.len -= count;
    }

    pub(super) fn extend(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    fn room(&mut self, size: usize) -> &mut [u8] {
        let end = self.len + size;
        if self.bytes.len() < end {
            // Fresh zeroed memory costs nothing until it is touched, unlike `resize`.
            let mut larger = vec![0; end + end / 4];
            larger[..self.len].copy_from_slice(self);
            self.bytes = larger;
        }
        &mut self.bytes[self.len..end]
    }

    /// Appends what one read delivers, and returns whether there was anything.
    fn read_from(&mut self, input: &mut impl Read) -> io::Result<bool> {
        // Stopping just past the limit makes it exact, however the reads fall.
        let size =
            limits::LINE.checked_sub(self.len).map_or(READ_SIZE, |left| READ_SIZE.min(left + 1));
        loop {
            match input.read(self.room(size)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => {
                    let count = count?;
                    self.len += count;
                    return Ok(count > 0);
                }
            }
        }
    }
}

impl Deref for Block {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// An input, with the bytes that were looked at put back in front.
pub(super) type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

/// The place among the `signatures` of the one that starts `input`. It waits for no more bytes than
/// it takes to tell.
fn signature<R: Read>(
    mut input: R,
    signatures: &[&[u8]],
) -> io::Result<(Option<usize>, Rewound<R>)> {
    let mut start = Vec::new();
    while signatures.iter().any(|one| one.len() > start.len() && one.starts_with(&start))
        && input.by_ref().take(1).read_to_end(&mut start)? > 0
    {}
    Ok((signatures.iter().position(|one| *one == start), Cursor::new(start).chain(input)))
}

pub(super) enum Bytes<R> {
    Plain(Rewound<R>),
    Gzip(Box<Gzip<Rewound<R>>>),
    #[cfg(feature = "containers")]
    Member(Member),
}

/// What an input is, once any gzip is undone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    Array,
    Zip,
    Parquet,
}

#[cfg(not(feature = "parquet"))]
pub(super) const NO_PARQUET: &str =
    "this is a Parquet file, and nonet was built without its cargo feature `parquet`";

pub(super) fn unpack<R: Read>(input: R) -> io::Result<(Content, Rewound<Bytes<R>>)> {
    identify(match signature(input, &[b"\x1F\x8B"])? {
        (Some(_), input) => {
            Bytes::Gzip(Box::new(Gzip(Some(GzDecoder::new(BufReader::new(input))))))
        }
        (None, input) => Bytes::Plain(input),
    })
}

pub(super) fn identify<R: Read>(bytes: Bytes<R>) -> io::Result<(Content, Rewound<Bytes<R>>)> {
    // The byte after `PAR1` tells a file's first page, or its empty footer, from a title.
    let (found, bytes) =
        signature(bytes, &[npy::MAGIC, b"PK\x03\x04", b"PK\x05\x06", b"PAR1\x15"])?;
    let contents = [Content::Array, Content::Zip, Content::Zip, Content::Parquet];
    Ok((found.map_or(Content::Text, |index| contents[index]), bytes))
}

/// The whole of a text, with a line feed alone at the end of each line. For a container it is that
/// of the first member. `None` for an array.
pub(crate) fn read_text(input: impl Read) -> Result<Option<String>, ReadError> {
    let mut parts = Parts::open(input, &ReadOptions::new())?;
    let Some((_, Content::Text, bytes)) = parts.next()? else { return Ok(None) };
    let (mut source, mut text) = (Source::new(bytes, true)?, Block::default());
    while !source.has_ended() {
        source.fill(&mut text)?;
        if text.len() > limits::UNPACKED {
            return Err(ReadError::RecordTooLarge { line: 1, limit: limits::UNPACKED });
        }
    }
    drop(source);
    if parts.next()?.is_some() {
        return Err(io::Error::other("it has several members; unpack the one that is meant").into());
    }
    Ok(Some(decode(&text).replace("\r\n", "\n")))
}

/// An input, or each of its members if it is a container.
pub(super) enum Parts<R> {
    Whole(Option<(Content, Rewound<Bytes<R>>)>),
    #[cfg(feature = "containers")]
    Members(Members),
}

/// A member's name, which is empty for a whole input, and what it holds.
pub(super) type Part<R> = (String, Content, Rewound<Bytes<R>>);

impl<R: Read> Parts<R> {
    pub(super) fn open(input: R, options: &ReadOptions) -> Result<Self, ReadError> {
        match unpack(input)? {
            whole @ (Content::Text | Content::Array, _) => Ok(Self::Whole(Some(whole))),
            #[cfg(feature = "containers")]
            (content, mut bytes) => {
                let is_packed = matches!(bytes.get_ref().1, Bytes::Gzip(_));
                Ok(Self::Members(Members::open(content, &mut bytes, is_packed, options)?))
            }
            #[cfg(not(feature = "containers"))]
            (content, _) => {
                let _ = options;
                let zip = "this is a zip archive or a workbook, and nonet was built without its cargo feature `containers`";
                Err(io::Error::other(if content == Content::Zip { zip } else { NO_PARQUET }).into())
            }
        }
    }

    /// The last part's bytes must have been dropped.
    pub(super) fn next(&mut self) -> io::Result<Option<Part<R>>> {
        match self {
            Self::Whole(whole) => {
                Ok(whole.take().map(|(content, bytes)| (String::new(), content, bytes)))
            }
            #[cfg(feature = "containers")]
            Self::Members(members) => {
                let Some((name, member)) = members.next().transpose()? else { return Ok(None) };
                identify(Bytes::Member(member)).map(|(content, bytes)| Some((name, content, bytes)))
            }
        }
    }
}

/// The members of a gzip file, one after another. Tape and disk tools pad them with zeros.
pub(super) struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let count @ 1.. = member.read(buffer)? {
                return Ok(count);
            }
            match member.get_mut().fill_buf()?.first() {
                None => break,
                Some(0) => member.get_mut().consume(1),
                Some(_) => self.0 = self.0.take().map(|last| GzDecoder::new(last.into_inner())),
            }
        }
        Ok(0)
    }
}

impl<R: Read> Read for Bytes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            #[cfg(feature = "containers")]
            Self::Member(input) => input.read(buffer),
            Self::Gzip(input) => input.read(buffer).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot unpack the gzip data: {error}"))
            }),
        }
    }
}

pub(super) struct Source<R> {
    bytes: DecodeReaderBytes<Rewound<Bytes<R>>, Vec<u8>>,
    is_text: bool,
    /// Whether the last read ended in a carriage return, whose line feed may come with the next.
    after_return: bool,
    ended: bool,
}

impl<R: Read> Source<R> {
    /// Unless it `is_text`, the bytes are left as they are.
    pub(super) fn new(bytes: Rewound<Bytes<R>>, is_text: bool) -> io::Result<Self> {
        let bytes = (DecodeReaderBytesBuilder::new().utf8_passthru(true))
            .bom_sniffing(is_text)
            .strip_bom(is_text)
            .build_with_buffer(bytes, vec![0; READ_SIZE / 4])?;
        Ok(Self { bytes, is_text, after_return: false, ended: false })
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Appends what the input has ready, waiting only if that is nothing.
    pub(super) fn fill(&mut self, block: &mut Block) -> io::Result<()> {
        let start = block.len;
        self.ended = self.ended || !block.read_from(&mut self.bytes)?;
        if self.is_text {
            self.end_lines(block, start);
        }
        Ok(())
    }

    fn end_lines(&mut self, block: &mut Block, start: usize) {
        if block.len > start && mem::take(&mut self.after_return) && block[start] == b'\n' {
            block.bytes.copy_within(start + 1..block.len, start);
            block.len -= 1;
        }
        let text = &mut block.bytes[start..block.len];
        if memchr::memchr(b'\r', text).is_some() {
            self.after_return = text.ends_with(b"\r");
            end_lines_at_lone_returns(text);
        }
    }
}

/// CRLF stays as it is, since closing the gaps would cost more than stepping over them.
fn end_lines_at_lone_returns(text: &mut [u8]) {
    let is_lone = |(&byte, &next): (&u8, &u8)| (byte == b'\r') & (next != b'\n');
    // A fold vectorises; a search that stops early does not.
    if text.iter().zip(&text[1..]).fold(false, |any, pair| any | is_lone(pair)) {
        for index in 1..text.len() {
            if is_lone((&text[index - 1], &text[index])) {
                text[index - 1] = b'\n';
            }
        }
    }
    if let Some(last @ b'\r') = text.last_mut() {
        *last = b'\n';
    }
}
