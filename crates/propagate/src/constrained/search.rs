//! The search: propagate, guess, and take guesses back.

use super::board::{Board, Cell, MOST_CELLS, WIDTH};
use super::build::Builder;
use super::choice::{Chooser, Guess};
use super::digits::{Digits, lowest};
use super::network::{DeadEnd, Network};
use super::steps::Steps;
use crate::Propagate;
use crate::engine::{Engine, Finish, TRIED};
use crate::word::Word;
use nonet_grid::{DigitSet, Layout, PuzzleView, Random};
use nonet_strategy::{End, Search, StepKind};
use std::ops::ControlFlow::{self, Break, Continue};

/// An engine with the smallest board that holds the layout's cells.
pub(crate) fn engine(
    layout: &Layout,
    strategy: Propagate,
    search: &mut Search,
) -> ControlFlow<End, Box<dyn Engine>> {
    Continue(match layout.cell_count().div_ceil(WIDTH) {
        ..=3 => Box::new(Searcher::<3>::new(layout, strategy, search)?),
        4 => Box::new(Searcher::<4>::new(layout, strategy, search)?),
        5..=8 => Box::new(Searcher::<8>::new(layout, strategy, search)?),
        _ => Box::new(Searcher::<{ MOST_CELLS / WIDTH }>::new(layout, strategy, search)?),
    })
}

struct Searcher<const V: usize> {
    layout: Layout,
    strategy: Propagate,
    network: Network<V>,
}

impl<const V: usize> Searcher<V> {
    fn new(layout: &Layout, strategy: Propagate, search: &mut Search) -> ControlFlow<End, Self> {
        Continue(Self {
            layout: layout.clone(),
            strategy,
            network: Builder::run(layout, strategy.rules, search)?,
        })
    }

    /// The puzzle's board after propagation, and the dead end if that met one.
    fn load(
        &mut self,
        puzzle: PuzzleView,
        search: &mut Search,
    ) -> ControlFlow<End, (Board<V>, Option<DeadEnd>)> {
        let mut board = self.network.allowed;
        for cell in 0..self.layout.cell_count() {
            if !board.keep(cell as Cell, Digits::from_digits(puzzle.candidates(cell))) {
                return Continue((board, Some(DeadEnd::NoCandidate(cell as Cell))));
            }
        }
        if let Some(steps) = &mut self.network.steps {
            steps.report(&board, "rule for one cell", search);
        }
        let dead_end = self.network.propagate(&mut board, &Board::EMPTY, search)?;
        Continue((board, dead_end))
    }

    /// The next guess on a settled board, or `None` if the board is full.
    fn choose(&self, board: &Board<V>, chooser: &Chooser<V>, random: &mut Random) -> Option<Guess> {
        let sizes = self.cells(board).map(Digits::len).enumerate();
        match self.strategy.guessing.plain_choice(sizes.filter(|&(_, size)| size > 1), random) {
            Some(cell) => {
                Some(Guess { cell: cell as Cell, digits: 1 << lowest(board.get(cell as Cell)) })
            }
            None => chooser.choose(board),
        }
    }

    fn cells<'a>(&self, board: &'a Board<V>) -> impl Iterator<Item = Digits> + Clone + use<'a, V> {
        board.0.as_flattened()[..self.layout.cell_count()].iter().copied()
    }
}

impl<const V: usize> Engine for Searcher<V> {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn search(
        &mut self,
        puzzle: PuzzleView,
        patience: u64,
        search: &mut Search,
    ) -> ControlFlow<End, Finish> {
        self.network.steps = search.is_traced().then(|| Box::new(Steps::new(puzzle)));
        let (mut board, mut dead_end) = self.load(puzzle, search)?;
        // Givens that break a rule always lead straight to a dead end.
        if dead_end.is_some() && !puzzle.is_consistent() {
            return Break(End::Invalid);
        }
        let mut chooser = Chooser::new(&self.layout, &self.network);
        // Each guess that is still to be taken back, and the board before it.
        let mut history: Vec<(Guess, Board<V>)> = Vec::new();
        let (mut last, mut solution) = (None, Vec::new());
        let mut random = Random::new(self.strategy.seed);
        // Counted since the last solution.
        let mut dead_ends = 0;
        loop {
            if let Some(dead_end) = dead_end {
                dead_ends += 1;
                search.backtracked(1);
                search.report(|| self.network.describe(dead_end));
                last.inspect(|&guess| chooser.blame(&self.network, dead_end, guess, history.len()));
            } else if let Some(guess) = self.choose(&board, &chooser, &mut random) {
                search.guessed(1);
                search.report(|| guess.as_step(StepKind::Guess, ""));
                history.push((guess, board));
                board.keep(guess.cell, guess.digits);
                if let Some(steps) = &mut self.network.steps {
                    steps.skip_to(&board);
                }
                dead_end =
                    self.network.propagate(&mut board, &history[history.len() - 1].1, search)?;
                last = Some(guess);
                continue;
            } else {
                dead_ends = 0;
                solution.clear();
                solution.extend(self.cells(&board).map(|digit| lowest(digit) as u8 + 1));
                search.solution(&solution)?;
            }
            let Some((guess, before)) = history.pop() else { return Continue(Finish::Exhausted) };
            if dead_ends > patience {
                return Continue(Finish::OutOfPatience);
            }
            search.report(|| guess.as_step(StepKind::Strike, TRIED));
            (board, last) = (before, Some(guess));
            if let Some(steps) = &mut self.network.steps {
                steps.skip_to(&before);
            }
            board.keep(guess.cell, !guess.digits);
            dead_end = self.network.propagate(&mut board, &before, search)?;
        }
    }

    fn fixpoint(&mut self, puzzle: PuzzleView, search: &mut Search) -> Option<Vec<DigitSet>> {
        let (board, dead_end) = self.load(puzzle, search).continue_value()?;
        dead_end.is_none().then(|| self.cells(&board).map(Digits::to_digits).collect())
    }
}
