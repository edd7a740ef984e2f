//! The search tree a level at a time, with a node in each lane.

use crate::candidates::{Grids, Groups, last_guess_slot};
use crate::kernel::Kernel;
use crate::vector::{LaneSet, MAX_LANES, Vector};
use fearless_simd::Simd;
use nonet_grid::PuzzleView;
use nonet_strategy::{Branch, Flow, Node, Sampler, Search, Tree};
use std::marker::PhantomData;

/// What a node costs for every eight cells. The true cost depends on the vector level, but an
/// estimate must not.
const WORK_FOR_EIGHT_CELLS: usize = 2;

pub(crate) fn sample<S: Simd, V: Vector<S>>(
    kernel: &mut impl Kernel<S, V>,
    puzzle: PuzzleView<'_>,
    sampler: &mut Sampler,
    search: &mut Search,
) -> Flow {
    let (cells, levels) = (kernel.cell_count(), Default::default());
    sampler.run(&mut LaneTree { kernel, puzzle, levels, vector: PhantomData }, cells, search)
}

struct LaneTree<'a, S, V, K> {
    kernel: &'a mut K,
    puzzle: PuzzleView<'a>,
    /// The grids of the last level, and room for the next. Each names the cell that it branches on
    /// as its last guess.
    levels: [Grids; 2],
    vector: PhantomData<(S, V)>,
}

impl<S: Simd, V: Vector<S>, K: Kernel<S, V>> Tree for LaneTree<'_, S, V, K> {
    fn work_for_a_node(&self) -> usize {
        self.kernel.cell_count().div_ceil(8) * WORK_FOR_EIGHT_CELLS
    }

    fn descend(&mut self, branches: &[Branch], level: &mut Vec<Node>, search: &mut Search) -> Flow {
        level.resize(branches.len().max(1), Node::default());
        self.kernel.simd().vectorize(
            #[inline(always)]
            || self.run_rounds(branches, level, search),
        )?;
        self.levels.swap(0, 1);
        Flow::Continue(())
    }
}

impl<S: Simd, V: Vector<S>, K: Kernel<S, V>> LaneTree<'_, S, V, K> {
    #[inline(always)]
    fn run_rounds(&mut self, branches: &[Branch], level: &mut [Node], search: &mut Search) -> Flow {
        let (kernel, [parents, children]) = (&mut *self.kernel, &mut self.levels);
        let (cells, work) = (kernel.cell_count(), kernel.work_in_a_round());
        let (mut waiting, mut places, mut live) = (0..level.len(), [0; MAX_LANES], LaneSet::EMPTY);
        let mut open = kernel.open_to_replace();
        loop {
            for (lane, place) in (LaneSet::lowest(V::LEN) - live).into_iter().zip(&mut waiting) {
                let mut grid = open.lane(lane);
                match branches.get(place) {
                    None => grid.start(self.puzzle),
                    Some(branch) => {
                        let parent = parents.at(cells, branch.node);
                        let cell = usize::from(*parent.slot(last_guess_slot(cells)) - 1);
                        let rest =
                            (0..branch.index).fold(*parent.slot(cell), |set, _| set & (set - 1));
                        grid.restore(parent);
                        *grid.slot(cell) = rest & rest.wrapping_neg();
                    }
                }
                places[lane] = place;
                live.insert(lane);
            }
            drop(open);
            if live.is_empty() {
                return Flow::Continue(());
            }
            search.work(work)?;
            let states = kernel.propagate(live).for_search(false);
            let choices = kernel.choose(states.stalled);
            open = kernel.open();
            for lane in states.solved | states.with_two_solutions {
                level[places[lane]].solutions =
                    1 + u8::from(states.with_two_solutions.contains(lane));
            }
            for lane in states.stalled {
                let grid = children.at(cells, places[lane]);
                open.lane(lane).save(grid);
                *grid.slot(last_guess_slot(cells)) = choices[lane] + 1;
                level[places[lane]].branches = grid.slot(choices[lane].into()).count_ones() as u8;
            }
            live = live - states.ended() - states.stalled;
        }
    }
}
