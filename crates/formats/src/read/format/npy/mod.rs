//! NumPy's `.npy` files, which hold one array after a short header.
//!
//! An array may hold integers or floats, and be shaped `(N, 81)`, `(N, 9, 9)` or as one grid. Or it
//! may hold a string for each puzzle. Messages number the grids as lines, from 1. An array in
//! Fortran's order is the one input that is held in memory whole.
//!
//! The header is parsed here because `npyz` brings two dozen crates for it, among them a parser
//! generator and code that needs a C compiler.

mod kind;

use super::{Format, Found};
use crate::error::excerpt;
use crate::read::appearance::{is_grid_like, longest_cell_run};
use crate::read::cells::Cells;
use crate::read::overlapping;
use crate::read::rules::Stated;
use crate::read::sink::{Label, Reading, Sink};
use crate::read::thresholds::FEWEST_CELLS;
use crate::read::{diagnose, limits};
use crate::records::Kept;
use crate::symbols::Symbols;
use crate::{ArrayCoding, ArrayShape, InputFormat, ReadError, ReadOptions, Unreadable};
use kind::Kind;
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

/// The header of a `.npy` file of so many `grids` of one size. Their cells follow it, a byte
/// each. The array's type is `uint8`, and its shape `(grids, height, width)`.
pub fn npy_header(grids: usize, height: usize, width: usize) -> Vec<u8> {
    let shape = format!("({grids}, {height}, {width})");
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
    // Version 1.0, and a length that starts the cells at byte 128.
    [MAGIC, &[1, 0, 118, 0], format!("{fields:<117}\n").as_bytes()].concat()
}

fn invalid(cause: impl std::fmt::Display) -> ReadError {
    let cause = format!("cannot read the NumPy array: {cause}");
    io::Error::new(io::ErrorKind::InvalidData, terminal::safe(&cause).into_owned()).into()
}

/// The fault of a sound array that holds something else.
fn no_grids(cause: impl std::fmt::Display) -> ReadError {
    ReadError::NoGrids { cause: terminal::safe(&cause.to_string()).into_owned() }
}

/// What an array has for each index of its first axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Item {
    /// A grid of this side.
    Grid(usize),
    /// The rectangle round overlapping grids, which has so many places.
    Overlapping(usize),
    Text,
    /// A number, such as a rating.
    Number,
}

/// What an array's header and its first cells show.
#[cfg_attr(not(feature = "containers"), allow(dead_code, reason = "only an .npz asks for some"))]
pub(crate) struct Array {
    pub(crate) kind: Kind,
    pub(crate) item: Item,
    pub(crate) coding: ArrayCoding,
    /// How many items are still to be read.
    pub(crate) count: usize,
    /// Whether its grids have no blank, or would have none if their digits counted from 0, as the
    /// classes of a neural network do.
    pub(crate) is_full: bool,
    pub(crate) may_be_classes: bool,
    /// Whether it seems to hold puzzles or solutions, and not masks or words.
    pub(crate) has_grids: bool,
    /// How many numbers it has, if it has one axis. 81 may be one grid, or the ratings of another
    /// array's 81 puzzles.
    pub(crate) flat_length: Option<usize>,
}

/// Reads the header that starts `input`, and returns with the format the cells that it had to
/// look at, in row order.
pub(crate) fn detect(
    input: &mut dyn Read,
    options: &ReadOptions,
) -> Result<(Found, Vec<u8>), ReadError> {
    let (array, bytes) = Array::open(input, options, limits::UNPACKED)?;
    if array.kind.is_truth() {
        return Err(no_grids("it holds truth values, as a mask does; save the digits themselves"));
    }
    if array.item == Item::Number {
        return Err(no_grids(
            ArrayShape::of(&[array.count], None, Vec::new)
                .map_or_else(|error| error.to_string(), |_| "it has one column".to_owned()),
        ));
    }
    Ok((Found::new(Box::new(array)), bytes))
}

