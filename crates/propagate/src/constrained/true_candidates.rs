//! One search that finds every digit that a cell holds in some solution.
//!
//! It is the usual search, but it skips any branch in which every candidate has been seen in a
//! solution, and tries unseen candidates first. That suits a puzzle whose solutions are hard to find.
//! Where they are plentiful, the next ones differ only in the last few guesses. So the search then
//! goes back to the top, and *probes*: its first guess is that some cell holds an unseen digit. That
//! either leads to a new solution, or rules those digits out for good.

use super::board::{Board, Cell};
use super::choice::{Chooser, Guess};
use super::digits::{Digits, all_if};
use super::search::Searcher;
use crate::word::Word;
use nonet_grid::PuzzleView;
use nonet_strategy::{Flow, Search, TrueCandidates};

/// After this many dead ends in a row, a guess is chosen to fail soon rather than to show new candidates.
const MOST_DEAD_ENDS: u64 = 8;

pub(super) fn find<const V: usize>(
    searcher: &mut Searcher<V>,
    puzzle: PuzzleView,
    known: &mut TrueCandidates,
    search: &mut Search,
) -> Flow {
    let (board, None) = searcher.load_checked(puzzle, search)? else { return Flow::Continue(()) };
    let chooser = Chooser::new(&searcher.layout, &searcher.network);
    let mut state = State { top: board, unseen: board, chooser };
    let flow = state.run(searcher, known, search);
    // Whatever lay outside the top board has been searched.
    for (cell, digits) in searcher.cells(&state.top).enumerate() {
        known.rule_out(cell, (!digits).to_digits());
    }
    flow
}

struct State<const V: usize> {
    /// The board before the first guess that is still to be taken back.
    top: Board<V>,
    unseen: Board<V>,
    chooser: Chooser<V>,
}

impl<const V: usize> State<V> {
    fn run(
        &mut self,
        searcher: &mut Searcher<V>,
        known: &mut TrueCandidates,
        search: &mut Search,
    ) -> Flow {
        let (mut board, mut dead_end, mut last) = (self.top, None, None);
        let (mut history, mut solution) = (Vec::<(Guess, Board<V>)>::new(), Vec::new());
        // The branches that ended in each way since the search was last at the top.
        let (mut dead_ends, mut other_ends) = (0, 0);
        // Until there is a solution, nothing suggests that they are easy to find.
        let (mut dead_ends_in_a_row, mut is_probing) = (MOST_DEAD_ENDS, false);
        loop {
            if let Some((dead_end, guess)) = dead_end.zip(last) {
                (dead_ends, dead_ends_in_a_row) = (dead_ends + 1, dead_ends_in_a_row + 1);
                self.chooser.blame(&searcher.network, dead_end, guess, history.len());
            } else if !board.meets(&self.unseen) {
                other_ends += 1;
            } else {
                if history.is_empty() {
                    self.top = board;
                }
                let probe =
                    (is_probing && history.is_empty()).then(|| self.probe(&board)).flatten();
                let guess = probe.or_else(|| match dead_ends_in_a_row {
                    ..MOST_DEAD_ENDS => self.quick_guess(&board),
                    _ => self.careful_guess(&board),
                });
                if let Some(guess) = guess {
                    history.push((guess, board));
                    board.keep(guess.cell, guess.digits);
                    let before = &history[history.len() - 1].1;
                    (dead_end, last) =
                        (searcher.network.propagate(&mut board, before, search)?, Some(guess));
                    continue;
                }
                searcher.write_solution(&board, &mut solution);
                known.add_solution(&solution);
                self.unseen = self.unseen.zip(&board, |unseen, seen| unseen & !seen);
                (other_ends, dead_ends_in_a_row) = (other_ends + 1, 0);
            }
            let Some((guess, before)) = history.pop() else { return Flow::Continue(()) };
            // Going back forgets the dead ends met, so it waits until as much has gone on other branches.
            if other_ends > dead_ends && !history.is_empty() {
                history.clear();
                (board, dead_end, dead_ends, other_ends, is_probing) = (self.top, None, 0, 0, true);
                continue;
            }
            (board, last) = (before, Some(guess));
            board.keep(guess.cell, !guess.digits);
            dead_end = searcher.network.propagate(&mut board, &before, search)?;
        }
    }

    fn unseen_in(&self, board: &Board<V>, cell: Cell) -> Digits {
        board.get(cell) & self.unseen.get(cell)
    }

    /// That an open cell holds one of its unseen digits.
    fn probe(&self, board: &Board<V>) -> Option<Guess> {
        let with_unseen = board.zip(&self.unseen, |own, unseen| own & all_if(own & unseen != 0));
        let cell = self.chooser.choose_cell(&with_unseen)?;
        Some(Guess { cell, digits: self.unseen_in(board, cell) })
    }

    fn quick_guess(&self, board: &Board<V>) -> Option<Guess> {
        let cell = self.chooser.choose_cell(board)?;
        let unseen = self.unseen_in(board, cell);
        Some(Guess::lowest(cell, if unseen == 0 { board.get(cell) } else { unseen }))
    }

    /// The usual guess, or its opposite if only that has an unseen digit.
    fn careful_guess(&self, board: &Board<V>) -> Option<Guess> {
        let Guess { cell, digits } = self.chooser.choose(board)?;
        let unseen = self.unseen_in(board, cell);
        let is_turned = unseen != 0 && unseen & digits == 0;
        Some(Guess { cell, digits: if is_turned { board.get(cell) & !digits } else { digits } })
    }
}
