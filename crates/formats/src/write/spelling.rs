//! Cells as one line of text.

use super::shaped;
use crate::Losses;
use crate::symbols::Symbols;
use nonet_grid::{Alphabet, DigitSet, Layout};

const DECIMAL: &[u8] = b"123456789";

/// How digits are written.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spelling<'a> {
    /// The symbols for 1, 2, 3 and so on, and the one for a blank.
    Symbols(&'a [u8], u8),
    Numbers,
    /// Numbers from 0, and the text for a blank.
    FromZero(&'static [u8]),
    /// As the values of a layout with a shape. A whole grid has its gaps, and then its outside
    /// cells.
    Shaped(&'a Layout),
}

impl<'a> Spelling<'a> {
    /// The input's alphabet. Without one, the numerals if they suffice.
    #[inline]
    pub(super) fn new(side: usize, alphabet: Option<&'a Alphabet>) -> Self {
        if alphabet.is_some_and(Alphabet::is_numbers_from_zero) {
            // In a small grid, a reader could take a 0 among dots for another blank.
            return Self::FromZero(if side > 9 { b"." } else { b"-1" });
        }
        let symbols = alphabet.and_then(|alphabet| alphabet.symbols().get(..side));
        symbols
            .or(DECIMAL.get(..side))
            .map_or(Self::Numbers, |symbols| Self::Symbols(symbols, b'.'))
    }

    /// The spelling of the grids of `layout`.
    #[inline]
    pub(super) fn of(layout: &'a Layout, alphabet: Option<&'a Alphabet>) -> Self {
        layout.shape().map_or(Self::new(layout.side(), alphabet), |_| Self::Shaped(layout))
    }

    /// Whether a reader would tell the alphabet from `cells` alone.
    pub(super) fn is_recognisable(self, side: usize, cells: &[u8]) -> bool {
        let symbols = match self {
            Self::Symbols(symbols, _) => symbols,
            Self::FromZero(_) => {
                return (1..=side).contains(&cells.iter().filter(|&&digit| digit == 1).count());
            }
            _ => return true,
        };
        DECIMAL.starts_with(symbols) || cells.iter().all(|&digit| digit == 0) || {
            let mut text = Vec::new();
            self.cells(&mut text, cells);
            Symbols::would_infer(&text, side, symbols)
        }
    }

    /// A spelling whose alphabet a reader would tell from `cells`: this one, or this one with 0 for
    /// a blank, or else numbers. An alphabet that the user made up stays, and is a loss.
    #[inline]
    pub(super) fn made_recognisable(self, side: usize, cells: &[u8]) -> (Self, Losses) {
        let symbols = match self {
            Self::FromZero(_) if !self.is_recognisable(side, cells) => {
                return (Self::Numbers, Losses::NONE);
            }
            Self::Symbols(DECIMAL, _) | Self::Numbers | Self::FromZero(_) | Self::Shaped(_) => {
                return (self, Losses::NONE);
            }
            Self::Symbols(symbols, _) => symbols,
        };
        let zeros = (!symbols.contains(&b'0')).then_some(Self::Symbols(symbols, b'0'));
        let mut choices = [self].into_iter().chain(zeros);
        match choices.find(|choice| choice.is_recognisable(side, cells)) {
            Some(choice) => (choice, Losses::NONE),
            None if Symbols::would_infer(symbols, side, symbols) => (Self::Numbers, Losses::NONE),
            None => (self, Losses::ALPHABET),
        }
    }

    /// A grid, or any other cells, as text.
    pub(super) fn text(self, cells: &[u8]) -> String {
        let mut text = Vec::with_capacity(cells.len());
        self.cells(&mut text, cells);
        String::from_utf8(text).unwrap_or_default()
    }

    /// Whether `text` is a symbol for each of the `cells`, and no more.
    pub(super) fn spells(self, cells: &[u8], text: &str) -> bool {
        let pairs = cells.iter().zip(text.bytes());
        text.len() == cells.len()
            && match self.decimal_blank() {
                Some(blank) => {
                    pairs.fold(true, |all, (&digit, byte)| all & (numeral(digit, blank) == byte))
                }
                None => self.text(cells) == text,
            }
    }

    /// Its blank, if its digits are the numerals from 1. Such a grid needs no quotes or escapes.
    #[inline]
    pub(super) fn decimal_blank(self) -> Option<u8> {
        match self {
            Self::Symbols(symbols, blank) if DECIMAL.starts_with(symbols) => Some(blank),
            _ => None,
        }
    }

    /// Appends one digit, or a blank.
    pub(super) fn digit(self, out: &mut Vec<u8>, digit: u8) {
        match (self, usize::from(digit).checked_sub(1)) {
            (Self::Symbols(_, blank), None) => out.push(blank),
            (Self::Numbers | Self::Shaped(_), None) => out.push(b'.'),
            (Self::Symbols(symbols, _), Some(index)) => {
                out.push(*symbols.get(index).unwrap_or(&b'?'))
            }
            (Self::Numbers, _) => number(out, digit),
            (Self::FromZero(blank), None) => out.extend_from_slice(blank),
            (Self::FromZero(_), _) => number(out, digit - 1),
            (Self::Shaped(layout), _) => number(out, layout.value(digit) as u8),
        }
    }

    /// Appends a grid, with no line end.
    #[inline]
    pub(super) fn cells(self, out: &mut Vec<u8>, cells: &[u8]) {
        match self {
            Self::Symbols(symbols, blank) if DECIMAL.starts_with(symbols) => {
                out.extend(cells.iter().map(|&digit| numeral(digit, blank)));
            }
            Self::Symbols(symbols, blank) => {
                let mut table = [b'?'; 256];
                table[0] = blank;
                table[1..=symbols.len()].copy_from_slice(symbols);
                out.extend(cells.iter().map(|&digit| table[usize::from(digit)]));
            }
            Self::Shaped(layout) if cells.len() == layout.cell_count() => {
                shaped::line(out, layout, layout.places().into_iter(), cells, false);
            }
            Self::Shaped(layout) => {
                shaped::line(out, layout, (0..cells.len()).map(Some), cells, false)
            }
            Self::Numbers if are_numerals(cells) => {
                let start = out.len();
                out.resize(start + 2 * cells.len(), 0);
                for (pair, digit) in out[start..].as_chunks_mut().0.iter_mut().zip(cells) {
                    *pair = [b'0' + digit, b','];
                }
                out.truncate(start + (2 * cells.len()).saturating_sub(1));
            }
            Self::Numbers | Self::FromZero(_) => {
                for (index, &digit) in cells.iter().enumerate() {
                    if index > 0 {
                        out.push(b',');
                    }
                    match self {
                        Self::Numbers => number(out, digit),
                        _ => self.digit(out, digit),
                    }
                }
            }
        }
    }

    /// Appends grids that are stored end to end, a line each.
    #[inline]
    pub(super) fn lines(self, out: &mut Vec<u8>, cell_count: usize, cells: &[u8]) {
        if cell_count == 81 && matches!(self, Self::Symbols(DECIMAL, b'.')) {
            return classic_lines(out, cells.as_chunks().0);
        }
        for grid in cells.chunks_exact(cell_count) {
            self.cells(out, grid);
            out.push(b'\n');
        }
    }
}

/// A place for every candidate of every cell: its digit if allowed, or else a blank. `None` if the
/// symbols run out before its side, or it has a shape.
pub(super) fn marks(layout: &Layout, marks: &[DigitSet]) -> Option<String> {
    let side = layout.shape().is_none().then(|| layout.side())?;
    let digits = (1..=u8::MAX).take(side);
    let places = marks
        .iter()
        .flat_map(|set| digits.clone().map(|digit| if set.contains(digit) { digit } else { 0 }));
    let alphabet = Alphabet::standard(side)?;
    Some(Spelling::new(side, Some(&alphabet)).text(&places.collect::<Vec<u8>>()))
}

#[inline]
pub(super) fn numeral(digit: u8, blank: u8) -> u8 {
    if digit == 0 { blank } else { digit.wrapping_add(b'0') }
}

/// The fixed length lets the compiler turn each line into a few vector instructions.
fn classic_lines(out: &mut Vec<u8>, grids: &[[u8; 81]]) {
    let start = out.len();
    out.resize(start + grids.len() * 82, b'\n');
    for (line, grid) in out[start..].as_chunks_mut::<82>().0.iter_mut().zip(grids) {
        for (symbol, &digit) in line.iter_mut().zip(grid) {
            *symbol = numeral(digit, b'.');
        }
    }
}

/// Whether no cell is over 9.
#[inline]
pub(super) fn are_numerals(cells: &[u8]) -> bool {
    // Eight cells at a time. Adding 118 carries any cell from 10 to 127 into its top bit.
    let (words, rest) = cells.as_chunks();
    let words = words.iter().map(|&word| u64::from_ne_bytes(word));
    let over =
        words.fold(0, |over, word| over | word | word.wrapping_add(u64::from_ne_bytes([118; 8])));
    over & u64::from_ne_bytes([128; 8]) == 0 && rest.iter().all(|&digit| digit <= 9)
}

pub(super) fn number(out: &mut Vec<u8>, number: u8) {
    if number >= 100 {
        out.push(b'0' + number / 100);
    }
    if number >= 10 {
        out.push(b'0' + number / 10 % 10);
    }
    out.push(b'0' + number % 10);
}

/// The side of the square boxes that satdoku's header gives: the layout's, or else the largest
/// that lie within them, or else single cells.
pub(super) fn satdoku_box(layout: &Layout) -> usize {
    let Some(shape) = layout.box_shape() else { return 1 };
    let fits = |&k: &usize| shape.height().is_multiple_of(k) && shape.width().is_multiple_of(k);
    (1..=shape.height()).rfind(fits).unwrap_or(1)
}

/// Appends `n k`, and then the values with commas only between two numbers.
pub(super) fn satdoku(out: &mut Vec<u8>, layout: &Layout, cells: &[u8]) {
    for (number_of_cells, end) in [(layout.side(), b' '), (satdoku_box(layout), b'\n')] {
        number(out, number_of_cells as u8);
        out.push(end);
    }
    let mut previous = 0;
    for &digit in cells {
        if previous != 0 && digit != 0 {
            out.push(b',');
        }
        Spelling::Numbers.digit(out, digit);
        previous = digit;
    }
    out.push(b'\n');
}
