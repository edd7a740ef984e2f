//! NumPy's `.npy` files, which hold one array after a short header.
//!
//! Like gzip, it is a packing: an array is unpacked to rows of text, which are read as any others
//! are. The libraries for the format would cost more to compile than these few lines.
//!
//! An array may hold integers or floats, with 0 for a blank, and be shaped `(N, 81)`, `(N, 9, 9)`
//! or as one grid. Since a grid becomes a line, messages number the grids as lines, from 1. An
//! array in Fortran's order is the one input that is held in memory whole.

use crate::InputFormat;
use std::io::{self, Cursor, Read, Write};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy's own limit is 10,000.
const LONGEST_HEADER: u64 = 1 << 16;

/// How much text is made at a time.
const TEXT_SIZE: usize = 128 << 10;

/// Fills the place of a missing puzzle in an array. Zeros would read back as an empty grid, which
/// can be solved.
pub const NO_PUZZLE: u8 = u8::MAX;

/// The header of a `.npy` file of so many `grids` of this `side`. Their cells follow it, a byte
/// each. The array's type is `uint8`, and its shape `(grids, side, side)`.
pub fn npy_header(grids: usize, side: usize) -> Vec<u8> {
    let shape = format!("({grids}, {side}, {side})");
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
    // Version 1.0, and a length that starts the cells at byte 128.
    [MAGIC, &[1, 0, 118, 0], format!("{fields:<117}\n").as_bytes()].concat()
}

fn invalid(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("cannot read the NumPy array: {cause}"))
}

/// How one number is stored.
#[derive(Clone, Copy, Debug)]
struct Number {
    kind: u8,
    size: usize,
    is_big_endian: bool,
}

impl Number {
    fn parse(name: &str) -> Option<Self> {
        let &[order, kind, size] = name.as_bytes() else { return None };
        let is_known =
            matches!((kind, size), (b'i' | b'u', b'1' | b'2') | (b'i' | b'u' | b'f', b'4' | b'8'));
        is_known.then(|| Self {
            kind,
            size: usize::from(size - b'0'),
            is_big_endian: order == b'>',
        })
    }

