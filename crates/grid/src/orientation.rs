//! The eight rotations and reflections of a square. Cages and lines keep their meaning under these,
//! as they do not when rows are reordered.

use crate::{Constraint, Layout, Position};
use std::collections::HashSet;

/// A transposition or none, and then a flip of the rows, the columns, both or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation {
    transposes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Orientation {
    pub(crate) const UNCHANGED: Self = Self::numbered(0);

    const fn numbered(bits: u8) -> Self {
        Self { transposes: bits & 1 != 0, flips_rows: bits & 2 != 0, flips_columns: bits & 4 != 0 }
    }

    /// The orientations that `layout` allows, starting with [`UNCHANGED`](Self::UNCHANGED).
    pub(crate) fn all_of(layout: &Layout) -> Vec<Self> {
        // People read a circle of several cells rightwards or downwards, so it must not be flipped.
        // The first two orientations are those with no flip.
        let has_number = (layout.constraints().iter())
            .any(|arrow| matches!(arrow, Constraint::Arrow { circle, .. } if circle.len() > 1));
        // Boxes must stay boxes, for the sake of region sums.
        let (boxes, others) = layout.houses()[2 * layout.side()..].split_at(box_count(layout));
        let groups = [boxes, others].map(|houses| houses.iter().map(|house| house.cells()));
        let groups: [HashSet<&[usize]>; 2] = groups.map(Iterator::collect);
        let keeps_houses = |orientation: &Self| {
            groups.iter().all(|houses| {
                houses.iter().all(|cells| {
                    let mut image: Vec<usize> =
                        cells.iter().map(|&c| orientation.cell(layout, c)).collect();
                    image.sort_unstable();
                    houses.contains(image.as_slice())
                })
            })
        };
        (0..if has_number { 2 } else { 8 }).map(Self::numbered).filter(keeps_houses).collect()
    }

    /// For each cell, the cell that the orientation brings there.
    pub(crate) fn sources(self, layout: &Layout) -> Vec<usize> {
        let mut sources = Vec::from_iter(0..layout.cell_count());
        if self != Self::UNCHANGED {
            (0..layout.cell_count()).for_each(|cell| sources[self.cell(layout, cell)] = cell);
        }
        sources
    }

    /// `layout` with its constraints moved.
    pub(crate) fn layout(self, layout: &Layout) -> Layout {
        if self == Self::UNCHANGED {
            return layout.clone();
        }
        let moved = |one: &Constraint| one.moved(|cell| self.position(layout.side(), cell));
        let constraints = layout.constraints().iter().map(moved).collect();
        layout.with_constraints(constraints).expect("a constraint that fits still does when moved")
    }

    fn cell(self, layout: &Layout, cell: usize) -> usize {
        layout.cell_at(self.position(layout.side(), layout.position(cell)))
    }

    fn position(self, side: usize, cell: Position) -> Position {
        let (row, column) = match self.transposes {
            true => (cell.column(), cell.row()),
            false => (cell.row(), cell.column()),
        };
        let flipped = |line: usize, flips: bool| if flips { side - 1 - line } else { line };
        Position::new(flipped(row, self.flips_rows), flipped(column, self.flips_columns))
    }
}

fn box_count(layout: &Layout) -> usize {
    (0..).map_while(|number| layout.box_cells(number)).count()
}
