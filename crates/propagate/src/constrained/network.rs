//! A layout's filters, and the loop that runs them.

use super::board::{Board, Cell, Peers, WIDTH};
use super::filter::{Filter, TIERS, Tiers};
use super::sequence::Paths;
use super::steps::Steps;
use crate::dispatch::dispatch;
use crate::word::Word;
use fearless_simd::{Level, prelude::*};
use nonet_strategy::{End, Search, Step, StepKind};
use std::ops::ControlFlow::{self, Continue};

/// Which of 64 filters of each tier are meant. A set of filters has as many pages as its largest tier needs.
type Page = [u64; TIERS];

/// Past this many pages, each bit stands for several filters, which then all run when one must.
const MOST_PAGES: usize = 16;

/// What showed that a board has no solution.
#[derive(Clone, Copy)]
pub(super) enum DeadEnd {
    NoCandidate(Cell),
    /// A filter failed. It has this tier, and this place in the tier.
    Filter([usize; 2]),
}

/// The filters of a layout by tier, and which of them a change to each cell must wake.
pub(super) struct Network<const V: usize> {
    tiers: [Vec<Filter>; TIERS],
    /// The filters that look at each cell, with the cells' pages end to end.
    watchers: Vec<Page>,
    pages: usize,
    paths: Paths,
    /// The most steps that a round of each tier takes.
    work: [usize; TIERS],
    peers: Peers<V>,
    /// What each cell may hold before any filter has run.
    pub(super) allowed: Board<V>,
    /// How many cells are in the sums that the layout states.
    pub(super) summed_cells: usize,
    level: Level,
    /// Only a traced search has any.
    pub(super) steps: Option<Box<Steps<V>>>,
}

impl<const V: usize> Network<V> {
    pub(super) fn new(
        Tiers(tiers): Tiers,
        peers: Peers<V>,
        allowed: Board<V>,
        summed_cells: usize,
    ) -> Self {
        let pages =
            tiers.iter().fold(1, |most, tier| tier.len().div_ceil(64).max(most)).min(MOST_PAGES);
        let mut watchers = vec![[0; TIERS]; V * WIDTH * pages];
        for (tier, filters) in tiers.iter().enumerate() {
            for (index, filter) in filters.iter().enumerate() {
                let (page, bit, mut is_watched) =
                    (index / 64 % MOST_PAGES, 1 << (index % 64), false);
                filter.each_cell(|cell| {
                    watchers[usize::from(cell) * pages + page][tier] |= bit;
                    is_watched = true;
                });
                // A sum of no cells shows that the stated sums contradict each other, and must run once.
                watchers[page][tier] |= if is_watched { 0 } else { bit };
            }
        }
        let work = tiers.each_ref().map(|filters| filters.iter().map(Filter::work).sum());
        let paths = Paths::default();
        Self {
            tiers,
            watchers,
            pages,
            paths,
            work,
            peers,
            allowed,
            summed_cells,
            level: Level::new(),
            steps: None,
        }
    }

    pub(super) fn filters(&self) -> impl Iterator<Item = &Filter> {
        self.tiers.iter().flatten()
    }

    pub(super) fn filter(&self, [tier, index]: [usize; 2]) -> &Filter {
        &self.tiers[tier][index]
    }

    pub(super) fn describe(&self, dead_end: DeadEnd) -> Step {
        match dead_end {
            DeadEnd::NoCandidate(cell) => Step::no_candidate(cell.into()),
            DeadEnd::Filter(which) => match self.filter(which) {
                Filter::Hidden(_) => Step::new(StepKind::DeadEnd, "a digit has no place"),
                filter => Step::new(StepKind::DeadEnd, filter.name()),
            },
        }
    }

    /// Draws the consequences of whatever makes `board` differ from `settled`, a board on which no
    /// filter had anything to add.
    pub(super) fn propagate(
        &mut self,
        board: &mut Board<V>,
        settled: &Board<V>,
        search: &mut Search,
    ) -> ControlFlow<End, Option<DeadEnd>> {
        // One page, which is all that a killer needs, then stays in registers.
        if V == 3 && self.pages == 1 {
            let awake = [[0; TIERS]];
            return dispatch!(self.level, simd => self.run(simd, awake, board, *settled, search));
        }
        let mut awake = [[0; TIERS]; MOST_PAGES];
        dispatch!(self.level, simd => self.run(simd, &mut awake[..self.pages], board, *settled, search))
    }

