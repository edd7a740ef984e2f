//! Marks between two side-by-side cells.

use super::*;

rule! {
    /// Two side-by-side digits differ by `difference`, which is usually 1.
    pub struct WhiteDot {
        cells: [Position; 2],
        difference: u8 = "usual::<1>",
    }
    meaning: "Digits joined by a white dot differ by 1, or by the number on it.",
}

impl Definition for WhiteDot {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        side_by_side(self.cells).or(needs(self.difference >= 1, "a difference of 1 or more"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.sorted(&self.cells);
        values[1] - values[0] == self.difference.into()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let difference = u64::from(self.difference);
        to.pairs([self.cells], move |a, b| a.abs_diff(b) == difference);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![dot(self.cells, false, self.difference, 1)]
    }
}

rule! {
    /// One of two side-by-side digits is `ratio` times the other, which is usually 2.
    pub struct BlackDot {
        cells: [Position; 2],
        ratio: u8 = "usual::<2>",
    }
    meaning: "Of two digits joined by a black dot, one is double the other. A number on it is the ratio.",
}

impl Definition for BlackDot {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        side_by_side(self.cells).or(needs(self.ratio >= 2, "a ratio of 2 or more"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.sorted(&self.cells);
        values[1] == values[0] * i64::from(self.ratio)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let ratio = i64::from(self.ratio);
        to.pairs([self.cells], move |a, b| a == ratio * b || b == ratio * a);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![dot(self.cells, true, self.ratio, 2)]
    }
}

/// The `usual` number goes without saying.
fn dot(cells: [Position; 2], is_black: bool, number: u8, usual: u8) -> Mark {
    let label = if number == usual { String::new() } else { number.to_string() };
    Mark::Dot { cells, is_black, label }
}

rule! {
    /// Two side-by-side digits add up to `sum`: 10 for an X, and 5 for a V.
    pub struct Xv {
        cells: [Position; 2],
        sum: u8,
    }
    meaning: "Digits joined by an X add up to 10, and by a V to 5.",
}

impl Definition for Xv {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        side_by_side(self.cells).or(needs(matches!(self.sum, 5 | 10), "a sum of 5 or 10"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.sum(&self.cells) == self.sum.into()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.sum(weighted(&self.cells, 1), self.sum.into());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::Letter { cells: self.cells, text: if self.sum == 10 { "X" } else { "V" } }]
    }
}

rule! {
    /// The first of two side-by-side digits exceeds the second.
    pub struct GreaterThan {
        cells: [Position; 2],
    }
    meaning: "A sign between two cells points at the lower digit.",
}

impl Definition for GreaterThan {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        side_by_side(self.cells)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.value(self.cells[0]) > grid.value(self.cells[1])
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs([self.cells], |a, b| a > b);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::Sign { cells: self.cells }]
    }
}
