//! Dutch flatmates.

use super::*;

rule! {
    /// Each 5 has a 1 just above it, or a 9 just below it.
    pub struct DutchFlatmates;
    meaning: "Each 5 has a 1 just above it, or a 9 just below it.",
    spellings: [Spelling::iss("DutchFlatmates", Form::Flag)],
}

impl GlobalDefinition for DutchFlatmates {
    fn need(&self, layout: &Layout) -> Option<&'static str> {
        (layout.value(1) != 1 || layout.side() != 9).then_some("the digits from 1 to 9")
    }

    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        let has = |cell, down, value| {
            grid.layout.step(cell, (down, 0)).is_some_and(|at| grid.value(at) == value)
        };
        let is_alone = |&cell: &Position| has(cell, 0, 5) && !has(cell, -1, 1) && !has(cell, 1, 9);
        grid.layout.grid_cells().find(is_alone).map(|cell| vec![cell])
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let layout = to.layout;
        let tops = layout.grid_cells().filter(|&cell| layout.step(cell, (-1, 0)).is_none());
        let columns = Vec::from_iter(tops.map(|top| layout.line(top, (1, 0))));
        // The state is whether the cell above holds a 1, and whether it holds a 5 that needs a 9.
        let step = |&(is_under_one, needs_nine): &(bool, bool), _, value: i64| {
            (value == 9 || !needs_nine).then_some((value == 1, value == 5 && !is_under_one))
        };
        to.sequences(&columns, [(false, false)], step, |&(_, needs_nine)| !needs_nine);
    }

    fn turns(&self) -> Turns {
        Turns::None
    }
}
