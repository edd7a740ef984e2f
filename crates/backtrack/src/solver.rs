//! The solver, which keeps the search's memory from one puzzle to the next.

use crate::Backtrack;
use crate::board::{Blank, Board, Digits, Site, is_plain};
use crate::checks::Checks;
use crate::search::fill;
use nonet_grid::{ConstraintKind, Layout, PuzzleView};
use nonet_strategy::{Flow, Limits, Outcome, Search, Solver, Visitor};

pub(crate) struct BacktrackSolver {
    order: Backtrack,
    narrow: Option<Memory<1>>,
    wide: Option<Memory<4>>,
}

impl BacktrackSolver {
    pub(crate) fn new(order: Backtrack) -> Self {
        Self { order, narrow: None, wide: None }
    }
}

impl Solver for BacktrackSolver {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        let (layout, order) = (puzzle.layout(), self.order);
        Search::run_unchecked(limits, visit, |search| match layout.side() {
            ..=64 => Memory::of(layout, &mut self.narrow).search(puzzle, order, search),
            _ => Memory::of(layout, &mut self.wide).search(puzzle, order, search),
        })
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        true
    }
}

/// What a search needs for one layout, with digits in `W` words.
struct Memory<const W: usize> {
    layout: Layout,
    sites: Vec<Site>,
    checks: Checks,
    cells: Vec<u8>,
    used: Vec<Digits<W>>,
    blanks: Vec<Blank<W>>,
}

impl<const W: usize> Memory<W> {
    fn of<'a>(layout: &Layout, kept: &'a mut Option<Self>) -> &'a mut Self {
        kept.take_if(|kept| kept.layout != *layout);
        kept.get_or_insert_with(|| Self {
            layout: layout.clone(),
            sites: Site::all(layout),
            checks: Checks::new(layout),
            cells: vec![0; layout.cell_count()],
            used: vec![Digits::EMPTY; layout.houses().len()],
            blanks: vec![Blank::default(); layout.cell_count()],
        })
    }

    fn search(&mut self, puzzle: PuzzleView, order: Backtrack, search: &mut Search) -> Flow {
        match is_plain(puzzle) && order == Backtrack::default() && !search.is_traced() {
            true => self.load_and_fill::<true>(puzzle, order, search),
            false => self.load_and_fill::<false>(puzzle, order, search),
        }
    }

    #[inline(never)]
    fn load_and_fill<const USUAL: bool>(
        &mut self,
        puzzle: PuzzleView,
        order: Backtrack,
        search: &mut Search,
    ) -> Flow {
        let mut board =
            Board::<W, USUAL>::new(puzzle, &self.checks, &mut self.cells, &mut self.used);
        let blanks = board.load(&self.sites, &mut self.blanks)?;
        fill(&mut board, blanks, if USUAL { Backtrack::default() } else { order }, search)
    }
}
