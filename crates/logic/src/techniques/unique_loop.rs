//! Unique rectangles, and unique loops of six cells or more. They assume one solution.
//!
//! Some blanks all have the candidates A and B, and every house that holds one of them holds exactly
//! two. If they were all A or B, exchanging the two digits there would break no house, and so give
//! a second solution. So one of them holds an [extra](super::extras) candidate.

use super::extras::{Deduction, Extras};
use super::pattern::Pattern;
use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::Words;
use std::ops::RangeInclusive;

pub(super) const RECTANGLE: RangeInclusive<usize> = 4..=4;
/// A loop of 18 would hold every copy of its two digits in a 9×9 grid. Larger grids keep to the
/// same bound, since the search grows quickly with the length.
pub(super) const LOOP: RangeInclusive<usize> = 6..=16;

pub(super) struct UniqueLoop<const W: usize> {
    cells: Vec<usize>,
    pair: Set<W>,
    deduction: Deduction<W>,
}

pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    lengths: RangeInclusive<usize>,
    stop: &dyn Fn() -> bool,
) -> Option<UniqueLoop<W>> {
    let counts = vec![0; board.layout().houses().len()];
    let (cells, extras) = (Vec::new(), Extras(Vec::new()));
    let mut search =
        Search { board, lengths, stop, pair: Set::EMPTY, cells, extras, counts, best: None };
    for cell in (0..board.layout().cell_count()).filter(|&cell| board.candidates(cell).len() == 2) {
        search.pair = board.candidates(cell);
        search.visit(cell);
    }
    search.best
}

struct Search<'a, const W: usize> {
    board: &'a Board<'a, W>,
    lengths: RangeInclusive<usize>,
    stop: &'a dyn Fn() -> bool,
    pair: Set<W>,
    /// The first is the earliest that has no extra.
    cells: Vec<usize>,
    extras: Extras<W>,
    /// For each house, how many of the cells it holds.
    counts: Vec<u8>,
    best: Option<UniqueLoop<W>>,
}

impl<const W: usize> Search<'_, W> {
    /// Tries every loop that goes on through `cell`.
    fn visit(&mut self, cell: usize) {
        let (seats, extra) = (self.board.seats(cell), self.board.candidates(cell) - self.pair);
        if !self.admits(cell, extra) {
            return;
        }
        self.cells.push(cell);
        self.extras.0.extend((!extra.is_empty()).then_some((cell, extra)));
        seats.iter().for_each(|seat| self.counts[seat.house] += 1);
        self.extend();
        seats.iter().for_each(|seat| self.counts[seat.house] -= 1);
        self.extras.0.pop_if(|last| last.0 == cell);
        self.cells.pop();
    }

    fn admits(&self, cell: usize, extra: Set<W>) -> bool {
        let extras = &self.extras.0;
        let is_usable = if extra.is_empty() {
            self.cells.first().is_none_or(|&first| first < cell)
        } else {
            // Only type 2 has extras in more than two cells.
            extras.len() < 2 || (!extra.has_several() && extras.iter().all(|one| one.1 == extra))
        };
        is_usable
            && self.board.clues.as_ref().is_none_or(|clues| clues.is_free(cell))
            && self.board.seats(cell).iter().all(|seat| self.counts[seat.house] < 2)
            && !self.cells.contains(&cell)
    }

    /// Gives a second cell to a house that has only one, or else judges the finished loop.
    fn extend(&mut self) {
        let board = self.board;
        let seats = self.cells.iter().flat_map(|&cell| board.seats(cell));
        let options = |house: usize| {
            self.pair.iter().fold(board.blanks(house), |both, one| both & board.places(house, one))
        };
        let unpaired = seats.map(|seat| seat.house).filter(|&house| self.counts[house] == 1);
        match unpaired.map(|house| (house, options(house))).min_by_key(|one| one.1.len()) {
            None if self.lengths.contains(&self.cells.len()) => self.judge(),
            // Only long loops can take long to try.
            Some(_) if self.cells.len() >= *LOOP.start() && (self.stop)() => {}
            Some((house, slots)) if self.cells.len() < *self.lengths.end() => {
                board.cells_at(house, slots).for_each(|cell| self.visit(cell));
            }
            _ => {}
        }
    }

    fn judge(&mut self) {
        let Some(deduction) = self.extras.deduce(self.board, Some(self.pair)) else { return };
        let mut found = UniqueLoop { cells: self.cells.clone(), pair: self.pair, deduction };
        found.cells.sort_unstable();
        let cost = |one: &UniqueLoop<W>| (one.extra_tenths(), one.deduction.type_number());
        if self.best.as_ref().is_none_or(|best| cost(&found) < cost(best)) {
            self.best = Some(found);
        }
    }
}

impl<const W: usize> Pattern<W> for UniqueLoop<W> {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Remove(self.deduction.losers.clone())
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        self.cells.clone()
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (cells, pair) =
            (words.cells(self.cells.iter().copied()), words.digits(self.pair.iter()));
        format!(
            "If {cells} held only {pair}, exchanging the two would give a second solution.\n{}",
            self.deduction.reason(board, words)
        )
    }

    fn extra_tenths(&self) -> usize {
        let for_length = match self.cells.len() {
            ..8 => 0,
            8..10 => 1,
            _ => 4,
        };
        for_length + self.deduction.extra_tenths()
    }
}
