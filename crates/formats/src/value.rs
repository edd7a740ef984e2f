use nonet_escape::csv::unguarded;
use nonet_grid::PuzzleView;
use std::borrow::Cow;

/// What one column of one record holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Nothing: an empty field in CSV, and `null` in JSON.
    Empty,
    /// Text, which stays text whatever it looks like.
    Text(Cow<'a, str>),
    /// A whole number.
    Integer(u64),
    /// Any other number.
    Decimal(f64),
    /// The cells of a grid, such as a solution, to be spelled as the record's puzzle is.
    Grid(&'a [u8]),
    /// Another puzzle under the record's rules: its givens, or its pencil marks.
    Puzzle(PuzzleView<'a>),
    /// A number, truth value, list or object from the input, as JSON text.
    Json(Cow<'a, str>),
}

impl Value<'_> {
    /// Its text, unless it is empty or a grid.
    pub fn to_text(&self) -> Option<String> {
        match self {
            Self::Text(text) | Self::Json(text) => Some(text.to_string()),
            Self::Integer(number) => Some(number.to_string()),
            Self::Decimal(number) => Some(number.to_string()),
            Self::Empty | Self::Grid(_) | Self::Puzzle(_) => None,
        }
    }
}

impl Value<'static> {
    /// A field of a table. It is a number only if writing it as one would change nothing.
    pub(crate) fn from_field(text: &str) -> Self {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let whole = whole.strip_prefix('-').unwrap_or(whole);
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let is_padded = whole.len() > 1 && whole.starts_with('0');
        if text.is_empty() {
            Self::Empty
        } else if is_digits(whole) && is_digits(fraction) && !is_padded && whole.len() <= 15 {
            Self::Json(text.to_owned().into())
        } else {
            unguarded(text).to_owned().into()
        }
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Value<'_> {
    fn from(number: u64) -> Self {
        Self::Integer(number)
    }
}

impl From<f64> for Value<'_> {
    fn from(number: f64) -> Self {
        Self::Decimal(number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, T::into)
    }
}

/// Something that a record holds beside its puzzle, such as an id or a rating.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub(crate) name: String,
    pub(crate) value: Value<'static>,
}

impl Column {
    /// Its name in the input. Where the input names none, it is `id` before the puzzle,
    /// `solution` for a second grid, and `note`, `note_2` and so on after the puzzle.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn value(&self) -> &Value<'static> {
        &self.value
    }
}

/// `name`, or the first of `name_2`, `name_3` and so on that is not taken.
pub(crate) fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name}_{number}");
    }
    candidate
}
