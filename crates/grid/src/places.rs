//! Where a layout's cells are.

use crate::{BoxShape, Layout, Position, Shape};

impl Layout {
    /// The rows in the smallest rectangle that holds its grids.
    pub fn height(&self) -> usize {
        self.map().map_or(self.side(), |map| map.rows.len())
    }

    /// The columns in that rectangle.
    pub fn width(&self) -> usize {
        self.map().map_or(self.side(), |map| map.columns.len())
    }

    /// The cell at each place of that rectangle, in reading order, with `None` in a gap.
    pub fn rectangle(&self) -> impl ExactSizeIterator<Item = Option<usize>> + Clone {
        let (top, left) = self.map().map_or((0, 0), |map| (map.rows.start, map.columns.start));
        let width = self.width();
        (0..self.height() * width).map(move |place| {
            let cell = self.find(Position::new(top + place / width, left + place % width));
            cell.filter(|&cell| cell < self.grid_cell_count())
        })
    }

    /// A number for each place of that rectangle, as an array holds `cells`: a digit's
    /// [value](Self::value), and 0 for a blank or a gap. Where 0 is a digit, those are 255.
    pub fn array_of<'a>(&'a self, cells: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
        let blank = if self.value(1) == 0 { u8::MAX } else { 0 };
        let digit = |cell: Option<usize>| cells.get(cell?).filter(|&&digit| digit != 0);
        self.rectangle().map(move |cell| digit(cell).map_or(blank, |&one| self.value(one) as u8))
    }

    /// The height and width of each of its grids.
    pub fn grid_size(&self) -> BoxShape {
        self.shape().map_or(BoxShape::new(self.side(), self.side()), Shape::size)
    }

    /// The first cell of each of its grids.
    pub fn grids(&self) -> &[Position] {
        self.shape().map_or(const { &[Position::new(0, 0)] }, Shape::grids)
    }

    /// How many cells are in its grids. Those [outside](Shape::outside) are numbered after them.
    pub fn grid_cell_count(&self) -> usize {
        self.cell_count() - self.shape().map_or(0, |shape| shape.outside().len())
    }

    /// The cells of its grids, in reading order.
    pub fn grid_cells(&self) -> impl Iterator<Item = Position> + Clone {
        (0..self.grid_cell_count()).map(|cell| self.position(cell))
    }

    /// The row and column of `cell`.
    pub fn position(&self, cell: usize) -> Position {
        let mapped = self.map().and_then(|map| map.positions.get(cell).copied());
        mapped.unwrap_or_else(|| Position::new(cell / self.side(), cell % self.side()))
    }

    /// The row and column of each of `cells`.
    pub fn positions(&self, cells: &[usize]) -> Vec<Position> {
        cells.iter().map(|&cell| self.position(cell)).collect()
    }

    /// The number of the cell at `position`, if there is one.
    #[inline]
    pub fn find(&self, position: Position) -> Option<usize> {
        let (row, column) = (position.row(), position.column());
        match self.map() {
            None => (row.max(column) < self.side()).then(|| row * self.side() + column),
            Some(map) => map.find(position),
        }
    }

    /// The number of the cell at `position`.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    pub fn cell_at(&self, position: Position) -> usize {
        self.find(position).expect("the layout has the cell")
    }

    /// The cell so many rows down and columns to the right of `from`, if a grid has it.
    pub fn step(&self, from: Position, by: (isize, isize)) -> Option<Position> {
        let is_in_grid = |to: &Position| self.find(*to).is_some_and(|n| n < self.grid_cell_count());
        from.step(by, usize::MAX).filter(is_in_grid)
    }

    /// The cells that share an edge with `cell`, in reading order. Those outside the grids count too.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (from, steps) = (self.position(cell), [(-1, 0), (0, -1), (0, 1), (1, 0)]);
        steps.into_iter().filter_map(move |by| self.find(from.step(by, usize::MAX)?))
    }

    /// The cells from `start` to an edge or a gap, by steps of so many rows and columns.
    pub fn line(&self, start: Position, step: (isize, isize)) -> Vec<Position> {
        let next = |&cell: &Position| self.step(cell, step).filter(|&next| next != cell);
        std::iter::successors(self.step(start, (0, 0)), next).collect()
    }
}
