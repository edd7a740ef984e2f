//! Setting a board up for a puzzle.
//!
//! Placing the givens one by one on an empty board would give the same result, but most of a
//! puzzle's candidates would be struck singly. Working on whole sets is several times quicker.

use crate::board::{Board, Need};
use crate::geometry::{CELLS, Geometry, HOUSES, slot};
use crate::queue::Queue;
use crate::table::Table;
use crate::word::Word;
use nonet_grid::PuzzleView;
use nonet_strategy::{End, Flow, Search};

pub(crate) struct Loader<W: Word> {
    givens: Queue<W, { 2 * CELLS }>,
    blanks: Queue<W, { 2 * CELLS }>,
    /// The digits given in each house.
    given: W::Table<W, HOUSES>,
}

impl<W: Word> Loader<W> {
    pub(crate) fn new(geometry: &Geometry<W>) -> Self {
        let cells = geometry.layout.cell_count();
        Self {
            givens: Queue::with_room(cells),
            blanks: Queue::with_room(cells),
            given: Table::with_len(geometry.house_count()),
        }
    }

    /// Sets `board` to the givens and the candidates that they leave, with its singles queued.
    /// Clashing givens end the search.
    pub(crate) fn load(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        puzzle: PuzzleView,
        search: &mut Search,
    ) -> Flow {
        board.trail.clear();
        board.forget_consequences();
        board.digits.as_mut().copy_from_slice(puzzle.givens());
        self.givens.clear();
        self.blanks.clear();
        for (cell, &digit) in puzzle.givens().iter().enumerate() {
            self.givens.push_if(digit != 0, cell);
            self.blanks.push_if(digit == 0, cell);
        }
        self.collect_givens(geometry, board)?;
        self.load_blanks(geometry, board, puzzle, search)?;
        self.load_needs(geometry, board, search)
    }

    /// Notes the digits given in each house, and refuses one that is given twice.
    fn collect_givens(&mut self, geometry: &Geometry<W>, board: &Board<W>) -> Flow {
        self.given.as_mut().fill(W::EMPTY);
        let mut repeated = W::EMPTY;
        for cell in self.givens.all() {
            let digit = W::bit(usize::from(board.digits[cell]) - 1);
            geometry.each_seat(
                cell,
                #[inline(always)]
                |seat| {
                    let given = &mut self.given[seat.house()];
                    repeated = repeated | (*given & digit);
                    *given = *given | digit;
                },
            );
        }
        if repeated.is_empty() { Flow::Continue(()) } else { Flow::Break(End::Invalid) }
    }

    /// Gives each blank the digits that it is allowed, less those given in its houses.
    fn load_blanks(
        &self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        puzzle: PuzzleView,
        search: &mut Search,
    ) -> Flow {
        let all = W::below(geometry.layout.side());
        board.candidates.as_mut().fill(W::EMPTY);
        board.places.as_mut().fill(W::EMPTY);
        board.open_cells = self.blanks.pushed();
        for cell in self.blanks.all() {
            search.work(4 * W::BITS)?;
            let mut open = puzzle.marks().map_or(all, |marks| W::from_digits(marks[cell]));
            geometry.each_seat(
                cell,
                #[inline(always)]
                |seat| open = open & !self.given[seat.house()],
            );
            board.candidates[cell] = open;
            board.naked_singles.push_if(open.is_single(), cell);
            if open.is_empty() {
                board.unmet = Some(Need::Digit(cell as u32));
            }
            geometry.each_seat(
                cell,
                #[inline(always)]
                |seat| W::add_to_each(board.row(seat.house()), open, seat.place),
            );
        }
        Flow::Continue(())
    }

    /// Notes the digits that each house needs, and those that have one place or none.
    fn load_needs(
        &self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> Flow {
        let all = W::below(geometry.layout.side());
        for house in 0..geometry.house_count() {
            let (missing, nowhere) = (all & !self.given[house], geometry.nowhere[house]);
            board.needs[house] = if nowhere.is_empty() { missing } else { W::EMPTY };
            if W::IS_SMALL {
                continue;
            }
            search.work(4 * W::BITS)?;
            for slot in missing.members().map(|digit| slot::<W>(house, digit)) {
                let places = board.places[slot];
                if !places.is_empty() {
                    board.places[slot] = places | nowhere;
                    board.hidden_singles.push_if((places | nowhere).is_single(), slot);
                } else if nowhere.is_empty() {
                    board.unmet = Some(Need::Place(slot as u32));
                }
            }
        }
        Flow::Continue(())
    }
}
