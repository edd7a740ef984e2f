//! The constraints that are neither sums nor pairs.

use super::board::{Board, Cell, Group, LARGEST_SIDE, Peers};
use super::combinations;
use super::digits::{Digits, highest, if_single, lowest, range, taken_from};
use crate::word::Word;
use fearless_simd::Simd;

/// The digits of `inner` lie strictly between those of the `ends`.
pub(super) struct Between {
    pub(super) ends: [Cell; 2],
    pub(super) inner: Vec<Cell>,
    /// The size of a set of inner cells that all differ, and so need that many digits.
    pub(super) least_gap: i32,
}

impl Between {
    /// Tries each end as the low one.
    pub(super) fn filter<const V: usize>(&self, board: &mut Board<V>) -> bool {
        let ends = self.ends.map(|end| board.get(end));
        let (mut allowed_ends, mut allowed_inner) = ([0; 2], 0);
        for (low, high) in [(0, 1), (1, 0)] {
            let (bottom, top) = (lowest(ends[low]), highest(ends[high]));
            let inside = range(bottom + 1, top - 1);
            let mut lows = ends[low] & range(bottom, top - self.least_gap - 1);
            let mut highs = ends[high] & range(bottom + self.least_gap + 1, top);
            for digits in self.inner.iter().map(|&cell| board.get(cell) & inside) {
                lows &= range(bottom, highest(digits) - 1);
                highs &= range(lowest(digits) + 1, top);
            }
            if lows != 0 && highs != 0 {
                allowed_ends[low] |= lows;
                allowed_ends[high] |= highs;
                allowed_inner |= inside;
            }
        }
        board.keep(self.ends[0], allowed_ends[0])
            && board.keep(self.ends[1], allowed_ends[1])
            && board.keep_in_each(&self.inner, allowed_inner)
    }
}

/// Cells that hold each of some digits at least so many times: a quadruple.
pub(super) struct Contains {
    pub(super) cells: Group,
    /// Each digit once, with its number of times.
    pub(super) wanted: Vec<(Digits, usize)>,
}

impl Contains {
    #[inline(always)]
    pub(super) fn filter<S: Simd, const V: usize>(
        &self,
        simd: S,
        board: &mut Board<V>,
        peers: &Peers<V>,
    ) -> bool {
        if !self.wanted.iter().all(|&(digit, times)| self.confine(digit, times, board, |_| true)) {
            return false;
        }
        // The digits that are still missing, and how many open cells they need.
        let (mut missing, mut needed) = (0, 0);
        for &(digit, times) in &self.wanted {
            let holders = self.cells.iter().filter(|&&cell| board.get(cell) == digit).count();
            if holders < times {
                (missing, needed) = (missing | digit, needed + times - holders);
            }
        }
        let mut candidates = [0; LARGEST_SIDE];
        self.cells.iter().zip(&mut candidates).for_each(|(&cell, set)| *set = board.get(cell));
        let is_alive = self.confine(missing, needed, board, |set| if_single(set) == 0);
        board.claim(simd, peers, &self.cells, &candidates, missing);
        is_alive
    }

    /// Of the cells that `counts` accepts, `needed` must hold one of `digits`. If only so many can,
    /// they all do.
    fn confine<const V: usize>(
        &self,
        digits: Digits,
        needed: usize,
        board: &mut Board<V>,
        counts: impl Fn(Digits) -> bool,
    ) -> bool {
        let may_hold = |&cell: &Cell| counts(board.get(cell)) && board.get(cell) & digits != 0;
        let places: Group = self.cells.iter().copied().filter(may_hold).collect();
        places.len() > needed || places.len() == needed && board.keep_in_each(&places, digits)
    }
}

/// In a full line, the digits between the lowest and the highest add up to `sum`.
pub(super) struct Sandwich {
    pub(super) cells: Group,
    pub(super) sum: i64,
}

impl Sandwich {
    /// Tries each two places for the outer digits, with each combination for the cells between.
    pub(super) fn filter<const V: usize>(&self, board: &mut Board<V>) -> bool {
        let side = self.cells.len();
        let outer = 1 | 1 << (side - 1);
        let (mut line, mut allowed) = ([0; LARGEST_SIDE], [0; LARGEST_SIDE]);
        self.cells.iter().zip(&mut line).for_each(|(&cell, set)| *set = board.get(cell));
        let (line, allowed) = (&line[..side], &mut allowed[..side]);
        let places = |from: usize| (from..side).filter(|&place| line[place] & outer != 0);
        for (start, end) in
            places(0).flat_map(|start| places(start + 1).map(move |end| (start, end)))
        {
            if (line[start] | line[end]) & outer == outer
                && let Some([inside, outside]) = self.fillings(line, start, end, outer)
            {
                for (place, allowed) in allowed.iter_mut().enumerate() {
                    *allowed |= match place {
                        _ if place == start => taken_from(side as i32 - 1, line[end] & outer),
                        _ if place == end => taken_from(side as i32 - 1, line[start] & outer),
                        _ if start < place && place < end => inside,
                        _ => outside,
                    };
                }
            }
        }
        self.cells.iter().zip(allowed).all(|(&cell, allowed)| board.keep(cell, *allowed))
    }

    /// The digits that can lie inside and outside the two places, if the sum can be met there.
    fn fillings(
        &self,
        line: &[Digits],
        start: usize,
        end: usize,
        outer: Digits,
    ) -> Option<[Digits; 2]> {
        let (middle, inside) = (Digits::below(line.len()) & !outer, &line[start + 1..end]);
        let outside = || line[..start].iter().chain(&line[end + 1..]);
        let sets = match inside.len() {
            0 if self.sum == 0 => &[0],
            size => combinations::with_sum(line.len(), size, self.sum - size as i64).as_flattened(),
        };
        let fitting = sets.iter().filter(|&&set| {
            set & outer == 0 && can_hold(inside.iter(), set) && can_hold(outside(), middle & !set)
        });
        fitting.map(|&set| [set, middle & !set]).reduce(|a, b| [a[0] | b[0], a[1] | b[1]])
    }
}

/// Whether each cell has one of `digits`, and each of those has a cell.
fn can_hold<'a>(mut cells: impl Iterator<Item = &'a Digits>, digits: Digits) -> bool {
    let add = |union: Digits, &set: &Digits| (set & digits != 0).then_some(union | (set & digits));
    cells.try_fold(0, add) == Some(digits)
}
