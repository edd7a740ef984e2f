use crate::Rating;
use std::ops::RangeInclusive;

nonet_grid::named_enum! {
    /// A range of ratings, as Grant McLean's Sudoku Exchange sorts its [puzzle bank][bank].
    ///
    /// The bank was rated by a later version of Sudoku Explainer. That has more techniques, and so
    /// rates about four in ten of the diabolical puzzles lower than this crate does.
    ///
    /// [bank]: https://github.com/grantm/sudoku-exchange-puzzle-bank
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Level {
        /// Under 1.5.
        Easy = "easy",
        /// From 1.5, and under 2.5.
        Medium = "medium",
        /// From 2.5, and under 5.0.
        Hard = "hard",
        /// From 5.0 up.
        Diabolical = "diabolical",
    }
    parsed as "level", "levels";
}

impl Level {
    /// The ratings that it holds.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        let (low, high) = match self {
            Self::Easy => (0, 14),
            Self::Medium => (15, 24),
            Self::Hard => (25, 49),
            Self::Diabolical => (50, Rating::MAX.tenths()),
        };
        Rating::from_tenths(low)..=Rating::from_tenths(high)
    }
}
