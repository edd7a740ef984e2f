//! X-wing, swordfish and jellyfish.
//!
//! A digit's places in `n` rows, the bases, lie in only `n` columns, the covers. Each base needs
//! the digit in a different cover, so the covers' other cells lose it. The same holds with rows
//! and columns exchanged. Rows and columns are full in every layout.

use super::pattern::Pattern;
use super::pigeonhole;
use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::{self, Words};

/// The rows or the columns. A line's number, from 1, is also its slot in each line across it.
#[derive(Clone, Copy)]
struct Lines {
    name: &'static str,
    first_house: usize,
}

impl Lines {
    fn house(self, number: u8) -> usize {
        self.first_house + usize::from(number) - 1
    }
}

pub(super) struct Fish<const W: usize> {
    digit: u8,
    along: Lines,
    across: Lines,
    bases: Set<W>,
    covers: Set<W>,
}

pub(super) fn find<const W: usize>(board: &Board<'_, W>, size: usize) -> Option<Fish<W>> {
    let side = board.layout().side();
    let rows = Lines { name: "row", first_house: 0 };
    let columns = Lines { name: "column", first_house: side };
    (1..=side as u8).find_map(|digit| {
        [(rows, columns), (columns, rows)].into_iter().find_map(|(along, across)| {
            let places_in = |line: u8| board.places(along.house(line), digit);
            let lacking = board.all().filter(|line| !places_in(line).is_empty());
            pigeonhole::find_map(lacking, places_in, size, |group| {
                Some(Fish { digit, along, across, bases: group.pigeons, covers: group.holes })
            })
        })
    })
}

impl<const W: usize> Fish<W> {
    /// The places for the digit in each cover, narrowed by `keep`.
    fn cover_cells(&self, board: &Board<'_, W>, keep: impl Fn(Set<W>) -> Set<W>) -> Vec<usize> {
        let houses = self.covers.iter().map(|cover| self.across.house(cover));
        let cells_of = |house: usize| board.cells_at(house, keep(board.places(house, self.digit)));
        let mut cells: Vec<usize> = houses.flat_map(cells_of).collect();
        cells.sort_unstable();
        cells
    }
}

impl<const W: usize> Pattern<W> for Fish<W> {
    fn effect(&self, board: &Board<'_, W>) -> Effect {
        let losers = self.cover_cells(board, |places| places - self.bases);
        Effect::Remove(board.candidates_among(losers, Set::single(self.digit)))
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        self.cover_cells(board, |places| places & self.bases)
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (base, cover) = (self.along.name, self.across.name);
        let (bases, covers) = (words::list(self.bases.iter()), words::list(self.covers.iter()));
        let (digit, cells) = (words.digit(self.digit), words.cells(self.cells(board)));
        let size = words::size(self.bases.len());
        format!(
            "In {base}s {bases}, the digit {digit} fits only {cover}s {covers}: {cells}.\n\
             Each {base} needs its {digit} in a different {cover}, \
             so together they supply those {size} {cover}s.\n\
             No other cell of {cover}s {covers} can be {digit}."
        )
    }
}
