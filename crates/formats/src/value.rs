use nonet_escape::csv::unguarded;
use nonet_grid::{Position, PuzzleView};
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
    /// A cell, perhaps with a digit: `r1c4=5` in CSV, and `[1,4,5]` in JSON.
    Cell(Position, Option<u8>),
    /// Cells or numbers: with spaces between them in CSV, and a list in JSON.
    List(Vec<Value<'a>>),
}

impl Value<'_> {
    /// Its text, if it is text or a number.
    pub fn to_text(&self) -> Option<String> {
        match self {
            Self::Text(text) | Self::Json(text) => Some(text.to_string()),
            Self::Integer(number) => Some(number.to_string()),
            Self::Decimal(number) => Some(number.to_string()),
            _ => None,
        }
    }
}

impl<'a> Value<'a> {
    /// A field of a table. It is a number only if writing it as one would change nothing.
    pub(crate) fn from_field(text: impl Into<Cow<'a, str>>) -> Self {
        /// A float keeps no more figures than these.
        const MOST_FIGURES: usize = 15;
        let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
        let text = text.into();
        let unsigned = text.strip_prefix('-').unwrap_or(&text).as_bytes();
        let point = unsigned.iter().take(MOST_FIGURES + 1).position(|&byte| byte == b'.');
        let whole = &unsigned[..point.unwrap_or(unsigned.len())];
        let is_number = whole.len() <= MOST_FIGURES
            && is_digits(whole)
            && (whole.len() == 1 || whole[0] != b'0')
            && point.is_none_or(|point| is_digits(&unsigned[point + 1..]));
        match text {
            _ if text.is_empty() => Self::Empty,
            _ if is_number => Self::Json(text),
            Cow::Borrowed(text) => unguarded(text).into(),
            Cow::Owned(text) => unguarded(&text).to_owned().into(),
        }
    }

    /// The same value, without a copy of its text.
    pub(crate) fn borrowed(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(Cow::Borrowed(text)),
            Self::Json(text) => Value::Json(Cow::Borrowed(text)),
            other => other.clone(),
        }
    }

    /// A value of an input's, which is text or nothing, with a copy of that text.
    pub(crate) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Json(text) => Value::Json(text.into_owned().into()),
            _ => Value::Empty,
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
pub struct Column<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) value: Value<'a>,
}

impl<'a> Column<'a> {
    pub(crate) fn new(name: impl Into<Cow<'a, str>>, value: impl Into<Value<'a>>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// Its name in the input. Where the input names none, it is `id` before the puzzle,
    /// `solution` for a second grid, and `note`, `note_2` and so on after the puzzle.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn value(&self) -> &Value<'a> {
        &self.value
    }
}

/// `name`, or the first of `name_2`, `name_3` and so on that is not taken.
pub(crate) fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let mut candidate = Cow::from(name);
    let mut number = 1;
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name}_{number}").into();
    }
    candidate
}
