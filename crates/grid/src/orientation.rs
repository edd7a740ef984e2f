//! The eight rotations and reflections of a square. Cages and lines keep their meaning under these,
//! as they do not when rows are reordered.

use crate::constraint::Turns;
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
        let of_rules = layout.rules().iter().filter_map(|rule| Some(rule.definition()?.turns()));
        let turns = layout.constraints().iter().map(|one| one.definition().turns()).chain(of_rules);
        // The first two orientations are those with no flip.
        let count = match turns.min().unwrap_or(Turns::All) {
            _ if layout.grid_cell_count() < layout.cell_count() => 1,
            Turns::None => 1,
            Turns::Transposing => 2,
            Turns::All => 8,
        };
        // Boxes must stay boxes, for the sake of region sums.
        let (lines, rest) = layout.houses().split_at(layout.line_count());
        let (boxes, others) = rest.split_at(box_count(layout));
        let lines = if layout.shape().is_some() { lines } else { &[] };
        let keeps_cells = |orientation: &Self| {
            let has_image = |cell| layout.find(orientation.position(layout, cell)).is_some();
            layout.shape().is_none() || layout.grid_cells().all(has_image)
        };
        let groups = [lines, boxes, others].map(|houses| houses.iter().map(|house| house.cells()));
        let groups: [HashSet<&[usize]>; 3] = groups.map(Iterator::collect);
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
        (0..count).map(Self::numbered).filter(keeps_cells).filter(keeps_houses).collect()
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
        let moved = |one: &Constraint| one.moved(|cell| self.position(layout, cell));
        let constraints = layout.constraints().iter().map(moved).collect();
        layout.with_fitting(constraints)
    }

    fn cell(self, layout: &Layout, cell: usize) -> usize {
        layout.cell_at(self.position(layout, layout.position(cell)))
    }

    fn position(self, layout: &Layout, cell: Position) -> Position {
        let (row, column) = match self.transposes {
            true => (cell.column(), cell.row()),
            false => (cell.row(), cell.column()),
        };
        // A cell that is flipped out of the grids wraps round to a place that no layout has.
        let flipped = |line: usize, flips: bool, length: usize| match flips {
            true => (length - 1).wrapping_sub(line),
            false => line,
        };
        Position::new(
            flipped(row, self.flips_rows, layout.height()),
            flipped(column, self.flips_columns, layout.width()),
        )
    }
}

fn box_count(layout: &Layout) -> usize {
    (0..).map_while(|number| layout.box_cells(number)).count()
}
