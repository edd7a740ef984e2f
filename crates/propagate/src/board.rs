//! The state of a search, and its two moves: place a candidate, or strike it.
//!
//! The board holds the open candidates twice over: by cell, and by house and digit. Keeping both
//! up to date costs a few bit operations a candidate. In return a single shows itself at the moment
//! that its last rival is struck, and the board notes it. A [small](Word::IS_SMALL) board notes only
//! its naked singles, since it is quicker to [scan](crate::scan) for the rest.
//!
//! Houses and digits are numbered together as [slots](slot), and a *place* is the position of a
//! cell within a house. Most of the time is spent here, so the moves are inlined by force.

use crate::geometry::{CELLS, Geometry, HOUSES, SLOTS, Seat, slot, split_slot};
use crate::queue::Queue;
use crate::table::Table;
use crate::word::Word;
use nonet_grid::DigitSet;
use nonet_strategy::Step;
use std::mem;

/// A digit that a cell may take. Digits count from 0 inside the engine.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) cell: usize,
    pub(crate) digit: usize,
}

impl Candidate {
    /// The digit as everyone else counts it, from 1.
    #[inline]
    pub(crate) fn shown_digit(self) -> u8 {
        self.digit as u8 + 1
    }
}

/// Something that a solution must have exactly one of.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    /// This cell needs a digit.
    Digit(u32),
    /// The house and digit of this [`slot`] need a place.
    Place(u32),
}

impl Need {
    pub(crate) fn as_dead_end<W: Word>(self) -> Step {
        match self {
            Self::Digit(cell) => Step::no_candidate(cell as usize),
            Self::Place(slot) => {
                let (house, digit) = split_slot::<W>(slot as usize);
                Step::no_place(house, digit as u8 + 1)
            }
        }
    }
}

pub(crate) struct Board<W: Word> {
    /// Each cell's candidates. Empty once the cell is filled.
    pub(crate) candidates: W::Table<W, CELLS>,
    /// Each house's places for each digit, at [`slot`]. Empty once the digit is placed there.
    pub(crate) places: W::Table<W, SLOTS>,
    /// The digits that each full house still needs. Only a small board keeps them up to date.
    pub(crate) needs: W::Table<W, HOUSES>,
    /// The filled cells' digits, from 1. An open cell may hold the digit of an abandoned guess.
    pub(crate) digits: W::Table<u8, CELLS>,
    pub(crate) open_cells: usize,
    /// A need that has lost its last candidate, which makes the board a dead end.
    pub(crate) unmet: Option<Need>,
    /// Cells that have come down to one candidate.
    pub(crate) naked_singles: Queue<W, { 2 * CELLS }>,
    /// Slots that have come down to one place.
    pub(crate) hidden_singles: Queue<W, { 2 * SLOTS }>,
    /// Every candidate that has left a large board, struck or placed, as the slot of its cell and
    /// digit. Those that are still queued have yet to be looked at for locked candidates.
    pub(crate) trail: Queue<W, 1>,
}

impl<W: Word> Board<W> {
    pub(crate) fn new(geometry: &Geometry<W>) -> Self {
        // The scans take 64 sets at a time.
        let (cells, houses) =
            (geometry.layout.cell_count(), geometry.house_count().next_multiple_of(4));
        let slots = slot::<W>(houses, 0);
        Self {
            candidates: Table::with_len(cells.next_multiple_of(64)),
            needs: Table::with_len(houses),
            places: Table::with_len(slots),
            digits: Table::with_len(cells),
            open_cells: 0,
            unmet: None,
            naked_singles: Queue::with_room(cells),
            hidden_singles: Queue::with_room(slots),
            trail: Queue::with_room(if W::IS_SMALL { 0 } else { cells * geometry.layout.side() }),
        }
    }

