//! Taking guesses back.
//!
//! A small board is copied before each guess, which takes a few vector moves. Copies of a large
//! one would fill the memory, so it is mended instead, by putting back the candidates on its trail.

use crate::board::{Board, Candidate};
use crate::geometry::{Geometry, split_slot};
use crate::word::Word;
use nonet_strategy::{End, Search};
use std::ops::ControlFlow;

/// A guess, and how far the board had come before it.
struct Checkpoint {
    guess: Candidate,
    open_cells: usize,
    trail_len: usize,
}

/// The guesses that led to the board, oldest first.
pub(crate) struct History<W: Word> {
    checkpoints: Vec<Checkpoint>,
    /// For a small board, its candidates and places at each checkpoint.
    copies: Vec<W>,
}

impl<W: Word> History<W> {
    const KEEPS_COPIES: bool = W::BITS <= 32;

    pub(crate) fn new() -> Self {
        Self { checkpoints: Vec::new(), copies: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.checkpoints.clear();
        self.copies.clear();
    }

    /// Remembers the board as it is before `guess`.
    pub(crate) fn save(&mut self, board: &Board<W>, guess: Candidate) {
        let (open_cells, trail_len) = (board.open_cells, board.trail.pushed());
        self.checkpoints.push(Checkpoint { guess, open_cells, trail_len });
        if Self::KEEPS_COPIES {
            self.copies.extend_from_slice(board.candidates.as_ref());
            self.copies.extend_from_slice(board.places.as_ref());
            self.copies.extend_from_slice(board.needs.as_ref());
        }
    }

    /// Returns the board to just before the latest guess, and says what that was.
    pub(crate) fn take_back(
        &mut self,
        geometry: &Geometry<W>,
        board: &mut Board<W>,
        search: &mut Search,
    ) -> ControlFlow<End, Option<Candidate>> {
        let Some(Checkpoint { guess, open_cells, trail_len }) = self.checkpoints.pop() else {
            return ControlFlow::Continue(None);
        };
        if Self::KEEPS_COPIES {
            for sets in [board.needs.as_mut(), board.places.as_mut(), board.candidates.as_mut()] {
                let start = self.copies.len() - sets.len();
                sets.copy_from_slice(&self.copies[start..]);
                self.copies.truncate(start);
            }
        } else {
            for index in trail_len..board.trail.pushed() {
                search.work(8)?;
                let (cell, digit) = split_slot::<W>(board.trail.get(index));
                board.restore(geometry, Candidate { cell, digit });
            }
        }
        board.trail.rewind(trail_len);
        board.open_cells = open_cells;
        board.forget_consequences();
        ControlFlow::Continue(Some(guess))
    }
}
