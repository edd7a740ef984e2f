//! Lists the houses of a layout. Each kind is listed for one grid, and then placed in every grid.

use crate::cell_map::CellMap;
use crate::{BoxShape, House, HouseKind, Layout, LayoutBuilder, Rule};

type Groups = Vec<Vec<usize>>;

impl LayoutBuilder {
    /// The layout of a description that is known to fit, without its constraints.
    pub(crate) fn assemble(self, map: Option<CellMap>) -> Layout {
        let (side, shape) = (self.side, map.as_ref().map(|map| &map.shape));
        let grid = shape.map_or(BoxShape::new(side, side), |shape| shape.size());
        let (height, width) = (grid.height(), grid.width());
        let in_each_grid = |groups: Groups| match &map {
            Some(map) => placed(map, &groups),
            None => groups,
        };
        let mut houses = Vec::with_capacity(3 * side);
        let mut add = |kind: HouseKind, groups: Groups| {
            houses.extend(groups.into_iter().zip(1..).map(|(cells, number)| {
                let number = match (kind, map.as_ref().map(|map| map.positions[cells[0]])) {
                    (HouseKind::Row, Some(first)) => first.row() + 1,
                    (HouseKind::Column, Some(first)) => first.column() + 1,
                    _ => number,
                };
                House { kind, number, full: cells.len() == side, cells: cells.into() }
            }));
        };
        let usual = shape.map_or_else(|| BoxShape::default_for(side), |one| one.default_boxes());
        let box_shape = self.regions.is_none().then(|| self.boxes.unwrap_or(usual));
        let boxes = || box_shape.map_or(Vec::new(), |shape| rectangles(grid, shape, 0));
        if shape.is_none_or(|shape| shape.has_houses()) {
            add(HouseKind::Row, in_each_grid(rectangles(grid, BoxShape::new(1, width), 0)));
            add(HouseKind::Column, in_each_grid(rectangles(grid, BoxShape::new(height, 1), 0)));
            add(HouseKind::Box, in_each_grid(boxes()));
        }
        add(HouseKind::Region, self.regions.unwrap_or_default());
        let falling = || Vec::from_iter((0..height).map(|row| row * width + row));
        let rising = || Vec::from_iter((0..height).map(|row| row * width + width - 1 - row));
        for rule in &self.rules {
            let (kind, groups) = match rule {
                Rule::X => (HouseKind::Diagonal, vec![falling(), rising()]),
                Rule::FallingDiagonal => (HouseKind::Diagonal, vec![falling()]),
                Rule::RisingDiagonal => (HouseKind::Diagonal, vec![rising()]),
                Rule::DisjointGroups => {
                    let boxes = boxes();
                    let group = |place: usize| boxes.iter().map(|cells| cells[place]).collect();
                    (HouseKind::DisjointGroup, (0..height).map(group).collect())
                }
                Rule::Windoku => {
                    (HouseKind::Window, rectangles(grid, BoxShape::default_for(height), 1))
                }
                _ => continue,
            };
            add(kind, in_each_grid(groups));
        }
        add(HouseKind::Extra, self.extra_houses);
        Layout::from_houses(side, map, box_shape, self.rules, houses)
    }
}

/// The `groups` of one grid in every grid, in reading order. One that grids share comes once.
fn placed(map: &CellMap, groups: &[Vec<usize>]) -> Groups {
    let mut all = Vec::new();
    for &first in map.shape.grids() {
        let own = Vec::from_iter(map.shape.size().cells_from(first).filter_map(|at| map.find(at)));
        all.extend(groups.iter().map(|group| Vec::from_iter(group.iter().map(|&at| own[at]))));
    }
    all.sort_unstable();
    all.dedup();
    all
}

/// As many rectangles as fit, in reading order, with `gap` cells between them and at the edges.
fn rectangles(grid: BoxShape, shape: BoxShape, gap: usize) -> Groups {
    let spans = |length: usize, room: usize| {
        let starts = (gap..room).step_by(length + gap);
        starts.map(move |start| start..start + length).filter(move |span| span.end + gap <= room)
    };
    let width = grid.width();
    let mut rectangles = Vec::with_capacity(width);
    for rows in spans(shape.height(), grid.height()) {
        for columns in spans(shape.width(), width) {
            let mut cells = Vec::with_capacity(rows.len() * columns.len());
            for row in rows.clone() {
                cells.extend(row * width + columns.start..row * width + columns.end);
            }
            rectangles.push(cells);
        }
    }
    rectangles
}
