//! Which grids count as the same, and one digest for all that do.

use super::facts::{self, Fact};
use super::primitives::{self, bytes_of};
use super::refine;
use crate::canonical_form;
use nonet_grid::{BoxShape, House, Layout, PuzzleView};
use sha2::{Digest as _, Sha256};

/// The first half of a SHA-256, which is too long for two puzzles ever to share by chance.
pub(super) type Digest = [u8; 16];

/// Identifies a grid up to equivalence. Grids that are not equivalent never share a digest, because
/// it is always that of the grid in some rearrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Class {
    pub(super) digest: Digest,
    /// Whether every equivalent grid is sure to have this digest, or else to be undecided itself.
    pub(super) is_decided: bool,
}

/// The ways in which the grids of one layout may be rearranged. A batch works them out once.
pub(super) struct Equivalence {
    /// Identifies the layout as it stands.
    own_rules: Digest,
    /// Identifies the layout in its standard orientation, which its turned copies share.
    rules: Digest,
    moves: Moves,
}

enum Moves {
    /// The digits are relabelled, and the bands, the stacks and the lines within them are reordered.
    /// Each of the `transposes` says whether the grid is transposed first.
    Reordering { boxes: BoxShape, transposes: &'static [bool] },
    /// The grid is turned in each way that brings its layout to the standard orientation. Each has
    /// the cell that every cell comes from.
    Turning { sources: Vec<Vec<usize>>, relabels: bool },
}

/// The boxes of a layout that has no other rule, so that its lines can be reordered.
fn plain_boxes(layout: &Layout) -> Option<BoxShape> {
    layout.box_shape().filter(|_| layout.is_plain())
}

impl Equivalence {
    pub(super) fn of_puzzles(layout: &Layout) -> Self {
        match plain_boxes(layout) {
            Some(boxes) => Self::reordering(layout.side(), boxes),
            None => Self::turning(layout.orientations(), digest_rules, layout.ignores_values()),
        }
    }

    /// Only what a [`Symmetry`](nonet_grid::Symmetry) does, which never moves a house to a new place.
    pub(super) fn of_shuffles(layout: &Layout) -> Self {
        if let Some(boxes) = plain_boxes(layout) {
            let is_square = boxes.height() == boxes.width();
            let transposes: &[bool] = if is_square { &[false, true] } else { &[false] };
            let rules = digest_of(&(layout.side(), boxes));
            return Self {
                own_rules: rules,
                rules,
                moves: Moves::Reordering { boxes, transposes },
            };
        }
        let count = if layout.has_constraints() { usize::MAX } else { 1 };
        let orientations = layout.orientations().take(count);
        let kept = orientations.filter(|(turned, _)| {
            turned.houses() == layout.houses() && turned.shape() == layout.shape()
        });
        Self::turning(kept, digest_rules, layout.ignores_values())
    }

    /// A solution is compared as a bare grid, with its boxes and no other rule. That of a killer, say,
    /// can be shuffled and made into a classic puzzle, which is a leak all the same.
    pub(super) fn of_solutions(layout: &Layout) -> Self {
        if let Some(boxes) = layout.box_shape().filter(|_| layout.shape().is_none()) {
            return Self::reordering(layout.side(), boxes);
        }
        let outline = |turned: &Layout| {
            let outside = turned.shape().map_or(&[][..], |shape| shape.outside());
            digest_of(&(turned.grid_size(), turned.grids(), outside))
        };
        Self::turning(layout.without_constraints().orientations(), outline, true)
    }

    fn reordering(side: usize, own: BoxShape) -> Self {
        let (short, long) = (own.height().min(own.width()), own.height().max(own.width()));
        // A box that lies within one line adds no rule, so such a grid is a Latin square.
        let boxes = BoxShape::new(short, if short == 1 { 1 } else { long });
        let transposes: &[bool] = match boxes.height() == boxes.width() {
            true => &[false, true],
            false if boxes == own => &[false],
            false => &[true],
        };
        let [own_rules, rules] = [own, boxes].map(|boxes| digest_of(&(side, boxes)));
        Self { own_rules, rules, moves: Moves::Reordering { boxes, transposes } }
    }

    /// The first of the `orientations` is the layout as it stands. The standard one is whichever has
    /// the smallest digest.
    fn turning(
        orientations: impl Iterator<Item = (Layout, Vec<usize>)>,
        digest: impl Fn(&Layout) -> Digest,
        relabels: bool,
    ) -> Self {
        let all = Vec::from_iter(orientations.map(|(turned, sources)| (digest(&turned), sources)));
        let own_rules = all.first().map_or_else(Digest::default, |&(rules, _)| rules);
        let rules = all.iter().map(|&(rules, _)| rules).fold(own_rules, Ord::min);
        let sources = all.into_iter().filter(|one| one.0 == rules).map(|one| one.1).collect();
        Self { own_rules, rules, moves: Moves::Turning { sources, relabels } }
    }

