//! Refuses the requests that are plainly impossible, before any attempt is made.

use super::outcome::MAX_SIDE_TO_HARDEN;
use super::{GenerateError, Generator};
use crate::Pattern;
use crate::dig::Proof;
use crate::jigsaw::would_stay_lines;
use nonet_grid::{ConstraintKind, Rule};
use nonet_logic::{Rating, Technique};
use nonet_strategy::Solutions;

/// That of the hardest published puzzles. Pencil marks can be harder, but none are generated.
const HIGHEST_RATING: Rating = Rating::from_tenths(119);

impl Generator {
    pub(super) fn check(&self) -> Result<(), GenerateError> {
        self.check_share()?;
        self.check_variant()?;
        self.check_ranges()?;
        self.check_options()
    }

    fn check_share(&self) -> Result<(), GenerateError> {
        let shapes_givens = *self.givens.start() > 0
            || *self.givens.end() < self.layout.cell_count()
            || self.minimal_only
            || self.makes_killers;
        let needs_unique = self.rating.is_some() || self.keeps_ratings || self.hardening_steps > 0;
        let asks_more = shapes_givens || needs_unique || self.solutions != Solutions::Unique;
        if self.shares.is_some() && asks_more { Err(GenerateError::ShareIsAll) } else { Ok(()) }
    }

    fn check_variant(&self) -> Result<(), GenerateError> {
        let (layout, is_unique) = (&self.layout, self.solutions == Solutions::Unique);
        let asks_of_givens =
            self.pattern != Pattern::None || self.minimal_only || *self.givens.start() > 0;
        let needs_boxes = layout.shape().is_some()
            || layout.rules().contains(&Rule::DisjointGroups)
            || layout.constraint_kinds().contains(&ConstraintKind::RegionSum)
            || layout.box_cells(0).is_some_and(|cells| cells.len() < layout.side());
        if self.makes_killers && (asks_of_givens || !is_unique) {
            Err(GenerateError::KillerHasNoGivens)
        } else if self.makes_killers && !(4..=16).contains(&layout.side()) {
            Err(GenerateError::KillerSide)
        } else if self.has_clues()
            && (self.hardening_steps > 0 || self.solutions == Solutions::None)
        {
            Err(GenerateError::NeedsHousesOnly)
        } else if !self.pattern.fits(layout) {
            Err(GenerateError::ShapeLacksSymmetry(self.pattern))
        } else if self.has_random_regions && needs_boxes {
            Err(GenerateError::NeedsFixedRegions)
        } else if self.has_random_regions && would_stay_lines(layout) {
            Err(GenerateError::JigsawNeedsBoxes)
        } else {
            Ok(())
        }
    }

    fn check_ranges(&self) -> Result<(), GenerateError> {
        let least = match self.solutions {
            _ if self.has_clues() => 0,
            // Proved by McGuire, Tugemann and Civario in 2012.
            Solutions::Unique if self.layout.is_classic() && !self.has_random_regions => 17,
            // Two digits that are never given could be swapped.
            Solutions::Unique => self.layout.cell_count().min(self.layout.side() - 1),
            Solutions::None | Solutions::Multiple => 0,
        };
        let most = self.layout.cell_count();
        if least.max(*self.givens.start()) > most.min(*self.givens.end()) {
            return Err(GenerateError::GivensOutOfReach { least, most });
        }
        let Some(range) = self.rating.as_ref().map(|range| &range.ratings) else { return Ok(()) };
        let (low, high) = (*range.start(), *range.end());
        let applies = |one: &&Technique| self.has_clues() || !one.needs_clues();
        // From the unique rectangle up, the size of a pattern fills the gaps between techniques.
        let is_possible = low.max(Technique::UniqueRectangle.rating()) <= high.min(HIGHEST_RATING)
            || Technique::ALL.iter().filter(applies).any(|one| range.contains(&one.rating()))
            || range.contains(&Rating::ZERO);
        is_possible.then_some(()).ok_or(GenerateError::NoSuchRating { low, high })
    }

    fn check_options(&self) -> Result<(), GenerateError> {
        let hardens = self.hardening_steps > 0;
        if self.solutions != Solutions::Unique
            && (hardens || self.minimal_only || self.rating.is_some())
        {
            Err(GenerateError::NeedsUnique)
        } else if hardens && self.layout.side() > MAX_SIDE_TO_HARDEN {
            Err(GenerateError::TooLargeToHarden)
        } else if self.minimal_only && self.proof() != Proof::Search {
            Err(GenerateError::TooLargeForMinimal)
        } else {
            Ok(())
        }
    }
}
