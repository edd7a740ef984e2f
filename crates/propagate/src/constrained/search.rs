//! The search: propagate, guess, and take guesses back.

use super::board::{Board, Cell, MOST_CELLS, WIDTH};
use super::build::Builder;
use super::choice::{Chooser, Guess};
use super::digits::{Digits, lowest};
use super::long_count::LongCount;
use super::network::{DeadEnd, Network};
use super::steps::Steps;
use super::true_candidates;
use crate::engine::{Engine, Finish, TRIED};
use crate::tree::{Pick, Settled, tree};
use crate::word::Word;
use crate::{Guessing, Propagate};
use nonet_grid::{DigitSet, Layout, PuzzleView, Random};
use nonet_strategy::{End, Flow, Sampler, Search, Solver, StepKind, TrueCandidates};
use std::ops::ControlFlow::{self, Break, Continue};

/// Roughly what a guess and its consequences cost, for each cell of the board.
const WORK_FOR_A_CELL: usize = 2;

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

pub(super) struct Searcher<const V: usize> {
    pub(super) layout: Layout,
    strategy: Propagate,
    pub(super) network: Network<V>,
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
            Some(cell) => Some(Guess::lowest(cell as Cell, board.get(cell as Cell))),
            None => chooser.choose(board),
        }
    }

    /// Like [`load`](Self::load), but ends the search if the givens break a rule.
    pub(super) fn load_checked(
        &mut self,
        puzzle: PuzzleView,
        search: &mut Search,
    ) -> ControlFlow<End, (Board<V>, Option<DeadEnd>)> {
        self.network.steps = search.is_traced().then(|| Box::new(Steps::new(puzzle)));
        let (board, dead_end) = self.load(puzzle, search)?;
        // Givens that break a rule always lead straight to a dead end.
        if dead_end.is_some() && !puzzle.is_consistent() {
            return Break(End::Invalid);
        }
        Continue((board, dead_end))
    }

    /// Replaces `solution` with the digits of a full board.
    pub(super) fn write_solution(&self, board: &Board<V>, solution: &mut Vec<u8>) {
        solution.clear();
        solution.extend(self.cells(board).map(|digit| lowest(digit) as u8 + 1));
    }

    pub(super) fn cells<'a>(
        &self,
        board: &'a Board<V>,
    ) -> impl Iterator<Item = Digits> + Clone + use<'a, V> {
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
        mut counter: Option<&mut Box<dyn Solver>>,
        search: &mut Search,
    ) -> ControlFlow<End, Finish> {
        let (mut board, mut dead_end) = self.load_checked(puzzle, search)?;
        let is_plain_count = !search.wants_cells()
            && !search.is_traced()
            && self.strategy.guessing == Guessing::Weighted;
        let mut chooser = Chooser::new(&self.layout, &self.network);
        // Each guess that is still to be taken back, and the board before it.
        let mut history: Vec<(Guess, Board<V>)> = Vec::new();
        let (mut last, mut solution) = (None, Vec::new());
        let mut random = Random::new(self.strategy.seed);
        // Counted since the last solution.
        let mut dead_ends = 0;
        let mut long_count = None;
        loop {
            if let Some(dead_end) = dead_end {
                dead_ends += 1;
                search.backtracked(1);
                search.report(|| self.network.describe(dead_end));
                last.inspect(|&guess| chooser.blame(&self.network, dead_end, guess, history.len()));
            } else {
                let guess = if is_plain_count && LongCount::<V>::applies(search, dead_ends) {
                    let count = long_count.get_or_insert_with(|| LongCount::new(&self.layout));
                    count.next(&board, &chooser, counter.as_deref_mut(), search)?
                } else if let Some(guess) = self.choose(&board, &chooser, &mut random) {
                    Some(guess)
                } else {
                    self.write_solution(&board, &mut solution);
                    search.solution(&solution)?;
                    None
                };
                if let Some(guess) = guess {
                    search.guessed(1);
                    search.report(|| guess.as_step(StepKind::Guess, ""));
                    history.push((guess, board));
                    board.keep(guess.cell, guess.digits);
                    if let Some(steps) = &mut self.network.steps {
                        steps.skip_to(&board);
                    }
                    let before = &history[history.len() - 1].1;
                    (dead_end, last) =
                        (self.network.propagate(&mut board, before, search)?, Some(guess));
                    continue;
                }
                dead_ends = 0;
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

    fn find_candidates(
        &mut self,
        puzzle: PuzzleView,
        known: &mut TrueCandidates,
        search: &mut Search,
    ) -> Option<Flow> {
        Some(true_candidates::find(self, puzzle, known, search))
    }

    fn sample(&mut self, puzzle: PuzzleView, sampler: &mut Sampler, search: &mut Search) -> Flow {
        let (root, mut chooser) =
            (self.load(puzzle, search)?, Chooser::new(&self.layout, &self.network));
        let settle = |pick: Option<Pick<'_, Board<V>>>, search: &mut Search| {
            let (mut board, mut dead_end) = root;
            if let Some(Pick { grid, cell, index }) = pick {
                let rest = (0..index).fold(grid.get(cell as Cell), |rest, _| rest.without_first());
                let guess = Guess::lowest(cell as Cell, rest);
                board = *grid;
                board.keep(guess.cell, guess.digits);
                dead_end = self.network.propagate(&mut board, grid, search)?;
                dead_end.inspect(|&dead_end| chooser.blame(&self.network, dead_end, guess, 0));
            }
            Continue(match dead_end.is_none().then(|| chooser.choose_cell(&board)) {
                None => Settled::Dead,
                Some(None) => Settled::Solved,
                Some(Some(cell)) => Settled::Open {
                    grid: board,
                    cell: cell.into(),
                    candidates: board.get(cell).len(),
                },
            })
        };
        sampler.run(&mut tree(WORK_FOR_A_CELL * V * WIDTH, settle), V * WIDTH, search)
    }
}
