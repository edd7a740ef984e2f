use crate::Level;
use std::{fmt, str::FromStr};

/// A difficulty on the Sudoku Explainer scale, in tenths. The scale has no top, though the hardest
/// published 9×9 puzzles are rated about 11.9.
///
/// ```
/// use nonet_logic::{Rating, Level};
///
/// let rating: Rating = "7.1".parse()?;
/// assert_eq!((rating.tenths(), rating.level()), (71, Level::Diabolical));
/// # Ok::<(), nonet_logic::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The rating of a full grid, which needs no step.
    pub const ZERO: Self = Self(0);

    /// No rating is higher, so it stands for "and up" in a range.
    pub const MAX: Self = Self(u8::MAX);

    /// `from_tenths(71)` is 7.1.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that holds this rating.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.ratings().contains(&self);
        Level::ALL.iter().copied().find(holds).unwrap_or(Level::Diabolical)
    }

    pub(crate) fn plus(self, tenths: usize) -> Self {
        Self(u8::try_from(usize::from(self.0) + tenths).unwrap_or(u8::MAX))
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        f64::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rating({self})")
    }
}

/// Why text is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating; write a number with at most one decimal, such as 2.6 or 11")]
pub struct ParseRatingError(String);

/// Reads `7.1` or `11`.
impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        let (units, tenths) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
        let figures = format!("{units}{tenths}");
        let is_decimal = !units.is_empty()
            && tenths.len() == 1
            && figures.bytes().all(|one| one.is_ascii_digit());
        let rating = figures.parse().ok().filter(|_| is_decimal).map(Self);
        rating.ok_or_else(|| ParseRatingError(text.to_owned()))
    }
}
