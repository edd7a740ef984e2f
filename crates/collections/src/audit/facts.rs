//! A puzzle's givens or pencil marks as a list, which is easy to rearrange and to hash.

use nonet_grid::{DigitSet, PuzzleView};

/// A row, a column and a digit, each from 0.
pub(super) type Fact = [u8; 3];

/// The givens or, with pencil marks, the candidates ruled out, in ascending order. `sources` has the
/// puzzle's cell that each cell takes its facts from.
pub(super) fn facts(puzzle: PuzzleView<'_>, sources: impl Iterator<Item = usize>) -> Vec<Fact> {
    let Some(marks) = puzzle.marks() else { return givens(puzzle, sources) };
    let all = DigitSet::up_to(puzzle.layout().side());
    let ruled_out = |(cell, source): (usize, usize)| {
        (all - marks[source]).iter().map(move |digit| fact(puzzle, cell, digit))
    };
    sources.enumerate().flat_map(ruled_out).collect()
}

/// The same for the givens alone.
pub(super) fn givens(puzzle: PuzzleView<'_>, sources: impl Iterator<Item = usize>) -> Vec<Fact> {
    let digits = sources.map(|source| puzzle.givens()[source]).enumerate();
    digits.filter(|&(_, digit)| digit != 0).map(|(cell, digit)| fact(puzzle, cell, digit)).collect()
}

fn fact(puzzle: PuzzleView<'_>, cell: usize, digit: u8) -> Fact {
    // The lines of a shape are never reordered, so any two bytes that tell its cells apart will do.
    let width = if puzzle.layout().shape().is_some() { 256 } else { puzzle.layout().side() };
    [(cell / width) as u8, (cell % width) as u8, digit - 1]
}

/// Numbers the digits in the order of the cells that they are in.
pub(super) fn relabelled(side: usize, facts: &[Fact]) -> Vec<Fact> {
    let mut cells_of_digit = vec![Vec::new(); side];
    for &[row, column, digit] in facts {
        cells_of_digit[usize::from(digit)].push([row, column]);
    }
    cells_of_digit.sort_unstable();
    let digits = cells_of_digit.into_iter().zip(0..=u8::MAX);
    digits
        .flat_map(|(cells, digit)| cells.into_iter().map(move |[row, column]| [row, column, digit]))
        .collect()
}