    /// Identifies `puzzle` as it stands.
    pub(super) fn exact(&self, puzzle: PuzzleView<'_>) -> Digest {
        if puzzle.marks().is_none() {
            return digest(self.own_rules, Content::Cells, puzzle.givens());
        }
        let facts = facts::facts(puzzle, 0..puzzle.givens().len());
        digest(self.own_rules, Content::Marks, facts.as_flattened())
    }

    pub(super) fn class(&self, puzzle: PuzzleView<'_>) -> Class {
        // The classic 9×9 has a search of its own, which is quicker.
        if let Ok(form) = canonical_form(puzzle) {
            let digest = digest(self.rules, Content::Cells, form.givens());
            return Class { digest, is_decided: true };
        }
        let form = self.standard_form(puzzle);
        let is_decided = form.is_some();
        let content = if puzzle.marks().is_some() { Content::Marks } else { Content::Givens };
        // A puzzle that is undecided can still be matched with its relabelled copies.
        let (rules, form) = form.map(|form| (self.rules, form)).unwrap_or_else(|| {
            let facts = facts::facts(puzzle, 0..puzzle.givens().len());
            (self.own_rules, facts::relabelled(puzzle.layout().side(), &facts))
        });
        Class { digest: digest(rules, content, form.as_flattened()), is_decided }
    }

    fn standard_form(&self, puzzle: PuzzleView<'_>) -> Option<Vec<Fact>> {
        let side = puzzle.layout().side();
        match self.moves {
            Moves::Reordering { boxes, transposes } => {
                let forms = transposes.iter().map(|&transposes| {
                    let source = move |cell| match transposes {
                        true => cell % side * side + cell / side,
                        false => cell,
                    };
                    let sources = (0..side * side).map(source);
                    let facts = facts::facts(puzzle, sources.clone());
                    let givens = puzzle.marks().map(|_| facts::givens(puzzle, sources));
                    refine::standard_form(side, boxes, &facts, givens.as_ref().unwrap_or(&facts))
                });
                forms.collect::<Option<Vec<_>>>()?.into_iter().min()
            }
            Moves::Turning { ref sources, relabels } => {
                let turned =
                    sources.iter().map(|cells| facts::facts(puzzle, cells.iter().copied()));
                turned.map(|one| if relabels { facts::relabelled(side, &one) } else { one }).min()
            }
        }
    }
}

/// What a list of bytes means, so that equal lists with different meanings get different digests.
enum Content {
    /// A digit for each cell.
    Cells,
    /// The facts of a puzzle without pencil marks.
    Givens,
    /// The facts of one with them.
    Marks,
}

fn digest(rules: Digest, content: Content, bytes: &[u8]) -> Digest {
    finish(Sha256::new_with_prefix(rules).chain_update([content as u8]).chain_update(bytes))
}

fn digest_of(value: &impl std::hash::Hash) -> Digest {
    finish(Sha256::new_with_prefix(bytes_of(value)))
}

fn digest_rules(layout: &Layout) -> Digest {
    let constraints = layout.has_constraints().then(|| primitives::digest(layout));
    digest_of(&(digest_houses(layout), constraints))
}

/// Identifies the houses, in whatever order they were stated.
fn digest_houses(layout: &Layout) -> Digest {
    // The houses alone tell neither the number of digits nor what those stand for.
    let mut bytes = bytes_of(&(layout.side(), layout.shape()));
    // The side and the shape settle the rows and the columns.
    let others = &layout.houses()[layout.line_count()..];
    // A 7×7 has boxes that are its rows. They must not tell it from its transpose.
    let are_thin = layout.box_shape().is_some_and(|boxes| boxes.height().min(boxes.width()) == 1);
    let adds_a_rule = |house: &&House| !(are_thin && house.kind().is_box());
    let mut houses = Vec::from_iter(others.iter().filter(adds_a_rule).map(|house| house.cells()));
    houses.sort_unstable();
    houses.dedup();
    for cells in houses {
        bytes.push(cells.len() as u8);
        bytes.extend(cells.iter().flat_map(|&cell| (cell as u16).to_le_bytes()));
    }
    finish(Sha256::new_with_prefix(bytes))
}

fn finish(hash: Sha256) -> Digest {
    let hash = hash.finalize();
    std::array::from_fn(|index| hash[index])
}
