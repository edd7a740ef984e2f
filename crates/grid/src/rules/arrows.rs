//! Lines that add up to the digits in circles.

use super::*;

const ARROW: Stroke = Stroke::new("#7c8089", 4);

/// Far more than any arrow can add up to, and few enough that no sum overflows.
const LONGEST_CIRCLE: usize = 6;

rule! {
    /// The digits of `cells`, which leave out the circle, add up to the `circle`. A circle of
    /// several cells is read as a decimal number, so only its first cell may exceed 9.
    pub struct Arrow {
        circle: Vec<Position>,
        cells: Vec<Position>,
    }
    meaning: "The digits along an arrow add up to the number in its circle. They may repeat.",
}

impl Definition for Arrow {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        let has_parts = (1..=LONGEST_CIRCLE).contains(&self.circle.len()) && !self.cells.is_empty();
        let in_both = || self.cells.iter().copied().find(|cell| self.circle.contains(cell));
        needs(has_parts, "a circle of 1 to 6 cells, and a cell beyond it")
            .or_else(|| repeated(&self.circle))
            .or_else(|| in_both().map(Fault::RepeatedCell))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let figures = grid.values(&self.circle);
        let number = figures.iter().fold(0, |number, figure| 10 * number + figure);
        figures[1..].iter().all(|&figure| figure <= 9) && number == grid.sum(&self.cells)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let figures = self.circle.iter().rev().zip(0..);
        let number = figures.map(|(&cell, power)| (cell, -(10i64.pow(power))));
        to.sum(weighted(&self.cells, 1).chain(number), 0);
        self.circle[1..].iter().for_each(|&cell| to.one_of(cell, |value| value <= 9));
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let (circle, first) = (self.circle.clone(), self.cells[0]);
        let distance = |cell: &&Position| {
            cell.row().abs_diff(first.row()).pow(2) + cell.column().abs_diff(first.column()).pow(2)
        };
        let nearest = circle.iter().min_by_key(distance);
        let shaft = Vec::from_iter(nearest.into_iter().chain(&self.cells).copied());
        let shaft = Line { joins: Joins::FromStart, has_tip: true, ..ARROW.line(&shaft) };
        // People read a number from the left or from the top.
        let order = (!circle.is_sorted()).then(|| Mark::Order { lists: vec![circle.clone()] });
        let ring = Mark::Ring { cells: circle, stroke: ARROW };
        [Mark::Line(shaft), ring].into_iter().chain(order).collect()
    }

    fn turns(&self) -> Turns {
        if self.circle.len() > 1 { Turns::Transposing } else { Turns::All }
    }
}

rule! {
    /// The digits along the line add up to the same as those of its first and last cells.
    pub struct DoubleArrow {
        cells: Vec<Position>,
    }
    meaning: "The digits on a thin grey line add up to the sum of those in its two circles.",
    spellings: [
        Spelling::iss("DoubleArrow", Form::Line),
        Spelling::fpuzzles("doublearrow", Form::Line),
    ],
}

impl Definition for DoubleArrow {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.cells.len() >= 2, "two ends")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.values(&self.cells);
        2 * (values[0] + values[values.len() - 1]) == values.iter().sum()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        if let [first, inner @ .., last] = &self.cells[..] {
            to.sum(weighted(inner, 1).chain([(*first, -1), (*last, -1)]), 0);
        }
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        ARROW.between_rings(&self.cells)
    }
}
