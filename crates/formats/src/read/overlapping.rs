//! Overlapping grids, such as Samurai, in text that does not name their shape.
//!
//! The gaps may be blanks, spaces or left out. So the lengths of the rows, or the number of cells
//! on one line, leave a few shapes. One *fits* if no given lies in its gaps, and none clashes in
//! its houses. Four of them fill a square, and are taken only if that is no sound plain puzzle.

use super::cells::Cells;
use super::doubt::{JUDGE_BUDGET, Verdict};
use super::text::{Start, line_end, side_of};
use crate::symbols::FEWEST_GIVENS;
use crate::{ReadOptions, Unreadable};
use nonet_grid::{Layout, Puzzle, PuzzleView, Shape};
use std::sync::{LazyLock, OnceLock};

/// The fewest cells that any of the shapes has.
const FEWEST_CELLS: usize = 144;

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| Shape::named().map(Known::new).collect());

/// A shape that has a name.
struct Known {
    name: &'static str,
    shape: Shape,
    /// For each row, a bit for each column that is no gap.
    rows: Vec<u64>,
    width: usize,
    /// Made when a text first has its measurements.
    layout: OnceLock<Layout>,
}

impl Known {
    fn new((name, shape): (&'static str, Shape)) -> Self {
        let mut rows = vec![0u64; shape.grids().last().map_or(0, |last| last.row() + 9)];
        for first in shape.grids() {
            rows[first.row()..][..9].iter_mut().for_each(|row| *row |= 0x1ff << first.column());
        }
        let width = rows.iter().map(|&row| end_of(row)).max().unwrap_or(0);
        Self { name, shape, rows, width, layout: OnceLock::new() }
    }

    /// Whether its row with this `number` may be written as so many cells.
    fn has_row(&self, number: usize, length: usize) -> bool {
        let lengths = |&row: &u64| [self.width, end_of(row), row.count_ones() as usize];
        self.rows.get(number).is_some_and(|row| lengths(row).contains(&length))
    }

    /// The `digits` of one line, cut into its rows, if there is the right number of them.
    fn cut<'a>(&self, mut digits: &'a [u8]) -> Option<Vec<&'a [u8]>> {
        let has_gaps = digits.len() == self.rows.len() * self.width;
        let length = |row: &u64| if has_gaps { self.width } else { row.count_ones() as usize };
        (self.rows.iter().map(length).sum::<usize>() == digits.len()).then_some(())?;
        self.rows.iter().map(|row| digits.split_off(..length(row))).collect()
    }

    /// The puzzle with these rows, unless a gap holds a digit.
    fn puzzle(&self, rows: &[&[u8]]) -> Option<Puzzle> {
        let mut givens = Vec::with_capacity(self.rows.len() * self.width);
        for (&cells, digits) in self.rows.iter().zip(rows) {
            if digits.len() == cells.count_ones() as usize {
                givens.extend_from_slice(digits);
                continue;
            }
            for (column, &digit) in digits.iter().enumerate() {
                match cells >> column & 1 {
                    1 => givens.push(digit),
                    _ => (digit == 0).then_some(())?,
                }
            }
        }
        let build = || self.shape.clone().builder().build().expect("a named shape is sound");
        Puzzle::new(self.layout.get_or_init(build).clone(), givens).ok()
    }
}

/// The columns of a `row` up to its last cell.
fn end_of(row: u64) -> usize {
    (u64::BITS - row.leading_zeros()) as usize
}

/// The shapes that the `options` leave.
fn allowed(options: &ReadOptions) -> impl Iterator<Item = &'static Known> {
    let is_allowed =
        |known: &&Known| options.shape.as_ref().is_none_or(|shape| *shape == known.shape);
    let is_detecting =
        options.symbols.is_none() && options.boxes.is_none() && options.regions.is_none();
    KNOWN.iter().filter(move |_| is_detecting || options.shape.is_some()).filter(is_allowed)
}

fn digit(symbol: u8) -> Option<u8> {
    match symbol {
        b'0'..=b'9' => Some(symbol - b'0'),
        _ => Shape::is_blank(symbol).then_some(0),
    }
}

/// The puzzle whose cells, in reading order, have these `texts`. `None` if it has none of the
/// shapes.
pub(super) fn of_cells(texts: &[&str], options: &ReadOptions) -> Option<Result<Cells, Unreadable>> {
    (texts.len() >= FEWEST_CELLS).then_some(())?;
    let read = |text: &&str| match text.as_bytes() {
        [] | b"-1" => Some(0),
        &[symbol] => digit(symbol),
        _ => None,
    };
    let digits = texts.iter().map(read).collect::<Option<Vec<u8>>>()?;
    Some(of_digits(&digits, options)?.map(Cells::in_shape))
}

