//! Local search: fill the grid somehow, then swap digits until nothing is wrong.
//!
//! Every row holds each digit once from the start, and swaps within a row keep it so. A step picks
//! a fault at random and makes the swap that mends it most cheaply. If every swap would make
//! things worse, the fault's weight goes up instead, until mending it is worth the damage
//! (Morris's breakout method). The walk is quick where solutions are plentiful, and can never
//! show that there is none.

use super::faults::{Fault, Faults, Owner};
use nonet_grid::{DigitSet, Layout, Random};
use nonet_strategy::{End, Search};
use std::ops::{ControlFlow, Range};

/// A cell may not take back the digit it gave up for this many steps, or up to twice as many.
const TABU_STEPS: usize = 2;

/// Weights relax after this many raises for each digit of the grid.
const RAISES_PER_DIGIT: usize = 5;

/// A cell that the walk fills.
struct Blank {
    cell: usize,
    digit: u8,
    /// The blanks of its row.
    row: Range<usize>,
    /// Whether its digit is not one of its candidates.
    misplaced: bool,
    /// Its owners among the faults: itself, its column and box, and any other houses but its row.
    itself: Owner,
    column_and_box: [Owner; 2],
    other_houses: Box<[Owner]>,
    /// The digit that it last gave up, and the step from which it may have it again.
    tabu: (u8, u64),
}

impl Blank {
    fn all_owners(&self) -> impl Iterator<Item = Owner> {
        [&self.itself].into_iter().chain(&self.column_and_box).chain(&self.other_houses).copied()
    }
}

pub(super) struct Walk {
    side: usize,
    fixed: Vec<u8>,
    blanks: Vec<Blank>,
    /// The blanks of each owner among the faults, by its number.
    blanks_of: Vec<Vec<usize>>,
    faults: Faults,
    random: Random,
    step: u64,
    raises: usize,
}

