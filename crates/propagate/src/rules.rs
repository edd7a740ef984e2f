//! The rules of inference, applied until none changes anything.
//!
//! The cheapest go first: naked singles, then hidden singles, and locked candidates only once the
//! singles have run out. Each rule looks only at what has changed since it last ran.

use crate::board::{Board, Candidate};
use crate::geometry::{Geometry, slot, split_slot};
use crate::queue::Queue;
use crate::word::Word;
use nonet_strategy::{Flow, Search};
use std::hint::select_unpredictable;

nonet_grid::named_enum! {
    /// How much propagation infers. Each level includes those before it.
    ///
    /// At every level, a cell with no candidate or a digit with no place in a full house is a dead
    /// end. (With constraints, [`Naked`](Self::Naked) looks only for the first.)
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Rules {
        /// Naked singles: a cell with one candidate takes it. At this level the search guesses only
        /// among a cell's candidates, never among a digit's places.
        Naked = "naked",
        /// Hidden singles: a digit with one place in a full house goes there.
        Hidden = "hidden",
        /// Locked candidates: a digit whose places in a full house all lie in a second house leaves
        /// the rest of that house.
        #[default]
        Locked = "locked",
    }
}

/// Applies the rules to a board.
pub(crate) struct Propagator {
    rules: Rules,
    /// Slots that have lost a place since they were last checked for locked candidates.
    shrunk: Queue,
    is_shrunk: Vec<bool>,
}

impl Propagator {
    pub(crate) fn new<W: Word>(geometry: &Geometry<W>, rules: Rules) -> Self {
        let slots = slot::<W>(geometry.house_count(), 0);
        Self { rules, shrunk: Queue::with_room(slots), is_shrunk: vec![false; slots] }
    }

    /// Takes a freshly loaded board to a fixpoint or a dead end.
    pub(crate) fn start<W: Word>(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        // The last search may have been stopped half way through its list.
        while let Some(slot) = self.shrunk.pop() {
            self.is_shrunk[slot] = false;
        }
        self.place_singles(geometry, board, search)?;
        if self.wants_locked(board) {
            self.list_every_slot(geometry, board, search)?;
            self.strike_locked(geometry, board, search)?;
        }
        self.resume(geometry, board, search)
    }

    /// Takes a board to a fixpoint or a dead end, from a fixpoint and a move.
    pub(crate) fn resume<W: Word>(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        loop {
            self.place_singles(geometry, board, search)?;
            if !self.wants_locked(board) || board.trail.is_empty() {
                return Flow::Continue(());
            }
            self.list_shrunk_slots(geometry, board, search)?;
            self.strike_locked(geometry, board, search)?;
        }
    }

    fn wants_locked<W: Word>(&self, board: &Board<W>) -> bool {
        self.rules >= Rules::Locked && board.open_cells > 0 && board.unmet.is_none()
    }

    /// Places singles until there are none.
    #[inline(never)]
    fn place_singles<W: Word>(
        &self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        while board.unmet.is_none()
            && let Some(single) = self.next_single(geometry, board)
        {
            board.place(geometry, single);
            search.work(4 * W::BITS)?;
        }
        Flow::Continue(())
    }

    /// One placement often meets several queued needs, which are then empty and are passed over.
    #[inline]
    fn next_single<W: Word>(
        &self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
    ) -> Option<Candidate> {
        while let Some(cell) = board.naked_singles.pop() {
            if let Some(digit) = board.candidates[cell].members().next() {
                return Some(Candidate { cell, digit });
            }
        }
        if self.rules < Rules::Hidden {
            return None;
        }
        while let Some(slot) = board.hidden_singles.pop() {
            let (house, digit) = split_slot::<W>(slot);
            let places = board.places[slot] & !geometry.nowhere[house];
            if let Some(place) = places.members().next() {
                return Some(Candidate { cell: geometry.cell_at(house, place), digit });
            }
        }
        None
    }

    /// Lists every open slot, which takes in whatever is on the trail.
    fn list_every_slot<W: Word>(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        board.trail.clear();
        self.shrunk.clear();
        for house in 0..geometry.house_count() {
            search.work(W::BITS)?;
            for slot in slot::<W>(house, 0)..slot::<W>(house, geometry.layout.side()) {
                self.shrunk.push_if(!board.places[slot].is_empty(), slot);
            }
        }
        Flow::Continue(())
    }

    /// Lists, once each, the open slots that the new candidates on the trail have left.
    fn list_shrunk_slots<W: Word>(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        self.shrunk.clear();
        while let Some((cell, digit)) = board.trail.pop().map(split_slot::<W>) {
            search.work(4)?;
            geometry.seats[cell].each(
                #[inline(always)]
                |seat| {
                    let slot = seat.slot(digit);
                    let is_open = !board.places[slot].is_empty();
                    self.shrunk.push_if(is_open & !self.is_shrunk[slot], slot);
                    self.is_shrunk[slot] = is_open;
                },
            );
        }
        Flow::Continue(())
    }

    /// Checks each listed slot: if the digit's places in that house all lie in a crossing house,
    /// it is struck from the rest of that one.
    #[inline(never)]
    fn strike_locked<W: Word>(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        while let Some(shrunk) = self.shrunk.pop() {
            self.is_shrunk[shrunk] = false;
            search.work(W::BITS)?;
            let (house, digit) = split_slot::<W>(shrunk);
            let places = board.places[shrunk];
            // A house that holds all the places holds the first one, so only the crossings through
            // that one need checking.
            let Some(first) = places.members().next() else { continue };
            for crossing in geometry.crossings_at(house, first) {
                let is_locked = (places & crossing.own_rest).is_empty();
                let rest = board.places[slot::<W>(crossing.other, digit)] & crossing.other_rest;
                // A branch on `is_locked` would often be mispredicted. The only branch is on
                // whether anything is struck, which is rare.
                let struck = select_unpredictable(is_locked, rest, W::EMPTY);
                board.strike_places(geometry, crossing.other, digit, struck);
            }
        }
        Flow::Continue(())
    }
}
