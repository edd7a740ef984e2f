//! Lines whose digits are all consecutive, or none. They may pass a cell twice.

use super::*;

fields! {
    /// The digits differ, and form a run in any order.
    pub struct Renban {
        cells: Vec<Position>,
    }
}

impl Definition for Renban {
    fn meaning() -> &'static str {
        "A wide purple line holds consecutive digits, in any order."
    }

    fn spellings() -> Vec<Spelling> {
        vec![Spelling::iss("Renban", Form::Line), Spelling::fpuzzles("renban", Form::Line)]
    }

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

fields! {
    /// The digits differ, and no two of them are consecutive.
    pub struct Nabner {
        cells: Vec<Position>,
    }
}

impl Definition for Nabner {
    fn meaning() -> &'static str {
        "No two digits anywhere on a wide yellow line are the same or consecutive."
    }

    fn spellings() -> Vec<Spelling> {
        vec![Spelling::fpuzzles("nabner", Form::Line)]
    }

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