/// Whether `text` is a numeral or a dot for each place of some shape's rectangle.
pub(crate) fn is_line(text: &str) -> bool {
    text.len() >= FEWEST_CELLS
        && places_in_array(&[text.len()]).is_some()
        && text.bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}

/// Like [`of_cells`], for a [line](is_line) as nonet writes it, which needs no splitting.
pub(super) fn of_line(text: &str, options: &ReadOptions) -> Option<Result<Cells, Unreadable>> {
    let digits = is_line(text)
        .then(|| Vec::from_iter(text.bytes().map(|byte| byte.saturating_sub(b'0'))))?;
    Some(of_digits(&digits, options)?.map(Cells::in_shape))
}

/// Like [`of_cells`], for the numbers of an array.
pub(super) fn of_numbers(
    numbers: impl Iterator<Item = f64>,
    options: &ReadOptions,
) -> Option<Result<Cells, Unreadable>> {
    let read = |number: f64| {
        Some(number as u8).filter(|&d| d <= 9 && f64::from(d) == number || number == -1.0)
    };
    let digits = numbers.map(read).collect::<Option<Vec<u8>>>()?;
    Some(of_digits(&digits, options)?.map(Cells::in_shape))
}

/// The height and width of the rectangle round each shape that is detected. No layout is built.
pub fn overlapping_sizes() -> impl Iterator<Item = (usize, usize)> {
    KNOWN.iter().map(|known| (known.rows.len(), known.width))
}

/// The places in a shape's rectangle, if that is what the last one or two `axes` of an array hold.
pub(super) fn places_in_array(axes: &[usize]) -> Option<usize> {
    overlapping_sizes().find_map(|(height, width)| {
        let before = axes.strip_suffix(&[height, width]).or(axes.strip_suffix(&[height * width]))?;
        (before.len() <= 1).then_some(height * width)
    })
}

fn of_digits(digits: &[u8], options: &ReadOptions) -> Option<Result<Puzzle, Unreadable>> {
    let shapes =
        allowed(options).filter_map(|known| Some((known.name, known.puzzle(&known.cut(digits)?)?)));
    choose(shapes.collect(), digits, options)
}

/// Whether a reader would find the shape of a puzzle from its `cells` alone, written with their
/// gaps.
pub(crate) fn is_evident(layout: &Layout, cells: &[u8]) -> bool {
    let digits =
        || Vec::from_iter(layout.rectangle().map(|cell| cell.map_or(0, |cell| cells[cell])));
    let found = || of_digits(&digits(), &ReadOptions::new())?.ok();
    layout.shape().and_then(Shape::name).is_some()
        && found().is_some_and(|one| one.layout().shape() == layout.shape())
}

/// Picks among the `shapes` that the text's `digits` have left. `None` if it is a plain puzzle, or
/// none at all.
fn choose(
    mut shapes: Vec<(&str, Puzzle)>,
    digits: &[u8],
    options: &ReadOptions,
) -> Option<Result<Puzzle, Unreadable>> {
    let givens = shapes.first()?.1.view().given_count();
    if shapes.len() > 1 && shapes.iter().any(|(_, puzzle)| puzzle.view().is_consistent()) {
        shapes.retain(|(_, puzzle)| puzzle.view().is_consistent());
    }
    if let (Some(side), None) = (side_of(digits.len()), &options.shape) {
        let (_, first) = &shapes[0];
        // The cells also fill a large plain square. With no digit over 9 that would have several
        // solutions, but it may be a setter's unfinished puzzle, so the shape needs evidence.
        let is_shaped = match repeats_in_a_line(digits, side) {
            _ if givens < FEWEST_GIVENS => false,
            true => first.layout().cell_count() < digits.len() || first.view().is_consistent(),
            false => shapes.iter().any(|(_, puzzle)| is_unique(puzzle.view(), options)),
        };
        is_shaped.then_some(())?;
    }
    if let [(a, _), (b, _), ..] = shapes[..] {
        shapes.retain(|(_, puzzle)| is_unique(puzzle.view(), options));
        if shapes.len() != 1 {
            return Some(Err(Unreadable::syntax(format!(
                "these cells fit both {a} and {b}; give --shape"
            ))));
        }
    }
    shapes.pop().map(|(_, puzzle)| Ok(puzzle))
}

fn is_unique(puzzle: PuzzleView<'_>, options: &ReadOptions) -> bool {
    matches!(options.verdict(puzzle, JUDGE_BUDGET), Some(Verdict::Unique(_)))
}

