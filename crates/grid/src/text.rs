//! One puzzle as one line: a symbol a cell in the standard alphabet, or comma-separated numbers.
//! Files, and guessing at other spellings, are the job of `nonet-formats`.

use crate::{Alphabet, Layout, Position, Puzzle, PuzzleError, PuzzleView, Solution};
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
        let mut digits = self.givens().iter();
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
