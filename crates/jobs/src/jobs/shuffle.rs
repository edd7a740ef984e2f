//! Making equivalent copies.

use crate::{Entry, Group, Job, NewPuzzle, Results, Worker};
use nonet::grid::{PuzzleView, Random};
use std::ops::ControlFlow;

/// Gives copies of each puzzle under random symmetries.
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    /// How many copies of each.
    pub count: u64,
    /// The same seed and input give the same copies, on any number of threads.
    pub seed: u64,
}

impl Default for Shuffle {
    fn default() -> Self {
        Self { count: 1, seed: 0 }
    }
}

impl Job for Shuffle {
    type Output<'a> = NewPuzzle<'a>;

    fn columns(&self) -> Vec<&'static str> {
        NewPuzzle::COLUMNS.to_vec()
    }

    fn run(
        &self,
        _: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        group.entries().try_for_each(|(entry, puzzle)| {
            let mut random = Random::for_item(self.seed, item(entry, puzzle));
            (0..self.count).try_for_each(|_| {
                let (copy, symmetry) = puzzle.scrambled_with_symmetry(&mut random);
                let change = |cells: &[u8]| symmetry.apply(cells).ok();
                results.put(entry, Ok(NewPuzzle { puzzle: copy.view(), change: Some(&change) }));
                results.pause()
            })
        })
    }
}

/// A number for the puzzle that does not depend on which thread has it. The givens are part of it
/// because one line, as of JSON, may hold many puzzles.
fn item(entry: Entry<'_>, puzzle: PuzzleView<'_>) -> u64 {
    let place = Random::for_item(entry.input().index as u64, entry.record().line()).bits();
    let append = |number: u64, &digit: &u8| number.wrapping_mul(257).wrapping_add(digit.into());
    // This equals folding `append` over all the digits. Taking eight at a time lets the processor overlap
    // the multiplications.
    let (parts, rest) = puzzle.givens().as_chunks::<8>();
    let append_part = |number: u64, part: &[u8; 8]| {
        number.wrapping_mul(257_u64.wrapping_pow(8)).wrapping_add(part.iter().fold(0, append))
    };
    rest.iter().fold(parts.iter().fold(place, append_part), append)
}
