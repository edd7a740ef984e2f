//! Any weighted sum: an arrow, a little killer, or what a few houses imply.
//!
//! With many open cells it works on bounds: no cell may rise so far above its lowest candidate that
//! the sum overshoots with all the others at their lowest, and likewise downwards. Cells that must
//! differ cannot all be lowest at once, so the cells are divided into *parts* that do, and each
//! part is bounded as a whole. The last three open cells are worked out exactly.

use super::board::{Board, Cell, Group, Peers};
use super::digits::{Digits, all_if, highest, if_single, lowest, plus, range, taken_from};
use super::parts::each_part;
use crate::word::Word;

/// A cell and its weight.
pub(super) type Term = (Cell, i32);

pub(super) struct Sum {
    terms: Vec<Term>,
    parts: Vec<Part>,
    /// What the digits add up to, when they count from 0.
    total: i32,
    has_unit_weights: bool,
}

/// Cells of one weight that all differ.
struct Part {
    cells: Group,
    weight: i32,
    /// How low and how high its digits could go when it was last looked at.
    extremes: [Extreme; 2],
}

/// How far a part's digits can go in one direction, down or up.
#[derive(Clone, Copy, Default)]
struct Extreme {
    /// Their sum when each goes as far as the others let it.
    sum: i32,
    /// How much further that sum would go if they could repeat.
    crowding: i32,
    /// The digit among them that goes least far.
    innermost: i32,
}

/// A closure would do, but inside generic code it would have the sort compiled again for each board size.
fn weight(term: &Term) -> i32 {
    term.1
}

impl Sum {
    pub(super) fn new<const V: usize>(mut terms: Vec<Term>, total: i32, peers: &Peers<V>) -> Self {
        terms.sort_by_key(weight);
        let mut parts = Vec::with_capacity(4);
        for alike in terms.chunk_by(|a, b| a.1 == b.1) {
            each_part(alike.iter().map(|&(cell, _)| cell), peers, |cells| {
                parts.push(Part { cells, weight: alike[0].1, extremes: Default::default() });
            });
        }
        let has_unit_weights = terms.iter().all(|&(_, weight)| weight.abs() == 1);
        Self { terms, parts, total, has_unit_weights }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.terms.iter().map(|&(cell, _)| cell)
    }

    #[inline(always)]
    pub(super) fn filter<const V: usize>(
        &mut self,
        board: &mut Board<V>,
        peers: &Peers<V>,
    ) -> bool {
        if self.has_unit_weights {
            let (mut open, mut count, mut rest) = ([(0, 0); 4], 0, self.total);
            for &(cell, weight) in &self.terms {
                let candidates = board.get(cell);
                let is_filled = if_single(candidates) != 0;
                open[count.min(3)] = (cell, weight);
                count += usize::from(!is_filled);
                rest -= i32::from(is_filled) * weight * lowest(candidates);
            }
            let [a, b, c, _] = open;
            match count {
                0 => return rest == 0,
                1 => return board.keep(a.0, plus(1, rest * a.1)),
                2 => {
                    let pair = [board.get(a.0), board.get(b.0)];
                    let left = narrow_two(pair, [a.1, b.1], rest, peers.differ(a.0, b.0));
                    return board.keep(a.0, left[0]) & board.keep(b.0, left[1]);
                }
                3 => return filter_three([a, b, c], rest, board, peers),
                _ => {}
            }
        }
        self.filter_bounds(board)
    }

    /// How far the total lies above the least that the sum can be, and below the most; and the most
    /// that one cell can change the sum by. `None` if some cells cannot all differ.
    #[inline(always)]
    pub(super) fn slack<const V: usize>(&mut self, board: &Board<V>) -> Option<([i32; 2], i32)> {
        let (mut above, mut below, mut widest) = (self.total, -self.total, 0);
        for part in &mut self.parts {
            let width = part.find_extremes(board)?;
            let [a, b] = part.extremes.map(|extreme| part.weight * extreme.sum);
            (above, below) = (above - a.min(b), below + a.max(b));
            widest = widest.max(width * part.weight.abs());
        }
        Some(([above, below], widest))
    }