/// Whether a square of `digits` up to 9 repeats one in a row or a column.
fn repeats_in_a_line(digits: &[u8], side: usize) -> bool {
    let mut in_columns = vec![0u16; side];
    digits.chunks(side).any(|row| {
        let mut in_row = 0;
        row.iter().zip(&mut in_columns).any(|(&digit, in_column)| {
            let bit = 1 << digit >> 1;
            let is_repeat = (in_row | *in_column) & bit != 0;
            (in_row, *in_column) = (in_row | bit, *in_column | bit);
            is_repeat
        })
    })
}

/// Looks for overlapping grids with a row a line, and gives them with the length of their text.
pub(super) fn at_start(
    text: &[u8],
    ended: bool,
    options: &ReadOptions,
) -> Start<(Result<Cells, Unreadable>, usize)> {
    let (mut shapes, mut at) = (Vec::from_iter(allowed(options)), 0);
    // The digits of the rows, end to end, and where each row ends.
    let (mut digits, mut ends) = (Vec::new(), vec![0]);
    // Frames and empty lines may stand between the rows.
    let mut skipped = 0;
    loop {
        let (line, rows) = (&text[at..][..line_end(&text[at..])], ends.len() - 1);
        let is_whole = line.ends_with(b"\n") || ended && !line.is_empty();
        let (start, is_frame) = (digits.len(), is_frame(line));
        let is_row = is_whole && !is_frame && append_row(line, &mut digits).is_some();
        let length = digits.len() - start;
        let is_complete = |known: &&Known| known.rows.len() == rows;
        if is_whole && is_frame && skipped < 2 {
            (at, skipped) = (at + line.len(), skipped + 1);
        } else if is_row && length > 0 && shapes.iter().any(|known| known.has_row(rows, length)) {
            // A line that could be a small puzzle must not wait for the next.
            let may_be_whole = side_of(length).is_some_and(|side| {
                side > 3 && digits.iter().all(|&digit| usize::from(digit) <= side)
            });
            if rows == 0
                && may_be_whole
                && options.shape.is_none()
                && !line.trim_ascii().contains(&b' ')
            {
                return Start::Other;
            }
            shapes.retain(|known| known.has_row(rows, length));
            ends.push(digits.len());
            (at, skipped) = (at + line.len(), 0);
        } else if !is_whole && !ended && at > 0 && !shapes.iter().all(is_complete) {
            return Start::Unknown;
        } else if shapes.iter().any(is_complete) {
            let rows = Vec::from_iter(ends.windows(2).map(|row| &digits[row[0]..row[1]]));
            let puzzles = shapes
                .into_iter()
                .filter(is_complete)
                .filter_map(|known| Some((known.name, known.puzzle(&rows)?)));
            let chosen = choose(puzzles.collect(), &digits[..start], options);
            return chosen.map_or(Start::Other, |one| Start::Found((one.map(Cells::in_shape), at)));
        } else if is_row && length == 0 && rows > 0 && skipped < 2 {
            (at, skipped) = (at + line.len(), skipped + 1);
        } else {
            return Start::Other;
        }
    }
}

/// Whether `line` is a border, such as `+-------+` or `├───┼───┤`.
fn is_frame(line: &[u8]) -> bool {
    let has_cells = || line.iter().any(|&byte| byte.is_ascii_alphanumeric() || byte == b'.');
    let has_dash =
        || line.windows(3).any(|three| three == "─".as_bytes() || three == "═".as_bytes());
    (memchr::memchr2(b'+', b'=', line).is_some() || !line.is_ascii() && has_dash()) && !has_cells()
}

/// Appends the cells of a `line` that has a symbol for each, or a field. `None` for any other line.
fn append_row(line: &[u8], digits: &mut Vec<u8>) -> Option<()> {
    /// Far longer than the widest shape needs, with a frame.
    const LONGEST: usize = 400;
    let line = Some(line).filter(|line| line.len() <= LONGEST)?;
    // Tabs that only indent a row are no empty fields.
    let has_fields = line.contains(&b',')
        || line.contains(&b';')
        || line.trim_ascii().contains(&b'\t') && !line.contains(&b' ');
    if has_fields {
        for field in line.split(|byte| b",;\t".contains(byte)) {
            digits.push(match *field.trim_ascii() {
                [] => 0,
                [symbol] | [b'"', symbol, b'"'] => digit(symbol)?,
                _ => return None,
            });
        }
        return Some(());
    }
    // The bytes beyond ASCII are those of bars and of wide spaces.
    for &symbol in line.iter().filter(|&&byte| byte > b' ' && byte != b'|' && byte.is_ascii()) {
        digits.push(digit(symbol)?);
    }
    Some(())
}