impl Array {
    /// Like [`detect`], and takes a list of numbers too. An array that must be held whole may have
    /// `most` bytes.
    pub(crate) fn open(
        input: &mut dyn Read,
        options: &ReadOptions,
        most: usize,
    ) -> Result<(Self, Vec<u8>), ReadError> {
        let (kind, shape, is_column_first) = read_header(input)?;
        let (count, mut bytes) = (shape.iter().copied().fold(1, usize::saturating_mul), Vec::new());
        let (coding, is_full, may_be_classes) = (ArrayCoding::Usual, false, false);
        let flat_length = (shape.len() == 1 && !kind.is_text()).then_some(count);
        let list = Self {
            kind,
            item: Item::Number,
            coding,
            count,
            is_full,
            may_be_classes,
            has_grids: false,
            flat_length,
        };
        let places = overlapping::places_in_array(&shape).filter(|_| count > 0);
        // With a side, only a shape that fits no grid is refused, and no number needs to be read.
        match (ArrayShape::of(&shape, Some(0), Vec::new), &shape[..]) {
            (_, [] | [_] | [_, 1]) if kind.is_text() => {
                let bytes = read_exactly(input, count.min(1) * kind.size)?;
                let first = kind.text(&bytes);
                let has_grids = is_grid_like(&first) || longest_cell_run(&first) >= FEWEST_CELLS;
                return Ok((Self { item: Item::Text, has_grids, ..list }, bytes));
            }
            _ if kind.is_text() => {
                return Err(no_grids(
                    "it has strings in more than one axis; save one for each puzzle",
                ));
            }
            _ if places.is_some() => {}
            (Err(_), [_]) | (_, [1 | 4 | 9] | [2..=usize::MAX, 1]) => return Ok((list, bytes)),
            (found, _) => _ = found.map_err(no_grids)?,
        }
        if !is_column_first {
            input.take((count.min(SAMPLE) * kind.size) as u64).read_to_end(&mut bytes)?;
        } else if count.saturating_mul(kind.size) > most {
            return Err(invalid(format!(
                "it is in Fortran's order, and larger than the limit of {} MiB for that",
                most >> 20
            )));
        } else {
            bytes = in_row_order(&read_exactly(input, count * kind.size)?, &shape, kind.size);
        }
        let sample = Vec::from_iter(kind.values(&bytes).take(SAMPLE));
        if let Some(first) = places.and_then(|places| sample.get(..places))
            && overlapping::of_numbers(first.iter().copied(), options).is_some()
        {
            let (item, count) = (Item::Overlapping(first.len()), count / first.len());
            return Ok((Self { item, count, has_grids: true, ..list }, bytes));
        }
        // Naming a format says whether a row of the array is a row of a grid, or a whole puzzle.
        let width = shape.last().copied().unwrap_or(0);
        let side = options.format.map(|format| match format {
            InputFormat::Grid => width,
            _ => width.isqrt(),
        });
        if is_one_hot(&shape, count, &sample) {
            return Err(no_grids(
                "it seems to be one-hot, with a number for each digit of a cell; save the digits themselves",
            ));
        }
        let (count, side) =
            match ArrayShape::of(&shape, side, || sample.clone()).map_err(no_grids)? {
                ArrayShape::One(side) => (1, side),
                ArrayShape::Batch(side) => (shape[0], side),
                ArrayShape::Either(side) => {
                    return Err(ReadError::AmbiguousFormat { side, lines: InputFormat::Numbers });
                }
            };
        let sample = &sample[..sample.len() - sample.len() % (side * side)];
        let coding = ArrayCoding::of(sample, side);
        let count_of = |digit: usize| {
            sample.iter().filter(|&&number| coding.digit(number) == Some(digit as u16)).count()
        };
        let may_be_classes = count_of(0) * side == sample.len() && count_of(side) == 0;
        let is_full = count_of(0) == 0 || may_be_classes;
        let has_grids = sample.iter().any(|&number| number > 1.0);
        Ok((
            Self {
                item: Item::Grid(side),
                coding,
                count,
                is_full,
                may_be_classes,
                has_grids,
                ..list
            },
            bytes,
        ))
    }

    /// The bytes for each index of the first axis.
    pub(crate) fn row_size(&self) -> usize {
        self.kind.size
            * match self.item {
                Item::Grid(side) => side * side,
                Item::Overlapping(places) => places,
                Item::Text | Item::Number => 1,
            }
    }

    /// Appends the digits of some whole grids, and returns whether each is surely one of theirs.
    pub(crate) fn append_digits(&self, bytes: &[u8], digits: &mut Vec<u8>) -> bool {
        let (Item::Grid(side), start) = (self.item, digits.len()) else { return false };
        self.kind.append_digits(bytes, self.coding, digits);
        // Below 128, a byte's sign makes no difference.
        usize::from(digits[start..].iter().fold(0, |most, &digit| digit.max(most))) <= side.min(127)
    }

