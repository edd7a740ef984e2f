//! Choosing the next guess.
//!
//! Each dead end is blamed on the cells of the filter that met it, and the guess goes where there is
//! most blame for the fewest options. A dead end counts for more if it is recent, and if it came
//! after few guesses, since a guess that fails early cuts off much of the search.
//!
//! What is guessed depends on the [`Style`].

use super::board::{Board, Cell, Group, LARGEST_SIDE, WIDTH};
use super::digits::{Digits, highest, lowest, range};
use super::filter::Filter;
use super::network::{DeadEnd, Network};
use crate::dispatch::dispatch;
use crate::word::Word;
use fearless_simd::Level;
use nonet_grid::Layout;
use nonet_strategy::{Step, StepKind};

/// The blame that each filter shares among its cells before the search, as if it had failed so often.
const FIRST_BLAME: f32 = 3.0;
/// Each dead end counts this much more than the one before.
const GROWTH: f32 = 1.0001;
/// A dead end counts double if it came this many guesses sooner than is usual.
const DOUBLING_DEPTH: f32 = 5.0;
/// The shares of a dead end that go to a cell that ran out of candidates, to the cell last halved,
/// and to the digit last guessed, wherever that stands.
const EMPTY_CELL_SHARE: f32 = 0.3;
const HALVED_CELL_SHARE: f32 = 0.2;
const DIGIT_SHARE: f32 = 0.04;

/// A cell keeps some of its digits. When that is taken back, it keeps the others.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) cell: Cell,
    pub(super) digits: Digits,
}

impl Guess {
    /// That `cell` holds the lowest of `digits`.
    pub(super) fn lowest(cell: Cell, digits: Digits) -> Self {
        Self { cell, digits: 1 << lowest(digits) }
    }

    pub(super) fn as_step(self, kind: StepKind, reason: &'static str) -> Step {
        Step::new(kind, reason).at(self.cell.into(), self.digits.to_digits())
    }
}

/// A number for each cell.
type Scores<const V: usize> = [[f32; WIDTH]; V];

enum Style<const V: usize> {
    /// In a killer, guess that a cell's digit is in the lower half of its range. Either answer tells
    /// a sum a lot, where ruling out one digit tells it next to nothing. A puzzle counts as a killer
    /// if sums hold at least half of its cells.
    Halves,
    /// Otherwise guess one candidate, counting its cell's options or its digit's two places in a
    /// house. Many rules treat some digits specially, so digits and candidates take blame too.
    Candidates { houses: Vec<Group>, of_digit: [f32; LARGEST_SIDE], of_candidate: Vec<Scores<V>> },
}

pub(super) struct Chooser<const V: usize> {
    style: Style<V>,
    blame: Scores<V>,
    /// What the next dead end counts for, at the usual depth.
    weight: f32,
    usual_depth: f32,
    level: Level,
}

impl<const V: usize> Chooser<V> {
    pub(super) fn new(layout: &Layout, network: &Network<V>) -> Self {
        let style = if 2 * network.summed_cells >= layout.cell_count() {
            Style::Halves
        } else {
            let houses = network.filters().filter_map(|filter| match filter {
                Filter::Hidden(cells) if network.allowed.union(cells).len() == cells.len() => {
                    Some(*cells)
                }
                _ => None,
            });
            let of_candidate = vec![[[0.0; WIDTH]; V]; layout.side()];
            Style::Candidates {
                houses: houses.collect(),
                of_digit: [0.0; LARGEST_SIDE],
                of_candidate,
            }
        };
        // No cell's blame may be 0, or it would pass for a filled cell.
        let blame = [[0.01; WIDTH]; V];
        let mut chooser = Self { style, blame, weight: 1.0, usual_depth: 0.0, level: Level::new() };
        for filter in network.filters().filter(|filter| !matches!(filter, Filter::Locked(_))) {
            chooser.share_out(filter, FIRST_BLAME);
        }
        chooser
    }

    fn share_out(&mut self, filter: &Filter, amount: f32) {
        let mut size = 0.0;
        filter.each_cell(|_| size += 1.0);
        filter.each_cell(|cell| self.blame.as_flattened_mut()[usize::from(cell)] += amount / size);
    }

    /// Notes a dead end that came of `guess` or of taking it back, with `depth` guesses pending.
    pub(super) fn blame(
        &mut self,
        network: &Network<V>,
        dead_end: DeadEnd,
        guess: Guess,
        depth: usize,
    ) {
        self.usual_depth += 0.01 * (depth as f32 - self.usual_depth);
        let earliness = (self.usual_depth - depth as f32) / DOUBLING_DEPTH;
        let amount = self.weight * earliness.exp2().min(100.0);
        match dead_end {
            DeadEnd::NoCandidate(cell) => {
                self.blame.as_flattened_mut()[usize::from(cell)] += amount * EMPTY_CELL_SHARE
            }
            DeadEnd::Filter(which) => self.share_out(network.filter(which), amount),
        }
        let (cell, digit) = (usize::from(guess.cell), lowest(guess.digits) as usize);
        match &mut self.style {
            Style::Halves => self.blame.as_flattened_mut()[cell] += amount * HALVED_CELL_SHARE,
            Style::Candidates { of_digit, of_candidate, .. } => {
                of_digit[digit] += amount * DIGIT_SHARE;
                of_candidate[digit].as_flattened_mut()[cell] += amount;
            }
        }
        self.weight *= GROWTH;
        if self.weight > 1e12 {
            self.shrink(1e-12);
        }
    }

