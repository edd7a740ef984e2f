//! Chooses each step of a solve.

use crate::board::Board;
use crate::chains::{self, ChainSearch, Cost, Goal};
use crate::step::Effect;
use crate::techniques::{self, Pattern};
use crate::{Rating, Technique};
use std::cell::Cell;

/// Once a step this hard has been taken, a forcing chain need not be the shortest there is, so long
/// as it is no harder. It cannot raise the rating, and is found many times sooner.
const ANY_CHAIN_FROM: Rating = Rating::from_tenths(95);

/// The same for a puzzle with constraints, whose dynamic chains are slow to find, and many.
const ANY_CHAIN_WITH_CLUES_FROM: Rating = Technique::DynamicChain.rating();

/// The step about to be taken.
pub(crate) struct Choice<'a, const W: usize> {
    pub(crate) technique: Technique,
    pub(crate) rating: Rating,
    pub(crate) pattern: &'a dyn Pattern<W>,
    pub(crate) effect: &'a Effect,
}

/// The best step of one technique.
struct Found<const W: usize> {
    technique: Technique,
    cost: Cost,
    pattern: Box<dyn Pattern<W>>,
}

/// Why the steps did not fill the grid, which makes a rating only a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Shortfall {
    #[error("it was stopped before the grid was full")]
    Stopped,
    #[error("no technique applies")]
    Stalled,
    #[error("chains are looked for among at most {} candidates", chains::MAX_CANDIDATES)]
    TooLarge,
}

/// A solve in progress. The rater and the explainer both take their steps from here, so they agree.
pub(crate) struct Walk<'a, const W: usize> {
    pub(crate) board: Board<'a, W>,
    /// From the easiest up.
    techniques: &'a [Technique],
    stop: &'a dyn Fn() -> bool,
    hardest: Rating,
    /// The lowest rating of the last family tried. The next step can be no easier.
    reached: Rating,
    /// Where the search for any chain resumes: the cells before it have just been tried.
    next_cell: usize,
}

impl<'a, const W: usize> Walk<'a, W> {
    pub(crate) fn new(
        board: Board<'a, W>,
        techniques: &'a [Technique],
        stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let zero = Rating::ZERO;
        Self { board, techniques, stop, hardest: zero, reached: zero, next_cell: 0 }
    }

    /// The least that the puzzle's rating can be, once the walk has halted short of the end.
    pub(crate) fn lower_bound(&self) -> Rating {
        self.hardest.max(self.reached)
    }

    /// Shows `read` the easiest step of the first family that has one, and then takes it. The
    /// board must be [open](Board::is_open).
    pub(crate) fn step<T>(
        &mut self,
        read: impl FnOnce(Choice<'_, W>, &Board<'a, W>) -> T,
    ) -> Result<T, Shortfall> {
        let Found { technique, cost: Cost { rating, .. }, pattern } = self.choose()?;
        let effect = pattern.effect(&self.board);
        let choice = Choice { technique, rating, pattern: &*pattern, effect: &effect };
        let read = read(choice, &self.board);
        self.hardest = self.hardest.max(rating);
        self.board.apply(&effect);
        Ok(read)
    }

    fn choose(&mut self) -> Result<Found<W>, Shortfall> {
        // A stopped search may have missed an easier step, so its result must not be used. The
        // caller's `stop` may return true only once, so that is remembered.
        let (stop, is_stopped) = (self.stop, Cell::new(false));
        let stop = || {
            is_stopped.set(is_stopped.get() || stop());
            is_stopped.get()
        };
        let mut chains = None;
        for family in self.techniques.chunk_by(|a, b| a.family() == b.family()) {
            self.reached = family[0].rating();
            let mut best: Option<Found<W>> = None;
            for &technique in family {
                if stop() {
                    return Err(Shortfall::Stopped);
                }
                let to_beat = best.as_ref().map(|best| best.cost);
                let found = if technique.is_chain() {
                    if chains.is_none() {
                        chains = chains::search(&self.board, &stop);
                    }
                    self.find_chain(
                        chains.as_deref_mut().ok_or(Shortfall::TooLarge)?,
                        technique,
                        to_beat,
                    )
                } else {
                    self.find_pattern(technique, &stop)
                };
                best = found.filter(|found| to_beat.is_none_or(|cost| found.cost < cost)).or(best);
            }
            if is_stopped.get() {
                return Err(Shortfall::Stopped);
            }
            if let Some(best) = best {
                return Ok(best);
            }
        }
        Err(Shortfall::Stalled)
    }

    fn find_pattern(&self, technique: Technique, stop: &dyn Fn() -> bool) -> Option<Found<W>> {
        let pattern = techniques::find(technique, &self.board, stop)?;
        let rating = technique.rating().plus(pattern.extra_tenths());
        Some(Found { technique, cost: Cost { rating, complexity: 0, order: 0 }, pattern })
    }

    fn find_chain(
        &mut self,
        chains: &mut (dyn ChainSearch + '_),
        technique: Technique,
        to_beat: Option<Cost>,
    ) -> Option<Found<W>> {
        let from =
            if self.board.clues.is_some() { ANY_CHAIN_WITH_CLUES_FROM } else { ANY_CHAIN_FROM };
        let enough = if self.hardest >= from { self.hardest } else { Rating::ZERO };
        let goal = Goal::new(technique.rating(), to_beat, enough);
        if goal.max_complexity() == 0 {
            return None;
        }
        let (cost, chain) = chains.find(technique, self.next_cell, goal)?;
        if cost.rating <= enough {
            self.next_cell = chain.first_cell();
        }
        Some(Found { technique, cost, pattern: Box::new(chain) })
    }
}
