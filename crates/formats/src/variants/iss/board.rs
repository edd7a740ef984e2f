//! The grid, the groups of cells outside it, and the names of their cells.
//!
//! A group such as `.Var~S~shade~9x9` becomes a block of cells under the grid, after an empty row.
//! So its cells have neighbours and can be shifted, just as those of the grid.

use super::{Item, named, number, within};
use crate::Unreadable;
use crate::variants::{excerpt, fault};
use nonet_grid::{BoxShape, Layout, Position, Shape};
use std::collections::BTreeMap;

/// The solver's own limits.
pub(super) const LARGEST_SIDE: usize = 16;
pub(super) const MOST_CELLS: usize = 1000;

/// So many cells, in rows of `columns` from the row `top` on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Group {
    top: usize,
    columns: usize,
    count: usize,
}

impl Group {
    /// Its cell with this index, from 0.
    pub(super) fn cell(self, index: usize) -> Option<Position> {
        (index < self.count)
            .then(|| Position::new(self.top + index / self.columns, index % self.columns))
    }

    pub(super) fn index(self, cell: Position) -> Option<usize> {
        let index = cell.row().checked_sub(self.top)?.checked_mul(self.columns)? + cell.column();
        (cell.column() < self.columns && index < self.count).then_some(index)
    }

    fn cells(self) -> impl Iterator<Item = Position> {
        (0..self.count).filter_map(move |index| self.cell(index))
    }
}

pub(super) struct Board {
    /// The shape, with its default boxes.
    pub(super) layout: Layout,
    /// The grid's shape alone.
    pub(super) shape: Shape,
    /// By their names. The grid's is empty.
    groups: BTreeMap<String, Group>,
}

