//! Cells that are lower, or higher, than those beside them.

use super::*;

fields! {
    /// The digit is below those beside it, apart from other minimums.
    pub struct Minimum {
        cell: Position,
    }
}

impl Definition for Minimum {
    fn meaning() -> &'static str {
        "A cell with arrows pointing in is lower than each cell beside it, apart from other such cells."
    }

    fn spellings() -> Vec<Spelling> {
        vec![Spelling::fpuzzles("minimum", Form::EachCell)]
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let pairs = rivals(grid.layout, self.clone().into(), is_in(grid.layout));
        pairs.into_iter().all(|[own, other]| grid.value(own) < grid.value(other))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let pairs = rivals(to.layout, self.clone().into(), |mark| to.has(mark));
        to.pairs(pairs, |own, other| own < other);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        marks(self.cell, false)
    }
}

fields! {
    /// The digit is above those beside it, apart from other maximums.
    pub struct Maximum {
        cell: Position,
    }
}

impl Definition for Maximum {
    fn meaning() -> &'static str {
        "A cell with arrows pointing out is higher than each cell beside it, apart from other such cells."
    }

    fn spellings() -> Vec<Spelling> {
        vec![Spelling::fpuzzles("maximum", Form::EachCell)]
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let pairs = rivals(grid.layout, self.clone().into(), is_in(grid.layout));
        pairs.into_iter().all(|[own, other]| grid.value(own) > grid.value(other))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let pairs = rivals(to.layout, self.clone().into(), |mark| to.has(mark));
        to.pairs(pairs, |own, other| own > other);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        marks(self.cell, true)
    }
}

/// The cell of an `extreme` with each cell beside it for which no mark of the same kind `is_stated`.
fn rivals(
    layout: &Layout,
    extreme: Constraint,
    is_stated: impl Fn(&Constraint) -> bool,
) -> Vec<[Position; 2]> {
    let cell = extreme.cells()[0];
    let beside =
        [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter_map(|by| layout.step(cell, by));
    let unmarked = beside.filter(|&other| !is_stated(&extreme.moved(|_| other)));
    unmarked.map(|other| [cell, other]).collect()
}

fn is_in(layout: &Layout) -> impl Fn(&Constraint) -> bool {
    |mark| layout.shown_constraints().any(|shown| shown == mark)
}

fn marks(cell: Position, point_out: bool) -> Vec<Mark> {
    let colour = Some(if point_out { "#a8a29a" } else { "#9aa6b8" });
    vec![Mark::Shade { cells: vec![cell], colour }, Mark::Chevrons { cell, point_out }]
}
