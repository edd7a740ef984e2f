//! What a caller asks for.

use super::range::RatingRange;
use super::share::Shares;
use crate::Pattern;
use nonet_grid::Layout;
use nonet_strategy::{CancelFlag, Limits, Solutions};
use std::ops::RangeInclusive;
use std::time::Duration;

/// A request for puzzles. By default each has one solution and is minimal.
///
/// Each attempt fills a grid at random, tries to remove each given in a random order, and keeps those
/// that uniqueness needs. The puzzles are not a uniform sample: like any that are made this way,
/// they have fewer givens (24.4 on average in a classic 9×9) than minimal puzzles as a whole.
///
/// # When a puzzle is not minimal
///
/// Each puzzle's [`Minimality`](crate::Minimality) says which of these holds.
///
/// - With a [pattern](Self::with_pattern), givens go only together with their images.
/// - Givens that could go may stay to reach a [number of givens](Self::with_givens) or a
///   [rating](Self::with_rating_range).
/// - Proving a puzzle minimal can take any time past a side of 16, or past 12 with regions, extra
///   houses, constraints or short boxes. There a given goes only if singles bring it back. That
///   leaves about 43% of the cells given at 25×25, and about 75% at 255×255.
///
/// # When it gives up
///
/// A request that is plainly impossible, such as 16 givens in a classic 9×9 or a rating of 2.2, is
/// refused at once. Otherwise the attempts that miss it are thrown away, until
/// [too many in a row](Self::with_patience) have.
///
/// - About 1 minimal 9×9 in 400 has 21 givens, and fewer than 20 are as good as out of reach.
/// - So are ratings over 9.2 in a 9×9.
/// - Up to 6×6 a puzzle is never repeated, so a small layout can run out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(super) layout: Layout,
    pub(super) seed: u64,
    pub(super) pattern: Pattern,
    pub(super) givens: RangeInclusive<usize>,
    pub(super) shares: Option<Shares>,
    pub(super) rating: Option<RatingRange>,
    pub(super) keeps_solutions: bool,
    pub(super) keeps_ratings: bool,
    pub(super) minimal_only: bool,
    pub(super) solutions: Solutions,
    pub(super) hardening_steps: u32,
    pub(super) makes_killers: bool,
    pub(super) has_random_regions: bool,
    pub(super) patience: Option<u64>,
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: CancelFlag,
    /// What ends the searches: `cancel`, and in a round of attempts the time that is left.
    pub(super) limits: Limits,
}

impl Generator {
    /// Puzzles in `layout`, from seed 0.
    pub fn new(layout: Layout) -> Self {
        Self {
            givens: 0..=layout.cell_count(),
            layout,
            seed: 0,
            pattern: Pattern::None,
            shares: None,
            rating: None,
            keeps_solutions: false,
            keeps_ratings: false,
            minimal_only: false,
            solutions: Solutions::Unique,
            hardening_steps: 0,
            makes_killers: false,
            has_random_regions: false,
            patience: None,
            timeout: None,
            cancel: CancelFlag::new(),
            limits: Limits::none(),
        }
    }

    /// Replaces the seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lays the givens out in a symmetric pattern.
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    /// Bounds the number of givens. A puzzle that would be minimal only below the range keeps
    /// redundant givens, up to a random number in the range.
    pub fn with_givens(self, givens: RangeInclusive<usize>) -> Self {
        Self { givens, ..self }
    }

    /// Keeps a random share of a full grid's cells, and asks nothing of the number of solutions. In
    /// a range, the puzzles take the shares in an order that spreads them evenly. A puzzle's
    /// [`solution`](crate::Generated::solution) is that grid.
    pub fn with_kept_share(self, shares: Shares) -> Self {
        Self { shares: Some(shares), ..self }
    }

