//! The fast path: a 9×9 as 81 numerals and blanks, always in the same field of its line.
//!
//! It takes only lines that the general reader would read the same way, and leaves it the rest.

use crate::read::areas::has_runs;
use crate::read::rules::may_state;
use crate::records::{Kept, Location};
use memchr::{memchr2, memchr3};
use nonet_grid::Alphabet;

/// Where the puzzle stands on a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// How many fields come before it, and the byte that ends each.
    pub(crate) field: usize,
    pub(crate) delimiter: u8,
    /// Whether only the delimiter ends a field, and quotes matter.
    pub(crate) is_table: bool,
}

/// The bytes of a plain id. A table spares the branches that hexadecimal ids would mispredict.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
        byte += 1;
    }
    table
};

/// The most bytes in such an id, which is too few for a puzzle.
const LONGEST_ID: usize = 40;

/// In a table of digits, a byte that is neither a digit nor the blank.
pub(super) const OTHER: u8 = u8::MAX;

pub(crate) fn digits(alphabet: &Alphabet, blank: char) -> [u8; 256] {
    let digit = |c: char| alphabet.digit(c).unwrap_or(if c == blank { 0 } else { OTHER });
    std::array::from_fn(|byte| digit(char::from(byte as u8)))
}

/// Appends the `digits` of `symbols`, if each has one.
#[inline]
pub(crate) fn append_by_table(symbols: &[u8], digits: &[u8; 256], givens: &mut Vec<u8>) -> bool {
    let start = givens.len();
    givens.extend(symbols.iter().map(|&symbol| digits[usize::from(symbol)]));
    let is_plain = givens[start..].iter().fold(0, |largest, &digit| digit.max(largest)) != OTHER;
    if !is_plain {
        givens.truncate(start);
    }
    is_plain
}

/// The number of a line, and the offset of its start.
pub(super) type Cursor = (u64, usize);

/// Goes on for as long as `read` returns a line's length, and whether the puzzle is alone there.
/// It returns where it stopped.
#[inline(always)]
pub(super) fn each_line(
    text: &[u8],
    (mut line, mut at): Cursor,
    found: &mut Vec<Location>,
    mut read: impl FnMut(&[u8]) -> Option<(usize, bool)>,
) -> Cursor {
    while let Some((length, is_alone)) = read(&text[at..]) {
        found.push((line, if is_alone { Kept::Alone(at as u32) } else { Kept::Row(at as u32) }));
        (line, at) = (line + 1, at + length);
    }
    (line, at)
}

impl Place {
    /// Appends the 9×9s of the lines from `start` on, for as long as each line `is_plain`.
    #[inline(never)]
    pub(super) fn read(
        self,
        text: &[u8],
        start: Cursor,
        givens: &mut Vec<u8>,
        found: &mut Vec<Location>,
        mut is_plain: impl FnMut(&[u8]) -> bool,
    ) -> Cursor {
        let mut blank = b'.';
        each_line(text, start, found, |rest| {
            let (symbols, length) = self.find(rest)?;
            is_plain(&rest[..length]).then_some(())?;
            if !append(symbols, blank, givens) {
                blank = other_blank(symbols, blank)?;
                append(symbols, blank, givens).then_some(())?;
            }
            let is_bare = matches!(rest[81..length], [b'\n'] | [b'\r', b'\n']);
            Some((length, is_bare && !self.is_table))
        })
    }

    /// The 9×9 on the first line of `text`, and the length of that line.
    #[inline(always)]
    fn find(self, text: &[u8]) -> Option<(&[u8; 81], usize)> {
        let start = if self.field == 0 { 0 } else { self.skip_fields(text)? };
        let (symbols, rest) = text[start..].split_first_chunk()?;
        let is_gap = |byte| !self.is_table && matches!(byte, b' ' | b'\t' | b',' | b';' | b':');
        let rest_length = match *rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [next, ..] if next == self.delimiter || is_gap(next) => {
                // A quote may hide a line feed in a table, and a bar may start Andoku's fields.
                let end = memchr2(b'\n', if self.is_table { b'"' } else { b'|' }, rest)?;
                let is_remark =
                    self.is_table || !(may_state(&rest[..end]) || has_runs(&rest[..end], 9));
                (rest[end] == b'\n' && is_remark).then_some(end + 1)?
            }
            _ => return None,
        };
        // A spreadsheet keeps only 15 digits, which the general reader looks out for.
        let may_be_rounded = symbols[15..47] == [b'0'; 32] && symbols[47..] == [b'0'; 34];
        (!may_be_rounded).then_some((symbols, start + 81 + rest_length))
    }

    #[inline]
    fn skip_fields(self, text: &[u8]) -> Option<usize> {
        if !self.is_table {
            let end =
                text.iter().take(LONGEST_ID).position(|&byte| !IS_PLAIN[usize::from(byte)])?;
            return (text[end] == self.delimiter && end > 0).then_some(end + 1);
        }
        (0..self.field).try_fold(0, |at, _| {
            let end = at + memchr3(self.delimiter, b'\n', b'"', &text[at..])?;
            (text[end] == self.delimiter).then_some(end + 1)
        })
    }
}

/// The blank of a puzzle that does not use that of the last.
#[cold]
fn other_blank(symbols: &[u8; 81], last: u8) -> Option<u8> {
    let first = symbols.iter().find(|&&symbol| crate::symbols::is_blank(char::from(symbol)));
    first.copied().filter(|&first| first != last)
}

/// Appends the digits of `symbols` if they are a plain puzzle. With a fixed length and no branch,
/// the loop compiles to a few vector instructions.
#[inline(always)]
fn append(symbols: &[u8; 81], blank: u8, givens: &mut Vec<u8>) -> bool {
    // It is more than 9 for any symbol but a numeral or the blank.
    let digit = |symbol: u8| if symbol == blank { 0 } else { symbol.wrapping_sub(b'0') };
    let (mut cells, last) = ([0; 80], digit(symbols[80]));
    let mut largest = last;
    for (cell, &symbol) in cells.iter_mut().zip(symbols) {
        *cell = digit(symbol);
        largest = largest.max(*cell);
    }
    let is_plain = largest <= 9 && ((blank == b'0') | (largest == 9) || is_sure(symbols, blank));
    if is_plain {
        givens.extend_from_slice(&cells);
        givens.push(last);
    }
    is_plain
}

/// Where there is no 9, a 0 among other blanks may be a digit, and dashes alone may be a ruler.
#[inline(never)]
fn is_sure(symbols: &[u8; 81], blank: u8) -> bool {
    !symbols.contains(&b'0') && (blank == b'.' || *symbols != [blank; 81])
}