impl Board {
    pub(super) fn new(items: &[Item<'_>], usual: usize) -> Result<Self, Unreadable> {
        let shapes =
            named(items, "Shape").map(|item| shape(&item[1..])).collect::<Result<Vec<_>, _>>()?;
        if let Some([a, b]) = shapes.windows(2).find(|pair| pair[0] != pair[1]) {
            return Err(fault(format!("it has two shapes, {a} and {b}")));
        }
        let shape = shapes.into_iter().next().unwrap_or_else(|| Shape::new(usual, usual));
        let (height, width) = (shape.size().height(), shape.size().width());
        let mut sizes = BTreeMap::new();
        for item in named(items, "Var") {
            let (name, size) = variables(&item[1..], width).map_err(|error| within(item, error))?;
            sizes.insert(name, size);
        }
        if named(items, "Doppelganger").next().is_some() {
            let has_boxes =
                named(items, "NoBoxes").next().is_none() && shape.boxes_of(width).is_some();
            let names = ["DGC", "DGR", "DGB"].into_iter().take(2 + usize::from(has_boxes));
            sizes.extend(names.map(|name| (name.to_owned(), (width, width))));
        }
        if !sizes.is_empty()
            && sizes.values().map(|&(count, _)| count).sum::<usize>() + height * width > MOST_CELLS
        {
            return Err(fault("it has more than 1,000 cells"));
        }
        let mut groups = BTreeMap::from([(
            String::new(),
            Group { top: 0, columns: width, count: height * width },
        )]);
        let (mut top, mut outside) = (height + 1, Vec::new());
        for (name, (count, columns)) in sizes {
            let group = Group { top, columns, count };
            top += count.div_ceil(columns) + 1;
            outside.extend(group.cells());
            groups.insert(name, group);
        }
        let layout = match shape.clone().with_outside(outside) {
            square if square == Shape::new(width, width) => Layout::with_side(width)?,
            other => other.builder().build()?,
        };
        Ok(Self { layout, shape, groups })
    }

    /// The cell with a name such as `R3Cb` or `VS12`. One that is named like a cell of the grid may
    /// lie outside it.
    pub(super) fn cell(&self, name: &str) -> Result<Position, Unreadable> {
        let (prefix, index) =
            name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let outside = || {
            let group = self.groups.get(prefix).filter(|_| !prefix.is_empty())?;
            let is_alone = group.count == 1 && index.is_empty();
            group.cell(if is_alone { 0 } else { index.parse::<usize>().ok()?.checked_sub(1)? })
        };
        // The place under the grid that such a name would reach belongs to a group.
        let is_own =
            |cell: &Position| self.groups.len() == 1 || self.groups[""].index(*cell).is_some();
        let cell = grid_cell(name).filter(is_own).or_else(outside);
        cell.ok_or_else(|| fault(format!("{:?} is not a cell", excerpt(name))))
    }

    pub(super) fn cells(&self, names: &[&str]) -> Result<Vec<Position>, Unreadable> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The cells of the group with this `name`, or of the grid if it is empty. None if there is no
    /// such group.
    pub(super) fn group_cells(&self, name: &str) -> Vec<Position> {
        self.groups.get(name).into_iter().flat_map(|group| group.cells()).collect()
    }

    pub(super) fn group_of(&self, cell: Position) -> Option<Group> {
        self.groups.values().copied().find(|group| group.index(cell).is_some())
    }

    /// The row or column with a name such as `R3`.
    pub(super) fn line(&self, name: &str) -> Result<Vec<Position>, Unreadable> {
        let index = name.get(1..).and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let line = match (name.get(..1), index) {
            (Some("R" | "r"), Some(row)) => self.layout.line(Position::new(row, 0), (0, 1)),
            (Some("C" | "c"), Some(column)) => self.layout.line(Position::new(0, column), (1, 0)),
            _ => Vec::new(),
        };
        let cause = || format!("{:?} is not a row or a column of the grid", excerpt(name));
        Some(line).filter(|line| !line.is_empty()).ok_or_else(|| fault(cause()))
    }

    pub(super) fn diagonal(&self, name: &str) -> Result<Vec<Position>, Unreadable> {
        let first = self.cell(name)?;
        diagonal(&self.layout, first).ok_or_else(|| fault(format!("no diagonal starts at {first}")))
    }
}

/// A diagonal is named by its `first` cell, and its direction depends on that cell's edge.
pub(super) fn diagonal(layout: &Layout, first: Position) -> Option<Vec<Position>> {
    let (bottom, right) = (layout.height() - 1, layout.width() - 1);
    let step = match (first.row(), first.column()) {
        (row, 0) if row < bottom => (1, 1),
        (0, column) if column <= right => (1, -1),
        (row, column) if row < bottom && column == right => (-1, -1),
        (row, column) if row == bottom && (1..right).contains(&column) => (-1, 1),
        _ => return None,
    };
    Some(layout.line(first, step))
}

/// A name such as `R3Cb`, where letters count on from 9.
pub(crate) fn grid_cell(name: &str) -> Option<Position> {
    let index = |symbol: u8| (char::from(symbol).to_digit(36)? as usize).checked_sub(1);
    let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else { return None };
    Some(Position::new(index(row)?, index(column)?))
}

/// A size such as `6x9`, then perhaps the digits as `9` or `0-8`, and then perhaps `Raw`.
fn shape(arguments: &[&str]) -> Result<Shape, Unreadable> {
    let read = || {
        let argument = |index: usize| arguments.get(index).copied().filter(|text| !text.is_empty());
        let size: BoxShape = argument(0).unwrap_or("9x9").parse().ok()?;
        let mut shape = Shape::new(size.height(), size.width());
        if let Some(digits) = argument(1) {
            let (lowest, highest) = digits.split_once('-').unwrap_or(("1", digits));
            shape = shape.with_values(lowest.parse().ok()?..=highest.parse().ok()?);
        }
        let fits =
            [size.height(), size.width(), shape.values().len()].iter().all(|&n| n <= LARGEST_SIDE);
        match argument(2).unwrap_or("Sudoku") {
            _ if !fits || arguments.len() > 3 => None,
            "Sudoku" => Some(shape),
            "Raw" => Some(shape.with_houses(false)),
            _ => None,
        }
    };
    let text = excerpt(&arguments.join("~"));
    read().ok_or_else(|| fault(format!("the shape {text} is not supported: write one such as 6x9~0-8, with up to 16 rows, columns and digits")))
}

/// The name of a group, its number of cells and its number of columns, from a prefix, a label and a
/// size.
fn variables(arguments: &[&str], width: usize) -> Result<(String, (usize, usize)), Unreadable> {
    let prefix = arguments.first().copied().unwrap_or_default();
    if prefix.is_empty() || !prefix.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Err(fault("the prefix must be capital letters"));
    }
    let size = arguments.get(2).copied().filter(|size| !size.is_empty()).unwrap_or("1");
    let (count, columns) = match size.split_once('x') {
        Some((rows, columns)) => (
            usize::from(number::<u8>(rows)?) * usize::from(number::<u8>(columns)?),
            number(columns)?,
        ),
        None => (number::<u16>(size)?.into(), width),
    };
    (count > 0)
        .then(|| (format!("V{prefix}"), (count, columns)))
        .ok_or_else(|| fault("it has no cell"))
}
