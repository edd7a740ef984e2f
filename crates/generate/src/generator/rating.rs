//! Keeps the attempts whose rating is wanted, and gives more givens to those that are too hard.

use super::Generator;
use super::attempt::Attempt;
use crate::board::Board;
use crate::judge::Judge;
use crate::pattern::Orbit;
use nonet_grid::PuzzleView;
use nonet_logic::{Rater, Rating, Shortfall};
use nonet_strategy::{Limits, SolveError};
use std::cmp::Ordering;
use std::ops::RangeInclusive;

/// Tells where a puzzle stands against a range, with no technique that is not needed for that.
pub(super) struct RatingFilter<'a> {
    range: RangeInclusive<Rating>,
    ceiling: Rating,
    rater: Rater,
    limits: &'a Limits,
}

impl<'a> RatingFilter<'a> {
    pub(super) fn new(request: &'a Generator) -> Option<Self> {
        let range = request.rating.as_ref()?.ratings.clone();
        // With no upper end, it is enough to know that the techniques under the range stall.
        let ceiling = match *range.end() {
            Rating::MAX => Rating::from_tenths(range.start().tenths().saturating_sub(1)),
            high => high,
        };
        Some(Self { range, ceiling, rater: Rater::new(), limits: &request.limits })
    }

    /// `Equal` within the range. A puzzle that cannot be rated counts as too hard.
    pub(super) fn compare(&mut self, puzzle: PuzzleView<'_>) -> Ordering {
        let must_stop = || self.limits.is_cancelled();
        let Ok(ratings) = self.rater.rate_unique(puzzle, self.ceiling, &must_stop) else {
            return Ordering::Greater;
        };
        match ratings.shortfall {
            None if ratings.rating < *self.range.start() => Ordering::Less,
            None if ratings.rating <= *self.range.end() => Ordering::Equal,
            Some(Shortfall::Stalled) if *self.range.end() == Rating::MAX => Ordering::Equal,
            _ => Ordering::Greater,
        }
    }

    /// Whether a puzzle is over the range. With no upper end, that takes no rating.
    pub(super) fn is_too_hard(&mut self, puzzle: PuzzleView<'_>) -> bool {
        *self.range.end() != Rating::MAX && self.compare(puzzle).is_gt()
    }

    /// Puts givens back into a puzzle that is too hard, in a random order, until it no longer is.
    /// More givens seldom make a puzzle harder, so a binary search finds about the fewest that do.
    pub(super) fn add_givens(
        &mut self,
        attempt: &mut Attempt<'_>,
        orbits: &[Orbit],
        judge: &mut Judge<'_>,
    ) -> Result<Ordering, SolveError> {
        let start = attempt.dug.board.clone();
        let solution = judge.solution(start.view())?;
        let mut blank: Vec<&Orbit> = orbits
            .iter()
            .filter(|orbit| orbit.iter().all(|&cell| start.cells()[cell] == 0))
            .collect();
        attempt.random.shuffle(&mut blank);

        let (mut too_few, mut enough, mut verdict) = (0, blank.len(), Ordering::Greater);
        while enough - too_few > 1 {
            let count = too_few.midpoint(enough);
            let mut board: Board<'_> = start.clone();
            blank[..count]
                .iter()
                .flat_map(|orbit| orbit.iter())
                .for_each(|&cell| board.place(cell, solution[cell]));
            match self.compare(board.view()) {
                Ordering::Greater => too_few = count,
                other => (enough, verdict, attempt.dug.board) = (count, other, board),
            }
        }
        attempt.dug.has_spare = true;
        Ok(verdict)
    }
}
