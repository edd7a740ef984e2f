//! A puzzle part-way through a solve.

use crate::clues::{Clue, Clues};
use crate::geometry::{Geometry, Seat};
use crate::memo::Memo;
use crate::set::Set;
use crate::step::Effect;
use crate::{Candidate, Contradiction};
use nonet_grid::{DigitSet, House, Layout, PuzzleView};
use std::rc::Rc;

/// The candidates, indexed both ways: the digits that fit a cell, and the places where a digit
/// fits a house. "Naked" techniques read the first and "hidden" ones the second.
#[derive(Debug)]
pub(crate) struct Board<'a, const W: usize> {
    pub(crate) geometry: &'a Geometry<W>,
    pub(crate) memo: Memo,
    /// Unless the layout has only houses.
    pub(crate) clues: Option<Rc<Clues>>,
    side: usize,
    digits: Vec<u8>,
    /// For each cell. A filled cell has none.
    candidates: Vec<Set<W>>,
    /// For each house and digit, the slots that have the digit as a candidate.
    places: Vec<Set<W>>,
    unfilled: Vec<Unfilled<W>>,
    blank_count: usize,
    contradiction: Option<Contradiction>,
}

/// What is left to do in a house.
#[derive(Clone, Copy, Debug)]
struct Unfilled<const W: usize> {
    blanks: Set<W>,
    missing: Set<W>,
    /// The missing digits that are down to one place, kept so that singles need no scan.
    lone: Set<W>,
}

impl<'a, const W: usize> Board<'a, W> {
    /// Pencils in every digit that the puzzle allows and no given peer rules out. That is slow on
    /// the largest grids, so it gives up once `stop` returns true.
    pub(crate) fn new(
        geometry: &'a Geometry<W>,
        puzzle: PuzzleView<'_>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let layout = &geometry.layout;
        let side = layout.side();
        let none = Set::EMPTY;
        let unfilled = Unfilled { blanks: none, missing: Set::lowest(side), lone: none };
        let mut board = Self {
            geometry,
            memo: Memo::new(layout.houses().len()),
            clues: layout.has_constraints().then(|| Rc::new(Clues::new(layout))),
            side,
            digits: puzzle.givens().to_vec(),
            candidates: vec![none; layout.cell_count()],
            places: vec![none; layout.houses().len() * side],
            unfilled: vec![unfilled; layout.houses().len()],
            blank_count: layout.cell_count() - puzzle.given_count(),
            contradiction: None,
        };

        for (seats, &given) in geometry.seats.iter().zip(puzzle.givens()) {
            for seat in seats {
                let unfilled = &mut board.unfilled[seat.house];
                if given == 0 {
                    unfilled.blanks = unfilled.blanks | seat.slot;
                } else if unfilled.missing.contains(given) {
                    unfilled.missing = unfilled.missing.without(given);
                } else if board.contradiction.is_none() {
                    let first_clash = puzzle.clashes().into_iter().next();
                    board.contradiction = first_clash.map(Contradiction::Clash);
                }
            }
        }
        if board.clues.is_some() {
            board.note_any_breach();
        }
        for row in (0..layout.cell_count()).step_by(side) {
            if stop() {
                return None;
            }
            let cells = row..layout.cell_count().min(row + side);
            for cell in cells.filter(|&cell| puzzle.givens()[cell] == 0) {
                let mut allowed =
                    puzzle.marks().map_or(unfilled.missing, |marks| Set::from_iter(marks[cell]));
                if let Some(clues) = &board.clues {
                    clues.peers(cell).for_each(|(peer, _)| allowed.remove(puzzle.givens()[peer]));
                }
                board.pencil_in(cell, allowed);
            }
        }
        for &house in &geometry.full_houses {
            board.missing(house).iter().for_each(|digit| board.review_places(house, digit));
        }
        Some(board)
    }

