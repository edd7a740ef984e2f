//! A layout's filters, and the loop that runs them.

use super::board::{Board, Cell, Group, Peers, WIDTH};
use super::cage::Cage;
use super::house;
use super::lines::{Between, Contains, Sandwich};
use super::pairs::Pairs;
use super::steps::Steps;
use super::sum::Sum;
use crate::rules::LOCKED;
use crate::word::Word;
use fearless_simd::{Level, dispatch, prelude::*};
use nonet_strategy::{End, Search, Step, StepKind};
use std::ops::ControlFlow::{self, Continue};

/// A rule that strikes candidates from its cells. Running one returns false at a dead end.
pub(super) enum Filter {
    Pairs(Pairs),
    Cage(Cage),
    Between(Between),
    Contains(Contains),
    Hidden(Group),
    Sum(Sum),
    Sandwich(Sandwich),
    Locked(Group),
}

const TIERS: usize = 4;

impl Filter {
    /// A filter runs only when those of all lower tiers have nothing to add.
    fn tier(&self) -> usize {
        match self {
            Self::Pairs(_) | Self::Cage(_) | Self::Between(_) | Self::Contains(_) => 0,
            Self::Hidden(_) => 1,
            Self::Sum(_) | Self::Sandwich(_) => 2,
            Self::Locked(_) => 3,
        }
    }

    /// The reason that a trace gives for what it strikes.
    fn name(&self) -> &'static str {
        match self {
            Self::Pairs(_) => "rule between two cells",
            Self::Cage(_) => "cage",
            Self::Between(_) => "between line",
            Self::Contains(_) => "quadruple",
            Self::Hidden(_) => Step::HIDDEN_SINGLE,
            Self::Sum(_) => "sum",
            Self::Sandwich(_) => "sandwich",
            Self::Locked(_) => LOCKED,
        }
    }

    /// Roughly the most steps that one run takes.
    fn work(&self) -> usize {
        match self {
            Self::Cage(cage) => 16 * cage.combinations.len(),
            Self::Sandwich(line) => 1 << line.cells.len(),
            _ => 16,
        }
    }

    /// Shows `visit` each cell that it looks at.
    pub(super) fn each_cell(&self, visit: impl FnMut(Cell)) {
        let (first, second): (&[Cell], &[Cell]) = match self {
            Self::Sum(sum) => return sum.cells().for_each(visit),
            Self::Pairs(pairs) => (std::slice::from_ref(&pairs.cell), &[]),
            Self::Between(line) => (&line.ends, &line.inner),
            Self::Cage(Cage { cells, .. })
            | Self::Contains(Contains { cells, .. })
            | Self::Sandwich(Sandwich { cells, .. })
            | Self::Hidden(cells)
            | Self::Locked(cells) => (cells, &[]),
        };
        first.iter().chain(second).copied().for_each(visit);
    }

    #[inline(always)]
    fn run<S: Simd, const V: usize>(
        &mut self,
        simd: S,
        board: &mut Board<V>,
        peers: &Peers<V>,
    ) -> bool {
        match self {
            Self::Pairs(pairs) => pairs.filter(board),
            Self::Cage(cage) => cage.filter(simd, board, peers),
            Self::Between(line) => line.filter(board),
            Self::Contains(corner) => corner.filter(simd, board, peers),
            Self::Hidden(cells) => house::hidden_singles(cells, board),
            Self::Sum(sum) => sum.filter(board, peers),
            Self::Sandwich(line) => line.filter(board),
            Self::Locked(cells) => {
                house::locked_candidates(simd, cells, board, peers);
                true
            }
        }
    }
}

/// Some filters of each tier, a bit each. In a tier of more than 64, each bit stands for every 64th.
type Filters = [u64; TIERS];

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
    /// The filters that look at each cell.
    watchers: Vec<Filters>,
    /// The most steps that a round of each tier takes.
    work: [usize; TIERS],
    peers: Peers<V>,
    /// What each cell may hold before any filter has run.
    pub(super) allowed: Board<V>,
    level: Level,
    /// Only a traced search has any.
    pub(super) steps: Option<Box<Steps<V>>>,
}

impl<const V: usize> Network<V> {
    pub(super) fn new(filters: Vec<Filter>, peers: Peers<V>, allowed: Board<V>) -> Self {
        let mut tiers: [Vec<Filter>; TIERS] = std::array::from_fn(|_| Vec::with_capacity(64));
        let mut watchers = vec![[0; TIERS]; V * WIDTH];
        for filter in filters {
            let (tier, mut is_watched) = (filter.tier(), false);
            let bit = 1 << (tiers[tier].len() % 64);
            filter.each_cell(|cell| {
                watchers[usize::from(cell)][tier] |= bit;
                is_watched = true;
            });
            // A sum of no cells shows that the stated sums contradict each other, and must run once.
            watchers[0][tier] |= if is_watched { 0 } else { bit };
            tiers[tier].push(filter);
        }
        let work = tiers.each_ref().map(|filters| filters.iter().map(Filter::work).sum());
        Self { tiers, watchers, work, peers, allowed, level: Level::new(), steps: None }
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
        dispatch!(self.level, simd => self.run(simd, board, *settled, search))
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        board: &mut Board<V>,
        mut seen: Board<V>,
        search: &mut Search,
    ) -> ControlFlow<End, Option<DeadEnd>> {
        let mut awake = [0; TIERS];
        loop {
            let emptied = self.take_changes(simd, board, &mut seen, &mut awake);
            if let Some(steps) = &mut self.steps {
                steps.report(board, Step::NAKED_SINGLE, search);
            }
            if let Some(cell) = emptied {
                return Continue(Some(DeadEnd::NoCandidate(cell)));
            }
            let Some(tier) = awake.iter().position(|&filters| filters != 0) else {
                return Continue(None);
            };
            let filters = &mut self.tiers[tier];
            search.work(self.work[tier])?;
            for mut index in std::mem::take(&mut awake[tier]).members() {
                while let Some(filter) = filters.get_mut(index) {
                    if !filter.run(simd, board, &self.peers) {
                        return Continue(Some(DeadEnd::Filter([tier, index])));
                    }
                    if let Some(steps) = &mut self.steps {
                        steps.report(board, filter.name(), search);
                    }
                    index += 64;
                }
            }
        }
    }

    /// Strikes each newly filled cell's digit from its peers, and wakes the filters of each cell that
    /// is no longer as it was `seen`. Returns a cell that has no candidate, if there is one.
    #[inline(always)]
    fn take_changes<S: Simd>(
        &self,
        simd: S,
        board: &mut Board<V>,
        seen: &mut Board<V>,
        awake: &mut Filters,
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
        for cell in cells_of(&changed) {
            let watchers = &self.watchers[usize::from(cell)];
            *awake = std::array::from_fn(|tier| awake[tier] | watchers[tier]);
        }
        None
    }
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
