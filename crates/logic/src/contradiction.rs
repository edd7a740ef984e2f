use crate::words::Words;
use nonet_grid::{Breach, Clash, House, Position};
use std::fmt;

/// Proof that a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contradiction {
    /// The givens repeat a digit in a house.
    Clash(Clash),
    /// This blank has no candidate left.
    NoCandidate(Position),
    /// The digit with this [value](nonet_grid::Layout::value) has no place left in this full house.
    NoPlace(i64, House),
    /// The givens, or the digits placed so far, break a constraint.
    Breach(Breach),
}

impl Contradiction {
    pub(crate) fn describe(&self, words: &Words) -> String {
        let spell = |value| {
            words.layout().digit_for(value).map_or(value.to_string(), |digit| words.digit(digit))
        };
        match self {
            Self::Clash(clash) => {
                format!("{} is given more than once in {}", spell(clash.value()), clash.house())
            }
            Self::Breach(breach) => breach.to_string(),
            Self::NoCandidate(position) => format!("{position} has no candidate left"),
            Self::NoPlace(value, house) => {
                format!("{} has no place left in {house}", spell(*value))
            }
        }
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Words::default()))
    }
}

impl std::error::Error for Contradiction {}
