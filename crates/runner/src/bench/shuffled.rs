use super::columns::Numbers;
use super::dataset::Dataset;
use super::origins::Origins;
use super::stored_solution::{Scramble, StoredSolution};
use crate::records::{Options, PuzzleRow};
use nonet_grid::{Puzzle, PuzzleView, Random};
use std::mem;

/// A dataset as it is timed: this shard's puzzles, scrambled if asked, in the seeded order.
///
/// A puzzle's *position* is its place in that order. Every strategy starts at position 0, so one
/// that stops early has tried a random sample, and a smaller sample is part of a larger one. The
/// puzzles are not moved: each stays in its *slot*, in the input's order.
pub(super) struct Shuffled {
    seed: u64,
    is_permuted: bool,
    dataset: Dataset,
    slot_by_position: Numbers,
    /// Missing for the puzzles of other shards.
    position_by_slot: Numbers,
}

/// One puzzle of a [`Shuffled`] dataset.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) puzzle: PuzzleView<'a>,
    pub(super) position: usize,
    pub(super) stored: Option<StoredSolution<'a>>,
}

impl Shuffled {
    /// `carried_names` are those of all the run's datasets, in the order of their columns.
    pub(super) fn new(mut dataset: Dataset, options: &Options, carried_names: &[String]) -> Self {
        let Dataset { puzzles, origins, carried_names: own, .. } = &mut dataset;
        let column = |name: &String| {
            let place = own.iter().position(|other| other == name);
            place.map(|place| mem::take(&mut origins.carried[place])).unwrap_or_default()
        };
        origins.carried = carried_names.iter().map(column).collect();
        *own = carried_names.to_vec();

        let seed = options.seed;
        if options.permute {
            *puzzles = mem::take(puzzles).map(|slot, puzzle| {
                puzzle
                    .scrambled(&mut Scramble { seed, index: origins.index(slot), copy: 0 }.random())
            });
        }
        let (mut slot_by_position, mut position_by_slot) = (Numbers::default(), Numbers::default());
        for (position, slot) in seeded_order(origins, options).into_iter().enumerate() {
            slot_by_position.push(Some(slot as u64));
            position_by_slot.set(slot, Some(position as u64));
        }
        Self { seed, is_permuted: options.permute, dataset, slot_by_position, position_by_slot }
    }

    pub(super) fn len(&self) -> usize {
        self.slot_by_position.len()
    }

    pub(super) fn puzzle(&self, position: usize) -> PuzzleView<'_> {
        self.dataset.puzzles.get(self.slot(position))
    }

    pub(super) fn entry(&self, position: usize) -> Entry<'_> {
        let puzzle = self.puzzle(position);
        let stored =
            self.dataset.solution_hashes.get(self.slot(position)).map(|hash| StoredSolution {
                hash,
                layout: puzzle.layout(),
                scramble: self.is_permuted.then(|| self.scramble(position, 0)),
            });
        Entry { puzzle, position, stored }
    }

    /// The puzzle's place in the whole dataset, from 1.
    pub(super) fn index(&self, position: usize) -> u64 {
        self.dataset.origins.index(self.slot(position))
    }

    /// The position of the puzzle with this index, if it is in this shard.
    pub(super) fn position(&self, index: u64) -> Option<usize> {
        self.position_by_slot.place(self.dataset.origins.indices.binary_search(index)?)
    }

    pub(super) fn positions_in_input_order(&self) -> impl Iterator<Item = usize> {
        (0..self.position_by_slot.len()).filter_map(|slot| self.position_by_slot.place(slot))
    }

    /// A scrambled equivalent of a puzzle. Copies count from 1.
    pub(super) fn replica(&self, position: usize, copy: usize) -> Puzzle {
        self.puzzle(position).scrambled(&mut self.scramble(position, copy).random())
    }

    /// Fills in the columns of `row` that are the same for every strategy.
    pub(super) fn write_to(&self, position: usize, row: &mut PuzzleRow) {
        self.dataset.origins.write_to(self.slot(position), row);
        row.clues = self.puzzle(position).given_count();
        // A Samurai has nine digits but 369 cells, so it must not be charted as a 9×9 grid.
        let layout = self.puzzle(position).layout();
        row.grid_side =
            (layout.cell_count() == layout.side().pow(2)).then_some(layout.side() as u64);
    }

    fn slot(&self, position: usize) -> usize {
        self.slot_by_position.place(position).expect("the position is in the dataset")
    }

    fn scramble(&self, position: usize, copy: usize) -> Scramble {
        Scramble { seed: self.seed, index: self.index(position), copy: copy as u64 }
    }
}

/// The slots of this shard's puzzles.
fn seeded_order(origins: &Origins, options: &Options) -> Vec<usize> {
    let is_held =
        |&slot: &usize| options.shard.is_none_or(|shard| shard.holds(origins.index(slot)));
    let mut slots: Vec<usize> = (0..origins.len()).filter(is_held).collect();
    // With one order for all the shards, their samples would be runs of neighbouring puzzles.
    let mut random = match options.shard.filter(|shard| shard.count() > 1) {
        Some(shard) => Random::for_item(options.seed, shard.number()),
        None => Random::new(options.seed),
    };
    random.shuffle(&mut slots);
    slots
}
