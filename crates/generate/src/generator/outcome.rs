//! What a [`Generator`](super::Generator) gives back.

use nonet_grid::{Layout, Puzzle};
use nonet_logic::{EffortError, Rating, Ratings};
use nonet_strategy::SolveError;

/// Past this side, one step of hardening takes seconds.
pub(super) const MAX_SIDE_TO_HARDEN: usize = 9;

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub(super) puzzle: Puzzle,
    pub(super) minimality: Minimality,
    pub(super) solution: Option<Vec<u8>>,
    pub(super) ratings: Option<Ratings>,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Takes the puzzle.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// Whether it needs all its givens.
    pub fn minimality(&self) -> Minimality {
        self.minimality
    }

    /// The cells of its one solution, if that was [asked for](super::Generator::with_solution_kept).
    pub fn solution(&self) -> Option<&[u8]> {
        self.solution.as_deref()
    }

    /// Its ratings, if those were [asked for](super::Generator::with_ratings_kept).
    pub fn ratings(&self) -> Option<Ratings> {
        self.ratings
    }
}

/// What is known of whether a puzzle needs all its givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Minimality {
    /// Without any one given it has several solutions.
    Minimal,
    /// No given can go together with its images in the pattern, though one might go alone.
    WithinPattern,
    /// Some givens could go, and are there to reach the number or the rating asked for. In a killer
    /// they are cages of one cell.
    Redundant,
    /// The layout is too large to tell in good time, and some givens could very likely go.
    Unproved,
    /// It was made to have no solution or several.
    NotUnique,
    /// It is a random share of a full grid, and may have any number of solutions but none.
    RandomShare,
    /// It is a killer, and has no givens.
    NoGivens,
}

/// Why a request for puzzles cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum GenerateError {
    #[error("no such puzzle has that many givens; it has from {least} to {most}")]
    GivensOutOfReach { least: usize, most: usize },
    #[error("no known puzzle is rated from {low}{}", up_to(*high))]
    NoSuchRating { low: Rating, high: Rating },
    #[error("only a puzzle with one solution can be rated, hardened or minimal")]
    NeedsUnique,
    #[error("only grids up to {0}x{0} can be hardened", MAX_SIDE_TO_HARDEN)]
    TooLargeToHarden,
    #[error("this grid is too large to prove a puzzle minimal in good time")]
    TooLargeForMinimal,
    #[error("found no way to fill a {0}; there may be none")]
    NoFullGrid(Layout),
    #[error("gave up after {attempts} attempts in a row made no new puzzle that meets the request")]
    GaveUp { attempts: u64 },
    #[error("hardening needs a strategy that counts its guesses")]
    NoCounter,
    #[error("a puzzle with constraints cannot be hardened or made unsolvable")]
    NeedsHousesOnly,
    #[error("a killer has one solution and no givens, so nothing can be asked of those")]
    KillerHasNoGivens,
    #[error(
        "a random share of a grid takes no number of givens or solutions, no rating and no cages, and is not minimised or hardened"
    )]
    ShareIsAll,
    #[error("killers are made with sides from 4 to 16")]
    KillerSide,
    #[error("random regions cannot go with a shape, short boxes, disjoint groups or region sums")]
    NeedsFixedRegions,
    #[error("the shape itself does not have the symmetry {0}")]
    ShapeLacksSymmetry(crate::Pattern),
    #[error(
        "past a side of 9, or with constraints, random regions are made from boxes that are not \
         whole lines, which a prime side lacks"
    )]
    JigsawNeedsBoxes,
    #[error(transparent)]
    Solve(#[from] SolveError),
}

fn up_to(high: Rating) -> String {
    if high == Rating::MAX { " up".to_owned() } else { format!(" to {high}") }
}

impl From<EffortError> for GenerateError {
    fn from(error: EffortError) -> Self {
        match error {
            EffortError::NoCounter => Self::NoCounter,
            EffortError::Solve(error) => Self::Solve(error),
        }
    }
}
