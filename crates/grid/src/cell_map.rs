//! The numbers of the cells of a [`Shape`]. Gaps get none, so solvers never meet them.

use crate::house::in_reading_order;
use crate::{LayoutError, MAX_SIDE, Position, Shape};
use std::ops::Range;

/// As many cells as the largest square has. This also bounds the rectangle that holds them all, and
/// the cells of all the grids, counting shared ones again.
const MOST_CELLS: usize = MAX_SIDE * MAX_SIDE;

#[derive(PartialEq, Eq)]
pub(crate) struct CellMap {
    pub(crate) shape: Shape,
    /// The cells of the grids in reading order, and then those outside them.
    pub(crate) positions: Vec<Position>,
    /// The rows and columns of the smallest rectangle that holds the grids.
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
    /// The cell at each place, in rows of `stride` places that start at the first row and column.
    cells: Vec<Option<u16>>,
    stride: usize,
}

impl CellMap {
    pub(crate) fn new(shape: Shape) -> Result<Self, LayoutError> {
        let refuse = |fault: &str| Err(LayoutError::Shape(fault.to_owned()));
        let (height, width) = (shape.size().height(), shape.size().width());
        if [height, width, shape.values().len()].iter().any(|n| !(1..=MAX_SIDE).contains(n)) {
            return refuse("needs from 1 to 255 rows, columns and digits");
        } else if shape.has_houses() && height.max(width) > shape.values().len() {
            return refuse("has fewer digits than a row or a column has cells");
        }
        let span = |line: fn(Position) -> usize, length: usize| {
            let starts = shape.grids().iter().map(|&first| line(first));
            Some(starts.clone().min()?..starts.max()?.saturating_add(length))
        };
        let Some((rows, columns)) = span(Position::row, height).zip(span(Position::column, width))
        else {
            return refuse("has no grid");
        };
        let end = |line: fn(Position) -> usize, of_grids: usize| {
            shape
                .outside()
                .iter()
                .map(|&cell| line(cell).saturating_add(1))
                .fold(of_grids, Ord::max)
        };
        let stride = end(Position::column, columns.end);
        let places = end(Position::row, rows.end).saturating_mul(stride);
        if places.max(shape.grids().len() * height * width) > MOST_CELLS {
            return refuse("takes up more than 65,025 cells, counting its gaps and overlaps");
        }

        let mut positions = in_reading_order(
            shape.grids().iter().flat_map(|&first| shape.size().cells_from(first)),
        );
        positions.extend(shape.outside());
        let mut cells = vec![None; places];
        for (cell, at) in positions.iter().enumerate() {
            if cells[at.row() * stride + at.column()].replace(cell as u16).is_some() {
                return refuse(&format!("has {at} both in a grid and outside"));
            }
        }
        Ok(Self { shape, positions, rows, columns, cells, stride })
    }

    #[inline]
    pub(crate) fn find(&self, at: Position) -> Option<usize> {
        let place = at.row().checked_mul(self.stride)?.checked_add(at.column())?;
        self.cells.get(place).filter(|_| at.column() < self.stride)?.map(usize::from)
    }
}
