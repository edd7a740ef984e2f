//! Digits, cells and lists of them, as a sentence spells them.

use crate::Candidate;
use nonet_grid::{Alphabet, DigitSet, Layout, listed_with};
use std::fmt::Display;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    layout: Layout,
    /// Without one, digits are written as numbers.
    alphabet: Option<Alphabet>,
}

impl Words {
    /// Uses `alphabet` only if it has a symbol for every digit.
    pub(crate) fn new(layout: &Layout, alphabet: Option<&Alphabet>) -> Self {
        let fits = |alphabet: &&Alphabet| {
            alphabet.symbols().len() >= layout.side() || alphabet.is_numbers_from_zero()
        };
        let alphabet = alphabet.filter(fits).filter(|_| layout.shape().is_none());
        Self { layout: layout.clone(), alphabet: alphabet.cloned() }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn digit(&self, digit: u8) -> String {
        self.layout.digit_text(digit, self.alphabet.as_ref())
    }

    /// `1, 4 and 7`.
    pub(crate) fn digits(&self, digits: impl IntoIterator<Item = u8>) -> String {
        list(digits.into_iter().map(|digit| self.digit(digit)))
    }

    /// `1, 4 or 7`.
    pub(crate) fn any_digit(&self, digits: impl IntoIterator<Item = u8>) -> String {
        either(digits.into_iter().map(|digit| self.digit(digit)))
    }

    /// `1 to 4, 6 or 7`.
    pub(crate) fn options(&self, digits: DigitSet) -> String {
        let digits = Vec::from_iter(digits);
        either(digits.chunk_by(|a, b| b - a == 1).flat_map(|run| match *run {
            [first, _, _, .., last] => {
                vec![format!("{} to {}", self.digit(first), self.digit(last))]
            }
            _ => run.iter().map(|&digit| self.digit(digit)).collect(),
        }))
    }

    /// `r3c7=5`.
    pub(crate) fn candidate(&self, Candidate { cell, digit }: Candidate) -> String {
        format!("{}={}", self.cell(cell), self.digit(digit))
    }

    /// `147` as on paper, `1,4,17` where a digit may take two figures, or `(none)`.
    pub(crate) fn marks(&self, digits: DigitSet) -> String {
        if digits.is_empty() {
            return "(none)".to_owned();
        }
        let largest = self.layout.value(self.layout.side() as u8);
        let separator = if self.alphabet.is_some() || largest < 10 { "" } else { "," };
        digits.iter().map(|digit| self.digit(digit)).collect::<Vec<_>>().join(separator)
    }

    /// `row 3` or `box 1`, by its place among the layout's houses.
    pub(crate) fn house(&self, house: usize) -> String {
        self.layout.houses()[house].to_string()
    }

    /// `r3c7`.
    pub(crate) fn cell(&self, cell: usize) -> String {
        self.layout.position(cell).to_string()
    }

    /// `r3c7 and r3c9`.
    pub(crate) fn cells(&self, cells: impl IntoIterator<Item = usize>) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)))
    }

    /// `r3c7 or r3c9`.
    pub(crate) fn any_cell(&self, cells: impl IntoIterator<Item = usize>) -> String {
        either(cells.into_iter().map(|cell| self.cell(cell)))
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    listed_with("and", items)
}

/// `a`, `a or b`, or `a, b or c`.
pub(crate) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    listed_with("or", items)
}

/// The start of a sentence. A cell's name stays in lower case.
pub(crate) fn capitalised(sentence: &str) -> String {
    match sentence.as_bytes() {
        [first, second, ..] if first.is_ascii() && !second.is_ascii_digit() => {
            format!("{}{}", char::from(first.to_ascii_uppercase()), &sentence[1..])
        }
        _ => sentence.to_owned(),
    }
}

/// `1 step` or `2 steps`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The size of a pattern, spelt out so that it is not taken for a digit.
pub(crate) fn size(size: usize) -> &'static str {
    match size {
        2 => "two",
        3 => "three",
        _ => "four",
    }
}
