//! Estimates a number of solutions from a small part of the search tree.
//!
//! Knuth (1975) follows one random path from the root, and multiplies the number of branches at each
//! node on the way. If the path ends in a solution, the product is the estimate, and otherwise 0 is.
//! That is right on average, but in a Sudoku nearly every path may end in a contradiction.
//!
//! So a *sample* here follows many paths together, a level at a time, as in stochastic enumeration
//! (Vaisman and Kroese, 2017). It draws a fixed number of the branches of a whole level, each of which
//! then stands for its share of the others. A path that dies makes room for one that lives.

use crate::{End, Estimate, Flow, Search};
use nonet_grid::Random;
use std::ops::ControlFlow::{self, Continue};

/// How many paths the first samples follow together.
const FIRST_WIDTH: usize = 32;
/// How many times wider the samples get, at most, while their estimate is too rough.
const MOST_GROWTH: f64 = 8.0;
/// The most cells that the nodes of one level may hold between them, which bounds the memory.
const MOST_CELLS: usize = 1 << 22;

/// A puzzle's search tree, as a solver that can be [sampled](crate::Solver::sample) shows it.
pub trait Tree {
    /// What making a node costs, in the steps that [`Search::work`] counts.
    fn work_for_a_node(&self) -> usize;

    /// Follows the `branches` of the last level, and adds the nodes that they lead to, in the same
    /// order, to the empty `level`. With no branches, it starts again and adds the root.
    fn descend(&mut self, branches: &[Branch], level: &mut Vec<Node>, search: &mut Search) -> Flow;
}

/// A grid from which a solver has drawn its conclusions. A dead end is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// How many solutions the grid stands for, if it needs no guess.
    pub solutions: u8,
    /// Otherwise, into how many parts the solver divides its solutions.
    pub branches: u8,
}

/// One branch of a node. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The node's place in its level.
    pub node: usize,
    /// Which of its branches it is.
    pub index: usize,
}

/// Draws ever wider samples of a [`Tree`] until their estimate is close enough or the work is spent.
/// Unless a time limit stops it, the estimate depends only on the seed and the tree.
#[derive(Clone, Debug)]
pub struct Sampler {
    random: Random,
    margin: f64,
    work: u64,
    estimate: Option<Estimate>,
}

impl Sampler {
    /// Aims for this [`margin`](Estimate::margin) within so many steps of [`work`](Search::work).
    pub fn new(seed: u64, margin: f64, work: u64) -> Self {
        Self { random: Random::new(seed), margin, work, estimate: None }
    }

    /// The latest estimate. There is none while too few samples reach a solution.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate
    }

    /// For a solver: samples the `tree` of a puzzle with so many `cells`.
    pub fn run(&mut self, tree: &mut dyn Tree, cells: usize, search: &mut Search) -> Flow {
        let (mut width, widest) = (FIRST_WIDTH, FIRST_WIDTH.max(MOST_CELLS / cells));
        loop {
            let (mut logarithms, work_before) = ([0.0; Estimate::SAMPLES], self.work);
            for logarithm in &mut logarithms {
                match self.sample(tree, width, search)? {
                    Sample::Part(estimate) => *logarithm = estimate,
                    Sample::Whole(count) => {
                        self.estimate = Some(Estimate::exactly(count));
                        return Continue(());
                    }
                    Sample::OutOfWork => return Continue(()),
                }
            }
            self.estimate = Estimate::of(&logarithms);
            // The margin shrinks with the square root of the width. Some work is held back, since
            // wider samples go deeper, and those that cannot all be finished are wasted.
            let wanted = self.estimate.map_or(f64::MAX, |one| (one.margin() / self.margin).powi(2));
            let affordable = 0.7 * self.work as f64 / (work_before - self.work) as f64;
            let growth = match affordable {
                _ if wanted <= 1.0 || affordable < 1.5 || width == widest => return Continue(()),
                // A step in between would leave too little for the last one.
                ..=24.0 => affordable,
                _ => MOST_GROWTH,
            };
            width = widest.min((width as f64 * growth.min(2.0 * wanted)) as usize);
        }
    }

    fn sample(
        &mut self,
        tree: &mut dyn Tree,
        width: usize,
        search: &mut Search,
    ) -> ControlFlow<End, Sample> {
        let (mut branches, mut level) = (Vec::new(), Vec::new());
        // Each node stands for 10^scale nodes of the tree, and the solutions are in that unit too.
        let (mut scale, mut solutions) = (0.0, 0.0);
        loop {
            let work = branches.len().max(1) * tree.work_for_a_node();
            let Some(left) = self.work.checked_sub(work as u64) else {
                return Continue(Sample::OutOfWork);
            };
            self.work = left;
            level.clear();
            tree.descend(&branches, &mut level, search)?;
            solutions += level.iter().map(|node| f64::from(node.solutions)).sum::<f64>();
            let all = level.iter().map(|node| usize::from(node.branches)).sum::<usize>();
            if all == 0 {
                return Continue(match scale {
                    0.0 => Sample::Whole(solutions as u64),
                    _ => Sample::Part(scale + solutions.log10()),
                });
            }
            self.draw(&level, all, width.min(all), &mut branches);
            let stands_for = all as f64 / branches.len() as f64;
            (scale, solutions) = (scale + stands_for.log10(), solutions / stands_for);
        }
    }

    /// Draws `count` of `all` the branches of `level`, one from each of `count` equal stretches.
    /// Neighbouring nodes are alike, so that keeps more variety than independent draws would.
    fn draw(&mut self, level: &[Node], all: usize, count: usize, drawn: &mut Vec<Branch>) {
        drawn.clear();
        let (mut node, mut before) = (0, 0);
        for stretch in 0..count as u64 {
            let place = (stretch * all as u64 + self.random.below(all) as u64) / count as u64;
            while before + usize::from(level[node].branches) <= place as usize {
                before += usize::from(level[node].branches);
                node += 1;
            }
            drawn.push(Branch { node, index: place as usize - before });
        }
    }
}

enum Sample {
    /// The logarithm of its estimate.
    Part(f64),
    /// No branch was left out, so this is the count.
    Whole(u64),
    OutOfWork,
}
