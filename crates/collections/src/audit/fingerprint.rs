use super::equivalence::{Class, Digest, Equivalence};
use nonet_grid::{BatchView, PuzzleView};

/// Identifies a puzzle, both exactly and up to equivalence.
///
/// Two puzzles are equivalent if one turns into the other by a [`Symmetry`](nonet_grid::Symmetry)
/// of its layout, and by [rotating or reflecting](nonet_grid::Layout::orientations) it together with
/// its houses and constraints. Puzzles that are not are never taken to be. Those that are always
/// match, provided that both fingerprints [are decided](Self::is_decided).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    pub(super) exact: Digest,
    pub(super) class: Class,
}

impl Fingerprint {
    /// The fingerprint of one puzzle.
    pub fn of(puzzle: PuzzleView<'_>) -> Self {
        Self::under(&Equivalence::of_puzzles(puzzle.layout()), puzzle)
    }

    /// A fingerprint for which only a [`Symmetry`](nonet_grid::Symmetry) makes puzzles equivalent, so
    /// that a rotated jigsaw, say, is another puzzle. Compare it only with others made so.
    pub fn up_to_shuffling(puzzle: PuzzleView<'_>) -> Self {
        Self::under(&Equivalence::of_shuffles(puzzle.layout()), puzzle)
    }

    /// The fingerprint of each puzzle, in order. It gives what [`of`](Self::of) gives, sooner.
    pub(super) fn of_batch(batch: BatchView<'_>) -> Vec<Self> {
        let equivalence = Equivalence::of_puzzles(batch.layout());
        batch.iter().map(|puzzle| Self::under(&equivalence, puzzle)).collect()
    }

    /// Whether the two puzzles are known to be the same, or equivalent.
    pub fn is_equivalent_to(&self, other: &Self) -> bool {
        self.class.digest == other.class.digest
    }

    /// False if the puzzle is so large and regular that telling its lines apart was given up, after a
    /// second or two. Its equivalent copies may then go unrecognised.
    pub fn is_decided(&self) -> bool {
        self.class.is_decided
    }

    fn under(equivalence: &Equivalence, puzzle: PuzzleView<'_>) -> Self {
        Self { exact: equivalence.exact(puzzle), class: equivalence.class(puzzle) }
    }
}
