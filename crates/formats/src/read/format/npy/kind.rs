//! How an array stores one element.

use crate::ArrayCoding;
use crate::read::text::decode;
#[cfg(feature = "containers")]
use std::io::Write;

/// NumPy's type of an element, such as `<i8` or `<U81`.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    letter: u8,
    /// Its bytes.
    pub(super) size: usize,
    is_big_endian: bool,
}

impl Kind {
    pub(super) fn parse(name: &str) -> Option<Self> {
        let &[order, letter, ..] = name.as_bytes() else { return None };
        let size = match (letter, name.get(2..)?.parse().ok()?) {
            (b'i' | b'u', size @ (1 | 2 | 4 | 8)) | (b'f', size @ (4 | 8)) | (b'b', size @ 1) => {
                size
            }
            (b'S', length @ 1..=0x10_0000) => length,
            (b'U', length @ 1..=0x10_0000) => 4 * length,
            _ => return None,
        };
        Some(Self { letter, size, is_big_endian: order == b'>' })
    }

    pub(super) fn is_truth(self) -> bool {
        self.letter == b'b'
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self.letter, b'S' | b'U')
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        }
    }

    fn signed(self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * self.size;
        (self.bits(bytes) << unused) as i64 >> unused
    }

    /// Any digit is exact as a float, and a number that is not exact is no digit.
    pub(crate) fn values(self, bytes: &[u8]) -> impl Iterator<Item = f64> {
        bytes.chunks_exact(self.size).map(move |bytes| match (self.letter, self.size) {
            (b'f', 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (b'f', _) => f64::from_bits(self.bits(bytes)),
            (b'i', _) => self.signed(bytes) as f64,
            _ => self.bits(bytes) as f64,
        })
    }

    /// Appends the digit of each number, or 255 if it has none below that.
    pub(super) fn append_digits(self, bytes: &[u8], coding: ArrayCoding, digits: &mut Vec<u8>) {
        /// Looks each number up in a `table` that starts at -1. With a fixed size, each type of
        /// number gets a loop of its own.
        fn append<const SIZE: usize>(
            bytes: &[u8],
            digits: &mut Vec<u8>,
            table: &[u8; 256],
            whole: impl Fn([u8; SIZE]) -> i64,
        ) {
            let place =
                |&bytes: &[u8; SIZE]| (whole(bytes).wrapping_add(1) as u64).min(255) as usize;
            digits.extend(bytes.as_chunks().0.iter().map(|bytes| table[place(bytes)]));
        }
        let digit =
            |number: f64| coding.digit(number).map_or(u8::MAX, |digit| digit.min(255) as u8);
        let whole = |number: f64| if number as i64 as f64 == number { number as i64 } else { -2 };
        let table = coding.table();
        match (self.letter, self.size, self.is_big_endian) {
            (b'u' | b'i', 1, _) if coding == ArrayCoding::Usual => digits.extend_from_slice(bytes),
            (b'u', 1, _) => append(bytes, digits, table, |[byte]| byte.into()),
            (b'i', 1, _) => append(bytes, digits, table, |[byte]| (byte as i8).into()),
            (b'i', 2, false) => {
                append(bytes, digits, table, |bytes| i16::from_le_bytes(bytes).into())
            }
            (b'i', 4, false) => {
                append(bytes, digits, table, |bytes| i32::from_le_bytes(bytes).into())
            }
            (b'i', 8, false) => append(bytes, digits, table, i64::from_le_bytes),
            (b'f', 4, false) => {
                append(bytes, digits, table, |bytes| whole(f32::from_le_bytes(bytes).into()))
            }
            (b'f', 8, false) => {
                append(bytes, digits, table, |bytes| whole(f64::from_le_bytes(bytes)))
            }
            _ => digits.extend(self.values(bytes).map(digit)),
        }
    }

    /// The text of a string, without the zeros that pad it.
    pub(crate) fn text(self, bytes: &[u8]) -> String {
        let character = |bytes: &[u8]| {
            char::from_u32(self.bits(bytes) as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        };
        let mut text = match self.letter {
            b'U' => bytes.chunks_exact(4).map(character).collect(),
            _ => decode(bytes).into_owned(),
        };
        text.truncate(text.trim_end_matches('\0').len());
        text
    }

    /// Appends one number or truth value as JSON.
    #[cfg(feature = "containers")]
    pub(crate) fn write_json(self, bytes: &[u8], out: &mut Vec<u8>) {
        let number = self.values(bytes).next().filter(|number| number.is_finite());
        _ = match (self.letter, number) {
            (_, None) => write!(out, "null"),
            (b'b', _) => write!(out, "{}", bytes != [0]),
            (b'i', _) => write!(out, "{}", self.signed(bytes)),
            (b'f', Some(number)) if self.size == 4 => write!(out, "{:?}", number as f32),
            (b'f', Some(number)) => write!(out, "{number:?}"),
            _ => write!(out, "{}", self.bits(bytes)),
        };
    }
}
