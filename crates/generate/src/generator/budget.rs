//! How much work a request may take: for one puzzle, and before it gives up.
//!
//! Every bound counts work rather than time, so that a seed gives the same puzzles on any machine.

use super::{Generator, RatingRange, harden};
use crate::dig::Proof;
use nonet_logic::{Rating, Technique};

impl Generator {
    /// How a given is shown to be redundant. A search can take any time on a large grid.
    pub(super) fn proof(&self) -> Proof {
        /// Cells swept for one puzzle at most, which takes some seconds.
        const CELL_BUDGET: u64 = 200_000_000;
        let is_usual = !self.has_random_regions
            && self.layout.is_plain()
            && self.layout.houses().iter().all(|house| house.is_full());
        let is_small = self.layout.side() <= if is_usual { 16 } else { 12 };
        if is_small && (self.layout.cell_count() <= 144 || !self.layout.has_constraints()) {
            Proof::Search
        } else {
            Proof::Sweeps((CELL_BUDGET / (self.layout.cell_count() as u64).pow(2)) as usize)
        }
    }

    /// Roughly how many puzzles a good strategy digs in a second.
    fn digging_pace(&self) -> u64 {
        let is_alone = self.attempts_alone();
        match self.layout.side() {
            ..=6 if is_alone => 200,
            7..=9 if is_alone => 20,
            _ if is_alone => 2,
            _ if self.layout.is_classic() => 16_000,
            _ if self.layout.grids().len() > 1 => 20,
            ..=6 => 4_000,
            7..=9 => 500,
            10..=12 => 50,
            13..=25 => 8,
            _ => 1,
        }
    }

    /// Roughly how many whole attempts it makes in a second. Hardening digs once more for each
    /// neighbour that it proposes.
    pub(super) fn pace(&self) -> u64 {
        let proposals = u64::from(self.hardening_steps) * harden::PROPOSALS;
        // Rating a puzzle by chains takes as long as digging several.
        let chains = Technique::XCycle.rating();
        let needs_chains = self.rating.as_ref().is_some_and(|RatingRange { ratings, .. }| {
            *ratings.start() > chains || (chains..Rating::MAX).contains(ratings.end())
        });
        (self.digging_pace() / (1 + proposals + 3 * u64::from(needs_chains))).max(1)
    }

    /// After how many misses in a row it gives up.
    pub(super) fn patience(&self) -> u64 {
        const SECONDS: u64 = 10;
        let may_miss_after_climb =
            self.rating.is_some() || self.minimal_only || self.repeats_by_chance();
        let pace = if may_miss_after_climb { self.pace() } else { self.digging_pace() };
        self.patience.unwrap_or(SECONDS * pace)
    }

    /// Whether attempts cannot share a batch, since each has a layout of its own or needs a solver
    /// to fill its grid.
    pub(super) fn attempts_alone(&self) -> bool {
        self.has_clues() || self.has_random_regions
    }

    /// Whether the puzzles have constraints.
    pub(super) fn has_clues(&self) -> bool {
        self.makes_killers || self.layout.has_constraints()
    }

    /// Whether the layout has so few puzzles that a seed may give one twice.
    pub(super) fn repeats_by_chance(&self) -> bool {
        self.layout.side() <= 6
    }

    /// After how many misses in a row the puzzles that are too hard get more givens, if ever.
    pub(super) fn misses_before_more_givens(&self) -> Option<u64> {
        let RatingRange { ratings, ends_in_level } = self.rating.as_ref()?;
        if *ratings.end() == Rating::MAX || self.minimal_only || self.hardening_steps > 0 {
            None
        } else if self.makes_killers {
            // A cage of one cell is more of a blemish than a spare given, so it is a last resort.
            Some(self.patience() / 2)
        } else if !ends_in_level
            && !self.has_clues()
            && *ratings.end() <= Technique::XyzWing.rating()
        {
            // Earlier releases added no givens for such a range, and a seed must keep its puzzles.
            // So givens are added only where those releases would have given up.
            self.patience.is_none().then(|| self.patience())
        } else {
            Some((self.patience() / 2).min(self.pace().div_ceil(2)))
        }
    }
}
