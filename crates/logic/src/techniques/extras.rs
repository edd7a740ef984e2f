//! What unique loops and the bivalue universal grave share.
//!
//! Each finds cells that would give the puzzle a second solution, but for a few extra candidates.
//! So if the puzzle has only one solution, an extra is true. [`Technique`](crate::Technique) lists
//! the four types of deduction that follow.

use super::pigeonhole::{Group, extend};
use crate::Candidate;
use crate::board::Board;
use crate::set::Set;
use crate::words::{Words, list};

/// The largest subset of type 3.
const MAX_SUBSET: usize = 6;

/// Cells, each with its extra candidates. At least one of them all is true.
#[derive(Clone)]
pub(super) struct Extras<const W: usize>(pub(super) Vec<(usize, Set<W>)>);

#[derive(Clone, Copy)]
enum Kind<const W: usize> {
    OneCell,
    OneDigit,
    /// With these other cells of the house, the extras use up these digits.
    Naked {
        house: usize,
        slots: Set<W>,
        digits: Set<W>,
    },
    /// These digits fit only one of the extras' cells and these other cells of the house.
    Hidden {
        house: usize,
        slots: Set<W>,
        digits: Set<W>,
    },
    /// This digit fits only the extras' two cells of the house. One of them takes an extra, so the
    /// other takes the digit.
    Confined {
        house: usize,
        digit: u8,
    },
}

/// What follows from some extras.
pub(super) struct Deduction<const W: usize> {
    extras: Extras<W>,
    kind: Kind<W>,
    pub(super) losers: Vec<Candidate>,
}

impl<const W: usize> Extras<W> {
    /// The lowest-rated deduction that removes something. `pair` is for a loop: the two digits that
    /// its cells have beside their extras.
    pub(super) fn deduce(
        &self,
        board: &Board<'_, W>,
        pair: Option<Set<W>>,
    ) -> Option<Deduction<W>> {
        if let [(cell, extra)] = self.0[..] {
            return self
                .removing(Kind::OneCell, board.candidates_among([cell], board.all() - extra));
        }
        self.one_digit(board).or_else(|| {
            let subsets = self.houses(board).filter_map(|house| self.subset(board, house, pair));
            let confined = self.houses(board).filter_map(|house| self.confined(board, house));
            subsets.chain(confined).min_by_key(Deduction::extra_tenths)
        })
    }

    /// The smallest in `house`. Its bounds are those that Sudoku Explainer is seen to keep: at least
    /// as many digits as the extras have, and for a loop at most half the house's blanks.
    fn subset(
        &self,
        board: &Board<'_, W>,
        house: usize,
        pair: Option<Set<W>>,
    ) -> Option<Deduction<W>> {
        let blanks = board.blanks(house).len();
        let largest = MAX_SUBSET.min(if pair.is_some() { blanks / 2 } else { blanks });
        (self.digits().len().max(2)..=largest).find_map(|size| {
            self.naked(board, house, size).or_else(|| self.hidden(board, house, pair?, size))
        })
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(cell, _)| cell)
    }

    fn digits(&self) -> Set<W> {
        self.0.iter().fold(Set::EMPTY, |all, &(_, extra)| all | extra)
    }

    /// The houses that hold all the cells.
    fn houses(&self, board: &Board<'_, W>) -> impl Iterator<Item = usize> {
        let houses_of = |cell: usize| &board.geometry.houses_of[cell];
        let houses = self.cells().take(1).flat_map(houses_of).copied();
        houses.filter(move |house| self.cells().all(|cell| houses_of(cell).contains(house)))
    }

    fn slots(&self, board: &Board<'_, W>, house: usize) -> Set<W> {
        let seats = self.cells().flat_map(|cell| board.seats(cell));
        Set::from_iter(seats.filter(|seat| seat.house == house).flat_map(|seat| seat.slot))
    }

    fn removing(&self, kind: Kind<W>, losers: Vec<Candidate>) -> Option<Deduction<W>> {
        (!losers.is_empty()).then(|| Deduction { extras: self.clone(), kind, losers })
    }

    fn one_digit(&self, board: &Board<'_, W>) -> Option<Deduction<W>> {
        let digit = self.digits().only()?;
        let seats = board.seats(self.cells().next()?).iter();
        let near =
            seats.flat_map(|seat| board.cells_at(seat.house, board.places(seat.house, digit)));
        let seeing_all = near.filter(|&other| self.cells().all(|cell| board.sees(cell, other)));
        self.removing(Kind::OneDigit, board.candidates_among(seeing_all, Set::single(digit)))
    }

    fn confined(&self, board: &Board<'_, W>, house: usize) -> Option<Deduction<W>> {
        if self.0.len() != 2 || !board.house(house).is_full() {
            return None;
        }
        let slots = self.slots(board, house);
        let is_confined = |&digit: &u8| board.places(house, digit) == slots;
        let digit = (board.missing(house) - self.digits()).iter().find(is_confined)?;
        let lost =
            |&(cell, extra): &_| board.candidates_among([cell], board.all().without(digit) - extra);
        self.removing(Kind::Confined { house, digit }, self.0.iter().flat_map(lost).collect())
    }

    /// The extras and `size - 1` other cells have only `size` digits between them.
    fn naked(&self, board: &Board<'_, W>, house: usize, size: usize) -> Option<Deduction<W>> {
        let others = board.blanks(house) - self.slots(board, house);
        let digits_at = |slot: u8| board.candidates(board.cell_at(house, slot));
        let start = Group { pigeons: Set::EMPTY, holes: self.digits() };
        extend(
            start,
            others,
            size - 1,
            size,
            &digits_at,
            &|Group { pigeons: slots, holes: digits }| {
                let losers = board.candidates_among(board.cells_at(house, others - slots), digits);
                self.removing(Kind::Naked { house, slots, digits }, losers)
            },
        )
    }

    /// The pair and `size - 2` other digits fit only `size - 1` cells beside the extras' two. At
    /// most one of those two is without an extra, so the digits need all the others.
    fn hidden(
        &self,
        board: &Board<'_, W>,
        house: usize,
        pair: Set<W>,
        size: usize,
    ) -> Option<Deduction<W>> {
        if self.0.len() != 2 || !board.house(house).is_full() {
            return None;
        }
        let own = self.slots(board, house);
        let places_of = |digit: u8| board.places(house, digit) - own;
        let places = pair.iter().fold(Set::EMPTY, |all, digit| all | places_of(digit));
        let others = board.missing(house) - pair - self.digits();
        let start = Group { pigeons: pair, holes: places };
        extend(
            start,
            others,
            size - 2,
            size - 1,
            &places_of,
            &|Group { pigeons: digits, holes: slots }| {
                let losers =
                    board.candidates_among(board.cells_at(house, slots), board.all() - digits);
                self.removing(Kind::Hidden { house, slots, digits }, losers)
            },
        )
    }
}