    /// Keeps only puzzles rated within the range.
    ///
    /// Minimal puzzles may all be too hard: a 9×9 is never rated 1.0, and a 16×16 is nearly always
    /// over 4.4. So after a run of misses it starts to put givens back into those that are too
    /// hard, until they are not. It does not with [hardening](Self::with_hardening), or with
    /// [only minimal puzzles](Self::with_minimal_only).
    ///
    /// It waits for about half a second's worth of misses, or half the
    /// [patience](Self::with_patience) if that is less. If the range ends in a number under 4.5, it
    /// waits for the whole default patience, and with a patience of your own it gives up instead.
    pub fn with_rating_range(self, range: RatingRange) -> Self {
        Self { rating: Some(range), ..self }
    }

    /// Gives each puzzle that has one solution its [`solution`](crate::Generated::solution).
    pub fn with_solution_kept(self, keeps_solutions: bool) -> Self {
        Self { keeps_solutions, ..self }
    }

    /// Gives each puzzle that has one solution its [`ratings`](crate::Generated::ratings).
    pub fn with_ratings_kept(self, keeps_ratings: bool) -> Self {
        Self { keeps_ratings, ..self }
    }

    /// Keeps only puzzles that need every single given, whatever their pattern and number.
    pub fn with_minimal_only(self, minimal_only: bool) -> Self {
        Self { minimal_only, ..self }
    }

    /// Makes faulty puzzles, to test solvers with. A unique puzzle loses a given that it needs, or
    /// gains a wrong one that clashes with nothing.
    pub fn with_solutions(self, solutions: Solutions) -> Self {
        Self { solutions, ..self }
    }

    /// Climbs from each puzzle towards ones of more [`Effort`](nonet_logic::Effort), for `steps` steps.
    /// The side can be 9 at most.
    ///
    /// A step proposes 16 neighbours. For each it removes one or two givens, adds random ones until
    /// the solution is unique again, and minimises. The neighbour that costs the strategy most
    /// guesses, averaged over scrambles, replaces the puzzle unless it is over 5% easier. No two
    /// results are equivalent.
    ///
    /// The puzzles follow the strategy's guesses, so they can change with the strategy and from one
    /// release to the next.
    pub fn with_hardening(self, steps: u32) -> Self {
        Self { hardening_steps: steps, ..self }
    }

    /// Makes killers, on sides from 4 to 16. There are no givens, and cages of 2 to 5 cells cover the
    /// grid. Past a side of 9 they have 2 or 3.
    ///
    /// The cages grow for as long as the solution is unique, which leaves most killers too hard for
    /// people. With a [rating](Self::with_rating_range) they grow only while that is not passed, and
    /// cages of one cell take the place of the givens that an easy rating may need.
    pub fn with_killer(self, makes_killers: bool) -> Self {
        Self { makes_killers, ..self }
    }

    /// Makes jigsaws: each puzzle has random connected regions in place of the layout's boxes.
    ///
    /// The regions start as the boxes, and trade cells. Past a side of 9, or with constraints, they
    /// stay nearer their start. A prime side, whose boxes are the rows, is then refused.
    pub fn with_jigsaw(self, has_random_regions: bool) -> Self {
        Self { has_random_regions, ..self }
    }

    /// Gives up when this many attempts in a row miss the request. The default is as many as take
    /// about ten seconds: 160,000 for the classic 9×9, and fewer for slower layouts and requests.
    pub fn with_patience(self, attempts: u64) -> Self {
        Self { patience: Some(attempts.max(1)), ..self }
    }

    /// Ends with [`Cancelled`](nonet_strategy::SolveError::Cancelled) once `flag` is raised.
    pub fn with_cancel(self, flag: CancelFlag) -> Self {
        Self { limits: Limits::none().with_cancel(flag.clone()), cancel: flag, ..self }
    }

    /// Ends with [`Timeout`](nonet_strategy::SolveError::Timeout) once the search for the next puzzle has taken this long. The
    /// puzzles before it are the same as with no limit.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }
}
