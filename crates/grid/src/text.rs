//! One puzzle as one line: a symbol a cell in the standard alphabet, or comma-separated numbers.
//! Under a [`Shape`], it has the whole rectangle and then any cells outside the grids.
//! Files, and guessing at other spellings, are the job of `nonet-formats`.

use crate::{Alphabet, Layout, Position, Puzzle, PuzzleError, PuzzleView, Shape, Solution};
use std::fmt::{self, Write};
use std::str::FromStr;

/// Why a line of text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum ParseError {
    #[error("found {0} cells, which do not make a square grid; a 9x9 has 81")]
    NotSquare(usize),
    #[error("{position} holds {text:?}, which is neither a digit of this grid nor a blank")]
    BadCell { position: Position, text: String },
    #[error("{0} is a gap between the grids, but holds a digit")]
    FilledGap(Position),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

fn split_cells(text: &str) -> Vec<&str> {
    if text.contains(',') {
        text.split(',').map(str::trim).collect()
    } else {
        text.matches(|symbol: char| !symbol.is_whitespace()).collect()
    }
}

impl Puzzle {
    /// Like [`str::parse`], in a layout other than the default for the text's length.
    ///
    /// # Errors
    /// If the text does not hold one digit or blank for each cell of the layout.
    pub fn parse_in(layout: Layout, text: &str) -> Result<Self, ParseError> {
        if layout.shape().is_some() {
            return Self::from_texts(layout, &split_cells(text));
        }
        let alphabet = Alphabet::standard(layout.side()).filter(|_| !text.contains(','));
        let read = |(cell, text): (usize, &str)| {
            let digit = match (text, &alphabet) {
                ("" | "." | "0" | "-" | "_" | "*", _) => Some(0),
                (_, Some(alphabet)) => text.chars().find_map(|symbol| alphabet.digit(symbol)),
                (_, None) => text.parse().ok(),
            };
            let position = layout.position(cell);
            digit.ok_or_else(|| ParseError::BadCell { position, text: text.to_owned() })
        };
        let cells = split_cells(text).into_iter().enumerate();
        let givens = cells.map(read).collect::<Result<Vec<u8>, ParseError>>()?;
        Ok(Self::new(layout, givens)?)
    }

    /// A puzzle from the text of each cell: a [value](Layout::value), or a blank. The gaps of the
    /// layout's [rectangle](Layout::rectangle) may be left out, and so may the cells outside it.
    /// `0` is a blank unless it is a value, and letters count on from 9.
    ///
    /// # Errors
    /// If there is another number of texts, or one does not fit its place.
    pub fn from_texts(layout: Layout, texts: &[&str]) -> Result<Self, ParseError> {
        let (places, all, inside) =
            (layout.places(), layout.cell_count(), layout.grid_cell_count());
        let cells = match texts.len() {
            count if [places.len(), places.len() + inside - all].contains(&count) => places,
            count if [all, inside].contains(&count) => (0..all).map(Some).collect(),
            found => return Err(PuzzleError::CellCount { found, expected: places.len() }.into()),
        };
        let mut givens = vec![0; all];
        for (place, (cell, &text)) in cells.into_iter().zip(texts).enumerate() {
            let letter = || i64::from_str_radix(text, 36).ok().filter(|_| text.len() == 1);
            let digit = text.parse().ok().or_else(letter).and_then(|value| layout.digit_for(value));
            let is_blank = matches!(text, "" | "0" | "-1")
                || matches!(*text.as_bytes(), [symbol] if Shape::is_blank(symbol));
            match (cell, digit) {
                (Some(cell), Some(digit)) => givens[cell] = digit,
                _ if is_blank => {}
                (Some(cell), None) => {
                    let (position, text) = (layout.position(cell), text.chars().take(40).collect());
                    return Err(ParseError::BadCell { position, text });
                }
                (None, _) => {
                    let gap = Position::new(place / layout.width(), place % layout.width());
                    return Err(ParseError::FilledGap(gap));
                }
            }
        }
        Ok(Self::new(layout, givens)?)
    }
}

impl Shape {
    /// Whether `symbol` stands for a blank or a gap in the text of a shape, unless it is a digit there.
    #[inline]
    pub const fn is_blank(symbol: u8) -> bool {
        matches!(symbol, b'.' | b'-' | b'_' | b'*' | b'x' | b'X' | b'?')
    }
}

impl Layout {
    /// The cell at each place of a line of text: its [rectangle](Self::rectangle), and then the
    /// cells outside its grids.
    pub fn places(&self) -> Vec<Option<usize>> {
        self.rectangle().chain((self.grid_cell_count()..self.cell_count()).map(Some)).collect()
    }
}

/// Reads the symbols 1–9 and A–Z, or comma-separated numbers. Any of `.0-_*` is a blank, white
/// space is ignored, and the number of cells sets the side.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let cell_count = split_cells(text).len();
        let side = cell_count.isqrt();
        if side == 0 || side * side != cell_count {
            return Err(ParseError::NotSquare(cell_count));
        }
        Self::parse_in(Layout::with_side(side).map_err(PuzzleError::from)?, text)
    }
}

impl fmt::Display for PuzzleView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (layout, mut digits) = (self.layout(), self.givens().iter());
        if let Some(shape) = layout.shape() {
            let text = |cell: Option<usize>| match cell.map(|cell| self.givens()[cell]) {
                None | Some(0) => ".".to_owned(),
                Some(digit) => layout.value(digit).to_string(),
            };
            let separator = if *shape.values().end() > 9 { "," } else { "" };
            return f
                .write_str(&Vec::from_iter(layout.places().into_iter().map(text)).join(separator));
        }
        match Alphabet::standard(self.layout().side()) {
            Some(alphabet) => digits.try_for_each(|&digit| f.write_char(alphabet.symbol(digit))),
            None => f.write_str(&digits.map(u8::to_string).collect::<Vec<_>>().join(",")),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