    pub(crate) fn layout(&self) -> &'a Layout {
        &self.geometry.layout
    }

    /// The numbers from 1 to the side: every digit, and every slot of a full house.
    pub(crate) fn all(&self) -> Set<W> {
        Set::lowest(self.side)
    }

    pub(crate) fn house(&self, house: usize) -> &'a House {
        &self.layout().houses()[house]
    }

    pub(crate) fn seats(&self, cell: usize) -> &'a [Seat<W>] {
        &self.geometry.seats[cell]
    }

    pub(crate) fn cell_at(&self, house: usize, slot: u8) -> usize {
        self.house(house).cells()[usize::from(slot) - 1]
    }

    pub(crate) fn cells_at(&self, house: usize, slots: Set<W>) -> impl Iterator<Item = usize> {
        slots.iter().map(move |slot| self.cell_at(house, slot))
    }

    /// Whether two cells share a house.
    pub(crate) fn sees(&self, cell: usize, other: usize) -> bool {
        let holds_other = |house: usize| self.seats(other).iter().any(|seat| seat.house == house);
        cell != other && self.seats(cell).iter().any(|seat| holds_other(seat.house))
    }

    /// The cells that have the candidate `digit` and must differ from `cell`, in reading order.
    pub(crate) fn peers_with(&self, cell: usize, digit: u8) -> Vec<usize> {
        let places = |seat: &Seat<W>| self.cells_at(seat.house, self.places(seat.house, digit));
        let by_clues = self.clues.iter().flat_map(|clues| clues.peers(cell)).map(|(peer, _)| peer);
        let mut peers = Vec::from_iter(self.seats(cell).iter().flat_map(places).chain(by_clues));
        peers.retain(|&peer| peer != cell && self.candidates(peer).contains(digit));
        peers.sort_unstable();
        peers.dedup();
        peers
    }

    /// One of the board's clues, by its place for [`Clues::get`].
    pub(crate) fn clue(&self, index: usize) -> &Clue {
        self.clues.as_ref().expect("only a board with clues has patterns of them").get(index)
    }

    /// Each cell's candidates, or its digit.
    pub(crate) fn options(&self, cells: &[usize]) -> Vec<DigitSet> {
        cells.iter().map(|&cell| self.candidates(cell).resized().with(self.digits[cell])).collect()
    }

    /// How many of `cells` are blank, and how many candidates those have.
    pub(crate) fn blanks_and_candidates(&self, cells: &[usize]) -> (usize, usize) {
        cells.iter().fold((0, 0), |(blanks, count), &cell| {
            (blanks + usize::from(self.digits[cell] == 0), count + self.candidates(cell).len())
        })
    }

    /// Each cell of `house`, with `digits`.
    pub(crate) fn throughout(&self, house: usize, digits: Set<W>) -> Vec<(usize, Set<W>)> {
        self.house(house).cells().iter().map(|&cell| (cell, digits)).collect()
    }

    /// The cells in reading order, with 0 for a blank.
    pub(crate) fn digits(&self) -> &[u8] {
        &self.digits
    }

    pub(crate) fn candidates(&self, cell: usize) -> Set<W> {
        self.candidates[cell]
    }

    /// The slots of `house` that have `digit` as a candidate.
    pub(crate) fn places(&self, house: usize, digit: u8) -> Set<W> {
        self.places[self.places_index(house, digit)]
    }

    /// Those candidates of `cells` that are among `digits`, in reading order and once each.
    pub(crate) fn candidates_among(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: Set<W>,
    ) -> Vec<Candidate> {
        let of = |cell| {
            (self.candidates(cell) & digits).iter().map(move |digit| Candidate { cell, digit })
        };
        let mut found: Vec<Candidate> = cells.into_iter().flat_map(of).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The slots of `house` that are blank.
    pub(crate) fn blanks(&self, house: usize) -> Set<W> {
        self.unfilled[house].blanks
    }

    /// The digits that `house` does not hold yet. A short house will never hold them all.
    pub(crate) fn missing(&self, house: usize) -> Set<W> {
        self.unfilled[house].missing
    }

    /// The digits that have exactly one place in a full house.
    pub(crate) fn lone_digits(&self, house: usize) -> Set<W> {
        self.unfilled[house].lone
    }

    /// The first sign that the puzzle has no solution.
    pub(crate) fn contradiction(&self) -> Option<&Contradiction> {
        self.contradiction.as_ref()
    }

    /// Whether there is a blank to fill, and no contradiction so far.
    pub(crate) fn is_open(&self) -> bool {
        self.blank_count > 0 && self.contradiction.is_none()
    }

    pub(crate) fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(candidate) => self.place(*candidate),
            Effect::Remove(candidates) => candidates.iter().for_each(|&one| self.remove(one)),
        }
    }

    fn pencil_in(&mut self, cell: usize, allowed: Set<W>) {
        let seats = self.seats(cell);
        self.candidates[cell] =
            seats.iter().fold(allowed, |left, at| left & self.missing(at.house));
        for digit in self.candidates[cell].iter() {
            for seat in seats {
                let index = self.places_index(seat.house, digit);
                self.places[index] = self.places[index] | seat.slot;
            }
        }
        self.review_candidates(cell);
    }

    fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.digits[cell] = digit;
        self.blank_count -= 1;
        for seat in self.seats(cell) {
            let unfilled = &mut self.unfilled[seat.house];
            unfilled.blanks = unfilled.blanks - seat.slot;
            unfilled.missing = unfilled.missing.without(digit);
            unfilled.lone = unfilled.lone.without(digit);
        }
        self.candidates(cell).iter().for_each(|digit| self.remove(Candidate { cell, digit }));
        for seat in self.seats(cell) {
            for slot in self.places(seat.house, digit).iter() {
                self.remove(Candidate { cell: self.cell_at(seat.house, slot), digit });
            }
        }
        if let Some(clues) = self.clues.clone() {
            self.peers_with(cell, digit)
                .into_iter()
                .for_each(|cell| self.remove(Candidate { cell, digit }));
            if clues.at(cell).iter().any(|&clue| clues.get(clue).is_broken_by(&self.digits)) {
                self.note_any_breach();
            }
        }
    }

    fn note_any_breach(&mut self) {
        let breaches = PuzzleView::new(self.layout(), &self.digits).map(PuzzleView::breaches);
        if let Some(breach) = breaches.into_iter().flatten().next() {
            self.contradiction.get_or_insert(Contradiction::Breach(breach));
        }
    }

    fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[cell] = self.candidates[cell].without(digit);
        self.review_candidates(cell);
        for seat in self.seats(cell) {
            let index = self.places_index(seat.house, digit);
            self.places[index] = self.places[index] - seat.slot;
            self.review_places(seat.house, digit);
            self.memo.forget(seat.house);
        }
    }

    fn review_candidates(&mut self, cell: usize) {
        if self.candidates[cell].is_empty() && self.digits[cell] == 0 {
            let position = self.layout().position(cell);
            self.contradiction.get_or_insert(Contradiction::NoCandidate(position));
        }
    }

    #[inline(always)]
    fn review_places(&mut self, house: usize, digit: u8) {
        let places = self.places(house, digit);
        if places.has_several() || !self.missing(house).contains(digit) {
            return;
        }
        // Only a full house has to find a place for every digit.
        if self.house(house).is_full() {
            self.unfilled[house].lone = self.unfilled[house].lone.with(digit);
            if places.is_empty() && self.contradiction.is_none() {
                let (value, house) = (self.layout().value(digit), self.house(house).clone());
                self.contradiction = Some(Contradiction::NoPlace(value, house));
            }
        }
    }

    fn places_index(&self, house: usize, digit: u8) -> usize {
        house * self.side + usize::from(digit) - 1
    }
}
