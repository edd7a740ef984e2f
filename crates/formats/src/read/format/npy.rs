//! NumPy's `.npy` files, which hold one array after a short header.
//!
//! An array may hold integers or floats, with 0 for a blank, and be shaped `(N, 81)`, `(N, 9, 9)`
//! or as one grid. Messages number the grids as lines, from 1. An array in Fortran's order is the one
//! input that is held in memory whole.
//!
//! The header is parsed here because `npyz` brings two dozen crates for it, among them a parser
//! generator and code that needs a C compiler.

use super::{Format, Found};
use crate::error::excerpt;
use crate::read::cells::Cells;
use crate::read::diagnose;
use crate::read::rules::Stated;
use crate::read::shapes::Label;
use crate::read::sink::{Reading, Sink};
use crate::{ArrayShape, InputFormat, ReadError, ReadOptions, Unreadable};
use nonet_escape::terminal;
use nonet_grid::Position;
use std::io::{self, Read};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy's own limit is 10,000.
const LONGEST_HEADER: u64 = 1 << 16;

/// How many cells are looked at to tell what an array holds. The largest grid has fewer.
const SAMPLE: usize = 128 << 10;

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

fn invalid(cause: impl std::fmt::Display) -> ReadError {
    let cause = format!("cannot read the NumPy array: {cause}");
    io::Error::new(io::ErrorKind::InvalidData, terminal::safe(&cause).into_owned()).into()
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

    fn values(self, bytes: &[u8]) -> impl Iterator<Item = f64> {
        bytes.chunks_exact(self.size).map(move |bytes| self.value(bytes))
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

/// Reads the header that starts `input`, and returns with the format the cells that it had to
/// look at, in row order.
pub(crate) fn detect(
    input: &mut impl Read,
    options: &ReadOptions,
) -> Result<(Found, Vec<u8>), ReadError> {
    let start = read_exactly(input, MAGIC.len() + 2)?;
    let length = read_exactly(input, if start[MAGIC.len()] == 1 { 2 } else { 4 })?;
    let length = length.iter().rfold(0, |length, &byte| length << 8 | u64::from(byte));
    if length > LONGEST_HEADER {
        return Err(invalid("its header is damaged"));
    }
    let header = read_exactly(input, length as usize)?;
    let header = String::from_utf8_lossy(&header).replace([' ', 'L'], "").replace('"', "'");
    let field = |start: &str, end: char| header.split_once(start)?.1.split(end).next();

    let name = field("'descr':'", '\'').unwrap_or("a record");
    let number = Number::parse(name)
        .ok_or_else(|| invalid(format!("it holds {name}; save it with .astype('uint8')")))?;
    let lengths = field("'shape':(", ')').unwrap_or("?");
    let shape = lengths.split_terminator(',').map(str::parse).collect::<Result<Vec<usize>, _>>();
    let shape = shape.map_err(|_| invalid("its header is damaged"))?;
    // With a side, only a shape that fits no grid is refused, and no number needs to be read.
    ArrayShape::of(&shape, Some(0), Vec::new).map_err(invalid)?;
    let (count, mut bytes) = (shape.iter().copied().fold(1, usize::saturating_mul), Vec::new());
    if header.contains("'fortran_order':True") {
        bytes = in_row_order(
            &read_exactly(input, count.saturating_mul(number.size))?,
            &shape,
            number.size,
        );
    } else {
        input.take((count.min(SAMPLE) * number.size) as u64).read_to_end(&mut bytes)?;
    }
    let sample = Vec::from_iter(number.values(&bytes).take(SAMPLE));
    // Naming a format says whether a row of the array is a row of a grid, or a whole puzzle.
    let width = shape.last().copied().unwrap_or(0);
    let side = options.format.map(|format| match format {
        InputFormat::Grid => width,
        _ => width.isqrt(),
    });
    if is_one_hot(&shape, count, &sample) {
        return Err(invalid(
            "it seems to be one-hot, with a number for each digit of a cell; save the digits themselves",
        ));
    }
    let (grids_left, side) = match ArrayShape::of(&shape, side, || sample).map_err(invalid)? {
        ArrayShape::One(side) => (1, side),
        ArrayShape::Batch(side) => (shape[0], side),
        ArrayShape::Either(side) => {
            return Err(ReadError::AmbiguousFormat { side, lines: InputFormat::Numbers });
        }
    };
    Ok((Found::new(Box::new(Array { number, side, grids_left })), bytes))
}

/// Whether an array of `count` numbers, which start with `sample`, has one for each digit of a cell.
fn is_one_hot(shape: &[usize], count: usize, sample: &[f64]) -> bool {
    let is_cube = |count: usize| (4..=36usize).any(|side| side.pow(3) == count);
    let has_such_rows = matches!(*shape, [rows, width]
        if is_cube(width) || rows > width && rows.is_multiple_of(width.saturating_mul(width)));
    (is_cube(count) || has_such_rows)
        && sample.iter().all(|number| (0.0..=1.0).contains(number))
        && sample.iter().filter(|&&number| number > 0.0).count() > 1
}

#[derive(Debug)]
struct Array {
    number: Number,
    side: usize,
    grids_left: usize,
}

impl Format for Array {
    fn parse(&mut self, bytes: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        let (side, size) = (self.side, self.side * self.side * self.number.size);
        let grids = self.grids_left.min(bytes.len() / size);
        let layout = sink.layouts.get(side, Stated::default(), &sink.options).ok();
        for grid in bytes.chunks_exact(size).take(grids) {
            let cells = match sink.context().demanded_side() {
                Some(other) if other != side => Err(diagnose::cell_count(side * side, Some(other))),
                _ => cells(self.number, grid, side),
            };
            // The first grids show whether solutions follow the puzzles. If not, the rest have no details.
            if sink.offset.is_none() && sink.is_settled() {
                sink.flush();
                sink.commit();
                sink.offset = Some(0);
            }
            match (&cells, &layout) {
                (Ok(cells), Some(layout))
                    if sink.offset.is_some() && sink.options.symbols.is_none() =>
                {
                    sink.records.extend(layout, cells.spelling.symbols, 0, |givens, found| {
                        givens.extend_from_slice(&cells.givens);
                        found.push((sink.line, 0));
                    });
                }
                _ => sink.push_or_pair(Reading::new(sink.line, cells), Label::Bare),
            }
            sink.line += 1;
        }
        self.grids_left -= grids;
        match self.grids_left {
            0 if bytes.len() > grids * size => {
                Err(invalid("more data follows it; put all the grids in one array"))
            }
            left @ 1.. if ended => Err(invalid(format!("it is cut short, by {left} of its grids"))),
            _ => Ok(grids * size),
        }
    }
}

fn cells(number: Number, bytes: &[u8], side: usize) -> Result<Cells, Unreadable> {
    // Most arrays hold a digit in each byte. Below 128, the sign makes no difference.
    if number.size == 1 && bytes.iter().fold(0, |most, &byte| byte.max(most)) <= side.min(127) as u8
    {
        return Ok(Cells::from_digits(side, bytes.to_vec()));
    }
    let numbers = Vec::from_iter(number.values(bytes));
    let givens = Vec::from_iter(numbers.iter().map(|&number| (number as u8).min(side as u8)));
    let Some(cell) =
        givens.iter().zip(&numbers).position(|(&digit, &number)| f64::from(digit) != number)
    else {
        return Ok(Cells::from_digits(side, givens));
    };
    let position = Position::new(cell / side, cell % side);
    Err(Unreadable::BadValue { position, text: excerpt(&numbers[cell].to_string()), side })
}

/// Memory follows what the file holds, and not what its header claims.
fn read_exactly(input: &mut impl Read, size: usize) -> Result<Vec<u8>, ReadError> {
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
