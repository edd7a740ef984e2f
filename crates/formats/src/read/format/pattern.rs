//! The quick way through a file whose grids are all written alike.
//!
//! Working out how a grid is written takes many times as long as solving it. So one grid that has
//! been read in full becomes a pattern: its text with the cells left open. Later text that differs
//! from it only in the cells needs no more than a comparison. Whatever does not fit is read in
//! full.

use super::plain::{self, OTHER};
use crate::read::cells::Spelling;
use crate::read::spelling::Context;
use crate::read::thresholds::{CLASSIC_CELLS, SMALLEST_SIDE};
use crate::symbols::Symbols;
use nonet_grid::Alphabet;

/// Stands for a cell among the other bytes of a pattern.
const CELL: u8 = 0;

/// The text of one grid, with its cells left open.
#[derive(Clone)]
pub(super) struct GridPattern {
    /// How the grids that fit it are spelled.
    pub(super) symbols: Symbols,
    side: usize,
    text: Vec<u8>,
    /// The offset of each cell, if each is one byte. Otherwise the cells are numbers of any width,
    /// and `text` has no spaces, since those vary with the widths.
    places: Vec<u32>,
    digits: [u8; 256],
}

impl GridPattern {
    /// Whether to try to learn a pattern, now that `count` records have been read in full. Trying
    /// after each would double the time of a file that has none.
    pub(super) fn is_due(count: usize) -> bool {
        count.is_multiple_of(16)
    }

    /// The pattern of `text`, which has been read as `cells` in `symbols`. `None` if other cells in
    /// their places could be read in another way.
    pub(super) fn new(
        text: &[u8],
        cells: &[u8],
        symbols: Symbols,
        context: Context<'_>,
    ) -> Option<Self> {
        let side = context.usual.side.filter(|side| side * side == cells.len())?;
        (side >= SMALLEST_SIDE && context.options.symbols.is_none()).then_some(())?;
        let (alphabet, blanks) = match (symbols, context.usual.plain()) {
            (Symbols::Numbers, _) => (Alphabet::standard(side.min(9))?, vec!['0', '.', '_', '*']),
            (_, Some(Spelling { symbols: usual, blank, .. })) if usual == symbols => {
                (symbols.alphabet(side, None)?.clone(), Vec::from_iter(blank))
            }
            _ => return None,
        };
        let has_numbers = alphabet.symbols().len() < side;
        blanks.into_iter().find_map(|blank| {
            let digits = plain::digits(&alphabet, blank);
            let is_cell = |byte: u8| digits[usize::from(byte)] != OTHER || byte.is_ascii_digit();
            let words = text.chunk_by(|&a, &b| has_numbers && is_cell(a) && is_cell(b));
            let bytes = words.map(|word| if is_cell(word[0]) { CELL } else { word[0] });
            let own = Vec::from_iter(bytes.filter(|&byte| !has_numbers || byte != b' '));
            let places = (0..).zip(&own).filter(|&(_, &byte)| byte == CELL && !has_numbers);
            let places = places.map(|(place, _)| place).collect();
            let (pattern, mut read) =
                (Self { symbols, side, text: own, places, digits }, Vec::new());
            (pattern.read(text, &mut read) == Some(text.len()) && read == cells).then_some(pattern)
        })
    }

    /// Whether it has letters beside its cells.
    pub(super) fn has_words(&self) -> bool {
        self.text.iter().any(u8::is_ascii_alphabetic)
    }

    /// How many line feeds it has.
    pub(super) fn lines(&self) -> u64 {
        crate::read::text::count_lines(&self.text) as u64
    }

    /// Appends the cells of the grid that starts `text`, if it fits, and returns its length.
    #[inline]
    pub(super) fn read(&self, text: &[u8], givens: &mut Vec<u8>) -> Option<usize> {
        let start = givens.len();
        let length = match self.places.is_empty() {
            true => self.append_numbers(text, givens),
            false => self.append_symbols(text, givens),
        };
        let cells = &givens[start..];
        let largest = |cells: &[u8]| cells.iter().fold(0, |largest, &digit| digit.max(largest));
        // An empty grid may be a ruler, and a 9×9 that is empty after its 15th cell may have been
        // rounded by a spreadsheet. The full reader decides on both.
        let looked_at = if cells.len() == CLASSIC_CELLS { &cells[15..] } else { cells };
        let fits = usize::from(largest(cells)) <= self.side.min(254) && largest(looked_at) > 0;
        if !fits || length.is_none() {
            givens.truncate(start);
        }
        length.filter(|_| fits)
    }

    #[inline]
    fn append_symbols(&self, text: &[u8], givens: &mut Vec<u8>) -> Option<usize> {
        let text = text.get(..self.text.len())?;
        // A fold vectorises; a search that stops early does not.
        let differs = |(&own, &byte): (&u8, &u8)| if own == CELL { 0 } else { own ^ byte };
        (self.text.iter().zip(text).fold(0, |any, pair| any | differs(pair)) == 0).then_some(())?;
        givens.extend(self.places.iter().map(|&at| self.digits[usize::from(text[at as usize])]));
        Some(text.len())
    }

    fn append_numbers(&self, text: &[u8], givens: &mut Vec<u8>) -> Option<usize> {
        let mut at = 0;
        for &own in &self.text {
            while *text.get(at)? == b' ' {
                at += 1;
            }
            let first = text[at];
            at += 1;
            if own != CELL {
                (own == first).then_some(())?;
                continue;
            }
            let mut number = self.digits[usize::from(first)];
            while let Some(&next @ b'0'..=b'9') = text.get(at) {
                (number > 0).then_some(())?;
                (number, at) = (number.checked_mul(10)?.checked_add(next - b'0')?, at + 1);
            }
            // Two cells with nothing between them could be a number with a decimal point.
            text.get(at)
                .is_none_or(|&next| self.digits[usize::from(next)] == OTHER)
                .then_some(())?;
            givens.push(number);
        }
        Some(at)
    }
}
