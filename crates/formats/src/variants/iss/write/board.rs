//! The shape, the cells outside the grid and the houses.

use super::super::board::{LARGEST_SIDE, MOST_CELLS};
use super::Items;
use crate::variants::site::Lack;
use nonet_grid::{BoxShape, Constraint, HouseKind, Layout, Position, Rule, Shape};
use std::collections::HashMap;

/// How the program sees the grid.
#[derive(Default)]
pub(super) struct Board {
    /// Whether its rows and columns are houses there.
    pub(super) is_sudoku: bool,
    /// Whether it has our boxes or regions as such, and not only as cells that differ.
    pub(super) has_regions: bool,
    /// The cells of the doppelganger rule that it has by name.
    pub(super) missing: Vec<Position>,
    /// The name of each cell outside the grid, and its place in `groups` if it has one.
    outside: HashMap<Position, (String, Option<usize>)>,
    /// The name and the size of each group whose cells have the same neighbours there as here.
    groups: Vec<(String, usize)>,
    grid_cell_count: usize,
}

impl Board {
    pub(super) fn name(&self, cell: Position, out: &mut String) {
        match self.outside.get(&cell) {
            Some((name, _)) => out.push_str(name),
            None => out.extend(['R', symbol(cell.row() + 1), 'C', symbol(cell.column() + 1)]),
        }
    }

    /// The name and the size of the group that holds all the `cells`, which then have their
    /// neighbours there. The grid's name is empty.
    pub(super) fn group(&self, cells: &[Position]) -> Option<(&str, usize)> {
        let of = |cell: &Position| self.outside.get(cell).map(|&(_, group)| group);
        match Some(of(cells.first()?)).filter(|&first| cells.iter().all(|one| of(one) == first))? {
            None => Some(("", self.grid_cell_count)),
            Some(group) => group.map(|group| (&*self.groups[group].0, self.groups[group].1)),
        }
    }
}

fn symbol(number: usize) -> char {
    char::from_digit(number as u32, 36).unwrap_or('z')
}

impl<'a> Items<'a> {
    /// Starts with the shape and the houses.
    pub(super) fn new(layout: &'a Layout) -> Result<Self, Lack> {
        let (height, width) = (layout.height(), layout.width());
        let shape = layout.shape().cloned().unwrap_or_else(|| Shape::new(height, width));
        let (lowest, highest) = shape.values().into_inner();
        if height.max(width).max(layout.side()) > LARGEST_SIDE
            || layout.grid_cell_count() < height * width
            || layout.cell_count() > MOST_CELLS
            || lowest > 1
        {
            return Err(format!(
                "the shape {shape}; it has whole rectangles with up to 16 rows, columns and digits, from 0 or 1, and 1,000 cells; write it as JSON or SVG instead"
            ));
        }
        let is_sudoku = shape.has_houses() && shape.grids().len() == 1;
        let board = Board { is_sudoku, grid_cell_count: height * width, ..Board::default() };
        let (text, open_line, taken, limits, unnamed, ties) = Default::default();
        let mut items = Self { layout, text, board, open_line, taken, limits, unnamed, ties };
        let digits = match is_sudoku {
            true if shape.values() == Shape::new(height, width).values() => String::new(),
            true => format!("~{lowest}-{highest}"),
            false => format!("~{lowest}-{highest}~Raw"),
        };
        items.add(format_args!("Shape~{height}x{width}{digits}"), &[]);
        let named = if is_sudoku { items.named_houses(&shape) } else { Vec::new() };
        items.outside_cells(&shape);
        for house in layout.houses() {
            if house.cells().len() > 1 && !named.contains(&house.kind()) {
                items.add("AllDifferent", &items.positions(house.cells()));
            }
        }
        Ok(items)
    }

    pub(super) fn positions(&self, cells: &[usize]) -> Vec<Position> {
        cells.iter().map(|&cell| self.layout.position(cell)).collect()
    }

