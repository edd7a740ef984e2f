//! The rules of inference, applied until none changes anything.
//!
//! The cheapest go first: naked singles, then hidden singles, and locked candidates only once the
//! singles have run out. Each rule looks only at the cells or slots that have been listed for it.

use crate::board::{Board, Candidate, Need};
use crate::geometry::{Geometry, SLOTS, slot, split_slot};
use crate::queue::Queue;
use crate::scan;
use crate::table::Table;
use crate::word::Word;
use nonet_strategy::{Flow, Search, Step};
use std::hint::select_unpredictable;

nonet_grid::named_enum! {
    /// How much propagation infers. Each level includes those before it.
    ///
    /// At every level, a cell with no candidate or a digit with no place in a full house is a dead
    /// end. (With constraints, [`Naked`](Self::Naked) looks only for the first.)
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Rules {
        /// No rule. A placed digit still leaves its peers, which is known as forward checking. Each
        /// constraint is a rule of its own, so this level takes none.
        None = "none",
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

pub(crate) const LOCKED: &str = "locked candidates";

/// Applies the rules to a board.
pub(crate) struct Propagator<W: Word> {
    rules: Rules,
    /// Slots that have lost a place since they were last checked for locked candidates.
    shrunk: Queue<W, { 2 * SLOTS }>,
    is_shrunk: W::Table<bool, SLOTS>,
}

impl<W: Word> Propagator<W> {
    pub(crate) fn new(geometry: &Geometry<W>, rules: Rules) -> Self {
        let slots = slot::<W>(geometry.house_count(), 0);
        Self { rules, shrunk: Queue::with_room(slots), is_shrunk: Table::with_len(slots) }
    }

    /// Takes a freshly loaded board to a fixpoint or a dead end.
    pub(crate) fn start(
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
        if self.wants_locked(board) && !W::IS_SMALL {
            self.list_every_slot(geometry, board, search)?;
            self.strike_locked(geometry, board, search)?;
            self.place_singles(geometry, board, search)?;
        }
        self.finish(geometry, board, search)
    }

    /// Takes a board to a fixpoint or a dead end, from a fixpoint and a move.
    pub(crate) fn resume(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        self.place_singles(geometry, board, search)?;
        self.finish(geometry, board, search)
    }

    /// Goes on from a board that has no singles.
    fn finish(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        while self.wants_locked(board) {
            self.shrunk.clear();
            match W::if_small(board.places.as_ref()) {
                Some(places) => scan::locked_candidates(
                    geometry.level,
                    places,
                    &geometry.crossings_of_house,
                    |slot| self.shrunk.push(slot),
                ),
                None => self.list_shrunk_slots(geometry, board, search)?,
            }
            if self.shrunk.is_empty() {
                break;
            }
            self.strike_locked(geometry, board, search)?;
            self.place_singles(geometry, board, search)?;
        }
        Flow::Continue(())
    }

    fn wants_locked(&self, board: &Board<W>) -> bool {
        self.rules >= Rules::Locked && board.open_cells > 0 && board.unmet.is_none()
    }

    /// Places singles until there are none.
    #[inline(never)]
    fn place_singles(
        &self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        while board.unmet.is_none()
            && board.open_cells > 0
            && let Some(single) = self.next_single(geometry, board, search)
        {
            board.place(geometry, single);
            search.work(4 * W::BITS)?;
        }
        Flow::Continue(())
    }

    /// One placement often meets several queued needs, which are then empty and are passed over.
    #[inline]
    fn next_single(
        &self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Option<Candidate> {
        while self.rules >= Rules::Naked
            && let Some(cell) = board.naked_singles.pop()
        {
            if let Some(digit) = board.candidates[cell].members().next() {
                search.report(|| Step::place(cell, digit as u8 + 1, Step::NAKED_SINGLE));
                return Some(Candidate { cell, digit });
            }
        }
        let single = self.next_hidden_single(geometry, board, search);
        if single.is_some() || board.unmet.is_some() {
            return single;
        }
        let (places, needs) =
            (W::if_small(board.places.as_ref())?, W::if_small(board.needs.as_ref())?);
        board.hidden_singles.clear();
        scan::hidden_singles(geometry.level, places, needs, |slot| board.hidden_singles.push(slot));
        self.next_hidden_single(geometry, board, search)
    }

    #[inline(always)]
    fn next_hidden_single(
        &self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Option<Candidate> {
        while let Some(slot) = board.hidden_singles.pop() {
            let (house, digit) = split_slot::<W>(slot);
            if W::IS_SMALL && (board.needs[house] & W::bit(digit)).is_empty() {
                continue;
            }
            match (board.places[slot] & !geometry.nowhere[house]).members().next() {
                Some(place) if self.rules >= Rules::Hidden => {
                    let cell = geometry.cell_at(house, place);
                    search.report(|| {
                        Step::place(cell, digit as u8 + 1, Step::HIDDEN_SINGLE).in_house(house)
                    });
                    return Some(Candidate { cell, digit });
                }
                // A large board has noticed that by itself, so its empty slots are needs that are met.
                None if W::IS_SMALL => {
                    board.unmet = Some(Need::Place(slot as u32));
                    return None;
                }
                _ => {}
            }
        }
        None
    }

    /// Lists every open slot, which takes in whatever is on the trail.
    fn list_every_slot(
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
    fn list_shrunk_slots(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        while let Some((cell, digit)) = board.trail.pop().map(split_slot::<W>) {
            search.work(4)?;
            geometry.each_seat(
                cell,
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
    fn strike_locked(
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
                let other = crossing.other as usize;
                let is_locked = (places & crossing.own_rest).is_empty();
                let rest = board.places[slot::<W>(other, digit)] & crossing.other_rest;
                // A branch on `is_locked` would often be mispredicted. The only branch is on
                // whether anything is struck, which is rare.
                let struck = select_unpredictable(is_locked, rest, W::EMPTY);
                for cell in struck.members().map(|place| geometry.cell_at(other, place)) {
                    search.report(|| Step::strike(cell, digit as u8 + 1, LOCKED).in_house(house));
                    board.strike(geometry, Candidate { cell, digit });
                }
            }
        }
        Flow::Continue(())
    }
}