    /// Fills a cell with one of its candidates, and strikes every candidate that this rules out.
    #[inline(always)]
    pub(crate) fn place(&mut self, geometry: &Geometry<W>, Candidate { cell, digit }: Candidate) {
        self.digits[cell] = digit as u8 + 1;
        self.open_cells -= 1;

        let digits = mem::take(&mut self.candidates[cell]);
        let seats = &geometry.seats[cell].usual;
        let peers = [0, 1, 2].map(|which| self.take_peers(&seats[which], digit));
        if W::IS_SMALL {
            geometry.each_seat(
                cell,
                #[inline(always)]
                |seat| {
                    self.needs[seat.house()] = self.needs[seat.house()] & !W::bit(digit);
                    // One vector operation takes the cell from the places of all its digits.
                    self.row(seat.house())
                        .iter_mut()
                        .for_each(|places| *places = *places & !seat.place);
                },
            );
        } else {
            self.trail.push(slot::<W>(cell, digit));
            for other in (digits & !W::bit(digit)).members() {
                self.strike_from_houses(geometry, Candidate { cell, digit: other });
            }
        }
        for (which, place) in W::members_of_three(peers) {
            let cell = geometry.cell_at(seats[which].house(), place);
            self.strike(geometry, Candidate { cell, digit });
        }
        for seat in geometry.other_seats(cell) {
            for place in self.take_peers(seat, digit).members() {
                self.strike(
                    geometry,
                    Candidate { cell: geometry.cell_at(seat.house(), place), digit },
                );
            }
        }
    }

    /// The peers in a seat's house that have `digit`, which is being placed in the seat.
    #[inline(always)]
    fn take_peers(&mut self, seat: &Seat<W>, digit: usize) -> W {
        let places = self.places[seat.slot(digit)];
        if !W::IS_SMALL {
            // The slot is emptied first, or it would be noted as a single as the peers go.
            self.places[seat.slot(digit)] = W::EMPTY;
        }
        places & seat.peers
    }

    /// Takes an open candidate off the board, and notes the singles and dead ends that this leaves.
    #[inline(always)]
    pub(crate) fn strike(&mut self, geometry: &Geometry<W>, Candidate { cell, digit }: Candidate) {
        let before = self.candidates[cell];
        self.candidates[cell] = before & !W::bit(digit);
        self.naked_singles.push_if((before & !W::bit(digit)).is_single(), cell);
        if before == W::bit(digit) {
            self.unmet = Some(Need::Digit(cell as u32));
        }
        self.strike_from_houses(geometry, Candidate { cell, digit });
    }

    /// The part of a strike that is left to do in a cell that has just been filled.
    #[inline(always)]
    fn strike_from_houses(&mut self, geometry: &Geometry<W>, Candidate { cell, digit }: Candidate) {
        if !W::IS_SMALL {
            self.trail.push(slot::<W>(cell, digit));
        }
        geometry.each_seat(
            cell,
            #[inline(always)]
            |seat| {
                let slot = seat.slot(digit);
                let before = self.places[slot];
                self.places[slot] = before & !seat.place;
                if W::IS_SMALL {
                    return;
                }
                self.hidden_singles.push_if((before & !seat.place).is_single(), slot);
                if before == seat.place {
                    self.unmet = Some(Need::Place(slot as u32));
                }
            },
        );
    }

    /// The places of each digit in `house`.
    #[inline(always)]
    pub(crate) fn row(&mut self, house: usize) -> &mut [W] {
        self.places.part(slot::<W>(house, 0), W::BITS)
    }

    /// Puts a struck or placed candidate back.
    #[inline]
    pub(crate) fn restore(&mut self, geometry: &Geometry<W>, Candidate { cell, digit }: Candidate) {
        self.candidates[cell] = self.candidates[cell] | W::bit(digit);
        geometry.each_seat(cell, |seat| {
            let places = &mut self.places[seat.slot(digit)];
            *places = *places | seat.place | geometry.nowhere[seat.house()];
        });
    }

    /// Drops what the latest moves have noted.
    pub(crate) fn forget_consequences(&mut self) {
        self.unmet = None;
        self.naked_singles.clear();
        self.hidden_singles.clear();
    }

    /// Each cell's digit or candidates, on a board where no guess has been taken back.
    pub(crate) fn digit_sets(&self) -> Vec<DigitSet> {
        let cells = self.candidates.as_ref().iter().zip(self.digits.as_ref());
        cells.map(|(open, &digit)| open.to_digits() | DigitSet::single(digit)).collect()
    }
}