    /// Any digit is exact as a float, and a number that is not exact is no digit.
    fn value(self, bytes: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = match self.is_big_endian {
            true => bytes.iter().fold(0, append),
            false => bytes.iter().rfold(0, append),
        };
        let unused = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}

/// An array as text: a line for each index of its first axis.
#[derive(Debug)]
pub(crate) struct ArrayText<R> {
    input: R,
    number: Number,
    rows_left: usize,
    row_length: usize,
    largest_digit: usize,
    /// Whether its shape could also be that of one-hot grids, until the first rows have shown.
    may_be_one_hot: bool,
    /// How to read the text, if the shape tells.
    pub(crate) format: Option<InputFormat>,
    /// The whole array in row order, if the file has it in column order.
    reordered: Option<Cursor<Vec<u8>>>,
    text: Cursor<Vec<u8>>,
}

impl<R: Read> ArrayText<R> {
    pub(crate) fn open(mut input: R) -> io::Result<Self> {
        let start = read_exactly(&mut input, MAGIC.len() + 2)?;
        let length = read_exactly(&mut input, if start[MAGIC.len()] == 1 { 2 } else { 4 })?;
        let length = length.iter().rfold(0, |length, &byte| length << 8 | u64::from(byte));
        if length > LONGEST_HEADER {
            return Err(invalid("its header is damaged"));
        }
        let header = read_exactly(&mut input, length as usize)?;
        let header = String::from_utf8_lossy(&header).replace([' ', 'L'], "").replace('"', "'");
        let field = |start: &str, end: char| header.split_once(start)?.1.split(end).next();

        let name = field("'descr':'", '\'').unwrap_or("a record");
        let number = Number::parse(name)
            .ok_or_else(|| invalid(format!("it holds {name}; save it with .astype('uint8')")))?;
        let lengths = field("'shape':(", ')').unwrap_or("?");
        let shape =
            lengths.split_terminator(',').map(str::parse).collect::<Result<Vec<usize>, _>>();
        let shape = shape.map_err(|_| invalid("its header is damaged"))?;
        let is_grid =
            |cells: usize| (1..=255).contains(&cells.isqrt()) && cells.isqrt().pow(2) == cells;
        let (rows_left, row_length) = match shape[..] {
            [cells] if is_grid(cells) => (1, cells),
            [rows, cells] if is_grid(cells) => (rows, cells),
            [height, width @ 1..=255] if height == width => (height, width),
            [grids, height, width @ 1..=255] if height == width => (grids, width * width),
            _ => {
                return Err(invalid(format!(
                    "its shape is ({lengths}), and not like (N, 81) or (N, 9, 9)"
                )));
            }
        };
        let format = match shape[..] {
            _ if row_length == 81 => Some(InputFormat::Line),
            // Whether a square is one grid or a grid a row shows only in its digits.
            [rows, cells] if rows == cells => None,
            _ => Some(InputFormat::Numbers),
        };
        let largest_digit = if format.is_some() { row_length.isqrt() } else { row_length };
        let is_cube = |count: usize| (4..=36usize).any(|side| side.pow(3) == count);
        let may_be_one_hot = is_cube(row_length)
            || is_cube(rows_left.saturating_mul(row_length))
            || shape.len() == 2
                && rows_left > row_length
                && rows_left.is_multiple_of(row_length.pow(2));
        let mut reordered = None;
        if header.contains("'fortran_order':True") {
            let size = rows_left.saturating_mul(row_length * number.size);
            let bytes = read_exactly(&mut input, size)?;
            reordered = Some(Cursor::new(in_row_order(&bytes, &shape, number.size)));
        }
        Ok(Self {
            input,
            number,
            rows_left,
            row_length,
            largest_digit,
            may_be_one_hot,
            format,
            reordered,
            text: Cursor::default(),
        })
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.rows_left == 0 && self.input.read(&mut [0])? > 0 {
            return Err(invalid("more data follows it; put all the grids in one array"));
        }
        let rows = (TEXT_SIZE / self.row_length).min(self.rows_left);
        let row_size = self.row_length * self.number.size;
        let mut bytes = Vec::new();
        match &mut self.reordered {
            Some(array) => array.take((rows * row_size) as u64).read_to_end(&mut bytes)?,
            None => self.input.by_ref().take((rows * row_size) as u64).read_to_end(&mut bytes)?,
        };
        // The whole rows come before the error.
        if rows > 0 && bytes.len() < row_size {
            return Err(invalid(format!("it is cut short, by {} rows", self.rows_left)));
        }
        let numbers = || bytes.chunks_exact(self.number.size).map(|bytes| self.number.value(bytes));
        if std::mem::take(&mut self.may_be_one_hot)
            && numbers().all(|number| (0.0..=1.0).contains(&number))
            && numbers().filter(|&number| number > 0.0).count() > 1
        {
            return Err(invalid(
                "it seems to be one-hot, with a number for each digit of a cell; save the digits themselves",
            ));
        }
        let (mut text, mut values) = (Vec::new(), Vec::new());
        for row in bytes.chunks_exact(row_size) {
            values.clear();
            values.extend(row.chunks_exact(self.number.size).map(|bytes| self.number.value(bytes)));
            write_row(&mut text, &values, self.largest_digit);
            self.rows_left -= 1;
        }
        self.text = Cursor::new(text);
        Ok(())
    }
}

impl<R: Read> Read for ArrayText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.text.read(buffer)? {
            0 => self.refill().and_then(|()| self.text.read(buffer)),
            count => Ok(count),
        }
    }
}

/// A sound 9×9 is written in the form that reads fastest.
fn write_row(text: &mut Vec<u8>, values: &[f64], largest_digit: usize) {
    if values.len() == 81 && values.iter().all(|&value| f64::from((value as u8).min(9)) == value) {
        text.extend(values.iter().map(|&value| b".123456789"[value as usize]));
    } else {
        for &value in values {
            let byte = value as u8;
            let _ = if f64::from(byte) != value {
                // Spelled out, NaN and -1 would pass for blanks. No side has this digit.
                write!(text, "999,")
            } else if usize::from(byte) > largest_digit {
                // A bare `12` would pass for the candidates 1 and 2.
                write!(text, "{byte}.0,")
            } else {
                write!(text, "{byte},")
            };
        }
        text.pop();
    }
    text.push(b'\n');
}

/// Memory follows what the file holds, and not what its header claims.
fn read_exactly(input: &mut impl Read, size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(size as u64).read_to_end(&mut bytes)?;
    if bytes.len() == size { Ok(bytes) } else { Err(invalid("it is cut short")) }
}

/// Turns an array whose first index changes fastest into one whose last index does.
fn in_row_order(bytes: &[u8], shape: &[usize], size: usize) -> Vec<u8> {
    let place = |mut index: usize| {
        shape.iter().rev().fold(0, |place, &length| {
            let along = index % length;
            index /= length;
            place * length + along
        })
    };
    (0..bytes.len() / size)
        .flat_map(|index| &bytes[place(index) * size..][..size])
        .copied()
        .collect()
}
