//! Cages: cells within an outline, whose digits differ.

use super::*;
use crate::DigitSet;

rule! {
    /// The digits differ, and add up to `sum` if there is one. Cages may overlap.
    pub struct Cage {
        cells: Vec<Position>,
        #[optional] sum: Option<u32>,
    }
    meaning: "The digits within a dashed outline differ, and add up to its number if it has one.",
}

impl Definition for Cage {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        all_different(&self.cells, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.all_differ(&self.cells)
            && self.sum.is_none_or(|sum| grid.sum(&self.cells) == sum.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.distinct(&self.cells);
        self.sum.inspect(|&sum| to.sum(weighted(&self.cells, 1), sum.into()));
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outline(&self.cells, self.sum.map(|sum| sum.to_string()).unwrap_or_default())]
    }
}

rule! {
    /// The digits differ, and no choice of one or more of them adds up to `sum`.
    pub struct RellikCage {
        cells: Vec<Position>,
        sum: u8,
    }
    meaning: "In an outline marked ≠, the digits differ, and no choice of them adds up to its number.",
    spellings: [Spelling::iss("RellikCage", Form::Line).with("sum")],
}

impl Definition for RellikCage {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        all_different(&self.cells, layout).or(needs(self.sum > 0, "a sum of 1 or more"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let mut sums = std::collections::BTreeSet::new();
        for value in grid.values(&self.cells) {
            let with_it = Vec::from_iter(sums.iter().map(|sum| sum + value));
            sums.extend(with_it.into_iter().chain([value]));
        }
        grid.all_differ(&self.cells) && !sums.contains(&self.sum.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.combination(&self.cells, |some, next| {
            let grow = |sums: DigitSet, &value: &i64| {
                sums | sums.iter().filter_map(|sum| sum.checked_add(value as u8)).collect()
            };
            !some.iter().fold(DigitSet::single(next as u8), grow).contains(self.sum)
        });
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outline(&self.cells, format!("≠{}", self.sum))]
    }
}

rule! {
    /// The digits differ. Half are odd and half even, and half are low and half high. So the middle one
    /// of an odd number of digits is not among them.
    pub struct EqualityCage {
        cells: Vec<Position>,
    }
    meaning: "In an outline marked =, the digits differ. Half are odd and half even, and half are low and half high.",
    spellings: [Spelling::iss("EqualityCage", Form::Line)],
}

impl Definition for EqualityCage {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        all_different(&self.cells, layout)
            .or(needs(self.cells.len().is_multiple_of(2), "an even number of cells"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let (values, layout) = (grid.values(&self.cells), grid.layout);
        let twice_middle = layout.value(1) + layout.value(layout.side() as u8);
        let half_are = |test: &dyn Fn(i64) -> bool| {
            2 * values.iter().filter(|&&value| test(value)).count() == values.len()
        };
        grid.all_differ(&self.cells)
            && half_are(&|value| value % 2 == 0)
            && half_are(&|value| 2 * value < twice_middle)
            && half_are(&|value| 2 * value > twice_middle)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let (side, half) = (to.layout.side(), self.cells.len() / 2);
        let (all, odd) = (DigitSet::up_to(side), to.digits(|value| value % 2 == 1));
        to.distinct(&self.cells);
        for classes in
            [[odd, all - odd], [DigitSet::up_to(side / 2), all - DigitSet::up_to(side.div_ceil(2))]]
        {
            to.counts(&self.cells, classes.map(|digits| (digits, half..=half)));
        }
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outline(&self.cells, "=")]
    }
}
