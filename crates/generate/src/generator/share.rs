//! Keeping a random share of a full grid, as papers on large grids make their instances.

use super::ParseRangeError;
use crate::board::Board;
use crate::pattern::Orbit;
use nonet_grid::Random;
use std::str::FromStr;

/// Shares are in hundredths of a percent.
const PERCENT: usize = 100;
const WHOLE: usize = 100 * PERCENT;

/// A share of the cells, or a range of them in steps of one percent. It parses from `45%`, `0.45`
/// or `30-60%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shares {
    low: usize,
    high: usize,
}

impl Shares {
    /// The share of attempt `number`. Steps of the golden ratio go round the range evenly, however
    /// many there are.
    fn of_attempt(self, number: u64) -> usize {
        let fraction = number.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        let steps = ((self.high - self.low) / PERCENT + 1) as u64;
        self.low + PERCENT * ((fraction * steps) >> 32) as usize
    }

    /// Blanks random `orbits` of a full `board`, for as long as that leaves it its share.
    pub(super) fn thin(
        self,
        board: &mut Board,
        orbits: &[Orbit],
        number: u64,
        random: &mut Random,
    ) {
        let kept = (self.of_attempt(number) * board.cells().len() + WHOLE / 2) / WHOLE;
        for orbit in random.permutation(orbits.len()).into_iter().map(|index| &orbits[index]) {
            if board.given_count() >= kept + orbit.len() {
                board.clear_all(orbit);
            }
        }
    }
}

impl FromStr for Shares {
    type Err = ParseRangeError;

    fn from_str(text: &str) -> Result<Self, ParseRangeError> {
        let unit = if text.contains('%') { PERCENT } else { WHOLE };
        let read = |end: &str| {
            let share =
                end.trim_end_matches('%').trim().parse().map(|share: f64| share * unit as f64);
            let share = share.ok().filter(|share| (0.0..=WHOLE as f64).contains(share));
            let advice = || ParseRangeError("write a share such as 45%, 0.45 or 30-60%".to_owned());
            share.map(|share| share.round() as usize).ok_or_else(advice)
        };
        let [low, high] = super::range::read_ends(text, read)?;
        let (low, high) =
            super::range::in_order(low.unwrap_or(0)..=high.unwrap_or(WHOLE))?.into_inner();
        Ok(Self { low, high })
    }
}
