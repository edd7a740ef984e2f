use super::{primitives, refine};
use crate::canonical_form;
use nonet_grid::{BatchView, Layout, PuzzleView};
use sha2::{Digest as _, Sha256};

/// The first half of a SHA-256, which is too long for two puzzles ever to share by chance.
pub(super) type Digest = [u8; 16];

/// Identifies a puzzle, both exactly and up to equivalence, in 32 bytes.
///
/// Two puzzles are equivalent if a [`Symmetry`](nonet_grid::Symmetry) of their layout turns one
/// into the other. Puzzles that are not are never taken to be. The converse has one exception:
/// where a puzzle has no [canonical form](canonical_form) and is so regular that telling its lines
/// apart takes over a tenth of a second or so, only its relabelled copies are recognised.
///
/// A puzzle with constraints is equivalent to its rotations and reflections, and to
/// their relabelled copies where the constraints allow any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    pub(super) exact: Digest,
    pub(super) class: Digest,
}

impl Fingerprint {
    /// The fingerprint of one puzzle.
    pub fn of(puzzle: PuzzleView<'_>) -> Self {
        Self::in_layout(&hash_layout(puzzle.layout()), puzzle)
    }

    /// The fingerprint of each puzzle, in order. It gives what [`of`](Self::of) gives, sooner.
    pub(super) fn of_batch(batch: BatchView<'_>) -> Vec<Self> {
        let layout = hash_layout(batch.layout());
        batch.iter().map(|puzzle| Self::in_layout(&layout, puzzle)).collect()
    }

    /// Whether the two puzzles are the same, or equivalent.
    pub fn is_equivalent_to(&self, other: &Self) -> bool {
        self.class == other.class
    }

    /// All the lines of a full grid look alike, so without a canonical form it is only relabelled.
    pub(super) fn of_full_grid(grid: PuzzleView<'_>) -> Digest {
        let (layout, hash) = (grid.layout(), Sha256::new());
        finish(match canonical_form(grid) {
            Ok(form) => hash.chain_update(form.givens()),
            Err(_) => hash.chain_update(
                refine::relabelled(layout.side(), &refine::facts(grid)).as_flattened(),
            ),
        })
    }

    fn in_layout(layout: &Sha256, puzzle: PuzzleView<'_>) -> Self {
        // The kind keeps apart lists of bytes that mean different things.
        let digest = |kind: u8, bytes: &[u8]| {
            finish(layout.clone().chain_update([kind]).chain_update(bytes))
        };
        if puzzle.layout().has_constraints() {
            return Self::with_constraints(layout, puzzle);
        }
        if let Ok(form) = canonical_form(puzzle) {
            return Self { exact: digest(0, puzzle.givens()), class: digest(0, form.givens()) };
        }
        let (kind, facts) = (1 + u8::from(puzzle.marks().is_some()), refine::facts(puzzle));
        let standard = refine::standard_form(puzzle.layout(), &facts);
        Self {
            exact: digest(kind, facts.as_flattened()),
            class: digest(kind, standard.as_flattened()),
        }
    }

    fn with_constraints(houses: &Sha256, puzzle: PuzzleView<'_>) -> Self {
        let digest = |layout: &Layout, facts: &[refine::Fact]| -> Digest {
            let rules = primitives::digest(layout);
            let hash = houses.clone().chain_update([3]).chain_update(rules);
            let hash = hash.chain_update(facts.as_flattened());
            finish(hash.chain_update([u8::from(puzzle.marks().is_some())]))
        };
        let may_relabel = puzzle.layout().ignores_values();
        let class = puzzle.orientations().map(|turned| {
            let (layout, facts) = (turned.layout(), refine::facts(turned.view()));
            digest(layout, &if may_relabel { refine::standard_form(layout, &facts) } else { facts })
        });
        let exact = digest(puzzle.layout(), &refine::facts(puzzle));
        Self { exact, class: class.min().unwrap_or(exact) }
    }
}

fn finish(hash: Sha256) -> Digest {
    let hash = hash.finalize();
    std::array::from_fn(|index| hash[index])
}

fn hash_layout(layout: &Layout) -> Sha256 {
    let mut hash = Sha256::new();
    hash.update((layout.houses().len() as u64).to_le_bytes());
    for house in layout.houses() {
        hash.update([house.cells().len() as u8]);
        house.cells().iter().for_each(|&cell| hash.update((cell as u16).to_le_bytes()));
    }
    // The houses alone tell neither the number of digits nor what those stand for.
    layout.shape().inspect(|shape| hash.update(primitives::bytes_of(shape)));
    hash
}
