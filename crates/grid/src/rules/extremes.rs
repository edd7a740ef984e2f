//! Cells that are lower, or higher, than those beside them.

use super::*;

rule! {
    /// The digit is below those beside it, apart from other minimums.
    pub struct Minimum {
        cell: Position,
    }
    meaning: "A cell with arrows pointing in is lower than each cell beside it, apart from other such cells.",
    spellings: [Spelling::fpuzzles("minimum", Form::EachCell)],
}

impl Definition for Minimum {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        beside(grid.layout, self.cell).all(|other| {
            grid.value(self.cell) < grid.value(other)
                || grid.shows(ConstraintKind::Minimum, &[other])
        })
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(unmarked(to, self.cell, |cell| Self { cell }.into()), |own, other| own < other);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        marks(self.cell, false)
    }
}

rule! {
    /// The digit is above those beside it, apart from other maximums.
    pub struct Maximum {
        cell: Position,
    }
    meaning: "A cell with arrows pointing out is higher than each cell beside it, apart from other such cells.",
    spellings: [Spelling::fpuzzles("maximum", Form::EachCell)],
}

impl Definition for Maximum {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        beside(grid.layout, self.cell).all(|other| {
            grid.value(self.cell) > grid.value(other)
                || grid.shows(ConstraintKind::Maximum, &[other])
        })
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(unmarked(to, self.cell, |cell| Self { cell }.into()), |own, other| own > other);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        marks(self.cell, true)
    }
}

fn beside(layout: &Layout, cell: Position) -> impl Iterator<Item = Position> {
    [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter_map(move |by| layout.step(cell, by))
}

/// For the solvers: `cell` with each cell beside it that does not have the same `mark`.
fn unmarked(
    to: &Lowering<'_>,
    cell: Position,
    mark: fn(Position) -> Constraint,
) -> Vec<[Position; 2]> {
    let others = beside(to.layout, cell).filter(|&other| !to.has(&mark(other)));
    others.map(|other| [cell, other]).collect()
}

fn marks(cell: Position, point_out: bool) -> Vec<Mark> {
    let colour = Some(if point_out { "#a8a29a" } else { "#9aa6b8" });
    vec![Mark::Shade { cells: vec![cell], colour }, Mark::Chevrons { cell, point_out }]
}