    fn grid(&self, bytes: &[u8], sink: &Sink) -> Result<Cells, Unreadable> {
        if let Item::Overlapping(_) = self.item {
            let unfit =
                || Err(Unreadable::syntax("its numbers fit none of the overlapping shapes"));
            return overlapping::of_numbers(self.kind.values(bytes), &sink.options)
                .unwrap_or_else(unfit);
        }
        let Item::Grid(side) = self.item else {
            return sink.context().read_text(&self.kind.text(bytes));
        };
        if let Some(other) = sink.context().demanded_side().filter(|&other| other != side) {
            return Err(diagnose::cell_count(side * side, Some(other)));
        }
        let digit = |(cell, number): (usize, f64)| {
            let digit = self.coding.digit(number).filter(|&digit| usize::from(digit) <= side);
            let position = Position::new(cell / side, cell % side);
            digit.map(|digit| digit as u8).ok_or_else(|| Unreadable::BadValue {
                position,
                text: excerpt(&number.to_string()),
                side,
            })
        };
        let givens = self.kind.values(bytes).enumerate().map(digit).collect::<Result<_, _>>()?;
        Ok(Cells::from_digits(side, givens))
    }

    /// Reads the sound grids that start `bytes` straight into the records, and returns how many.
    fn read_sound(&self, bytes: &[u8], sink: &mut Sink) -> usize {
        /// How many grids are converted together. If one of them has a bad number, each is tried
        /// alone.
        const GRIDS: usize = 64;
        let Some(layout) = sink.start_plain_run(Stated::default()) else { return 0 };
        let (Sink { records, line, .. }, mut count) = (sink, 0);
        records.extend(&layout, Symbols::Numbers, bytes.len() / self.kind.size, |givens, found| {
            for step in [GRIDS, 1] {
                for grids in bytes[count * self.row_size()..].chunks(step * self.row_size()) {
                    let start = givens.len();
                    if !self.append_digits(grids, givens) {
                        givens.truncate(start);
                        break;
                    }
                    count += grids.len() / self.row_size();
                }
            }
            found.extend((*line..).take(count).map(|line| (line, Kept::Nowhere)));
        });
        count
    }
}

/// An array's type and shape, and whether its first index changes fastest.
fn read_header(input: &mut dyn Read) -> Result<(Kind, Vec<usize>, bool), ReadError> {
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
    let kind = Kind::parse(name).ok_or_else(|| match name {
        "|O" => no_grids("it holds pickled objects; save it with .astype('uint8') or .astype(str)"),
        _ => no_grids(format!("it holds {name}; save it with .astype('uint8')")),
    })?;
    let lengths = field("'shape':(", ')').unwrap_or("?");
    let shape = lengths.split_terminator(',').map(str::parse).collect::<Result<Vec<usize>, _>>();
    Ok((
        kind,
        shape.map_err(|_| invalid("its header is damaged"))?,
        header.contains("'fortran_order':True"),
    ))
}

/// Whether an array of `count` numbers, which start with `sample`, has one for each digit of a
/// cell.
fn is_one_hot(shape: &[usize], count: usize, sample: &[f64]) -> bool {
    let is_cube = |count: usize| (4..=36usize).any(|side| side.pow(3) == count);
    let has_such_rows = matches!(*shape, [rows, width]
        if is_cube(width) || rows > width && rows.is_multiple_of(width.saturating_mul(width)));
    (is_cube(count) || has_such_rows)
        && sample.iter().all(|number| (0.0..=1.0).contains(number))
        && sample.iter().filter(|&&number| number > 0.0).count() > 1
}

impl Format for Array {
    fn parse(&mut self, bytes: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        let size = self.row_size();
        let (whole, mut done) = (self.count.min(bytes.len() / size), 0);
        while done < whole {
            let rest = &bytes[done * size..whole * size];
            // The first grids show whether solutions follow the puzzles.
            let mut count = self.read_sound(rest, sink);
            if count == 0 {
                let reading = Reading::new(sink.line, self.grid(&rest[..size], sink));
                if sink.is_settled() {
                    sink.push(reading)
                } else {
                    sink.push_or_pair(reading, Label::Bare)
                }
                count = 1;
            }
            (sink.line, done) = (sink.line + count as u64, done + count);
        }
        self.count -= whole;
        match self.count {
            0 if bytes.len() > whole * size => {
                Err(invalid("more data follows it; put all the grids in one array"))
            }
            left @ 1.. if ended => Err(invalid(format!("it is cut short, by {left} of its grids"))),
            _ => Ok(whole * size),
        }
    }
}

/// Memory follows what the file holds, and not what its header claims.
fn read_exactly(input: &mut dyn Read, size: usize) -> Result<Vec<u8>, ReadError> {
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