    /// Scales everything down before it can overflow.
    fn shrink(&mut self, factor: f32) {
        let shrink = |blame: &mut f32| *blame = (*blame + 1.0) * factor;
        self.blame.as_flattened_mut().iter_mut().chain([&mut self.weight]).for_each(shrink);
        if let Style::Candidates { of_digit, of_candidate, .. } = &mut self.style {
            of_candidate
                .as_flattened_mut()
                .as_flattened_mut()
                .iter_mut()
                .chain(of_digit)
                .for_each(shrink);
        }
    }

    /// The next guess on a settled board, or `None` if the board is full.
    pub(super) fn choose(&self, board: &Board<V>) -> Option<Guess> {
        dispatch!(self.level, _simd => match &self.style {
            Style::Halves => self.halve(board),
            Style::Candidates { houses, of_digit, of_candidate } => {
                self.pick_candidate(board, &two_places(board, houses), of_digit, of_candidate)
            }
        })
    }

    /// The open cell that has most blame for the fewest candidates. This is several times quicker
    /// than weighing each candidate, and as good where few guesses fail.
    pub(super) fn choose_cell(&self, board: &Board<V>) -> Option<Cell> {
        dispatch!(self.level, _simd => self.best_cell(board))
    }

    #[inline(always)]
    fn best_cell(&self, board: &Board<V>) -> Option<Cell> {
        let (scarcity, mut best) = (scarcity(board, 0.5), 0);
        let (scarcity, blame) = (scarcity.as_flattened(), self.blame.as_flattened());
        for cell in 0..V * WIDTH {
            best = best.max(rank(blame[cell] * scarcity[cell], 0, cell));
        }
        ranked(best).map(|(cell, _)| cell)
    }

    #[inline(always)]
    fn halve(&self, board: &Board<V>) -> Option<Guess> {
        let cell = self.best_cell(board)?;
        let digits = board.get(cell);
        Some(Guess { cell, digits: digits & range(0, (lowest(digits) + highest(digits)) / 2) })
    }

    #[inline(always)]
    fn pick_candidate(
        &self,
        board: &Board<V>,
        two_places: &Board<V>,
        of_digit: &[f32],
        of_candidate: &[Scores<V>],
    ) -> Option<Guess> {
        let (scarcity, mut best) = (scarcity(board, 1.0), 0);
        let (scarcity, of_cell) = (scarcity.as_flattened(), self.blame.as_flattened());
        let (candidates, two_places) = (board.0.as_flattened(), two_places.0.as_flattened());
        for (digit, (own, &of_digit)) in of_candidate.iter().zip(of_digit).enumerate() {
            let (own, bit) = (own.as_flattened(), 1 << digit);
            for cell in 0..V * WIDTH {
                let scarcity = if two_places[cell] & bit != 0 { 1.0 } else { scarcity[cell] };
                let scarcity = if candidates[cell] & bit != 0 { scarcity } else { 0.0 };
                best =
                    best.max(rank((of_cell[cell] + own[cell] + of_digit) * scarcity, digit, cell));
            }
        }
        ranked(best).map(|(cell, digits)| Guess { cell, digits })
    }
}

/// For each open cell, 1 over its number of candidates less `discount`. For the others, 0.
#[inline(always)]
fn scarcity<const V: usize>(board: &Board<V>, discount: f32) -> Scores<V> {
    let mut scores = [[0.0; WIDTH]; V];
    for (score, digits) in scores.as_flattened_mut().iter_mut().zip(board.0.as_flattened()) {
        let count = digits.count_ones();
        *score = if count > 1 { 1.0 / (count as f32 - discount) } else { 0.0 };
    }
    scores
}

/// For each cell, the digits that have just two places in one of its houses.
#[inline(always)]
fn two_places<const V: usize>(board: &Board<V>, houses: &[Group]) -> Board<V> {
    let mut found = Board::EMPTY;
    for house in houses {
        let (mut once, mut twice, mut thrice): (Digits, Digits, Digits) = (0, 0, 0);
        for digits in house.iter().map(|&cell| board.get(cell)) {
            (once, twice, thrice) =
                (once | digits, twice | (once & digits), thrice | (twice & digits));
        }
        house.iter().for_each(|&cell| found.set(cell, found.get(cell) | (twice & !thrice)));
    }
    found
}

/// A score with its candidate in the lowest bits. The best is then a plain maximum, which vectorises.
#[inline(always)]
fn rank(score: f32, digit: usize, cell: usize) -> u32 {
    score.to_bits() & !0x3fff | (15 - digit as u32) << 10 | cell as u32
}

/// The candidate of a [`rank`] whose score is not 0.
fn ranked(rank: u32) -> Option<(Cell, Digits)> {
    (rank > 0x3fff).then_some((rank as Cell & 0x3ff, 1 << (15 - (rank >> 10 & 15))))
}
