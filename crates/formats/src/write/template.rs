//! Writes a grid the way that the input wrote one, so that the user's own loader still reads it.

use super::spelling::Spelling;
use crate::Value;
use std::ops::Range;

/// How the text of one grid was written.
pub(super) enum Template<'a> {
    /// A symbol a cell and nothing else. It is the usual case, and several times as quick to fill.
    Line(Spelling<'a>),
    /// A numeral a cell, with 0 for a blank, and punctuation such as a list's. It is quick too.
    Numerals(&'a str),
    Other(Places<'a>),
}

impl<'a> Template<'a> {
    /// `None` unless `text` is `cells` and punctuation.
    pub(super) fn new(text: &'a str, cells: &'a [u8], spelling: Spelling<'a>) -> Option<Self> {
        let line = match spelling {
            Spelling::Symbols(symbols, _) if !symbols.contains(&b'0') && text.contains('0') => {
                Spelling::Symbols(symbols, b'0')
            }
            _ => spelling,
        };
        if line.spells(cells, text) {
            return Some(Self::Line(line));
        }
        let (numerals, is_gap) =
            (text.bytes().filter(u8::is_ascii_digit), |byte| b",[] ".contains(&byte));
        if cells.len() <= 81
            && numerals.map(|numeral| numeral - b'0').eq(cells.iter().copied())
            && text.bytes().all(|byte| byte.is_ascii_digit() || is_gap(byte))
        {
            return Some(Self::Numerals(text));
        }
        Places::new(text, cells, spelling).map(Self::Other)
    }

    /// The text with `cells` in the place of its own.
    pub(super) fn fill(&self, cells: &[u8]) -> Option<String> {
        match self {
            Self::Line(spelling) => Some(spelling.text(cells)),
            Self::Numerals(text) => {
                let mut bytes = text.as_bytes().to_vec();
                let numerals = bytes.iter_mut().filter(|byte| byte.is_ascii_digit());
                numerals
                    .zip(cells)
                    .for_each(|(numeral, digit)| *numeral = digit.wrapping_add(b'0'));
                String::from_utf8(bytes).ok()
            }
            Self::Other(places) => places.fill(cells),
        }
    }
}

/// The text of a grid, with the place of each cell in it.
pub(super) struct Places<'a> {
    text: &'a str,
    cells: &'a [u8],
    places: Vec<Range<usize>>,
    /// How the digits are spelled, for those that the text does not show.
    spelling: Spelling<'a>,
}

impl<'a> Places<'a> {
    /// A cell is a word, a symbol, or whatever stands between two commas.
    fn new(text: &'a str, cells: &'a [u8], spelling: Spelling<'a>) -> Option<Self> {
        let range = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        let fitting = |parts: &mut dyn Iterator<Item = &str>| {
            let places: Vec<_> = parts.take(cells.len() + 1).map(range).collect();
            (places.len() == cells.len()).then_some(places)
        };
        let is_gap = |c: char| c.is_whitespace() || ",;|/[](){}".contains(c);
        let places = fitting(&mut text.split(is_gap).filter(|word| !word.is_empty()))
            .or_else(|| fitting(&mut text.matches(|c| !is_gap(c) && c != '"' && c != '\'')))
            .or_else(|| fitting(&mut text.split(',')))?;
        Some(Self { text, cells, places, spelling })
    }

    /// `None` if the text spells one digit in two ways, as it does if it holds more than the grid.
    fn fill(&self, cells: &[u8]) -> Option<String> {
        let mut words: Vec<Option<&str>> = vec![None; self.cells.len().isqrt() + 1];
        for (place, &digit) in self.places.iter().zip(self.cells) {
            let word = &self.text[place.clone()];
            (*words.get_mut(usize::from(digit))?.get_or_insert(word) == word).then_some(())?;
        }
        if cells == self.cells {
            return Some(self.text.to_owned());
        }
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (place, &digit) in self.places.iter().zip(cells) {
            text.push_str(&self.text[copied..place.start]);
            match words.get(usize::from(digit))? {
                Some(word) => text.push_str(word),
                None => text.push_str(&self.new_word(digit, &words)?),
            }
            copied = place.end;
        }
        Some(text + &self.text[copied..])
    }

    /// The word for a digit that the text lacks, modelled on that for its highest digit.
    fn new_word(&self, digit: u8, words: &[Option<&str>]) -> Option<String> {
        let highest = *self.cells.iter().max().filter(|&&highest| highest > 0)?;
        let (model, old) = (words[usize::from(highest)]?, self.spelling.text(&[highest]));
        let new = match self.spelling.text(&[digit]) {
            // A dot is no value in a list.
            _ if digit == 0 && matches!(self.spelling, Spelling::FromZero(_)) => "-1".into(),
            _ if digit == 0 && self.text.contains(',') && !words.contains(&Some("0")) => "0".into(),
            new if model == old.to_lowercase() && model != old => return Some(new.to_lowercase()),
            new => new,
        };
        (model.trim_matches(['"', '\'']) == old).then(|| model.replace(&old, &new))
    }
}

/// A list stays a list in JSON.
pub(super) fn value_of<'a>(text: String) -> Value<'a> {
    let is_list = text.starts_with('[')
        && !text.contains('\n')
        && serde_json::from_str::<&serde_json::value::RawValue>(&text).is_ok();
    if is_list { Value::Json(text.into()) } else { Value::Text(text.into()) }
}