impl<const W: usize> Deduction<W> {
    /// A tenth for each cell of a naked subset past the first, and of a hidden one past the second.
    pub(super) fn extra_tenths(&self) -> usize {
        match self.kind {
            Kind::Naked { slots, .. } => slots.len(),
            Kind::Hidden { slots, .. } => slots.len() - 1,
            _ => 0,
        }
    }

    pub(super) fn type_number(&self) -> usize {
        match self.kind {
            Kind::OneCell => 1,
            Kind::OneDigit => 2,
            Kind::Naked { .. } | Kind::Hidden { .. } => 3,
            Kind::Confined { .. } => 4,
        }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.extras.cells()
    }

    /// `the 1 in r2c2, and the 3 and 4 in r5c1`.
    pub(super) fn extras_text(&self, words: &Words) -> String {
        let of = |&(cell, extra): &(usize, Set<W>)| {
            format!("the {} in {}", words.digits(extra.iter()), words.cell(cell))
        };
        list(self.extras.0.iter().map(of))
    }

    /// From the assumption of one solution to the removals.
    pub(super) fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let option = |&(cell, extra): &(usize, Set<W>)| {
            format!("{} is {}", words.cell(cell), words.any_digit(extra.iter()))
        };
        let options = self.extras.0.iter().map(option).collect::<Vec<_>>().join(", or ");
        let others = |house: usize, slots: Set<W>| words.cells(board.cells_at(house, slots));
        let result = match self.kind {
            Kind::OneCell => "So it loses its other candidates".to_owned(),
            Kind::OneDigit => {
                format!(
                    "So no cell that sees them all can be {}",
                    words.digits(self.extras.digits().iter())
                )
            }
            Kind::Naked { house, slots, digits } => format!(
                "With {}, that uses up {} in {}, so its other cells lose them",
                others(house, slots),
                words.digits(digits.iter()),
                words.house(house)
            ),
            Kind::Hidden { house, slots, digits } => format!(
                "That leaves {} only one of those cells in {}, so they need {} as well",
                words.digits(digits.iter()),
                words.house(house),
                others(house, slots)
            ),
            Kind::Confined { house, digit } => format!(
                "The other cell must be {}, which has no third place in {}",
                words.digit(digit),
                words.house(house)
            ),
        };
        format!(
            "Assuming that the puzzle has only one solution, {options}.\n{result} (type {}).",
            self.type_number()
        )
    }
}
