//! The search tree a level at a time, for a [`Sampler`]. A node has a branch for each candidate of one cell.

use crate::engine::Engine;
use nonet_grid::{DigitSet, Puzzle, PuzzleView};
use nonet_strategy::{Branch, End, Flow, Node, Sampler, Search, Tree};
use std::ops::ControlFlow::{self, Continue};

/// What propagation made of a grid.
pub(crate) enum Settled<G> {
    Dead,
    Solved,
    Open { grid: G, cell: usize, candidates: usize },
}

/// One candidate of a grid's cell, by its place among them.
pub(crate) struct Pick<'a, G> {
    pub(crate) grid: &'a G,
    pub(crate) cell: usize,
    pub(crate) index: usize,
}

/// A tree whose nodes are made one by one. `settle` makes the root if it is given no pick.
pub(crate) fn tree<G>(
    work_for_a_node: usize,
    settle: impl FnMut(Option<Pick<'_, G>>, &mut Search) -> ControlFlow<End, Settled<G>>,
) -> impl Tree {
    Levels { work_for_a_node, settle, last: Vec::new(), next: Vec::new() }
}

struct Levels<G, F> {
    work_for_a_node: usize,
    settle: F,
    last: Vec<Settled<G>>,
    next: Vec<Settled<G>>,
}

impl<G, F> Tree for Levels<G, F>
where
    F: FnMut(Option<Pick<'_, G>>, &mut Search) -> ControlFlow<End, Settled<G>>,
{
    fn work_for_a_node(&self) -> usize {
        self.work_for_a_node
    }

    fn descend(&mut self, branches: &[Branch], level: &mut Vec<Node>, search: &mut Search) -> Flow {
        self.next.clear();
        if branches.is_empty() {
            self.next.push((self.settle)(None, search)?);
        }
        for &Branch { node, index } in branches {
            if let Settled::Open { ref grid, cell, .. } = self.last[node] {
                self.next.push((self.settle)(Some(Pick { grid, cell, index }), search)?);
            }
        }
        level.extend(self.next.iter().map(|settled| match *settled {
            Settled::Dead => Node::default(),
            Settled::Solved => Node { solutions: 1, branches: 0 },
            Settled::Open { candidates, .. } => Node { solutions: 0, branches: candidates as u8 },
        }));
        std::mem::swap(&mut self.last, &mut self.next);
        Continue(())
    }
}

/// Samples with an engine whose boards are too large to keep, by loading each node afresh.
pub(crate) fn sample_fixpoints(
    engine: &mut dyn Engine,
    puzzle: PuzzleView,
    sampler: &mut Sampler,
    search: &mut Search,
) -> Flow {
    let layout = puzzle.layout();
    let marked =
        |marks| Puzzle::from_marks(layout.clone(), marks).expect("the marks fit the layout");
    let settle = |pick: Option<Pick<'_, Vec<DigitSet>>>, search: &mut Search| {
        let branch = pick.map(|Pick { grid, cell, index }| {
            let mut marks = grid.clone();
            marks[cell] = grid[cell].iter().skip(index).take(1).collect();
            marked(marks)
        });
        let mut grid = engine.fixpoint(branch.as_ref().map_or(puzzle, Puzzle::view), search);
        // No fixpoint could also mean that the time is up.
        search.poll()?;
        // The engine for houses also gets the layouts that are too large for the one for constraints.
        grid.take_if(|grid| {
            layout.has_constraints() && !marked(grid.clone()).view().is_consistent()
        });
        let Some(grid) = grid else { return Continue(Settled::Dead) };
        let sizes = grid.iter().map(|digits| digits.len()).zip(0..);
        Continue(match sizes.filter(|&(size, _)| size > 1).min() {
            Some((candidates, cell)) => Settled::Open { grid, cell, candidates },
            None => Settled::Solved,
        })
    };
    // These grids are 16 times the size of the others.
    let cells = layout.cell_count();
    sampler.run(&mut tree(cells * 16, settle), cells * 16, search)
}
