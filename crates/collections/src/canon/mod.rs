//! The minimal lexicographic form of a 9×9 puzzle.
//!
//! There are 3,359,232 ways to rearrange the grid, too many to try. The form is built a row at a
//! time instead, keeping only the [arrangements](Arrangement) that tie for the smallest rows so far.

mod arrangement;
mod full_grid;

use arrangement::{Arrangement, Grid};
use nonet_grid::{Puzzle, PuzzleView};

/// Why a puzzle has no canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum CanonError {
    #[error("only a 9x9 with 3x3 boxes, no other rule and no pencil marks has a canonical form")]
    Unsupported,
    #[error("the givens clash")]
    Invalid,
}

/// The equivalent puzzle that reads smallest, row by row, with a blank counting as 0.
///
/// Two puzzles have the same form exactly when one turns into the other by relabelling digits,
/// transposing, and reordering bands, stacks and the lines within them.
///
/// ```
/// use nonet_collections::canonical_form;
/// use nonet_grid::{Puzzle, Random};
///
/// let puzzle: Puzzle = format!("7...3{}", ".".repeat(76)).parse()?;
/// let form = canonical_form(puzzle.view())?;
/// assert_eq!(form.to_string(), format!("{:.>81}", "1..2"));
/// assert_eq!(canonical_form(puzzle.view().scrambled(&mut Random::new(1)).view())?, form);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the layout is not the classic one, the puzzle has pencil marks, or its givens clash.
pub fn canonical_form(puzzle: PuzzleView<'_>) -> Result<Puzzle, CanonError> {
    Canonical::of(puzzle).map(|canonical| canonical.puzzle)
}

/// A puzzle's [canonical form](canonical_form), and the rearrangement that leads to it.
#[derive(Clone, Debug)]
pub struct Canonical {
    puzzle: Puzzle,
    /// For each cell of the form, the puzzle's cell that it comes from.
    sources: [u8; 81],
    /// For each of the puzzle's digits, the form's.
    labels: [u8; 10],
}

impl Canonical {
    /// Finds the form.
    ///
    /// # Errors
    /// As for [`canonical_form`].
    pub fn of(puzzle: PuzzleView<'_>) -> Result<Self, CanonError> {
        if !puzzle.layout().is_classic() || puzzle.marks().is_some() {
            return Err(CanonError::Unsupported);
        }
        if !puzzle.is_consistent() {
            return Err(CanonError::Invalid);
        }
        let (sources, labels) = smallest_form(puzzle.givens());
        let cells = rearranged(puzzle.givens(), &sources, &labels);
        let form = cells.and_then(|cells| Puzzle::new(puzzle.layout().clone(), cells).ok());
        Ok(Self { puzzle: form.expect("a classic puzzle has 81 digits up to 9"), sources, labels })
    }

    /// The form.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Rearranges another grid alike, such as the puzzle's solution. `None` unless it is a 9×9.
    pub fn apply(&self, cells: &[u8]) -> Option<Vec<u8>> {
        rearranged(cells, &self.sources, &self.labels)
    }
}

fn rearranged(cells: &[u8], sources: &[u8; 81], labels: &[u8; 10]) -> Option<Vec<u8>> {
    let cells: &[u8; 81] =
        cells.try_into().ok().filter(|_| cells.iter().all(|&digit| digit <= 9))?;
    Some(sources.map(|source| labels[usize::from(cells[usize::from(source)])]).to_vec())
}

/// Where each cell of the smallest form comes from, and the label of each digit.
fn smallest_form(cells: &[u8]) -> ([u8; 81], [u8; 10]) {
    use std::array::from_fn;
    let upright: Grid = from_fn(|row| from_fn(|column| cells[9 * row + column]));
    let transposed: Grid = from_fn(|row| from_fn(|column| cells[9 * column + row]));
    let grids = [&upright, &transposed];

    let mut leaders = if cells.contains(&0) {
        grids.map(Arrangement::new).to_vec()
    } else {
        full_grid::openings(grids)
    };
    let mut winners = Vec::new();
    while !leaders[0].is_complete() {
        let mut smallest = u64::MAX;
        for leader in &leaders {
            for row in leader.next_rows() {
                let key = leader.smallest_key(row);
                if key < smallest {
                    smallest = key;
                    winners.clear();
                }
                if key == smallest {
                    winners.push((*leader, row));
                }
            }
        }
        leaders.clear();
        for (winner, row) in winners.drain(..) {
            winner.extend(row, &mut leaders);
        }
    }
    (leaders[0].sources(&transposed), leaders[0].labels())
}
