//! What a search must find to be of use.

use super::proof::Proof;
use crate::Rating;

/// How hard a step is. Of the steps of one family, the least is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    pub(crate) rating: Rating,
    pub(crate) complexity: usize,
    /// Breaks ties.
    pub(crate) order: usize,
}

/// The greatest complexity that adds no more than `tenths` to a rating: 2 more than 4, 6, 8, 12,
/// 16, 24 and so on.
fn max_complexity(tenths: u8) -> usize {
    let start: usize = if tenths.is_multiple_of(2) { 4 } else { 6 };
    start.saturating_mul(2usize.saturating_pow(u32::from(tenths / 2))).saturating_add(2)
}

/// The best chain of one technique so far, and what another must do to replace it.
pub(crate) struct Goal {
    /// The technique's rating for the shortest chains.
    base: Rating,
    /// The cost to beat, which may be that of another technique of the family.
    to_beat: Option<Cost>,
    /// Any chain rated up to this will do.
    enough: Rating,
    proof: Option<Proof>,
}

impl Goal {
    pub(crate) fn new(base: Rating, to_beat: Option<Cost>, enough: Rating) -> Self {
        Self { base, to_beat, enough, proof: None }
    }

    /// No chain of more complexity can win.
    pub(crate) fn max_complexity(&self) -> usize {
        self.max_complexity_at(0)
    }

    /// The same, for a chain whose place among equals is known.
    pub(super) fn max_complexity_at(&self, order: usize) -> usize {
        let Some(best) = self.to_beat else { return usize::MAX };
        let Some(spare) = best.rating.tenths().checked_sub(self.base.tenths()) else { return 0 };
        let lower_rated = spare.checked_sub(1).map_or(0, max_complexity);
        let equal = best.complexity.saturating_sub(usize::from(order > best.order));
        equal.clamp(lower_rated, max_complexity(spare))
    }

    pub(crate) fn has_proof(&self) -> bool {
        self.proof.is_some()
    }

    pub(crate) fn is_met(&self) -> bool {
        self.to_beat.is_some_and(|best| best.rating <= self.enough)
    }

    /// Keeps a chain if it is the best so far, and only then builds its proof.
    pub(super) fn offer(
        &mut self,
        complexity: usize,
        order: usize,
        prove: impl FnOnce() -> Option<Proof>,
    ) {
        let tenths = (0..).take_while(|&tenths| max_complexity(tenths) < complexity).count();
        let cost = Cost { rating: self.base.plus(tenths), complexity, order };
        if self.to_beat.is_none_or(|best| cost < best)
            && let Some(proof) = prove()
        {
            (self.to_beat, self.proof) = (Some(cost), Some(proof));
        }
    }

    pub(super) fn finish(self) -> Option<(Cost, Proof)> {
        self.to_beat.zip(self.proof)
    }
}
