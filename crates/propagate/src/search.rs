//! The search: propagate, guess, and take guesses back.
//!
//! Every guess splits the solutions in two: those with that candidate, and those without. The
//! search places it first. Afterwards it strikes it, and propagates that too before it guesses
//! again. The guesses wait in a [`History`], not in recursive calls, so no depth overflows the stack.

use crate::Propagate;
use crate::board::Board;
use crate::choice::Chooser;
use crate::constrained;
use crate::engine::{Engine, Finish, TRIED};
use crate::geometry::{CELLS, Geometry, HOUSES, padded};
use crate::history::History;
use crate::load::Loader;
use crate::rules::Propagator;
use crate::tree;
use crate::word::{Wide, Word};
use nonet_grid::{DigitSet, Layout, PuzzleView};
use nonet_strategy::{End, Flow, Sampler, Search, Solver, Step};
use std::ops::ControlFlow::{self, Continue};

/// An engine with the narrowest words that hold the layout's digits.
pub(crate) fn engine(
    layout: &Layout,
    strategy: Propagate,
    search: &mut Search,
) -> ControlFlow<End, Box<dyn Engine>> {
    if layout.has_constraints() && strategy.check(layout).is_ok() {
        return constrained::engine(layout, strategy, search);
    }
    let padded = &padded(layout);
    let is_small = padded.houses().len() <= HOUSES && layout.cell_count() <= CELLS;
    Continue(match layout.side() {
        ..=16 if is_small => Box::new(Searcher::<u16>::new(layout, padded, strategy, search)?),
        ..=32 => Box::new(Searcher::<u32>::new(layout, padded, strategy, search)?),
        33..=64 => Box::new(Searcher::<u64>::new(layout, padded, strategy, search)?),
        _ => Box::new(Searcher::<Wide>::new(layout, padded, strategy, search)?),
    })
}

struct Searcher<W: Word> {
    layout: Layout,
    geometry: Geometry<W>,
    board: Board<W>,
    loader: Loader<W>,
    propagator: Propagator<W>,
    chooser: Chooser<W>,
    history: History<W>,
}

impl<W: Word> Searcher<W> {
    fn new(
        layout: &Layout,
        padded: &Layout,
        strategy: Propagate,
        search: &mut Search,
    ) -> ControlFlow<End, Self> {
        let geometry = Geometry::new(padded, search)?;
        Continue(Self {
            layout: layout.clone(),
            board: Board::new(&geometry),
            loader: Loader::new(&geometry),
            propagator: Propagator::new(&geometry, strategy.rules),
            chooser: Chooser::new(&geometry, strategy),
            history: History::new(),
            geometry,
        })
    }
}

impl<W: Word> Engine for Searcher<W> {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn search(
        &mut self,
        puzzle: PuzzleView,
        patience: u64,
        _counter: Option<&mut Box<dyn Solver>>,
        search: &mut Search,
    ) -> ControlFlow<End, Finish> {
        let Self { geometry, board, loader, propagator, chooser, history, .. } = self;
        chooser.clear();
        history.clear();
        loader.load(geometry, board, puzzle, search)?;
        propagator.start(geometry, board, search)?;

        // Counted since the last solution.
        let mut dead_ends = 0;
        loop {
            if let Some(unmet) = board.unmet {
                dead_ends += 1;
                search.backtracked(1);
                search.report(|| unmet.as_dead_end::<W>());
                chooser.blame(geometry, board, unmet, dead_ends);
            } else if board.open_cells == 0 {
                dead_ends = 0;
                search.solution(board.digits.as_ref())?;
            } else {
                search.work(geometry.layout.cell_count() * 4)?;
                let guess = chooser.choose(geometry, board, dead_ends);
                // A cell can come up with one candidate only if the rules leave out naked singles.
                if board.candidates[guess.cell].is_single() {
                    search
                        .report(|| Step::place(guess.cell, guess.shown_digit(), Step::LAST_OPTION));
                } else {
                    search.guessed(1);
                    search.report(|| Step::guess(guess.cell, guess.shown_digit()));
                    history.save(board, guess);
                }
                board.place(geometry, guess);
                propagator.resume(geometry, board, search)?;
                continue;
            }
            let Some(guess) = history.take_back(geometry, board, search)? else {
                return Continue(Finish::Exhausted);
            };
            if dead_ends > patience {
                return Continue(Finish::OutOfPatience);
            }
            search.report(|| Step::strike(guess.cell, guess.shown_digit(), TRIED));
            board.strike(geometry, guess);
            propagator.resume(geometry, board, search)?;
        }
    }

    fn fixpoint(&mut self, puzzle: PuzzleView, search: &mut Search) -> Option<Vec<DigitSet>> {
        let Self { geometry, board, loader, propagator, .. } = self;
        loader.load(geometry, board, puzzle, search).continue_value()?;
        propagator.start(geometry, board, search).continue_value()?;
        board.unmet.is_none().then(|| board.digit_sets())
    }

    fn sample(&mut self, puzzle: PuzzleView, sampler: &mut Sampler, search: &mut Search) -> Flow {
        tree::sample_fixpoints(self, puzzle, sampler, search)
    }
}