    #[inline(always)]
    fn filter_bounds<const V: usize>(&mut self, board: &mut Board<V>) -> bool {
        let Some(([above, below], widest)) = self.slack(board) else { return false };
        if above.min(below) >= widest {
            return true;
        }
        let mut is_alive = above >= 0 && below >= 0;
        for Part { cells, weight, extremes: [low, high] } in &self.parts {
            let (rise, fall) = if *weight > 0 { (above, below) } else { (below, above) };
            let [rise, fall] = match self.has_unit_weights {
                true => [rise, fall],
                false => [rise, fall].map(|slack| slack / weight.abs()),
            };
            for &cell in cells.iter() {
                let candidates = board.get(cell);
                let top = low.innermost.min(lowest(candidates) + low.crowding) + rise;
                let bottom = high.innermost.max(highest(candidates) - high.crowding) - fall;
                is_alive &= board.keep(cell, range(bottom, top));
            }
        }
        is_alive
    }
}

impl Part {
    /// Returns the widest range of a cell's candidates, or `None` if the cells cannot all differ.
    #[inline(always)]
    fn find_extremes<const V: usize>(&mut self, board: &Board<V>) -> Option<i32> {
        let [mut low, mut high] = [Extreme::default(); 2];
        // Each cell takes the first digit, from its own extreme inwards, that no other has taken.
        let (mut taken_low, mut taken_high): (Digits, Digits) = (0, 0);
        let (mut fits, mut width) = (true, 0);
        for &cell in self.cells.iter() {
            let (first, last) = (lowest(board.get(cell)), highest(board.get(cell)));
            let upwards = !taken_low & (!0u32 << first) as Digits;
            let downwards = !taken_high & !(!0u32 << (last + 1)) as Digits;
            fits &= (upwards != 0) & (downwards != 0);
            let (least, most) = (lowest(upwards), highest(downwards));
            (taken_low, taken_high) =
                (taken_low | 1 << (least & 15), taken_high | 1 << (most & 15));
            (low.sum, low.crowding) = (low.sum + least, low.crowding + least - first);
            (high.sum, high.crowding) = (high.sum + most, high.crowding + last - most);
            width = width.max(last - first);
        }
        (low.innermost, high.innermost) = (highest(taken_low), lowest(taken_high));
        self.extremes = [low, high];
        fits.then_some(width)
    }
}

/// What is left of the candidates of two cells, whose weights are 1 or -1, if they add up to `total`.
#[inline(always)]
fn narrow_two(
    [a, b]: [Digits; 2],
    weights: [i32; 2],
    total: i32,
    must_differ: bool,
) -> [Digits; 2] {
    let total = total * weights[0];
    if weights[0] == weights[1] {
        let half = plus(1, total / 2) & all_if(must_differ & (total % 2 == 0));
        [a & taken_from(total, b) & !half, b & taken_from(total, a) & !half]
    } else {
        let is_possible = all_if(!must_differ | (total != 0));
        [a & plus(b, total) & is_possible, b & plus(a, -total) & is_possible]
    }
}

/// Tries each candidate of the first cell.
#[inline(always)]
fn filter_three<const V: usize>(
    [a, b, c]: [Term; 3],
    total: i32,
    board: &mut Board<V>,
    peers: &Peers<V>,
) -> bool {
    let must_differ = peers.differ(b.0, c.0);
    let others = [b.0, c.0].map(|other| (board.get(other), all_if(peers.differ(a.0, other))));
    let mut allowed = [0; 3];
    for digit in board.get(a.0).members() {
        let pair = others.map(|(candidates, is_peer)| candidates & !(1 << digit & is_peer));
        let left = narrow_two(pair, [b.1, c.1], total - a.1 * digit as i32, must_differ);
        let own = 1 << digit & all_if(left[0] != 0);
        allowed = [allowed[0] | own, allowed[1] | left[0], allowed[2] | left[1]];
    }
    board.keep(a.0, allowed[0]) & board.keep(b.0, allowed[1]) & board.keep(c.0, allowed[2])
}
