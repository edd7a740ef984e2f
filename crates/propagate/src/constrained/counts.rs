//! Cells of which so many hold certain digits: a quadruple, or the circles of counting circles.
//!
//! A cell is *sure* for a quota if all its candidates count towards it, and *open* if only some do.

use super::board::{Board, Cell, Group};
use super::digits::{Digits, all_if, if_single};
use crate::word::Word;

pub(super) struct Counts {
    pub(super) cells: Vec<Cell>,
    /// The same cells, in parts that all differ. A part can hold a digit only once.
    pub(super) parts: Vec<Group>,
    /// Digits, and the least and the most cells that hold one of them.
    pub(super) quotas: Vec<(Digits, usize, usize)>,
}

impl Counts {
    /// Returns digits that the cells must hold and do not yet, or `None` at a dead end.
    #[inline(always)]
    pub(super) fn filter<const V: usize>(&self, board: &mut Board<V>) -> Option<Digits> {
        // The digits of the quotas that are short, how many cells they need, and how many are sure.
        let (mut missing, mut needed, mut taken, mut required) = (0, 0, 0, 0);
        for &(digits, least, most) in &self.quotas {
            let sure = self.meet(digits, least, most, board)?;
            if sure < least {
                (missing, needed, taken) = (missing | digits, needed + least - sure, taken + sure);
                required |= if_single(digits) & all_if(sure == 0);
            }
        }
        // Quotas compete for the cells that they share.
        let places = self.cells.iter().filter(|&&cell| board.get(cell) & missing != 0).count();
        if places == needed + taken {
            for &cell in &self.cells {
                board.keep(cell, missing | all_if(board.get(cell) & missing == 0));
            }
        }
        (places >= needed + taken).then_some(required)
    }

    /// Applies one quota, and returns how many cells were sure before that.
    #[inline(always)]
    fn meet<const V: usize>(
        &self,
        digits: Digits,
        least: usize,
        most: usize,
        board: &mut Board<V>,
    ) -> Option<usize> {
        let (mut sure, mut places, size) = (0, 0, digits.len());
        for &cell in &self.cells {
            sure += usize::from(board.get(cell) & !digits == 0);
            places += usize::from(board.get(cell) & digits != 0);
        }
        if sure < most && (sure >= least || places.min(size) > least) {
            return Some(sure);
        }
        let places_in = |part: &Group, board: &Board<V>| {
            part.iter().filter(|&&cell| board.get(cell) & digits != 0).count()
        };
        let room: usize = self.parts.iter().map(|part| places_in(part, board).min(size)).sum();
        if sure > most || room < least {
            return None;
        } else if sure == most {
            for &cell in &self.cells {
                board.keep(cell, !digits | all_if(board.get(cell) & !digits == 0));
            }
        } else if room == least {
            // Every part must give all that it can.
            for part in &self.parts {
                if places_in(part, board) <= size {
                    for &cell in part.iter() {
                        board.keep(cell, digits | all_if(board.get(cell) & digits == 0));
                    }
                }
            }
        }
        Some(sure)
    }
}
