//! Cells that hold the same digits as others.

use super::*;
use crate::{DigitSet, HouseKind};

rule! {
    /// The line reads the same from both ends.
    pub struct Palindrome {
        cells: Vec<Position>,
    }
    meaning: "A line of grey beads reads the same from both ends.",
    spellings: [
        Spelling::iss("Palindrome", Form::Line),
        Spelling::fpuzzles("palindrome", Form::Line),
    ],
}

impl Definition for Palindrome {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.values(&self.cells);
        values.iter().eq(values.iter().rev())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let mirrored = self.cells.iter().zip(self.cells.iter().rev()).take(self.cells.len() / 2);
        to.pairs(mirrored.map(|(&a, &b)| [a, b]), |a, b| a == b);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Stroke::new("#a9aebb", 13).dashed("1 13").along(&self.cells)]
    }
}

rule! {
    /// Each of `cells` holds the same digit as its counterpart in `copy`.
    pub struct Clones {
        cells: Vec<Position>,
        copy: Vec<Position>,
    }
    meaning: "Cells with the same small letter and number hold the same digit.",
}

impl Definition for Clones {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.cells.len() == self.copy.len(), "a copy with as many cells as it has")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.values(&self.cells) == grid.values(&self.copy)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(self.cells.iter().zip(&self.copy).map(|(&a, &b)| [a, b]), |a, b| a == b);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        // A copy may be turned or mirrored, so each pair of cells gets its own number.
        vec![Mark::Copies([self.cells.clone(), self.copy.clone()])]
    }
}

rule! {
    /// Each of the `sets` holds the same digits, as often and in any order.
    pub struct SameValues {
        sets: Vec<Vec<Position>>,
    }
    meaning: "Outlines marked ≈ and the same cell hold the same digits, in any order.",
}

impl Definition for SameValues {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.sets.iter().all(|set| set.len() == self.sets[0].len()), "sets of one size")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        self.sets.iter().all(|set| grid.sorted(set) == grid.sorted(&self.sets[0]))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower_same(to, &self.sets);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        self.sets.iter().map(|set| Mark::outline(set, format!("≈{}", self.sets[0][0]))).collect()
    }
}

rule! {
    /// Where there are more digits than any house has cells, the largest rows, columns, boxes and regions
    /// all hold the same ones.
    pub struct SameHouseDigits;
    meaning: "The largest rows, columns and boxes all hold the same digits.",
    spellings: [Spelling::iss("RegionSameValues", Form::Flag)],
}

impl GlobalDefinition for SameHouseDigits {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        let houses = largest_houses(grid.layout);
        houses.iter().find(|house| grid.sorted(house) != grid.sorted(&houses[0])).cloned()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let houses = largest_houses(to.layout);
        let Some(first) = houses.first().filter(|first| first.len() < to.layout.side()) else {
            return;
        };
        for digit in DigitSet::up_to(to.layout.side()) {
            to.any(first[0], [0, 1], |to, times| {
                houses
                    .iter()
                    .for_each(|house| to.counts(house, [(DigitSet::single(digit), times..=times)]));
            });
        }
    }
}

fn largest_houses(layout: &Layout) -> Vec<Vec<Position>> {
    let houses = layout.houses().iter().take_while(|house| house.kind() <= HouseKind::Region);
    let most = houses.clone().map(|house| house.cells().len()).max();
    let largest = houses.filter(|house| Some(house.cells().len()) == most);
    largest.map(|house| layout.positions(house.cells())).collect()
}

/// An automaton for each value counts it in the first set, and then again in each of the others.
fn lower_same(to: &mut Lowering<'_>, sets: &[Vec<Position>]) {
    let (cells, size) = (sets.concat(), sets[0].len());
    for counted in to.values_in(&cells) {
        let step = |&(in_first, count): &(usize, usize), place: usize, value: i64| {
            let count = count + usize::from(value == counted);
            match place + 1 {
                read if read == size => Some((count, 0)),
                read if read % size == 0 => (count == in_first).then_some((count, 0)),
                read => (read < size || count <= in_first).then_some((in_first, count)),
            }
        };
        to.sequence(&cells, [(0, 0)], step, |_| true);
    }
}
