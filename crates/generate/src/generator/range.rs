//! Ranges of givens and of ratings, as users write them.

use nonet_logic::{Level, Rating};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The ratings that a [`Generator`](super::Generator) is asked for. It comes from a range of
/// [`Rating`]s or from a [`Level`], and parses from `2.6`, `7.0-8.5`, `-2.3`, `4.5+`, `easy` or
/// `medium-hard`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatingRange {
    pub(super) ratings: RangeInclusive<Rating>,
    /// Whether its upper end is a level, which decides how soon puzzles get more givens.
    pub(super) ends_in_level: bool,
}

impl From<RangeInclusive<Rating>> for RatingRange {
    fn from(ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings, ends_in_level: false }
    }
}

impl From<Level> for RatingRange {
    fn from(level: Level) -> Self {
        Self { ratings: level.ratings(), ends_in_level: true }
    }
}

/// Why text is not a range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseRangeError(pub(super) String);

impl ParseRangeError {
    fn of_end(error: impl Display) -> Self {
        Self(format!("{error}; a range is LOW-HIGH"))
    }
}

impl FromStr for RatingRange {
    type Err = ParseRangeError;

    fn from_str(text: &str) -> Result<Self, ParseRangeError> {
        // Each end is a range itself: `7` holds one rating, and `7+` or `hard` many.
        let read_end = |text: &str| -> Result<Self, ParseRangeError> {
            if text.contains(char::is_alphabetic) {
                return text.parse::<Level>().map(Self::from).map_err(ParseRangeError::of_end);
            }
            let number = text.strip_suffix('+');
            let low = number.unwrap_or(text).parse().map_err(ParseRangeError::of_end)?;
            Ok(Self::from(low..=if number.is_some() { Rating::MAX } else { low }))
        };
        let all = Self::from(Rating::ZERO..=Rating::MAX);
        let [low, high] = read_ends(text, read_end)?.map(|end| end.unwrap_or_else(|| all.clone()));
        Ok(Self { ratings: in_order(*low.ratings.start()..=*high.ratings.end())?, ..high })
    }
}

/// Reads a number of givens for [`with_givens`](super::Generator::with_givens).
///
/// ```
/// use nonet_generate::parse_givens;
///
/// assert_eq!(["30", "28-32", "-24"].map(parse_givens), [Ok(30..=30), Ok(28..=32), Ok(0..=24)]);
/// ```
///
/// # Errors
/// If an end is not a number, or the higher one comes first.
pub fn parse_givens(text: &str) -> Result<RangeInclusive<usize>, ParseRangeError> {
    let [low, high] = read_ends(text, |end| end.parse().map_err(ParseRangeError::of_end))?;
    in_order(low.unwrap_or(0)..=high.unwrap_or(usize::MAX))
}

/// The ends of `A-B` or `A..B`, which are both included and either of which may be left out. `A`
/// alone is both.
pub(super) fn read_ends<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, ParseRangeError>,
) -> Result<[Option<T>; 2], ParseRangeError> {
    let ends = ["..=", "..", "-"].iter().find_map(|separator| text.split_once(separator));
    let end = |text: &str| match text.trim() {
        "" if ends.is_some() => Ok(None),
        text => read(text).map(Some),
    };
    let (low, high) = ends.unwrap_or((text, text));
    Ok([end(low)?, end(high)?])
}

pub(super) fn in_order<T: Ord>(
    range: RangeInclusive<T>,
) -> Result<RangeInclusive<T>, ParseRangeError> {
    if range.is_empty() {
        return Err(ParseRangeError("write the lower end first".to_owned()));
    }
    Ok(range)
}
