//! Lines whose digits are all consecutive, or none. They may pass a cell twice.

use super::*;

rule! {
    /// The digits differ, and form a run in any order.
    pub struct Renban {
        cells: Vec<Position>,
    }
    meaning: "A wide purple line holds consecutive digits, in any order.",
    spellings: [Spelling::iss("Renban", Form::Line), Spelling::fpuzzles("renban", Form::Line)],
}

impl Definition for Renban {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        all_different(&once_each(&self.cells), layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.sorted(&once_each(&self.cells)).windows(2).all(|pair| pair[0] + 1 == pair[1])
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.combination(&self.cells, |run, next| run.last().is_none_or(|last| next == last + 1));
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Stroke::new("#e2b6f2", 20).along(&self.cells)]
    }
}

rule! {
    /// The digits differ, and no two of them are consecutive.
    pub struct Nabner {
        cells: Vec<Position>,
    }
    meaning: "No two digits anywhere on a wide yellow line are the same or consecutive.",
    spellings: [Spelling::fpuzzles("nabner", Form::Line)],
}

impl Definition for Nabner {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        all_different(&once_each(&self.cells), layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.sorted(&once_each(&self.cells)).windows(2).all(|pair| pair[0] + 1 < pair[1])
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.every_pair(&once_each(&self.cells), |a, b| a.abs_diff(b) > 1);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Stroke::new("#f3dc7a", 18).along(&self.cells)]
    }
}