    /// Adds the kinds of house that the program has a name for, and returns them.
    fn named_houses(&mut self, shape: &Shape) -> Vec<HouseKind> {
        let (layout, usual) = (self.layout, self.layout.height().max(self.layout.width()));
        let mut named = vec![HouseKind::Row, HouseKind::Column, HouseKind::Diagonal];
        let regions = || layout.houses().iter().filter(|house| house.kind().is_box());
        let size = [usual, layout.side()]
            .into_iter()
            .find(|&size| size > 1 && regions().all(|region| region.cells().len() == size));
        let has_boxes = size.is_some_and(|size| {
            layout.box_shape().is_some() && layout.box_shape() == shape.boxes_of(size)
        });
        let is_a_line = |boxes: BoxShape| boxes.height() == 1 || boxes.width() == 1;
        let has_lines = layout.box_shape().is_some_and(is_a_line);
        let size = size.filter(|_| !has_lines);
        if let Some(size) = size.filter(|&size| size != usual) {
            self.add(format_args!("RegionSize~{size}"), &[]);
        }
        if !has_boxes && (size.is_some() || shape.boxes_of(usual).is_some()) {
            self.add("NoBoxes", &[]);
        }
        if !has_boxes && size.is_some() {
            let label = |cell| symbol(layout.box_of(cell).unwrap_or(0));
            let labels = String::from_iter((0..layout.grid_cell_count()).map(label));
            self.add(format_args!("Jigsaw~{labels}"), &[]);
        }
        // A box within a line says nothing more.
        if size.is_some() || has_lines {
            named.extend([HouseKind::Box, HouseKind::Region]);
        }
        self.board.has_regions = size.is_some();
        for rule in layout.rules() {
            match rule {
                Rule::X => self.add("Diagonal~1.Diagonal~-1", &[]),
                Rule::RisingDiagonal => self.add("Diagonal~1", &[]),
                Rule::FallingDiagonal => self.add("Diagonal~-1", &[]),
                Rule::Windoku if layout.side() == usual => {
                    self.add("Windoku", &[]);
                    named.push(HouseKind::Window);
                }
                Rule::DisjointGroups if has_boxes && size == Some(usual) => {
                    self.add("DisjointSets", &[]);
                    named.push(HouseKind::DisjointGroup);
                }
                _ => {}
            }
        }
        let count = usual * (2 + usize::from(has_boxes));
        let missing = layout.constraints().iter().find_map(|one| match one {
            Constraint::Doppelganger(rule) if rule.missing.len() == count => Some(&rule.missing),
            _ => None,
        });
        let has_usual_size = size.is_none_or(|size| size == usual) && !has_lines
            || layout.box_shape().is_some_and(|boxes| boxes.height() * boxes.width() == 1);
        self.board.missing = missing.filter(|_| has_usual_size).cloned().unwrap_or_default();
        named
    }

    /// Each run of rows outside the grid becomes a group of the program's variables.
    fn outside_cells(&mut self, shape: &Shape) {
        let width = self.layout.width();
        for (cells, prefix) in self.board.missing.chunks(width).zip(["DGC", "DGR", "DGB"]) {
            let named = cells.iter().zip(1..).map(|(&at, n)| (at, (format!("{prefix}{n}"), None)));
            self.board.outside.extend(named);
        }
        let mut cells = shape.outside().to_vec();
        cells.retain(|cell| !self.board.outside.contains_key(cell));
        cells.sort_unstable();
        let groups = Vec::from_iter(cells.chunk_by(|a, b| b.row() <= a.row() + 1));
        for (index, cells) in groups.iter().enumerate() {
            // Names of one length sort as the groups do, and so read back in this order.
            let places = (0..=(groups.len() - 1).max(1).ilog(26)).rev();
            let letter = |place| char::from(b'A' + (index / 26_usize.pow(place) % 26) as u8);
            let (prefix, first, count) =
                (String::from_iter(places.map(letter)), cells[0], cells.len());
            let columns = cells.partition_point(|cell| cell.row() == first.row());
            let place =
                |at| Position::new(first.row() + at / columns, first.column() + at % columns);
            let is_block = cells.iter().copied().eq((0..count).map(place));
            let wraps_alike = columns == width || columns == count && count < width;
            let is_rectangle =
                count % columns == 0 && columns <= LARGEST_SIDE && count / columns < 256;
            match is_block && is_rectangle && !wraps_alike {
                true => self.add(format_args!("Var~{prefix}~~{}x{columns}", count / columns), &[]),
                false => self.add(format_args!("Var~{prefix}~~{count}"), &[]),
            }
            let group = (is_block && (is_rectangle || wraps_alike)).then(|| {
                self.board.groups.push((format!("V{prefix}"), count));
                self.board.groups.len() - 1
            });
            for (&cell, number) in cells.iter().zip(1..) {
                let name =
                    if count == 1 { format!("V{prefix}") } else { format!("V{prefix}{number}") };
                self.board.outside.insert(cell, (name, group));
            }
        }
    }
}
