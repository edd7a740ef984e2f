//! Rows, columns, boxes, regions, diagonals and extra houses.

use super::letters::Letters;
use crate::geometry::{Area, CELL, Point, centre, point};
use crate::pen::{self, DARK_GREY, INK, Pen};
use maud::{Markup, html};
use nonet_grid::{House, HouseKind, Layout};

const WINDOW: &str = "#dde8f3";
const EXTRA_HOUSES: [&str; 6] = ["#f9d98c", "#a8d5f2", "#b5e2c4", "#f3bcd4", "#cfc3ee", "#f5bd9c"];
const DIAGONAL: Pen = Pen::new("#7fb2de", 4);

/// Large grids are shown smaller, so their walls are drawn thicker.
pub(super) fn wall_width(layout: &Layout) -> i32 {
    (layout.width().max(layout.height()) as i32 / 2).max(6)
}

fn of_kind(layout: &Layout, kind: HouseKind) -> impl Iterator<Item = &House> {
    layout.houses().iter().filter(move |house| house.kind() == kind)
}

fn area(layout: &Layout, house: &House) -> Area {
    Area::new(house.cells().iter().map(|&cell| layout.position(cell)))
}

/// Disjoint groups cover the whole grid, so they are named in the caption instead.
pub(super) fn shading(layout: &Layout, letters: &mut Letters) -> Markup {
    let extras: Vec<&House> = of_kind(layout, HouseKind::Extra).collect();
    let is_extra = |&&house: &&usize| layout.houses()[house].kind() == HouseKind::Extra;
    let is_shared = |&cell: &usize| layout.houses_of(cell).iter().filter(is_extra).count() > 1;
    for house in &extras {
        let area = area(layout, house);
        if area.pieces().len() > 1 || house.cells().iter().any(is_shared) {
            letters.join(area.cells());
        }
    }
    html! {
        @for window in of_kind(layout, HouseKind::Window) {
            (pen::fill(&area(layout, window).outline(0), WINDOW))
        }
        @for (house, colour) in extras.iter().zip(EXTRA_HOUSES.iter().cycle()) {
            // The gap keeps two that touch apart in black and white.
            g opacity="0.6" { (pen::fill(&area(layout, house).outline(6), colour)) }
        }
        @for diagonal in of_kind(layout, HouseKind::Diagonal) {
            @if let [first, .., last] = *diagonal.cells() {
                @let (first, last) = (centre(layout.position(first)), centre(layout.position(last)));
                @let to_corner = (last - first).with_length(CELL * 7 / 10);
                (DIAGONAL.path(format!("M{}L{}", first - to_corner, last + to_corner)))
            }
        }
    }
}

/// Thin lines between all cells, and thick ones round each box or region and each grid.
pub(super) fn walls(layout: &Layout, letters: &mut Letters) -> Markup {
    let size = layout.grid_size();
    let (height, width) = (size.height() as i32 * CELL, size.width() as i32 * CELL);
    let (mut thin, mut thick) = (String::new(), String::new());
    for corner in layout.grids().iter().map(|&first| Point::of(first) * CELL) {
        let inside = |length: i32| (CELL..length).step_by(CELL as usize);
        thin.extend(inside(width).map(|x| format!("M{}v{height}", corner + point(x, 0))));
        thin.extend(inside(height).map(|y| format!("M{}h{width}", corner + point(0, y))));
        thick += &format!("M{corner}h{width}v{height}h-{width}z");
    }
    for cell in layout.grid_cell_count()..layout.cell_count() {
        thin += &Area::new([layout.position(cell)]).outline(0);
    }
    let boxes = of_kind(layout, HouseKind::Box).filter(|house| house.cells().len() > 1);
    for house in boxes.chain(of_kind(layout, HouseKind::Region)) {
        let area = area(layout, house);
        if area.pieces().len() > 1 {
            letters.join(area.cells());
        }
        thick += &area.outline(0);
    }
    html! {
        (Pen::new(DARK_GREY, 2).path(thin))
        (Pen::new(INK, wall_width(layout)).path(thick))
    }
}