impl Walk {
    /// `fixed` has 0 for a blank and no clash. No `open` candidate is a fixed peer's digit.
    pub(super) fn new(
        layout: &Layout,
        fixed: Vec<u8>,
        open: &[DigitSet],
        seed: u64,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Self> {
        let (side, house_count) = (layout.side(), layout.houses().len());
        let mut walk = Self {
            side,
            fixed,
            blanks: Vec::new(),
            blanks_of: vec![Vec::new(); house_count],
            faults: Faults::new(side, house_count),
            random: Random::new(seed),
            step: 0,
            raises: 0,
        };
        for row in &layout.houses()[..side] {
            search.work(4 * layout.cell_count())?;
            let mut cells = row.cells().to_vec();
            let taken: DigitSet = cells.iter().map(|&cell| walk.fixed[cell]).collect();
            let mut left = DigitSet::up_to(side) - taken;
            cells.retain(|&cell| walk.fixed[cell] == 0);
            walk.random.shuffle(&mut cells);
            let span = walk.blanks.len()..walk.blanks.len() + cells.len();
            for cell in cells {
                let blank = walk.add_blank(layout, cell, open[cell], span.clone());
                left.remove(walk.fill_cheaply(blank, left));
            }
        }
        ControlFlow::Continue(walk)
    }

    fn add_blank(
        &mut self,
        layout: &Layout,
        cell: usize,
        open: DigitSet,
        row: Range<usize>,
    ) -> usize {
        let (index, houses) = (self.blanks.len(), &layout.houses_of(cell)[1..]);
        houses.iter().for_each(|&house| self.blanks_of[house].push(index));
        self.blanks_of.push(vec![index]);
        self.blanks.push(Blank {
            cell,
            digit: 0,
            row,
            misplaced: false,
            itself: self.faults.add_cell(open),
            column_and_box: [self.faults.house(houses[0]), self.faults.house(houses[1])],
            other_houses: houses[2..].iter().map(|&house| self.faults.house(house)).collect(),
            tabu: (0, 0),
        });
        index
    }

    /// Gives a new blank whichever of `digits` does least harm, and returns it.
    fn fill_cheaply(&mut self, blank: usize, digits: DigitSet) -> u8 {
        let blank = &mut self.blanks[blank];
        let cheapest = digits.iter().min_by_key(|&digit| {
            let costs = blank.all_owners().map(|owner| self.faults.cost_to_add(owner, digit));
            (costs.sum::<i32>(), self.random.bits())
        });
        blank.digit = cheapest.expect("a row lacks as many digits as it has blanks");
        blank.misplaced = self.faults.cost_to_add(blank.itself, blank.digit) > 0;
        blank.all_owners().for_each(|owner| self.faults.add(owner, blank.digit));
        blank.digit
    }

    /// Walks on for about `effort` steps of [work](Search::work). Returns a solution if it finds one.
    pub(super) fn run(
        &mut self,
        effort: u64,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Option<Vec<u8>>> {
        let work_per_step = 8 * self.side;
        for _ in 0..effort / work_per_step as u64 {
            search.work(work_per_step)?;
            let Some(fault) = self.faults.random_fault(&mut self.random) else {
                let mut cells = self.fixed.clone();
                self.blanks.iter().for_each(|blank| cells[blank.cell] = blank.digit);
                return ControlFlow::Continue(Some(cells));
            };
            self.step += 1;
            match self.harmless_swap(fault) {
                Some((first, second)) => {
                    search.guessed(1);
                    self.replace(first, self.blanks[second].digit);
                    self.replace(second, fault.digit);
                }
                None => self.raise_weight(fault),
            }
        }
        ControlFlow::Continue(None)
    }

    /// The best swap that takes the faulty digit from its owner, unless all of them do harm.
    /// Ties are broken at random.
    fn harmless_swap(&mut self, fault: Fault) -> Option<(usize, usize)> {
        let (mut best, mut lowest, mut ties) = (None, 0, 0);
        for &first in &self.blanks_of[self.faults.number(fault.owner)] {
            let a = &self.blanks[first];
            if a.digit != fault.digit {
                continue;
            }
            for (second, b) in a.row.clone().zip(&self.blanks[a.row.clone()]) {
                let change = self.change_in_houses(a, b) + self.trade(a.itself, a.digit, b.digit);
                // The second cell's slots are rarely in the cache, and rarely matter.
                if change > lowest && !b.misplaced {
                    continue;
                }
                let change = change + self.trade(b.itself, b.digit, a.digit);
                if change > lowest
                    || b.all_owners().any(|owner| owner == fault.owner)
                    || self.is_tabu(a, b.digit)
                    || self.is_tabu(b, a.digit)
                {
                    continue;
                }
                ties = if change < lowest { 1 } else { ties + 1 };
                lowest = change;
                if self.random.below(ties) == 0 {
                    best = Some((first, second));
                }
            }
        }
        best
    }

    fn is_tabu(&self, blank: &Blank, digit: u8) -> bool {
        blank.tabu.0 == digit && blank.tabu.1 > self.step
    }

    /// How the weight of an owner's faults would change if it held `new` in place of `old`.
    #[inline]
    fn trade(&self, owner: Owner, old: u8, new: u8) -> i32 {
        self.faults.cost_to_add(owner, new) - self.faults.gain_to_remove(owner, old)
    }

    /// The same for the houses of two cells that swap. One that holds both sees no change.
    #[inline]
    fn change_in_houses(&self, a: &Blank, b: &Blank) -> i32 {
        let mut change = 0;
        for (of_a, of_b) in a.column_and_box.into_iter().zip(b.column_and_box) {
            let both = self.trade(of_a, a.digit, b.digit) + self.trade(of_b, b.digit, a.digit);
            change += i32::from(of_a != of_b) * both;
        }
        if !a.other_houses.is_empty() || !b.other_houses.is_empty() {
            change += self.change_in_other_houses(a, b) + self.change_in_other_houses(b, a);
        }
        change
    }

    fn change_in_other_houses(&self, blank: &Blank, partner: &Blank) -> i32 {
        let alone = blank.other_houses.iter().filter(|house| !partner.other_houses.contains(house));
        alone.map(|&house| self.trade(house, blank.digit, partner.digit)).sum()
    }

    fn replace(&mut self, blank: usize, digit: u8) {
        let blank = &mut self.blanks[blank];
        blank.misplaced = self.faults.cost_to_add(blank.itself, digit) > 0;
        for owner in blank.all_owners() {
            self.faults.remove(owner, blank.digit);
            self.faults.add(owner, digit);
        }
        let wait = TABU_STEPS + self.random.below(TABU_STEPS + 1);
        blank.tabu = (blank.digit, self.step + wait as u64);
        blank.digit = digit;
    }

    fn raise_weight(&mut self, fault: Fault) {
        self.faults.raise_weight(fault);
        self.raises += 1;
        if self.raises.is_multiple_of(RAISES_PER_DIGIT * self.side) {
            self.faults.relax_weights();
        }
    }
}
