//! The eight rotations and reflections of a square. Cages and lines keep their meaning under these,
//! as they do not when rows are reordered.

use crate::constraint::Turns;
use crate::{BoxShape, Constraint, HouseKind, Layout, Position, Rule, Shape};
use std::collections::HashSet;

impl Layout {
    /// The layout under each rotation and reflection that keeps the meaning of its rules, starting with
    /// the layout itself. Houses and constraints move with their cells, so a jigsaw gets other regions,
    /// and 2x3 boxes may become 3x2. With each comes, for each of its cells, the cell that it was.
    pub fn orientations(&self) -> impl Iterator<Item = (Self, Vec<usize>)> {
        let unchanged = (self.clone(), (0..self.cell_count()).collect());
        let mut keeping_houses = None;
        let turned = Orientation::keeping_meaning(self).skip(1).filter_map(move |one| {
            // Sharing the houses is much quicker than building them again.
            match keeping_houses.get_or_insert_with(|| Orientation::all_of(self)).contains(&one) {
                true => Some((one.layout(self), one.sources(self))),
                false => one.rebuilt(self),
            }
        });
        std::iter::once(unchanged).chain(turned)
    }
}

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

    /// The orientations under which the rules of `layout` mean the same once their cells are moved.
    fn keeping_meaning(layout: &Layout) -> impl Iterator<Item = Self> {
        let of_rules = layout.rules().iter().filter_map(|rule| Some(rule.definition()?.turns()));
        let turns = layout.constraints().iter().map(|one| one.definition().turns()).chain(of_rules);
        // The first two orientations are those with no flip.
        let count = match turns.min().unwrap_or(Turns::All) {
            Turns::None => 1,
            Turns::Transposing => 2,
            Turns::All => 8,
        };
        (0..count).map(Self::numbered)
    }

    /// Those that also keep its cells and houses, starting with [`UNCHANGED`](Self::UNCHANGED).
    pub(crate) fn all_of(layout: &Layout) -> Vec<Self> {
        if layout.grid_cell_count() < layout.cell_count() {
            return vec![Self::UNCHANGED];
        }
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
        Self::keeping_meaning(layout).filter(keeps_cells).filter(keeps_houses).collect()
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

    /// `layout` with its cells, houses and constraints all moved, and the cell that each cell was.
    /// `None` if the result is too large to be a layout.
    fn rebuilt(self, layout: &Layout) -> Option<(Layout, Vec<usize>)> {
        let size = |size: BoxShape| match self.transposes {
            true => BoxShape::new(size.width(), size.height()),
            false => size,
        };
        let transposed =
            |cell| Self { flips_rows: false, flips_columns: false, ..self }.position(layout, cell);
        let places =
            Vec::from_iter((0..layout.cell_count()).map(|cell| transposed(layout.position(cell))));
        // A flip swaps the first line that has a cell with the last, even if those are outside the grids.
        let ends = |line: fn(Position) -> usize| {
            let lines = places.iter().map(|&place| line(place));
            Some(lines.clone().min()? + lines.max()?)
        };
        let (rows, columns) = (ends(Position::row)?, ends(Position::column)?);
        let moved = |cell: Position| {
            let (row, column) = (transposed(cell).row(), transposed(cell).column());
            Position::new(
                if self.flips_rows { rows - row } else { row },
                if self.flips_columns { columns - column } else { column },
            )
        };

        let mut builder = layout.shape().map_or(Layout::builder(layout.side()), |shape| {
            let (own, new) = (shape.size(), size(shape.size()));
            let first_cell = |&first: &Position| {
                let last =
                    Position::new(first.row() + own.height() - 1, first.column() + own.width() - 1);
                // Opposite corners stay opposite.
                let (one, other) = (moved(first), moved(last));
                Position::new(one.row().min(other.row()), one.column().min(other.column()))
            };
            Shape::new(new.height(), new.width())
                .with_values(shape.values())
                .with_houses(shape.has_houses())
                .with_grids(shape.grids().iter().map(first_cell))
                .with_outside(shape.outside().iter().map(|&cell| moved(cell)))
                .builder()
        });
        // The cells of the grids are numbered in reading order, and then those outside them.
        let mut sources = Vec::from_iter(0..layout.cell_count());
        let grid_cells = layout.grid_cell_count();
        sources.sort_by_cached_key(|&cell| (cell >= grid_cells, moved(layout.position(cell))));
        let mut images = vec![0; sources.len()];
        sources.iter().enumerate().for_each(|(cell, &source)| images[source] = cell);

        builder = match layout.box_shape() {
            Some(boxes) => builder.boxes(size(boxes)),
            None => builder.regions(sources[..grid_cells].iter().map(|&cell| layout.box_of(cell))),
        };
        for house in layout.houses().iter().filter(|house| house.kind() == HouseKind::Extra) {
            builder = builder.house(house.cells().iter().map(|&cell| images[cell]));
        }
        // How a sum is lowered can depend on the order of the houses, which must not show where they were.
        builder.extra_houses.sort_unstable();
        let swaps_diagonals = self.flips_rows != self.flips_columns;
        for &rule in layout.rules() {
            builder = builder.rule(match rule {
                Rule::FallingDiagonal if swaps_diagonals => Rule::RisingDiagonal,
                Rule::RisingDiagonal if swaps_diagonals => Rule::FallingDiagonal,
                rule => rule,
            });
        }
        for constraint in layout.constraints() {
            builder = builder.constraint(constraint.moved(moved));
        }
        Some((builder.build().ok()?, sources))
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
