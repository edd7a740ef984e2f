//! The cells that hold certain digits make one area.
//!
//! A cell is *sure* if it has only those digits left, and *possible* if it has any. A possible cell
//! that no path joins to a sure one loses the digits, and so does one that is too far for the size
//! of the area. A cell that every path between two sure ones goes through must take them.

use super::board::Cell;
use super::digits::Digits;

/// Where a cell that is not possible, or not yet visited, has a number.
const NONE: u16 = u16::MAX;

pub(super) struct Connected {
    pub(super) cells: Vec<Cell>,
    /// The places in `cells` of each one's neighbours, padded with a place past the end.
    neighbours: Vec<[u16; 4]>,
    digits: Digits,
    most: usize,
    /// What taking each cell adds to the area: 0 if it is sure, 1 if it is possible, or [`NONE`].
    costs: Vec<u16>,
    /// The costs of the last run, if that changed nothing. Most changes to its cells are to other digits.
    settled: Vec<u16>,
    /// Each cell's distance from an area, or its number in the order of visits.
    numbers: Vec<u16>,
    queues: [Vec<u16>; 2],
}

impl Connected {
    pub(super) fn new(
        cells: Vec<Cell>,
        beside: &[Vec<usize>],
        digits: Digits,
        most: usize,
    ) -> Self {
        let count = cells.len();
        let padded =
            |own: &Vec<usize>| std::array::from_fn(|at| *own.get(at).unwrap_or(&count) as u16);
        let (neighbours, costs) = (beside.iter().map(padded).collect(), vec![NONE; count + 1]);
        Self {
            cells,
            neighbours,
            digits,
            most,
            numbers: costs.clone(),
            costs,
            settled: Vec::new(),
            queues: Default::default(),
        }
    }

    #[inline(always)]
    pub(super) fn filter(&mut self, board: &mut [Digits]) -> bool {
        self.read_costs(board);
        if self.costs == self.settled {
            return true;
        }
        self.settled.clone_from(&self.costs);
        let is_alive = self.narrow(board);
        self.read_costs(board);
        if !is_alive || self.costs != self.settled {
            self.settled.clear();
        }
        is_alive
    }

    #[inline(always)]
    fn read_costs(&mut self, board: &[Digits]) {
        for (cost, &cell) in self.costs.iter_mut().zip(&self.cells) {
            let candidates = board[usize::from(cell)];
            let is_out = candidates & self.digits == 0;
            *cost = if is_out { NONE } else { u16::from(candidates & !self.digits != 0) };
        }
    }

    fn narrow(&mut self, board: &mut [Digits]) -> bool {
        let is_sure = |cost: &u16| *cost == 0;
        let ends = self.costs.iter().position(is_sure).zip(self.costs.iter().rposition(is_sure));
        let Some((first, last)) = ends else { return self.costs.contains(&1) };
        let sure = self.costs.iter().filter(|cost| is_sure(cost)).count();
        let Some(spare) = self.most.checked_sub(sure) else { return false };
        if self.most < self.cells.len() {
            self.measure_from(first, spare);
            let is_joined = self.numbers[last] == 0;
            if !self.strike_unreached(board) {
                return false;
            } else if !is_joined {
                self.measure_from(last, spare);
                if !self.strike_unreached(board) {
                    return false;
                }
            }
        }
        self.numbers.fill(NONE);
        self.visit(first, &mut 0, board);
        self.strike_unreached(board)
    }

    /// Numbers each cell that can be joined to `start` by taking at most `spare` cells that are not sure.
    fn measure_from(&mut self, start: usize, spare: usize) {
        self.numbers.fill(NONE);
        self.numbers[start] = 0;
        let [now, next] = &mut self.queues;
        now.clear();
        now.push(start as u16);
        for distance in 0..=spare as u16 {
            while let Some(place) = now.pop() {
                for other in self.neighbours[usize::from(place)] {
                    let (cost, number) =
                        (self.costs[usize::from(other)], &mut self.numbers[usize::from(other)]);
                    if *number == NONE && cost != NONE && usize::from(distance + cost) <= spare {
                        *number = distance + cost;
                        if cost == 0 { &mut *now } else { &mut *next }.push(other);
                    }
                }
            }
            std::mem::swap(now, next);
        }
    }

    /// Tarjan's search for the cells that cut a graph. Returns the earliest number that can be
    /// reached from below `place`, and whether a sure cell is among those below.
    fn visit(&mut self, place: usize, count: &mut u16, board: &mut [Digits]) -> (u16, bool) {
        let own = *count;
        (self.numbers[place], *count) = (own, own + 1);
        let (mut earliest, mut has_sure) = (own, self.costs[place] == 0);
        for other in self.neighbours[place].map(usize::from) {
            if self.numbers[other] == NONE && self.costs[other] != NONE {
                let (reach, is_needed) = self.visit(other, count, board);
                if is_needed && reach >= own {
                    board[usize::from(self.cells[place])] &= self.digits;
                }
                (earliest, has_sure) = (earliest.min(reach), has_sure | is_needed);
            } else {
                earliest = earliest.min(self.numbers[other]);
            }
        }
        (earliest, has_sure)
    }

    fn strike_unreached(&mut self, board: &mut [Digits]) -> bool {
        let mut is_alive = true;
        for ((&cell, cost), &number) in self.cells.iter().zip(&mut self.costs).zip(&self.numbers) {
            if number == NONE {
                is_alive &= *cost != 0;
                (board[usize::from(cell)], *cost) = (board[usize::from(cell)] & !self.digits, NONE);
            }
        }
        is_alive
    }
}
