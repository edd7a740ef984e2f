//! The kinds of filter, and what each costs.

use super::board::{Board, Cell, Group, LARGEST_SIDE, Peers};
use super::cage::Cage;
use super::connected::Connected;
use super::counts::Counts;
use super::either::Either;
use super::house;
use super::pairs::Pairs;
use super::sequence::{Paths, Sequence};
use super::sum::Sum;
use crate::rules::LOCKED;
use fearless_simd::Simd;
use nonet_strategy::Step;

/// A rule that strikes candidates from its cells. Running one returns false at a dead end, and
/// always does if its cells are filled and break it.
pub(super) enum Filter {
    Pairs(Pairs),
    Cage(Cage),
    Counts(Box<Counts>),
    /// Only within an option. Elsewhere, cells that differ are peers.
    Distinct(Group),
    Hidden(Group),
    Sum(Sum),
    Sequence(Sequence),
    Either(Either),
    Connected(Box<Connected>),
    Locked(Group),
}

pub(super) const TIERS: usize = 4;

/// Filters, by their [tier](Filter::tier).
pub(super) struct Tiers(pub(super) [Vec<Filter>; TIERS]);

impl Default for Tiers {
    fn default() -> Self {
        Self([96, 32, 64, 32].map(Vec::with_capacity))
    }
}

impl Extend<Filter> for Tiers {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Filter>>(&mut self, filters: I) {
        filters.into_iter().for_each(|filter| self.0[filter.tier()].push(filter));
    }
}

impl Filter {
    /// A filter runs only when those of all lower tiers have nothing to add.
    #[inline(always)]
    fn tier(&self) -> usize {
        match self {
            Self::Pairs(_) | Self::Cage(_) | Self::Distinct(_) => 0,
            Self::Hidden(_) => 1,
            Self::Sum(_) => 2,
            Self::Either(_) if self.work() <= 256 => 2,
            Self::Locked(_) => 3,
            _ => match self.work() {
                ..=32 => 0,
                33..=256 => 2,
                _ => 3,
            },
        }
    }

    /// The reason that a trace gives for what it strikes.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Pairs(_) => "rule between two cells",
            Self::Cage(_) | Self::Distinct(_) => "cage",
            Self::Counts(_) => "count of digits",
            Self::Hidden(_) => Step::HIDDEN_SINGLE,
            Self::Sum(_) => "sum",
            Self::Sequence(_) => "rule along a line",
            Self::Either(_) => "choice of rules",
            Self::Connected(_) => "connected area",
            Self::Locked(_) => LOCKED,
        }
    }

    /// Roughly the most steps that one run takes.
    pub(super) fn work(&self) -> usize {
        match self {
            Self::Cage(cage) => 16 * cage.combinations.len(),
            Self::Counts(counts) => counts.cells.len() * counts.quotas.len(),
            Self::Sequence(sequence) => sequence.table.work(),
            Self::Connected(area) => 16 * area.cells.len(),
            Self::Either(either) => {
                let filters = either.options.iter().flat_map(|option| &option.filters);
                4 * either.options.len() + filters.map(Self::work).sum::<usize>()
            }
            _ => 16,
        }
    }

    /// Shows `visit` each cell that it looks at.
    pub(super) fn each_cell(&self, visit: impl FnMut(Cell)) {
        let cells: &[Cell] = match self {
            Self::Sum(sum) => return sum.cells().for_each(visit),
            Self::Pairs(pairs) => std::slice::from_ref(&pairs.cell),
            Self::Cage(Cage { cells, .. })
            | Self::Distinct(cells)
            | Self::Hidden(cells)
            | Self::Locked(cells) => cells,
            Self::Sequence(Sequence { cells, .. }) | Self::Either(Either { cells, .. }) => cells,
            Self::Counts(counts) => &counts.cells,
            Self::Connected(area) => &area.cells,
        };
        cells.iter().copied().for_each(visit);
    }

    /// The filters that most puzzles spend their time in are compiled into the caller's loop.
    #[inline(always)]
    pub(super) fn run<S: Simd, const V: usize>(
        &mut self,
        simd: S,
        board: &mut Board<V>,
        peers: &Peers<V>,
        paths: &mut Paths,
    ) -> bool {
        match self {
            Self::Pairs(pairs) => pairs.filter(board),
            Self::Cage(cage) => cage.filter(simd, board, peers),
            // With the usual size known, the loops unroll.
            Self::Hidden(cells) if cells.len() == 9 => house::hidden_singles(&cells[..9], board),
            Self::Locked(cells) if cells.len() == 9 => {
                house::locked_candidates(simd, &cells[..9], board, peers);
                true
            }
            Self::Hidden(cells) => house::hidden_singles(cells, board),
            Self::Sum(sum) => sum.filter(board, peers),
            Self::Locked(cells) => {
                house::locked_candidates(simd, cells, board, peers);
                true
            }
            Self::Counts(counts) => {
                let Some(required) = counts.filter(board) else { return false };
                if required != 0 && counts.cells.len() <= LARGEST_SIDE {
                    let candidates = board.candidates_of(&counts.cells);
                    board.claim(simd, peers, &counts.cells, &candidates, required);
                }
                true
            }
            _ => self.run_in_option(simd, board, peers, paths),
        }
    }

    /// Like [`run`](Self::run), but strikes nothing from other cells than its own.
    #[inline(never)]
    pub(super) fn run_in_option<S: Simd, const V: usize>(
        &mut self,
        simd: S,
        board: &mut Board<V>,
        peers: &Peers<V>,
        paths: &mut Paths,
    ) -> bool {
        // A function that is not inlined must ask for the vector instructions again.
        simd.vectorize(
            #[inline(always)]
            || match self {
                Self::Pairs(pairs) => pairs.filter(board),
                Self::Cage(cage) => cage
                    .narrow::<_, LARGEST_SIDE>(simd, board.cells_mut(), cage.cells.len())
                    .is_some(),
                Self::Counts(counts) => counts.filter(board).is_some(),
                Self::Distinct(cells) => house::naked_singles(cells, board),
                Self::Hidden(cells) | Self::Locked(cells) => house::hidden_singles(cells, board),
                Self::Sum(sum) => sum.filter(board, peers),
                Self::Sequence(sequence) => sequence.filter(simd, board.cells_mut(), paths),
                Self::Either(either) => either.filter(simd, board, peers, paths),
                Self::Connected(area) => area.filter(board.cells_mut()),
            },
        )
    }
}