    /// `awake` is room for the filters that have yet to run.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        mut awake: impl AsMut<[Page]>,
        board: &mut Board<V>,
        mut seen: Board<V>,
        search: &mut Search,
    ) -> ControlFlow<End, Option<DeadEnd>> {
        let awake = awake.as_mut();
        loop {
            let emptied = self.take_changes(simd, awake, board, &mut seen);
            if let Some(steps) = &mut self.steps {
                steps.report(board, Step::NAKED_SINGLE, search);
            }
            if let Some(cell) = emptied {
                return Continue(Some(DeadEnd::NoCandidate(cell)));
            }
            let any = awake.iter().fold([0; TIERS], |any, page| either(any, *page));
            let Some(tier) = any.iter().position(|&filters| filters != 0) else {
                return Continue(None);
            };
            let (filters, pages) = (&mut self.tiers[tier], awake.len());
            search.work(self.work[tier])?;
            for (number, page) in awake.iter_mut().enumerate() {
                for bit in std::mem::take(&mut page[tier]).members() {
                    let mut index = 64 * number + bit;
                    while let Some(filter) = filters.get_mut(index) {
                        if !filter.run(simd, board, &self.peers, &mut self.paths) {
                            return Continue(Some(DeadEnd::Filter([tier, index])));
                        }
                        if let Some(steps) = &mut self.steps {
                            steps.report(board, filter.name(), search);
                        }
                        if pages < MOST_PAGES {
                            break;
                        }
                        index += 64 * pages;
                    }
                }
            }
        }
    }

    /// Strikes each newly filled cell's digit from its peers, and wakes the filters of each cell that
    /// is no longer as it was `seen`. Returns a cell that has no candidate, if there is one.
    #[inline(always)]
    fn take_changes<S: Simd>(
        &mut self,
        simd: S,
        awake: &mut [Page],
        board: &mut Board<V>,
        seen: &mut Board<V>,
    ) -> Option<Cell> {
        let mut changed = [0u32; V];
        loop {
            let (mut filled, mut any) = ([0u32; V], 0);
            for index in 0..V {
                let now = board.vector(simd, index);
                let differs = !now.simd_eq(seen.vector(simd, index)).to_bitmask() as u32;
                changed[index] |= differs;
                filled[index] = differs & (now & (now - 1)).simd_eq(0).to_bitmask() as u32;
                any |= filled[index];
            }
            *seen = *board;
            if any == 0 {
                break;
            }
            for cell in cells_of(&filled) {
                let digit = board.get(cell);
                if digit == 0 {
                    return Some(cell);
                }
                board.claim(simd, &self.peers, &[cell], &[digit], digit);
            }
        }
        let pages = awake.len();
        for (number, awake) in awake.iter_mut().enumerate() {
            let watchers = |cell: Cell| self.watchers[usize::from(cell) * pages + number];
            *awake = cells_of(&changed).map(watchers).fold(*awake, either);
        }
        None
    }
}

#[inline(always)]
fn either(a: Page, b: Page) -> Page {
    std::array::from_fn(|tier| a[tier] | b[tier])
}

/// The cells whose bits are set, given a word for each vector of a board.
#[inline(always)]
fn cells_of<const V: usize>(words: &[u32; V]) -> impl Iterator<Item = Cell> {
    // Long words make for few loops, and the end of each loop is hard to predict.
    words.chunks(4).enumerate().flat_map(|(index, words)| {
        let mut bits =
            words.iter().rev().fold(0u128, |bits, &word| bits << WIDTH | u128::from(word));
        std::iter::from_fn(move || {
            let cell = (bits != 0).then(|| (128 * index as u32 + bits.trailing_zeros()) as Cell);
            bits &= bits.wrapping_sub(1);
            cell
        })
    })
}
