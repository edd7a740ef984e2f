//! X-wing, swordfish and jellyfish.
//!
//! A digit's places in `n` rows, the bases, lie in only `n` columns, the covers. Each base needs
//! the digit in a different cover, so the covers' other cells lose it. The same holds with rows
//! and columns exchanged. Only a full line needs the digit, so only that can be a base.

use super::pattern::{Grounds, Pattern};
use super::pigeonhole;
use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::{self, Words};

pub(super) struct Fish<const W: usize> {
    digit: u8,
    /// Which of the layout's grids it is in.
    grid: usize,
    /// 0 if the bases are rows, and 1 if they are columns.
    along: usize,
    bases: Set<W>,
    covers: Set<W>,
}

pub(super) fn find<const W: usize>(board: &Board<'_, W>, size: usize) -> Option<Fish<W>> {
    let grids = &board.geometry.grids;
    (1..=board.layout().side() as u8).find_map(|digit| {
        (0..grids.len()).flat_map(|grid| [(grid, 0), (grid, 1)]).find_map(|(grid, along)| {
            let lines =
                Some(&grids[grid][along]).filter(|lines| board.house(lines[0]).is_full())?;
            let places_in = |line: u8| board.places(lines[usize::from(line) - 1], digit);
            let lacking = Set::lowest(lines.len()).filter(|line| !places_in(line).is_empty());
            pigeonhole::find_map(lacking, places_in, size, |group| {
                Some(Fish { digit, grid, along, bases: group.pigeons, covers: group.holes })
            })
        })
    })
}

impl<const W: usize> Fish<W> {
    /// The houses of the bases or, `across` them, of the covers.
    fn houses(&self, board: &Board<'_, W>, across: bool) -> impl Iterator<Item = usize> {
        let lines = &board.geometry.grids[self.grid][self.along ^ usize::from(across)];
        let places = if across { self.covers } else { self.bases };
        places.iter().map(|place| lines[usize::from(place) - 1])
    }

    /// The places for the digit in each cover, narrowed by `keep`.
    fn cover_cells(&self, board: &Board<'_, W>, keep: impl Fn(Set<W>) -> Set<W>) -> Vec<usize> {
        let houses = self.houses(board, true);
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

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        let digit = Set::single(self.digit);
        Some(self.houses(board, false).flat_map(|house| board.throughout(house, digit)).collect())
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (base, cover) = if self.along == 0 { ("row", "column") } else { ("column", "row") };
        let [bases, covers] = [false, true].map(|across| {
            words::list(self.houses(board, across).map(|house| board.house(house).number()))
        });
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
